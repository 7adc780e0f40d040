any_gpu:
  - <gpu>|<vram>|<backend>|nvidia|geforce|radeon|rtx|gtx|rx|arc|igpu|mac|macbook|apple|ngl|核显
application:
  - open webui|openwebui|dify|fastgpt|ragflow|anythingllm|anything llm|librechat|lobechat|lobe chat|chatbox|cherry
    studio|maxkb
  - langchain|llamaindex|llama index|langgraph|crewai|autogen|n8n|flowise|sillytavern|home assistant|obsidian|litellm|one
    api
  - claude code|cline|roo code|opencode|aider|openclaw|copilot|front end|frontend|plugin|workflow|my app|our app|client
  - 前端|客户端|插件|工作流|应用|智能体
backend:
  - vulkan|rocm|sycl|opencl|openvino|directml|metal|mps|onnx*|ipex*|cann|webgpu|npu|xpu|mlx|mlc|hip
bad:
  - <slow>|<worse>
context:
  - context|ctx|prompt|input|conversation|chat|history|sequence|depth|dialog*|session|聊|上下文|对话|输入|提示词|历史|轮数|轮次|文本|聊天
context_setting:
  - num ctx|n ctx|ctx|context size|context length|context window|context|max model len|contextsize|上下文
cpu:
  - cpu|cpus|processor|处理器
days:
  - hour|hrs|day|week|overnight|night|小时|几天|一天|两天|三天|数天|一周|几周|一晚|隔夜|隔天|第二天
deliberate:
  - on purpose|deliberate*|intentional*|by choice|by design|knowingly|故意|特意|有意
each:
  - every|each|per|每次|每个|每一|每轮|每条
engine:
  - vllm|llama cpp|llamacpp|ollama|lm studio|lmstudio|sglang|tgi|transformer|koboldcpp|exllama*|mlx|lmdeploy|tensorrt*|oobabooga
  - llama server|llama cli|llama bench|text generation webui
fast:
  - fast|faster|quick*|fine|ok|okay|good|great|normal*|instant*|snappy|well|smooth*|full speed|immediate*|as expected
  - no problem|no issue|not have problem|unaffected|acceptable|decent|快|正常|没问题|没有问题|没这个问题|流畅|还行|还可以|秒回|秒出
faster:
  - faster|quicker|better|as fast|twice speed|double speed|更快|快多|快一倍|快不少|快于|要快|倍速度
first_token:
  - first token|1 st token|first word|first character|first chunk|first byte|first output|ttft|prefill*|pre fill*|prompt
    processing
  - prompt eval*|prompt speed|prompt ingestion|processing prompt|process prompt|prompt processed|reading prompt
  - 首字|首token|首个token|第一个token|第一个字|首包|首响|预填充|提示词处理|处理提示词|prompt处理
generation:
  - generation|generating|generate|decode|decoding|tg|token rate|output speed|eval rate|token per second|tpot|itl|inter
    token
  - 生成|解码|吐字|出字|输出
gpu:
  - gpu|gpus|card|graphics card|video card|dgpu|cuda|显卡|独显
gpu_monitor:
  - radeontop|nvtop|nvitop|intel gpu top|amdgpu top|gpu graph|gpu history
hang:
  - hang|hanging|hung|freez*|froze*|block*|unresponsive|not respond*|stop responding|stopped responding|time out|timed
    out|timing out
  - timeout|stall*|no response|not answer*|unreachable|lock up|卡住|卡死|阻塞|无响应|没有响应|没响应|不响应|无法响应|超时|无法访问|假死|堵塞
  - no reply|no answer|unhealthy|not reply|goes dead|goes offline|disconnect*|断开|掉线|没反应|没有反应|打不开|连不上
hardware:
  - <gpu>|<ram>|<cpu>|bios|board|gb|vcpu|instance|kernel|硬件|主板
high:
  - high|full*|max*|pegged|peg|pinned at|saturat*|busy|spike*|heavy|heavily|hammer*|flat out|hard|through roof|100%|99%|98%|97%|96%|95%|90%
  - 高|满|爆|飙|忙|狂转
long:
  - long|longer|lengthy|large|larger|big|bigger|huge|massive|whole|entire|thousand of|长|较大|大量|上万|几万|几千
low:
  - low|lower|little|barely|hardly|lightly|underus*|under us*|underutili*|under utili*|tiny|minimal|fraction|低|不高|上不去|吃不满|跑不满|不满|不到|不足|少
many:
  - concurren*|simultaneous*|in parallel|parallel request|parallel call|at same time|multiple user|multiple request|multiple
    client
  - several user|several request|several client|several people|many user|many request|more user|more request|two
    user|two request
  - two client|two people|second user|second client|second request|under load|heavy load|high load|load test*|stress
    test*|qps|rps
  - real traffic|more traffic|traffic increase*|traffic grow*|busy hour|请求多|用户多|人多|请求一多|人一多
  - request at once|client at once|request overlap*|request together|sent together|two at once|user at once|multi
    user|heavy traffic|peak traffic|并发|同时请求|同时发|同时有|同时访问|同时调用|同时处理|同时使用|同时提问|同时问
  - 多人|多用户|多个用户|多个请求|多线程|多路|压测|两个请求|两个人|高峰
minutes:
  - minute|min|mins|while|some time|half hour|分钟|一段时间|一会儿|一阵|半小时|半个小时
newer:
  - new|newer|newest|latest|recent|current|later|nightly|today|新
