# What a running engine says of itself, in its log, its metrics or its API.
layers.on_gpu:
  type: number
  label: {en: Layers on the GPU, zh: GPU 上的层数}
layers.total:
  type: number
  label: {en: Layers in all, zh: 总层数}
weights.gpu_percent:  # from ollama ps, buffer sizes without the input embedding, or a device map
  type: number
  unit: "%"
  label: {en: Share of the model on the GPU, zh: 模型在 GPU 上的比例}
weights.loaded_gb:  # over all devices
  type: number
  unit: GB
  label: {en: Size of the loaded weights, zh: 已加载权重的大小}
memory.needed_gb:
  type: number
  unit: GB
  label: {en: "Memory for weights, cache and buffers", zh: 权重、缓存和缓冲区所需的内存}
cache.size_gb:
  type: number
  unit: GB
  label: {en: Size of the KV cache, zh: KV 缓存大小}
cache.tokens:
  type: number
  unit: tokens
  label: {en: Capacity of the KV cache, zh: KV 缓存容量}
cache.used_percent:
  type: number
  unit: "%"
  label: {en: Peak use of the KV cache, zh: KV 缓存峰值占用}
cache.preemptions:
  type: number
  label: {en: Preemptions, zh: 抢占次数}
cache.prefix_hit_percent:
  type: number
  unit: "%"
  label: {en: Prefix cache hit rate, zh: 前缀缓存命中率}
queue.running:  # at the busiest moment
  type: number
  label: {en: Requests running, zh: 正在处理的请求数}
queue.waiting:  # at the busiest moment
  type: number
  label: {en: Requests waiting, zh: 排队的请求数}
queue.seconds:  # of an average request
  type: number
  unit: s
  label: {en: Time in the queue, zh: 排队时间}
speed.logged:  # only from lines that can be trusted
  type: number
  unit: tok/s
  label: {en: Speed per request in the log, zh: 日志中的单请求速度}
speed.window_average:
  type: number
  unit: tok/s
  label: {en: A window average with idle time in it, zh: 含空闲时间的窗口平均速度}
time.load_seconds:
  type: number
  unit: s
  label: {en: Time to load the model, zh: 模型加载耗时}
time.sampling_percent:
  type: number
  unit: "%"
  label: {en: Share of generation spent outside the model, zh: 生成过程中模型之外的耗时占比}
model.loads:  # by one running server
  type: number
  label: {en: Times that the model was loaded, zh: 模型加载次数}
build.has_gpu:
  type: bool
  label: {en: The build supports a GPU, zh: 程序支持 GPU}
build.backend:
  type: choice
  choices: [cuda, rocm, vulkan, metal, sycl, opencl, cpu]
  label: {en: Compute backend in use, zh: 正在使用的计算后端}
build.debug:
  type: bool
  label: {en: A debug build, zh: 调试版本}
gpu.init_failed:
  type: bool
  label: {en: The GPU could not be initialised, zh: GPU 初始化失败}
gpu.integrated_in_use:
  type: bool
  label: {en: An integrated or software GPU is in use beside a better one, zh: 有更好的显卡却在使用集显或软件渲染}
quant.kernel:  # lower case, as logged or observed
  type: text
  label: {en: Quantization kernel in use, zh: 正在使用的量化内核}
package.torch:
  type: version
  label: {en: PyTorch version, zh: PyTorch 版本}
package.bitsandbytes:
  type: version
  label: {en: bitsandbytes version, zh: bitsandbytes 版本}
package.auto_gptq:
  type: version
  label: {en: auto-gptq version, zh: auto-gptq 版本}
shape.params_b:
  type: number
  unit: B
  label: {en: "Parameters, from the model's files", zh: 模型文件中的参数量}
shape.active_params_b:
  type: number
  unit: B
  label: {en: "Active parameters, from the model's files", zh: 模型文件中的激活参数量}
shape.layers:
  type: number
  label: {en: "Layers, from the model's files", zh: 模型文件中的层数}
shape.hidden_size:
  type: number
  label: {en: Hidden size, zh: 隐藏层维度}
shape.vocab_size:
  type: number
  label: {en: Vocabulary size, zh: 词表大小}
shape.kv_values_per_token:  # 2 x layers x KV heads x head size
  type: number
  label: {en: Cache values per token, zh: 每个 token 的缓存数值个数}
# What is installed and what a model's files say. Whether it takes effect depends on the engine and the code.
package.torch_has_gpu:
  type: bool
  label: {en: PyTorch is built for a GPU, zh: PyTorch 是 GPU 版本}
package.transformers:
  type: version
  label: {en: transformers version, zh: transformers 版本}
package.vllm:
  type: version
  label: {en: vLLM version, zh: vLLM 版本}
package.sglang:
  type: version
  label: {en: SGLang version, zh: SGLang 版本}
config.dtype:
  type: choice
  choices: [fp32, fp16, bf16]
  label: {en: Data type in config.json, zh: config.json 中的数据类型}
config.format:
  type: text
  label: {en: Quantization in the model's files, zh: 模型文件中的量化格式}
config.use_cache:  # acts only where the model has no generation_config.json
  type: bool
  label: {en: use_cache in config.json, zh: config.json 中的 use_cache}
generation_config.use_cache:
  type: bool
  label: {en: use_cache in generation_config.json, zh: generation_config.json 中的 use_cache}
generation_config.beams:
  type: number
  label: {en: num_beams in generation_config.json, zh: generation_config.json 中的 num_beams}
build.vector_set:  # avx2 includes AVX-512; other is NEON or another CPU family's own
  type: choice
  choices: [none, avx, avx2, other]
  label: {en: Vector instructions that the engine uses, zh: 引擎使用的向量指令}
cpu.has_avx2:
  type: bool
  label: {en: The CPU offers AVX2, zh: CPU 支持 AVX2}
