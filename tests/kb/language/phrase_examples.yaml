# By fact, rule or claim, a text for each of its phrases. They are model-written, or restated from the regression set.
# A rule's own examples count too.
app.blocks_event_loop:
  - I made the endpoint async def and call model.generate in it, but users still wait for each other.
app.web_framework:
  - uvicorn 单进程，推理时 ping 接口也要等十几秒
  - Flask 封装后加了全局锁，多人访问依次返回
  - gradio 页面两个人同时用就要排队
  - streamlit 每发一条消息都要重新读权重
  - Django Channels consumer freezes all rooms when one asks the model.
  - aiohttp server stops accepting connections when llama-cpp-python is busy.
  - tornado 服务一跑模型就假死
  - Sanic worker goes unresponsive for the duration of each prompt.
attention.backend:
  - With attn_implementation="eager" 8k inputs take six times longer.
  - The log says Cannot use FlashAttention-2 backend for Volta and Turing, and long context is poor.
  - 2080Ti 不支持 FA2，长上下文掉速很厉害
  - Startup says flash-attn is not installed;
  - flash_attn = 0 in the log.
  - 提示 sdpa 無法使用高效核心，序列一長就卡
  - 日志显示回退到 xformers 后端，长序列吞吐很低
  - FlashInfer takes a minute on request number one.
build.debug:
  - 自己用 VS 编译的 Debug 版，比官方包慢十倍
build.has_gpu:
  - It warns that it was not compiled with GPU offload support.
  - I seem to have the CPU build.
  - 整合包里 BLAS = 0，别人截图都是 1
  - It was compiled without CUDA.
  - torch.cuda.is_available() returns False.
  - I built it with CUDA.
  - torch.cuda.is_available() is True.
  - Prompt processing is only about 197 t/s with this server command on a default CUDA build.
cache.enabled:
  - 我每次都输入一条1024的序列(不复用Cache),单 token 大约 280ms,而对比表里是 75ms 左右,是哪里没调对吗？
  - The config has use_cache=False.
  - I generate without a KV cache.
  - It warns use_cache=True is incompatible with gradient checkpointing, then evaluation takes forever.
cache.on_gpu:
  - I ticked the low VRAM option in KoboldCpp.
  - offload_kqv 是 False，比命令行慢不少
cache.prefix:
  - 前缀缓存没有命中
container.used:
  - 重启容器后恢复
  - Performance is far below bare metal.
gpu.faulty:
  - The kernel reported Xid 79.
  - 经常掉卡，恢复以后速度只有原来的零头
gpu.licensed:
  - The vGPU is unlicensed.
gpu.nvlink:
  - The cards have an NVLink bridge.
  - The two cards talk over PCIe.
gpu.peer_access:
  - I needed NCCL_P2P_DISABLE=1 to stop a hang and now it's slow.
graphs.enabled:
  - I run in eager mode.
  - 日志里 cuda graph 显示 False 的时候吞吐特别低
layers.requested:
  - Graph splits = 66 although every layer is on CUDA0.
  - Fully offloaded, GPU only 35% busy.
  - Thread count matters a lot at depth, despite a full offload.
  - 強制全部放 GPU 後整個桌面都在卡
lora.unmerged:
  - LoRA 没有合并
  - 用 PeftModel 載入微調結果，生成速度掉了四成
  - I load the LoRA on top of the base model.
  - 外掛 LoRA 之後回覆變慢，拿掉就正常
  - LoRA 已经合并了
lora.used:
  - LoRA 没有合并
offload.experts:
  - 专家层放在内存里
  - With --n-cpu-moe 40 I see 14 t/s while people with big cards report 150.
pattern.after_days:
  - Every couple of days it loses the GPU.
  - after some days of uptime it's 4 and VRAM is empty.
  - It works for a few hours and then gets slow.
  - Ollama updated itself overnight and everything is half as fast, still 100% GPU.
  - 运行几天后就变慢
  - k8s 的 pod 运行一段时间后找不到 GPU，删掉重建恢复
pattern.after_idle:
  - After a long gap it needs half a minute.
  - 连着问就快，平时要等半分钟
  - If I leave the window open over lunch, the next question hangs.
  - 隔一阵再问就要四十秒
  - After a ten minute gap it needs 30 s again.
  - After some idle time it has to warm up again.
  - If I leave it alone for a while the next question takes 30 s.
  - After about 5 minutes without requests, the next one is slow again.
  - 几分钟不用，再问就要等很久
  - Voice assistant is slow whenever it hasn't been used for a while.
  - With api/chat, Ollama keeps unloading the model between messages although keep_alive is -1 and there is plenty of VRAM.
  - Grafana's five-minute rate shows 3 tokens/s with our occasional traffic;
  - If I come back after lunch the first reply takes a minute.
  - 隔一会儿不问，下一次就要等半天
pattern.after_minutes:
  - After 20 minutes it is slow.
  - iPad dims its screen and the model slows after a few minutes.
  - The first minute is fast and then it settles at half.
  - It is fine for the first 20 minutes.
  - Speed degrades over time.
  - It starts at 40 tok/s and falls to 15 after about five minutes.
  - Fast at first but ten minutes in it crawls.
  - 刚开始很快，几分钟后温度到 90 度就慢一半
  - 刚开始很快，跑几分钟就掉速
  - 用着用着就变慢了
  - Our VMware guest with an A40-24Q is quick after boot and terrible some twenty minutes later.
  - After several turns in Gradio usage creeps to the cap and replies go from 5 s to 200;
  - 生成越往后越慢，前几个字很快，后面一秒一个
  - Speed sags the longer it runs.
  - Each run is slower than the previous one.
pattern.after_sleep:
  - It has been slow since the power outage.
  - After waking from suspend it runs on the CPU.
  - The new driver leaves the card in P3 with half memory frequency for CUDA work.
  - 电脑休眠唤醒后就很慢
  - 更新驱动后不再爆显存了，但是卡得要命
  - Since the driver update it is slow.
  - Once the laptop has slept, it crawls.
pattern.arrives_at_once:
  - 没有打字机效果。
  - The reply shows up all at once.
  - Nothing is shown until generation has finished.
  - The whole answer appears at once after 30 s.
  - Streaming does not work behind the proxy.
  - 'No incremental output: the text pops up complete after a long wait.'
  - 等很久然后一次性全部返回
  - 前端要等全部生成完才显示
  - SSE events are delivered only when the request ends.
  - Instead of streaming, the full text arrives after 30 s.
  - Tokens are held back and then dumped together.
  - The response only shows up once it is complete.
  - I see nothing for 40 s and then all the text.
pattern.asks_if_normal:
  - Is this normal?
  - Is that the expected speed for this card?
  - What latency should I expect on an M2 Pro?
  - Is 14 t/s all this card can do on Vulkan?
  - The pod has a limit of 500m CPU and the H100 is only 20% busy.
  - 这个速度正常吗？
  - Is 14 tok/s normal?
  - 有一个核心一直 100%，显卡也是满载，每秒 45 字，还有优化空间吗？
  - vLLM prints 0.0 tokens/s between requests. Is something wrong?
pattern.behind_proxy:
  - 前面有一层网关
  - There is no proxy in between.