no_gain:
  - no faster|not faster|not any faster|no better|not better|no quicker|same speed|no speedup|no speed up|not speed
    up|no gain
  - no improvement|not improve|barely faster|hardly faster|as slow|no benefit|not scale|没有提升|没提升|没有变快|没变快|没有加速|没加速|不比|差不多|没有更快|没快|速度一样|没有提高|没区别
not:
  - not|never|no longer|stop|stopped|fail to|failed to|refuse to|unable to|no|不|没|未|无法
older:
  - old|older|previous|earlier|prior|former|last month|last week|last year|旧|老|之前|以前|早期|上一个|上个
part_time:
  - mostly|often|largely|half time|most of|most time|part of time|third of time|all time|between|大部分时间|经常
pause:
  - pause|gap|delay|wait|waiting|stall|meanwhile|by then|before generation|before first token|等待|卡住|停顿|这段时间
picture:
  - picture|photo|video input|video frame|per video|of video|video caption*|vision|multimodal|multi modal|vlm|mmproj|ocr|with
    image|per image|each image|one image|single image
  - image input|input image|image encod*|image size|image dimension|image token|resolution image|large image|attach*
    image|send* image
  - per screenshot|each screenshot|camera snapshot|max pixel|扫描件|大图|图片|图像|张图|照片|视频理解|视频帧|段视频|多模态|视觉|识图
proxy:
  - proxy|proxied|nginx|gateway|ingress|load balancer|cloudflare*|traefik|caddy|haproxy|apache|envoy|istio|cdn|tunnel|ngrok|litellm
  - one api|oneapi|new api|frp|代理|网关|反代|转发|负载均衡|内网穿透
quantized:
  - quantiz*|quantis*|quant|int 8|int 4|8 bit|4 bit|gptq|awq|nf 4|bnb|bitsandbyte|fp 8|w4a16|w8a8|量化
raised:
  - rais*|increas*|bump*|larger|bigger|higher|extend*|enlarg*|doubl*|upp*|maxed|调大|增大|加大|增加|调高|提高|改大|扩大|拉满|拉到
ram:
  - ram|system memory|host memory|main memory|cpu memory|physical memory|内存|记忆体
request:
  - request|call|query|queries|prompt|message|question|inference|response|reply|replies|answer|completion|generation|run|turn|chat
  - 请求|调用|提问|推理|对话|回答|问答|响应|访问|问题|消息
restart:
  - restart*|reboot*|relaunch*|recreat*|re creat*|power cycl*|重启|重新启动|重开|重建
retrieval_step:
  - rerank*|re rank*|retrieval|retriever|vector search|vector store|vector database|hybrid search|web search|query
    rewrit*|mcp server
  - knowledge base|重排|检索|召回|知识库|向量库|向量数据库|联网搜索|问题优化|问题补全
slow:
  - slow*|sluggish|crawl*|laggy|lag|glacial|forever|ages|unusable|poor|terrible|awful|bad|abysmal
  - take long|took long|taking long|long time|慢|卡顿|缓慢|龟速|半天|好久|耗时长|时间长|久
  - take minute|took minute|take few minute|take several minute|need minute|take hour|snail*|painful|unbearable
tuned:
  - fine tun*|finetun*|lora|qlora|peft|adapter|sft|dpo|tuned model|i trained|we trained|trained model|trained checkpoint|微调|训练后|训练完|适配器
unquantized:
  - fp 16|bf 16|f 16|float 16|bfloat 16|16 bit|full model|full size|half precision|full precision|fp 32|unquantiz*|non
    quantiz*|original|without quantiz*
  - 未量化|不量化|非量化|原模型|原始|原版|半精度|全精度|量化前
upgrade:
  - upgrad*|updat*|bumped|bumping|git pull|pulling latest|pulled latest|pulled new|pulling new|升级|更新|升到|换新版|换新镜像
usage:
  - usage|util*|load|use|activity|利用率|使用率|占用|负载
used:
  - use|used|using|utilized|utilised|utilize|utilise|utilizing|utilising|touch*|engaged|使用|用上|用到|调用|利用|工作|参与|用
version:
  - version|release|build|commit|image|tag|nightly|版本|新版|旧版|老版
vram:
  - vram|gpu memory|gpu ram|gpu mem|video memory|graphics memory|dedicated memory|card memory|显存|gpu内存|gpu记忆体|显示记忆体
wait:
  - wait*|queue*|queuing|block*|pending|stall*|stuck|held|等|排队|阻塞|堵
worse:
  - slower|slow down|slowed|slowing|slowdown|slowest|worse|longer|drop|dropped|dropping|fall|fell|falling|degrad*|declin*
  - decreas*|collaps*|tank|tanked|plummet*|halve*|crater*|regress*|lost|lose|cliff|half speed|half as fast|went
    down|goes down
  - 变慢|更慢|越慢|还慢|慢于|下降|降低|降到|降至|掉到|掉速|变差|更差|暴跌|骤降|减半|变长|更长|越长|更久|越久|不如|衰减|倍慢
  - down to|went from|goes from|go from|half|through roof|time as long|x as long|twice as long|只剩|变成|少一半|腰斩|少两成|少三成|少四成
  - lowered|sag*|dip|dipped|erod*|suffer*|hurt*|penalty|latency doubl*|time doubl*|double latency|double time|tripl*|一半|掉下|下来
  - explod*|skyrocket*|balloon*|deteriorat*|飙升|暴涨
zero:
  - 0%|0.0%|1%|2%|zero|idle|idling|unused|untouched|flat line|nothing|not doing anything|不干活|闲着|空闲|闲置|为0|为零|不动|没动|没负载|无负载|没占用|没反应|没有变化|没变化|围观|摸鱼
