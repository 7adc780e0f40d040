# Exported version: c28363280af0
id: running-on-cpu
title:
  en: Edited here 本地修改
  zh: Edited here 本地修改
why:
  en: When no layer reaches the GPU, every token reads the weights from system RAM, which is about ten times slower
    than VRAM. Engines fall back like this without an error. If this machine has no GPU, tell us. It is then no
    fault.
  zh: 如果没有任何一层进入 GPU，每个 token 都要从内存读取权重，而内存比显存慢十倍左右。引擎这样回退时通常不会报错。如果这台机器没有显卡，请告诉我们，那样这就不是故障。
hurts: [generation, first-token, throughput]
how_common: {llama.cpp: common, ollama: common, transformers: common, vllm: rare, sglang: rare, tgi: rare, any: common}
slowdown: [3, 100]
costs:
  - when: gpu.count == 0
    slowdown: [1, 1]
signs:
  - when: gpu.count == 0 and not surely(measured.by_agent)
    weight: rules-out
    say:
      en: The machine is meant to run on its CPU.
      zh: 这台机器本来就只用 CPU。
  - when: weights.gpu_percent > 3 and not surely(gpu.init_failed or pattern.gpu_idle or pattern.after_days or pattern.after_sleep
      or gpu.util < 3) and not surely(layers.on_gpu == 0)
    weight: rules-out
    say:
      en: ${weights.gpu_percent}% of the model is on the GPU.
      zh: 模型有 ${weights.gpu_percent}% 在 GPU 上。
  - when: measured.by_agent and weights.device in ["gpu", "mixed"]
    weight: rules-out
    say:
      en: The weights were seen on the GPU.
      zh: 已观察到权重在 GPU 上。
  - when: said("<deliberate> & <cpu>", "on + <cpu> ... need|keep|save|free|reserv* .. <gpu>|<vram> .. for")
    weight: rules-out
    say:
      en: The CPU was chosen on purpose.
      zh: 是有意选择用 CPU 运行的。
  - when: not gpu.in_use and not surely(build.backend in ["rocm", "vulkan", "sycl", "opencl"] or gpu.integrated_in_use
      or weights.gpu_percent > 0)
    weight: proves
    group: placement
    say:
      en: The machine has a GPU, and the engine has not opened it.
      zh: 机器上有 GPU，但引擎并没有打开它。
  - when: layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: proves
    group: placement
    say:
      en: No layer is on the GPU.
      zh: 没有任何一层在 GPU 上。
  - when: weights.device == "cpu" and not surely(pattern.on_cpu and not surely(pattern.gpu_idle))
    weight: proves
    group: placement
    say:
      en: The weights are loaded on the CPU, and nothing moves them.
      zh: 权重加载在 CPU 上，之后也没有被移到 GPU。
  - when: engine in ["llama.cpp", "ollama"] and layers.requested == 0 and known(gpu.name)
    weight: proves
    group: placement
    say:
      en: The engine is set to put no layer on the GPU.
      zh: 引擎被设置为不向 GPU 放任何层。
  - when: build.backend == "cpu" or gpu.init_failed
    weight: proves
    group: placement
    say:
      en: The engine found no usable GPU and fell back to the CPU.
      zh: 引擎没有找到可用的 GPU，回退到了 CPU。
  - when: logged("no compatible GPUs were discovered", "no GPU detected", "GPU inference disabled", "Device set
      to use cpu", "but no `device` argument is passed", "Automatically detected platform cpu")
    weight: proves
    group: placement
    say:
      en: The log says that the CPU is used.
      zh: 日志表明正在使用 CPU。
  - when: env("CUDA_VISIBLE_DEVICES") in ["", "-1"] or (flag_text("--device") in ["none", "cpu"] or flag("--usecpu"))
      and (known(gpu.name) or gpu.count > 0 or os == "macos" or pattern.gpu_idle)
    weight: proves
    group: placement
    say:
      en: The launch settings hide the GPU.
      zh: 启动设置屏蔽了 GPU。
  - when: engine == "llama.cpp" and not flag("--n-gpu-layers") and not known(layers.requested) and not known(engine.version)
      and not known(layers.on_gpu) and not surely(speed.observed >= speed.slow_below or speed.observed > 4 * speed.on_cpu
      or measured.by_agent) and (speed.gap > 3 or pattern.gpu_idle or pattern.cpu_busy)
    weight: strong
    group: placement
    say:
      en: The command asks for no GPU layers, and builds before late 2025 then use none.
      zh: 命令里没有指定 GPU 层数，2025 年下半年之前的版本这时不会使用 GPU。
  - when: container.used and not container.has_gpu
    weight: strong
    group: placement
    say:
      en: The container is not given a GPU.
      zh: 容器没有分配 GPU。
  - when: logged("unsupported Radeon iGPU", "amdgpu is not supported", "CUDA driver version is insufficient", "no
      CUDA-capable device", "GPU is too old", "driver too old", "The NVIDIA driver on your system is too old", "failure
      during GPU discovery", "unable to load cudart")
    weight: strong
    group: placement
    say:
      en: The engine rejected the GPU or its driver.
      zh: 引擎拒绝了这张 GPU 或它的驱动。
  - when: pattern.gpu_idle and not surely(said("other|others|second|rest|remaining|其他|其余|另 .. <gpu>|unused|idle|卡
      && one|single|first|一 .. <gpu>|卡")) or (gpu.util < 3 and not surely(gpu.vram_used_gb > 0.5 * model.weights_gb))
    weight: strong
    group: idle
    say:
      en: The GPU does no work during generation.
      zh: 生成时 GPU 没有工作。
  - when: pattern.vram_empty or (gpu.vram_used_gb < 0.25 * model.weights_gb and gpu.vram_used_gb < 2)
    weight: strong
    group: idle
    say:
      en: VRAM holds far less than the weights.
      zh: 显存占用远小于权重大小。
  - when: cpu.process_percent > 600 and engine == "transformers"
    weight: strong
    group: cpu
    say:
      en: The process keeps many cores busy, where a GPU run needs one.
      zh: 进程占满了多个核心，而用 GPU 时只需要一个。
  - when: not build.gpu_library_loaded
    weight: strong
    group: placement
    say:
      en: The engine has loaded no GPU library.
      zh: 引擎没有加载任何 GPU 运行库。
  - when: denied("gpu acceleration|hardware acceleration|gpu加速") or said("gpu acceleration|gpu加速 .. not|没|不")
    weight: strong
    group: idle
    say:
      en: GPU acceleration seems to be off.
      zh: GPU 加速似乎没有生效。
  - when: container.used and (os == "macos" or gpu.vendor == "apple") and not surely(speed.observed >= speed.slow_below
      or pattern.ram_full)
    weight: strong
    group: placement
    say:
      en: Docker on a Mac has no access to the GPU.
      zh: Mac 上的 Docker 用不了 GPU。
  - when: said("neither|none .. <gpu> .. <used>", "no model|never|not .. load* .. onto|on|into .. <gpu>", "not|没有|不
      .. detect*|recogniz*|recognis*|识别 .. <gpu>|rx|rtx|gtx|arc") and not surely(layers.on_gpu > 0 or weights.gpu_percent
      > 0)
    weight: strong
    group: idle
    say:
      en: The engine does not find or use the GPU.
      zh: 引擎没有找到或没有使用 GPU。
  - when: engine in ["llama.cpp", "ollama"] and layers.requested == 0
    weight: suggests
    group: placement
    say:
      en: The engine is set to put no layer on the GPU.
      zh: 引擎被设置为不向 GPU 放任何层。
  - when: speed.gap > 8 and engine in ["llama.cpp", "ollama"] and model.fits_in_vram and not surely(measured.by_agent
      or speed.observed < speed.on_cpu / 10 or 1 < layers.requested < 0.9 * model.layers)
    weight: suggests
    say:
      en: The model fits the card, yet it is many times too slow.
      zh: 模型放得进显卡，速度却慢了很多倍。
  - when: mentioned("<used>|run*|running|fall back|falling back|fell back|跑|走 .. <cpu> ! part*|some|half|部分|<deliberate>|all|whole|thread",
      "<cpu> + only|instead|推理|模式", "not|no|不|没|未 .. detect*|recogniz*|recognis*|识别|检测 & <gpu>", "instead of ..
      <gpu>")
    weight: suggests
    group: idle
    say:
      en: The description brings up the CPU doing the work.
      zh: 描述里提到了由 CPU 承担计算。
  - when: speed.prompt < 60 and speed.prompt < 6 * speed.observed and request.prompt_tokens > 100 and not surely(not
      model.fits_in_vram or (weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device == "mixed"
      or pattern.partly_on_cpu))
    weight: suggests
    group: prompt
    say:
      en: The prompt is processed at ${speed.prompt} tok/s, which is a CPU's pace.
      zh: 提示词处理速度只有 ${speed.prompt} tok/s，这是 CPU 的水平。
  - when: pattern.cpu_busy or cpu.process_percent > 300 or cpu.machine_percent > 45 or cpu.percent > 85
    weight: weak
    group: cpu
    say:
      en: The CPU is working hard.
      zh: CPU 负载很高。
  - when: speed.gap > 4 and speed.observed < 3 * speed.on_cpu and speed.observed > speed.on_cpu / 8
    weight: weak
    say:
      en: The speed is what a CPU alone would give, about ${speed.on_cpu} tok/s.
      zh: 这个速度与纯 CPU 的水平相当，约 ${speed.on_cpu} tok/s。
  - when: weights.device_unset
    weight: suggests
    group: placement
    say:
      en: The pipeline names no device, and older transformers then stays on the CPU.
      zh: pipeline 没有指定设备，较旧的 transformers 这时会留在 CPU 上。
  - when: engine == "ollama" and (gpu.vendor in ["amd", "intel"] or "amd" in gpu.name or "intel" in gpu.name) and
      not known(speed.observed)
    weight: weak
    say:
      en: Ollama passes over many AMD and Intel GPUs.
      zh: Ollama 不支持不少 AMD 和 Intel 的 GPU。
  - when: request.seconds > 200 or (speed.observed < 6 and not known(speed.expected) and engine in ["llama.cpp",
      "ollama"])
    weight: weak
    group: pace
    say:
      en: This is a CPU's pace.
      zh: 这是 CPU 的速度水平。
  - when: gpu.util > 8 or pattern.gpu_busy or pattern.vram_full or pattern.shared_memory_used or gpu.vram_used_gb
      > 0.6 * model.weights_gb
    weight: against
    group: used
    say:
      en: The GPU is at work or holds the model.
      zh: GPU 正在工作，或者已经装入了模型。
  - when: layers.on_gpu > 1 and not surely(pattern.gpu_idle or gpu.init_failed)
    weight: against
    group: used
    say:
      en: The log puts layers on the GPU.
      zh: 日志显示有层在 GPU 上。
  - when: speed.observed > 5 * speed.on_cpu
    weight: against
    say:
      en: A CPU could not reach this speed.
      zh: CPU 达不到这个速度。
  - when: pattern.after_minutes and not surely(pattern.gpu_idle)
    weight: against
    say:
      en: It is fast at first, so it starts on the GPU.
      zh: 起初很快，说明一开始是在 GPU 上的。
  - when: engine.name == "lmdeploy" or engine in ["vllm", "sglang", "tgi"]
    weight: against
    say:
      en: This engine fails with an error when it finds no GPU.
      zh: 这个引擎找不到 GPU 时会直接报错。
  - when: symptom.first_token and not surely(symptom.generation)
    weight: against
    say:
      en: Only the prompt is complained of.
      zh: 反映的只是提示词处理慢。
  - when: surely(speed.fell) and not surely(pattern.gpu_idle or pattern.cpu_busy or gpu.util < 3 or layers.on_gpu
      == 0 or weights.gpu_percent == 0)
    weight: against
    say:
      en: It was fast before, and nothing shows the CPU at work.
      zh: 以前是快的，也没有迹象表明 CPU 在承担计算。
  - when: engine in ["llama.cpp", "ollama"] and logged("llama_kv_cache ... dev = CPU") and not surely(logged("llama_kv_cache
      ... dev = CUDA", "llama_kv_cache ... dev = ROCm", "llama_kv_cache ... dev = Metal", "llama_kv_cache ... dev
      = Vulkan") or not cache.on_gpu or layers.on_gpu > 0)
    weight: suggests
    group: placement
    say:
      en: Every layer whose cache the log shows is on the CPU.
      zh: 日志里列出缓存位置的层都在 CPU 上。
  - when: logged("dropping integrated GPU") and not surely(not gpu.unified or logged("type=discrete"))
    weight: strong
    group: placement
    say:
      en: Ollama found an integrated GPU and left it unused.
      zh: Ollama 发现了核显，但没有使用它。
  - when: (known(cpu.name) or pattern.on_cpu) and not known(gpu.name) and not surely(mentioned("<any_gpu>") or pattern.gpu_idle
      or known(gpu.count) or measured.by_agent or known(layers.total) or known(weights.gpu_percent) or known(build.has_gpu))
    weight: against
    group: used
    say:
      en: You name a CPU and no GPU, so the machine may have none.
      zh: 你提到了 CPU 而没有提到 GPU，这台机器可能没有 GPU。
  - when: logged("permission problems block access", "/dev/kfd ... permission denied", "permission denied ... /dev/kfd",
      "/dev/dri ... permission denied", "not member of ... render", "permissions not set up properly") or said("permission
      denied|no permission|权限 & kfd|render group|render 组|renderd 128")
    weight: proves
    group: placement
    say:
      en: The engine's user may not open the GPU's device files.
      zh: 运行引擎的用户无权打开显卡的设备文件。
  - when: logged("no rocblas support for gfx target", "rocBLAS error ... TensileLibrary") and not surely(layers.on_gpu
      > 0 or weights.gpu_percent > 0)
    weight: strong
    group: placement
    say:
      en: ROCm has no kernels for this Radeon.
      zh: ROCm 没有适用于这块 Radeon 显卡的内核。
  - when: logged("Vulkan support disabled") and gpu.vendor == "intel"
    weight: strong
    group: placement
    say:
      en: Ollama reaches an Intel GPU through Vulkan, which is switched off.
      zh: Ollama 要通过 Vulkan 使用 Intel 显卡，而 Vulkan 没有开启。
fixes:
  - when: engine == "ollama" and (logged("permission problems block access", "/dev/kfd ... permission denied", "permission
      denied ... /dev/kfd", "/dev/dri ... permission denied", "not member of ... render", "permissions not set up
      properly") or said("permission denied|no permission|权限 & kfd|render group|render 组|renderd 128"))
    unless: container.used or os in ["windows", "macos"] or gpu.vendor == "apple"
    do:
      en: Add the service's user to the groups `render` and `video`, which may open the GPU, and restart Ollama.
      zh: 把服务所用的用户加入有权使用显卡的 `render` 和 `video` 组，然后重启 Ollama。
    snippet: sudo usermod -aG render,video ollama && sudo systemctl restart ollama
    effort: restart
    risk: root
  - when: logged("permission problems block access", "/dev/kfd ... permission denied", "permission denied ... /dev/kfd",
      "/dev/dri ... permission denied", "not member of ... render", "permissions not set up properly") or said("permission
      denied|no permission|权限 & kfd|render group|render 组|renderd 128")
    unless: engine == "ollama" or container.used or os in ["windows", "macos"] or gpu.vendor == "apple"
    do:
      en: Add your user to the groups `render` and `video`, which may open the GPU. Then log out and in.
      zh: 把你的用户加入有权使用显卡的 `render` 和 `video` 组，然后注销并重新登录。
    snippet: sudo usermod -aG render,video $USER
    effort: restart
    risk: root
  - when: container.used and (logged("permission problems block access", "/dev/kfd ... permission denied", "permission
      denied ... /dev/kfd", "/dev/dri ... permission denied", "not member of ... render", "permissions not set up
      properly") or said("permission denied|no permission|权限 & kfd|render group|render 组|renderd 128"))
    unless: os in ["windows", "macos"] or gpu.vendor == "apple"
    do:
      en: Start the container with the number of the host's `render` group, which may open the GPU.
      zh: 启动容器时加上宿主机 `render` 组的编号，这个组有权使用显卡。
    snippet: '--group-add $(getent group render | cut -d: -f3)'
    effort: restart
  - when: engine == "ollama" and logged("dropping integrated GPU", "OLLAMA_IGPU_ENABLE=1")
    unless: engine.version <= "0.24"
    do:
      en: Let Ollama use the integrated GPU. It reads prompts faster than the CPU, and generates at about the same
        speed.
      zh: 允许 Ollama 使用核显。核显处理提示词比 CPU 快，生成速度则差不多。
    env: {OLLAMA_IGPU_ENABLE: '1'}
    effort: restart
  - when: container.used and (os == "macos" or gpu.vendor == "apple")
    do:
      en: Run the engine natively on macOS, and call it from the container at `host.docker.internal`.
      zh: 在 macOS 上原生运行引擎，容器里通过 `host.docker.internal` 调用它。
    effort: install
  - when: container.used
    unless: container.has_gpu or gpu.vendor in ["amd", "apple", "intel"] or gpu.in_use or measured.by_agent and
      known(gpu.name) or os == "macos"
    do:
      en: Give the container the GPU with `--gpus all`, or a device reservation in compose. The host needs the NVIDIA
        Container Toolkit.
      zh: 用 `--gpus all`（compose 里用设备预留）把 GPU 分配给容器。宿主机需要安装 NVIDIA Container Toolkit。
    effort: restart
  - when: container.used and gpu.vendor == "amd"
    unless: container.has_gpu or gpu.in_use or os in ["windows", "wsl", "macos"]
    do:
      en: Give the container the GPU's device files, and use an image with ROCm or Vulkan, such as the tag `rocm`.
      zh: 把显卡的设备文件交给容器，并使用带 ROCm 或 Vulkan 的镜像，例如 `rocm` 标签。
    snippet: --device /dev/kfd --device /dev/dri
    effort: restart
  - when: container.used and gpu.vendor == "intel"
    unless: container.has_gpu or gpu.in_use or os in ["windows", "wsl", "macos"]
    do:
      en: Give the container the GPU's device files, and use an image with Vulkan or SYCL.
      zh: 把显卡的设备文件交给容器，并使用带 Vulkan 或 SYCL 的镜像。
    snippet: --device /dev/dri
    effort: restart
  - when: env("CUDA_VISIBLE_DEVICES") in ["", "-1"]
    do:
      en: Stop hiding the GPU.
      zh: 不要再屏蔽 GPU。
    unset: [CUDA_VISIBLE_DEVICES]
    effort: restart
  - when: flag_text("--device") in ["none", "cpu"] or flag("--usecpu")
    do:
      en: Let the engine choose its device.
      zh: 让引擎自己选择设备。
    unset: [--device, --usecpu]
    effort: restart
  - when: gpu.init_failed and os == "wsl"
    unless: gpu.vendor != "nvidia" or os == "macos"
    do:
      en: WSL uses the driver of Windows. Update that, run `wsl --shutdown`, and remove any NVIDIA driver that was
        installed inside WSL.
      zh: WSL 使用 Windows 的驱动。请更新它，运行 `wsl --shutdown`，并卸载装在 WSL 里面的 NVIDIA 驱动。
    effort: install
  - when: gpu.init_failed
    unless: gpu.vendor != "nvidia" or os in ["macos", "wsl"]
    do:
      en: The driver did not start. Run `nvidia-smi`. Restart the machine if the driver was updated or the machine
        slept. The driver must be new enough for the engine's CUDA version.
      zh: 驱动没有正常启动。先运行 `nvidia-smi`。如果刚更新过驱动或机器休眠过，请重启。驱动版本必须满足引擎所用的 CUDA 版本。
    effort: install
    risk: root
  - when: engine.name == "llama-cpp-python"
    unless: layers.requested > 98
    do:
      en: Pass `n_gpu_layers=-1`. The default is 0, which is the CPU.
      zh: 传入 `n_gpu_layers=-1`。默认值是 0，即只用 CPU。
    snippet: n_gpu_layers=-1
    set: {--n-gpu-layers: '-1'}
    effort: code
  - when: engine == "llama.cpp"
    unless: engine.name == "llama-cpp-python" or layers.requested > 98 or not model.fits_in_vram or not known(setup.fits)
      and engine.name == "llama.cpp" and flag("--n-gpu-layers") and not surely("1000" <= engine.version < "7400")
    do:
      en: Put every layer on the GPU, with `--n-gpu-layers`.
      zh: 用 `--n-gpu-layers` 把所有层放到 GPU 上。
    set: {--n-gpu-layers: '999'}
    effort: restart
    risk: memory
  - when: engine.name == "llama.cpp" and engine.version >= "7400"
    do:
      en: Let llama.cpp fill the card by itself. A number of layers or experts in the command turns that off.
      zh: 让 llama.cpp 自动填满显存。命令里一旦指定层数或专家层数，这个功能就会关闭。
    place: engine
    effort: restart
  - when: engine == "llama.cpp"
    do:
      en: Put on the card as much as fits. Other programs on the card need room too.
      zh: 把放得下的部分都放到显卡上。显卡上的其他程序也需要留出显存。
    place: numbers
    effort: restart
    risk: memory
  - when: engine.name == "llama.cpp" and flag("--n-gpu-layers", "--cpu-moe", "--n-cpu-moe", "--override-tensor")
      and (engine.version >= "7400" or flag("--fit", "--fit-target"))
    unless: (engine.version >= "7400" or model.fits_with_context) and known(setup.fits)
    do:
      en: Remove `-ngl` and the options that keep tensors in RAM. Your llama.cpp then fills the card by itself.
      zh: 去掉 `-ngl` 和把张量留在内存的选项，你的 llama.cpp 就会自动填满显存。
    unset: [--n-gpu-layers, --cpu-moe, --n-cpu-moe, --n-cpu-ffn, --override-tensor, --tensor-split, --fit]
    effort: restart
  - when: engine.name == "llama.cpp" and flag("--n-gpu-layers", "--cpu-moe", "--n-cpu-moe", "--override-tensor")
    unless: engine.version >= "1000" or flag("--fit", "--fit-target") or model.fits_with_context and known(setup.fits)
    do:
      en: Raise `-ngl`, or keep fewer tensors in RAM, in steps until about 1 GB of VRAM stays free. From build b7400
        you can remove these options, and llama.cpp fills the card by itself. An older build may then use only the
        CPU.
      zh: 逐步调高 `-ngl` 或减少留在内存里的张量，直到显存只剩约 1 GB。从 b7400 起可以直接去掉这些选项，llama.cpp 会自动填满显存；更旧的版本这样做可能会只用 CPU。
    effort: restart
    risk: memory
  - when: engine == "ollama" and layers.requested <= 1
    do:
      en: Remove `num_gpu` from the Modelfile and the request. It counts layers, and Ollama chooses well by itself.
      zh: 从 Modelfile 和请求里去掉 `num_gpu`。它表示层数，交给 Ollama 自动选择即可。
    unset: [--num-gpu]
    effort: setting
  - when: engine == "ollama" and pattern.after_sleep
    unless: os in ["windows", "macos"] or gpu.vendor != "nvidia"
    do:
      en: Reload the CUDA memory module after suspend.
      zh: 休眠唤醒后重新加载 CUDA 内存模块。
    snippet: sudo systemctl stop ollama && sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm && sudo systemctl start
      ollama
    effort: restart
    risk: root
  - when: gpu.vendor == "amd" and (engine in ["ollama", "transformers"] or build.backend == "rocm" or logged("amdgpu
      is not supported", "no rocblas support for gfx target", "rocBLAS error ... TensileLibrary")) and ("RX 67"
      in gpu.label or "RX 66" in gpu.label or "RX 65" in gpu.label or "RX 64" in gpu.label or "680M" in gpu.label
      or logged("gfx1031", "gfx1032", "gfx1034", "gfx1035"))
    unless: os in ["windows", "macos"] or build.backend == "vulkan" or known(env("HSA_OVERRIDE_GFX_VERSION")) or
      logged("permission problems block access", "/dev/kfd ... permission denied", "permission denied ... /dev/kfd",
      "/dev/dri ... permission denied", "not member of ... render", "permissions not set up properly") or said("permission
      denied|no permission|权限 & kfd|render group|render 组|renderd 128")
    do:
      en: ROCm does not list this Radeon. Let it use the kernels of its relative, gfx1030.
      zh: ROCm 没有列出这块 Radeon 显卡。让它使用同代 gfx1030 的内核。
    env: {HSA_OVERRIDE_GFX_VERSION: 10.3.0}
    effort: restart
  - when: engine == "ollama" and gpu.vendor in ["amd", "intel"]
    unless: os in ["macos", "wsl"] or engine.version < "0.12.11" or layers.requested == 0 or logged("permission
      problems block access", "/dev/kfd ... permission denied", "permission denied ... /dev/kfd", "/dev/dri ...
      permission denied", "not member of ... render", "permissions not set up properly") or said("permission denied|no
      permission|权限 & kfd|render group|render 组|renderd 128")
    do:
      en: Let Ollama use this GPU through Vulkan, with a current graphics driver. Ollama has Vulkan since 0.12.11,
        and the newest versions switch it on by themselves.
      zh: 让 Ollama 通过 Vulkan 使用这块显卡，显卡驱动要用新版。Ollama 从 0.12.11 起支持 Vulkan，最新的版本会自动开启。
    env: {OLLAMA_VULKAN: '1'}
    effort: restart
  - when: engine == "ollama" and gpu.vendor in ["amd", "intel"] and engine.version < "0.12.11"
    unless: os == "macos" or logged("permission problems block access", "/dev/kfd ... permission denied", "permission
      denied ... /dev/kfd", "/dev/dri ... permission denied", "not member of ... render", "permissions not set up
      properly") or said("permission denied|no permission|权限 & kfd|render group|render 组|renderd 128")
    do:
      en: Update Ollama. Newer versions can use this GPU through Vulkan.
      zh: 请升级 Ollama。新版本可以通过 Vulkan 使用这块显卡。
    effort: install
  - when: gpu.vendor == "amd" and (engine in ["ollama", "transformers"] or build.backend == "rocm" or logged("amdgpu
      is not supported", "no rocblas support for gfx target", "rocBLAS error ... TensileLibrary")) and (logged("amdgpu
      is not supported", "no rocblas support for gfx target", "rocBLAS error ... TensileLibrary") or gpu.unified)
    unless: os in ["windows", "macos"] or build.backend == "vulkan" or known(env("HSA_OVERRIDE_GFX_VERSION")) or
      logged("permission problems block access", "/dev/kfd ... permission denied", "permission denied ... /dev/kfd",
      "/dev/dri ... permission denied", "not member of ... render", "permissions not set up properly") or said("permission
      denied|no permission|权限 & kfd|render group|render 组|renderd 128") or "RX 67" in gpu.label or "RX 66" in gpu.label
      or "RX 65" in gpu.label or "RX 64" in gpu.label or "680M" in gpu.label
    do:
      en: For a Radeon that ROCm does not list, set `HSA_OVERRIDE_GFX_VERSION` to the nearest supported target,
        such as 11.0.2 for gfx1103. If it then crashes, remove the variable and use Vulkan.
      zh: ROCm 未列出的 Radeon 显卡，可把 `HSA_OVERRIDE_GFX_VERSION` 设为最接近的受支持型号，例如 gfx1103 设为 11.0.2。如果因此崩溃，请删除该变量并改用 Vulkan。
    effort: restart
  - when: engine == "ollama"
    do:
      en: Ollama may need a newer driver, or to be installed again. To see why it skipped the GPU, switch on debug
        logging and read the lines before `inference compute`.
      zh: 可能需要更新驱动或重装 Ollama。要查明它跳过 GPU 的原因，请开启调试日志，查看 `inference compute` 之前的几行。
    snippet: OLLAMA_DEBUG=1
    effort: restart
  - when: engine == "transformers" and model.fits_at_4_bits and (not model.fits_in_vram or weights.dtype_unset and
      not model.fits_at_16_bits)
    unless: gpu.vendor == "apple" or format.bits < 5
    do:
      en: The model fits on the card only at 4 bits. Install bitsandbytes, import `BitsAndBytesConfig` and load
        it so. Move the inputs with `.to(model.device)`.
      zh: 这个模型只有用 4 位才放得进显卡。请安装 bitsandbytes，导入 `BitsAndBytesConfig` 后这样加载，并用 `.to(model.device)` 移动输入。
    snippet: device_map="cuda", quantization_config=BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_compute_dtype="float16")
    effort: code
    risk: output
  - when: engine == "transformers" and weights.dtype_unset and model.params_b * 4 > gpu.vram_gb
    unless: weights.device == "auto" or gpu.vendor == "apple" or not model.fits_at_16_bits
    do:
      en: Name the device and the data type when you load the model, because float32 weights would not fit. Move
        the inputs with `.to(model.device)`.
      zh: 加载模型时指定设备和数据类型（float32 权重放不下），并用 `.to(model.device)` 移动输入。
    snippet: device_map="cuda", torch_dtype="auto"
    arguments: {from_pretrained.device_map: '"cuda"', from_pretrained.torch_dtype: '"auto"', pipeline.device: '0',
      pipeline.torch_dtype: '"auto"'}
    effort: code
    risk: memory
  - when: engine == "transformers"
    unless: weights.device == "auto" or gpu.vendor == "apple" or not model.fits_in_vram or weights.dtype_unset and
      model.params_b * 4 > gpu.vram_gb or gpu.vendor == "intel" or os == "macos"
    do:
      en: Name the device when you load the model, and move the inputs with `.to(model.device)`.
      zh: 加载模型时指定设备，并用 `.to(model.device)` 把输入也移过去。
    snippet: device_map="cuda"
    arguments: {from_pretrained.device_map: '"cuda"', pipeline.device: '0'}
    effort: code
    risk: memory
  - when: engine == "transformers" and (os == "macos" or gpu.vendor == "apple")
    do:
      en: Load the model on the Apple GPU.
      zh: 把模型加载到 Apple GPU 上。
    arguments: {from_pretrained.device_map: '"mps"'}
    effort: code
  - when: engine == "transformers" and gpu.vendor == "intel"
    unless: os == "macos"
    do:
      en: Load the model on the Intel GPU. This needs PyTorch's XPU build, 2.5 or later.
      zh: 把模型加载到 Intel 显卡上。需要 2.5 或更新的 PyTorch XPU 版本。
    arguments: {from_pretrained.device_map: '"xpu"'}
    effort: code
    risk: memory
  - do:
      en: Check that the engine's own environment sees the GPU, and that its build matches the card and the driver.
      zh: 确认引擎所在的环境能看到 GPU，且它的构建版本与显卡和驱动匹配。
    effort: install
check:
  en: During an answer, the GPU holds about the model's size, and its load is well above zero.
  zh: 生成过程中，显卡占用的显存应接近模型大小，利用率应明显高于零。
checks:
  - when: engine == "ollama"
    say:
      en: During an answer, `ollama ps` shows the model on the GPU.
      zh: 生成过程中，`ollama ps` 应显示模型在 GPU 上。
  - when: gpu.vendor == "nvidia"
    say:
      en: During an answer, the engine holds about the model's size in the GPU's memory, and the GPU's load is well
        above zero.
      zh: 生成过程中，引擎占用的显存应接近模型大小，GPU 利用率应明显高于零。
  - when: os == "macos" or gpu.vendor == "apple"
    say:
      en: During an answer, Activity Monitor's GPU History shows a high load.
      zh: 生成过程中，“活动监视器”的“GPU 历史记录”应显示高负载。
  - when: os == "windows"
    say:
      en: During an answer, Task Manager shows about the model's size in the GPU's memory.
      zh: 生成过程中，任务管理器里显卡的内存占用应接近模型大小。
sources:
  - ggml-org/llama.cpp common/arg.cpp
  - ggml-org/llama.cpp tools/llama-bench/README.md
  - ollama/ollama docs/gpu.mdx
  - ollama/ollama docs/troubleshooting.mdx
  - huggingface/transformers src/transformers/pipelines/base.py
  - https://github.com/huggingface/transformers/issues/20020
  - ollama/ollama discover/runner.go
examples:
  - given:
      gpu: RTX 3080
      model: Mistral-7B
      quantization: Q4_K_M
      engine: llama.cpp
      tokens_per_second: 7
    expect: first
  - given:
      gpu: RTX 3080
      engine: llama.cpp
      log: 'load_tensors: offloaded 0/33 layers to GPU'
    expect: confirmed
  - given:
      gpu: RTX 3080
      engine: llama.cpp
      log: 'load_tensors: offloaded 33/33 layers to GPU'
    expect: not-likely
  - given:
      gpu_count: 0
      engine: ollama
      model: llama3.2:3b
      tokens_per_second: 9
    expect: ruled-out
  - given:
      engine: ollama
      log: level=INFO source=runner.go:405 msg="dropping integrated GPU; to enable, set OLLAMA_IGPU_ENABLE=1" id=0
    expect: first
  - given:
      description: RX 7800 XT with llama.cpp, 5 tok/s. It prints permission denied for /dev/kfd at start.
    expect: confirmed
