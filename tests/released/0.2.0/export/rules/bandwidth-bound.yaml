# Exported version: da4fa22acb04
id: bandwidth-bound
title:
  en: Memory bandwidth sets the speed
  zh: 速度由显存带宽决定
why:
  en: Each token reads all the active weights once, so no setting can beat bandwidth divided by their size. Only
    fewer bytes, more tokens per pass or faster memory raise the limit.
  zh: 每生成一个 token 都要把激活的权重完整读一遍，所以任何设置都无法超过“带宽 ÷ 权重大小”。只有减少字节数、每次多出几个 token，或换更快的显存，才能提高上限。
kind: normal
hurts: [generation]
how_common: {any: common}
slowdown: [1, 3]
sets_speed_when: not surely(speed.host_bound or engine == "transformers" and 5 < gpu.util < 70)
signs:
  - when: comparison.explained
    weight: strong
    group: speed
    say:
      en: The compared setup should be about ${comparison.expected_ratio} times as fast, which is what you see.
      zh: 对照配置的速度本应是你的约 ${comparison.expected_ratio} 倍，与你看到的一致。
  - when: comparison.differs == "gpu" and comparison.ratio > 3 and not surely(comparison.explained)
    weight: against
    say:
      en: The other card is ${comparison.ratio} times as fast, and we cannot explain that by its bandwidth.
      zh: 另一张卡的速度是这张的 ${comparison.ratio} 倍，我们无法用带宽解释这个差距。
  - when: (parallel.pipeline > 1 or said("pipeline parallel*|流水线并行")) and not surely(known(speed.times_slower) or
      speed.observed < speed.low or request.concurrency > 1) and said("<no_gain>")
    weight: strong
    group: design
    say:
      en: In a pipeline the cards take turns, so one request is no faster than on one card.
      zh: 流水线并行时各张卡轮流工作，单个请求不会比单卡更快。
  - when: speed.observed >= speed.low and not surely(speed.host_bound or speed.observed > 1.15 * speed.limit and
      not surely(speculation.enabled))
    weight: strong
    group: speed
    say:
      en: ${speed.observed} tok/s is in line with the bandwidth, which should give about ${speed.expected}.
      zh: ${speed.observed} tok/s 与带宽相符，按带宽估算约为 ${speed.expected}。
  - when: engine in ["llama.cpp", "ollama"] and not known(speed.observed) and not surely((weights.gpu_percent <
      97 or layers.on_gpu < layers.total or weights.device == "mixed" or pattern.partly_on_cpu) or pattern.gpu_idle
      and gpu.cards == 1 or not model.fits_one_card or pattern.cpu_busy) and said("only|只 .. one|single|1|一 .. <gpu>|of
      them|卡 && use*|using|used|work*|用 ! <cpu>|<ram>|slow*|慢", "each|both|every|每张 .. <gpu>|卡 & 50%|half|25%")
    weight: strong
    group: design
    say:
      en: This engine keeps a model on one card if it fits, and otherwise lets the cards take turns. Neither loses
        speed.
      zh: 模型放得下时，这个引擎只用一张卡；放不下时各卡轮流工作。两种情况都不损失速度。
  - when: (engine in ["llama.cpp", "ollama"] or engine in ["vllm", "sglang", "tgi"]) and not known(speed.observed)
      and (known(gpu.name) or known(gpu.util) or said("<gpu>")) and not surely(gpu.count == 0 or pattern.gpu_idle
      or pattern.gpu_underused or gpu.util < 60 or said("<slow>")) and (pattern.one_core_busy or said("one|single|1
      .. core & 100%|locked|pegged|pinned"))
    weight: strong
    group: design
    say:
      en: One core at full load is the thread that feeds the GPU and waits for it.
      zh: 满载的那个核心是向 GPU 发任务并等待结果的线程。
  - when: not surely(pattern.one_machine_only) and mentioned("<gpu>|mac|macbook|spark|studio|strix ... than|versus|vs|compared|比|不如
      .. <gpu>|mac|macbook|spark|studio ! one|single|two|单|version|identical|same", "mac|macbook|studio|spark ...
      <faster>|beat*", "bandwidth|带宽|in theory|theoretical*|tflop*|理论", "dense|稠密 & moe|a3b")
    weight: suggests
    say:
      en: The description brings up a comparison with other hardware, or with theory.
      zh: 描述里提到了与其他硬件或理论值的比较。
  - when: mentioned("more|adding|above|beyond|增加|更多 .. thread|core|线程|核 ... no more|<no_gain>|no difference|plateau*",
      "whether|whatever|regardless .. thread|core ... same|always", "whether ... thread ... same|always", "adding|more
      + <gpu> .. nothing for")
    weight: suggests
    say:
      en: The description brings up threads that add nothing.
      zh: 描述里提到了不再带来提升的线程。
  - when: not surely(engine == "transformers" or speed.observed < speed.low or pattern.gpu_idle and gpu.cards ==
      1) and mentioned("how|can|make|get|怎么|如何 ... use|using|used|用 & all|both|fully|全部|所有|满", "each|both|every
      + <gpu> & 50%|half|25%", "only .. use|using .. of .. core")
    weight: suggests
    say:
      en: The description brings up hardware that is not fully busy.
      zh: 描述里提到了没有被用满的硬件。
  - when: (pattern.asks_if_normal or pattern.compares_with_others) and known(speed.observed)
    weight: weak
    say:
      en: The doubt comes from an expectation, and not from a loss on this machine.
      zh: 疑问来自对速度的预期，而不是这台机器上出现了速度下降。
  - when: gpu.count == 0 or (gpu.unified and gpu.bandwidth < 300)
    weight: weak
    say:
      en: The model is read from system memory, whose bandwidth is low.
      zh: 模型是从系统内存读取的，带宽较低。
  - when: mentioned("defective|something wrong|anything wrong|doing wrong|missing something|expect*|有问题|哪里不对")
    weight: weak
    say:
      en: The description brings up doubt about whether anything is wrong.
      zh: 描述里提到了不确定是否真有问题。
  - when: speed.observed < speed.slow_below
    weight: against
    group: speed
    say:
      en: The speed is far under what the bandwidth allows.
      zh: 速度远低于带宽所允许的水平。
  - when: not known(speed.observed) and said("q 8|f 16|fp 16|bf 16|8 bit ... slower than|behind|lag* behind .. q
      4|q 5|4 bit") and not surely(engine == "transformers")
    weight: strong
    group: design
    say:
      en: A format with more bits has more bytes to read for each token.
      zh: 位数更多的格式，每个 token 要读取的字节也更多。
  - when: not surely(speed.observed < speed.low or request.concurrency > 1) and mentioned("same speed|no faster|not
      faster + as|than + <engine>", "expect* ... flash attention|flash attn|nvlink|second gpu|more gpu ... faster")
    weight: suggests
    say:
      en: The description brings up a change that was expected to help one request, and did not.
      zh: 描述里提到某个改动本以为能加快单个请求，结果没有。
  - when: speed.slow_below <= speed.observed < speed.low and not surely(speed.host_bound)
    weight: weak
    group: speed
    say:
      en: ${speed.observed} tok/s is a little under what the bandwidth should give, about ${speed.expected}.
      zh: ${speed.observed} tok/s 略低于带宽应有的水平（约 ${speed.expected}）。
  - when: gpu.count == 0 and engine in ["llama.cpp", "ollama"] and not known(speed.observed) and said("only|只 ..
      50%|half|一半 & <cpu>|core|核") and not surely(pattern.cpu_limited)
    weight: strong
    group: design
    say:
      en: The engine uses one thread for each physical core, which shows as half the CPU. More would not be faster.
      zh: 引擎为每个物理核心只开一个线程，所以 CPU 占用显示为一半，线程再多也不会更快。
  - when: engine in ["llama.cpp", "ollama"] and not known(speed.observed) and not surely(known(speed.times_slower)
      or not model.fits_one_card or said("<slow>")) and said("split*|spread*|second|add* & <gpu> && not go up|not
      increase|not rise|no faster|not faster|same speed")
    weight: strong
    group: design
    say:
      en: With the layers split, the cards take turns. A second card adds room, not speed.
      zh: 按层拆分时各张卡轮流工作，第二张卡增加的是容量而不是速度。
  - when: not known(speed.observed) and not surely(pattern.gpu_idle) and said("apu|igpu|integrated ... same speed|no
      faster|not faster .. <cpu>")
    weight: strong
    group: design
    say:
      en: Integrated graphics read the same memory as the CPU, so they generate no faster.
      zh: 核显和 CPU 读的是同一块内存，所以生成速度不会更快。
  - when: pattern.more_gpus_slower and said("<no_gain>") and not surely(symptom.throughput or parallel.tensor >
      1 or speed.fell or known(speed.times_slower) or engine in ["transformers", "vllm", "sglang", "tgi"] or said("tensor
      parallel*|tp|张量并行"))
    weight: suggests
    group: design
    say:
      en: When cards share the layers, they work in turn, so more cards do not speed up one request.
      zh: 多张卡按层分担时是轮流工作的，所以加卡不会让单个请求变快。
fixes:
  - when: engine == "vllm" and parallel.pipeline > 1 and gpu.cards in [2, 4, 8]
    unless: flag("--nnodes", "--distributed-executor-backend") or pattern.narrow_link or not gpu.nvlink
    do:
      en: Split each layer over the cards, so that they work at once. With a pipeline they take turns. This needs
        the cards in one machine, on NVLink or full-width slots.
      zh: 把每一层切分到各张卡上，让它们同时工作（流水线并行是轮流工作）。这要求显卡在同一台机器上，并通过 NVLink 或全速插槽连接。
    set: {--tensor-parallel-size: '${gpu.cards}'}
    unset: [--pipeline-parallel-size]
    effort: restart
  - when: engine.name == "llama.cpp" and gpu.count == 0 and flag_number("--threads") <= 3
    unless: known(cpu.usable_cores) or pattern.cpu_limited or not known(cpu.name)
    do:
      en: Remove `-t`. So few threads cannot use the RAM's whole bandwidth.
      zh: 去掉 `-t`。线程太少，用不满内存带宽。
    unset: [--threads]
    effort: restart
  - when: format.bits > 6 and engine in ["vllm", "sglang", "tgi"]
    unless: gpu.capability < 7.5
    do:
      en: Serve a 4-bit AWQ or GPTQ copy, which reads about a third of the bytes of 16 bits.
      zh: 换用 4bit 的 AWQ 或 GPTQ 版本，读取的字节数约为 16 位的三分之一。
    effort: install
    risk: output
  - when: format.bits > 6 and engine in ["llama.cpp", "ollama"]
    do:
      en: Use a Q4_K_M copy of the model.
      zh: 换用该模型的 Q4_K_M 版本。
    effort: install
    risk: output
  - when: model.moe
    do:
      en: Choose a model with fewer active parameters.
      zh: 换用激活参数更少的模型。
    effort: install
    risk: output
  - unless: model.moe
    do:
      en: Choose a smaller model, or a mixture of experts with few active parameters.
      zh: 换更小的模型，或激活参数较少的混合专家模型。
    effort: install
    risk: output
  - when: engine in ["llama.cpp", "vllm", "sglang"]
    unless: speculation.enabled
    do:
      en: Try speculative decoding, which can yield several tokens for one read of the weights.
      zh: 试试推测解码，读一遍权重可以得到多个 token。
    effort: restart
    risk: memory
  - do:
      en: Use hardware with more memory bandwidth. More compute alone changes nothing.
      zh: 换用内存带宽更高的硬件。只提高算力没有用。
    effort: hardware
check:
  en: Speed times the size of the active weights is more than half of the bandwidth.
  zh: “速度 × 激活权重大小”应超过带宽的一半。
sources:
  - ggml-org/llama.cpp tools/llama-bench/README.md
  - QwenLM/Qwen3 docs/source/benchmark/speed_benchmark.rst
  - https://github.com/NVIDIA/dgx-spark-playbooks/issues/79
examples:
  - given:
      gpu: RTX 3090
      model: Llama-3-8B
      quantization: Q4_K_M
      engine: llama.cpp
      tokens_per_second: 110
    expect: first
  - given:
      gpu: RTX 3090
      model: Llama-3-8B
      quantization: Q4_K_M
      engine: llama.cpp
      tokens_per_second: 11
    expect: not-likely
  - given:
      engine: llama.cpp
      description: Why is Q8_0 slower than Q4_K_M of the same model?
    expect: first
  - given:
      gpu_count: 0
      engine: ollama
      description: It keeps only half of the CPU busy.
    expect: first
  - given:
      gpu_count: 2
      engine: llama.cpp
      description: I spread the model over both cards, and it is no faster.
    expect: first
  - given:
      engine: ollama
      description: The iGPU is no faster than the CPU.
    expect: first
