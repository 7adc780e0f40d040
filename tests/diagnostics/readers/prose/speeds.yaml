# Descriptions, model-written, with the values that they must give. null means that the fact must not be read.
a number that is no speed:
  "It writes 31 tok/s. I moved gpu_memory_utilization to 0.95 and max_num_seqs to 256.": {speed.reported: 31, speed.before: null}
  "We see 44 tokens/s. I scaled the replicas to 4, to no effect.": {speed.reported: 44}
  "Loading now takes 3 s instead of 40, but it still writes 9 tok/s.": {speed.reported: 9, speed.before: null}
  "It gives 12 tok/s, and the power falls from 300 W to 90.": {speed.reported: 12, speed.before: null}
  "I get 15 tok/s with the new file, and it has 20 GB instead of 12.": {speed.reported: 15}
  "现在 35 token/s，接受率只有 0.3 左右": {speed.reported: 35}
  "只有 28 token/s，温度是 8 左右": {speed.reported: 28}
  "I get 50 tok/s, on Python 3.11.": {speed.reported: 50}
  "I get 50 tok/s and Llama 3 is the model.": {speed.reported: 50}
  "It does 50 tok/s, 16 in parallel.": {speed.reported: 50}
  "I get 21 tok/s. Would a new board get me to 60?": {speed.reported: 21, speed.elsewhere: null}
  "The overclock gave me 2 tok/s more, now it is 61 tok/s.": {speed.reported: 61, speed.before: null}
  "It gives 40 and 70 tok/s for tp 2, 4 and 8.": {speed.reported: 40}
  "With the adapter each token costs 15ms+ more.": {speed.reported: null}
  "每秒只能处理 12 张图片": {speed.reported: null}
  "一分钟 90 页": {speed.reported: null}
a speed without its unit:
  "Long answers start at 26 tok/s and sink to 12 within a minute.": {speed.before: 26, speed.reported: 12}
  "Last month 52 tok/s, today 8.": {speed.before: 52, speed.reported: 8}
  "速度从 40 token/s 变成 7": {speed.before: 40, speed.reported: 7}
  "It is 75 tok/s without, 50 with.": {speed.reported: 50, speed.elsewhere: 75}
  "It varies between 6 and 30 tok/s.": {speed.reported: 6}
  "It normally does 30 t/s. At night it's often 6 or 8.": {speed.reported: 7}
  "With 6 threads it's 12 t/s, with 12 it swings between 3 and 6.": {speed.reported: 3}
  "Over both cards it's 20 tok/s. With only the first it's 70.": {speed.reported: 20}
  "20 层的时候 9 token/s，加到 41 层只有 3": {speed.reported: 3}
  "Edge gives 33 tok/s and Firefox 5.": {speed.reported: 5}
  "I measure 50 ms per token with the adapter and 25 without.": {speed.reported: 20, speed.elsewhere: 40}
  "The first round gives 1,800 tok/s and the last 1,100.": {speed.reported: 1100}
  "Now it does 12 tok/s, up from 3.": {speed.reported: 12, speed.before: null}
  "With the new flag it does 40 tok/s, without it 30.": {speed.reported: 40}
  "It is 28 tok/s before and after.": {speed.reported: 28, speed.before: null}
prompts and load:
  "It generates at 20 t/s, but prompts go in at 15 t/s.": {speed.reported: 20, speed.prompt: 15}
  "生成 9 t/s，读 prompt 只有 30 t/s": {speed.reported: 9, speed.prompt: 30}
  "Prompt processing is 30 t/s with this build. The other build does 110.": {speed.reported: null, speed.prompt: 30}
  "With 12 concurrent users it drops to 18 tok/s.": {speed.reported: 18, speed.per_request: true}
  "With 12 concurrent users the throughput is 80 tok/s.": {speed.per_request: null}
  "We get 25 tok/s per request and 400 in total.": {speed.reported: 25, speed.per_request: true, speed.before: null}
  "It gives 1,900 tok/s under load.": {speed.per_request: false}
  "It gives 3000 tok/s under load on the test box and 800 tok/s in production.": {speed.per_request: false}
  "A single stream went from 80 to 60 tok/s, and a batch of 4 is unchanged.": {speed.before: 80}
  "I divide by the total time and get 5 tok/s.": {speed.per_request: null}
  "单人 50 token/s，8 个人同时用每人 36 左右": {speed.reported: 36, speed.per_request: true, request.concurrency: 8}
  "It falls from 90 tok/s alone to 50 tok/s with 32 parallel requests.": {speed.reported: 50, speed.before: null}
  "A new chat gives 40 tok/s, and by 24k it is down to 28.": {speed.reported: 28, speed.before: null}
  "At 16k it gives 20 tok/s with the Q4 cache, against 30 with FP16.": {speed.reported: 20, speed.elsewhere: 30}
  "I get 55 tok/s on a single stream and 800 tok/s at 32 concurrent.": {speed.reported: 55, comparison.speed: null}
whose figure and card:
  "想问一下 3070 跑 8B 每秒 50 个 token 正常吗": {gpu.name: "3070", speed.reported: 50}
  "The command in your README gives 14 tok/s on an L4.": {gpu.name: L4, speed.reported: 14}
  "Is 12 tok/s expected for a 14B on an RTX 3060?": {gpu.name: RTX 3060, speed.reported: 12}
  "Your table lists 90 tok/s for an A100. I get 30.": {gpu.name: null, speed.reported: 30}
  "I get 7 t/s. I watched a video with 25 t/s on the same card.": {speed.elsewhere: null}
  "What should I expect from an RTX 2080?": {gpu.name: RTX 2080}
  "I get 5 tok/s. Would an RTX 4090 help?": {gpu.name: null}
  "有一张 GTX 1650 亮机卡和一张 A6000": {gpu.name: A6000}
  "A GTX 1650 drives the monitors, and there is an RTX 4080.": {gpu.name: RTX 4080}
  "GPU 0 (Radeon 780M) is busy and GPU 1 (RTX 4070) is idle.": {gpu.name: RTX 4070}
  "The 780M with Vulkan gives 12 tok/s.": {gpu.name: 780M}
  "I use a 1B as draft for the 32B.": {model.name: 32B}
counts:
  "I have three used 3090s.": {gpu.count: 3}
  "It is spread over both 4090s.": {gpu.count: 2}
  "I added a second RTX 3060.": {gpu.count: 2}
  "四台机器各两张 A10，组了集群": {gpu.count: 8}
  "Two machines each have a 4090, and one is slow.": {gpu.count: null}
programs:
  "It gives 30 tok/s, the same as I had with llama.cpp.": {engine: null}
  "请问有计划支持 sglang 吗？现在用 transformers": {engine: transformers}
  "It runs at 9 tok/s here and at 40 tok/s in Ollama.": {engine: null, speed.reported: 9}
  "I get 30 tok/s instead of 70 with the same vLLM command.": {engine: vllm}
