id: power-limit
title:
  en: The card is short of power
  zh: 显卡功耗受限
why:
  en: A lowered cap, a battery or a power brake cuts the clocks. A slightly lower cap hardly slows generation, since memory
    keeps its speed. A much lower one slows it a lot.
  zh: 调低的功耗上限、电池供电或电源制动都会降低频率。适度限功耗对生成影响很小，因为显存频率不变；限得很低则影响很大。
hurts: [generation, first-token, throughput]
how_common: {any: rare}
slowdown: [1.1, 6]
costs:
  - when: gpu.power_limit_watts >= 0.6 * gpu.default_power_limit_watts and not surely(throttle.power_brake or pattern.on_battery
      or gpu.clock_percent < 45)
    slowdown: [1, 1.35]
  - when: gpu.power_limit_watts >= 0.6 * gpu.tdp_watts and not surely(throttle.power_brake or pattern.on_battery or
      gpu.clock_percent < 45)
    slowdown: [1, 1.35]
  - when: throttle.power_brake or gpu.clock_percent < 30 or pattern.on_battery
    slowdown: [1.5, 12]
signs:
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: rules-out
    say:
      en: The model does not run on a GPU.
      zh: 模型没有在 GPU 上运行。
  - when: throttle.power_brake
    weight: proves
    group: cap
    say:
      en: The card's power brake is on.
      zh: 显卡触发了电源制动。
  - when: gpu.power_limit_watts < 0.9 * gpu.default_power_limit_watts
    weight: proves
    group: cap
    say:
      en: The limit is ${gpu.power_limit_watts} W, down from ${gpu.default_power_limit_watts} W.
      zh: 功耗上限是 ${gpu.power_limit_watts} W，默认值为 ${gpu.default_power_limit_watts} W。
  - when: gpu.power_limit_watts < 0.6 * gpu.tdp_watts and not gpu.laptop
    weight: strong
    group: cap
    say:
      en: The limit is ${gpu.power_limit_watts} W on a ${gpu.tdp_watts} W card.
      zh: 这张卡额定 ${gpu.tdp_watts} W，功耗上限却只有 ${gpu.power_limit_watts} W。
  - when: throttle.power_cap and gpu.clock_percent < 35
    weight: strong
    group: cap
    say:
      en: The power cap holds the clock at ${gpu.clock_percent}% of its maximum.
      zh: 功耗上限把频率压在了最高值的 ${gpu.clock_percent}%。
  - when: pattern.on_battery
    weight: strong
    group: cap
    say:
      en: The machine is on battery or saving power.
      zh: 机器在使用电池或处于省电模式。
  - when: pattern.power_capped and not surely(gpu.power_limit_watts >= 0.6 * gpu.tdp_watts or speed.observed >= speed.slow_below)
    weight: strong
    group: cap
    say:
      en: The power limit was lowered.
      zh: 功耗上限被调低了。
  - when: gpu.power_limit_watts < 0.8 * gpu.tdp_watts and not gpu.laptop and not surely(gpu.vendor == "amd")  # its limit is for the chip alone
    weight: suggests
    group: cap
    say:
      en: The limit is ${gpu.power_limit_watts} W on a ${gpu.tdp_watts} W card.
      zh: 这张卡额定 ${gpu.tdp_watts} W，功耗上限却是 ${gpu.power_limit_watts} W。
  - when: mentioned("power limit*|power cap*|power mode|power plan|nvpmodel|maxn|tgp|psu|power
      supply|charger|battery|power cable|功耗墙|电源|供电 ! stock|default|默认")
    weight: suggests
    group: cap
    say:
      en: The description brings up the power supply or its limit.
      zh: 描述里提到了供电或功耗限制。
  - when: '"orin" in gpu.label and not surely(said("maxn|jetson clock"))'
    weight: suggests
    group: cap
    say:
      en: A Jetson starts in a low power mode.
      zh: Jetson 默认运行在低功耗模式。
  - when: gpu.laptop
    weight: weak
    say:
      en: Laptops cut the GPU's power in quiet modes.
      zh: 笔记本在安静模式下会限制 GPU 功耗。
  - when: gpu.util > 90 and gpu.power_watts < 0.35 * gpu.tdp_watts and speed.observed < speed.slow_below and model.fits_in_vram
    weight: suggests
    group: draw
    say:
      en: The card is fully busy and slow, and draws only ${gpu.power_watts} W of its ${gpu.tdp_watts} W.
      zh: 显卡满载但速度很慢，功耗只有 ${gpu.power_watts} W，而额定是 ${gpu.tdp_watts} W。
  - when: pattern.low_power or ((gpu.util > 80 or pattern.gpu_busy) and gpu.power_watts < 0.35 * gpu.tdp_watts)
    weight: weak
    group: draw
    say:
      en: The card draws little power under load.
      zh: 显卡在负载下功耗很低。
  - when: gpu.clock_percent > 75 or gpu.power_watts > 0.7 * gpu.tdp_watts or (gpu.power_watts < 0.6 * gpu.power_limit_watts
      and not surely(throttle.power_brake or gpu.laptop))
    weight: against
    say:
      en: The power cap does not limit the speed.
      zh: 限制显卡的并不是功耗上限。
  - when: logged("lowpowermode ... 1", "Power Scheme GUID ... Power saver", "电源方案 GUID ... 节能")
    weight: strong
    say:
      en: The system is in its power-saving mode.
      zh: 系统处于省电模式。
fixes:
  - when: '"orin" in gpu.label and "nano" in gpu.label'
    do:
      en: Choose the mode MAXN_SUPER, and lock the clocks. It is number 2 on a Nano with JetPack 6.2 or later; number 0
        is 15 W. `/etc/nvpmodel.conf` lists your modes.
      zh: 选择 MAXN_SUPER 模式，并锁定频率。在 JetPack 6.2 及以上的 Nano 上它的编号是 2，编号 0 是 15 W。`/etc/nvpmodel.conf` 里列出了所有模式。
    snippet: sudo nvpmodel -m 2 && sudo jetson_clocks
    effort: setting
    risk: root
  - when: '"orin" in gpu.label and not "nano" in gpu.label'
    do:
      en: Choose the highest power mode, and lock the clocks.
      zh: 选择最高功耗模式，并锁定频率。
    snippet: sudo nvpmodel -m 0 && sudo jetson_clocks
    effort: setting
    risk: root
  - when: os == "macos" or gpu.vendor == "apple"
    do:
      en: Plug in the charger. In System Settings, under Battery or Energy, switch Low Power Mode off, and choose
        High Power if your Mac has it.
      zh: 接上电源。在“系统设置”的“电池”或“能源”里关闭低电量模式；如果有“高功率”选项，请选上。
    effort: setting
  - when: gpu.laptop or pattern.on_battery
    unless: os == "macos" or gpu.vendor == "apple"
    do:
      en: Plug in the original charger, and choose the performance mode in the system and in the maker's tool.
      zh: 接上原装电源，并在系统和厂商工具里选择性能模式。
    effort: setting
  - when: throttle.power_brake
    do:
      en: Check the power supply and the card's cables. The brake is a signal from the board or the supply.
      zh: 检查电源和显卡供电线。电源制动信号来自主板或电源。
    effort: hardware
  - when: os in ["windows", "wsl"]
    do:
      en: In the Settings of Windows, under System, Power, set the power mode to Best performance, and switch the
        energy saver off.
      zh: 在 Windows“设置”的“系统”“电源”里，把电源模式设为“最佳性能”，并关闭节能模式。
    effort: setting
  - unless: gpu.laptop or gpu.vendor != "nvidia" or os in ["windows", "wsl", "macos"]
    do:
      en: Restore the default power limit.
      zh: 恢复默认的功耗上限。
    snippet: sudo nvidia-smi -pl ${gpu.default_power_limit_watts}
    effort: setting
    risk: root
  - when: gpu.vendor in ["amd", "intel"]
    do:
      en: In the graphics driver's tuning page, go back to the default power limit.
      zh: 在显卡驱动的调节页面里，恢复默认的功耗上限。
    effort: setting
  - unless: gpu.vendor != "nvidia" or os == "macos"
    do:
      en: Compare the present power limit with the default (`nvidia-smi -q -d POWER`), and undo any cap or power-saving
        mode.
      zh: 对比当前功耗上限和默认值（`nvidia-smi -q -d POWER`），取消所有限功耗或省电设置。
    effort: setting
    risk: root
check:
  en: Under load, the core clock is above 75% of its maximum.
  zh: 负载下核心频率应高于最高值的 75%。
sources:
  - NVIDIA nvml.h, clock event reasons
  - https://github.com/ARK-Electronics/ark_jetson_kernel/pull/20
examples:
  - given:
      gpu: RTX 3090
      corrections:
        gpu.power_limit_watts: 100
        gpu.default_power_limit_watts: 350
    expect: confirmed
  - given:
      gpu: RTX 3090
      corrections:
        throttle.power_cap: true
        gpu.clock_percent: 85
    expect: not-likely
