app.blocks_event_loop:
  'true':
    - async def|async handler|async endpoint|async route|async function|异步接口|异步函数 & generate|model chat|pipeline|blocking|synchronous*|同步
      ! thread*|executor|线程
app.web_framework:
  fastapi:
    - fastapi|fast api|uvicorn|starlette
  flask:
    - flask
  gradio:
    - gradio
  streamlit:
    - streamlit
  django:
    - django
  aiohttp:
    - aiohttp server
  tornado:
    - tornado
  sanic:
    - sanic
attention.backend:
  eager:
    - attn implementation|attention + eager
    - without|no|not using|not use|disabl*|turned off|not installed .. flash attention|flash attn|flashattention|fa2
    - 没开|没有开|未开|没装|没有装|未安装|关闭|没用|不支持 .. flash attention|flash attn|flashattention|fa2
    - flash attention|flash attn|flashattention|fa + off|disabled|not enabled|not installed|not supported|not available|没开|关闭
  flash:
    - flash attention|flash attn|flashattention|fa2|fa on
  sdpa:
    - sdpa
  xformers:
    - xformer
  flashinfer:
    - flashinfer
build.debug:
  'true':
    - debug build|built in debug|debug configuration|build type debug|without release|debug版|debug模式编译|debug编译
build.has_gpu:
  'false':
    - blas 0|cpu only wheel|cpu wheel
    - not compiled with + <gpu>|cubla*|metal|rocm|hip|vulkan
    - cpu only build|cpu only version|cpu build|cpu版 ! <deliberate> ! vm|guest|vcpu
    - built|compiled|installed|编译 .. without|no|没开|没加|没有|未启用|未开 .. <gpu>|cubla*|metal|rocm|hip|vulkan ! bitsandbyte*|bnb
    - cuda available|cuda is_available ... false
  'true':
    - built|compiled|rebuilt|recompiled .. with .. cuda|cubla*|metal|rocm|hipbla*|vulkan
    - cuda available|cuda is_available .. true
    - cuda build|cuda wheel|cuda版 ! cuda版本
cache.enabled:
  'false':
    - 不复用|不使用|不用 + cache|kv cache|kv缓存
    - use cache|kv cache|kv caching|past key value|kv缓存 + false|off|disabled|none|关闭|关掉|没开
    - without|no|disabl*|turned off|关闭|关掉|禁用|没开|没有用 + kv cache|kv caching|use cache|past key value|kv缓存 ! quantiz*|offload*|space|room|block|pressure|量化
  'true':
    - use cache + true|on|enabled
cache.on_gpu:
  'false':
    - no kv offload|lowvram|offload kqv false
    - low vram mode|low vram option && koboldcpp|kobold
cache.prefix:
  'true':
    - prefix caching|prefix cache|prompt caching|prompt cache|radix cache|cache prompt|前缀缓存 ! hit|miss*|命中|<not>
      .. work*|reus*|生效
container.used:
  'true':
    - docker*|container*|podman|kubernetes|k8s|k3s|pod|lxc|容器
  'false':
    - bare metal|裸机|物理机
gpu.faulty:
  'true':
    - xid ! 13|31|43|45
    - fallen off bus|fell off bus|ecc error|reset required|requires reset|掉卡
gpu.licensed:
  'false':
    - unlicensed|未授权|未激活 && vgpu|grid|<gpu>
gpu.nvlink:
  'true':
    - nvlink*|nv link|nvswitch
  'false':
    - pcie only|only pcie|over pcie|via pcie|through pcie|走pcie|pcie互联|pcie连接
gpu.peer_access:
  'true':
    - p2p|peer to peer|peer access
graphs.enabled:
  'false':
    - eager mode|enforce eager|eager模式 ! attention|attn
  'true':
    - cuda graph*|cudagraph*|torch compile ! captur*|捕获
layers.requested:
  '999.0':
    - all|every .. layer .. <gpu>|<vram>|offloaded ! not all
    - fully|entirely|completely|wholly + offloaded|on gpu|in vram|loaded in vram|loaded on gpu
    - full + offload|gpu offload
    - 所有层|全部层|全部 .. 加载|放|卸载|在 .. <gpu>|<vram>
lora.unmerged:
  'true':
    - <not>|without .. merg*|合并 && <tuned>
    - unmerged|peftmodel*|enable lora|lorarequest|lora request|multi lora
    - adapter|lora .. on top|at runtime|at run time|dynamically|attached|per request ! merg*
    - load*|attach*|appl*|serving|serve .. adapter|lora ! merg* ! lora|adapter + tuned|fine|finetuned|trained
    - 加载|挂载|外挂|带 .. lora|适配器|adapter ! 合并 ! lora .. 微调
  'false':
    - merged|merging|merge and unload|合并|融合 ! before .. merg* ! 合并前 && <tuned>
lora.used:
  'true':
    - lora|qlora|peft|lora adapter|peftmodel*|适配器
offload.experts:
  'true':
    - expert|moe layer|moe weight|专家 .. on|in|to|到|在|放 .. <cpu>|<ram>
    - cpu moe
pattern.after_days:
  'true':
    - after|within|every .. <days> ! half hour|idle|inactiv*|of trying|of debugging|of searching|of testing|spending
    - <days> + later|of uptime|of running|of use|of operation|of serving
    - <fast>|work|worked|run|ran|running|up .. for .. <days> ... then|until|before|and|but
    - next day|next morning|overnight|long uptime|long running container
    - <days> + 后|之后|以后 ! 半小时|半个小时|空闲|闲置
    - 运行|跑|用|过|放 .. <days> ! 半小时|要|需要|耗时|空闲|闲置
    - time later|day later|hour later|eventually|at some point|randomly|sooner or later|after while|after some time|一段时间后|过一阵
      & nvml|lose|lost|stop using|stopped using|fall back|fell back|no longer|掉卡|找不到|丢失
pattern.after_idle:
  'true':
    - after|if|when|whenever .. idle|idling|inactiv*|unused|not used|not use|break|pause|quiet|no request|no traffic|no
      activity ! <gpu> + idle ! every|each .. pause ! there + pause ! break|pause .. <fast>|back|recover* && <bad>|<wait>|take|took|again|load*|reload*|first|second
    - idle|inactive|unused|untouched|alone .. for|more than .. <minutes>|<days> ! until|unless ! <gpu> .. idle
    - <minutes>|<days> + without|with no|between .. <request>|use|traffic|activity
    - wait|leave it|come back|step away|walk away .. <minutes> ... <request>|again|reload*
    - 空闲|闲置|不用|不使用|不访问|不调用|没有请求|没请求|没人用|放置|静置|不提问 & <minutes>|<days>|之后|久 ! <gpu> .. 空闲|闲置
    - nobody|no one|not|without .. <used>|call*|touch* .. for .. <minutes>|<days>
    - keep alive & unload*|expir*|reload*|default|卸载
    - sporadic*|infrequent*|occasional* + <request>|use|traffic
    - come back|return|returning|coming back .. after|later && first|again|<slow>|load*
    - <minutes>|<days> + gap|pause|break|interval|idle time|idle period ! break|pause .. <fast>|back|recover*
    - 隔|过 + <minutes>|<days> ... 下一次|下次|再问|再用|再请求|再次|又要 ! 重启
    - after + long|longer + gap|pause|break|interval ! break|pause .. <fast>|back|recover*
    - in row|back to back|in quick succession|连续调用|连着问|连续问|连续请求 .. <fast>|只要 ! <bad> .. in row
    - if|when|whenever + i|we + leave|go|step away|walk away ... next + <request>
    - 隔一阵|隔一会|隔段时间|隔一段时间 .. <request>|问|用
pattern.after_minutes:
  'true':
    - after|within .. <minutes> ... <bad>|throttl* ! idle|inactiv*|without|no request|unused|not used|no traffic
    - <bad>|throttl* ... after .. <minutes> ! idle|inactiv*|without|no request|unused|not used|no traffic
    - first|about|around|roughly .. <minutes> ... then|after that|afterward*|before
    - <fast> .. for .. <minutes>
    - <bad> .. over time|with time|under sustained|under continuous|under prolonged|as it warm*|as it heat*
    - start|started|begin|began + <fast>|out|off|at ... then|but|and ... <worse> && <minutes>|hot|temperature|warm
    - <fast> .. at first|initially|in beginning|at start ... then|but|later && <minutes>|hot|temperature|over time|sustained
    - <minutes> + 后|之后|以后|左右 ... <bad> ! 空闲|闲置|不用|没有请求|不访问|不调用
    - 跑|运行|用|推理 .. <minutes> ... <worse> ! 空闲|闲置|不用
    - 跑久|用久|时间一长|运行久|跑着跑着|用着用着 ... <bad>
    - start*|begin*|initially|at first .. at|with ... then|and|but ... <worse> && c|hot|temperature|degree|<minutes>|answer|run
      ! <context>
    - <minutes> + later && <fast> && <bad>
    - <request>|hundred|thousand ... creep*|gradually|steadily ! <context>|cache|memory
    - first few|first couple|first two|前两个|前几个|前几次|头几次 .. <fast> ... then|after|之后|后面|就掉
    - <worse> .. longer it run|longer i use|longer i run
    - <each> + run|iteration|batch|call .. slower than .. previous|last
pattern.after_sleep:
  'true':
    - suspend*|hibernat*|standby|wake up from|waking|woke*|resume from|resuming from|from sleep|after sleep*|to
      sleep|open lid|opening lid|closing lid|closed lid|close lid
    - after|since|following .. reboot*|boot|booting|power cycle|power outage|power cut ! <restart> ... <fast> ..
      again|for ! <fast> .. after ! first ! right after|straight after|just after ! after + every|each
    - <upgrade>|new|newer|chang*|reinstall* .. driver & after|since|then|<bad>|stop*|no longer
    - 休眠|睡眠|待机|唤醒|挂起后|合盖
    - <upgrade>|换|重装 .. 驱动 ... <bad>|后
    - since|after|with .. driver & <worse>|since|after ! cuda version
    - slept|woken|put to sleep
pattern.arrives_at_once:
  'true':
    - arriv*|come|came|coming|appear*|show*|return*|deliver*|dump*|print*|receiv*|get|land*|flush* ... together
      at|in one piece|all at once|in one go|one chunk|one burst|single chunk|one block|one lump|big chunk
    - nothing|no output|no text|no token|blank ... until .. whole|entire|full|complete*|finish*|done|end ! nothing
      but ! until + his|her|their|earlier|other|previous
    - whole|entire|full|complete + answer|response|reply|output|text .. at once|together|at end
    - stream* .. not work*|buffered|broken|has no effect|ignored
    - <not> .. token by token|word by word|incremental*|gradually
    - 一次性|才一次|一下子|一股脑|一起|整段|一口气 .. 返回|输出|出来|显示|吐|出现
    - 全部|完全|整个|整段 .. 生成|推理|输出 + 完|结束 .. 才|再
    - 不|没|没有 .. 打字机
    - deliver*|arriv*|come|appear*|show*|sent|flush*|receiv* .. only .. when|after|once .. end|finish*|complet*|done|over
      ! second|next|other|first
    - instead of|rather than + stream* ... full|whole|entire|complete|all
    - token|chunk|output|response|stream|event .. held back|buffered|withheld|dumped
    - only + show*|appear*|arriv*|come|return*|get displayed .. once|when|after .. complet*|finish*|done|end ! second|next|other|first
    - nothing|blank|silence|spinner|empty|freez*|frozen ... then + all|everything|whole|entire|full|complete
