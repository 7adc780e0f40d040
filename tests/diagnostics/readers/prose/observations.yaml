# Ways of reporting each observation, model-written, by the value that they must give. `silent` must not give true.
symptom.generation:
  true: [Decoding is painfully slow., Tokens come out at a crawl., 吐字特别慢, 生成速度只有几个 token, The text trickles out
      word by word.]
  false: [Generation is fine but the first token takes 20 s., 'Once it starts, the output is quick.', 首字很慢，但生成速度正常]
  silent: [It is slow., I want generation to be faster., 推理很慢]
symptom.first_token:
  true: [Generation is fine but the first token takes 20 s., TTFT is over ten seconds., I wait half a minute before
      anything appears., Prefill is dog slow., 要等十几秒才开始输出, 首 token 延迟很高, The model needs five minutes to load.,
    It sits for 40 seconds before it starts answering., There is a long delay before it starts typing., Time to
      first token is 12 s., Prompt evaluation is very slow., It takes a long time to begin answering., 响应开始前要卡很久]
  silent: [It is slow., The first token is instant., Under heavy load it is slow.]
symptom.throughput:
  true: [With 50 concurrent users it becomes very slow., Requests pile up in the queue., 压测时吞吐上不去, Total throughput
      is poor.]
  silent: [Throughput is extremely low., It is slow.]
symptom.responsiveness:
  true: [The API hangs until the answer is done., Health checks time out during generation., 推理时整个服务卡住, The reply
      shows up all at once.]
pattern.first_request_only:
  true: ['It is slow the first time I call it.',
    'On a fresh server the test takes 4 minutes. Running it again is twice as fast.',
    'The first command after boot times out.',
    'The first call takes 40 s, later calls take 2 s.', Only the first request is slow., The very first prompt
      after startup needs a minute; after that everything is quick., 第一次推理要一分钟，后面就正常了, It is slow for the first
      few requests and then speeds up., The first generate takes 90 seconds and the second one 3., 'After each server
      start the initial completion needs about 50 s, everything later is normal.', 'Request number one is very slow,
      the rest are fine.', 服务起来后头一个请求特别久，再往后都很快, The first chat after launch is slow to respond; subsequent chats
      are instant., There is a 2 minute delay on the first inference only., 首次调用要 40 秒，第二次只要 2 秒, Only the first
      generation after loading is slow., The first prompt takes two minutes; afterwards responses take seconds.,
    'The first call with each new input length is very slow, repeats are fast.', 每次启动后第一次对话特别慢]
  silent: ["Only the first answer is fast.",
    'It is fast the first time and very slow the second time.',
    The first token is slow., Only the first token is slow., Every request is slow., It is fine for the first
      20 minutes.]
pattern.slow_loading:
  true: ['The server takes an hour to start.',
    'The weights load at only 25 MB/s.',
    'It loads in 9 seconds on the desktop but takes three minutes here.',
    Loading the model takes 12 minutes., It needs ages to load the weights., 模型加载要十几分钟, Model load is very
      slow., Startup takes several minutes., The server is not ready until 15 minutes after launch., Reading the
      shards takes a quarter of an hour., 权重读取特别慢, It takes 10 minutes before the model is loaded., Model loading
      is extremely slow., 加载权重花了半个小时]
  silent: ["加载模型后提问很慢",
    "加载 13B，一个问题要三分钟",
    'The model loads fine, but answers are slow.', Under load it is slow., After loading the model generation
      is slow., The model loads quickly but generation takes minutes.]
