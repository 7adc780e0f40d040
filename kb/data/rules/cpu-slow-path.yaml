id: cpu-slow-path
title:
  en: The CPU's vector instructions are not used
  zh: 没有用上 CPU 的向量指令
why:
  en: On a CPU, engines rely on AVX2 or NEON to work on many numbers at once. A virtual machine can hide them, a
    general build can leave them out, and emulation or an old CPU lacks them. The CPU is then fully busy and several
    times slower.
  zh: 在 CPU 上，引擎靠 AVX2 或 NEON 一次处理多个数。虚拟机可能屏蔽这些指令，通用构建可能没有启用，模拟运行或老旧的 CPU 则根本没有。这时 CPU 满载，速度却慢好几倍。
hurts: [generation, first-token, throughput]
how_common: {any: rare}
slowdown: [1.5, 30]
costs:
  - when: (layers.on_gpu >= layers.total or weights.gpu_percent >= 99.5) and not surely(offload.experts or weights.device
      == "mixed")
    slowdown: [1, 1.05]
  - when: build.vector_set == "avx"
    slowdown: [1.1, 2.5]
signs:
  - when: build.vector_set in ["avx2", "other"]
    weight: rules-out
    say:
      en: The engine uses the CPU's vector instructions.
      zh: 引擎已经用上了 CPU 的向量指令。
  - when: build.vector_set == "none" and (gpu.count == 0 or (not known(gpu.name) and speed.observed < 3))
    weight: proves
    group: build
    say:
      en: The model runs on the CPU, and the engine lists neither AVX nor NEON.
      zh: 模型在 CPU 上运行，而引擎列出的指令里既没有 AVX 也没有 NEON。
  - when: (build.vector_set in ["none", "avx"] or not cpu.has_avx2 or logged("CPU does not have vector extensions"))
      and not surely(speed.observed >= speed.low)
    weight: suggests
    group: build
    say:
      en: The engine or the CPU lists no AVX2.
      zh: 引擎或 CPU 列出的指令里没有 AVX2。
  - when: build.vector_set == "none" and cpu.has_avx2
    weight: suggests
    say:
      en: The CPU has AVX2, and this build does not use it.
      zh: CPU 支持 AVX2，但这个构建没有使用。
  - when: logged("Common KVM processor", "QEMU Virtual CPU", "requested image's platform (linux/amd64) does not match")
    weight: strong
    group: machine
    say:
      en: The CPU is a general virtual one, or it is emulated.
      zh: CPU 是通用的虚拟型号，或者是模拟出来的。
  - when: (denied("avx*|neon") or said("noavx|lack* avx*|kvm 64|qemu 64|rosetta",
      "x 86*|amd 64|x 64 .. build|binary|image|python|wheel|版|镜像 && apple silicon|arm 64|aarch 64|snapdragon|m 1|m 2|m 3|m 4"))
      and not surely(pattern.gpu_idle)
    weight: strong
    group: machine
    say:
      en: You describe a CPU without AVX, or a program that is built for another kind of CPU.
      zh: 按你的描述，CPU 不支持 AVX，或者程序是为另一种 CPU 构建的。
  - when: mentioned("proxmox|pve|qemu|kvm|virtualbox|hyper v|esxi|vmware|unraid|truenas|synology|vps|vm|virtual machine|celeron|pentium|虚拟机|群晖|赛扬")
      and not known(gpu.name) and not surely(gpu.count > 0 or mentioned("<gpu>"))
      and (speed.observed < 1.5 or first_token.seconds > 60 or request.seconds > 200)
    weight: suggests
    group: machine
    say:
      en: It is very slow on the CPU of a virtual machine or a small server. These often have no AVX2.
      zh: 它在虚拟机或小型服务器的 CPU 上非常慢，这类环境经常没有 AVX2。
  - when: (gpu.count == 0 and speed.gap > 4) or (not known(gpu.name) and not surely(gpu.count > 0) and (speed.observed
      < 0.3 or first_token.seconds > 300))
    weight: weak
    say:
      en: It is far slower than a CPU usually is.
      zh: 速度远低于 CPU 通常的水平。
  - when: known(gpu.name) and gpu.count != 0 and not surely(offload.experts or layers.on_gpu < layers.total)
    weight: against
    say:
      en: With a GPU, the CPU should do little of the work.
      zh: 有 GPU 时，CPU 本不该承担多少计算。
