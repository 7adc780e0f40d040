# Model-written posts in which a figure or a name is easy to misread, each with the facts to take from it.
the wait for the first token:
  "丢进去一篇 9000 token 的论文，首字延迟 11 秒，之后 24 tok/s": {first_token.seconds: 11, speed.reported: 24}
  "让它总结论文，等 20 秒才开始输出，生成 31 tok/s": {first_token.seconds: 20, speed.reported: 31}
  "翻译论文的时候速度 12 tok/s": {speed.reported: 12}
  "Summarizing a long paper, the first token takes 9 s, then 33 tok/s.": {first_token.seconds: 9, speed.reported: 33}
  "With the docs pasted in, it waits 12 seconds before the first word, then 28 tok/s.": {first_token.seconds: 12, speed.reported: 28}
  "Code review of a 6000 token file: 8 seconds to the first token, then 40 tok/s.": {first_token.seconds: 8, speed.reported: 40}
  "论文里说能到 150 tok/s": {speed.reported: null}
  "The paper reports 150 tok/s.": {speed.reported: null}
an answer's length and time:
  "RTX 4090, Ollama, qwen2.5:7b. It produces a 450 token reply in 90 seconds.": {speed.observed: 5, verdict: slow}
  "It gives a 400-token reply in about 50 s.": {request.seconds: 50, request.output_tokens: 400}
  "It finishes a 1000 word story in 2 minutes.": {request.seconds: 120, request.output_tokens: 1300}
  "I get 300 tokens of output in 60 seconds.": {request.seconds: 60, request.output_tokens: 300}
  "写一篇 800 token 的回答花了 100 秒": {request.seconds: 100, request.output_tokens: 800}
  "75 秒才写完 600 个 token": {request.seconds: 75, request.output_tokens: 600}
  "In 40 seconds it generated 200 tokens.": {request.seconds: 40, request.output_tokens: 200}
  "It reads a 9000 token prompt in 12 seconds.": {request.seconds: null, request.prompt_tokens: 9000}
former and unknown engines:
  "以前用 ollama，现在换成了 Zorbix，3090 跑 qwen2.5:14b 50 tok/s": {engine.name: zorbix}
  "I switched from vLLM to Nimbusserve. A100, Qwen2.5-7B bf16, 60 tok/s.": {engine.name: nimbusserve}
  "I use an inference engine called tokenmill on a 4070.": {engine.name: tokenmill}
  "推理框架是 Kestrel，4090，40 tok/s": {engine.name: kestrel}
  "I used to run Ollama, and now I use vLLM.": {engine: vllm}
  "之前用 vllm，现在用 sglang": {engine: sglang}
  "I used to use Ollama on Windows, now on Ubuntu it gives 9 tok/s.": {engine: ollama}
  "之前用 ollama 很快，现在用 Qwen3-32B 只有 3 tok/s": {engine: ollama}
  "The CUDA backend and the Python runtime are installed. My inference engine is slow.": {engine.name: null}
no graphics card:
  "小主机没有独显，i5-12400，32G DDR4-3200 双通道，ollama 跑 llama3.1:8b 每秒 6 个 token，CPU 占用很高": {gpu.count: 0}
  "办公电脑没独显，32G 内存，ollama 跑 qwen3:8b 5 tok/s": {gpu.count: 0}
  "笔记本不带独立显卡，CPU 使用率 100%，4 tok/s": {gpu.count: 0}
  "没有显卡，内存占用 9G，6 tok/s": {gpu.count: 0}
  "My laptop has no discrete graphics, 16 GB RAM, 5 tok/s.": {gpu.count: 0}
  "No GPU here, and CPU usage is high, 5 tok/s.": {gpu.count: 0}
  "跑的时候没有显卡占用，5 tok/s": {gpu.count: null}
  "没有 GPU 加速，5 tok/s": {gpu.count: null}
memory in use:
  "It gives 34 tok/s, VRAM 11.3 GB used.": {gpu.vram_used_gb: 11.3, gpu.vram_total_gb: null}
  "VRAM: 20 GB in use": {gpu.vram_used_gb: 20, gpu.vram_total_gb: null}
  "7.5 GB VRAM occupied": {gpu.vram_used_gb: 7.5, gpu.vram_total_gb: null}
  "显存已用 22.8G": {gpu.vram_used_gb: 22.8, gpu.vram_total_gb: null}
  "显存 9G 已占用": {gpu.vram_used_gb: 9, gpu.vram_total_gb: null}
  "10G 显存被占用": {gpu.vram_used_gb: 10, gpu.vram_total_gb: null}
  "显存 24G 用 ollama 跑": {gpu.vram_used_gb: null, gpu.vram_total_gb: 24}
