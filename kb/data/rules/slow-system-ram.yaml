id: slow-system-ram
title:
  en: System RAM gives less bandwidth than it could
  zh: 内存带宽没有发挥出来
why:
  en: Weights that are in RAM are read for every token, so the RAM's bandwidth sets the speed. Empty channels,
    RAM below its rated speed, and weights on the other socket's memory each take a part of it.
  zh: 放在内存里的权重，每生成一个 token 都要读一遍，所以速度由内存带宽决定。通道没插满、内存没跑到标称频率、权重位于另一颗 CPU 的内存上，都会损失带宽。
kind: choice
hurts: [generation, throughput]
how_common: {any: rare}
slowdown: [1.2, 3]
costs:
  - when: known(advised.channels_gain)
    slowdown: [0.85 * advised.channels_gain, 1.15 * advised.channels_gain]
  - when: speed.ram_percent < 15 and not surely(guessed.settings)
    slowdown: [1, 1.1]
signs:
  - when: speed.ram_percent < 5 and model.fits_in_vram and not surely(gpu.unified or pattern.partly_on_cpu or
      pattern.gpu_idle or weights.device == "mixed")
    weight: rules-out
    say:
      en: The model is in VRAM, so the speed of the RAM does not matter.
      zh: 模型在显存里，内存速度没有影响。
  - when: advised.channels_gain > 1.25
    weight: proves
    group: channels
    say:
      en: The RAM fills ${ram.channels} of the CPU's ${advised.channels} channels.
      zh: CPU 有 ${advised.channels} 个内存通道，只用了 ${ram.channels} 个。
  - when: ram.channels == 1 or said("single|one|1 + channel|stick|dimm|ram stick|memory channel", "单通道|单条内存|一根内存|一条内存")
    weight: strong
    group: channels
    say:
      en: The RAM runs on one channel.
      zh: 内存工作在单通道模式。
  - when: denied("xmp|expo|docp") or said("xmp|expo|docp .. off|disabled|没开|未开", "without|没开|未开|关闭 .. xmp|expo|docp")
    weight: strong
    group: clock
    say:
      en: The RAM's speed profile (XMP or EXPO) is off.
      zh: 内存的 XMP 或 EXPO 没有开启。
  - when: not surely(flag("--numa")) and speed.ram_percent > 50 and speed.observed < speed.low and said("dual|two|2 +
      socket|epyc|xeon|cpu", "双路")
    weight: suggests
    group: sockets
    say:
      en: The machine has two sockets, and the engine was not told to keep threads near their weights.
      zh: 这台机器有两颗 CPU，但没有让引擎把线程和它读取的权重放在同一侧。
  - when: mentioned("numa|xmp|memory channel|ram speed|内存频率|内存通道")
    weight: weak
    group: clock
    say:
      en: The description brings up the RAM's speed or layout.
      zh: 描述里提到了内存的速度或布局。
  - when: not surely(speed.observed >= speed.low) and said("four|4 + stick|dimm ! channel", "two more
      stick|插满四根|四根内存", "slot .. closest|nearest .. <cpu>", "numastat")
    weight: suggests
    group: channels
    say:
      en: The way the modules are installed can lower the RAM bandwidth.
      zh: 内存条的插法可能降低内存带宽。
fixes:
  - when: known(advised.channels) or ram.channels == 1 or said("single|one|1 + channel|stick|dimm|ram stick|memory
      channel", "单通道|单条内存|一根内存|一条内存")
    unless: gpu.vendor == "apple"
    do:
      en: Put one module in each memory channel. The board's manual names the slots.
      zh: 给每个内存通道都插上一条内存，插槽位置见主板说明书。
    effort: hardware
  - when: engine.name == "llama.cpp" and said("dual|two|2 + socket|epyc|xeon|cpu", "双路")
    unless: flag("--numa") or os == "windows"
    do:
      en: Spread the threads over the sockets. First empty the page cache, or reboot, so that the weights are loaded
        next to the threads that read them.
      zh: 把线程分布到各颗 CPU 上。请先清空页缓存或重启，这样权重才会加载到读取它的线程所在的一侧。
    set: {--numa: distribute}
    effort: restart
  - unless: gpu.laptop or gpu.vendor == "apple"
    do:
      en: Switch XMP or EXPO on in the firmware, if the RAM runs below its rated speed. Then test the memory.
      zh: 如果内存没有跑到标称频率，就在 BIOS 里开启 XMP 或 EXPO，然后做一次内存测试。
    effort: setting
  - do:
      en: Read less from RAM, with a smaller format or a mixture of experts.
      zh: 换用更小的量化格式或混合专家模型，减少从内存读取的数据量。
    effort: install
    risk: output
check:
  en: Every memory channel is filled, and the RAM runs at its rated speed.
  zh: 每个内存通道都插有内存条，且以标称频率运行。
checks:
  - when: os == "linux"
    say:
      en: '`sudo dmidecode -t memory` shows every channel filled and the rated speed.'
      zh: '`sudo dmidecode -t memory` 应显示每个通道都插有内存条，且以标称频率运行。'
  - when: os in ["windows", "wsl"]
    say:
      en: Task Manager shows a module for every channel, and the rated speed.
      zh: 任务管理器应显示每个通道都插有内存条，且以标称频率运行。
sources:
  - https://github.com/ggml-org/llama.cpp/issues/11744
  - https://github.com/ggml-org/llama.cpp/pull/1556
examples:
  - given:
      gpu_count: 0
      cpu: Ryzen 7 7700X
      ram: 1x32 GB DDR5-5600
      tokens_per_second: 6
      command: llama-server -m Llama-3.1-8B-Q4_K_M.gguf
    expect: first
  - given:
      description: Ollama on the CPU is slow, and my RAM is single channel.
    expect: likely
  - given:
      description: 纯 CPU 跑 llama.cpp 很慢，内存是单通道。
    expect: likely
  - given:
      description: llama.cpp on the CPU is slow. XMP is disabled.
    expect: likely
  - given:
      description: I run llama.cpp on the CPU without XMP, and it is slow.
    expect: likely
  - given:
      gpu: RTX 4090
      ram: 1x32 GB DDR5-5600
      command: llama-server -m Llama-3.1-8B-Q4_K_M.gguf -ngl 99 -c 8192
    expect: ruled-out