pattern.compares_versions:
  - 0.5.7 比 0.5.4 慢很多
  - 0.5.5 did not do this.
  - Going from 0.5.x to 0.6.x, the rate dropped.
  - CPU inference on a Ryzen AI 9 H 365 gives 0.2 t/s with b7520, where b6981 gave 10 t/s.
  - Single-stream speed is 127 tokens/s on 0.17.7 against 146 on 0.16.3, and 316 against 442 at 32 parallel requests.
  - Qwen1.5-72B on eight L20s takes 48 ms per output token on the latest vLLM, against 39 ms on 0.4.0.
  - 0.5.4 gave 40 tok/s, 0.6.0 gives 20.
pattern.compares_with_others:
  - Reviews say it's 70% faster.
  - Published numbers use speculative decoding on code;
  - People on Reddit get 100 tok/s.
  - Phi-3 mini 128k is slower than much bigger 4k models here.
  - Other models are faster.
  - On the same box GPT-OSS-120B does 33-34 tok/s and Qwen3.6-35B-A3B Q8 in llama.cpp does 50-56 tok/s, so this looks ten times too slow.
  - 比官方数据差很多
pattern.cpu_busy:
  - CPU 跑满了
  - CPU usage is very high.
  - Strict function calling pegs the CPU and tokens trickle.
  - All cores are pegged.
  - 翻譯一節要 3 分鐘,CPU 燒到 96、97 度,顯卡卻只有 32 度
  - The CPU clock is low.
pattern.cpu_limited:
  - The container is restricted to two cores.
  - The pod has a CPU limit of 1.
  - Ubuntu 22.04 with cgroup v2.
  - 虚拟机只有 2 核
  - The VM only has 4 of the host's 64 cores.
  - It runs in a VM with 2 vCPUs.
  - If I write 4 lines, only one core and 2% of the GPU work and I wait more than 5 min.
  - 容器只分了 2 个核
  - Raising requests.cpu from 1 to 8 made it faster, which I don't understand.
  - Docker with --cpus=1 gives a third of the bare metal rate.
pattern.direct_is_faster:
  - Going through nginx is a problem. Calling the port directly works.
  - With curl it is fast.
  - Fast in the terminal, but from Cline the same model reloads bigger and crawls.
  - Without nginx it streams fine.
  - pip resolved to llama-cpp-python 0.1.x and it's slower than the standalone binary.
  - Ollama runs on a GPU server and my Dify app works well with default parameters.
pattern.disk_busy:
  - 硬盘一直在读
  - iowait is 70% through decoding.
  - 一跑模型滑鼠都不會動，硬碟燈長亮
  - The SSD reads at 2 GB/s for the whole answer, not only at load.
pattern.does_not_stop:
  - It rambles on after answering.
  - It repeats the same sentence over and over.
  - It never stops generating.
  - The model keeps going until max_tokens.
  - Every response ends with finish_reason length.
  - The output never reaches an EOS.
  - The reply is correct but is followed by endless repetition.
  - 回答停不下来
  - 每次都生成到最大长度才结束
  - The model answers and then invents further questions.
  - Outputs longer than max_seq_len_to_capture slow down abruptly.
  - The model ignores the end token.
  - Generation only ends when it hits 4096 tokens.
  - It answers and then pads the output with blank lines up to the limit.
  - It always produces the full 1024 tokens.
  - The model does not know when to stop.
  - It continues the conversation on its own.
  - 回答越长，页面转圈越久，后台其实一直在生成
  - 每次都要跑到 max_token 才结束
  - With gemma_pytorch, model.generate() takes too long even when the answer is short, and the time keeps growing as I raise output_len.
pattern.efficiency_cores:
  - Only the E-cores are busy.
  - It slows down when the terminal is minimized.
  - 只跑在小核上
pattern.first_request_only:
  - 重新部署以后第一个问题要卡一分钟，后面都是秒回
  - Only the first request is slow.
  - There is a 2 minute delay on the first inference only.
  - subsequent chats are instant.
  - With the model already loaded a simple hello went from 0.4s to 1.76s, and from a cold start from 3.8s to 8s.
  - 每次启动后第一次对话特别慢
  - The first call takes 40 s, later calls take 2 s.
  - It is slow for the first few requests and then speeds up.
  - It is fast when cold and slows as it warms up.
  - 開機後第一次提問很久，後面都很快
  - The first call with each new input length is very slow, repeats are fast.
  - On a fresh server the test takes 4 minutes. Running it again is twice as fast.
  - The first command after boot times out.
  - It is slow the first time I call it.
  - 10 个并发的时候每个请求都要一分钟
pattern.gpu_busy:
  - The GPU never leaves 100%.
  - GPU usage is 100%.
  - GPU is at 100% and the CPU is idle.
  - 显卡满载
pattern.gpu_has_neighbour:
  - nvidia-smi 里还有别人的进程
  - 这台机器上还跑着一个 vllm
  - 一张 A100 上起了两个实例
  - Each pod gets a time-sliced share of a GPU.
  - It stays slow until I close ComfyUI.
  - Something else is using the card.
  - The card is shared with other users.
  - ComfyUI is open in the background.
  - It is slow only while a game is open.
  - 这张卡上还有别的进程在跑
  - 显卡上同时还有训练任务
  - 同一张卡上起了两个服务，同时请求时都变慢
  - Two vLLM instances on one card each get under half when both are busy.
  - The GPU also drives Plex transcoding.
  - 卡是和同事共用的
  - A training job runs on the same GPU.
  - When I start a captioner next to it, the rate drops.
  - Nothing else uses the GPU.
pattern.gpu_idle:
  - 程序用不上显卡
  - They always run on the processor.
  - It falls back to the CPU.
  - I have a graphics card, but it runs on the CPU.
  - On my Mac it is entirely on the CPU.
  - It says 100% CPU.
  - 模型全靠 CPU 在算
  - 有显卡，可是推理走的 CPU
  - radeontop stays flat while it writes.
  - The hardware tab lists 0 GPUs detected.
  - Python is at 700% CPU and 0% GPU.
  - It is only using the CPU.
  - It computes on the CPU rather than the card.
  - 顯卡沒有被使用
  - 模型好像没有跑在显卡上
  - 显卡完全没动
  - GPU usage stays at 0%.
  - There is no GPU usage at all.
  - no ROCm in the version string and the card isn't seen.
  - It silently falls back to CPU.
  - Despite passing --gpus all, inference happens entirely on the processor.
  - Ollama uses far too much CPU when our app calls it.
  - ollama ps 显示 100% CPU，可我明明有 3080
  - 只用 CPU 不用 GPU
  - 翻譯一節要 3 分鐘,CPU 燒到 96、97 度,顯卡卻只有 32 度
  - nvidia-smi shows no activity.
  - With no layers on the GPU I get ~9 t/s.
  - The GPU vanishes from the container after several hours.
  - Every couple of days it loses the GPU.
  - Built the Docker image on CI without the toolkit, and in production it ignores the A10.
  - I pass n_gpu_layers=-1 to llama-cpp-python from plain pip and it makes no difference whatsoever.
  - The log mentions CUDA, yet the card stays cold and the CPU fans spin up.
  - Ollama sees my 7900 XTX but never puts anything on it.
  - The GPU shows no load at all during generation.
  - nvtop shows 0% on both cards.
  - The GPU is found, but the CPU does the work.
  - The server comes up in CPU-only mode.
  - The model runs from CPU and RAM.
  - My GPU usage does not move at all.
  - 出力的是 CPU
  - It finds the card at start, yet does not use it.
  - 启动信息里写着设备是 cpu
  - The log says that no GPU was found.