pattern.asks_if_normal:
  'true':
    - this|that|it|speed|these|number|result|performance|rate + normal|expected|typical|reasonable|about right|to
      expected|as good as
    - normal|expected|typical|reasonable + speed|for this|performance|rate|behavi*
    - should i|can i|could i .. expect*|get more|getting more|see more|seeing more
    - what .. should|can .. expect*
    - best|all|most .. can do|can get|can expect|can give
    - hardware limit|limit of .. <gpu>|hardware
    - 正常吗|正常么|正不正常|是否正常|正常不|合理吗|算正常|正常现象|正常速度|正常水平|符合预期吗|只能这样|极限|算慢吗
    - tok/s|tokens/s|t/s|tps|per second + normal|reasonable|expected|ok|okay|typical|good|slow
    - any faster|go faster|more out of|room for improvement|room to improve|leaving performance|还能更快|还能再快|提升空间|优化空间
    - something wrong|anything wrong|doing something wrong|missing something|有问题吗|哪里不对 && tok/s|tokens/s|t/s|tps|per
      second
pattern.behind_proxy:
  'true':
    - <proxy> ! without .. <proxy>
  'false':
    - no|without + <proxy>
pattern.compares_versions:
  'true':
    - version ... than|versus|vs|compared|比|相比|不如 ... version ! driver|cuda|python|torch|驱动 + version ! same speed|both|一样
    - version + not|unaffected|fine|没有|没 .. this|that|it|problem|issue|这|此 && version|0*
    - from .. version .. to .. version ! driver|cuda + from|version ! same|both|all
    - version ... where|while .. version ! same speed
    - on|in|with + version ... against .. version ! same speed ! against + <engine>
    - latest|newest|current ... against|versus|vs|where .. on|in|with + version
    - version .. gave|give|got|get|had|took|take|有|能 ... version ! driver|cuda|python|torch|驱动 + version ! same
      speed|both|一样
    - gave|give|got|get|had|took .. on|in|with + version ... version ! same speed|both
pattern.compares_with_others:
  'true':
    - readme|blog|paper|benchmark|review*|video|youtube*|doc|model card|website|post|reddit|article|leaderboard
      .. say|said|show*|claim*|report*|list*|quot*|promis*|state*|give
    - advertis*|published|claimed|official number|official figure|official benchmark|official speed|marketing
    - people|other|someone|everyone|friend|folk|colleague|other user .. report*|get|getting|got|claim*|see|seeing|achiev*|say|reach*
      ! other request|other route
    - slower than .. model|b|moe & larger|bigger|another|other|similar|same size
    - larger|bigger|another|other + model .. <faster>
    - same box|same machine|same card|same gpu ... tok|token|tps ... slow*
    - 官方|别人|网上|博主|评测|论文|宣传|宣称|网友|其他人|帖子 ... 速度|快|token|差|能到|能跑|测|数据
pattern.cpu_busy:
  'true':
    - <cpu> .. <high> ! one|single|1 .. core|thread|<cpu> ! 单核|一个核|一个cpu|单个|单线程 ! <cpu> + memory|offload*|temp*
      ! <cpu> .. <gpu> .. <high>
    - <cpu> .. <usage> .. <high> ! one|single|1 .. core|thread|<cpu> ! 单核|一个核|一个cpu|单个|单线程
    - high|heavy|full|peg*|max*|hammer*|saturat*|more|lot of|100%|吃满|占满|跑满 .. <cpu> ! one|single|1 .. core|thread|<cpu>
      ! <gpu> .. <high> .. <cpu> ! more cpu core|ollama ps|单核
    - all|every|many|所有|全部|每个 .. core|核 .. <high>|<used>|working|active|lit up|loaded
    - <cpu> .. 烧|发烫|hot|roar*|overheat*
  'false':
    - <cpu> .. <low>|idle|0%|空闲|闲着 ! <cpu> .. <gpu>
pattern.cpu_limited:
  'true':
    - pinned|limited|restricted|capped|confined|bound|allocated|allotted + to|at .. core|<cpu>|vcpu|vcpus|thread
      ! big core|performance core|p core
    - <cpu>|core + limit*|quota|request|pinning|affinity|throttl* ! cpu limited|cpu bound
    - cpuset|taskset|cgroup*|cfs quota|cpus per task|millicore|cpu steal|steal time|noisy neighb*
    - 虚拟机|云主机|容器|实例 .. 只有|只 + 1|2|4|一|两 .. 核
    - vm|vps|container|pod|job|guest .. only .. of ... core|vcpus|cpus
    - vm|vps|container|pod|instance|job|guest|lxc .. with|has|get|given|only|limit* .. 1|2|4|one|two|four|single
      + core|vcpu|vcpus|<cpu>
    - only + 1|2|one|two + vcpu|vcpus|core|<cpu> ! <high>|<used>|active ! core .. work*
    - 限制|只分|只给|只分配|绑定|限定|配额 .. 核|<cpu>
    - limit|request|quota + <cpu>
    - cpus + 0.5|1|2 && docker*|container*|compose|pod
pattern.direct_is_faster:
  'true':
    - direct*|standalone|natively|bypass*|curl|terminal|command line|cli|plain script|own port|localhost|notebook
      ... <fast>|<faster>|flow|stream fine|at once|right away
    - <fast>|<faster>|stream*|flow .. directly|in terminal|from terminal|with curl|via curl|from command line|in
      cli|on localhost
    - without|outside|bypassing|skipping .. <proxy>|wrapper|binding|langchain|webui|web ui|frontend|fastapi|flask|gradio
      ... <fast>|<faster>|stream*
    - binding|wrapper|llama cpp python|langchain ... slower than .. llama cpp|native|cli|binary|llama server|llama
      cli|main
    - 直接|直连|命令行|终端|绕过|不经过|不走|curl|单独跑|本地脚本 ... <fast> ! 单独跑 + 没问题
    - ollama run|llama cli ... <fast> ... through|via|from|with
    - direct*|curl|bypass* .. work && <proxy>|<application>
pattern.disk_busy:
  'true':
    - disk|ssd|nvme|hdd|drive|磁盘|硬盘 .. <high>|constant*|thrash*|grind*|activity|reading|nonstop|non stop|一直在读|一直读|狂读|读写
      ! disk full|space|空间
    - iowait|io wait|读盘
    - disk light|disk led|drive light|hdd light|硬盘灯
    - disk|ssd|nvme|磁盘|硬盘 .. mb/s|gb/s & generat*|inference|answer*|推理|生成
pattern.does_not_stop:
  'true':
    - it + repeat|ramble|keep repeating|start repeating|loop
    - repeat* .. itself|themselves|same sentence|same phrase|same word|same line|same text|same paragraph|endlessly|over
      and over
    - <not> + stop|stopping|end|ending|terminat*|finish generating ! stop token ! led|light|fan|disk
    - keep|kept|continu* + generating|going|writing|talking|producing|outputting|on generating|to generate|to write
      ! <gpu>|fan|i + keep|kept ! going + up|down
    - until|to|hit|hitting|reach*|up to|fill|filling|filled|use all|exhaust* .. max token|max new token|token limit|max
      length|length limit|output limit|maximum length|maximum number ! set|setting|rais*|lower*|increas*|chang*
      ! default
    - finish reason .. length
    - <not> .. eos|stop token|end token|end of text|eot|im end
    - endless*|infinite*|never ending|runaway .. output|generation|text|loop|answer|response|token|repet*
    - 停不下来|不停止|不停|不结束|无法停止|不能停止|复读|自问自答|车轱辘|无限生成|无限输出|一直生成|一直输出|死循环|不断重复|一直重复|反复重复 ! 不停 + 刷|打印|报|转|闪
    - 直到|达到|跑满|写满|生成到 .. max|最大长度|上限|最大token
    - invent*|make up|made up|hallucinat*|append*|continu* with .. further|more|extra|new|additional|own|fake ..
      question|turn|dialog*|conversation|user|message
    - answer|output|response|reply + longer than
    - ignor*|miss*|skip*|never emit*|never produc* .. eos|stop token|end token|stop word|stop sequence|end of text|结束符
    - only .. end|stop|finish* .. when|at|after .. hit*|reach*|limit|max*
    - output|answer*|text|generat*|pad* ... up to|until|till + limit|maximum|cap
    - always|every time|each time .. produc*|generat*|output|writ*|use|run to|return .. full|max*|all|entire|exactly
      .. token|length
    - not know when to stop|not know how to stop|never finish*|without end|no end
    - same + sentence|paragraph|phrase|line|word .. many time|again and again|repeated*|multiple time|over and over
    - continu* + conversation|dialog*|chat .. on own|by itself
    - 一直在输出|一直在生成
    - 超出|跑到|达到 .. token限制|token上限|长度限制|max token
  'false':
    - answer|output|response|reply + short|end normally|stop normally
pattern.efficiency_cores:
  'true':
    - e core|ecore|efficiency core|efficient core|efficiency mode|little core|big little|ecoqo*|power throttling|p
      core
    - <bad> .. in background|minimi*|unfocused|click away|switch away|switch window|another window
    - 大小核|小核|能效核|e核|效率模式|效能核|最小化|失去焦点|切到后台|窗口在后台|窗口在前台|切换窗口
    - window|terminal|console|窗口|终端 & in front|foreground|background|focus*|minimi*|前台|后台|焦点 & <bad>|<fast> ! context
      window|sliding window