pattern.after_idle:
  true: [After five minutes of inactivity the next reply is slow., If I leave it alone for a while the next question
      takes 30 s., Whenever nobody has used it for ten minutes the first answer is slow., 几分钟不用，再问就要等很久, Requests
      sent back to back are fast but after a pause it is slow again., If I come back after lunch the first reply
      takes a minute., 'Replies are instant while I keep chatting, but a ten minute gap makes the next one wait
      40 s.', 隔一会儿不问，下一次就要等半天, 'After about 5 minutes without requests, the next one is slow again.', When it has
      been sitting unused the first reply lags., 闲置一段时间后第一次响应很慢, 'If there are no requests for a while, the next
      response takes much longer.', After some idle time it has to warm up again., 一段时间不调用后再调用就很慢]
  silent: ["After a five minute break it is fine again.",
    "There is a long pause before each answer.",
    The GPU is idle., After ten minutes of work it slows down., When idle nvidia-smi shows P8.]
pattern.reloads:
  true: ['I see the checkpoint shards load on each iteration.',
    'I see it shut the model down and start it again.',
    'It appears to start the model again for each message.',
    The model gets reloaded on every request., Every message loads the model again., VRAM empties after each
      answer and fills again., 每次请求都会重新加载模型, The log shows "Loading checkpoint shards" for every call., Ollama unloads
      the model between prompts., I can see the weights being read from disk again for each prompt., ollama ps is
      empty right after every answer., 每问一次就要加载一次模型, The model is loaded anew for each question., Between two messages
      the model disappears from VRAM., 每次对话模型都会先卸载再加载, Every request starts with loading the checkpoint., It looks
      like the model is being reloaded each time., The runner is stopped and started between calls., 日志里每次请求都有加载模型的过程]
  silent: ["每次启动加载模型要十分钟",
    "Reloading the model fixes it.",
    I load the model once at startup.]
pattern.switches_models:
  true: [My app alternates between two models., Each question first calls an embedding model and then the chat model.,
    两个模型来回切换]
pattern.after_minutes:
  true: [It starts at 40 tok/s and falls to 15 after about five minutes., Speed degrades over time., Fast at first
      but ten minutes in it crawls., 刚开始很快，跑几分钟就掉速, 'The first few answers are fast, then under sustained load it
      drops by half.', The first minute is fast and then it settles at half., Speed sags the longer it runs., 连续跑十来分钟速度就下来了,
    Within a few minutes the speed is down to a third., It is fast when cold and slows as it warms up., Each run
      is slower than the previous one., 用着用着就变慢了]
  silent: [It takes five minutes to answer., After five minutes of inactivity the next reply is slow.]
pattern.after_days:
  true: [After a day or two it falls back to the CPU., It works for a few hours and then gets slow., 运行几天后就变慢, Every
      couple of days it loses the GPU.]
  silent: [The job takes three hours., After hours of debugging I give up.]
pattern.restart_helps:
  true: [Restarting the container fixes it., Only a reboot brings the speed back., 重启容器后恢复, It stays slow until
      I restart Ollama.]
  false: [Restarting does not help., 重启也没有恢复]
pattern.after_sleep:
  true: [After waking from suspend it runs on the CPU., Since the driver update it is slow., 电脑休眠唤醒后就很慢, 'Once the
      laptop has slept, it crawls.']
pattern.since_upgrade:
  true: ['Throughput is lower since the scheduler PR.',
    'Going from 0.5.x to 0.6.x, the rate dropped.',
    Since updating to 0.6.2 it is half as fast., '0.5.4 gave 40 tok/s, 0.6.0 gives 20.', Downgrading restores
      the speed., The latest build is much slower than last month's., 升级到新版本后速度下降, b4500 is fast and b4600 is slow.,
    After pulling the latest master performance dropped., Going from vLLM 0.8.5 to 0.9.0 cut throughput by a third.,
    'Same command, same model: last month''s image did 70 tok/s, today''s does 41.', We bumped vLLM and p50 latency
      doubled., It became slow with the newest release; the previous one was OK., 换了新镜像之后吞吐掉了一半, After moving from
      0.10.1 to 0.11.0 decode fell by 30%., Rolling back to the previous image fixes it., This started with the
      last update., 更新到最新版后 token 速度只有之前的一半, 'Ever since I updated Ollama, answers take twice as long.', An older
      commit runs at full speed.]
  silent: ["I upgraded to 64 GB and it got worse.",
    "The update step is slower now.",
    "The 350M version is quick.",
    "It was fast on my old laptop.",
    Since the driver update it is slow., I tried upgrading and it made no difference., I upgraded my GPU
      and it is no faster., I am on the latest version and it is slow., I installed version 0.6.3 from pip and it
      is slow., These lines come from vLLM 0.6.3.]
pattern.newer_is_faster:
  true: [The latest release is twice as fast., Upgrading fixed it on my other machine., 新版本快多了]
pattern.since_hardware_change:
  true: [I moved the card to another slot and it got slower., After swapping the motherboard speed halved., 换了主板以后变慢]
pattern.one_machine_only:
  true: [An identical server runs it fine., Only one of the four cards is slow., 另一台同配置的机器很快, The same job on the
      other GPU is fast.]
pattern.since_fine_tuning:
  true: [After fine-tuning it is three times slower., The LoRA model is much slower than the base model., 微调后推理变慢了,
    'With the adapter loaded I get 12 tok/s, the base model gets 30.', My fine-tune takes twice as long as the original.,
    The checkpoint I trained generates far slower than the one I started from., Attaching the adapter costs about
      40% of the speed., 训练后的模型比训练前慢, Inference with my LoRA weights is twice as slow as with the plain model.,
    'Before fine-tuning an answer took 3 s, now it takes 20 s.', sft 之后的模型生成特别慢, The tuned model is slower than
      the untuned one., With LoRA enabled throughput halves., Serving with the adapter is much slower than without.,
    加上 lora 以后速度慢了一半]
  silent: [I fine-tuned a model and it is slow.]
pattern.quantized_slower:
  true: [The int8 model is slower than fp16., AWQ gives no speedup over the unquantized model., 量化之后反而更慢, fp16 is
      faster than the 4-bit version., 'In 8-bit it takes 30 s, in fp16 only 8 s.', GPTQ 模型比原模型慢, 'I expected GPTQ
      to speed things up, but it takes longer than the full model.', load_in_4bit saves memory but doubles the latency.,
    4bit 的速度只有 bf16 的一半, The GPTQ version runs slower than the original bf16 weights., 8-bit inference takes three
      times as long as fp16., int4 模型推理比不量化还要慢, The AWQ model has lower throughput than FP16., 'Why is int8 slower
      than float16?', 'Quantizing made it slower, not faster.', 量化版比非量化版慢]
  silent: [The 4-bit model is faster than fp16., I run a 4-bit model and it is slow., int4 比 fp16 快]
pattern.other_engine_faster:
  true: [LM Studio is much faster with the same GGUF., Ollama is slower than llama.cpp here., 同一个模型用 vllm 就很快, 'I
      get 12 tok/s, while llama.cpp gives 40 tok/s.']
pattern.direct_is_faster:
  true: [With curl it is fast., In the terminal ollama run answers instantly., 直接调用很快，经过网关就慢, Without nginx it streams
      fine., Calling the model from a plain script is quick.]
pattern.grows_with_context:
  true: ['聊了五轮之后速度明显下降',
    '问得越多回答越慢',
    It gets slower as the chat gets longer., 'Short prompts are fine, long ones take forever.', The longer
      the conversation the slower it is., 对话越长越慢, At 30k tokens of context it drops to 5 tok/s., Each turn takes
      longer than the last., Speed halves by the time the chat reaches 16k tokens., 'An empty context gives 60 t/s,
      a filled one 15.', Later turns of a conversation are far slower than early ones., 聊得越久回复越慢, With long inputs
      the generation speed is a fraction of that with short ones., Tokens per second decline steadily as the context
      fills., 输入长了以后速度明显下降, Generation speed drops a lot with a 20k-token prompt., 'The more history there is, the
      longer each reply takes.', 上下文一长就特别慢, Replies
      get slower as the messages pile up., It is slower at high context.]
  false: [It is slow regardless of prompt length.]
  silent: ["It is fast for short questions but slow for long documents.",
    "Long prompts are slow.",
    It is equally slow with short and long prompts.]
pattern.since_larger_context:
  true: [After raising num_ctx to 64k it crawls., I increased the context length and now it is slow., 上下文调到 32k
      后很慢, 'With a 4k context it is fast, with 128k it is very slow.', With num_ctx at 32768 it is ten times slower
      than at 8192., Bumping the context window to 100k made it crawl., It is fast at the default context but not
      at 64k., 上下文开到 128k 就只有 2 token/s]
  silent: [I lowered the context size and nothing changed., It slows down as the context increases.]
pattern.grows_with_output:
  true: [Each new token takes longer than the one before., 'The longer the answer, the slower it gets.', 越往后生成越慢,
    Generation starts fast and slows down as the output grows.]
pattern.repeats_prefix:
  true: [All requests share the same 3000-token system prompt., I ask many questions about the same document., 每个请求的系统提示词都一样]
pattern.reprocesses_prompt:
  true: ['The entire story is processed again.',
    'The server works through the 90,000 token prompt again.',
    'The cached tokens stay at 2048 however long the chat gets.',
    It reprocesses the whole conversation on every turn., The entire prompt is evaluated again for each message.,
    每轮对话都要重新处理全部上下文, The prompt cache is never reused., Each follow-up triggers a full prompt re-evaluation., The
      context is recomputed from the start for every reply., 每次都要把历史对话重新算一遍, It evaluates the full prompt each turn
      instead of just the new part., Prompt caching does not seem to work., Every turn shows a full prefill., 前缀缓存没有命中]
pattern.long_input:
  true: [I feed it a long PDF., Our RAG pipeline is slow., The prompt is about 30k tokens., 输入是一篇两万字的文章, I paste
      in an entire source file., Each request includes several retrieved chunks., 提示词很长]
  silent: ["The prompts are under 2k tokens.",
    It takes a long time to answer a prompt., The prompt takes too long.]
pattern.one_at_a_time:
  true: ['The engine works through one prompt at a time.',
    'Latency grows linearly with the number of clients.',
    '多人不能同时提问',
    Requests are handled one after another., The second user has to wait until the first is finished., 多个请求是串行执行的,
    Two requests sent together take twice as long as one., It never processes requests in parallel., Concurrent
      calls are queued and answered in order., 第二个请求要等第一个结束才开始, A second chat does not begin until the first has
      ended., The server seems to handle just one request at any moment., 两个请求同时发，总是一个结束了另一个才开始, 'When I send two
      requests, the second starts only after the first has completed.', Parallel requests get processed sequentially.,
    It will not serve a second user while busy., 并发请求会排队，一个个返回, Multiple clients end up being served serially.,
    Total time for N simultaneous requests is N times that of one., Other requests are stuck until the current one
      completes., 同时来两个请求只会处理一个, 'When two clients call it, one of them gets stuck.']
  silent: ["I set the variable to 1 after the import.",
    'Six requests at once each take only 1.4 times as long as one.',
    I send one request at a time., 一次一个请求]
pattern.plateaus:
  true: [Only four requests run at a time and the rest wait., Throughput plateaus beyond 16 users., 最多同时处理 4 个，其余排队,
    Running never exceeds 8 while Waiting keeps growing., No more than 4 are processed at once., Raising client
      concurrency past 8 gives no more throughput., The log shows 2 running and 30 waiting., 并发加到 100 吞吐也不涨]
pattern.worse_under_load:
  true: ['One user is fine, but with ten it crawls.', Latency explodes under load., 并发一高就很慢, With 32 concurrent
      requests each one drops to 3 tok/s., 'Fine in testing, but in production with real traffic responses take
      a minute.', As soon as a second user joins both slow to a crawl., 请求多了以后就很慢, 'Single requests are quick, but
      at 20 concurrent it takes over a minute.', Latency rises sharply with the number of users., 10 个并发的时候每个请求都要一分钟,
    With more than four users it slows down drastically., At higher concurrency TTFT reaches 30 s., Per-request
      speed collapses when requests overlap., 多人同时使用时很卡]
pattern.server_freezes:
  true: [/health does not respond while it generates., The whole FastAPI app freezes during inference., Kubernetes
      kills the pod because the liveness probe times out., 生成时其他接口都没有响应, The Discord bot misses heartbeats while
      generating., No other endpoint answers until generation ends., During a generation even GET / gets no reply.,
    Our load balancer marks the instance unhealthy whenever a long completion runs., The websocket disconnects with
      a ping timeout on long answers., 模型推理期间 /health 没反应, 'While a completion is running, /v1/models does not answer.',
    The whole server is blocked for the duration of a request., 一个请求没结束时，别的接口都访问不了, The API stops responding to
      everything while it generates., Readiness probes fail under long generations., The bot goes offline while
      the model is generating., 生成的时候 websocket 会断开]
  silent: ['It hangs when I run the big model, and even the small one.']
pattern.loops_over_prompts:
  true: [I loop over 10000 prompts and call generate for each., My script sends the rows one by one., 用 for 循环逐条推理,
    I call the pipeline once per sentence.]
  silent: [The model gets stuck in a loop., It blocks the event loop.]
pattern.arrives_at_once:
  true: [The whole answer appears at once after 30 s., Nothing is shown until generation has finished., 等很久然后一次性全部返回,
    The chunks all arrive together at the end., 'No incremental output: the text pops up complete after a long wait.',
    SSE events are delivered only when the request ends., 不是一个字一个字出来，而是最后整段出现, 'Instead of streaming, the full text
      arrives after 30 s.', Tokens are held back and then dumped together., 流式请求也是等很久才一次返回, The response only shows
      up once it is complete., I see nothing for 40 s and then all the text., Streaming does not work behind the
      proxy., 前端要等全部生成完才显示]
pattern.behind_proxy:
  true: [It runs behind nginx., 前面有一层网关]
  false: [There is no proxy in between.]
pattern.does_not_stop:
  true: ['每次都要跑到 max_token 才结束',
    It never stops generating., The model keeps going until max_tokens., It repeats the same sentence over
      and over., 回答停不下来, The model answers and then invents further questions., Every response ends with finish_reason
      length., It answers and then pads the output with blank lines up to the limit., Generation only ends when
      it hits 4096 tokens., The model ignores the end token., 每次都生成到最大长度才结束, The reply is correct but is followed
      by endless repetition., It always produces the full 1024 tokens., The model does not know when to stop., 输出一直不结束,
    It rambles on after answering., The output never reaches an EOS., Responses contain the same paragraph many
      times., It continues the conversation on its own., 模型一直重复同一句话]
  silent: [I repeated the test three times., I set max_tokens to 512., It is slow and I can repeat this every time.,
    I send a filler prompt and max_tokens=100.]
pattern.thinking:
  true: ['Every reply starts with "Okay, so the user wants".',
    It spends a minute thinking first., Thinking mode is on., 思考过程很长, Most of the output is reasoning., It
      is a reasoning model., 它会先输出很长的推理过程]
  silent: [I think it is slow., For some reason it is slow., It makes me think the GPU is broken.]
pattern.gpu_idle:
  true: ['The log says that no GPU was found.',
    'It finds the card at start, yet does not use it.',
    '启动信息里写着设备是 cpu',
    The GPU is not being used., GPU usage stays at 0%., It runs on the CPU instead of the GPU., nvidia-smi
      shows no activity., 显卡完全没动, Ollama doesn't use my graphics card., 'CPU at 100%, GPU at 0%.', 只用 CPU 不用 GPU,
    'Why is my GPU idle?', 顯卡沒有被使用, 'Despite passing --gpus all, inference happens entirely on the processor.',
    'The RX 6800 is detected at startup, but during a chat its usage never leaves zero.', 'The log mentions CUDA,
      yet the card stays cold and the CPU fans spin up.', 推理的时候显卡占用一直是 0, Ollama sees my 7900 XTX but never puts
      anything on it., All the load is on the CPU and none on the GPU., GPU load is around 1% while it writes.,
    模型好像没有跑在显卡上, The GPU shows no load at all during generation., 'Inference seems to be CPU-bound: the graphics
      card isn''t touched.', It silently falls back to CPU., nvtop shows 0% on both cards., 只看到 CPU 在跑，GPU 没有任何占用,
    The server comes up in CPU-only mode., 'The GPU is found, but the CPU does the work.', My GPU usage does not
      move at all., The model runs from CPU and RAM., 出力的是 CPU]
  silent: ["I test the model purely on the CPU.",
    "我用 CPU 跑了一下",
    "显卡和驱动都没动",
    "The site says that no GPU is needed.",
    "The card sits idle during the pause.",
    "The GPU is idle for most of the run.",
    "The GPU is at 99% and nothing is offloaded.",
    "I run it on the CPU on purpose, to save VRAM.",
    'A second GPU does nothing for the generation speed.',
    'Is it running on the CPU?', Nothing else uses the GPU., The GPU is not fully used., Some layers run
      on the CPU., I do not use CUDA graphs., GPU usage is 100%., GPU 利用率不高, GPU usage does not rise above 60%.,
    The CPU does some of the work beside the GPU.]
pattern.on_cpu:
  true: [I test the model purely on the CPU., 我用 CPU 跑了一下, I launch it with --cpu.]
  silent: [Some layers run on the CPU., It runs with the CPU at 100%.]
pattern.gpu_waits:
  true: [The card sits idle during the pause., The GPU is idle for most of the run., 等待的时候显卡是空闲的]
  silent: [The GPU is idle., Each card is idle half the time.]
pattern.gpu_underused:
  true: [GPU utilization is low., The GPU is barely used., GPU 利用率上不去, The card is mostly idle., The GPU is only
      lightly loaded., Utilisation hovers at a low level., The GPUs are far from saturated., 显卡吃不满, The GPU never
      goes above 40%.]
  silent: [GPU memory is low., GPU usage is high but power is low., The GPU is used (90% load) and CPU usage is
      low.]
pattern.gpu_busy:
  true: [GPU utilization is 100%., The GPU is pegged., 显卡满载]
  false: [GPU usage is not high.]
  silent: [ollama ps says 100% GPU., GPU memory usage is high.]
pattern.gpus_take_turns:
  true: [Only one GPU is busy at any moment., The cards take turns., 几张卡轮流工作]
pattern.more_gpus_slower:
  true: ['Across four cards an answer takes longer than on one A100.',
    Two GPUs are slower than one., TP=4 is no faster than TP=1., 双卡反而比单卡慢, Adding a second card made it worse.,
    'On one card I get 40 tok/s, on two cards only 25.', Going from one to four cards lowered the speed., With tensor
      parallel 2 it is slower than without., 用两张卡比一张卡还慢, Using both 3090s is slower than using just one., 4 GPUs
      give lower throughput than 2., 多卡推理速度不如单卡, Spread over three cards it is slower than on a single one., Multi-GPU
      gives me no speedup., tp=2 has worse latency than tp=1., 卡越多越慢]
  silent: ['On two 3090s it is slower than I expected.']
pattern.low_power:
  true: [It draws only 60 W., Power usage is very low., 功耗上不去]
pattern.low_clocks:
  true: [The core clock is stuck at 210 MHz., It stays in P8 under load., 频率只有 300MHz, The card never leaves its
      idle clocks., The memory clock stays at 405 MHz under load., 显卡频率上不去]
  silent: [The CPU clock is low., 'Could the clocks be too low?']
pattern.hot:
  true: [The card gets very hot., The fans of the card are at full speed., 显卡温度很高, It is a passive card in a desktop case with little
      airflow., The hotspot reaches 105C., It is quicker with the side panel off and a desk fan on it., 显卡烫手]
  false: [Temperatures are fine., It is not overheating.]
  silent: ["The fans are screaming.",
    "It heats up the processor.",
    'Is it thermal throttling?', Maybe it overheats., I set a high temperature for sampling., 会不会是过热？, I
      don't think it is thermal., The fan is loud.]
pattern.on_battery:
  true: [On battery it is much slower., 笔记本没插电]
  false: [The laptop is plugged in.]
pattern.power_capped:
  true: [I limited the cards to 150 W., The power limit is set to 100W., 功耗限制在 150W]
pattern.narrow_link:
  true: [The second card is on a x1 riser., It is an eGPU over Thunderbolt., 用的是显卡坞]
  silent: [Both slots are PCIe 4.0 x16.]
pattern.other_gpu_busy:
  true: [Task Manager shows the integrated GPU at 100%., It picks the iGPU instead of my 4060., 核显占用很高，独显没动]
  silent: ['It runs slowly on my old card.']
pattern.gpu_has_neighbour:
  true: ['When I start a captioner next to it, the rate drops.',
    A training job runs on the same GPU., The card is shared with other users., ComfyUI is open in the background.,
    这张卡上还有别的进程在跑, Another process holds 10 GB of VRAM., The GPU also drives Plex transcoding., It is slow only while
      a game is open., 卡是和同事共用的, Another container is using the same card., We run an embedding server on that GPU
      too., 显卡上同时还有训练任务]
  false: [Nothing else uses the GPU.]
  silent: ["Games run well on it.",
    "There is nobody else on the card.",
    "The experts are in RAM and everything else is on the GPU.",
    Shared GPU memory is at 3 GB., The same GPU is fast in another program.]
pattern.vram_full:
  true: ['The model nearly fills my card.',
    VRAM is completely full., 显存爆了, Dedicated memory is maxed out.]
  false: [There is plenty of VRAM free.]
pattern.vram_empty:
  true: [VRAM usage does not change when the model loads., 显存几乎没有占用, No VRAM is used.]
  silent: ["Half of the VRAM is empty.",
    "I have 4 GB of VRAM unused.",
    There is no VRAM left.]
pattern.shared_memory_used:
  true: [Shared GPU memory climbs to 6 GB., 共享显存被占用了, Windows shows 3 GB in shared memory., 任务管理器里共享 GPU 内存涨到 4G]
  false: [No shared GPU memory is used.]
pattern.partly_on_cpu:
  true: [Some layers are on the CPU., The rest spills into system RAM., 有一部分跑在内存里, It is split between CPU and GPU.,
    The model does not fit in VRAM., ollama ps reports a mix of CPU and GPU., Only 20 layers fit on the card., Accelerate
      warns that some parameters were moved to the CPU., 显存不够，有几层放到了 CPU 上, About a third of the model is placed
      in system memory., ollama ps shows it partly on the CPU., 模型一半在显存一半在内存, Some modules are dispatched to the
      CPU., The remaining 10 layers stay in RAM., The model is bigger than my VRAM., 显存放不下，剩下的用内存]
  silent: [Nothing is offloaded to the CPU., 'Should I offload to the CPU?']
pattern.cpu_busy:
  true: [All cores are pegged., CPU usage is very high., CPU 跑满了]
  silent: [One CPU core is at 100%., GPU is at 100% and the CPU is idle.]
pattern.one_core_busy:
  true: [One CPU core is at 100%., Python pegs a single core., 只有一个核跑满]
pattern.cpu_limited:
  true: [The pod has a CPU limit of 1., It runs in a VM with 2 vCPUs., 容器只分了 2 个核, I start the container with a
      quota of two CPUs., The container is restricted to two cores., The VM only has 4 of the host's 64 cores.,
    虚拟机只有 2 核]
pattern.efficiency_cores:
  true: [Only the E-cores are busy., It slows down when the terminal is minimized., 只跑在小核上, It is fast only while
      the window has focus.]
pattern.more_threads_slower:
  true: ['线程加到 96，速度反而下降',
    More threads make it slower., 32 threads is slower than 8., 线程越多越慢, It is faster with fewer threads.]
pattern.ram_full:
  true: ['Memory is at 93%.',
    RAM is at 99%., The machine starts swapping., 内存占满了, My whole PC freezes., Memory use climbs to 100% and
      the desktop locks up., Activity Monitor shows 9 GB of swap., 内存直接吃满, System memory is exhausted., It uses
      all 32 GB of RAM., Swap usage keeps growing., 内存占用 99%]
  silent: ["内存插满了八根",
    "Since swapping Mistral for Qwen it is slow.",
    "I upload a 30 page file.",
    "Nothing is swapping.",
    VRAM is full., GPU memory is full., Memory pressure is green.]
pattern.disk_busy:
  true: [The SSD is at 100% while it generates., There is constant disk activity., 硬盘一直在读]
pattern.remote_storage:
  true: [The weights are on an NFS share., The models live under /mnt/c., 模型放在机械硬盘上]
pattern.asks_if_normal:
  true: ['Is this normal?', 'Is that the expected speed for this card?', 这个速度正常吗？, 是不是这张卡就只能这样？, 'Is 35 tok/s reasonable?']
pattern.compares_with_others:
  true: [People on Reddit get 100 tok/s., The blog post claims twice that., 比官方数据差很多]
pattern.quotes_log_average:
  true: [The log says Avg generation throughput is 3 tokens/s., 日志里显示的平均吞吐很低]
container.used:
  true: [It runs in Docker.]
  false: [I do not use Docker.]
lora.unmerged:
  true: [I load the LoRA on top of the base model., LoRA 没有合并]
  false: [I merged the adapter into the base model., LoRA 已经合并了]
speculation.enabled:
  true: [I use a draft model.]
  silent: [I tried speculative decoding and it made no difference., 'Would speculative decoding help?']
sampling.constrained:
  true: [With a JSON schema it is five times slower., 开了结构化输出]
request.streaming:
  true: [I call it with stream=True., 用的是流式接口]
  false: [I use stream=False., 没开流式, These are non-streaming requests.]
cache.enabled:
  false: [The config has use_cache=False., I generate without a KV cache.]
cache.prefix:
  true: [Prefix caching is enabled.]
  false: [Prefix caching is off., 没开前缀缓存]
graphs.enabled:
  false: [I run in eager mode., CUDA graphs are disabled.]
  silent: [I already tried without --enforce-eager.]
gpu.nvlink:
  true: [The cards have an NVLink bridge.]
  false: [There is no NVLink., 没有 NVLink]
build.has_gpu:
  true: [I built it with CUDA.]
  false: [torch.cuda.is_available() returns False., It was compiled without CUDA.]
offload.experts:
  true: [The experts are kept on the CPU., 专家层放在内存里]
pattern.compares_versions:
  true: [Performance is worse on 0.7.0 than on 0.6.6., 0.5.7 比 0.5.4 慢很多]
  silent: [I run 0.6.3 and it is slow.]
pattern.was_faster:
  true: [It used to be quick., Recently every model became slow., It runs at 70% of what it used to., 最近推理突然变慢了]
  silent: [I recently installed Ollama and it is slow., I used to run it with LM Studio.]
pattern.setting_slower:
  true: ['It loses half its speed with flash attention on compared with off.',
    Latency is much worse once I add --enable-lora., It is slower with the grammar than without., 开启 logprobs
      后速度下降很多]
  silent: [It is slower with the 14B model than with the 7B., It is slow when I set the temperature to 0.]