pattern.gpu_underused:
  - The H100 is only half busy.
  - GPU 利用率不高
  - k8s 的 pod 运行一段时间后找不到 GPU，删掉重建恢复
  - 槽位全忙，新請求一直等，GPU 卻沒吃滿
  - The card is mostly idle.
  - We run eight engines on an eight core host and each GPU idles half the time.
  - GPU utilization is low.
  - The GPU never goes above 40%.
pattern.gpu_waits:
  - The GPU does nothing during the wait.
  - The GPU is at 0% most of the time.
  - There is no GPU activity during that gap.
pattern.gpus_take_turns:
  - 几张卡轮流工作
  - Only one GPU is busy at any moment.
  - load hops from card to card.
  - 4张v100-32G 跑 72B-int4,推理时基本只有一张卡利用率高,怎么让四张卡都用起来？
pattern.grows_with_context:
  - 上下文到两万以后速度就掉到 8
  - It is quick in a new chat.
  - Long conversations are slow.
  - With long inputs the generation is slower.
  - It is slower with a longer prompt.
  - With a longer history it is slow.
  - It gets slower as the chat gets longer.
  - The longer the conversation the slower it is.
  - Q4 cache mode in TabbyAPI is slower than FP16 on long chats.
  - MLA model loses speed with context much quicker than others report on the same GPU.
  - Each turn takes longer than the last.
  - After several turns in Gradio usage creeps to the cap and replies go from 5 s to 200;
  - 对话越长越慢
  - 单实例多轮很快，加了负载均衡后首字变慢
  - 层数全部上了显卡，但日志里是 CPU KV buffer，越聊越慢
  - At 30k tokens of context it drops to 5 tok/s.
  - Without -fa my speed falls off a cliff past 10k tokens of context.
  - ExLlama is fast until about 6k tokens then suddenly falls off a cliff with VRAM at the brim.
  - Token speed drops drastically once I raise the context above 16k.
  - Speed halves by the time the chat reaches 16k tokens.
  - An empty context gives 60 t/s, a filled one 15.
  - Later turns of a conversation are far slower than early ones.
  - Generation speed drops a lot with a 20k-token prompt.
  - Replies get slower as the messages pile up.
  - It is slower at high context.
  - 聊了五轮之后速度明显下降
  - 聊得越久回复越慢
  - It is slow regardless of prompt length.
  - It is equally slow with short and long prompts.
  - Even a trivial 50-token prompt took 173.6s and returned a 10 character answer, with eval_count 225.
pattern.grows_with_output:
  - It slows down as it writes.
  - It is down to 2 tok/s by the end of a 400 token reply.
  - The gap grows with longer outputs.
  - 同一則回答裡，每個 token 的時間一路增加
  - The longer the answer, the slower it gets.
  - Generation starts fast and slows down as the output grows.
  - no_repeat_ngram_size makes long outputs progressively slower.
  - Time per token rises linearly from 25 ms to 400 ms over a 600 token reply.
  - 越往后生成越慢
  - My PEFT fine-tuned phi-2 gives good results but is too slow, and the time grows with whatever max_new_tokens I set.
  - The fanless MacBook Air halves its speed in long answers and is hot to touch.
pattern.hot:
  - The GPU fans are at 100%.
  - One fan is dead.
  - 开发板没加散热
  - 显卡烫手
  - 显卡温度很高
  - It is a passive card in a desktop case with little airflow.
  - 被动散热的 T4 装在台式机里，越跑越慢
  - Pointing a desk fan at the cards improves tokens/s.
  - GPU memory is low.
pattern.long_input:
  - 长文本并发一上来，输出到一半就停顿好几秒
  - 提示词很长
  - TTFT is 40 s for 100k tokens of input.
  - Our RAG pipeline is slow.
  - Now high-resolution images take 40 s.
  - OCR of a 200 page PDF goes page by page and takes an hour.
  - Short questions are tolerable;
  - 在4090上用 BELLE-LLAMA-7B-2M 或 BELLE-7B-2M 推理,大约7分钟才出一个结果(不含加载),prompt 很短也一样
pattern.loops_over_prompts:
  - The harness has max_concurrency 1.
  - The detector scores one text at a time.
  - I loop over 10000 prompts and call generate for each.
  - Ollama and vLLM take equally long on my simple for loop.
  - My script sends the rows one by one.
  - I call the pipeline once per sentence.
  - lm-eval with batch_size 1 estimates 30 hours.
  - 用 for 循环逐条推理
  - 有很多文本要推理,用 vllm 部署了 api,python requests 发一条、收到响应再发下一条,太低效了,怎么才能快？
pattern.low_clocks:
  - 显卡频率上不去
  - The card never leaves its idle clocks.
  - 推理时一直是 P8 状态，温度功耗都很低
  - 同事做过锁频测试，之后这台机器就慢了
  - Applications clocks show 585 while max is 1590.
pattern.low_power:
  - 功耗上不去
  - It draws only 60 W.
  - GPU says 100% but only draws 70W, memory 23.8 of 24, Windows 11.
  - Pascal card draws little power at 100% load under GPTQ half kernels.
pattern.more_gpus_slower:
  - Two GPUs are slower than one.
  - Why does a 1.5B run slower on eight H20s than on one?
  - In int8 the single GPU is even faster.
  - Adding a second card made it worse.
  - 四卡张量并行比双卡还慢
  - 单卡反而稍快,约10小时
  - TP=4 is slower than TP=2 on our 4090 box.
  - Going from one to four cards lowered the speed.
  - 卡越多越慢
  - 单卡推理大约 7s,换成单机 8 张 A100 之后变成 40s 了,是什么原因？
  - 910b 上单卡很快,两张卡慢了将近一倍,都开了图模式,lmdeploy 已是最新,该怎么排查？
  - Why is a 65B on two GPUs so much slower than a 33B on one?
  - On one card I get 40 tok/s, on two cards only 25.
  - KoboldCpp is fast with one GPU and very slow with two.
  - ipex-llm 2.1.0b2 的 vLLM,Arc A770 单卡性能正常,换成 2 卡或 4 卡后下降很多
  - Across four cards an answer takes longer than on one A100.
pattern.more_threads_slower:
  - More threads make it slower.
  - 线程越多越慢
  - 线程数设成 64 比设成 8 慢十倍
  - 线程加到 96，速度反而下降
pattern.narrow_link:
  - it's in an M.2 adapter.
  - It sits in a PCIe 3.0 x4 slot.
  - 用的是显卡坞
pattern.newer_is_faster:
  - 新版本快多了
  - Upgrading fixed it on my other machine.