pattern.first_request_only:
  'true':
    - only|只有|仅 .. first|1st|initial|第一|首 .. <request>|one|time|次 ! first token|first word|first + <minutes>|第一个字|第一个token
      ! first|1st|第一|首 + <request>|one|time|次 + <fast>
    - first|1st|initial + <request>|few request|few call .. <slow>|longer ! <each> + first ! <fast> + first ! first
      + <request> + in .. old|long|existing|repo*
    - <slow>|delay|latency|longer .. on|for|at|during + first|1st|initial + <request>|use|time
    - subsequent|later|following|further + <request>|one .. <fast> ! <wait>
    - cold start|冷启动
    - 第一次|首次|第1次|第一个请求|头几次|前几次|初次 .. <slow> ! 首次|第一次 + 之后|以后|后
    - first|1st + <request>|generate|one .. take|took|need ... later|subsequent|following|second one|next one|after
      that|afterward*|rest ! <wait>|<many>|apart|together
    - <slow> .. for|on|during + first + few|couple|two|three|2|3|5|10 .. <request>
    - warm up|warmup|预热 & <slow>|take|need|需要|后
    - first|initial|number one|第一|头一|首个|首条|首次 & <request>|次 & <slow> && rest|later|other|subsequent|afterward*|after
      that|second|之后|往后|后面|后续|第二 .. <fast> ! first token|第一个字|<minutes>
    - first & new .. length|shape|size & <slow>
    - again|second run|second time|rerun*|re run* .. <faster>|twice as fast && newly|fresh*|first|just started|after
      start* ! again .. <slow>
    - first + <request>|utterance|word|command|one .. after + start*|boot*|launch*|deploy* & <slow>|time out|timed
      out|timeout
    - <slow> + first time ! <each>|and second
    - 第一|前几|头几|首 + 个|次|条 + <request> .. 要|卡|等 ... 后面|之后|后续 .. <fast>|一两秒
  'false':
    - <each>|all + <request> .. <slow>|equally ! first|第一|首次
pattern.gpu_busy:
  'true':
    - <gpu> .. <usage> .. <high> ! <vram> + <usage> ! <gpu> + memory|power|temp*|clock|功|温|频|层
    - <gpu> + at|sit at|stay at|run at|show|一直 + 100%|99%|98%|97%|96%|95%|full load|full util*
    - <gpu> + pegged|maxed|saturated|busy|fully used|fully utili*|满载|跑满|打满|吃满|拉满
    - <gpu> + never leave + 100%|99%
pattern.gpu_has_neighbour:
  'true':
    - something else|someone else|somebody else|other people|other container|another container|other service|another
      service|other process|another process|other program|another program|other job|another job|other user|other
      app*|another app*|other workload|colleague|coworker .. <used>|run*|shar*|on|occup*|hold*|tak* .. <gpu>|<vram>
    - <gpu> .. shared + with|by|between|among
    - training|game|gaming|stable diffusion|comfyui|rendering|blender|mining|miner|transcod*|whisper .. running|open|active|in
      background|at same time|alongside|on same|also up ! training command ! running|run + fine|well|ok|great|smooth*
      ! <fast> + if|when|while
    - while|when|whenever .. training|gaming|playing|rendering|comfyui|stable diffusion|transcod*|game
    - 其他|其它|别|另一个|另外 .. 进程|程序|任务|人|服务|模型 .. 占|在用|使用|在跑|共用
    - 同时|还|一边|后台 .. 训练|游戏|渲染|画图|出图|挖矿|comfyui
    - 同一张卡|同一块卡|同卡 & 还|另|两个|同时
    - two|2|three|several|multiple|both|两个|多个 .. instance|server|process|replica|worker|实例|进程|服务 ... on|share|sharing|在|共用
      .. one|same|single|一张|同一 + <gpu>|张|卡 ! same process
    - <gpu>|it + drive|run|serve|handle|host|power .. transcod*|plex|jellyfin|frigate|game|stable diffusion|comfyui
    - 卡|<gpu> .. 共用|合用|公用 ! 共用 + gpu|记忆体|内存|显存
    - embedding|rerank*|tts|asr|whisper|diffusion|training|another|second .. server|model|service|job|instance ..
      on + that|same|this + <gpu> ! same model|<fast> ! unquantiz*|base model|original model
    - after|when|while .. run*|start*|load* .. next to it|alongside it|beside it ... <worse>|only
    - other people|someone else|colleague|别人 .. job|process|进程|任务 & <gpu>|nvidia smi|卡 ! no|not + other ! <cpu>
    - 还跑|还开|还部署|同时跑 .. <engine>|comfyui|服务|模型
    - 一张|同一张|一块|单张 .. 起|部署|跑|开 + 两个|三个|多个|2个
    - time sliced|time slicing|time shared .. <gpu>
    - until + i|we + close|quit|kill .. game|forge|comfyui|stable diffusion|browser|chrome|photoshop|other
  'false':
    - nothing else|no other process|no other program|no other job|no one else|nobody else
pattern.gpu_idle:
  'true':
    - <gpu> .. <not> .. <used> ! fully|full|properly|enough|efficiently|充分|真正|完全|满|one of|second|other|另一 ! nvlink|graph|flash|lora
      ! used to
    - <not> .. <used>|run on|running on|offload*|detect*|see|find|recogni*|识别|检测到|跑在 .. <gpu>|rtx|gtx|nvidia|radeon|geforce
      ! fully|full|properly|enough|else|other|both|whole|充分|完全|其他|满 ! <used>|on|see|detect*|offload*|find + all
      ! cuda graph* ! not + see + it|them|that ! not + touch* + anything
    - 用不了|用不上|调用不了|调用不到 + <gpu>
    - always|keep|only|now + run*|ran + on + <cpu>
    - on + <cpu> ... instead of|rather than|not|none .. <gpu> ! part*|some|half|layer|expert|cache|<deliberate>
      ! not + have|own|need
    - <gpu> .. <zero> ! <gpu> .. nothing else|nothing for|nothing to|nothing offloaded ! <gpu> + memory ! <part_time>|half|轮流
      ! <pause> ! other|second|one of|another|each|另一|其他 .. <gpu> ! when idle|at idle|while idle|to zero ! 闲置|空闲
      .. 久|分钟|小时|后 ! <gpu> + 和|跟|与 ! <gpu> .. <high> .. <zero>
    - <gpu> .. <usage> .. <zero>|at 0|0 .. % ! <part_time> ! <pause>
    - 0%|zero|no + <gpu> + <usage> ! <pause>
    - <gpu> .. <not> .. detected|found|recogni*|visible|seen|picked up|识别|检测 ! ext|extension|nvcc
    - fall*|fell|revert*|switch*|default*|land*|end up|ended up|stuck|everything .. on|to|onto|through|by + <cpu>
      ! part*|some|half|layer|expert|rest|remain*|cache|offload*|faster|than|% ! <gpu> + and + <cpu> ! i|we + switch*
    - run*|ran|execut*|comput*|inference|work|done|load*|happen* .. on|to|onto|through|by + <cpu> ! part*|some|half|layer|expert|rest|remain*|cache|offload*|faster|than|%
      ! <gpu> + and + <cpu> ! on + <gpu>|igpu ! <deliberate> && <any_gpu>
    - only + on|using|use + <cpu> ! <deliberate>
    - entirely|completely|purely|solely|exclusively + on|using|use + <cpu> ! <deliberate> && <any_gpu>
    - use|using|used + only cpu|cpu only|cpu instead|cpu rather|cpu and not ! <deliberate> ! clip|encoder|vision
    - 100% cpu & ollama ps|processor
    - it|that + say|said|show*|read + 100% cpu ! core|thread|process|top|task manager
    - 只用|全靠|全在|全用|只在|回退到|退回|一直用|还在用|仍用|仍在用 + <cpu> ! 部分|一半|专家|层|缓存|占用|利用率|使用率|<deliberate>
    - 只有|跑在|纯用|用|走 + <cpu> ! 部分|一半|专家|层|缓存|占用|利用率|使用率|offload|<deliberate> ! 只有 + <cpu> .. 核 && <any_gpu>
    - <cpu> .. 度|c ... <gpu> .. 只有|才|only .. 度|c
    - nvidia smi|nvtop|task manager .. no activity|no process|no running process|no usage|no load|nothing running|没有进程|看不到进程
    - no|zero + layer .. offloaded|on gpu
    - <gpu> + lost|gone|disappear*|vanish*|丢失|消失
    - lose|lost|losing + <gpu>|access to gpu
    - ignor* + <gpu>
    - same speed|no difference|no faster|identical|no change|no effect|一样|没区别|没有区别 & ngl|gpu layer|gpu offload*|num
      gpu|with or without gpu|gpu层数 ! identical|same + ngl|gpu layer
    - <usage> .. never leave zero|never leave 0|stay at zero|stay at 0|remain at 0|remain 0|flat at 0|always 0|一直0|始终0|一直为0
      ! <cpu>|<vram>|cache|memory
    - <gpu> .. cold|asleep|sleeping|not warm up|冰凉 && <cpu>
    - <not> .. put*|load*|send*|plac* .. anything|any layer|model .. on|onto|to .. it|<gpu> ! whole|entire|fully|all
    - <gpu> .. no + <usage> ! <vram> ! <pause>
    - 0% .. on + both|all|<gpu> ! <cpu>
    - <cpu> + work && <gpu> ! part*|some|half|most|fine|well|on|offload*|thread|core|in|with|and
    - start*|run*|ran|came up|come up|stuck|fall*|fell .. in|into|to + cpu only|cpu mode
    - run*|ran|served + from + <cpu> ! part*|half|some
    - <gpu> + <usage>|memory usage + not + rise|move|increase|go up|budge|change ! above|beyond|past|over|with|when|concurren*
    - 干活|出力|在算|在跑|在工作 + <cpu> ! 部分|一半
    - detect*|see|find|found|recogni*|list* .. <gpu> ... <not> .. <used> + it ! fully|all|enough
    - device|设备|library + cpu ! cuda .. <slow> ! with + device
    - no + <gpu> + detected|found|recogni*|visible|backend
    - log|say|said|report*|warn* .. no + <gpu> ! <vram>|error|problem|issue|fault|required|needed|necessary
    - <gpu_monitor> .. flat|nothing|no activity|<zero> ! <pause>|<part_time>
    - 0 + <gpu> + detected|found
    - 0% + <gpu> ! <pause>|<part_time> ! <gpu> + memory
pattern.gpu_underused:
  'true':
    - <gpu> .. <usage> .. <low>|only|never above|never exceed*|never get above|below|under|not above|not go above|只有|才|仅
      ! <vram> + <usage> ! power + <usage>
    - <gpu> .. <low> ! <vram>|power|clock|temp*|watt*|功|频|温 ! <gpu> .. layer|slow*|speed|throughput|速度 ! low end|lower
      end|lower than
    - <low>|less|poor + <gpu> ! <low>|less + <vram>|gpu power|gpu clock|gpu temp*
    - <gpu> .. <not>|from .. fully|saturat*|maxed|跑满|吃满|用满|占满|打满|充分 ! <vram>|load*|offload*|fit*
    - <gpu> .. mostly|half|often|largely|大部分时间|经常 .. idle|wait*|空闲|闲
    - <gpu> .. wait*|idle .. most of|half time|between token|for cpu
    - 利用率|使用率 .. <low>|只有|才 ! <cpu>|<vram>|<ram>
    - utilization|utilisation .. <low> ! <cpu>|<vram>|<ram>|memory|cache
    - <gpu> .. never + goes above|go above|exceed*|above|pass*|top + 20%|25%|30%|35%|40%|45%|50%|60%
    - <gpu> .. half + busy|used|utilized
