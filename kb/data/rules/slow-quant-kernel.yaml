id: slow-quant-kernel
title:
  en: The quantized weights run on a slow kernel
  zh: 量化权重走的是慢速内核
why:
  en: Quantization saves time only with a kernel that works on the packed weights. bitsandbytes 8-bit, a missing compiled
    extension or a blocked Marlin kernel can make it slower than 16 bits.
  zh: 只有内核能直接处理压缩后的权重，量化才会更快。bitsandbytes 8bit、缺少编译扩展或 Marlin 内核被禁用时，反而可能比 16 位还慢。
kind: choice
hurts: [generation, throughput, first-token]
how_common: {transformers: common, vllm: common, tgi: common, llama.cpp: rare, ollama: rare, any: uncommon}
slowdown: [1.3, 15]
costs:
  - when: format.family == "bnb8"
    slowdown: [2, 6]
  - when: logged("CUDA extension not installed", "CUDA kernels for auto_gptq are not installed")
    slowdown: [3, 30]
  - when: engine == "transformers" and quant.compute_dtype == "fp32" and not surely(gpu.util < 50)
    slowdown: [1.25, 4]
  - when: engine == "transformers" and format.family == "bnb4"
    slowdown: [1.1, 2.5]
  - when: engine == "vllm" and quant.method in ["gptq", "awq"]
    slowdown: [1.25, 8]