pattern.on_battery:
  - On battery it is much slower.
  - Whisper Mode and Battery Boost are on.
  - 笔记本没插电
  - The laptop is plugged in.
pattern.on_cpu:
  - I run the 7B purely on the CPU.
  - I start it with --device cpu.
  - 在笔记本上用 CPU 测试
  - 选的 CPU 模式
pattern.one_at_a_time:
  - My request shows nothing until her answer is done.
  - Requests are handled one after another.
  - The second user has to wait until the first is finished.
  - A second chat does not begin until the first has ended.
  - It never processes requests in parallel.
  - Two requests sent together take twice as long as one.
  - 多个请求是串行执行的
  - 第二个请求要等第一个结束才开始
  - ollama 同时只能处理一个请求，其他人都在等，显存还剩很多
  - 写了 async def 还是不能并发，第二个请求连日志都没有
  - Concurrent calls are queued and answered in order.
  - llama-server has a single slot and my colleagues queue behind me.
  - Total time for N simultaneous requests is N times that of one.
  - Other requests are stuck until the current one completes.
  - Ollama answers one user at a time;
  - 两个请求同时发，总是一个结束了另一个才开始
  - It will not serve a second user while busy.
  - 并发请求会排队，一个个返回
  - 同时来两个请求只会处理一个
  - When I open 2 or 4 dialogs they get answered only 1 by 1.
  - When two clients call it, one of them gets stuck.
  - 多人不能同时提问
  - The engine works through one prompt at a time.
  - Latency grows linearly with the number of clients.
  - Going by the speed I measure, requests are not continuously batched.
pattern.one_core_busy:
  - One CPU core is at 100%.
  - It uses only one core.
  - Python pegs a single core.
  - 只有一个核跑满
pattern.one_machine_only:
  - An identical server runs it fine.
  - The same job on the other GPU is fast.
  - Only one of the four cards is slow.
  - My 3060 is 3x slower than a 4090.
  - 另一台同配置的机器很快
pattern.other_engine_faster:
  - LM Studio is much faster with the same GGUF.
  - Ollama is slower than vLLM.
  - ./main with -ngl 45 gives 80 tokens/s, the same file through langchain's LlamaCpp gives 7.8 tokens/s.
  - 同一个模型用 vllm 就很快
pattern.other_gpu_busy:
  - On my laptop GPU 0 is at 100% and GPU 1 does nothing.
  - It picks the iGPU instead of my 4060.
  - 核显占用很高，独显没动
  - 模型总是加载到亮机卡上，计算卡空着
pattern.partly_on_cpu:
  - Some layers are on the CPU.
  - The rest spills into system RAM.
  - ollama ps shows it partly on the CPU.
  - 加了 cpu-offload-gb 才启动成功，速度惨不忍睹
  - The model does not fit in VRAM.
  - The model is bigger than my VRAM.
  - 有一部分跑在内存里
  - 专家层放在内存里
  - 显存放不下，剩下的用内存
  - It is split between CPU and GPU.
  - Only 20 layers fit on the card.
  - llama-server on Windows 11 with part of the layers in VRAM.
pattern.plateaus:
  - No more than 4 are processed at once.
  - Only four requests run at a time and the rest wait.
  - Running never exceeds 8 while Waiting keeps growing.
  - Throughput plateaus beyond 16 users.
  - 最多同时处理 4 个，其余排队
  - 压测时吞吐上不去
  - Raising client concurrency past 8 gives no more throughput.
  - The log shows 2 running and 30 waiting.
  - Load testing with 200 concurrent users, but vLLM never runs more than 100 requests at once;
pattern.power_capped:
  - The power limit is set to 100W.
  - 机房限电调整后延迟变高，Power Brake 显示 Active
  - 功耗限制在 150W
pattern.quantized_slower:
  - 4bit 的速度只有 bf16 的一半
  - 量化之后反而更慢
  - fp16 is faster than the 4-bit version.
  - Why is it slower after quantization?
  - 量化版比非量化版慢
  - Int8 saves VRAM as promised, yet latency tripled.
  - I expected GPTQ to speed things up, but it takes longer than the full model.
  - int4 模型显存确实小很多,但耗时是 fp16 的 5 倍左右,flash attention 和 autogptq 都用了,求解
  - Baichuan-13B 切换成 int4 后,显存从 25G 降到 12G,推理速度却变慢了
pattern.quotes_log_average:
  - 日志显示 Avg generation throughput 只有 1.5，但实际回答挺快
  - The throughput line in the log read 8.6, 17.0, 85.5, 76.5 tok/s over the first forty seconds.
  - The last log line after my request shows 6.1 tokens/s.
pattern.ram_full:
  - The page file keeps growing.
  - It is swapping to disk.
  - 整个电脑都卡
  - 内存占满了
  - It uses all 32 GB of RAM.
  - Swap usage keeps growing.
  - Activity Monitor shows 9 GB of swap.
  - My whole PC freezes.
  - 把虚拟内存调大才加载成功，但慢得没法用
  - 16G 内存纯 CPU 跑 32B，整台电脑卡死
  - Memory is at 93%.
  - As the prompt cache grows, free RAM vanishes and then everything stalls.
  - I have 188gb of RAM free, but Dolphin Mistral just pins the CPU at 100% rather than using the memory.
pattern.reloads:
  - VRAM goes up for each picture and back to zero afterwards.
  - RAM drops and refills with every reply.
  - The model gets reloaded on every request.
  - The log shows "Loading checkpoint shards" for every call.
  - 每次请求都出现 Loading checkpoint shards
  - VRAM empties after each answer and fills again.
  - 每次请求都会重新加载模型
  - 回答完显存就释放，下次提问又慢慢涨上去
  - load_duration 每次都十几秒，生成只要一秒
  - Every message loads the model again.
  - The model is loaded anew for each question.
  - ollama ps is empty between requests.
  - 每问一次就要加载一次模型
  - Between two messages the model disappears from VRAM.
  - 每次对话模型都会先卸载再加载
  - The runner is stopped and started between calls.
  - It appears to start the model again for each message.
  - I see it shut the model down and start it again.
  - I see the checkpoint shards load on each iteration.
pattern.remote_storage:
  - 从 NAS 读模型，千兆网口一直跑满
  - Starting a VM alongside makes the model grind the hard drive.
  - the models are on a bind mount.
  - 模型放在机械硬盘上
pattern.repeats_prefix:
  - I ask many questions about the same document.
  - Two requests in a row with an identical 2237-token prefix take the same time to the first token (0.981 s and 0.989 s), and prompt_tokens_details stays null.
  - Generation only ends when it hits 4096 tokens.
  - 每个请求的系统提示词都一样
  - 每次追問都重新讀一遍整段對話
  - 每轮对话都要重新处理全部上下文
  - 同一篇文档连续提问，每次都要等三十秒