pattern.gpu_waits:
  'true':
    - <gpu> .. <zero>|no activity|空 & <pause> ! <gpu> + memory ! <gpu> + 和|跟|与 .. 没动
    - <gpu> .. <zero>|空 & <part_time> ! <gpu> + memory ! each|other|second + <gpu>
    - no + <gpu> + <usage> & <pause>
pattern.gpus_take_turns:
  'true':
    - <gpu>|卡 ... take turn|taking turn|took turn|in turn|alternat*|one after other|one after another|round robin|轮流|交替|轮着
      ! <request> .. in turn ! model .. alternat*
    - only|at most .. one|1|single .. <gpu>|of them .. at time|at any|at once|active|busy|working
    - <usage> .. jump*|mov*|hop*|bounc*|rotat* .. between|from|across .. <gpu>
    - only|只有 + one|一 .. <gpu>|卡 .. <high>|<used>|active|working && gpus|four|all|四|多|两|每
pattern.grows_with_context:
  'true':
    - as|when|once|with .. <context> .. grow*|longer|long|increas*|fill*|build up|larger|bigger|goes on|lengthen*|accumulat*
    - longer|larger|bigger|more + <context>|i chat|we talk|message|turn ... <bad>|more
    - <bad> .. with|at|on|for .. longer|larger|growing|deep|increasing|more + <context>|turn|message ! equally|regardless|short
      and long|long and short
    - <worse> .. with + <context>|each turn|every turn|each message|every message
    - longer|larger + <context> .. <bad> ! long and short|short and long
    - <fast> .. with|on|for|at|in + empty|fresh|new + <context>
    - <each> + turn|message|reply|round|new message|follow up .. slower|longer
    - after .. few|several|many|some|dozen + turn|message|round|exchange ... <bad>
    - <context> .. 越长|越多|越大|变长|一长|增长|增加|变多|长 ... <bad>
    - 多轮|几轮|长上下文|长对话 ... <bad>
    - 越聊越慢|越问越慢
    - 上下文|输入 + 到 .. k|千|万 ... <worse>
    - at|past|beyond|above|around|by .. k|000 .. <context>|token ... <worse> ! num ctx|context size|context length
    - <worse> ... at|past|beyond|above|after .. k|000 + token|of context|context|depth
    - <fast> .. up to|until|below|under ... <context>|token ... beyond|above|after|past|then|over
    - <context> ... past|beyond|exceed*|above|over|超过 ... k|token & <worse>|doubl*|slow ! num ctx|context size
    - <context> & grow*|越长|越多|变长|随着 & <bad>|ttft|latency|耗时|延迟
    - <worse> ... <context> .. reach*|fill*|get to|hit|approach*|grow*
    - empty|fresh|new|short + <context> ... filled|full|long|deep|later
    - later|late|deep|further .. turn|message|into conversation|into chat|in conversation|in chat ... <bad>
    - with|on|for|at + longer|larger + <context> ... <bad> ! equally|regardless|alike|short and long|long and short
    - long|deep + context|conversation|chat|history & <bad> ! equally|regardless|alike|short and long|long and short
    - with|on|for|at + long|large + <context> ... <generation> ... <bad>|fraction ! equally|regardless|alike|short
      and long|long and short
    - <worse> .. with|at .. k + token|prompt|context|input ! num ctx|context size|context length|context window
    - <worse> ... as .. message|turn|history .. pile up|accumulat*|add up|build up
    - <worse> .. at|with + high|higher + <context>
    - 轮 + 以后|之后|后 ... <bad>
    - 问越多|聊越多|聊越久 ... 越慢
  'false':
    - regardless|independent|no matter|whatever .. <context>
    - short and long|long and short|short or long|long or short + <context>
    - even .. short|tiny|trivial|one word|empty .. <context>|question
pattern.grows_with_output:
  'true':
    - <each> + token|word|step|new token|next token|successive token .. slower|longer
    - longer|more + output|answer|reply|response|it generate|it write|generation|token ... slower
    - <worse> .. as|while|further .. output|answer|reply|response|generation|it generate|it write|more token|sequence
      .. grow*|longer|goes|progress*|generated|continu*|proceed*
    - slower and slower|progressively slower|increasingly slow|gradually slow* & token|generat*|answer|output|reply
      ! <minutes>|<days>|turn
    - time per token .. grow*|increas*|ris*|climb*
    - quadratic*|越往后|越到后面|越生成越慢|越写越慢|越输出越慢 ! 多轮|首字|历史
    - time|latency ... grow*|increas*|scal*|ris* ... output length|answer length|number of generated|generated token|token
      generated|max new token
    - <worse> ... toward end|near end|end of long|later in answer|long answer|long output|long generation
    - <worse> + as it + write|generat*|goes
    - <worse> ... by|at|toward + end + of .. reply|answer|response|output|generation
    - gap|slowdown .. grow* .. with .. longer|long + output|answer|reply
pattern.hot:
  'true':
    - hot|hotspot|junction temp*|overheat*|over heat*|thermal*|scorching|heat up|heating up|heated up|过热|发烫|烫|高温|温度墙
      ! <cpu> .. hot|overheat*|过热|烫|thermal* ! heat* .. <cpu> ! hot swap*|hot reload*|hot path
    - temperature|temp|温度 .. high|climb*|ris*|rose|soar*|shoot*|高|飙|升 ! <cpu> .. temp*|温度 ! sampl*|top p|top k|采样
    - fan|风扇 .. dead|broken|failed|seized|坏 ! <cpu> + fan|风扇
    - fan|风扇 .. 100%|max*|full speed|拉满 ! <cpu> && <gpu>
    - poor|bad|no|little|weak|insufficient|without|limited + airflow|air flow|cooling|fan|ventilation
    - fanless|passive cool*|passively cooled|被动散热|没有风扇|没风扇|无风扇|积灰
    - side panel|case open|open case|desk fan|extra fan|cooling pad|let it cool|cool down|cooled down|repast*|冷却后|凉下来|开侧板
      ! between
    - 没加散热|没装散热|没有散热|无散热|no heatsink|without heatsink
  'false':
    - <gpu>|temperature|temp|thermal|温度|散热 .. cool|cold|fine|normal|ok|good|low|正常|低|没问题 ! <gpu> .. <usage>|load*|work*|run*|power|clock|功|频
      ! <gpu> + fine|normal|ok|good|low|正常|低
pattern.long_input:
  'true':
    - <long> + <context>|document|doc|file|pdf|text|source file|article|transcript|system prompt|codebase|book|report|paper
      ! short and long|long and short ! whole|entire + <context> ! large|larger|big|bigger|huge + context ! under|less
      than|below|shorter than
    - <context>|document .. long|huge|thousand|k token|很长|上万|几万|几千|万字 ! take long|long time|took long ! context
      size|context length|context window ! under|less than|below|at most|不到|以内
    - k + token|of .. prompt|input|document ! under|less than|below|at most
    - rag|retriev*|knowledge base|summariz*|summaris*|coding agent|claude code|cline|roo code|opencode|aider|openclaw|hermes
      agent|kilo code|openhands
    - many|several|multiple|high resolution|high res|large + image|picture|frame|page|screenshot
    - 长文|长输入|长上下文|知识库|检索|整篇|整本|整个文件|多张图|高分辨率|万字
    - page + pdf|document|report|contract|paper
  'false':
    - short|tiny|brief|one line|simple|trivial + prompt|input|question ! short|tiny|brief|simple|trivial + prompt|input|question
      .. <fast>|get|answer* ! <fast> .. short|tiny|brief|simple|trivial
    - prompt|input|输入|提示词|问题 + short|短
pattern.loops_over_prompts:
  'true':
    - loop*|iterat* .. over|through|on .. prompt|dataset|row|example|sample|list|file|record|question|document|item|input
    - for loop|while loop|in loop|python loop ! stuck|repeat*|event loop|endless|infinite ! sampler|probabilit*|logit*
    - send*|call*|feed*|pass*|submit*|i run|i process ... one by one|one at time|one after|sequentially|individually
      & prompt|row|example|sample|dataset|record|document|item
    - generate|pipeline|call*|request .. for each|for every|once per|per + prompt|row|example|sample|record|line|item|document|sentence|text|question|file|image
    - batch size 1|batch size of 1|batch size one|no batching|without batching|unbatched & dataset|example|sample|row|eval*|prompt
    - for循环|循环调用|循环里|循环中|循环推理|遍历|逐条|一条一条|一条条|逐行|一句一句发|一份一份 ! 事件循环|async|yield|stream
    - generate|pipeline|chat|call* .. on|for + each ! each token|each step|each request|each message
    - 一条|一个 ... 再 .. 下一条|下一个
    - max concurrency|num concurrent|max worker + 1 && eval*|dataset|harness|batch|评测|批量
    - one + text|image|document|row|sample|file|sentence + at time ! server|serve*|handl*
pattern.low_clocks:
  'true':
    - clock|frequency|frequencies|mhz|频率|主频 .. <low>|stuck|only|drop*|fall*|fell|locked|never boost*|not boost*|not
      rise|not ramp*|idle|降|掉|锁|只有|卡在 ! <cpu> .. clock|frequency|频率|主频
    - low|idle|minimum|base|reduced + clock|frequency
    - stuck|stay*|remain*|locked|never leave*|sit|卡在|停在|一直|锁在 .. p8|p5|p3|p12|mhz|idle state|low power state
    - downclock*|underclock*|降频|锁频
  'false':
    - clock|frequency|频率 .. normal|fine|boost*|max*|正常
pattern.low_power:
  'true':
    - power|wattage|watt|功耗|功率 .. <low>|only|stuck|never above|只有|才|仅 ! power limit|power cap|power supply|power
      mode|功耗上限|功耗墙|功率限制
    - draw*|pull*|consum* + only|little|barely|under|less than|mere .. w|watt|power
    - only|barely + draw*|pull*|consum* .. w|watt|power
    - low|little + power|wattage|功耗|功率 ! low power mode|低功耗模式|power limit