signs:
  - when: format.bits >= 16 and not known(quant.method) and not surely(pattern.quantized_slower)
    weight: rules-out
    say:
      en: The weights are not quantized.
      zh: 权重没有量化。
  - when: engine == "vllm" and ("marlin" in quant.kernel or "machete" in quant.kernel or "marlin" in quant.method)
      and not surely(logged("so forcing") or pattern.quantized_slower)
    weight: rules-out
    say:
      en: The fast kernel is in use.
      zh: 已经在使用快速内核。
  - when: 'format.family == "bnb8" or logged("MatMul8bitLt: inputs will be cast")'
    weight: proves
    group: kernel
    say:
      en: This is bitsandbytes 8-bit, which is built to save memory and is slow by design.
      zh: 用的是 bitsandbytes 8bit，它为省显存而设计，本身就很慢。
  - when: logged("so forcing gptq", "so forcing awq")
    weight: proves
    group: kernel
    say:
      en: vLLM says that the `--quantization` flag keeps it from using Marlin.
      zh: vLLM 提示 `--quantization` 参数使它无法使用 Marlin。
  - when: logged("CUDA extension not installed", "CUDA kernels for auto_gptq are not installed", "Exllama kernel is
      not installed", "No module named 'awq_ext'", "Using naive (slow) implementation")
    weight: proves
    group: kernel
    say:
      en: The quantization library lacks its CUDA kernels.
      zh: 量化库缺少 CUDA 内核。
  - when: format.family == "bnb4" and quant.compute_dtype == "fp32" or logged("but bnb_4bit_compute_ ... =torch.float32
      (default)", "bnb_4bit_compute_dtype=torch.float32 (default)")
    weight: proves
    group: kernel
    say:
      en: The 4-bit weights are computed in float32.
      zh: 4bit 权重在用 float32 计算。
  - when: engine in ["vllm", "sglang", "tgi"] and (quant.method == "bitsandbytes" or format.family == "bnb4")
    weight: proves
    group: kernel
    say:
      en: bitsandbytes is this engine's slowest way to quantize.
      zh: bitsandbytes 是这个引擎里最慢的量化方式。
  - when: engine == "vllm" and gpu.capability >= 8 and ((flag_text("--quantization") == "gptq" and engine.version
      < "0.22") or (flag_text("--quantization") == "awq" and "0.5.3" <= engine.version < "0.24"))
    weight: proves
    group: kernel
    say:
      en: In this version, naming the method blocks the fast Marlin kernel.
      zh: 在这个版本里，显式指定量化方法会禁用快速的 Marlin 内核。
  - when: engine == "vllm" and flag_text("--quantization") in ["gptq", "awq"] and not surely(engine.version >= "0.24"
      or gpu.capability < 7.5 or (engine.version >= "0.22" and flag_text("--quantization") == "gptq"))
    weight: strong
    group: kernel
    say:
      en: Naming the method blocks the fast Marlin kernel in all but the newest versions.
      zh: 除最新版本外，显式指定量化方法都会禁用快速的 Marlin 内核。
  - when: engine == "vllm" and format.family == "gguf"
    weight: strong
    group: kernel
    say:
      en: vLLM's GGUF kernels are not optimised.
      zh: vLLM 的 GGUF 内核没有经过优化。
  - when: engine == "transformers" and format.bits > 7 and format.bits < 10 and not known(format.family)
    weight: strong
    group: kernel
    say:
      en: In transformers, plain 8-bit usually means bitsandbytes.
      zh: 在 transformers 里，普通的 8bit 通常就是 bitsandbytes。
  - when: engine == "transformers" and ("torch" in quant.kernel or logged("disable_exllama=True", "use_exllama=False",
      "load_8bit = True", "load_8bit=True", "--load-8bit", "--load_8bit", ".quantize(4)", ".quantize(8)"))
    weight: strong
    group: kernel
    say:
      en: The weights are unpacked by a fallback kernel.
      zh: 权重由后备内核解包。
  - when: pattern.quantized_slower
    weight: strong
    say:
      en: The quantized model is no faster than a larger format.
      zh: 量化后的模型并不比更高精度的格式快。
  - when: logged("quantization is not fully optimized yet") and not surely(speed.observed >= speed.low or gpu.capability
      < 7.5)
    weight: strong
    group: kernel
    say:
      en: vLLM warns that this method runs on a kernel that is not optimised.
      zh: vLLM 警告这种量化方法使用的内核没有经过优化。
  - when: not surely(engine in ["llama.cpp", "ollama"] or engine.name == "mlx") and (mentioned("quantiz*|quantis*|量化|marlin|auto
      gptq|autoawq|exllama* ! kv|cache") or mentioned("<quantized> ! kv|cache") and not surely(engine in ["vllm",
      "sglang"] and gpu.capability >= 8 and format.family in ["awq", "gptq", "fp8"]))
    weight: suggests
    group: kernel
    say:
      en: The description brings up the quantization.
      zh: 描述里提到了量化方式。
  - when: engine == "transformers" and format.bits < 10 and speed.observed < speed.slow_below and not surely((weights.gpu_percent
      < 97 or layers.on_gpu < layers.total or weights.device == "mixed" or pattern.partly_on_cpu))
    weight: suggests
    say:
      en: A quantized model in transformers is slower than even that library usually is.
      zh: 量化模型在 transformers 里的速度，比这个库通常的水平还低。
  - when: engine in ["vllm", "sglang", "tgi"] and format.family in ["gptq", "awq"] and gpu.capability < 8
    weight: weak
    group: kernel
    say:
      en: The fast kernels do not cover this format here.
      zh: 快速内核在这里不支持这种格式。
  - when: format.bits < 10 and not surely(engine in ["llama.cpp", "ollama"] or engine.name == "mlx")
    weight: weak
    group: kernel
    say:
      en: The model is quantized, and the kernel is not known to be a fast one.
      zh: 模型经过量化，而所用内核不确定是否为快速内核。
  - when: engine in ["llama.cpp", "ollama"] and "iq" in format.name and (gpu.count == 0 or gpu.vendor == "apple" or
      (weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device == "mixed" or pattern.partly_on_cpu))
    weight: weak
    group: kernel
    say:
      en: IQ formats are costly to unpack on CPUs and Apple GPUs.
      zh: IQ 格式在 CPU 和 Apple GPU 上解包开销较大。
  - when: speed.gap > 3 and format.family in ["gptq", "awq"] and engine == "transformers"
    weight: weak
    say:
      en: GPTQ and AWQ lose this much when their CUDA kernels are missing.
      zh: GPTQ 和 AWQ 缺少 CUDA 内核时就会慢这么多。
  - when: engine in ["vllm", "sglang", "tgi"] and speed.gap > 3 and format.bits > 7 and format.bits < 10 and not known(format.family)
    weight: weak
    say:
      en: bitsandbytes is the one 8-bit method that is this slow.
      zh: 8bit 方法里只有 bitsandbytes 会慢到这种程度。
  - when: engine in ["llama.cpp", "ollama"] and format.family == "gguf" and not surely("iq" in format.name or pattern.quantized_slower)
    weight: against
    say:
      en: The common GGUF types have fast kernels everywhere.
      zh: 常见的 GGUF 类型在各种硬件上都有快速内核。
fixes:
  - when: engine == "vllm" and (flag_text("--quantization") in ["gptq", "awq"] or logged("so forcing"))
    unless: gpu.capability < 7.5 or (gpu.capability < 8 and engine.version < "0.14")
    do:
      en: Leave `--quantization` out. vLLM then picks Marlin by itself, with the same checkpoint.
      zh: 去掉 `--quantization`。vLLM 会自动选用 Marlin，不需要更换模型文件。
    unset: [--quantization]
    effort: restart
  - when: engine == "vllm" and gpu.capability == 7.5 and engine.version < "0.14"
    do:
      en: Upgrade to vLLM 0.14 or later, where Marlin supports this card.
      zh: 升级到 vLLM 0.14 或更新的版本，Marlin 从该版本起支持这张卡。
    effort: install
  - when: engine == "transformers" and format.family == "bnb4"
    unless: quant.compute_dtype in ["fp16", "bf16"]
    do:
      en: Compute in 16 bits.
      zh: 改用 16 位计算。
    arguments: {BitsAndBytesConfig.bnb_4bit_compute_dtype: '"float16"'}
    effort: code
  - when: engine == "transformers" and format.family in ["gptq", "awq"]
    do:
      en: Reinstall the quantization library in a build that matches your torch and CUDA, and look for a warning about
        missing kernels at load.
      zh: 重新安装与 torch 和 CUDA 版本匹配的量化库，并留意加载时是否有缺少内核的警告。
    effort: install
  - when: engine == "transformers" and model.fits_at_16_bits
    do:
      en: The model fits at 16 bits, which is usually faster here. Load it without a quantization config.
      zh: 模型以 16 位就能放下，而且在这里通常更快。加载时去掉量化配置即可。
    effort: code
    risk: memory
  - when: engine == "transformers" and format.bits > 7
    unless: model.fits_at_16_bits
    do:
      en: Use 4-bit NF4 with 16-bit compute in place of 8-bit.
      zh: 用 4bit NF4 加 16 位计算来代替 8bit。
    snippet: BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype="float16")
    effort: code
    risk: output
  - when: engine in ["transformers", "vllm", "sglang", "tgi"]
    unless: gpu.capability < 7.5 or gpu.vendor in ["apple", "intel"] or os in ["windows", "macos"] or gpu.count ==
      0
    do:
      en: Serve a ready-made AWQ or GPTQ 4-bit checkpoint in vLLM, with no `--quantization` flag.
      zh: 用 vLLM 部署现成的 AWQ 或 GPTQ 4bit 模型，且不要加 `--quantization` 参数。
    effort: install
    risk: output
  - when: 7 <= gpu.capability < 8 and format.family in ["awq", "gptq"]
    do:
      en: LMDeploy has 4-bit kernels for this generation of card.
      zh: LMDeploy 为这一代显卡提供了 4bit 内核。
    effort: install
    risk: output
  - do:
      en: Use a Q4_K_M GGUF copy in llama.cpp, whose kernels are fast on almost any hardware.
      zh: 用 llama.cpp 运行 Q4_K_M 的 GGUF 版本，它的内核在几乎所有硬件上都很快。
    effort: install
    risk: output