pattern.reprocesses_prompt:
  - 每句话都要从头处理几千 token
  - Every turn it counts through all 8000 tokens.
  - Each follow-up triggers a full prompt re-evaluation.
  - The prompt cache is never reused.
  - 前缀命中率一直是 0
  - 每次追問都重新讀一遍整段對話
  - 前缀缓存没有命中
  - Claude Code against my local server waits two minutes per tool call, evaluating everything from the start.
  - With a hybrid Mamba model each turn evaluates all the tokens, with Llama only the new ones.
  - 相同的提示詞送兩次，首字時間一模一樣
  - prompt_eval_count equals the entire conversation every time.
  - 返回里 cached_tokens 总是 0，明明开头都相同
  - 每轮对话都要重新处理全部上下文
  - Prompt caching does not seem to work.
  - Every turn shows a full prefill.
  - Since the changes around 1 May every request redoes prompt processing from the start.
  - The entire prompt is evaluated again for each message.
  - The server works through the 90,000 token prompt again.
  - The cached tokens stay at 2048 however long the chat gets.
  - The entire story is processed again.
pattern.restart_helps:
  - Restarting the container fixes it.
  - It stays slow until I restart Ollama.
  - 重启容器后恢复
  - 1Panel 装的 ollama 隔三差五掉 GPU，只能定时重启
  - It's quick after a fresh boot, but when memory hits 15.9/16 it drops to a fifth until reloaded.
pattern.server_freezes:
  - 模型推理期间 /health 没反应
  - Tornado handler calls the pipeline, and all other routes freeze.
  - The whole server is blocked for the duration of a request.
  - The API hangs until the answer is done.
  - It blocks the event loop.
  - 推理时整个服务卡住
  - The Discord bot misses heartbeats while generating.
  - No other endpoint answers until generation ends.
  - 一个人在提问，别人连 docs 页面都打不开
  - While POST /generate/stream is producing an answer, our FastAPI backend serves nothing else.
  - While a completion is running, /v1/models does not answer.
  - Other requests are stuck until the current one completes.
pattern.setting_slower:
  - Latency is much worse once I add --enable-lora.
  - It is slower with the grammar than without.
  - By the repo's streaming probe.py, turning on MTP makes vLLM 27% slower on my two NVLinked cards, while in llama.cpp it gives +56%.
  - 开启 logprobs 后速度下降很多
  - It loses half its speed with flash attention on compared with off.
pattern.shared_memory_used:
  - Shared GPU memory is at 3 GB.
  - Windows shows 3 GB in shared memory.
  - Task Manager shows dedicated memory full and 6 GB of shared GPU memory, and I get 2 t/s.
  - A 卡 GTT 占了好几个 G，生成速度只剩零头
  - 共享显存被占用了
  - 工作管理員的共用 GPU 記憶體一漲，輸出就變龜速
pattern.since_fine_tuning:
  - With LoRA enabled throughput halves.
  - The tuned model is slower than the untuned one.
  - Inference is 4x slower with my rank 256 LoRA than without one.
  - It runs at half the speed of the version fine-tuned without lora.
  - 同一个服务，请求适配器比请求基础模型耗时长
  - 微调后推理变慢了
  - 基座 2 秒出结果，加载微调权重后要 5 秒
  - The LoRA model is much slower than the base model.
  - Attaching the adapter costs about 40% of the speed.
  - 训练后的模型比训练前慢
  - Before fine-tuning an answer took 3 s, now it takes 20 s.
pattern.since_hardware_change:
  - It is slower since the RAM upgrade.
  - After swapping the motherboard speed halved.
  - Moving the same container to another node of the same type fixed the slowness;
  - 换了主板以后变慢
pattern.since_larger_context:
  - 调大上下文显存不变、内存猛涨，生成很慢
  - 上下文调到 32k 后很慢
  - With a 4k context it is fast, with 128k it is very slow.
  - With the default it is fine (log below), after /set parameter num_ctx 65536 it is slow on the same short question.
  - With num_ctx at 32768 it is ten times slower than at 8192.
  - It is fast at the default context but not at 64k.
pattern.since_upgrade:
  - It is a third slower since I updated.
  - 升级到新版本后速度下降
  - It became slow with the newest release;
  - 回退到旧版本就恢复正常了，新版慢一倍
  - Flutter plugin is unusably slow when hot reload is available, okay in the store build.
  - Downgrading restores the speed.
  - I bisected a tg128 slowdown to a single commit from last week.
  - Since updating to 0.6.2 it is half as fast.
  - From 0.15.6 up to 0.17.7 it does 12.
  - 0.7.3 很快，0.8.2 同样的命令延迟高很多
  - Ollama 0.7.0 is three times slower than 0.6.8, which gave 36 tokens/s with the same model.
  - This started with the last update.
  - I pulled a newer docker image and a request that took 10s now takes 30s.
  - After a recent update my TG on DeepSeek fell by about 30% (12.5 t/s => 9.5 t/s).
  - b5449 gave about 26 tokens per second, b5450 and everything after about 16.
  - After pulling the latest master performance dropped.
  - Since the changes around 1 May every request redoes prompt processing from the start. It did not before.
  - Throughput is lower since the scheduler PR.
pattern.slow_loading:
  - 模型加载要十几分钟
  - Loading the model takes 4 minutes.
  - It needs ages to load the weights.
  - The weights load at only 25 MB/s.
  - It loads in 9 seconds on the desktop but takes three minutes here.
  - When a model nearly fills my card (15.2GB in 16GB VRAM), it is sometimes incredibly slow after loading and other times runs at full speed.
  - The server is not ready until 15 minutes after launch.
  - It takes 10 minutes before the model is loaded.
  - The server takes an hour to start.
pattern.switches_models:
  - When I alternate between chat and completion it stalls. They are two different models.
  - ollama ps 里两个模型来回换
  - My app alternates between two models.
  - Switching models after leaving the container up overnight always gives a slow one.
  - Each question first calls an embedding model and then the chat model.
  - Changing options between calls adds ten seconds each time.
  - 两个模型来回切换
pattern.thinking:
  - Thinking mode is on.
  - It is a reasoning model.
  - 思考过程很长
  - Every reply starts with "Okay, so the user wants".
  - Most of the output is reasoning.
  - 它会先输出很长的推理过程
pattern.vram_empty:
  - I see no memory allocated on the GPU.
  - I set 40 layers and VRAM stays empty.
  - No VRAM is used.
  - 显存几乎没有占用
  - In ComfyUI on Ubuntu 22 (cu13.0, python 3.12) the LLM node streams slowly and nothing is loaded into either 3060, even with n_gpu_layers=-1.
pattern.vram_full:
  - 显存爆了
  - currently RAM fills and VRAM doesn't.
  - The model nearly fills my card.
  - 显存还有富余，满层加载，注意力计算却占着 CPU
  - There is plenty of VRAM free.
pattern.was_faster:
  - It was quick until last month and now crawls.
  - The release before gave more than 30.
  - In earlier versions this model was steady.
  - It used to be fast.
  - It is 5x slower than before.
  - Recently every model became slow.
  - 最近推理突然变慢了
pattern.worse_under_load:
  - 并发一高就很慢
  - 輸出越長同時處理的請求越少，其餘都在等
  - One user is fine, but with ten it crawls.
  - Is it normal for one answer to take about 15 minutes?
  - Each of three containers is fast alone, and slow together, on the single A10.
  - batch 加到 4 反而更慢,换 FP16 又爆显存
  - The bigger the batch, the worse multi-card compares with single-card.
  - 模型刚好放进显存，单人正常，多人就排队
  - With more than four users it slows down drastically.
  - Latency rises sharply with the number of users.
  - At higher concurrency TTFT reaches 30 s.