pattern.more_gpus_slower:
  'true':
    - two|2|three|3|four|4|eight|8|both|more|multi|multiple|dual|second|several|all + <gpu> ... slower|worse|<no_gain>
      ! than + i|expected|we|hoped ! <engine> .. <faster> ! <tuned>|<upgrade>
    - slower|worse|<no_gain>|<worse> .. with|on|across|after|when .. two|2|four|4|eight|8|both|more|multi|multiple|dual|second
      + <gpu>
    - single|one|1 + <gpu> .. <faster>|beat*|outperform*
    - add*|split*|spread*|shard* .. <gpu> ... <worse>|<no_gain> ! cpu
    - tensor parallel*|tp|pipeline parallel*|row split|张量并行 ... slower|worse|<no_gain>|更慢|反而|还慢|不如
    - 多卡|双卡|两卡|两张|四卡|八卡|2卡|4卡|8卡|加卡|多张|四张 ... 更慢|反而|还慢|变慢|不如|<no_gain>|比单卡|比一张 ! <quantized>|<unquantized> + 两张|双卡|两卡
    - 单卡|一张卡|单张 .. 更快|反而|还快
    - <gpu>|卡 & split*|spread*|shard*|across|tensor parallel*|tp|切分|分到 & slower|<no_gain>|worse|更慢|反而 ! <cpu>|<ram>
    - from + one|1|single|two|2 .. to .. <gpu> ... <worse>|<no_gain>
    - 卡|gpu + 越多 .. <bad>
    - 单卡|单张 ... 换成|改成|用 ... 张|多卡|卡 ... 变成|变慢|需要
    - 单卡|一张卡 ... <fast> ... 两张|双卡|多卡|两卡 ... <bad>
    - on|with + two|2|four|4|several + machine|node|<gpu> ... fewer|<worse> ... alone|one|single
    - one|single|1 + <gpu> .. gives|give|get|got ... two|2|four|4|tensor parallel* .. gives|give|get|got|only !
      <faster>
    - <fast> .. with|on + one|single|1 + <gpu> ... <bad> .. with|on + two|2|both|four|several|multiple
    - 单卡 ... <fast> ... 2卡|4卡|8卡|两卡|双卡|多卡 ... <worse>
    - take|took|taking + longer ... than .. single|one|1 + <gpu>
pattern.more_threads_slower:
  'true':
    - more|higher|additional|extra|all|<raised>|adding|max* .. thread|core ... slower|worse|<worse> ! client thread|request|concurren*
    - 线程 .. 越多|越大|<raised>|开满|开多|多 ... <bad> ! 请求
    - 线程 ... 比 ... 慢 ! 请求|并发
    - thread & <worse>|<faster> & fewer|more|half|all|instead of|than ! <request>|client
    - 线程 .. 加|多|增 ... 反而 .. <worse> ! 请求
pattern.narrow_link:
  'true':
    - riser|egpu|e gpu|thunderbolt|oculink|usb4|external gpu|gpu enclosure|external enclosure|mining board|mining
      rig|m.2 adapter|chipset slot|chipset lane ! swap*|replac*|tried .. riser
    - pcie|pci e|slot|link|lane|gen|插槽|通道 .. x1|x2|x4|1x|4x
    - 转接线|转接卡|延长线|显卡坞|扩展坞|雷电|雷雳|外接显卡|矿板
pattern.newer_is_faster:
  'true':
    - <newer> .. <version>|<engine> .. <faster>|fix*|solv*|解决|修复 ! <older> ... <faster>
    - <upgrade> ... fixed|solved|faster|doubled|解决|变快 ! <older>|before|used to|之前|以前
pattern.on_battery:
  'true':
    - on battery|battery power|battery mode|battery saver|unplug*|not plugged|without charger|off charger|usb c
      charg*
    - power saving|power saver|power save|powersave|energy sav*|low power mode|eco mode|quiet mode|silent mode|whisper
      mode
    - 电池|不插电|没插电|未插电|拔掉电源|拔电源|离电|省电|节能|静音模式|低功耗模式|没接电源
  'false':
    - plugged in|on ac power|on mains|插着电|插电|接着电源
pattern.on_cpu:
  'true':
    - run*|ran|execut*|comput*|inference|work|done|load*|happen*|test*|entirely|completely|purely|solely|exclusively
      .. on|onto|through|by|using + <cpu> ! part*|some|half|layer|expert|rest|remain*|cache|offload*|faster|than|%
      ! <gpu> + and + <cpu> ! on + <gpu>|igpu
    - run*|start*|launch* .. with + device cpu|cpu ! cpu + at|offload*|<usage>|<high>|and|moe|expert|limit*|core|thread|work*
    - 跑在|纯用|用|走 + <cpu> ! 部分|一半|专家|层|缓存|占用|利用率|使用率|offload
    - <cpu> + 模式|推理
pattern.one_at_a_time:
  'true':
    - <request>|they|them|user|client|each .. one at time|one after|one by one|sequential*|serial*|in sequence|in
      turn ! i send|i run|loop|i process|i call|i feed
    - second|next|other|later|another|new .. <wait> ... first|previous|current|earlier|running|until|finish*
    - second|next|other .. only|not .. start*|begin*|get*|answered|served ... after|until|when|once
    - <not> .. in parallel|concurrently|simultaneously|parallelis*|paralleliz*|overlap* ! they + never + overlap
    - <many>|two|2 ... twice as long|double time|sum of|linear*
    - 串行|逐个处理|依次处理|一个一个处理|一个个返回|一个个处理|一个一个返回|一个接一个|排队执行|依次返回|逐个返回|顺序执行|挨个处理|做完才做下一
    - 等 .. 上一|前一|第一|前面|上个|当前 ... 才|再|完|结束
    - 只能|一次只|每次只|同时只 .. 一个|1个|一条|单个 ! 只 + 发|发送|问|提 && 请求|并发|用户
    - 不支持|无法|不能|没有|没法 .. 并发|并行|同时处理
    - <many> ... queued|in order|take turn|wait for each other|block each other|serialized|serialised
    - <wait> .. behind ! <proxy>
    - 第二个|后面|后来|其他 .. 请求|用户|人 .. <wait>
    - <many> ... time as long|x as long|add up|n time ! only .. as long
    - second|next|other|第二 ... after|once|when|until .. first|previous|other .. finish*|complet*|done|end|return*
    - everybody else|everyone else|other user|other client|other caller|other request ... <wait>
    - serv*|handl*|process*|answer*|run|accept*|take + only|one|single .. <request>|user .. at any|at time|at once
      ! i send|i run|each take
    - 一个 .. 结束|完成|完|返回 .. 另一个|下一个|第二个 .. 才|再
    - <not> .. serv*|handl*|accept*|process*|start*|answer* .. second|another|other|new|next + <request>|user|client
      ... while|until|before
    - 并发|同时|多个请求 ... 排队|阻塞|等待 ! 其余|最多|剩下
    - <many>|两个 ... 只 .. 处理|跑|响应 + 一个|1个
    - 1 by 1|1 at time|1 after other|1 after another
    - two|2|second + client|user|request ... <hang>|stuck
    - 多个用户|多人|多个请求 .. 没法|不能|无法 + 同时
    - work* through|go through|goes through + one + <request> + at time
    - time|latency .. linear* ... <many>|connection|user|client
    - <not> .. continuous* + batch*
    - nothing|<wait> .. until + his|her|their|earlier|other .. done|finish*|end*
pattern.one_core_busy:
  'true':
    - one|single|1 + core|cpu core|thread|cpu thread|cpu|logical core|python thread .. <high>|<used>|active|working
    - <high>|<used>|load* .. only|on .. one|single|1 + core|cpu core|thread|cpu thread
    - peg*|max*|saturat*|pin|100%|use|using + one|single|1 + core|cpu core|cpu thread
    - 单核|一个核|一个cpu核|单个核|1个核|单线程|一个cpu|一核|单个cpu .. <high>|在跑|工作|有难
pattern.one_machine_only:
  'true':
    - identical|twin|same spec*|same hardware|same model of|identically ... machine|server|node|box|host|<gpu>|one
      ... <fast>|<faster>
    - other|another|second|remaining|rest of .. machine|server|node|box|host|<gpu> .. <fast>|<faster> ! other engine
    - one of .. <gpu>|machine|server|node .. <bad>
    - <gpu>|node + 0|1|2|3|4|5|6|7 .. slower than .. other|rest|<gpu>
    - 另一|其他|其它|别|换一|换张|换台|同型号|其余 .. 卡|机器|服务器|节点|台|<gpu> ... <fast>
pattern.other_engine_faster:
  'true':
    - <engine>|other engine|other program|other backend|other tool|other app .. <faster> ! than + <engine> ! <version>|<older>
    - slower|behind|half speed|fraction .. than|of|compared .. <engine>
    - same|identical .. model|gguf|file|weight|quant|setting ... in|with|on|under|through .. <engine>|web ui|webui
      ... <fast>|get|give|run|reach*
    - 同一|同样|相同|同个 ... <engine> ... <fast>|能到|能跑|有|可以
pattern.other_gpu_busy:
  'true':
    - igpu|integrated|onboard|on board|intel uhd|intel iris|iris xe|uhd graphics|intel graphics|intel gpu|radeon
      graphics|780m|680m|llvmpipe .. <high>|<used>|<usage>|instead|work*|doing|selected|picked|chosen ! intel gpu
      top
    - <used>|run*|pick*|choos*|chose|select*|load*|goes|went|land*|split*|offload* .. igpu|integrated|onboard|intel
      uhd|intel iris|iris xe|intel gpu|intel graphics|radeon graphics|llvmpipe
    - 集显|核显|集成显卡|内显|核心显卡|780m|680m|610m .. <high>|<used>|<usage>|在跑|在动 ! 能|可以 .. 吗
    - <used>|跑在|跑到|加载到|选|走|分到 .. 集显|核显|集成显卡|内显|旧卡|亮机卡
    - gpu 0 .. <high> ... gpu 1 .. <zero>|没动静|动静 && laptop|notebook|task manager|笔记本|任务管理器
pattern.partly_on_cpu:
  'true':
    - part|some|half|third|quarter|most|rest|remainder|remaining|few|portion|several .. layer|model|weight|it|module|parameter
      .. on|in|to|into .. <cpu>|<ram>|disk
    - rest|remainder|part|half|layer|weight|module|parameter + on|in|to|into|goes to|go to|run on|stay on|stay in|end
      up on|land on + <cpu>|<ram>
    - offload*|spill*|overflow*|swapped .. to|into|onto|on .. <cpu>|<ram>|disk ! cache
    - partial*|partly .. offload*|on gpu|on cpu|loaded|in ram|in vram
    - cpu offload*|cpu gpu split|gpu cpu split|% cpu gpu|hybrid inference
    - model|it|weight .. no longer fit|not fit|not fully fit ! so that|to fit
    - model|it|weight .. too big for|larger than|bigger than .. <vram>|<gpu>
    - 部分|一半|剩下|其余|几层|一些 .. <cpu>|<ram>
    - 卸载|offload|放|分|溢出|挤 + 到|在|进 + <cpu>|<ram>
    - 混合推理|显存放不下|显存装不下|cpu和gpu混合|cpu gpu混合
    - mix|mixture|both|combination|split .. <cpu> + and + <gpu> ! <usage>|idle|low ! backend|package|build
    - only .. layer .. fit|offloaded|on gpu|go to gpu|loaded ! 0|zero|no
    - part|some|half .. layer .. in|on .. <vram>|<gpu>
