id: kv-quant-fallback
title:
  en: The quantized KV cache takes a slow path
  zh: 量化的 KV 缓存走了慢速路径
why:
  en: Fast attention kernels exist only for some cache types. With any other, attention falls back to a slower kernel
    or to the CPU, and long prompts suffer most.
  zh: 只有部分缓存类型有快速的注意力内核。其他类型会退回到更慢的内核甚至 CPU，长提示词受影响最大。
hurts: [first-token, generation, throughput]
how_common: {llama.cpp: uncommon, ollama: rare, vllm: rare, any: rare}
slowdown: [1.25, 30]
costs:
  - when: engine == "llama.cpp" and cache.key_type != cache.value_type
    slowdown: [1.5, 30]
  - when: cache.key_type == "q8_0" and cache.value_type == "q8_0" and gpu.vendor == "nvidia" and not surely(speed.gap
      > 2 or pattern.cpu_busy)
    slowdown: [1, 1.3]
leads_to: [attention-fallback]
signs:
  - when: probe.prompt_gap < 1.5 and probe.long_prompt_slowdown < 1.2 and speed.observed >= speed.low
    weight: rules-out
    say:
      en: A long prompt was read at the expected speed, and generation after it was as fast as before.
      zh: 长提示词的处理速度符合预期，之后的生成速度也没有下降。
  - when: cache.key_type in ["f16", "bf16", "f32", "auto", "fp16"] and not surely(cache.value_type not in ["f16",
      "bf16", "f32", "auto", "fp16"])
    weight: rules-out
    say:
      en: The cache is not quantized.
      zh: 缓存没有量化。
  - when: engine == "llama.cpp" and cache.key_type != cache.value_type
    weight: strong
    group: type
    say:
      en: Keys are ${cache.key_type} and values ${cache.value_type}. Stock builds have no fast kernel for mixed types.
      zh: K 是 ${cache.key_type}，V 是 ${cache.value_type}。默认构建没有支持混合类型的快速内核。
  - when: engine == "llama.cpp" and cache.key_type in ["q4_1", "q5_0", "q5_1", "iq4_nl"]
    weight: strong
    group: type
    say:
      en: Stock builds have no fast kernel for a ${cache.key_type} cache.
      zh: 默认构建没有支持 ${cache.key_type} 缓存的快速内核。
  - when: logged("no FlashAttention vector kernel compiled")
    weight: proves
    group: type
    say:
      en: llama.cpp says that this build has no fast kernel for these cache types.
      zh: llama.cpp 提示，这个构建没有支持这些缓存类型的快速内核。
  - when: logged("Cannot use FlashAttention ... FP8 KV cache")
    weight: strong
    group: type
    say:
      en: The FP8 cache switched FlashAttention off.
      zh: FP8 缓存导致 FlashAttention 被关闭。
  - when: ("q" in cache.key_type or "fp8" in cache.key_type) and (pattern.cpu_busy and not surely((weights.gpu_percent
      < 97 or layers.on_gpu < layers.total or weights.device == "mixed" or pattern.partly_on_cpu) or offload.experts)
      or said("kv|cache|缓存 ... slow*|drop*|halv*|慢", "slow*|drop*|慢 ... kv|cache type|cache quant*"))
    weight: strong
    group: type
    say:
      en: The slowness comes with a quantized cache.
      zh: 变慢与量化缓存同时出现。
  - when: said("with|using .. kv cache ... <worse> ! full|usage|pool|<ram>|<cpu> + kv|prefix|without",
      "switch*|enabl*|turn*|set*|开启|打开|启用 .. 8 bit|4 bit|q 8|q 4|quant*|量化 .. kv|cache ... <worse>")
    weight: strong
    group: type
    say:
      en: It slowed when the cache was quantized.
      zh: 量化缓存之后就变慢了。
  - when: '"q" in cache.key_type and (speed.gap > 2 or pattern.cpu_busy) and not surely(weights.gpu_percent < 97 or
      layers.on_gpu < layers.total)'
    weight: suggests
    group: effect
    say:
      en: The cache is quantized, and the work is much too slow or falls on the CPU.
      zh: 缓存经过了量化，而速度过慢或计算落到了 CPU 上。
  - when: not surely(engine in ["vllm", "sglang"] and gpu.capability >= 8.9) and mentioned("kv|cache|缓存 .. quant*|q 8|q
      4|q 5|fp 8|int 8|量化 ! prefix", "quant*|q 8|q 4|fp 8|int 8|量化 .. kv|cache|缓存 ! prefix ! cache + on|in +
      <gpu>|<vram>")
    weight: suggests
    group: type
    say:
      en: The description brings up a quantized cache.
      zh: 描述里提到了量化的缓存。
  - when: '"q" in cache.key_type or "q" in cache.value_type or "fp8" in cache.key_type or said("quantiz*|quantis*|q8_0|q4_0|fp8
      .. kv|cache ! cache + on|in + <gpu>|<vram>", "kv ... quant*|量化")'
    weight: weak
    group: type
    say:
      en: The cache is quantized.
      zh: 缓存经过了量化。
  - when: not known(cache.key_type) and not surely(said("kv ! cache + on|in + <gpu>|<vram>"))
    weight: against
    group: type
    say:
      en: No quantized cache is mentioned.
      zh: 没有提到量化缓存。
  - when: not known(cache.key_type) and not known(cache.value_type) and said("kv") and not
      surely(mentioned("kv|cache|缓存 .. quant*|q 8|q 4|q 5|fp 8|int 8|bit|type|dtype|量化 ! prefix", "quant*|q 8|q 4|fp
      8|int 8|bit|量化 .. kv|cache|缓存 ! k + m|l|xl") or said("with|using .. kv cache ... <worse> !
      full|usage|pool|<ram>|<cpu> + kv|prefix|without") or logged("FlashAttention", "cache_type", "cache-type",
      "cache_dtype"))
    weight: rules-out
    say:
      en: The description tells where the cache is, and not that it is quantized.
      zh: 描述只说了缓存放在哪里，没有说它被量化。
  - when: said("k|key + q ... v|value + q") and not surely(engine in ["vllm", "sglang", "tgi"])
    weight: suggests
    group: type
    say:
      en: The description gives the cache's key and value types.
      zh: 描述里给出了缓存的 K 和 V 类型。
fixes:
  - when: engine == "llama.cpp"
    unless: cache.key_type == "q8_0" and cache.value_type == "q8_0"
    do:
      en: Use q8_0 for both keys and values.
      zh: K 和 V 都使用 q8_0。
    set: {--cache-type-k: q8_0, --cache-type-v: q8_0}
    effort: restart
    risk: memory
  - when: engine == "llama.cpp"
    do:
      en: Use the 16-bit cache, with a smaller context if need be.
      zh: 使用 16 位缓存，必要时调小上下文。
    unset: [--cache-type-k, --cache-type-v]
    effort: restart
    risk: memory
  - when: engine == "ollama"
    do:
      en: Use the 16-bit cache.
      zh: 使用 16 位缓存。
    env: {OLLAMA_KV_CACHE_TYPE: f16}
    effort: restart
    risk: memory
  - unless: engine in ["llama.cpp", "ollama"]
    do:
      en: Use the default cache type.
      zh: 使用默认的缓存类型。
    unset: [--kv-cache-dtype]
    effort: restart
    risk: memory
check:
  en: A long prompt is processed several times faster, and the CPU stays quiet meanwhile.
  zh: 长提示词的处理速度应提高数倍，期间 CPU 保持空闲。
sources:
  - ggml-org/llama.cpp ggml/src/ggml-cuda/fattn.cu
  - ggml-org/llama.cpp docs/build.md
  - vllm-project/vllm vllm/attention/selector.py
  - https://github.com/ggml-org/llama.cpp/pull/27140
examples:
  - given:
      engine: llama.cpp
      log: no FlashAttention vector kernel compiled for K/V types q8_0-q5_1, converting K and V to f16 instead (slow).
    expect: confirmed
  - given:
      description: Ollama gives 9 tok/s with a Q8_0 model, and the KV cache is on the GPU.
    expect: not-likely
  - given:
      gpu: RTX 4090
      symptoms:
        - first-token
      command: llama-server -m a.gguf -ngl 99 -ctk f16 -ctv q4_0
    expect: first
  - given:
      gpu: RTX 4090
      symptoms:
        - first-token
      command: llama-server -m a.gguf -ngl 99 -ctk q8_0 -ctv q8_0
    expect: not-likely
