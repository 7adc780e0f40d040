id: python-decode-overhead
title:
  en: The GPU waits for Python
  zh: GPU 在等 Python
why:
  en: transformers launches hundreds of small kernels from Python for each token. One core sets the speed, and a faster
    or second GPU changes nothing. Mixtures of experts suffer most.
  zh: transformers 每生成一个 token 都要从 Python 发起数百个小内核。速度由单个 CPU 核心决定，换更快的显卡或加卡都没有用。混合专家模型受影响最大。
kind: choice
hurts: [generation, throughput]
how_common: {transformers: common, vllm: never, sglang: never, tgi: never, llama.cpp: never, ollama: never, any: rare}
slowdown: [1.3, 15]
costs:
  - when: not surely(model.moe) and engine == "transformers"
    slowdown: [1.3, 4.5]
sets_speed_when: speed.host_bound or engine == "transformers" and 5 < gpu.util < 70
signs:
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: rules-out
    say:
      en: The model does not run on a GPU.
      zh: 模型没有在 GPU 上运行。
  - when: graphs.enabled
    weight: rules-out
    say:
      en: The decode loop is compiled.
      zh: 解码循环已经编译。
  - when: engine == "transformers" and model.moe
    weight: strong
    group: loop
    say:
      en: transformers walks a mixture's experts in a Python loop.
      zh: transformers 用 Python 循环逐个处理专家。
  - when: engine == "transformers" and (pattern.gpus_take_turns or pattern.more_gpus_slower)
    weight: strong
    group: loop
    say:
      en: The layers are spread over cards that work in turn.
      zh: 各层分布在多张卡上，显卡只能轮流工作。
  - when: engine == "transformers" and (pattern.gpu_underused or 5 < gpu.util < 60) and not surely(speed.observed
      < speed.slow_below or (weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device == "mixed"
      or pattern.partly_on_cpu) or cpu.process_percent < 70)
    weight: suggests
    group: loop
    say:
      en: The GPU is idle for much of each step.
      zh: 每一步里 GPU 都有大量时间空闲。
  - when: engine == "transformers" and not surely(pattern.gpu_idle or pattern.gpu_busy or speed.gap > 5) and mentioned("only|只有
      + one|一 .. <gpu>|卡", "all|both|四张|多张|多卡|每张 .. <gpu>|卡", "<gpu> .. <usage>")
    weight: suggests
    group: loop
    say:
      en: The description brings up how busy the GPUs are.
      zh: 描述里提到了GPU 的繁忙程度。
  - when: speed.host_bound
    weight: weak
    group: loop
    say:
      en: On this card the Python loop takes longer than the GPU's work.
      zh: 在这张卡上，Python 循环比 GPU 计算更耗时。
  - when: pattern.one_core_busy or 90 < cpu.process_percent < 130
    weight: weak
    say:
      en: Exactly one core is busy.
      zh: 恰好有一个核心满载。
  - when: pattern.other_engine_faster or said("same speed|no faster|not faster|一样慢|差不多")
    weight: weak
    say:
      en: A faster card does not help, or another engine does.
      zh: 换更快的显卡没有用，或者换引擎就变快。
  - when: engine == "transformers" and gpu.bandwidth > 900 and not known(speed.host_bound)
    weight: weak
    say:
      en: A card this fast usually waits for Python.
      zh: 这么快的显卡通常都在等 Python。
  - when: gpu.util > 85
    weight: against
    say:
      en: The GPU is busy nearly all the time.
      zh: GPU 几乎一直在工作。
  - when: not known(engine) and (format.family == "gguf" or speed.observed < speed.slow_below)
    weight: against
    say:
      en: Nothing shows that a Python loop generates the tokens.
      zh: 没有迹象表明 token 是由 Python 循环生成的。
  - when: not known(engine) and (pattern.gpu_underused or 5 < gpu.util < 60) and pattern.one_core_busy
    weight: strong
    group: loop
    say:
      en: One CPU core is busy while the GPU waits.
      zh: 一个 CPU 核心跑满，而 GPU 在等待。
  - when: format.family == "gguf" and not known(engine)
    weight: rules-out
    say:
      en: A GGUF file is run by llama.cpp or Ollama, which have no Python loop.
      zh: GGUF 文件由 llama.cpp 或 Ollama 运行，它们没有 Python 循环。
fixes:
  - unless: gpu.capability < 7.5 or gpu.vendor in ["apple", "intel"] or os in ["windows", "macos"] or gpu.count ==
      0 or not model.fits_in_vram or format.family in ["bnb4", "bnb8", "gguf"]
    do:
      en: Serve the model with vLLM or SGLang, which replay each step as one CUDA graph.
      zh: 改用 vLLM 或 SGLang 部署，它们把每一步作为一个 CUDA Graph 重放。
    snippet: vllm serve MODEL
    effort: install
  - when: engine == "transformers"
    unless: format.family in ["bnb4", "bnb8"] or (weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device
      == "mixed" or pattern.partly_on_cpu) or engine.version < "4.55" or model.moe or gpu.cards > 1 or os == "windows"
      or gpu.capability < 7
    do:
      en: Use a static cache, with which `generate` compiles its loop. The first calls are slow.
      zh: 使用静态缓存，`generate` 会自动编译解码循环。最初几次调用会比较慢。
    arguments: {generate.cache_implementation: '"static"'}
    effort: code
    risk: memory
  - when: format.family in ["gptq", "exl2"] and gpu.capability >= 7.5
    do:
      en: ExLlamaV2 runs this format with little overhead, for the architectures that it supports.
      zh: 对于它支持的模型架构，ExLlamaV2 能以很低的开销运行这种格式。
    effort: install
  - do:
      en: For one user, run a GGUF copy in llama.cpp or Ollama.
      zh: 单人使用时，可以用 llama.cpp 或 Ollama 运行 GGUF 版本。
    effort: install
    risk: output
  - do:
      en: For bulk work, pass many prompts to each `generate` call. A batch takes about as long as one.
      zh: 批量任务请在每次 `generate` 调用里传入多条提示词，一批的耗时与一条差不多。
    effort: code
check:
  en: The GPU's load during an answer rises above 80%.
  zh: 生成过程中 GPU 利用率应升到 80% 以上。
sources:
  - QwenLM/Qwen3 docs/source/benchmark/speed_benchmark.rst
  - huggingface/transformers src/transformers/generation/utils.py
  - https://github.com/QwenLM/Qwen3-Omni/issues/46
examples:
  - given:
      description: A 14B Q4 on my RTX 3060 gives 12 tok/s, and the GPU is at 40%.
    expect: ruled-out
  - given:
      gpu: H100 SXM
      model: Llama-3-8B
      quantization: bf16
      engine: transformers
      tokens_per_second: 40
      gpu_util_percent: 30
    expect: first
  - given:
      gpu: H100 SXM
      model: Llama-3-8B
      engine: vllm
      tokens_per_second: 140
    expect: ruled-out
  - given:
      gpu: RTX 3090
      model: Llama-2-7B
      quantization: fp16
      engine: transformers
      tokens_per_second: 30
      gpu_util_percent: 55
    expect: first