prompt-batch-size:
  - I put the BLAS batch size at 32.
request.streaming:
  - These are non-streaming requests.
  - I use stream=False.
  - I call it with stream=True.
  - 用的是流式接口
sampling.constrained:
  - JSON schema 一复杂就卡很久
  - 加了 guided_json 之后速度只有原来的五分之一
  - 开了结构化输出
speculation.enabled:
  - I use a draft model.
symptom.first_token:
  - Each message starts with a long pause.
  - There are 20 seconds of silence.
  - 首 token 延迟很高
  - Loading takes minutes and prefill crawls.
  - 长视频理解要等很久才出第一个字
  - 要等十几秒才开始输出
  - I wait half a minute before anything appears.
  - Loading the model takes 4 minutes.
  - It needs ages to load the weights.
  - Ollama's first answer after boot is slow, and then it's fine all day.
  - 每次启动后第一次对话特别慢
  - Nothing appears for 30 seconds and then the entire answer shows up at once.
  - TTFT is over ten seconds.
  - Time to first token is 12 s.
  - 响应开始前要卡很久
  - The first token is instant.
symptom.generation:
  - 吐字特别慢
  - My SSD logged terabytes of writes after a weekend of slow generation.
  - 生成速度只有几个 token
  - Tokens come out at a crawl.
  - 模型文件 19G，显卡 12G，回答像挤牙膏
  - Each token takes 2 seconds.
  - Ollama in a VM with a grid GPU is fine for the first 20 minutes, then loading and inference become extremely slow.
  - tauri dev produces a word every few seconds, the packaged app is fine.
  - 首字很慢，但生成速度正常
  - Once it starts, the output is quick.
  - 开始输出以后 GPU 满载,出字速度很快
symptom.responsiveness:
  - 推理时整个服务卡住
  - 生成期间健康检查超时，容器被重启
  - Other requests are stuck until the current one completes.
  - The reply shows up all at once.
  - 等很久然后一次性全部返回
  - Nothing is shown until generation has finished.
  - axios gets the data in one go though the server sends events.
  - 前端要等全部生成完才显示
symptom.throughput:
  - 并发一高就很慢
  - One user is fine, but with ten it crawls.
  - 并发加到 8 以上总吞吐不变，只有排队时间变长
  - Throughput plateaus beyond 16 users.
  - 并发请求会排队，一个个返回
  - 固定的 few-shot 模板，批量跑时每条都完整 prefill
  - 多个请求是串行执行的
  - When two clients call it, one of them gets stuck.
weights.device_unset:
  - 加载模型时没有指定 device。
weights.dtype:
  - 启动参数 dtype 写的 float32，吞吐只有别人一半
weights.dtype_unset:
  - 没传 torch_dtype，显存是文件大小的两倍
attention-fallback:
  - 没开 -fa，聊到后面只剩 3 t/s
  - With flash attention switched on, koboldcpp runs WAY slow on my old P40, which has no tensor cores.
  - Inference with and without flash attention in the megatron-deepspeed code differs by only 0.2 seconds.
  - MTP on or off makes no difference.
bandwidth-bound:
  - Two cards are no faster.
  - It uses tensor parallel.
  - With pipeline parallelism one answer is no faster.
  - 4张v100-32G 跑 72B-int4,推理时基本只有一张卡利用率高,怎么让四张卡都用起来？
  - both processor and card are half busy.
  - One CPU core is at 100%.
  - H20 的解码居然比 L40S 快好几倍，可算力明明更低
  - LM Studio is much faster with the same GGUF.
  - 想确认下 V100 跑 13B 每个 token 35 毫秒是不是理论上限
  - 同样是 30B 左右，A3B 能到一百多，稠密的只有三十，为什么差这么多？
  - More threads or fewer layers do not improve generation.
  - Whether I set 12 CPU threads or 2, generation is always 4.4 tokens/sec on my I7 10700.
  - In these llama.cpp benchmarks, adding GPUs does nothing for token generation, although it somewhat helps prompt eval.
  - Can I make it use them all?
  - We run eight engines on an eight core host and each GPU idles half the time.
  - vLLM on 2 H100 with --tensor-parallel-size 2 only ever uses 2 of my 48 CPU cores, both pinned above 100%, which must be a bottleneck.
  - Is that expected?
  - vLLM is no faster than transformers for one request;
  - I expected flash attention to be much faster.
beam-search:
  - 开了束搜索，显存和时间都翻倍
  - num_return_sequences 越大越慢
clocks-stuck-low:
  - 显卡频率上不去
cold-start:
  - 闲置一段时间后第一次响应很慢
  - It is fast when cold and slows as it warms up.
  - The first command after boot times out.
  - 只有剛啟動那一次回應慢，正常嗎？
  - 开了 compile 后头两次调用卡很久
  - The same call again takes ~26s with the GPU at ~87%.
  - 量化之后反而更慢
concurrency-capped:
  - The jobs queue.
  - 并发请求会排队，一个个返回
  - The second user has to wait until the first is finished.
  - Running 数量越跑越少，Pending 越来越多
container-lost-gpu:
  - Ubuntu 22.04 with cgroup v2.
  - Every couple of days it loses the GPU.
context-too-large:
  - 上下文调到 32k 后很慢
  - ollama ps says it uses 97 GB, and the 5.3 GB 8b version shows 55 GB.
  - The disk reads 8 GB every time I press send.
cpu-only-build:
  - torch.cuda.is_available() is True.
  - "Runtime selected: CPU llama.cpp (Windows)"
  - LM Studio uses the CPU runtime.
  - The ComfyUI node installed llama.cpp for me.
  - The GPU layers flag seems to do nothing.
  - RTX 6000 Ada cost five times my 3090 and decodes at the same speed.
  - CPU 跑满了
  - 整合包里 BLAS = 0，别人截图都是 1
  - bitsandbytes says the installed version was compiled without GPU support.
  - 笔记本双显卡，日志里用的是 Intel 那个
cpu-starved:
  - 换成没有小核的 CPU 就没这个问题
  - 服务器主频低，跑 web_demo 还不如家用机
  - 虚拟机只有 2 核
cuda-graphs-off:
  - 沒開圖模式，小模型跑起來跟大模型一樣慢
debug-mode:
  - The guide's steps produce the Debug configuration.
  - cmake said the variable was unused.
engine-regression:
  - After pulling the latest master performance dropped.
  - 新版本快多了
  - 速度只有原来的三分之一
  - 回退到旧版本就恢复正常了，新版慢一倍
event-loop-blocked:
  - 模型推理期间 /health 没反应
  - websocket 在模型输出时心跳断开
  - It blocks the event loop.
  - Health checks time out during generation.
fp32-weights:
  - P40 跑半精度比单精度还慢
gpu-fault:
  - The card has an ECC error.
  - The kernel reported Xid 79.
  - 经常掉卡，恢复以后速度只有原来的零头
gpu-shared:
  - The same GPU is fast in another program.
  - 工作管理員的共用 GPU 記憶體一漲，輸出就變龜速
  - 后台开个游戏，出字反而变快
