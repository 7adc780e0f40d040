# Exported version: e3193702e05a
id: partial-cpu-offload
title:
  en: Part of the model runs from system RAM
  zh: 模型有一部分在内存里运行
why:
  en: Every token needs every layer, so the few that stay in system RAM limit the speed. If 10% of the layers stay
    there, the speed can halve. The loss is much larger if they are copied to the GPU at each step.
  zh: 每个 token 都要经过所有层，留在内存里的那几层决定了整体速度。只要有十分之一的层不在显存里，速度就可能减半；如果每一步都要把它们拷到 GPU，还会慢得多。
hurts: [generation, first-token, throughput]
how_common: {llama.cpp: common, ollama: common, transformers: common, vllm: uncommon, sglang: rare, tgi: never,
  any: uncommon}
slowdown: [1.3, 50]
costs:
  - when: advised.placement_gain < 1.2 and (speed.observed >= min(speed.low, 0.8 * speed.as_configured) or speed.observed
      < speed.as_configured_low) and not surely(model.fits_in_vram or not setup.fits or symptom.first_token or known(speed.before)
      or pattern.was_faster or pattern.setting_slower or format.bits > 9)
    slowdown: [1, 1.2]
  - when: engine.name == "ktransformers"
    slowdown: [1, 1.3]
  - when: measured.by_agent and engine == "transformers" and weights.gpu_percent < 99
    slowdown: [2, 100]
  - when: engine in ["llama.cpp", "ollama"] and weights.gpu_percent >= 97
    slowdown: [1.05, 2]
sets_speed_when: memory.offloaded_percent > 3 and not model.fits_in_vram and not surely(gpu.unified or engine.name
  == "ktransformers")
