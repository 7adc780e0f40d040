id: vram-spill
title:
  en: The driver pages VRAM to system RAM
  zh: 驱动把显存换到了内存里
why:
  en: On Windows and WSL, and with unified memory on Linux, a full card gives no error. The driver moves the overflow
    to system RAM and reads it over PCIe, while the engine still reports that all is on the GPU.
  zh: 在 Windows、WSL 以及开启统一内存的 Linux 上，显存满了并不会报错。驱动会把溢出的部分放到内存并通过 PCIe 读取，而引擎仍然显示全部在 GPU 上。
hurts: [generation, first-token, throughput]
how_common: {any: uncommon}
slowdown: [1.5, 60]
signs:
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: rules-out
    say:
      en: The model does not run on a GPU.
      zh: 模型没有在 GPU 上运行。
  - when: os == "macos" or gpu.unified
    weight: rules-out
    say:
      en: This GPU has no VRAM of its own to overflow.
      zh: 这种 GPU 没有独立显存，不存在溢出。
  - when: pattern.shared_memory_used and not surely(engine == "ollama" and not known(layers.requested))
    weight: strong
    group: shared
    say:
      en: Shared GPU memory is in use.
      zh: 共享 GPU 内存被占用。
  - when: (os in ["windows", "wsl"] or known(env("GGML_CUDA_ENABLE_UNIFIED_MEMORY"))) and (gpu.vram_used_gb > 0.95
      * gpu.vram_gb or pattern.vram_full) and not surely((weights.gpu_percent < 97 or layers.on_gpu < layers.total
      or weights.device == "mixed" or pattern.partly_on_cpu) or offload.experts or speed.observed >= speed.low)
    weight: strong
    group: full
    say:
      en: VRAM is full on a system whose driver pages it.
      zh: 显存已满，而这个系统的驱动会把溢出部分换到内存。
  - when: os in ["windows", "wsl"] and not model.fits_with_context and (layers.requested > 98 or weights.device ==
      "gpu" or layers.on_gpu >= layers.total) and not surely(offload.experts or speed.observed >= speed.low)
    weight: strong
    group: full
    say:
      en: More is sent to the card than it holds, and no error came.
      zh: 放到显卡上的内容超过了它的容量，却没有报错。
  - when: not surely(os == "linux") and mentioned("task manager|任务管理器|spill*|overflow*|溢出|爆显存|sysmem")
    weight: suggests
    group: shared
    say:
      en: The description brings up VRAM overflowing.
      zh: 描述里提到了显存溢出。
  - when: os in ["windows", "wsl"] and not model.fits_at_16_bits and not known(format.bits) and not surely(engine in
      ["llama.cpp", "ollama"] or speed.observed > 8 or pattern.gpu_idle)
    weight: suggests
    group: full
    say:
      en: The model does not fit at 16 bits, on a system whose driver pages VRAM.
      zh: 模型的 16 位版本放不下，而这个系统的驱动会把溢出部分换到内存。
  - when: os in ["windows", "wsl"] and model.weights_gb > 0.65 * gpu.vram_gb
    weight: weak
    group: full
    say:
      en: The model leaves little VRAM on a system whose driver pages it.
      zh: 模型几乎占满显存，而这个系统的驱动会把溢出部分换到内存。
  - when: os in ["windows", "wsl"] or known(env("GGML_CUDA_ENABLE_UNIFIED_MEMORY"))
    weight: weak
    group: system
    say:
      en: This system lets VRAM overflow without an error.
      zh: 这个系统允许显存溢出而不报错。
  - when: gpu.util > 90 and gpu.power_watts < 0.4 * gpu.tdp_watts and speed.observed < speed.slow_below and
      not surely(os == "linux")
    weight: suggests
    group: draw
    say:
      en: The GPU is fully busy and slow, and draws only ${gpu.power_watts} W, as when it waits for the bus.
      zh: GPU 满载但速度很慢，功耗只有 ${gpu.power_watts} W，像是在等待总线。
  - when: (gpu.util > 90 or pattern.gpu_busy) and (gpu.power_watts < 0.4 * gpu.tdp_watts or pattern.low_power) and
      not surely(os == "linux")
    weight: weak
    group: draw
    say:
      en: The GPU reads as busy but draws little power, as when it waits for the bus.
      zh: GPU 显示满载但功耗很低，像是在等待总线。
  - when: pattern.since_larger_context or (os in ["windows", "wsl"] and (pattern.grows_with_context or pattern.after_sleep
      or pattern.restart_helps))
    weight: weak
    say:
      en: The speed falls as memory use grows, or changes with the driver's state.
      zh: 速度随显存用量增加而下降，或随驱动状态变化。
  - when: os in ["windows", "wsl"] and (gpu.vram_total_gb <= 8 or gpu.vram_gb <= 8)
    weight: weak
    group: full
    say:
      en: The card has little VRAM, on a system whose driver pages it.
      zh: 显存很小，而这个系统的驱动会把溢出部分换到内存。
  - when: os == "linux" and gpu.vendor == "nvidia" and not known(env("GGML_CUDA_ENABLE_UNIFIED_MEMORY"))
    weight: against
    group: system
    say:
      en: On Linux a full NVIDIA card gives an error instead.
      zh: 在 Linux 上，NVIDIA 显卡显存满了会直接报错。
  - when: not pattern.shared_memory_used or (gpu.vram_used_gb < 0.75 * gpu.vram_gb and not surely(pattern.shared_memory_used))
    weight: against
    say:
      en: The card has room to spare.
      zh: 显存还有富余。
  - when: pattern.shared_memory_used
    weight: suggests
    group: shared
    say:
      en: Shared GPU memory is in use.
      zh: 共享 GPU 内存被占用。
  - when: not surely(os == "linux" or engine in ["vllm", "sglang", "tgi", "ollama"] or gpu.cards > 1) and speed.gap > 8
      and 0.8 * gpu.vram_gb < model.weights_gb < 1.05 * gpu.vram_gb and gpu.vram_gb <= 32
    weight: suggests
    group: full
    say:
      en: The weights nearly fill the card, and the speed is a small part of what it should be.
      zh: 权重几乎占满显存，而速度只有应有水平的很小一部分。
  - when: model.weights_gb < 0.5 * gpu.vram_gb and not surely(not model.fits_with_context or pattern.shared_memory_used
      or pattern.vram_full or gpu.vram_used_gb > 0.9 * gpu.vram_gb or pattern.gpu_has_neighbour or
      pattern.since_larger_context or pattern.grows_with_context or pattern.long_input)
    weight: against
    say:
      en: The weights take less than half of the card's memory.
      zh: 权重占用不到显存的一半。