pattern.plateaus:
  'true':
    - only|at most|no more than|never more than|up to .. 2|3|4|5|6|8|10|12|16|32|two|three|four|few .. at time|at
      once|running|run|concurrent*|in parallel|simultaneous*|active ! parameter|expert ! b + active
    - rest|remaining|extra|excess|additional|fifth|third .. <wait>
    - running|batch size|concurrency|active request .. stay at|stuck at|cap|capped|never exceed*|never goes above|never
      above|top out|limited to|not exceed* ! at|above + 1
    - throughput|total|qps|rps .. plateau*|flat*|level off|top out|saturat*|cap|capped|stop growing|stop increasing|stop
      scaling|not increase|not grow|not scale|not rise|stay same
    - waiting|pending|queue .. grow*|pile*|piling|build up|climb*|long
    - 最多|只有|只能 .. 同时|并发|在跑|在运行|running ! 一个|1个|核|cpu|gpu|卡
    - 吞吐 .. 上不去|不再|不增|不涨|不变|没有提升
    - concurren*|client|user|并发 ... no more|no further|no extra|no additional|same + throughput
    - running .. and .. waiting|pending|queued
    - never|not .. more than .. <request> .. at once|concurrent*|in parallel|at same time
pattern.power_capped:
  'true':
    - power limit*|power cap*|tdp|tgp|power target .. lower*|reduc*|set|down|cut|of|at|to ! default|stock|max*|rais*|sw
      power cap
    - capped|limited|restricted|locked|cap|limit .. at|to .. w|watt
    - power limited|power capped|power brake|nvidia smi pl|undervolt*
    - 功耗|功率 .. 限制|限到|限在|锁|调低|调到|上限设|墙
pattern.quantized_slower:
  'true':
    - <quantized> ... slower|longer|behind|worse|<no_gain>|half|只有 ... <unquantized> ! <unquantized> .. slower
    - <quantized> .. slower|<no_gain>|更慢|变慢|反而|还慢 ! than + <engine> ! <quantized> + cache|kv ! <quantized> ... of|than|和|跟
      + 4 bit|int 4|int 8|8 bit
    - <unquantized> .. <faster> && <quantized>
    - <worse>|<no_gain> .. after|with|when|once .. <quantized> ! <quantized> + cache|kv ! same + <quantized>
    - <quantized> ... 比|不如|没有 .. <unquantized> ! <unquantized> .. 快多 ! 比 .. <unquantized> .. 快
    - 量化 + 后|之后|以后|完 ... <worse>|<no_gain>|反而|慢 ! 仍|依然|依旧|照样 .. 慢
    - <quantized> & save*|less|reduc*|lower*|省|少|降 & memory|<vram> ... but|但|yet ... <bad>|<no_gain>
    - expect*|hop*|thought|以为 ... <quantized> ... but|但|结果 ... <bad>|<no_gain>
    - <quantized> ... 耗时|时间 .. <unquantized> .. 倍
    - 换成|切换成|改成|改用 .. <quantized> ... <worse>
pattern.quotes_log_average:
  'true':
    - avg generation throughput|average generation throughput|avg throughput|avg prompt throughput|gen throughput
    - log|console|logger|日志|控制台 .. show*|say|said|report*|print*|显示|里|中|打印|看 ... throughput|吞吐|avg|average|平均
    - throughput|吞吐 .. in|from|according to .. log|console
    - first|last .. interval|log line|line of log
pattern.ram_full:
  'true':
    - <ram> .. full|maxed|max out|exhaust*|filled|fill up|100%|99%|98%|95%|used up|run out|满|爆|耗尽|不足|不够|用完 ! gpu
      + ram|内存|记忆体 ! 共享|<gpu> .. 内存 ! 插满|通道
    - fill*|max out|maxed out|exhaust*|out of|use all|using all|eat all|not enough|占满|吃满|耗尽 .. <ram> ! gpu + ram|内存|记忆体
      ! rather than|instead of
    - swapping|swap usage|swap file|swapfile|swap space used|pagefile|thrash*|memory pressure|kswapd*|page fault|oom
      killer ! pressure .. green|low|normal ! swapping .. model|<gpu>|board|cable|for|to|between|out|in ! since|after|by|tried
      + swapping
    - page file .. <high>|<used>|grow*|fill*|usage ! context|mode
    - swapping + to|in|out + disk|ssd|and
    - into|hit*|us*|fill*|heavy|lot of|gb of + swap
    - swap .. <high>|<used>|grow*|fill*|gb|climb*
    - whole|entire + system|machine|computer|mac|macbook|pc|desktop|laptop|os .. <hang>|crawl*|lag*|stutter*|sluggish|unusable
    - system|computer|mac|macbook|pc|desktop|laptop|mouse|cursor|pointer + freez*|froze*|lag*|stutter*|become unresponsive|lock
      up
    - 交换区|交换分区|交换空间|虚拟内存|页面文件|爆内存|内存压力
    - 电脑|系统|整机|鼠标|整台 .. 卡死|卡顿|死机|卡住|卡到
    - 整个电脑|整台机器|整台电脑|整个系统|整机 + 卡
    - memory .. at|above|over + 90%|91%|92%|93%|94% ! <gpu>|<vram>
  'false':
    - plenty of|enough|free + <ram>
    - <ram> .. free|to spare|充足|够用|还剩
pattern.reloads:
  'true':
    - model|weight|it|runner|checkpoint .. reload*|re load*|unload*|evict*|loaded again|load again|loading again|load
      from scratch ! until|unless .. reload*|unload* ! reload* .. cure*|fix*|help*|restor*
    - reload*|re load*|unload*|evict* .. model|weight|<each>|between|from disk ! after|until|unless + reload*|unload*
      ! reload* .. cure*|fix*|help*|restor*
    - load|loaded|loading|instantiat*|initializ* .. model|weight|checkpoint|pipeline|shard ... <each> + <request>|time
    - <each> + <request>|time|new ... load|loading|loaded + model|weight|checkpoint|pipeline|again|into
    - <vram>|memory .. empt*|freed|released|cleared|drop to zero|drop to 0|goes to zero|fall to zero ... between|after
      each|after every|again|refill*
    - 重新加载|重新载入|重复加载|反复加载|再次加载|重载模型|被卸载|自动卸载|重新load|又加载
    - <each> ... 加载|载入 + 模型|权重|一次|一遍 ! 每次 + 启动|重启|开机
    - <vram> .. 释放|清空|归零 ... 再|又|重新
    - load duration|load time|加载时间|加载耗时 & each time|every time|every request|each request|every call|each call|每次
    - load|loading|loaded .. it|model|weight ... again ! tried
    - weight|model|checkpoint .. read|loaded|copied|initializ* ... again|afresh|anew ... <each>
    - ollama ps .. empty|nothing|no model ... after|between
    - 每 .. 一次|一句|一个 ... 加载|载入 ! 每 .. 启动|重启|开机
    - model|weight .. disappear*|vanish*|leave|removed|dropped|gone|freed .. <vram>|memory|<gpu>
    - 卸载 .. 再|又|重新 .. 加载
    - runner|model|backend .. stopped|killed|shut down|torn down ... between|after each|after every
    - start|started|starting|launch*|spin up .. model .. again ... <each>
    - shut*|stop*|kill* .. model ... start*|load* .. again ! i + shut*|stop*|kill*
    - checkpoint|shard|weight|model + load|loading + on|for|at|in + <each>
    - <vram>|<ram> .. up|rise*|fill* ... back down|back to zero|back to 0|down again
    - <vram>|<ram> .. drop*|empt* ... refill*|fill up again
pattern.remote_storage:
  'true':
    - nfs|smb|cifs|samba|nas|efs|s3fs|gcsfuse|fuse|ceph*|lustre|sshfs|juicefs|9p|drvfs|virtiofs|mnt c|mnt d|mnt
      e|hdd|pvc|sd card
    - network|networked|remote|shared|external|usb|spinning|mechanical|hard|cloud|mounted|window + drive|disk|storage|share|volume|filesystem|file
      system|mount|folder
    - bind mount*|object stor*|persistent volume|google drive|mounted from
    - 机械硬盘|机械盘|网络存储|网络盘|网盘|共享存储|共享目录|挂载|移动硬盘|u盘|对象存储|外置硬盘
pattern.repeats_prefix:
  'true':
    - same|identical|shared|common|fixed|static|constant|unchanged|repeated .. prefix|system prompt|system message|preamble|document|instruction|beginning
    - prefix|system prompt|system message|preamble|document .. same|identical|shared|never change|not change|unchanged|repeated
    - multi turn|multiturn|follow up|chat history|conversation history|only last|only question|only end
    - 前缀|系统提示词|system prompt|开头 .. 相同|一样|不变|固定
    - 多轮|历史对话|对话历史|历史记录|追问
    - roleplay|role play|long chat|long conversation|each new message|every new message|each turn|every turn|next
      turn|second turn|每轮
    - same|identical|相同|同样|同一 .. prompt|<request>|tool definition|tool schema|context|提示词|问题 & again|repeat*|twice|second
      time|every call|each call|every request|each request|重复|再次|第二次|每次
    - shar*|common|same|identical|fixed .. prefix|system prompt|preamble
pattern.reprocesses_prompt:
  'true':
    - reprocess*|re process*|re evaluat*|reevaluat*|recomput*|re comput*|re read*|reread*|re ingest*|re prefill*|recalculat*
      & <context>|prefix|everything|token ! preempt*|preemptionmode ! <each> + token|new token
    - cache .. <not> .. reused|hit|reuse|kept
    - cache hit|hit rate|命中率 .. 0%|0.0|zero|0|low|低|为0
    - 重新 + 处理|计算|算|评估|预填充|prefill|读 & <context>|前缀|全部|整个|<each>
    - 缓存 .. <not> .. 命中|复用|生效
    - go through|goes through|process*|evaluat*|read*|ingest*|prefill* .. all|whole|entire|full|everything ... again|from
      scratch|from beginning|from start
    - <each> .. message|turn|reply|request ... process*|evaluat*|prefill* .. whole|entire|full|all
    - <first_token> .. not improve|never improve|no faster|not drop|not faster|same|没有变快|没变快|一样 & same|identical|repeat*|second
      time|相同|同样|重复|第二次 ! as + <generation>
    - <first_token> & each time|every time|every turn|each turn|每轮 && same|history|conversation|chat|agent|对话
    - n past|cached token|cache n .. 0|zero
    - whole|entire|full|all|整个|全部|完整 .. prompt|context|history|conversation|提示词|上下文|历史 & again|from scratch|重新|每次|每轮
      ! <each> + token|new token
    - whole|entire|full .. prompt|context|history|conversation & <each> + <request>|time|turn
    - prompt caching|prompt cache|prefix caching|prefix cache|context shift*|缓存 .. not work*|no effect|broken|ignored|不生效|没生效|失效
    - full|complete|whole + prefill|prompt eval*|prompt processing|re evaluation & <each>|again|always
    - redo*|repeat*|restart*|rerun* .. prompt processing|prefill|prompt eval*
    - prompt|context|history .. process*|evaluat* + again|from scratch
    - work* through|go through|goes through|chew* through .. prompt|context|history + again
    - cached|reused + count|token|prefix .. stay at|stuck at|never grow*|not grow*
    - whole|entire|full .. story|text|token .. processed|evaluated + again
    - 从头 + 处理|算|计算|读 & <each>|每句
    - <each> + turn|message|reply ... count*|goes|go|run .. through + all|whole|entire
