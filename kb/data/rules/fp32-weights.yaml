id: fp32-weights
title:
  en: The weights are 32-bit
  zh: 权重是 32 位的
why:
  en: 32-bit weights are twice the bytes to hold and to read, and they leave the tensor cores unused. transformers
    4 loads them so unless told otherwise.
  zh: 32 位权重的显存占用和读取量都翻倍，而且用不上 Tensor Core。transformers 4 在未指定时默认按 32 位加载。
kind: choice
hurts: [generation, first-token, throughput]
how_common: {transformers: uncommon, any: rare}
slowdown: [1.3, 4]
costs:
  - when: gpu.count == 0
    slowdown: [1, 1.4]
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    slowdown: [1, 2]
  - when: engine == "transformers" and gpu.util < 60 and not surely((weights.gpu_percent < 97 or layers.on_gpu < layers.total
      or weights.device == "mixed" or pattern.partly_on_cpu))
    slowdown: [1, 1.05]
  - when: engine == "transformers" and speed.gpu_busy_percent < 45 and not surely((weights.gpu_percent < 97 or layers.on_gpu
      < layers.total or weights.device == "mixed" or pattern.partly_on_cpu) or gpu.util >= 60)
    slowdown: [1, 1.2]
  - when: measured.by_agent and not surely((weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device
      == "mixed" or pattern.partly_on_cpu))
    slowdown: [1.3, 2.6]
leads_to: [partial-cpu-offload, vram-spill]
signs:
  - when: weights.dtype in ["fp16", "bf16"] or (format.bits < 17 and not surely(weights.dtype == "fp32")) or format.bits
      < 9
    weight: rules-out
    say:
      en: The weights have 16 bits or fewer.
      zh: 权重不超过 16 位。
  - when: weights.dtype == "fp32" or format.family == "fp32"
    weight: proves
    group: type
    say:
      en: The weights are loaded as 32-bit floats.
      zh: 权重以 32 位浮点数加载。
  - when: not surely(engine != "transformers" or gpu.cards > 1) and 3.7 * model.params_b < gpu.vram_used_gb < 5 *
      model.params_b and model.params_b > 1
    weight: strong
    group: type
    say:
      en: VRAM use is about four bytes per parameter.
      zh: 显存占用约为每个参数四个字节。
  - when: weights.dtype_unset and not surely(engine.version >= "5")
    weight: strong
    group: type
    say:
      en: No data type is given, and transformers before 5.0 then loads 32 bits.
      zh: 没有指定数据类型，而 5.0 之前的 transformers 这时会按 32 位加载。
  - when: mentioned("fp 32|float 32|f 32|32 bit|full precision|单精度|全精度") or logged(".float()")
    weight: suggests
    group: type
    say:
      en: The description brings up 32-bit weights.
      zh: 描述里提到了32 位权重。
  - when: engine == "transformers" and engine.version < "5"
    weight: weak
    group: type
    say:
      en: This version loads 32-bit weights unless a type is given.
      zh: 这个版本在未指定类型时按 32 位加载。
fixes:
  - when: model.breaks_in_float16 and gpu.capability < 8
    do:
      en: Run a quantized GGUF copy in llama.cpp or Ollama. This card has no fast bfloat16, and this model gives empty
        or broken output in float16.
      zh: 用 llama.cpp 或 Ollama 运行量化的 GGUF 版本。这张卡不能快速运行 bfloat16，而这个模型在 float16 下会输出空白或乱码。
    effort: install
    risk: output
  - when: engine == "transformers" and engine.version >= "4.56"
    unless: gpu.capability < 8
    do:
      en: Load the weights at 16 bits.
      zh: 以 16 位加载权重。
    arguments: {from_pretrained.dtype: '"bfloat16"', pipeline.dtype: '"bfloat16"'}
    effort: code
    risk: output
  - when: engine == "transformers" and gpu.capability < 8 and engine.version >= "4.56"
    do:
      en: Load the weights as float16. This card has no fast bfloat16.
      zh: 以 float16 加载权重。这张卡不能快速运行 bfloat16。
    arguments: {from_pretrained.dtype: '"float16"', pipeline.dtype: '"float16"'}
    effort: code
    risk: output
  - when: engine == "transformers"
    unless: engine.version >= "4.56" or model.breaks_in_float16
    do:
      en: Load the weights at 16 bits.
      zh: 以 16 位加载权重。
    arguments: {from_pretrained.torch_dtype: torch.float16, pipeline.torch_dtype: torch.float16}
    effort: code
    risk: output
  - when: engine == "transformers" and model.breaks_in_float16
    unless: engine.version >= "4.56" or gpu.capability < 8
    do:
      en: Load the weights as bfloat16. This model gives broken output in float16.
      zh: 以 bfloat16 加载权重。这个模型在 float16 下输出异常。
    arguments: {from_pretrained.torch_dtype: torch.bfloat16, pipeline.torch_dtype: torch.bfloat16}
    effort: code
    risk: output
  - when: engine in ["vllm", "sglang"]
    unless: model.breaks_in_float16 and gpu.capability < 8
    do:
      en: Let the engine use the model's 16-bit type.
      zh: 让引擎使用模型自身的 16 位类型。
    set: {--dtype: auto}
    effort: restart
    risk: output
  - unless: engine in ["transformers", "vllm", "sglang"]
    do:
      en: Use a 16-bit or quantized copy of the model.
      zh: 换用 16 位或量化版本的模型。
    effort: install
    risk: output
check:
  en: VRAM use falls by half, and `model.dtype` is float16 or bfloat16.
  zh: 显存占用应减半，`model.dtype` 应为 float16 或 bfloat16。
sources:
  - huggingface/transformers src/transformers/modeling_utils.py
  - 'Measured on an H200: no cost while Python sets the speed'
  - https://github.com/huggingface/transformers/issues/36822
examples:
  - given:
      gpu: RTX 3090
      command: vllm serve Qwen/Qwen2.5-3B --dtype float32
    expect: confirmed
  - given:
      gpu: RTX 3090
      engine: transformers
      quantization: bf16
    expect: ruled-out
