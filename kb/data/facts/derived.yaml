# What the catalogues and the speed model work out from the other facts.
gpu.label:
  type: text
  label: {en: "GPU, as catalogued", zh: 目录中的显卡}
gpu.cards:  # gpu.count, or a count in the name ("2x 3090"), or the cards that tensor parallelism uses
  type: number
  label: {en: Cards counted, zh: 计入的显卡数}
gpu.largest_model_b:  # not known for shared memory or for cards that differ
  type: number
  label: {en: "Largest model that fits at 4 bits, in billions", zh: 4bit 下能放进显存的最大模型（十亿参数）}
gpu.vendor:
  type: choice
  choices: [nvidia, amd, intel, apple]
  label: {en: GPU maker, zh: 显卡厂商}
gpu.capability:  # NVIDIA only
  type: number
  label: {en: Compute capability, zh: 计算能力}
gpu.vram_gb:
  type: number
  unit: GB
  label: {en: VRAM per card, zh: 单卡显存}
gpu.bandwidth:
  type: number
  unit: GB/s
  label: {en: Memory bandwidth, zh: 显存带宽}
gpu.tdp_watts:
  type: number
  unit: W
  label: {en: Rated power, zh: 额定功耗}
gpu.laptop:
  type: bool
  label: {en: A laptop GPU, zh: 笔记本显卡}
gpu.unified:
  type: bool
  label: {en: The GPU shares system RAM, zh: GPU 与系统共用内存}
gpu.passive:
  type: bool
  label: {en: The card has no fan of its own, zh: 显卡没有自带风扇}
gpu.virtual:
  type: bool
  label: {en: A virtual GPU, zh: 虚拟 GPU}
model.label:
  type: text
  label: {en: "Model, as catalogued", zh: 目录中的模型}
model.params_b:
  type: number
  unit: B
  label: {en: Parameters, zh: 参数量}
model.active_params_b:
  type: number
  unit: B
  label: {en: Parameters read per token, zh: 每个 token 读取的参数量}
model.layers:
  type: number
  label: {en: Layers, zh: 层数}
model.moe:
  type: bool
  label: {en: A mixture of experts, zh: 混合专家模型}
model.weights_gb:
  type: number
  unit: GB
  label: {en: Size of the weights, zh: 权重大小}
model.cache_gb:
  type: number
  unit: GB
  label: {en: KV cache at the set context size, zh: 按所设上下文计算的 KV 缓存}
model.fits_in_vram:  # all cards together, with a small context; unknown when too close to call
  type: bool
  label: {en: The weights fit in VRAM, zh: 权重能放进显存}
model.fits_with_context:
  type: bool
  label: {en: Weights and the set context fit in VRAM, zh: 权重加所设上下文能放进显存}
model.fits_one_card:
  type: bool
  label: {en: The weights fit one card, zh: 权重能放进单张显卡}
model.fits_at_16_bits:
  type: bool
  label: {en: The model would fit at 16 bits, zh: 模型以 16 位精度能放进显存}
model.fits_at_4_bits:
  type: bool
  label: {en: The model would fit at 4 bits, zh: 模型以 4 位精度能放进显存}
format.label:
  type: text
  label: {en: "Format, as catalogued", zh: 目录中的格式}
format.bits:
  type: number
  unit: bits
  label: {en: Bits per weight, zh: 每个权重的位数}
format.family:  # only when certain: a bare "4-bit" or "int8" leaves it unknown
  type: choice
  choices: [fp32, fp16, bf16, gguf, gptq, awq, bnb4, bnb8, fp8, int8, fp4, exl2, mlx]
  label: {en: Kind of format, zh: 格式类别}
speed.observed:  # generation alone, from speed.reported, speed.logged or tokens over seconds
  type: number
  unit: tok/s
  label: {en: Speed per request, zh: 单请求速度}
speed.expected:  # per request, at this concurrency and context
  type: number
  unit: tok/s
  label: {en: Expected speed, zh: 预期速度}
speed.low:
  type: number
  unit: tok/s
  label: {en: Low end of the expected range, zh: 预期范围下限}
speed.high:
  type: number
  unit: tok/s
  label: {en: High end of the expected range, zh: 预期范围上限}
speed.slow_below:
  type: number
  unit: tok/s
  label: {en: Speed under which this setup is slow, zh: 低于此速度即为偏慢}
speed.best:  # never under speed.high
  type: number
  unit: tok/s
  label: {en: Speed with the best engine and format, zh: 最佳引擎和格式下的速度}
speed.limit:  # bandwidth over the bytes that this format reads per token
  type: number
  unit: tok/s
  label: {en: Limit of the card, zh: 显卡上限}