pattern.restart_helps:
  'true':
    - <restart> .. fix*|help*|restor*|solv*|resolv*|cure*|buy|bring*|brought|clear*|recover*|reset|get it back|make
      it fast
    - until|unless|have to|has to|need to|must|requir*|only fix|only way|workaround .. <restart>
    - <restart> ... 恢复|解决|又快|好|又正常|才行|又能
    - 只能|必须|需要|只有 .. <restart>
    - freshly started|freshly restarted|fresh start|right after restart*|right after boot*|after fresh|刚启动|刚重启|刚开机
      & <fast>|<used> && later|then|after|之后|后来|过
    - <restart> .. 恢复|解决|有用
pattern.server_freezes:
  'true':
    - health*|heartbeat|ping|liveness|readiness|websocket|status|metric|doc page ... <hang>|<wait>|fail*|disconnect*|miss*
      ! num request ! first user|first request|shard|weight
    - other|all|every|any|unrelated|simple|trivial .. route|endpoint|api|page|handler|coroutine .. <hang>|<wait>
    - whole|entire + server|service|app|application|api|bot|process|backend .. <hang>
    - server|service|app|api|bot|backend|ui .. <hang> ... while|during|until|whenever|when
    - <hang> .. event loop|whole server|entire server|other route|other endpoint|whole app|entire app|main thread
    - 健康检查|心跳|探针|探活|其他接口|其它接口|别接口|所有接口|整个服务|其他路由|其他页面 ... <hang>|<wait>|失败|断|不通|访问不
    - miss*|lose|lost|drop*|fail* .. heartbeat|health check|liveness|ping
    - no other + route|endpoint|request|page .. answer*|respond*|work*|served
    - 连 .. 页面|首页|docs|文档|健康检查|接口 .. 不开|不了|<hang>
    - during|while|whenever|when|期间|时 & <hang> & health*|get|route|endpoint|load balancer|probe|ping|page|其他|其它|别
      ! whole machine|whole mac|whole computer|whole system|whole pc ! thought block|think block|code block
    - serv*|answer*|handl*|process* + nothing else|no other|no one else
    - while|during|until ... v 1 model|health*|route|endpoint|status|metric .. not answer*|not respond*|<hang>
    - unrelated|other + <request>|route|endpoint .. held up|held|<wait>|delayed
pattern.setting_slower:
  'true':
    - <worse> .. once|when|after|as soon as + i|we + add*|enabl*|turn* on|switch* on|set|pass* ! <gpu>|<many>|thread
    - slower|worse .. with ... than + without|with ! <gpu>|<engine>|model|thread|b
    - enabling|turning on|switching on|activating ... make|cut|drop|halve|slow* .. <worse>|speed|throughput|down
    - 开启|打开|启用|加上 ... 后 .. 变慢|更慢|下降|反而慢|减半 ! 卡|并发|线程
    - <worse> ... with ... on + compared with off|than off|than with it off|versus off
pattern.shared_memory_used:
  'true':
    - shared + gpu memory|gpu ram|gpu mem|vram|video memory|system memory|graphics memory
    - shared memory|shared ram & <gpu>|<vram>|task manager|dedicated|window|spill* ! shm|ipc|docker
    - dedicated ... shared
    - sysmem fallback|system memory fallback|memory fallback|gtt
    - 共享 + 显存|gpu内存|内存|gpu记忆体|记忆体
    - 共用 + gpu记忆体|记忆体|显存
pattern.since_fine_tuning:
  'true':
    - after|since|with|once|adding|loading|applying|enabling|attaching .. <tuned> ... <worse>|half|twice as long
      ! without .. <tuned> .. <worse>
    - <tuned> ... <worse>|half|more|twice ... base|original|stock|vanilla|without|untuned|before|plain
    - <worse>|slow .. after|with|since|when .. <tuned>
    - half speed|<worse> ... without + <tuned>
    - <tuned> ... 比|相比|只有 ... 原|基座|底座|基础|base|之前|微调前|sft && <bad>|只有
    - <tuned> .. 后|之后|以后|完 ... <bad>|耗时
    - 原模型|基座|原始模型|微调前|不加lora|不带lora ... <fast> && <tuned>
    - base model|original model|原模型|基座 & <worse>|<faster> && <tuned>
    - <tuned> .. cost*|add*|cut*|reduc*|lower* ... speed|latency|throughput|per token|%
    - <tuned> ... slower than
    - <tuned> ... 比 ... 慢 ! 比 + <engine>
    - before + <tuned> ... now|after
pattern.since_hardware_change:
  'true':
    - mov*|swap*|switch*|chang*|replac*|migrat*|upgrad*|transplant*|reseat* ... board|motherboard|mainboard|slot|chassis|riser|enclosure
    - mov*|migrat*|switch* ... to|into .. new|another|different|other .. machine|server|box|host|pc|rig|node|case|platform
    - 换|更换|迁移|挪|搬|改插 .. 主板|插槽|槽位|机器|服务器|机箱|平台|电脑
    - <worse> .. after|since .. <ram>|board|bios + <upgrade>
pattern.since_larger_context:
  'true':
    - <raised>|set|setting|chang* .. <context_setting> ! as .. context ! tried|no difference|试过 ! lower*|reduc*|smaller|small
    - <context_setting> .. <raised>|设为|设成|改成|改为|调到|开到|设置为|设置成 ! as .. context ! 随着|试过|调小|改小 ! <worse> .. context
    - at|with .. k + <context_setting> ... <fast> && at|with .. k ... <bad>
    - num ctx|n ctx|context size|context length|context window ... <bad> && stock|default|默认
    - num ctx|n ctx|context size|context length|context window|max model len ... slower ... than
    - <fast> .. at|with + default|small|smaller .. <context_setting>
pattern.since_upgrade:
  'true':
    - after|since|following|ever since .. <upgrade> ! not + slow|slower ! <upgrade> .. driver|<hardware> ! driver
      .. <upgrade> ! <upgrade> ... faster|fixed ! <hardware> + <upgrade> ! first + <request>|time ! <upgrade> +
      step
    - <upgrade> ... <worse>|since then|now|no longer|stopped ! <upgrade> .. driver|<hardware> ! driver .. <upgrade>
      ! tried|试 ! <upgrade> + step|itself|phase
    - <bad>|broke* .. after|since|with|in|on|from .. <newer> .. <version>|<engine> ! even|both|tried
    - <newer> .. <version>|<engine>|master|main ... <worse>|no longer ! tried|试 ! <newer> + <version> + of .. model
      ! previous generation|previous model ! new build .. than expected
    - <older> .. <version>|<engine> ... <fast>|<faster>|gave|got|worked ! <older> .. driver ! <older> + pc|machine|computer|laptop|<gpu>
    - <fast>|<faster>|worked|work .. in|on|with|until|up to|before .. <older>|<upgrade>|<version> ! <older> + pc|machine|computer|laptop|server|box|model|<gpu>|<cpu>
    - downgrad*|roll back|rolled back|rolling back|revert*|going back|went back|go back|pinning .. <version>|<older>|to|fix*|restor*|help*
    - regression|regressed|bisect*|性能回退|性能倒退|性能退化
    - since|starting with|starting from|starting in|as of .. version ! driver|cuda ! since + it|i|we|they|that|this
    - from + version + on|onward*|through|up
    - <upgrade>|换成新版|换到新版 ... <bad>|后 ! 驱动|driver ! <upgrade> .. <hardware> ! <upgrade> + step|itself|phase ! <hardware>
      + <upgrade> ! 试|还慢|依然|仍然 ! <upgrade> ... 解决|变快
    - version ... <fast>|<faster>|worked ... version ! driver|python|binding|mlx|gguf|<quantized>|<tuned>
    - version ... <worse>|slow ... version ! driver|python|binding|mlx|gguf|<quantized>|<tuned>
    - version + <fast>|worked ! driver|mlx|gguf|<quantized>|<tuned>|<newer>|python|cli ! b|m|small*|large*|<cpu>|<gpu>|web|online|hosted
      + version
    - from|从 .. version ... to|到 + version ! driver|驱动|cuda ! faster|fixed
    - <older> + <version> ... <newer>|now && tok/s|tokens/s|t/s|tps|<bad>
    - start*|began|begin*|happen*|appear*|introduc* .. with|after|in|since .. <upgrade>|<version> ! driver|starting
      in|start script|docker image
    - <newer> .. <version> ... took|got ... now
    - last few|recent|last couple .. release|version|build|update ... <worse>
    - version ... version .. and .. after|later|newer|up
    - after|since .. pull*|merg*|rebuil*|sync* .. master|main|latest|upstream
    - since .. change|commit|patch|refactor* && not .. before
    - <worse>|lower .. since ... pr|pull request|commit|patch
pattern.slow_loading:
  'true':
    - loading|startup|start up|load time|model load|load duration|加载|载入|启动 .. <slow>|minute|分钟 ! after|once|加载后|加载完|启动后
      ! 加载|载入|启动 .. 后|<request> .. <slow>|分钟 ! 启动 + 模型
    - loading|reading + model|weight|checkpoint|shard|gguf|safetensor ... <slow>|minute ! after|once + loading
    - <slow>|minute|min|hour .. to load|to start up|to come up|to initializ*|to become ready|to read weight
    - load|loaded|loading ... mb/s|mib/s ! <generation>
    - load|loaded + in .. second ... but|while .. take|took|need .. minute
    - once|after + loaded|it loaded|model loaded|loading ... <fast> && <slow>|minute
    - 启动|加载|启动到能回答 .. 要|需要|花 .. 分钟|小时 ! 启动后|加载后|加载完|第一次|首次 ! 启动|加载 .. 问题|一句|一条|一轮|一个 .. 要|需要|花
    - not ready|ready|available|up .. until|after|only after .. minute ... launch*|start*
    - loading|reading + model|weight|checkpoint|shard .. take|took ... hour|minute
    - 权重|模型文件|模型 .. 读取|加载|载入 .. <slow> ! 加载后|加载完
    - <slow> .. before|until|for .. model|weight .. loaded|load|ready|come up
    - service|server|container|pod .. take|took|need .. hour|minute + to start ! start + generat*|answer*|respond*|writing|stream*|reply*