the most exact card:
  "My 4090 gives 60 tok/s. It is the RTX 4090 Laptop, to be exact.": {gpu.name: RTX 4090 Laptop}
  "3080 只有 20 tok/s，型号是 RTX 3080 Ti": {gpu.name: RTX 3080 Ti}
  "My 4070 does 40 tok/s. GPU-Z calls it RTX 4070 Super.": {gpu.name: RTX 4070 Super}
  "M3 上 20 tok/s，准确说是 M3 Pro": {gpu.name: M3 Pro}
  "My 4060 does 40 tok/s. My friend has an RTX 4060 Ti.": {gpu.name: "4060"}
  "My 4060 does 40 tok/s. Should I buy an RTX 4060 Ti?": {gpu.name: "4060"}
load and power:
  "4090，ollama，qwen2.5:14b，15 tok/s，显卡占用 100%，功耗只有 120W": {gpu.util: 100, gpu.power_watts: 120}
  "RTX 3080, LM Studio, Llama 3.1 8B Q4_K_M, 20 tok/s, the GPU is at 98% and 95 W.": {gpu.util: 98, gpu.power_watts: 95}
  "RTX 4080, Ollama, llama3.1:8b, 22 tok/s. nvidia-smi shows 100% at 80 W.": {gpu.util: 100, gpu.power_watts: 80}
  "3090 跑 llama.cpp，25 tok/s，利用率 99%，才 100 瓦": {gpu.util: 99, gpu.power_watts: 100}
thinking:
  "4090，ollama，qwen3:32b，36 tok/s，每次显示已深度思考（用时 48 秒）": {time.thinking_seconds: 48}
  "RTX 4090, LM Studio, Qwen3-14B Q4_K_M, 80 tok/s. \"Thought for 1 minute 12 seconds\", every time.": {time.thinking_seconds: 72}
other traps:
  "I paid 700 for a 3090 and it gives 35 tok/s on qwen2.5:32b.": {speed.reported: 35, gpu.name: "3090"}
  "Ryzen 5 5600 with an RX 6600, llama3.1:8b, 30 tok/s.": {gpu.name: RX 6600, speed.reported: 30}
  "The model file is 19 GB and my card has 12 GB of VRAM.": {gpu.vram_total_gb: 12, gpu.vram_used_gb: null}
  "VRAM is at 23.1/24 GB while it generates.": {gpu.vram_used_gb: 23.1}
  "显存 11.5G/12G，速度 5 tok/s": {gpu.vram_used_gb: 11.5, speed.reported: 5}
  "It uses 7 of 8 GB VRAM.": {gpu.vram_used_gb: 7, gpu.vram_total_gb: 8}
  "One answer takes 1m30s.": {request.seconds: 90}
  "一个回答要 2 分 30 秒": {request.seconds: 150}
  "首字要等一分半": {first_token.seconds: 90}
  "The first token takes a minute and a half.": {first_token.seconds: 90}
  "TTFT is 850ms and then 42 tok/s.": {first_token.seconds: 0.85, speed.reported: 42}
  "Download ran at 40 MB/s, generation at 9 tok/s.": {speed.reported: 9}
  "Temperature 0.7, top_p 0.9, 25 tok/s on a 3060.": {gpu.temperature: null, speed.reported: 25}
  "I have a 750 W power supply, and the 3080 draws 300 W.": {gpu.power_watts: 300}
  "650W 电源，显卡功耗 170W": {gpu.power_watts: 170}
  "My monitor is 4K 144 Hz, the card is a 4070, I get 50 tok/s.": {speed.reported: 50, context.size: null}
  "I do not use Ollama, I use llama.cpp directly.": {engine: llama.cpp}
  "不是 4090，是 4080，跑 qwen3:14b 60 tok/s": {gpu.name: "4080"}
  "I downloaded qwen3:32b but deleted it, and now run qwen3:8b at 40 tok/s.": {model.name: "qwen3:8b"}
  "之前跑 qwen2.5:7b，现在换成 qwen2.5:32b，只有 4 tok/s": {model.name: "qwen2.5:32b", speed.reported: 4}
  "I used to run Llama 3.1 8B. Now I run Llama 3.3 70B and get 2 tok/s.": {model.name: Llama 3.3 70B}
  "My laptop has an RTX 4070, and I get 35 tok/s with llama3.1:8b.": {gpu.laptop: true}
  "游戏本 4060，ollama 跑 qwen3:8b，36 tok/s": {gpu.laptop: true}
  "Prompt eval 900 tok/s, eval 14 tok/s.": {speed.reported: 14, speed.prompt: 900}
  "每秒十来个字": {speed.reported: 10}
  "It does .8 tok/s on the 70B.": {speed.reported: 0.8}
  "I get 12tk/s with 16k ctx.": {speed.reported: 12, context.size: 16000}
  "It is 3x slower than last week: 10 tok/s on my 3090.": {speed.reported: 10, gpu.count: null}
  "Samsung 990 Pro SSD, 64 GB RAM, RTX 4080, 90 tok/s.": {gpu.name: RTX 4080, ram.total_gb: 64}
  "模型加载 40 秒，首字 2 秒，生成 30 tok/s": {time.load_seconds: 40, first_token.seconds: 2, speed.reported: 30}
