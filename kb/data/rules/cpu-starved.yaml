id: cpu-starved
title:
  en: The engine gets too little CPU
  zh: 引擎得到的 CPU 不够
why:
  en: Every token needs work from the CPU. With a tight quota, busy programs beside it or efficiency cores, the
    engine waits for its turn.
  zh: 每个 token 都需要 CPU 参与。配额太紧、其他程序抢占或者跑在能效核上时，引擎就只能等待。
hurts: [generation, throughput, first-token]
how_common: {any: uncommon}
slowdown: [1.2, 15]
costs:
  - when: 30 < cpu.wait_percent < 97
    slowdown: ['max(1.1, 55 / (100 - cpu.wait_percent))', 130 / (100 - cpu.wait_percent)]
signs:
  - when: cpu.wait_percent > 30 and not surely(cpu.busy_threads > 1.5 * cpu.usable_cores and cpu.others_percent <
      30)
    weight: proves
    group: share
    say:
      en: The engine spends ${cpu.wait_percent}% of its time waiting for a core.
      zh: 引擎有 ${cpu.wait_percent}% 的时间在等待 CPU。
  - when: threads.count <= 2 and cpu.usable_cores >= 4 * threads.count and (gpu.count == 0 or weights.device == "cpu"
      or layers.on_gpu == 0 or weights.gpu_percent == 0 or (weights.gpu_percent < 97 or layers.on_gpu < layers.total
      or weights.device == "mixed" or pattern.partly_on_cpu))
    weight: proves
    group: cores
    say:
      en: Only ${threads.count} threads do the CPU's share of the work.
      zh: 只有 ${threads.count} 个线程在承担 CPU 上的计算。
  - when: cpu.process_percent < 60 and engine in ["transformers", "vllm", "sglang"] and gpu.util < 50
    weight: strong
    group: share
    say:
      en: The process gets ${cpu.process_percent}% of one core, where a healthy one takes a whole core.
      zh: 进程只得到单个核心的 ${cpu.process_percent}%，而正常情况下会占满一个核心。
  - when: pattern.efficiency_cores
    weight: strong
    group: cores
    say:
      en: The work may run on efficiency cores or in a background mode.
      zh: 任务可能跑在能效核上或处于后台模式。
  - when: engine in ["vllm", "sglang", "tgi"] and (cpu.usable_cores < 2 or cpu.usable_cores < 1 + gpu.cards) and not
      surely(cpu.wait_percent < 15 or cpu.process_percent < 30 and measured.by_agent)
    weight: strong
    group: cores
    say:
      en: The engine may use ${cpu.usable_cores} CPUs, and needs two cores plus one per GPU.
      zh: 引擎只能用 ${cpu.usable_cores} 个 CPU，而它需要两个核心，外加每张 GPU 一个。
  - when: pattern.cpu_limited and not surely(engine in ["llama.cpp", "ollama"])
    weight: strong
    group: cores
    say:
      en: The process has only some of the cores.
      zh: 进程只能使用部分核心。
  - when: cpu.throttled_percent > 30
    weight: strong
    group: share
    say:
      en: The CPU quota pauses the engine in ${cpu.throttled_percent}% of the scheduling periods.
      zh: CPU 配额截断了 ${cpu.throttled_percent}% 的调度周期。
  - when: denied("e core|efficiency core|小核|大小核|能效核 ... <fast>")
    weight: strong
    group: cores
    say:
      en: It is fast on a CPU without efficiency cores.
      zh: 在没有能效核的 CPU 上就很快。
  - when: 15 < cpu.percent < 60 and engine == "transformers" and 0 < gpu.util < 8
    weight: suggests
    group: share
    say:
      en: Both the CPU figure and the GPU's load are low.
      zh: CPU 和 GPU 的占用都很低。
  - when: mentioned("e core|efficiency core|p core|performance core|hybrid cpu|小核|大小核|12 th gen|13 th gen|14 th gen|12代|13代|14代",
      "vcpu|vcpus|cpu limit*|cpu quota|cpu request|governor|single thread performance|old cpu|slow cpu|weak cpu|cpu
      bound|cpu bottleneck*|cpu瓶颈|主频")
    weight: suggests
    group: cores
    say:
      en: The description brings up the CPU's cores or speed.
      zh: 描述里提到了CPU 的核心或性能。
  - when: pattern.cpu_limited or cpu.others_percent > 70 or (cpu.usable_cores <= 2 and not surely(measured.by_agent))
    weight: weak
    group: cores
    say:
      en: Few cores are free for the engine.
      zh: 引擎可用的核心很少。
  - when: pattern.one_machine_only and not surely(engine in ["llama.cpp", "ollama"])
    weight: weak
    say:
      en: The same GPU is faster in another machine.
      zh: 同样的 GPU 在另一台机器上更快。
  - when: engine in ["vllm", "sglang", "tgi"] and (pattern.gpu_underused or gpu.util < 50) and (pattern.one_core_busy
      or pattern.cpu_busy)
    weight: weak
    say:
      en: The GPU waits while the CPU is at its limit.
      zh: CPU 已到极限，而 GPU 在等待。
  - when: gpu.count == 0 or pattern.on_cpu and not surely(pattern.gpu_idle)
    weight: weak
    say:
      en: The CPU does all the work.
      zh: 所有计算都由 CPU 完成。
  - when: mentioned("kubernete*|k8s|pod|slurm|vm|virtual machine|ray|虚拟机")
    weight: weak
    say:
      en: The description brings up an environment that often limits the CPU.
      zh: 描述里提到了经常限制 CPU 的运行环境。
  - when: cpu.wait_percent < 8 or gpu.util > 85
    weight: against
    group: share
    say:
      en: The engine is not waiting for the CPU.
      zh: 引擎并没有在等待 CPU。
  - when: not surely(gpu.util > 30 or pattern.gpu_busy or weights.gpu_percent > 50) and (gpu.count == 0 or not
      known(gpu.name) or layers.requested == 0) and said("only|只 .. 1|2|4|6|8|one|single|two|four|few .. core|核 &
      <used>|busy|keep|跑")
    weight: strong
    group: cores
    say:
      en: Only a few of the cores work.
      zh: 只有少数几个核心在工作。
  - when: logged("AVX = 0 | AVX2 = 0") and not surely(logged("NEON = 1") or os == "macos" or layers.on_gpu > 0)
    weight: suggests
    say:
      en: The engine runs without the vector instructions of the processor.
      zh: 引擎没有用上处理器的向量指令。
  - when: pattern.gpu_waits and not surely(pattern.gpus_take_turns)
    weight: weak
    say:
      en: The GPU is idle for part of the time, as when the CPU cannot keep up.
      zh: GPU 有一部分时间空闲，像是 CPU 跟不上。
fixes:
  - when: os == "windows" or pattern.efficiency_cores
    do:
      en: 'Keep the engine on the performance cores: choose the best-performance power mode, and switch off efficiency
        mode for its process.'
      zh: 让引擎跑在性能核上：把电源模式设为最佳性能，并关闭该进程的效率模式。
    effort: setting
  - do:
      en: 'Give the engine more free cores: raise the container''s CPU limit, undo pinning,
        and move busy programs away.'
      zh: 给引擎更多空闲核心：提高容器的 CPU 配额，取消绑核，并移走繁忙的程序。
    effort: restart
  - when: os == "linux"
    do:
      en: Use the performance governor.
      zh: 使用 performance 调频策略。
    snippet: sudo cpupower frequency-set -g performance
    effort: setting
    risk: root
check:
  en: During an answer, the engine's process has at least one whole CPU core to itself.
  zh: 生成过程中，引擎进程至少应独占一个完整的 CPU 核心。
checks:
  - when: os in ["linux", "wsl"] and not surely(gpu.count == 0)
    say:
      en: During an answer the engine's process shows at least 100% in `top`, and the speed rises.
      zh: 生成过程中，`top` 里引擎进程应至少达到 100%，速度也随之上升。
sources:
  - vllm-project/vllm docs/configuration/optimization.md
  - 'Measured on an H200: 22 tok/s fell to 3.9 on a core shared with three busy processes'
examples:
  - given:
      gpu: A100 80GB
      model: Llama-3-8B
      quantization: bf16
      engine: transformers
      tokens_per_second: 5
      gpu_util_percent: 6
      cpu_percent: 30
      cpu_percent_of: process
    expect: first
  - given:
      gpu: A100 80GB
      model: Llama-3-8B
      quantization: bf16
      engine: transformers
      tokens_per_second: 30
      gpu_util_percent: 35
      cpu_percent: 100
      cpu_percent_of: process
    expect: not-likely
  - given:
      engine: llama.cpp
      gpu_count: 0
      description: It only keeps 4 cores busy on my 24-core machine.
    expect: likely
  - given:
      gpu_count: 0
      engine: vllm
      description: It uses only one core.
    expect: first