pattern.switches_models:
  'true':
    - switch*|alternat*|swap|swapping|toggl*|rotat* .. between .. model
    - switch*|alternat*|swap|swapping + model
    - embedding|embed|rerank* & chat model|llm|generation model|main model & alternat*|switch*|evict*|unload*|swap*|reload*|then
    - different|another|varying|changing|change + num ctx|context size|context length|option|parameter & <request>|client|app
    - 模型 .. 切换|交替|轮流
    - alternat* + between && two|different|both .. model
    - ollama ps|模型 ... 来回换|来回切
pattern.thinking:
  'true':
    - think section|think part|thought process|thinking mode|thinking phase|thinking block|thinking token|think
      tag|think block|enable thinking|reasoning token|reasoning content
    - reasoning model|thinking model|reasoning effort|chain of thought|reasoning trace|reasoning phase|hidden reasoning|hidden
      thinking
    - model|it .. think|thinking|reasoning ! i|we|me|you|us + think|thinking
    - 先想|想半天|想很久|思考|深度思考
    - answer|reply|output .. start with|begin with .. okay|let me think|hmm
    - output|token|time|response .. reasoning|thinking ! i|we + thinking
    - 推理过程|推理链|推理内容 & 输出|长 ! 推理过程中
pattern.vram_empty:
  'true':
    - <vram> .. empty|stay at 0|at 0|unused|untouched|zero|0%|barely|hardly|flat|unchanged|not change|not move|not
      increase|not rise|not go up|not used|not fill*|few hundred ! between|after each|after every ! half|third|quarter|gb|partly|部分
      .. <vram>|empty|unused ! <vram> .. half|third|partly ! again|gtt|shared
    - no|zero|barely any|hardly any|little + <vram> ! no|little + <vram> .. left|free|available|issue|problem|to
      spare|spill*
    - <vram> .. 没有占用|没占用|不占|没变化|没有变化|没动|不动|为0|为零|没用|没有使用|几百m|不涨|没涨|几百兆|没有任何变化|一直0|一直空
    - nothing|little|few hundred mb|few hundred mib .. allocated|loaded into|loaded on|on card|on gpu ! else
    - no + memory .. allocated|used .. on + it|<gpu>
pattern.vram_full:
  'true':
    - <vram> .. full|maxed|max out|exhaust*|filled|fill up|at limit|at capacity|100%|99%|overflow*|used up|run out|满|爆|耗尽|不够|不足|用完|溢出
    - fill*|max out|maxed out|maxing out|exhaust*|exceed*|out of|use all|using all|take all|eat all|not enough|insufficient|占满|吃满|超出|超过
      .. <vram> ! 换 ... 爆
    - model|it .. fill|filling + <gpu>
  'false':
    - <vram> .. free|to spare|left|headroom|half|空着|剩|富余|充足|够用
    - plenty of|enough|spare|free|half of|lot of free + <vram>
pattern.was_faster:
  'true':
    - <fast> + until ... now .. <bad>
    - <version> + before .. gave|got|ran|<fast>
    - <older> + <version> .. <fast>|steady|stable
    - used to .. <fast>|<faster> ! if|whether
    - of|than + what it used to|it used to|they used to|before & <worse>|%|run ! <faster>
    - lately|recently|since yesterday|since last week|since today|day ago|week ago|last week ... got|gotten|became|become|turned|gone
      .. <bad>
    - 最近|这两天|这几天|今天 ... 变慢|慢下来|掉速
pattern.worse_under_load:
  'true':
    - <many> ... <worse>|slow*|慢|卡顿|spike*|explod*|飙升 ! <many> .. <fast> ! 单并发|1并发|并发1|并发为1|concurrency 1|concurrency
      of 1
    - <bad>|spike* .. <many> ! even
    - single|one|lone + <request>|user|client|stream .. <fast>
    - <fast> .. for|with|at + single|one|1 + <request>|user|client|stream
    - <fast> .. alone|on own|by itself|at low load|at low concurrency|under light load
    - batch|batch size .. <raised>|加到|of 4|of 8|above ... <worse>
    - <raised> .. batch|concurrency|user|client ... <worse>
    - 单并发|单请求|单个请求|单用户|单人|一个人用|单条|单路 .. <fast>
    - with|at|under|beyond|above .. user|client|connection ... <worse>|preempt* ! one|single|1 + user|client
    - <worse> .. with|as .. number of|more .. user|client|<request>|connection ! token
    - higher|high|more|rising|increasing + concurrency|load|traffic|qps ... ttft|latency|<bad>|time out|timeout
      ! <gpu>|<cpu> .. load
request.streaming:
  'false':
    - non stream*|nonstream*|非流式|不流式
    - stream|streaming + false|off|disabled
  'true':
    - stream|streaming + true|on|enabled|request|response|mode|api|endpoint|output|client
    - 流式|串流
sampling.constrained:
  'true':
    - grammar|gbnf|with schema|pydantic schema|outlines library|json output|json schema|json mode|json format|format
      json|response format|xgrammar|lm format enforcer|logit processor
    - guided|structured|constrained + json|decoding|output|generation|regex|choice|response|sampling
    - 结构化输出|约束解码|引导解码|语法约束|json模式|json格式
speculation.enabled:
  'true':
    - speculative|spec decod*|draft model|mtp|eagle|medusa|assistant model|assisted generation|prompt lookup|lookahead
      decod*|ngram|n gram|推测解码|投机|草稿模型
symptom.first_token:
  'true':
    - <first_token> .. <bad>|high|take|took|taking|only|delay*|latency|wait*|after|second|minute|要|需|等|高|延迟|久 !
      <first_token> .. <fast>
    - slow|slower|long|high|poor|terrible|wrong with|up with .. <first_token>
    - <wait>|delay*|pause*|second|minute|take|took|<slow>|秒|分钟 ... before|until|till|for|才 .. <first_token>
    - <wait>|delay*|pause*|second|minute|<slow>|秒|分钟 .. before|until|till|to|才 .. start|begin|starting|开始 ! second
      request|next|下一
    - <wait>|delay*|pause*|second|minute|<slow> .. before|until .. anything|any output|any text|any token|output
      appear*
    - load|loading|startup|start up|加载|载入|启动 + model|time|weight|模型|速度|时间 .. <slow>|take|took|要|需要
    - loading|startup|start up|加载|载入 .. <slow>|take minute ! after loading|加载后|加载完
    - <slow>|minute|second .. to load|to start|loading
    - first + <request> .. <slow>|take|took && <fast>
    - 第一次|首次 .. <slow>
    - 等|要|过 .. 秒|分钟|久|半天 .. 才 + 有反应|有输出|有响应|出|回答|开始
    - every|each + turn|message|reply|question .. pause|<wait> ! <wait> .. finish*|complet*|whole|end
    - second|minute + of nothing|of silence
    - nothing|no output|silence|blank|empty screen|spinner ... for .. second|minute|long ... then
    - <first_token> ... second|minute|each time|never improv*|not improv* ! <first_token> .. <fast>|ms|under
    - <first_token> + 5|6|7|8|9|10|12|15|20|30|40|60 ! t/s|tok/s|tokens/s|ms
    - 开始前|开始之前 .. 等|卡|<slow>
  'false':
    - <first_token> .. <fast> ! <first_token> .. <fast> .. at first|for|until|before|with|on|in ! <gpu> .. off|disabled
symptom.generation:
  'true':
    - <generation> .. <bad> ! <first_token> .. <bad> ! before .. <generation> ! 生成 .. 之前|前
    - slow|slower|poor|low + <generation>|token generation|text generation
    - generation speed|generation rate|生成速度|输出速度|解码速度 .. <low>|only|只有|才
    - token|text|word + come|appear|arrive|print ... <slow>
    - word by word|character by character|word at time|letter at time|trickl*|一个字一个字|一字一字|蹦字|往外蹦|挤牙膏 ! not|no|instead|不|没
    - <each> + token|decoded token|output token|word|character .. take|took|cost|need|要|需要
    - loading|prefill|prompt processing + and + inference|generation ... <bad>
    - token|word .. every .. second
  'false':
    - <generation>|generation speed|decode speed|generation itself|生成速度|解码速度|输出速度|token + <fast> ! <fast> .. at
      first|for|until|before|with|on|in|when ! <older>|used to|<upgrade>|make|want|how ! first token + <fast>
    - once|after .. start*|begin*|loaded|going|first token ... <fast>
    - 开始 + 输出|生成|吐字|回答 .. 后 ... <fast>
symptom.responsiveness:
  'true':
    - server|service|api|app|application|endpoint|route|ui|interface|page|bot|health*|other request|服务|接口|界面|页面|其他请求
      .. <hang>
    - event loop|heartbeat|liveness|readiness|health check|healthcheck|事件循环|心跳|健康检查 & <hang>|fail*|miss*|<wait>|失败
    - other|其他|别 + <request>|route|endpoint|api|接口 .. <wait>
    - <request>|output|text|token|chunk|everything|it|stream .. in one piece|all at once|in one go|in one chunk|in
      one burst ! send|sent
    - 一次性 .. 返回|输出|出来|显示|吐
    - nothing|no output|no text ... until .. whole|entire|full|complete*|finish*|done|end
    - get|receiv*|arriv*|come ... in one lump|in one piece|all at once|in one go
    - 等 .. 全部|完全|整个 .. 完 .. 才
symptom.throughput:
  'true':
    - <many> & <bad>|<wait>|throughput|in total|吞吐|上不去 ! <many> .. <fast> ! 单并发|1并发|并发1|并发为1|concurrency 1|concurrency
      of 1
    - single request|one request|one user|single user|单并发|单请求|单个请求 .. <fast> ... <many>|<bad>
    - total|aggregate|overall|combined|总|整体 + throughput|吞吐
    - throughput|吞吐 & batch*|client|user|request|worker|批量|请求
    - <request>|user|client .. queue*|queuing|pile up|piling up|piled up|back up|排队|堆积|积压
    - batch job|bulk|offline batch|批量|跑批|批处理
    - <many> ... one at time|one after|one by one|sequential*|at time|串行
    - two|2|several|multiple|second + client|user|request|caller ... <wait>|after first|after previous|until first
weights.device_unset:
  'true':
    - 没有|没|未 + 指定|设置|传 + device
weights.dtype:
  fp32:
    - load*|run*|weight|model|dtype|加载|用|精度 .. fp32|float32|full precision|单精度|全精度 ! than|compute|比
weights.dtype_unset:
  'true':
    - without|not|no|没有|没|未 .. torch dtype|dtype
work.kind:
  agent:
    - coding agent|claude code|cline|roo code|kilo code|opencode|openclaw|hermes agent|openhands|aider|codex|编程智能体|编程助手
  images:
    - <picture>
  retrieval:
    - rag|<retrieval_step>|pdf|summariz*|summaris*|my document|文档问答|长文
