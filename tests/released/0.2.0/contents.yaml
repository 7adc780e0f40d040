user: ada
password: a long enough phrase
host token: 8i7Y-xc1JKnl4PAxNPAyo6QkADRKdzNciSPS-5vPaFI
outcomes:
- - 8fadacdcdd2e9bb594f403e1
  - partial-cpu-offload
  - true
pages:
  /cases/8fadacdcdd2e9bb594f403e1/:
  - Part of the model runs from system RAM
  - offloaded 8/33 layers
  /hosts/:
  - 机房 rig
  /hosts/23e094b4a311630b/:
  - 机房 rig
  - H200
  - /cases/1206c8d753faf3f7376ed4e1/
  - /cases/9e9472161b6e8baa75dcbfbf/
  /cases/1206c8d753faf3f7376ed4e1/:
  - Part of the model runs from system RAM
  /hosts/23e094b4a311630b/runs/624956dd-7022-4ceb-b21f-0282359c6abb/:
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