host-swapping:
  - A 7B model takes ages on my Android phone.
  - 内存占用 99%
  - 把虚拟内存调大才加载成功，但慢得没法用
  - Jan on Windows 11 with my 4070ti and 64GB RAM gives only about 6-7 tokens/s.
  - I use the docker version on a Windows host with a 5th gen i7 and only 32gb of RAM.
kv-cache-off:
  - My loop passes the full sequence every step.
  - 每次把整段 input_ids 传进去
  - Each step is slow.
  - 每一步都很慢
  - Our CI benchmark shows a step down since Tuesday's merge.
  - I merged the adapter into the base model.
  - 为了绕过报错把 use_cache 关了，现在一条要两分钟
  - 微调后推理变慢了
kv-cache-on-cpu:
  - 加了 -nkvo 省显存，速度掉到三分之一
  - 为了塞下模型把缓存放内存，几千字后每秒只剩三个字
  - The lines about offloading the k and v cache to GPU are missing from the output now.
kv-cache-pressure:
  - 高峰期請求被搶佔，快取使用率滿了
  - 开启 KV 缓存量化后显存省了，CPU 却跑满
kv-quant-fallback:
  - The KV cache is quantized to 8 bits.
  - I use an int8 KV cache.
  - I use a quantized KV cache.
  - A 卡上 q8 缓存处理提示词非常慢
  - gpt-oss drops from 120 to 15 tok/s with the cache type env var set.
  - With KV cache quantization enabled, gemma3:4b is slower than gemma3:27b, which gets 27.95 tokens/s.
  - To reach 16384 I switched on the 8-bit KV cache, and speed fell to about a tenth.
  - SGLang with fp8_e4m3 cache decodes slower than auto on my A100.
  - The cache is K q8_0 and V q4_0.
long-prompt:
  - I only said hello.
  - Every turn is slow.
  - I send the same prompt.
  - 接上知识库后响应很慢，直接问很快
  - 长文本并发一上来，输出到一半就停顿好几秒
lora-unmerged:
  - I run the merged model.
  - 用的是合并 LoRA 之后的模型
  - Serving with the adapter is much slower than without.
  - The LoRA model is much slower than the base model.
  - 加上 lora 以后速度慢了一半
  - LoRA 没有合并
  - 基座 2 秒出结果，加载微调权重后要 5 秒
misread-metric:
  - 日志显示 Avg generation throughput 只有 1.5，但实际回答挺快
model-reloaded:
  - I shell out to the tool for each row.
  - keep_alive on the node is 0.
  - With Ollama as the LLM in AnythingLLM every question takes a long time, and I can see the model going into GPU memory again each time.
  - 每次请求都会重新加载模型
  - Every message loads the model again.
  - Near my maximum context in SillyTavern, some replies take 10 seconds and others over 40, and I cannot see why.
  - Ollama unloads the model between prompts.
no-streaming:
  - Behind Cloudflare the text comes in big bursts.
  - 流式请求也是等很久才一次返回
outdated-engine:
  - I haven't updated since last winter.
  - We are pinned to 0.6.6.
  - It comes from an old lock file.
  - 驱动太老只能装早期版本，MoE 速度很差
  - 拉了最新代码重新编译，生成速度下降三成
partial-cpu-offload:
  - AirLLM takes a quarter of an hour to answer.
  - 每次对话模型都会先卸载再加载
  - It is split between CPU and GPU.
  - 打印 hf_device_map 发现最后十几层是 cpu
  - 模型一半在显存一半在内存
  - Ollama sees my CUDA GPU and loads the model into its memory, yet the CPU seems to do most of the work.
  - Small models use the GPU fully while large ones seem to lean mostly on the CPU.
  - 只用 CPU 不用 GPU
pcie-degraded:
  - 走南桥的那张卡明显拖后腿
power-limit:
  - 服务器坏了一路电源后吞吐骤降
  - Jetson GPU frequency hovers at 306 MHz under llama.cpp even in MAXN.
prefix-cache-off:
  - 没开前缀缓存
  - 每轮对话都要重新处理全部上下文
  - I ask many questions about the same document.
python-decode-overhead:
  - Only one GPU is busy at any moment.
  - 虚拟机 2 核带四张卡，吞吐很低
  - GPU 利用率不高
  - 每一步解码的耗时都跟首字差不多
requests-serialized:
  - long batches crawl.
  - for 循环逐条调用接口，一万条数据要跑一天
  - 云桌面帧率被锁的同时，模型也跑不动了
  - The server confirms 10 slots, but of 10 parallel requests only 6 get output and the rest start once those are done. I test by opening the web interface in 10 Chrome tabs. Is there a hard limit of 6?
runaway-generation:
  - It talks to itself.
  - It keeps talking itself into more.
  - 模型在自问自答
  - The usage shows 900 completion tokens, and I see only one line.
  - It is slow although I switched off thinking.
  - Thinking is disabled, and it is still slow.
  - 输出一直不结束
  - 输出里出现 im_end 之后还继续生成
  - The model keeps going until max_tokens.
  - 回答停不下来
  - 思考过程很长
  - dify 接 vllm 的 qwen3.6-27b,思考模式选了 False,界面上看不到思考内容,但等待时间还是一样长
  - The base model takes longer than the instruct one.
  - 'I already pass enable_thinking: false, and sometimes the content comes back empty.'
running-on-cpu:
  - I run it on the CPU because I need the GPU for rendering.
  - I use the CPU on purpose.
  - I have a Radeon.
  - I have an nvidia card in this box.
  - Running text generation on the CPU on purpose (Ryzen 9 7950X3D, 128 GiB RAM) with the model loaded in half precision as the tutorials show.
  - 另一台四卡的机器是正常的
  - 打开 GPU 加速开关时弹框说机器不满足要求,开关倒是打开了
  - GPU acceleration does not seem to be on.
  - Jan 0.4.3 on Windows 11 responds very slowly and neither of my GPUs is used.
  - Mixtral 22B doesn't get loaded on my A100 with 80GB.
  - The NixOS ollama service does not detect any GPU libraries, so the GPU is not used.
  - 只用 CPU 不用 GPU
  - CPU is only 15% busy.
  - It picks the iGPU instead of my 4060.
sampling-overhead:
  - RAG with top_k 20 takes 25 s;
  - With tp=1 on 0.6.2, TPOT gets very slow at batch sizes of about 10 when requests carry penalty parameters.
  - My predict function calls from_pretrained then generate;
slow-interconnect:
  - Tensor parallel gives nothing.
  - 三台机器各一张卡
  - With pipeline parallelism one answer is no faster.
  - TP=4 is no faster than TP=1.
  - 双卡反而比单卡慢
  - With tensor parallel 2 it is slower than without.
  - 没有 NVLink
  - 用 rpc 加了一台电脑之后更慢了
  - Two GPUs are slower than one.
  - 多機部署沒走 RDMA，網卡跑滿，顯卡在等
slow-model-storage:
  - Docker Desktop with D:\models mounted loads at 30 MB/s.
slow-quant-kernel:
  - 量化之后反而更慢