fixes:
  - unless: cpu.has_avx2 or os == "macos" or gpu.vendor == "apple" or os == "windows"
    do:
      en: Check whether the system sees AVX2. If it does, install the program's AVX2 version. If it does not, and this is
        a virtual machine, set the CPU type to `host` (in Hyper-V, switch off processor compatibility), then shut it down
        and start it. A CPU that has no AVX2 needs a smaller model or a GPU.
      zh: 先检查系统能否看到 AVX2。如果能看到，请安装该程序的 AVX2 版本。如果看不到而且是虚拟机，把 CPU 类型设为 `host`（Hyper-V 里是关闭处理器兼容模式），然后关机再开机。CPU 本身不支持 AVX2 的话，只能换更小的模型或使用
        GPU。
    snippet: grep -o -m1 avx2 /proc/cpuinfo
    effort: restart
    risk: root
  - when: os == "windows"
    unless: cpu.has_avx2 or gpu.vendor == "apple"
    do:
      en: Look up whether your CPU has AVX2. In a virtual machine, set the CPU type to `host`, or in Hyper-V switch
        off processor compatibility. A CPU without AVX2 needs a smaller model.
      zh: 查一下你的 CPU 是否支持 AVX2。如果是虚拟机，把 CPU 类型设为 `host`；Hyper-V 里请关闭处理器兼容性。不支持 AVX2 的 CPU 只能换更小的模型。
    effort: restart
  - when: os == "macos" or gpu.vendor == "apple" or mentioned("rosetta|apple silicon|arm 64|aarch 64|snapdragon")
    do:
      en: Install the ARM version of Python, the engine or the container image. This must print `arm64` or `aarch64`.
      zh: 安装 ARM 版本的 Python、引擎或容器镜像。下面的命令应输出 `arm64` 或 `aarch64`。
    snippet: python3 -c "import platform; print(platform.machine())"
    effort: install
  - when: engine == "ollama"
    do:
      en: Install Ollama again with its own installer. Its fast CPU code is in `lib/ollama`, and a copy of the
        program alone does not have it.
      zh: 用官方安装程序重新安装 Ollama。它的快速 CPU 代码在 `lib/ollama` 里，只复制主程序是没有的。
    effort: install
  - when: engine == "llama.cpp"
    unless: engine.name == "llama-cpp-python" or not cpu.has_avx2 or known(app.name)
    do:
      en: Use llama.cpp's own release, or build it on this machine. Keep your other build options.
      zh: 使用 llama.cpp 的官方版本，或在这台机器上编译。其他编译选项保持不变。
    snippet: cmake -B build -DGGML_NATIVE=ON && cmake --build build --config Release
    effort: install
  - unless: engine == "ollama" or (engine == "llama.cpp" and not known(app.name)) or not cpu.has_avx2 or gpu.vendor
      == "apple"
    do:
      en: Install the program's AVX2 version, or build it on this machine.
      zh: 安装该程序的 AVX2 版本，或者在这台机器上自行编译。
    effort: install
check:
  en: The engine's `system_info` line shows `AVX2 = 1` or `NEON = 1`.
  zh: 引擎的 `system_info` 一行应显示 `AVX2 = 1` 或 `NEON = 1`。
sources:
  - ggml-org/llama.cpp ggml/src/ggml-cpu/ggml-cpu.cpp
  - https://github.com/serge-chat/serge/issues/842
  - https://github.com/abetlen/llama-cpp-python/issues/122
examples:
  - given:
      model: Llama-3.1-8B
      tokens_per_second: 0.6
      log: 'system_info: n_threads = 8 / 8 | CPU : SSE3 = 1 | LLAMAFILE = 1 | OPENMP = 1 | REPACK = 1 |'
    expect: first
  - given:
      description: PVE 虚拟机里跑 7B 特别慢，只有 0.3 token/s，CPU 类型是 kvm64，不支持 AVX。
    expect: first
  - given:
      description: The x86_64 image is very slow on my Apple silicon laptop.
    expect: first
  - given:
      tokens_per_second: 0.6
      log: 'system_info: n_threads = 8 / 8 | CPU : SSE3 = 1 | AVX = 1 | AVX2 = 1 | LLAMAFILE = 1 |'
    expect: ruled-out
  - given:
      description: In my VM with a GPU passed through, I get only 1 tok/s.
    expect: not-likely