signs:
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: rules-out
    say:
      en: The model does not run on a GPU.
      zh: 模型没有在 GPU 上运行。
  - when: layers.requested == 0 or not build.has_gpu
    weight: rules-out
    say:
      en: No layer is on the GPU at all.
      zh: 根本没有层在 GPU 上。
  - when: weights.gpu_percent >= 99.5 and not surely(layers.on_gpu < layers.total or offload.experts or offload.cpu_gb
      > 0)
    weight: rules-out
    say:
      en: All of the model is on the GPU.
      zh: 模型全部在 GPU 上。
  - when: engine in ["vllm", "sglang", "tgi"] and offload.cpu_gb == 0 and not surely(flag("--offload-backend", "--offload-group-size"))
    weight: rules-out
    say:
      en: This engine offloads only when told to, and it was not.
      zh: 这个引擎只有在明确指定时才会卸载，而启动参数里没有指定。
  - when: layers.on_gpu < layers.total
    weight: proves
    group: placement
    say:
      en: Only ${layers.on_gpu} of ${layers.total} layers are on the GPU.
      zh: ${layers.total} 层中只有 ${layers.on_gpu} 层在 GPU 上。
  - when: weights.gpu_percent < 97 or (measured.by_agent and engine == "transformers" and weights.gpu_percent <
      99.5)
    weight: proves
    group: placement
    say:
      en: Only ${weights.gpu_percent}% of the model is on the GPU.
      zh: 模型只有 ${weights.gpu_percent}% 在 GPU 上。
  - when: offload.cpu_gb > 0
    weight: proves
    group: placement
    say:
      en: ${offload.cpu_gb} GB of weights are kept in system RAM on request.
      zh: 按设置有 ${offload.cpu_gb} GB 权重留在内存里。
  - when: weights.device == "mixed" or offload.experts and (model.fits_in_vram or not surely(symptom.first_token
      and not surely(symptom.generation) or pattern.compares_with_others or pattern.since_hardware_change or pattern.more_threads_slower))
    weight: proves
    group: placement
    say:
      en: The settings keep some weights in system RAM.
      zh: 当前设置把一部分权重留在了内存里。
  - when: logged("offloaded to the cpu", "offloaded to the disk", "Some modules are dispatched on the CPU", "offloading
      output layer to CPU")
    weight: proves
    group: placement
    say:
      en: The log says that weights were offloaded.
      zh: 日志表明有权重被卸载。
  - when: engine in ["llama.cpp", "ollama"] and layers.requested > 0 and layers.requested < 0.9 * model.layers
    weight: proves
    group: placement
    say:
      en: Only ${layers.requested} of about ${model.layers} layers are sent to the GPU.
      zh: 约 ${model.layers} 层中只指定了 ${layers.requested} 层放到 GPU。
  - when: engine in ["llama.cpp", "ollama"] and model.weights_gb > 1.1 * gpu.vram_gb * gpu.count and not gpu.unified
      and not surely(layers.requested > 98)
    weight: proves
    group: placement
    say:
      en: The weights take ${model.weights_gb} GB, and each card has ${gpu.vram_gb} GB.
      zh: 权重有 ${model.weights_gb} GB，而每张卡只有 ${gpu.vram_gb} GB 显存。
  - when: engine in ["llama.cpp", "ollama"] and layers.requested == 1
    weight: proves
    group: placement
    say:
      en: 'The number given counts layers, not GPUs: only one layer is on the GPU.'
      zh: 这个数字表示层数而不是显卡数，只有一层在 GPU 上。
  - when: engine in ["llama.cpp", "ollama"] and not model.fits_at_4_bits and not known(format.bits) and speed.observed
      < 2 * speed.on_cpu and not surely(gpu.unified or layers.requested > 98)
    weight: proves
    group: placement
    say:
      en: Even at 4 bits this model would not fit the card, and the speed is near a CPU's.
      zh: 即使量化到 4bit，这个模型也放不进显卡，而且速度接近纯 CPU。
  - when: not model.fits_in_vram and not surely(engine in ["vllm", "sglang", "tgi"] or gpu.unified)
    weight: strong
    group: placement
    say:
      en: The weights, ${model.weights_gb} GB, do not fit in VRAM.
      zh: 权重有 ${model.weights_gb} GB，显存放不下。
  - when: pattern.partly_on_cpu or logged("llm_int8_enable_fp32_cpu_offload=True", "offload_folder", "% CPU / ...
      % GPU", "failed to fit params")
    weight: strong
    group: placement
    say:
      en: Part of the model is allowed or said to be in system RAM.
      zh: 模型有一部分被允许或据描述留在内存里。
  - when: pcie.rx_mb_s > 1500 and not surely(gpu.cards > 1 or not cache.on_gpu)
    weight: strong
    group: traffic
    say:
      en: ${pcie.rx_mb_s} MB/s flow into the card during generation, as when weights are streamed.
      zh: 生成时每秒有 ${pcie.rx_mb_s} MB 数据流入显卡，符合权重被不断拷入的特征。
  - when: model.weights_gb > gpu.vram_total_gb and weights.device == "auto" and not surely(gpu.cards > 1)
    weight: strong
    group: placement
    say:
      en: The weights, ${model.weights_gb} GB, do not fit in VRAM.
      zh: 权重有 ${model.weights_gb} GB，显存放不下。
  - when: logged("--pre_layer", "--auto-devices", "max_memory=", "--disk") or said("airllm|ollm|flexgen|layer by
      layer|zero inference")
    weight: strong
    group: placement
    say:
      en: The settings let part of the model stay off the GPU.
      zh: 当前设置允许模型的一部分不放在 GPU 上。
  - when: mentioned("offload*|卸载 ! cache|all layer|full*", "<cpu> + and + <gpu>", "meta device|device map|max memory|num
      gpu", "<ram> & <vram> & model|模型")
    weight: suggests
    group: placement
    say:
      en: The description brings up a model divided between GPU and CPU.
      zh: 描述里提到了模型分布在 GPU 和 CPU 上。
  - when: engine in ["llama.cpp", "ollama"] and 1 < layers.requested <= model.layers and not surely(layers.on_gpu
      >= layers.total)
    weight: suggests
    group: placement
    say:
      en: The output layer counts too, so ${layers.requested} leaves something on the CPU.
      zh: 输出层也算一层，所以 ${layers.requested} 仍会把一部分留在 CPU 上。
  - when: model.params_b * 0.58 > gpu.vram_gb and not known(format.bits) and not surely(gpu.cards > 1 or engine
      in ["vllm", "sglang", "tgi"] or gpu.unified)
    weight: suggests
    group: placement
    say:
      en: Even at 4 bits this model would not fit the card.
      zh: 即使量化到 4bit，这个模型也放不进这张显卡。
  - when: model.weights_gb > 100 and not known(gpu.name) and not surely(engine in ["vllm", "sglang", "tgi"])
    weight: suggests
    group: placement
    say:
      en: Few machines have VRAM for ${model.weights_gb} GB of weights.
      zh: 很少有机器的显存能放下 ${model.weights_gb} GB 权重。
  - when: not model.fits_at_16_bits and not known(format.bits) and not surely(engine in ["llama.cpp", "ollama"]
      or engine in ["vllm", "sglang", "tgi"] or "exllama" in engine.name or gpu.unified or speed.observed > 8)
    weight: suggests
    group: placement
    say:
      en: The model does not fit this card at 16 bits, which is how it is published.
      zh: 这个模型发布时是 16 位的，而这张卡放不下 16 位版本。
  - when: engine == "transformers" and speed.gap > 5 and (0 < gpu.util < 45 or pattern.gpu_underused) and not surely(cpu.process_percent
      < 70 or weights.device == "gpu")
    weight: suggests
    group: load
    say:
      en: It is many times too slow while the GPU mostly waits, as when weights are copied to it at every step.
      zh: 速度慢了很多倍，而 GPU 大部分时间在等待，符合每一步都在拷贝权重的特征。
  - when: said("<cpu> .. most|half|part|大部分|主要 .. work|load|计算|工作", "most|mostly|largely|mainly|大部分|主要 .. <cpu>")
    weight: suggests
    group: placement
    say:
      en: The CPU does much of the work.
      zh: 大部分计算是 CPU 在做。
  - when: speed.gap > 60 and not surely(engine in ["llama.cpp", "ollama"] or engine in ["vllm", "sglang", "tgi"])
    weight: suggests
    say:
      en: Weights that come from RAM or disk at every step are this slow.
      zh: 每一步都从内存或磁盘读取权重时，就会慢到这种程度。
  - when: engine in ["llama.cpp", "ollama"] and layers.requested > 0 and layers.requested < 41 and not surely(layers.requested
      > model.layers)
    weight: weak
    group: placement
    say:
      en: ${layers.requested} layers may be fewer than the model has.
      zh: ${layers.requested} 层可能少于模型的总层数。
  - when: weights.device == "auto"
    weight: weak
    group: placement
    say:
      en: '`device_map="auto"` puts what does not fit on the CPU, without an error.'
      zh: '`device_map="auto"` 会把放不下的部分放到 CPU，而且不报错。'
  - when: model.weights_gb > 0.8 * gpu.vram_gb and not surely(gpu.cards > 1)
    weight: weak
    group: placement
    say:
      en: The weights, ${model.weights_gb} GB, leave little room on the card.
      zh: 权重有 ${model.weights_gb} GB，显存所剩无几。
  - when: speed.gap > 2.5 and (0 < gpu.util < 45 or pattern.gpu_underused)
    weight: weak
    group: load
    say:
      en: The GPU works, but mostly waits.
      zh: GPU 在工作，但大部分时间在等待。
  - when: engine in ["llama.cpp", "ollama"] and (pattern.gpu_underused or 0 < gpu.util < 45)
    weight: weak
    group: load
    say:
      en: The GPU works, but mostly waits.
      zh: GPU 在工作，但大部分时间在等待。
  - when: engine in ["llama.cpp", "ollama"] and (pattern.cpu_busy or cpu.process_percent > 300 or cpu.machine_percent
      > 40)
    weight: weak
    say:
      en: Many cores are busy, as when layers run on the CPU.
      zh: 多个核心处于繁忙状态，符合有层在 CPU 上运行的特征。
  - when: pattern.vram_full and not surely(engine in ["vllm", "sglang", "tgi"])
    weight: weak
    say:
      en: VRAM is full.
      zh: 显存已满。
  - when: engine in ["llama.cpp", "ollama"] and speed.gap > 2 and speed.observed > speed.on_cpu / 2
    weight: weak
    say:
      en: The speed lies between a CPU's and the card's.
      zh: 速度介于纯 CPU 和显卡应有的水平之间。
  - when: request.seconds > 200 or (speed.observed < 4 and not known(speed.expected) and not surely(gpu.count ==
      0))
    weight: weak
    say:
      en: Only work outside VRAM is usually this slow.
      zh: 通常只有不在显存里的计算才会这么慢。
  - when: layers.on_gpu >= layers.total and not surely(offload.experts or flag("--override-tensor", "--n-cpu-ffn"))
    weight: against
    say:
      en: The log puts every layer on the GPU.
      zh: 日志显示所有层都在 GPU 上。
  - when: engine in ["llama.cpp", "ollama"] and (layers.requested > 98 or layers.requested > model.layers) and not
      surely(offload.experts or layers.on_gpu < layers.total or flag("--override-tensor", "--n-cpu-ffn"))
    weight: against
    group: fits
    say:
      en: Every layer is sent to the GPU.
      zh: 所有层都已指定放到 GPU。
  - when: weights.device == "gpu" or pcie.rx_mb_s < 300 and engine == "transformers"
    weight: against
    group: fits
    say:
      en: The model is loaded on the GPU as a whole.
      zh: 模型整体加载在 GPU 上。
  - when: engine == "ollama" and model.weights_gb < 0.5 * gpu.vram_gb and not surely((weights.gpu_percent < 97 or
      layers.on_gpu < layers.total or weights.device == "mixed" or pattern.partly_on_cpu))
    weight: against
    group: fits
    say:
      en: The weights fill less than half of the card.
      zh: 权重还不到显存的一半。
  - when: speed.observed < speed.on_cpu / 5 and not surely(engine == "transformers" or engine in ["vllm", "sglang",
      "tgi"])
    weight: against
    say:
      en: Offload alone is never slower than the CPU by itself.
      zh: 仅仅是卸载，不会比纯 CPU 还慢。
  - when: (pattern.since_upgrade or surely(speed.fell) or pattern.compares_versions) and (not model.fits_in_vram
      or offload.experts or layers.requested < 90)
    weight: against
    group: known
    say:
      en: The offload cannot be what changed, since the model never fitted.
      zh: 模型本来就放不下，所以变化的不是卸载。
  - when: engine.name == "ktransformers"
    weight: against
    group: known
    say:
      en: This engine keeps experts in RAM by design.
      zh: 这个引擎本来就是把专家层放在内存里的。
  - when: pattern.gpu_idle and not surely((weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device
      == "mixed" or pattern.partly_on_cpu)) and said("only|entire*|whol*|complete*|全部|完全|只 & <cpu>")
    weight: against
    group: idle
    say:
      en: It is said to run on the CPU alone.
      zh: 据描述它完全跑在 CPU 上。
  - when: offload.experts and not model.fits_in_vram and speed.observed >= speed.low
    weight: against
    group: known
    say:
      en: The offload is deliberate, and costs what it must.
      zh: 卸载是有意为之，代价也在正常范围内。
  - when: engine == "ollama" and pattern.shared_memory_used
    weight: suggests
    group: placement
    say:
      en: Windows counts the layers that Ollama keeps in RAM as shared GPU memory.
      zh: Windows 会把 Ollama 放在内存里的层算作共享 GPU 内存。
  - when: logged("load_tensors ... layer ... assigned to device CPU") and not surely(layers.on_gpu >= layers.total)
    weight: strong
    group: placement
    say:
      en: The log puts layers on the CPU.
      zh: 日志显示有些层被放到了 CPU 上。
  - when: (gpu.unified or os == "macos") and not surely(engine in ["llama.cpp", "ollama"] or weights.gpu_percent
      < 97 or weights.device == "mixed")
    weight: against
    group: fits
    say:
      en: The CPU and the GPU share one memory here, so this engine has nothing to split.
      zh: 这台机器的 CPU 和 GPU 共用内存，这个引擎不需要拆分模型。
  - when: logged("CUDA_Host KV buffer size", " CPU KV buffer size") and logged("CUDA0 KV buffer size") and not surely(layers.on_gpu
      >= layers.total)
    weight: strong
    group: placement
    say:
      en: The cache lies partly in RAM and partly in VRAM, as it does when the layers are split.
      zh: 缓存一部分在内存、一部分在显存，层被拆开时就是这样。
  - when: (pattern.since_upgrade or pattern.compares_versions or surely(speed.fell)) and (offload.experts or model.weights_gb
      > 2 * gpu.vram_gb * gpu.cards)
    weight: against
    say:
      en: The model did not fit before the loss either.
      zh: 变慢之前，这个模型同样放不进显存。
  - when: memory.offloaded_percent > 3 and flag("--override-tensor", "--n-cpu-ffn")
    weight: proves
    group: placement
    say:
      en: The settings keep ${memory.offloaded_percent}% of the weights in system RAM.
      zh: 当前设置把 ${memory.offloaded_percent}% 的权重留在了内存里。
  - when: not surely(guessed.engine or pattern.more_gpus_slower) and memory.offloaded_percent > 3 and speed.as_configured_low
      <= speed.observed <= speed.as_configured_high and (speed.observed < speed.low or not model.fits_in_vram and
      not known(advised.placement_gain)) and not surely(guessed.format or guessed.engine or guessed.shape or gpu.unified
      or pattern.since_upgrade or pattern.compares_versions or known(speed.before))
    weight: proves
    group: placement
    say:
      en: With ${memory.offloaded_percent}% of the weights in RAM we predict ${speed.as_configured} tok/s, which
        agrees with your speed.
      zh: 有 ${memory.offloaded_percent}% 的权重在内存里时，预测速度为 ${speed.as_configured} tok/s，与你的实测相符。
  - when: (memory.offloaded_percent > 3 or offload.cpu_gb > 0) and model.fits_in_vram and speed.observed >= speed.low
      and speed.observed > 1.5 * speed.as_configured_high and not surely(layers.on_gpu < layers.total or weights.gpu_percent
      < 97 or request.concurrency > 1)
    weight: rules-out
    say:
      en: The settings ask for offload, but that would give about ${speed.as_configured} tok/s. The engine ignores
        them.
      zh: 设置里要求了卸载，但那样只会有约 ${speed.as_configured} tok/s，说明引擎没有采用这项设置。
  - when: pattern.other_engine_faster and model.moe and (engine == "ollama" or engine.name == "lm studio") and not
      surely(gpu.unified or os == "macos" or model.weights_gb < 0.7 * gpu.vram_gb)
    weight: suggests
    say:
      en: Another program runs this mixture of experts faster. Programs differ most in what they leave in RAM.
      zh: 另一个程序跑这个混合专家模型更快。各程序之间最大的差别在于把哪些权重留在内存里。
  - when: gpu.vram_total_gb <= 12 and not known(gpu.name) and not surely(gpu.count == 0 or model.weights_gb < 0.8
      * gpu.vram_total_gb or engine in ["vllm", "sglang", "tgi"])
    weight: weak
    group: placement
    say:
      en: The card has only ${gpu.vram_total_gb} GB.
      zh: 显卡只有 ${gpu.vram_total_gb} GB 显存。
  - when: engine in ["llama.cpp", "ollama"] and (pattern.vram_full or gpu.vram_used_gb > 0.8 * gpu.vram_gb) and
      (pattern.cpu_busy or cpu.percent > 45) and not surely(layers.on_gpu >= layers.total or layers.requested >
      98 or gpu.util > 60)
    weight: strong
    group: placement
    say:
      en: The VRAM is full and the CPU is busy, so the CPU probably runs the layers that did not fit.
      zh: 显存已满而 CPU 很忙，放不下的层很可能在 CPU 上运行。
  - when: not known(speed.expected) and speed.observed < 1.5 and not surely(gpu.count == 0 or gpu.unified or os
      == "macos") and (known(gpu.vram_used_gb) or known(gpu.util))
    weight: suggests
    group: load
    say:
      en: The speed is far too low for a model that is wholly on a GPU.
      zh: 对于完全放在 GPU 上的模型，这个速度低得太多。
  - when: offload.experts and not surely(model.fits_in_vram) and (symptom.first_token and not surely(symptom.generation)
      or pattern.compares_with_others or pattern.since_hardware_change or pattern.more_threads_slower)
    weight: against
    group: known
    say:
      en: The experts are in RAM on purpose, and you complain of something else.
      zh: 专家是有意放在内存里的，而你描述的是别的问题。
fixes:
  - when: engine in ["vllm", "sglang", "tgi"]
    unless: not model.fits_in_vram
    do:
      en: Stop offloading.
      zh: 取消卸载。
    unset: [--cpu-offload-gb, --offload-backend, --offload-group-size]
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and (offload.experts or flag("--override-tensor", "--n-cpu-ffn")) and model.fits_in_vram
    do:
      en: The whole model fits, so keep all of it on the GPU.
      zh: 整个模型放得下，把它全部留在 GPU 上。
    set: {--n-gpu-layers: '999'}
    unset: [--cpu-moe, --n-cpu-moe, --n-cpu-ffn, --override-tensor]
    effort: restart
    risk: memory
  - when: engine == "llama.cpp"
    unless: layers.requested > 98 or not model.fits_in_vram or offload.experts or not known(setup.fits) and engine.name
      == "llama.cpp" and flag("--n-gpu-layers") and not surely("1000" <= engine.version < "7400")
    do:
      en: Put every layer on the GPU, with `--n-gpu-layers`.
      zh: 用 `--n-gpu-layers` 把所有层放到 GPU 上。
    set: {--n-gpu-layers: '999'}
    effort: restart
    risk: memory
  - when: engine.name == "llama.cpp" and engine.version >= "7400"
    unless: advised.placement_gain < 1.1
    do:
      en: Let llama.cpp fill the card by itself. A number of layers or experts in the command turns that off.
      zh: 让 llama.cpp 自动填满显存。命令里一旦指定层数或专家层数，这个功能就会关闭。
    place: engine
    effort: restart
  - when: engine == "llama.cpp"
    unless: advised.placement_gain < 1.1
    do:
      en: Put on the card as much as fits. Other programs on the card need room too.
      zh: 把放得下的部分都放到显卡上。显卡上的其他程序也需要留出显存。
    place: numbers
    effort: restart
    risk: memory
  - when: engine.name == "llama.cpp" and flag("--n-gpu-layers", "--cpu-moe", "--n-cpu-moe", "--override-tensor")
      and (engine.version >= "7400" or flag("--fit", "--fit-target"))
    unless: (engine.version >= "7400" or model.fits_with_context) and known(setup.fits) or advised.placement_gain
      < 1.1
    do:
      en: Remove `-ngl` and the options that keep tensors in RAM. Your llama.cpp then fills the card by itself.
      zh: 去掉 `-ngl` 和把张量留在内存的选项，你的 llama.cpp 就会自动填满显存。
    unset: [--n-gpu-layers, --cpu-moe, --n-cpu-moe, --n-cpu-ffn, --override-tensor, --fit]
    effort: restart
  - when: engine.name == "llama.cpp" and flag("--n-gpu-layers", "--cpu-moe", "--n-cpu-moe", "--override-tensor")
    unless: engine.version >= "1000" or flag("--fit", "--fit-target") or model.fits_with_context and known(setup.fits)
      or advised.placement_gain < 1.1
    do:
      en: Raise `-ngl`, or keep fewer tensors in RAM, in steps until about 1 GB of VRAM stays free. From build b7400
        you can remove these options, and llama.cpp fills the card by itself. An older build may then use only the
        CPU.
      zh: 逐步调高 `-ngl` 或减少留在内存里的张量，直到显存只剩约 1 GB。从 b7400 起可以直接去掉这些选项，llama.cpp 会自动填满显存；更旧的版本这样做可能会只用 CPU。
    effort: restart
    risk: memory
  - when: engine == "ollama" and known(layers.requested)
    do:
      en: Remove `num_gpu` from the Modelfile and the request. Ollama then puts on the card as much as fits.
      zh: 从 Modelfile 和请求里去掉 `num_gpu`，Ollama 就会把放得下的部分都放到显卡上。
    unset: [--num-gpu]
    effort: setting
  - when: engine == "ollama"
    unless: not model.fits_in_vram
    do:
      en: Free VRAM for the layers with a smaller context. It must still hold your longest prompt and its answer.
      zh: 调小上下文，为模型层腾出显存。它仍要能容纳最长的提示词和回答。
    env: {OLLAMA_CONTEXT_LENGTH: '${advised.context}'}
    effort: restart
  - when: engine == "transformers"
    unless: not model.fits_in_vram or gpu.cards > 1 or gpu.vendor in ["apple", "intel"] or os == "macos"
    do:
      en: Load the whole model on the GPU, without `max_memory`. If it does not fit, you get an error and no silent
        slowdown.
      zh: 把整个模型加载到 GPU，不要设置 `max_memory`。放不下时会直接报错，而不是悄悄变慢。
    arguments: {from_pretrained.device_map: '"cuda"'}
    effort: code
    risk: memory
  - when: gpu.vendor == "apple" and ((model.weights_gb > 0.6 * gpu.vram_gb and model.weights_gb < 0.9 * gpu.vram_gb
      - 4) or (logged("close to the maximum recommended size") and not known(model.weights_gb)))
    do:
      en: 'macOS lets the GPU hold only part of the memory. Close other programs and raise that limit. N is in MB:
        more than the model and its cache, and at least 4,096 less than the memory. It lasts until the Mac restarts.'
      zh: macOS 只允许 GPU 占用一部分内存。请关闭其他程序并调高这个上限。N 的单位是 MB，要大于模型加缓存的大小，并且至少比总内存少 4,096。Mac 重启后会恢复。
    snippet: sudo sysctl iogpu.wired_limit_mb=N
    effort: setting
    risk: root
  - when: format.bits > 5.5 and model.fits_at_4_bits
    unless: model.fits_with_context
    do:
      en: Use a 4-bit copy of the model, which fits in VRAM.
      zh: 换用该模型的 4bit 版本，它能完整放进显存。
    effort: install
    risk: output
  - when: model.params_b > gpu.largest_model_b and not model.moe
    unless: model.fits_with_context or model.fits_at_4_bits
    do:
      en: Choose a model that fits completely in VRAM. At 4 bits and with a short context, that is up to about ${gpu.largest_model_b}B
        parameters here. With offload, system RAM sets the speed.
      zh: 选择能完整放进显存的模型。按 4bit 和较短的上下文计算，这里最大约为 ${gpu.largest_model_b}B 参数。只要有卸载，速度就由内存决定。
    effort: install
    risk: output
  - unless: model.fits_with_context or model.params_b > gpu.largest_model_b and not model.moe and not surely(model.fits_at_4_bits)
    do:
      en: Choose a model or format that fits completely in VRAM. With offload, system RAM sets the speed.
      zh: 选择能完整放进显存的模型或格式。只要有卸载，速度就由内存决定。
    effort: install
    risk: output
  - do:
      en: Close other programs that hold VRAM, then load the model again.
      zh: 关闭其他占用显存的程序，然后重新加载模型。
    effort: setting
check:
  en: Every layer is on the GPU.
  zh: 所有层都应在 GPU 上。
checks:
  - when: engine == "ollama"
    say:
      en: '`ollama ps` says 100% GPU.'
      zh: '`ollama ps` 应显示 100% GPU。'
  - when: engine == "llama.cpp"
    say:
      en: Every layer is on the GPU, and the log says `offloaded N/N layers`.
      zh: 所有层都在 GPU 上，日志里显示 `offloaded N/N layers`。
  - when: engine == "transformers"
    say:
      en: '`model.hf_device_map` has no `cpu` or `disk`.'
      zh: '`model.hf_device_map` 里没有 `cpu` 或 `disk`。'
sources:
  - ggml-org/llama.cpp tools/llama-bench/README.md
  - ollama/ollama docs/faq.mdx
  - vllm-project/vllm vllm/engine/arg_utils.py
  - huggingface/accelerate src/accelerate/big_modeling.py
  - https://github.com/ollama/ollama/issues/11688
  - https://github.com/vllm-project/vllm/issues/57771
  - ggml-org/llama.cpp common/fit.cpp
examples:
  - given:
      gpu: RTX 4070
      engine: llama.cpp
      log: 'load_tensors: offloaded 20/41 layers to GPU'
    expect: first
  - given:
      engine: vllm
      command: vllm serve m --cpu-offload-gb 8
    expect: confirmed
  - given:
      engine: vllm
      command: vllm serve m --cpu-offload-gb 0
    expect: ruled-out
  - given:
      gpu: RTX 3090
      engine: llama.cpp
      log: 'load_tensors: layer   3 assigned to device CPU'
    expect: likely
  - given:
      engine: ollama
      log: |-
        llama_kv_cache_init:  CUDA_Host KV buffer size = 300.00 MiB
        llama_kv_cache_init: CUDA0 KV buffer size = 212.00 MiB
    expect: likely
  - given:
      gpu: RTX 4090
      tokens_per_second: 14
      command: llama-server -m Llama-3.1-8B-Q4_K_M.gguf -ngl 99 -c 8192 -ot ffn_.*=CPU
    expect: first
  - given:
      gpu: RTX 4090
      tokens_per_second: 58
      command: vllm serve Qwen/Qwen2.5-7B-Instruct --cpu-offload-gb 4
    expect: ruled-out