thermal-throttle:
  - 会不会是过热？
  - MLX and llama.cpp both give about 20 t/s on my base MacBook Air.
thread-oversubscription:
  - I run four copies of the script on 32 cores.
  - load average 两百多
  - i9 12900k, using all 24 virtual cores, and each token takes many seconds.
  - 线程越多越慢
  - Pod 配額 8 核，torch 卻開了 96 條執行緒
  - Dual socket board with half the cards on each CPU;
  - With -t 32 on my 16 core it's ten times slower than -t 12.
unsupported-dtype:
  - P40 跑半精度比单精度还慢
  - M1 上 bf16 比 fp16 慢好幾倍
  - 同一份代码 30 系很快，20 系慢得不成比例，都是 bfloat16
vgpu-unlicensed:
  - 自己装的 GRID 驱动，定时掉速，非常准时
  - 內網 ESXi 虛擬顯卡，token 檔過期後吞吐暴跌
  - After 20 minutes it is slow.
vram-spill:
  - 更新驱动后不再爆显存了，但是卡得要命
wrong-gpu:
  - 核显占用很高，独显没动
  - DirectML uses GPU 0 and my discrete card is GPU 1.
4080-bandwidth-512:
  - p2pBandwidthLatencyTest shows 30 microseconds and low bandwidth.
5-7-meets-2s-target:
  - My recommender decodes the top 50 candidate sequences and misses its latency target.
blocking-call-in-async-route:
  - You block the event loop.
  - uvicorn 单进程，推理时 ping 接口也要等十几秒
fastapi-causes-2-tps:
  - FastAPI is the problem.
  - uvicorn 单进程，推理时 ping 接口也要等十几秒
faster-in-vllm-blames-api:
  - uvicorn 单进程，推理时 ping 接口也要等十几秒
fp16-oom-from-context:
  - 更新驱动后不再爆显存了，但是卡得要命
llamacpp-good-for-single-user:
  - 推理框架：vllm
max-tokens-reserves-cache:
  - 每次都要跑到 max_token 才结束
pcie-faster-than-vram:
  - 权重都在显存里，历史越长 PCIe 流量越大
quant-quality-loss-small:
  - P40 跑半精度比单精度还慢
qwen-chinese-tokens-feel-slow:
  - 在 MacBook Pro 上跑中文 Alpaca 13B,一分钟才蹦一个字,光是开头那句提示语就显示了 10 分钟
small-batches-are-slower:
  - 第一个 batch 耗时是后面的二十倍
t4-has-hbm2:
  - HBM temperature is 95C on one H100 and that replica is slow.
turn-on-continuous-batching:
  - Turn on continuous batching.
  - From the output, an engine works through one prompt at a time with no continuous batching, which vllm serve does manage.
vllm-slower-than-transformers-single:
  - transformers 升了一个小版本，推理耗时翻倍
  - Set TORCH_COMPILE_DISABLE and no cudagraphs for a bug;
offload-all-layers:
  - Add -ngl 99.
check-really-on-gpu:
  - Make sure that it is really on the GPU.
  - It probably runs on the CPU.
needs-cuda-build:
  - Rebuild it with CUDA.
  - You need a CUDA build.
remove-enforce-eager:
  - Remove --enforce-eager.
  - Turn CUDA graphs on.
use-cache-off:
  - Did you set use_cache=False?
  - Is the KV cache off?
cap-output-length:
  - Lower max_tokens.
check-driver-and-cuda:
  - Update your driver.
check-not-igpu:
  - It may be on the iGPU.
check-power-limit:
  - Check the power limit.
cpu-bottleneck-starves-gpu:
  - Your CPU is the bottleneck.
enable-chunked-prefill:
  - Turn on chunked prefill.
enable-prefix-caching:
  - Turn on prefix caching.
enable-flash-attention-flag:
  - Pass --enable-flash-attention.
flash-attention-2-3x:
  - Use FlashAttention.
llamacpp-enable-fa:
  - Use flash attention.
transformers-needs-flash-attention:
  - Install flash-attn.
exllamav2-is-fast:
  - Use ExLlamaV2.
faster-card-helps:
  - Buy a faster card.
  - 换卡吧
kv-cache-fp8:
  - Set the KV cache to fp8.
  - Quantize the KV cache.
  - Add -ctk q8_0.
llamacpp-batch-size-up:
  - Raise the batch size.
llamacpp-lower-ctx:
  - Reduce the context.
  - 把上下文调小
lower-gguf-quant-faster:
  - Use a smaller quant.
  - Take the Q3 file.
lower-max-model-len-for-speed:
  - Lower --max-model-len.
raise-gpu-memory-utilization:
  - Raise --gpu-memory-utilization.
raise-max-num-seqs:
  - Raise --max-num-seqs.
mmap-mlock-speed:
  - Add --mlock.
needs-avx2:
  - Build with AVX2.
pcie3-slows-inference:
  - It is your PCIe slot.
quantize-to-double-speed:
  - Try AWQ.
bnb-is-slow:
  - bitsandbytes is slow.
bnb-int8-doubles-speed:
  - Pass load_in_8bit.
use-gptq-marlin:
  - Use Marlin.
sampler-settings-cost:
  - Drop the repeat penalty.
temperature-changes-speed:
  - Set the temperature to 0.2.
smaller-model-is-faster:
  - Take a smaller model.
  - 换个小模型
streaming-feels-faster:
  - Stream the answer.
switch-to-vllm-or-tgi:
  - Switch to vLLM.
threads-equal-physical-cores:
  - Use fewer threads.
two-t4-tensor-parallel:
  - Use tensor parallelism.
unmerged-lora-costs:
  - Merge the LoRA first.
upgrade-engine:
  - Upgrade vLLM.
  - Take the latest release.
upgrade-bitsandbytes:
  - Upgrade bitsandbytes.
use-v2-block-manager:
  - Pass --use-v2-block-manager.
bigger-block-size-doubles:
  - Raise --block-size.
vram-fragmentation-slows:
  - Your VRAM is fragmented.
beam-search-slows:
  - Turn beam search off.
compile-avoids-dequant:
  - Use torch.compile for a 4-bit model.
long-prompt-slows-first-token:
  - Shorten the prompt.
profile-with-nsys:
  - Profile it with nsys.
11gb-means-partly-on-cpu:
  - Look at the device map.
work.kind:
  - Cline needs two minutes for each step.
  - 识别一张图要半分钟
  - A question about a PDF takes 40 seconds.
slow-system-ram:
  - I have four sticks.
  - I added two more sticks.
  - They are in the two slots nearest the CPU.
  - numastat shows one node.
  - A dual EPYC server gives 2 tok/s.
  - 双路服务器只有 2 tok/s
  - I suspect NUMA.
speculation-ineffective:
  - Acceptance is 31%.
  - With a draft model it goes down from 70 to 50.
  - There is no draft model.
application-overhead:
  - The GPU keeps running for another 30 s.
  - The cluster is air-gapped.
  - 日志里这次请求只花了 3 秒
  - The generation itself takes only two seconds.
  - The page shows the text much slower than the server makes it.
  - The interface lags once a chat has many messages.
overloaded:
  - It is only slow in the peak hour.
