id: thermal-throttle
title:
  en: The card slows down because it is too hot
  zh: 显卡因过热而降频
why:
  en: Past its temperature limit a card cuts its clocks. With its own fans it loses little. A fanless server card
    without strong airflow can fall to a fraction of its speed.
  zh: 超过温度上限后显卡会降频。自带风扇的显卡损失不大；没有风扇的服务器显卡如果风量不足，速度可能只剩几分之一。
hurts: [generation, first-token, throughput]
how_common: {any: rare}
slowdown: [1.1, 8]
costs:
  - when: gpu.clock_percent > 70
    slowdown: [1, 1.2]
  - when: gpu.clock_percent < 50
    slowdown: [1.4, 12]
signs:
  - when: gpu.count == 0 or weights.device == "cpu" or layers.on_gpu == 0 or weights.gpu_percent == 0
    weight: rules-out
    say:
      en: The model does not run on a GPU.
      zh: 模型没有在 GPU 上运行。
  - when: gpu.temperature < 65 and not surely(throttle.thermal)
    weight: rules-out
    say:
      en: The card is at ${gpu.temperature} °C.
      zh: 显卡温度是 ${gpu.temperature} °C。
  - when: throttle.thermal
    weight: proves
    group: heat
    say:
      en: The card reports a thermal slowdown.
      zh: 显卡报告了过热降频。
  - when: gpu.temperature >= 88 or (gpu.temperature >= 80 and (gpu.passive or gpu.clock_percent < 60 or gpu.power_watts
      < 0.5 * gpu.tdp_watts or pattern.after_minutes))
    weight: strong
    group: heat
    say:
      en: The card is at ${gpu.temperature} °C and has lowered its clocks.
      zh: 显卡温度达到 ${gpu.temperature} °C，性能受到了限制。
  - when: pattern.hot and not surely(pattern.gpu_idle)
    weight: strong
    group: heat
    say:
      en: The card is hot or poorly cooled.
      zh: 显卡过热或散热不良。
  - when: not surely(gpu.temperature < 75 or pattern.gpu_idle) and
      mentioned("thermal*|cooling|airflow|degree|celsius|散热|过热|throttl* ! <cpu> .. throttl* ! power ! <cpu>|core")
    weight: suggests
    group: heat
    say:
      en: The description brings up heat or cooling.
      zh: 描述里提到了温度或散热。
  - when: pattern.after_minutes
    weight: weak
    say:
      en: It is fast at first and slows under sustained load.
      zh: 起初很快，持续负载后变慢。
  - when: gpu.passive and (gpu.tdp_watts < 100 or gpu.capability < 7)
    weight: weak
    group: card
    say:
      en: This card has no fan, and is often fitted where little air moves.
      zh: 这张卡没有风扇，又常被装在风量不足的机箱里。
  - when: gpu.laptop or said("macbook air")
    weight: weak
    group: card
    say:
      en: Thin machines cannot keep full speed for long.
      zh: 轻薄机型无法长时间保持高频。
  - when: gpu.passive and gpu.tdp_watts < 100 and speed.gap > 2
    weight: weak
    say:
      en: A small fanless card that overheats loses about this much.
      zh: 小型无风扇显卡过热时，速度损失大致就是这个量级。
  - when: not throttle.thermal or gpu.clock_percent > 85
    weight: against
    say:
      en: The card reports no thermal slowdown.
      zh: 显卡没有报告过热降频。
fixes:
  - when: gpu.passive
    do:
      en: Force air through the card, with a server chassis at high fan speed or a blower on a duct.
      zh: 给显卡强制送风：使用高转速的服务器机箱，或加装涡轮风扇和导风罩。
    effort: hardware
  - do:
      en: Clear the dust, raise the fan speed and give the card room.
      zh: 清理灰尘，提高风扇转速，并给显卡留出散热空间。
    effort: hardware
check:
  en: After ten minutes of load, it is still about as fast as at the start.
  zh: 连续运行十分钟后，速度应和刚开始时差不多。
checks:
  - when: gpu.vendor == "nvidia"
    say:
      en: After ten minutes of load, `nvidia-smi -q -d PERFORMANCE,TEMPERATURE` shows no thermal slowdown.
      zh: 持续负载十分钟后，`nvidia-smi -q -d PERFORMANCE,TEMPERATURE` 不应显示过热降频。
sources:
  - NVIDIA nvml.h, clock event reasons
  - https://github.com/ollama/ollama/issues/9974
examples:
  - given:
      gpu: Tesla P40
      engine: llama.cpp
      corrections:
        gpu.temperature: 90
    expect: first
  - given:
      gpu: RTX 3090
      engine: llama.cpp
      power_watts: 330
      corrections:
        gpu.temperature: 78
    expect: not-likely