speed.expected_with_prompt:
  type: number
  unit: tok/s
  label: {en: Expected speed with the prompt's time, zh: 含提示词时间的预期速度}
speed.gap:
  type: number
  unit: ×
  label: {en: Expected over observed speed, zh: 预期速度与实测速度之比}
speed.on_cpu:  # needs only the model
  type: number
  unit: tok/s
  label: {en: Likely speed on a CPU alone, zh: 仅用 CPU 时的大致速度}
speed.with_offload:
  type: number
  unit: tok/s
  label: {en: Likely speed with the offload that was seen, zh: 按已知卸载比例估算的速度}
speed.prompt_expected:
  type: number
  unit: tok/s
  label: {en: Expected prompt speed, zh: 预期提示词处理速度}
speed.host_bound:
  type: bool
  label: {en: The host loop sets the healthy speed, zh: 正常速度由主机端循环决定}
speed.gpu_busy_percent:
  type: number
  unit: "%"
  label: {en: Share of a healthy step that is GPU work, zh: 正常情况下每步中 GPU 工作的占比}
first_token.expected:  # for the given prompt, or a short one
  type: number
  unit: s
  label: {en: Expected time to first token, zh: 预期首字延迟}
# The setup as it is configured, with its offload and its speculation.
speed.as_configured:  # unknown where the setup cannot run
  type: number
  unit: tok/s
  label: {en: Speed predicted for the present settings, zh: 按当前设置预测的速度}
speed.as_configured_low:
  type: number
  unit: tok/s
  label: {en: Low end of the range for the present settings, zh: 当前设置下的范围下限}
speed.as_configured_high:
  type: number
  unit: tok/s
  label: {en: High end of the range for the present settings, zh: 当前设置下的范围上限}
speed.configured_gap:  # near 1, the settings explain the speed
  type: number
  unit: ×
  label: {en: Speed predicted for the settings over observed speed, zh: 按设置预测的速度与实测速度之比}
speed.ram_percent:
  type: number
  unit: "%"
  label: {en: Share of a step that goes to system RAM, zh: 每步中花在内存上的时间占比}
speed.prompt_as_configured:
  type: number
  unit: tok/s
  label: {en: Prompt speed predicted for the present settings, zh: 按当前设置预测的提示词处理速度}
first_token.as_configured:
  type: number
  unit: s
  label: {en: First token predicted for the present settings, zh: 按当前设置预测的首字延迟}
memory.vram_gb:  # over all cards; above their size where the setup does not fit
  type: number
  unit: GB
  label: {en: Predicted VRAM, zh: 预测的显存占用}
memory.ram_gb:
  type: number
  unit: GB
  label: {en: Predicted system RAM, zh: 预测的内存占用}
memory.offloaded_percent:
  type: number
  unit: "%"
  label: {en: Predicted share of the weights in system RAM, zh: 预测放在内存里的权重占比}
setup.starts:
  type: bool
  label: {en: The engine starts with these settings, zh: 引擎能按这些设置启动}
setup.fits:  # with their offload; unknown when too close to call
  type: bool
  label: {en: These settings fit in VRAM and RAM, zh: 这些设置能放进显存和内存}
setup.context:  # one that holds the workload, if the settings were not seen
  type: number
  unit: tokens
  label: {en: Predicted context for one request, zh: 预测的单请求上下文长度}
setup.requests_held:
  type: number
  label: {en: Predicted requests held at once, zh: 预测可同时容纳的请求数}
setup.prompt_batch:  # llama.cpp and Ollama
  type: number
  unit: tokens
  label: {en: Prompt tokens in one batch, zh: 每批处理的提示词 token 数}
setup.one_slot_forced:
  type: bool
  label: {en: Ollama serves this model one request at a time, zh: Ollama 对这个模型一次只处理一个请求}
speculation.method:
  type: choice
  choices: [draft, mtp, eagle, ngram, unknown]
  label: {en: Method of speculative decoding, zh: 推测解码的方法}
speculation.gain:  # under 1, it slows this setup down
  type: number
  unit: ×
  label: {en: Predicted gain from speculative decoding, zh: 推测解码的预测加速比}
ram.bandwidth:  # rated, over all channels
  type: number
  unit: GB/s
  label: {en: RAM bandwidth, zh: 内存带宽}
ram.channels:  # only where the channels or the sticks were stated
  type: number
  label: {en: RAM channels, zh: 内存通道数}
guessed.shape:  # an unlisted model may also be a mixture of experts
  type: bool
  label: {en: The model's shape is a guess, zh: 模型结构是推测的}
guessed.engine:
  type: bool
  label: {en: The engine is a guess, zh: 引擎是推测的}
guessed.format:
  type: bool
  label: {en: The format is a guess, zh: 格式是推测的}
guessed.ram:
  type: bool
  label: {en: The RAM's speed is a guess, zh: 内存速度是推测的}
guessed.settings:  # neither a whole command nor a placement was seen
  type: bool
  label: {en: The engine's settings are a guess, zh: 引擎设置是推测的}
model.cache_kind:
  type: choice
  choices: [full, sliding, hybrid]
  label: {en: Kind of attention cache, zh: 注意力缓存的类型}
probe.prompt_expected:
  type: number
  unit: tok/s
  label: {en: Expected speed for the long test prompt, zh: 长测试提示词的预期处理速度}
probe.prompt_gap:
  type: number
  unit: ×
  label: {en: Expected prompt speed over the measured one, zh: 预期提示词速度与实测值之比}
probe.parallel_expected:
  type: number
  unit: ×
  label: {en: Expected speed-up of the test requests sent at once, zh: 同时发送测试请求的预期加速比}
probe.parallel_gap:
  type: number
  unit: ×
  label: {en: Expected throughput of those requests over the measured one, zh: 这些请求的预期吞吐量与实测值之比}
