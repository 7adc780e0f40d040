user: ada
password: a long enough phrase
host token: 4T6mdxYaVn2mTottxkHWWZZ8L4Gry5m048eoY_mw1kw
outcomes:
- - 2256b07157551aac814f5e30
  - partial-cpu-offload
  - true
pages:
  /cases/2256b07157551aac814f5e30/:
  - Part of the model runs from system RAM
  - offloaded 8/33 layers
  /hosts/:
  - 机房 rig
  /hosts/f9c1aa4e90d1bf7e/:
  - 机房 rig
  - H200
  - /cases/46bf1695ce30bc6f97b09ebe/
  - /cases/ca4e241013f23685b3e73647/
  /cases/46bf1695ce30bc6f97b09ebe/:
  - Part of the model runs from system RAM
  /hosts/f9c1aa4e90d1bf7e/runs/5a6398dd-ab1c-4eaf-883e-ae356e11f79b/:
  - data-change="better"
  /kb/causes/running-on-cpu/:
  - Edited here 本地修改
  /workbench/entries/964/:
  - Edited here 本地修改
  - A clearer title
  /workbench/history/1/:
  - ada
  - A clearer title
  - 本地修改
  /workbench/drafts/1/:
  - Not published yet
  /workbench/:
  - Please add my card
