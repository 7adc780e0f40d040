# What stands around a post. POST marks its place. The templates restate those of the projects named; the rest is invented.
template:
  - | # vLLM
    ### Proposal for better performance

    _No response_

    ### Performance regression report

    _No response_

    ### Other discussion of performance

    POST

    ### Your environment (if it matters)

    ```text
    What `python collect_env.py` prints
    ```

    ### Before you open an issue...

    - [x] Confirm that you searched the earlier issues, and asked the chatbot on the documentation page.
  - | # transformers
    ### System details

    _No response_

    ### Who could help?

    _No response_

    ### Information

    - [ ] An example script of the project
    - [X] A script that I changed

    ### How to reproduce

    POST

    ### Expected behavior

    A short and clear description of what should happen.
  - | # Ollama
    ### What is wrong?

    POST

    ### Log output

    ```shell

    ```

    ### OS

    _No response_

    ### GPU

    _No response_

    ### Ollama version

    _No response_
  - | # GitHub's default
    **Describe the bug**
    A short and clear description of the bug.

    POST

    **To reproduce**
    Steps to reproduce it:
    1. Go to '...'
    2. Click on '...'
    3. See error

    **Screenshots**
    If applicable, add pictures that show your problem.

    **Desktop (please fill in):**
     - OS: [e.g. Windows 11]
     - GPU: [e.g. RTX 3090]
     - Version [e.g. 22]

    **More context**
    Put anything else about the problem here.
  - | # llama-cpp-python
    # Prerequisites

    Please answer these questions for yourself first.

    - [x] I run the latest code. Development is fast, so there are no tagged versions.
    - [ ] I followed the README.

    # Current Behavior

    <!-- Say what happened. Is it slower after an update?
    Try -ngl 0 and --no-mmap first. -->

    POST

    # Failure Logs

    Please include any logs. If it works in one configuration and not in another, please give both.
  - | # LLaMA-Factory
    ### 提醒

    - [x] 我已经读过说明，并搜索过已有的问题。

    ### 系统信息

    无

    ### 复现方法

    请提供运行参数和报错信息，以便我们复现。

    POST

    ### 其他

    _No response_
greeting:
  - "Hi all,\n\nPOST\n\nThanks in advance!"
  - "Hello! First of all, thank you for this great project. I am new here, so please be gentle.\n\nPOST\n\nAny help is appreciated.\n\nBest regards"
  - "Hey guys, long time lurker, first post. Sorry for my English.\nPOST\nCheers"
  - "大家好，新手一枚，请多指教。\n\nPOST\n\n先谢谢各位大佬了！"
output:
  - "POST\n\n```\nadded 212 packages in 9s\n31 packages are looking for funding\nrun `npm fund` for details\n```"
  - "POST\n\nPackage      Version\n------------ -------\nrequests     2.32.3\nrich         13.9.4\nurllib3      2.2.3"
  - "drwxr-xr-x 2 dev dev 4096 Mar  3 10:02 docs\n-rw-r--r-- 1 dev dev 3090 Mar  3 10:02 notes.txt\n\nPOST"
  - "POST\n\n[    3.101] usb 1-1: new high-speed USB device number 2\n[    3.420] e1000e eth0: link is up at 1000 Mbps"
  - "POST\n\nGet:1 http://archive.example.org stable InRelease [151 kB]\nFetched 151 kB in 2s (75 kB/s)\nReading package lists... Done"
  - "POST\n\n3f9c2ab Fix the footer\n77d01be Update the licence\n0a4be19 Add a contact page"
example:
  - "### 🐛 What went wrong? (one line, like \"Mixtral drops to 4 t/s on a 3070\")\n\nPOST\n\n### Did it work before?\n\n_No response_"
  - "Thanks for taking the time to report! Issues without hardware details (GPU, VRAM, e.g. RTX 2060 6GB) get closed.\n\nPOST"
  - "### Current behaviour\n\nPOST\n\n### Environment\n\nexamples:\n- **OS**: Ubuntu 20.04\n- **GPU**: Tesla T4\n- **CUDA Support**: False\n\n### Anything else?\n\nLinks? References? Whatever gives us more context!"
  - "提问格式：显卡 + 模型 + 速度，例：2060 + Qwen-7B + 5 t/s\n\nPOST"
  - "> [!IMPORTANT]\n> Include your tokens per second (for instance 4 tok/s) and say whether the GPU is idle.\n\nPOST"
  - "## Performance report\n\n*A good report reads: \"Phi-3 on a GTX 1070 went from 30 to 5 tok/s after the update\".*\n\nPOST"
  - "| Field | Example | Yours |\n|---|---|---|\n| GPU | GTX 1650 | |\n| Speed | 3 tok/s | |\n\nPOST"
  - "**环境信息**（请按实际填写，示例：Windows 10 / GTX 1650 / 16G 内存）\n\n**问题现象**\nPOST\n\n**期望结果**\n请简要说明"
  - "Title (keep it short, ex: Slow on RX 580):\n\nDetails:\nPOST\n\nGPU driver (e.g. 535.104):\nQuantization (e.g. Q2_K):"
  - "為了方便大家回答，發文請附上顯示卡型號（例如 GTX 1660）與速度。\n\nPOST\n\n※ 發信站: 批踢踢實業坊"
forum:
  - "POST\n\ngithub-actions bot commented 2 days ago\n\nThis issue is stale. If you run on CPU only, 2 tok/s is expected."
  - "POST\n\nAutoModerator\nMOD\n\nSlow generation is usually caused by layers left on the CPU. A 70B model needs 48 GB.\n\nI am a bot, and this action was performed automatically."
  - "POST\n\n-- \nHomelab: 2x Tesla P40 | Xeon E5-2680 | 128 GB DDR3"
  - "POST\n\n个性签名：E5 2666v3 + P106 矿卡，垃圾佬永不为奴"
  - "【发帖须知】\n1、标题写清楚，如“1060 跑 14B 只有 1 t/s”\n2、禁止出售 V100 等二手卡\n3、散热、降频问题请去硬件区\n\nPOST"
  - "Community rules:\n- No selling (that includes your old GTX 1080)\n- Thermal throttling questions go to the hardware board\n\nPOST\n\nSent from my Pixel 8 using Tapatalk"
  - "小明 发表于 2025-3-2 10:21\nPOST\n\n老张 发表于 2025-3-2 11:05\n我的 2080Ti 当时过热降频，只有 6 t/s。"
  - "楼主 阿飞：POST\n\n沙发 路人甲：前排，我 1080 才 4 t/s\n\n板凳 路人乙：显存爆了吧"
  - "📌 Pinned by moderators: new here? A GTX 1060 will not run 70B models.\n\nPOST\n\nShare  Save  Report"
