id: thread-oversubscription
title:
  en: More threads than usable cores
  zh: 线程数超过了可用核心数
why:
  en: CPU threads wait for each other many times per token, spinning. When one has no core, all of them stall. Engines
    count the host's cores, and often miss a container's limit.
  zh: 每生成一个 token，CPU 线程都要多次自旋等待彼此。只要有一个线程分不到核心，所有线程都会停下。引擎按宿主机的核心数开线程，常常察觉不到容器的限制。
hurts: [generation, first-token, throughput]
how_common: {llama.cpp: uncommon, ollama: uncommon, other: uncommon, any: rare}
slowdown: [1.5, 200]
costs:
  - when: weights.gpu_percent >= 99 or layers.on_gpu >= layers.total and not surely(offload.experts)
    slowdown: [1, 1.2]
signs:
  - when: threads.count == 1 or cpu.busy_threads <= 1
    weight: rules-out
    say:
      en: Only one thread does the work.
      zh: 只有一个线程在工作。
  - when: threads.count > cpu.usable_cores
    weight: proves
    group: count
    say:
      en: ${threads.count} threads share ${cpu.usable_cores} CPUs.
      zh: ${threads.count} 个线程在争用 ${cpu.usable_cores} 个 CPU。
  - when: cpu.busy_threads > 1.5 * cpu.usable_cores and cpu.wait_percent > 25
    weight: proves
    group: count
    say:
      en: ${cpu.busy_threads} busy threads share ${cpu.usable_cores} CPUs.
      zh: ${cpu.busy_threads} 个繁忙的线程在争用 ${cpu.usable_cores} 个 CPU。
  - when: threads.count > cpu.cores or (threads.count > 1 and cpu.busy_threads > 1 and cpu.wait_percent > 25)
    weight: strong
    group: count
    say:
      en: ${threads.count} threads are more than the cores that are free for them.
      zh: ${threads.count} 个线程多于可供使用的空闲核心。
  - when: pattern.more_threads_slower
    weight: strong
    group: count
    say:
      en: More threads make it slower.
      zh: 线程越多反而越慢。
  - when: engine in ["llama.cpp", "ollama"] and (pattern.cpu_limited or container.used and known(cpu.usable_cores)
      and not measured.by_agent) and not surely(threads.count <= cpu.usable_cores) and not surely(model.fits_with_context)
    weight: strong
    group: count
    say:
      en: The process has only some of the cores, and this engine counts them all.
      zh: 进程只能用部分核心，而这个引擎会按全部核心开线程。
  - when: speed.observed < speed.on_cpu / 8 and not surely(ram.total_gb <= 8) and (gpu.count == 0 or not
      model.fits_in_vram) and not surely(surely(speed.fell) or pattern.ram_full or pattern.disk_busy or ram.swapping or
      model.weights_gb > ram.total_gb)
    weight: strong
    say:
      en: The CPU's share of the work runs many times slower than a CPU should.
      zh: CPU 承担的计算比正常的 CPU 还要慢很多倍。
  - when: said("all|全部|所有 .. virtual|logical|hyper*|逻辑 .. core|thread|cpu|核")
    weight: strong
    group: count
    say:
      en: Every logical core has a thread.
      zh: 每个逻辑核心上都有一个线程。
  - when: mentioned("thread|num thread|omp|openmp|线程 ! client thread|request|请求|one thread|single thread", "lxc|slurm|kubernete*|k8s|pod|vps|vcpu|proxmox
      && core|核")
    weight: suggests
    group: count
    say:
      en: The description brings up the number of threads.
      zh: 描述里提到了线程数。
  - when: logged_number("--cpu_infer {}", "--cpu-infer {}") >= 28 or threads.count >= 32 or flag_number("--threads") <
      0 or said("two|2|four|4|dual|quad + socket")
    weight: suggests
    group: count
    say:
      en: Very many threads are asked for.
      zh: 指定了非常多的线程。
  - when: engine in ["llama.cpp", "ollama"] and not known(gpu.name) and not surely(pattern.gpu_idle) and mentioned("lxc|proxmox|container|kubernete*|k8s|pod|slurm|vps|容器
      & <cpu>|core|核")
    weight: suggests
    group: count
    say:
      en: The description brings up a CPU run inside a container.
      zh: 描述里提到了在容器里用 CPU 运行。
  - when: not surely(model.fits_with_context) and mentioned("t + 12|16|20|24|32|48|64 & <bad>")
    weight: suggests
    group: count
    say:
      en: The description brings up a high thread count.
      zh: 描述里提到了较高的线程数。
  - when: threads.count >= 24 or logged_number("--cpu_infer {}", "--cpu-infer {}") >= 16 or cpu.cores >= 48 or said("numa|dual
      socket|dual-socket|two sockets|双路|hyperthread*|hyper-thread*|超线程")
    weight: weak
    group: count
    say:
      en: Very many threads, or several sockets, are involved.
      zh: 涉及非常多的线程或多路 CPU。
  - when: speed.observed < speed.on_cpu / 10 or (speed.observed < 0.5 and (gpu.count == 0 or known(threads.count)))
    weight: weak
    group: count
    say:
      en: It is far slower than even a CPU should be.
      zh: 速度比正常的纯 CPU 还要慢得多。
  - when: gpu.count == 0 or pattern.on_cpu and not surely(pattern.gpu_idle)
    weight: weak
    say:
      en: The CPU does all the work.
      zh: 所有计算都由 CPU 完成。
  - when: threads.count <= cpu.usable_cores / 2 or model.fits_with_context and not surely(gpu.count == 0 or weights.device
      == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0 or (weights.gpu_percent < 97 or layers.on_gpu < layers.total
      or weights.device == "mixed" or pattern.partly_on_cpu))
    weight: against
    say:
      en: The threads have cores enough, or little to do.
      zh: 线程有足够的核心可用，或者本来就没多少计算。
  - when: (gpu.count == 0 or pattern.on_cpu or not known(gpu.name)) and
      said("two|2|three|four|4|eight|8|several|multiple|个 + copies|process|进程 && core|核", "load average .. hundred|百")
    weight: suggests
    group: count
    say:
      en: Several processes share the cores, and each may start a thread for every core.
      zh: 多个进程共用这些核心，而每个进程都可能按核心数开线程。
fixes:
  - when: engine == "llama.cpp"
    unless: threads.count <= cpu.usable_cores
    do:
      en: Use no more threads than the CPUs that the process may use. If those are hyperthreads, halve the number.
      zh: 线程数不要超过进程可用的 CPU 数。如果其中有超线程，再减半。
    set: {--threads: '${cpu.usable_cores}'}
    effort: restart
  - when: engine.name == "llama.cpp" and flag("--threads") and (threads.count > cpu.cores or threads.count >= 32)
    unless: known(cpu.usable_cores) or container.used or pattern.cpu_limited
    do:
      en: Remove `-t`. llama.cpp then uses one thread for each physical core. Try fewer after that.
      zh: 去掉 `-t`，llama.cpp 就会按物理核心数开线程。之后可以再试试更少的线程。
    unset: [--threads]
    effort: restart
  - when: engine == "ollama"
    unless: threads.count <= cpu.usable_cores
    do:
      en: Set the thread count in the Modelfile, or as `num_thread` in the request's options.
      zh: 在 Modelfile 里设置线程数，或在请求的 options 里设置 `num_thread`。
    snippet: PARAMETER num_thread ${cpu.usable_cores}
    effort: setting
  - when: engine in ["transformers", "vllm"]
    do:
      en: Limit PyTorch's threads.
      zh: 限制 PyTorch 的线程数。
    env: {OMP_NUM_THREADS: '${cpu.usable_cores}'}
    effort: restart
  - do:
      en: Set the number of threads to the free physical cores that the process may use, then try one or two fewer.
      zh: 把线程数设为该进程可用的空闲物理核心数，然后再试着减少一两个。
    effort: restart
check:
  en: Halve the threads. If it gets faster, there were too many.
  zh: 把线程数减半。如果变快了，说明原来太多。
sources:
  - ggml-org/llama.cpp docs/development/token_generation_performance_tips.md
  - https://github.com/ollama/ollama/issues/17916
  - https://github.com/ollama/ollama/issues/10814
examples:
  - given:
      gpu_count: 0
      command: docker run --cpus 4 ghcr.io/ggml-org/llama.cpp:server -m a.gguf -t 32
    expect: first
  - given:
      gpu_count: 0
      command: docker run --cpus 8 ghcr.io/ggml-org/llama.cpp:server -m a.gguf -t 4
    expect: not-likely