check:
  en: The model is now at least as fast as it is at 16 bits.
  zh: 现在的速度应不低于 16 位。
checks:
  - when: engine == "vllm" and format.family in ["gptq", "awq"]
    say:
      en: The log names a Marlin kernel, and the quantized model is at least as fast as 16 bits.
      zh: 日志应显示 Marlin 内核，量化模型的速度应不低于 16 位。
sources:
  - vllm-project/vllm vllm/model_executor/layers/quantization/
  - huggingface/transformers src/transformers/utils/quantization_config.py
  - bitsandbytes-foundation/bitsandbytes benchmarking/README.md
  - https://github.com/bitsandbytes-foundation/bitsandbytes/issues/490
  - https://github.com/QwenLM/Qwen3/issues/737
examples:
  - given:
      gpu: RTX 3090
      engine: transformers
      model: Mistral-7B
      quantization: bnb-int8
      tokens_per_second: 7
    expect: first
  - given:
      gpu: A10
      engine_version: 0.8.5
      command: vllm serve m --quantization awq
    expect: confirmed
  - given:
      gpu: A10
      engine_version: 0.30.0
      command: vllm serve m --quantization awq
    expect: not-likely
  - given:
      engine: transformers
      log: 'UserWarning: Input type into Linear4bit is torch.float16, but bnb_4bit_compute_type=torch.float32 (default).'
    expect: confirmed
  - given:
      engine: transformers
      gpu: A100 SXM 80GB
      model: Qwen2.5-14B
      quantization: GPTQ
      prompt_tokens: 30000
      tokens_per_second: 8
    expect: not-likely
  - given:
      description: vLLM with Qwen2.5-32B AWQ on two 4090s gets slow under load.
    expect: not-likely
