# What the person saw on the card and the host. The phrases that state these facts are in ../phrases.yaml.
pattern.gpu_idle:
  type: bool
  label: {en: The GPU is not used, zh: GPU 没有被使用}
pattern.on_cpu:  # perhaps by choice; on a machine with a GPU, this implies pattern.gpu_idle
  type: bool
  label: {en: The model is run on the CPU, zh: 模型在 CPU 上运行}
pattern.gpu_waits:
  type: bool
  label: {en: The GPU is idle during a pause or for part of the time, zh: GPU 在停顿期间或部分时间里空闲}
pattern.gpu_underused:
  type: bool
  label: {en: The GPU's load is low, zh: GPU 利用率低}
pattern.gpu_busy:
  type: bool
  label: {en: The GPU's load is high, zh: GPU 利用率高}
pattern.gpus_take_turns:
  type: bool
  label: {en: The GPUs work in turn, zh: 多张 GPU 轮流工作}
pattern.more_gpus_slower:
  type: bool
  label: {en: More GPUs are no faster than fewer, zh: 多卡不比少卡快}
pattern.low_power:
  type: bool
  label: {en: The GPU draws little power, zh: GPU 功耗很低}
pattern.low_clocks:
  type: bool
  label: {en: The GPU's clocks are low, zh: GPU 频率很低}
pattern.hot:
  type: bool
  label: {en: The GPU is hot or poorly cooled, zh: GPU 过热或散热不良}
pattern.on_battery:
  type: bool
  label: {en: The machine is on battery or saving power, zh: 使用电池或处于省电模式}
pattern.power_capped:
  type: bool
  label: {en: The power limit was lowered, zh: 功耗上限被调低}
pattern.narrow_link:
  type: bool
  label: {en: "The card is on a riser, an enclosure or a narrow slot", zh: 显卡接在转接线、显卡坞或窄插槽上}
pattern.other_gpu_busy:
  type: bool
  label: {en: An integrated or weaker GPU is at work, zh: 集显或较弱的显卡在工作}
pattern.gpu_has_neighbour:
  type: bool
  label: {en: Something else uses the GPU, zh: 有其他程序在使用 GPU}
pattern.vram_full:
  type: bool
  label: {en: VRAM is full, zh: 显存已满}
pattern.vram_empty:
  type: bool
  label: {en: Little or no VRAM is used, zh: 显存几乎没有被占用}
pattern.shared_memory_used:
  type: bool
  label: {en: Shared GPU memory is in use, zh: 共享 GPU 内存被占用}
pattern.partly_on_cpu:
  type: bool
  label: {en: Part of the model is said to be in system RAM, zh: 据描述模型有一部分在内存里}
pattern.cpu_busy:  # many cores
  type: bool
  label: {en: The CPU is working hard, zh: CPU 占用很高}
pattern.one_core_busy:
  type: bool
  label: {en: One core is at full load, zh: 单个核心满载}
pattern.cpu_limited:  # quotas, pinning, small virtual machines, busy neighbours
  type: bool
  label: {en: The process has only some of the cores, zh: 进程只能使用部分核心}
pattern.efficiency_cores:  # also slower when the window loses focus
  type: bool
  label: {en: Efficiency cores or background mode are involved, zh: 与能效核或后台模式有关}
pattern.more_threads_slower:
  type: bool
  label: {en: More threads are slower, zh: 线程越多越慢}
pattern.ram_full:  # also the whole machine freezing
  type: bool
  label: {en: System RAM is full or swapping, zh: 内存已满或正在使用交换区}
pattern.disk_busy:
  type: bool
  label: {en: The disk is busy while generating, zh: 生成时磁盘繁忙}
pattern.remote_storage:
  type: bool
  label: {en: "The weights are on a mount, a share or a hard disk", zh: 权重位于挂载目录、网络存储或机械硬盘}