fixes:
  - when: engine == "vllm"
    unless: flag_number("--gpu-memory-utilization") <= 0.85
    do:
      en: Leave the desktop and the driver some VRAM.
      zh: 给桌面和驱动留出一些显存。
    set: {--gpu-memory-utilization: '0.85'}
    effort: restart
  - when: known(env("GGML_CUDA_ENABLE_UNIFIED_MEMORY"))
    do:
      en: Switch unified memory off, and place layers yourself.
      zh: 关闭统一内存，改为手动分配各层。
    unset: [GGML_CUDA_ENABLE_UNIFIED_MEMORY]
    effort: restart
  - when: engine == "ollama"
    unless: engine.version < "0.30"
    do:
      en: Make Ollama leave 2 GB of VRAM free. Before version 0.30, the variable is `OLLAMA_GPU_OVERHEAD`, in bytes.
      zh: 让 Ollama 预留 2 GB 显存。0.30 之前的版本要用 `OLLAMA_GPU_OVERHEAD`，单位是字节。
    env: {LLAMA_ARG_FIT_TARGET: '2048'}
    effort: restart
  - when: engine == "ollama" and engine.version < "0.30"
    do:
      en: Make Ollama leave 1 GB of VRAM free.
      zh: 让 Ollama 预留 1 GB 显存。
    env: {OLLAMA_GPU_OVERHEAD: '1073741824'}
    effort: restart
  - when: engine == "llama.cpp" and not setup.fits
    do:
      en: Put on the card only as much as fits.
      zh: 只把放得下的部分放到显卡上。
    place: numbers
    effort: restart
  - do:
      en: Leave 1 GB of VRAM free, with a smaller context, fewer GPU layers or a smaller format. A few layers on the
        CPU cost far less than paging.
      zh: 通过调小上下文、减少 GPU 层数或换更小的格式，留出 1 GB 显存。让少数几层跑在 CPU 上，比换页快得多。
    effort: restart
  - when: os in ["windows", "wsl"]
    unless: gpu.vendor != "nvidia"
    do:
      en: In the NVIDIA Control Panel, set "CUDA - Sysmem Fallback Policy" to "Prefer No Sysmem Fallback", so that
        overflow gives an error.
      zh: 在 NVIDIA 控制面板里把“CUDA - 系统内存回退政策”设为“偏好无系统内存回退”，这样溢出时会直接报错。
    effort: setting
    risk: memory
check:
  en: During an answer, about 1 GB of VRAM stays free.
  zh: 生成过程中，显存应留有约 1 GB 的空余。
checks:
  - when: os in ["windows", "wsl"]
    say:
      en: In Task Manager, shared GPU memory stays under about 0.5 GB during an answer.
      zh: 生成过程中，任务管理器里的共享 GPU 内存应保持在 0.5 GB 以下。
sources:
  - ggml-org/llama.cpp docs/build.md
  - https://github.com/LostRuins/koboldcpp/issues/1328
  - https://github.com/syv-ai/qwen38-27b-rtx3090/issues/156
  - ollama/ollama envconfig/config.go
examples:
  - given:
      gpu: RTX 4070
      os: Windows 11
      engine: llama.cpp
      model: Qwen2.5-14B
      quantization: Q5_K_M
      tokens_per_second: 6
      vram_used_gb: 11.9
      command: llama-server -m a.gguf -ngl 99 -c 4096
    expect: first
  - given:
      gpu: RTX 4090
      os: linux
      engine: vllm
      vram_used_gb: 23.5
    expect: not-likely
