id: overloaded
title:
  en: More requests arrive than this hardware can serve
  zh: 请求量超过了这套硬件的承载能力
why:
  en: All requests share one card's bandwidth and arithmetic. Past a certain load, each further request slows the
    others or waits, even when every setting is right.
  zh: 所有请求共用同一张卡的带宽和算力。负载超过一定程度后，即使设置全部正确，每多一个请求也会拖慢其他请求，或者只能排队。
kind: headroom
hurts: [throughput, first-token, generation, responsiveness]
how_common: {transformers: never, any: rare}
slowdown: [1.2, 20]
sets_speed_when: (traffic.limit in ["prompt", "bandwidth"] or
  capacity.limit in ["prompt", "bandwidth", "host"] or capacity.best >= 1 and capacity.load > 1.3 *
  capacity.best and (known(target.speed) or known(target.first_token_seconds)))
signs:
  - when: request.concurrency == 1 and not surely(known(capacity.load) or known(capacity.limit) or symptom.throughput)
    weight: rules-out
    say:
      en: Only one request runs at a time.
      zh: 同一时间只有一个请求。
  - when: capacity.limit in ["prompt", "bandwidth", "host"] and not surely(speed.observed < speed.slow_below)
    weight: proves
    group: load
    say:
      en: The load test held ${capacity.measured} requests at once. With more, a target broke although the slots and
        the cache had room.
      zh: 压测中能同时承载 ${capacity.measured} 个请求。再多就达不到目标，而此时槽位和缓存都还有余量。
  - when: traffic.limit in ["prompt", "bandwidth"] and queue.waiting > 0 and not surely(speed.observed < speed.slow_below)
    weight: proves
    group: load
    say:
      en: ${queue.waiting} requests wait although the cache has room. The hardware is busy with the ${queue.running}
        that run.
      zh: 缓存还有空间，却有 ${queue.waiting} 个请求在排队。硬件已被正在运行的 ${queue.running} 个请求占满。
  - when: traffic.limit == "bandwidth" and traffic.slowdown >= 3 and not surely(speed.observed < speed.slow_below)
    weight: proves
    group: load
    say:
      en: With ${queue.running} requests at once, each is ${traffic.slowdown} times as slow as at a light load.
      zh: 同时有 ${queue.running} 个请求时，每个请求的耗时是低负载时的 ${traffic.slowdown} 倍。
  - when: traffic.limit in ["slots", "cache"]
    weight: against
    group: load
    say:
      en: The slots or the cache run out first.
      zh: 先耗尽的是槽位或缓存。
  - when: capacity.best >= 1 and capacity.load > 1.3 * capacity.best and (known(target.speed) or known(target.first_token_seconds)
      or capacity.load >= 16 and (known(request.prompt_tokens) or capacity.load > 4 * capacity.best))
      and not surely(speed.observed < speed.low or known(capacity.measured)
      or capacity.best > capacity.predicted)
    weight: strong
    group: load
    say:
      en: The load is ${capacity.load} requests at once. With the best settings, this hardware serves about ${capacity.best}
        within the targets.
      zh: 负载是同时 ${capacity.load} 个请求，而即使用最佳设置，这套硬件在目标之内也只能服务约 ${capacity.best} 个。
  - when: queue.waiting > 0 and queue.running >= 32 and cache.used_percent < 85 and not surely(cache.preemptions > 0
      or queue.running >= parallel.slots and parallel.slots < 256 or speed.observed < speed.low)
    weight: strong
    group: load
    say:
      en: ${queue.running} requests run at once and the cache has room, yet ${queue.waiting} more wait.
      zh: 已有 ${queue.running} 个请求在同时运行，缓存也还有空间，却仍有 ${queue.waiting} 个在排队。
  - when: capacity.load >= 16 and speed.observed >= speed.low and (pattern.worse_under_load or symptom.throughput)
    weight: suggests
    group: load
    say:
      en: With this many requests at once, ${speed.observed} tok/s for each is what the hardware should give.
      zh: 在这样的并发下，每个请求 ${speed.observed} tok/s 正是这套硬件应有的水平。
  - when: mentioned("peak hour|rush hour|busy hour|traffic grew|overloaded|高峰|用户变多|人一多|扛不住")
    weight: suggests
    group: load
    say:
      en: The description brings up a load that has grown.
      zh: 描述里提到了负载增长。
  - when: capacity.limit in ["slots", "cache"] or (capacity.load <= capacity.best or request.concurrency > parallel.slots
      and parallel.slots < 256) and not known(capacity.measured)
    weight: against
    say:
      en: The hardware has room for this load, or a setting limits it first.
      zh: 硬件还能承载这样的负载，或者先到极限的是某项设置。
  - when: (pattern.gpu_busy or gpu.util > 90) and (symptom.throughput or pattern.worse_under_load or capacity.load >=
      8)
    weight: suggests
    say:
      en: The GPU is fully busy while many people use it.
      zh: 多人使用时 GPU 已经满载。
fixes:
  - when: capacity.limit == "host"
    do:
      en: Give the engine faster or more CPU cores. In vLLM, `--api-server-count` spreads the work on requests over
        several processes.
      zh: 给引擎更快或更多的 CPU 核心。vLLM 可以用 `--api-server-count` 把请求处理分给多个进程。
    effort: restart
  - when: capacity.limit == "prompt" or traffic.limit == "prompt" or request.prompt_tokens >= 2000
    do:
      en: Shorten the prompts, and put the text that they share first, so that the prefix cache reads it only once.
      zh: 缩短提示词，并把共用的内容放在最前面，这样前缀缓存只需读一次。
    effort: code
  - unless: gpu.count == 0
    do:
      en: Run a second copy of the model on another card, and share the requests between the two. That doubles the capacity.
      zh: 在另一张卡上再运行一份模型，把请求分给两边。这样容量可以翻倍。
    effort: hardware
  - do:
      en: Use a smaller model, or a narrower format of this one.
      zh: 换用更小的模型，或这个模型位宽更低的格式。
    effort: install
    risk: output
  - do:
      en: Limit the requests at once in your gateway, so that those that it admits stay fast.
      zh: 在网关限制并发数，让已接纳的请求保持速度。
    effort: code
check:
  en: '`tpsdoctor capacity`, with your lengths and targets, gives a figure above your busiest load.'
  zh: 用你的长度和目标运行 `tpsdoctor capacity`，得到的数字应高于最忙时的负载。
sources:
  - vllm-project/vllm docs/configuration/optimization.md
  - vllm-project/vllm docs/serving/data_parallel_deployment.md
examples:
  - given:
      gpu: L4
      command: vllm serve Qwen/Qwen2.5-7B-Instruct-AWQ --max-model-len 8192
      prompt_tokens: 1000
      output_tokens: 200
      concurrency: 60
      description: We need the first token under 2 s and at least 20 tok/s for each user.
    expect: first
  - given:
      gpu: H100
      command: vllm serve Qwen/Qwen2.5-7B-Instruct --max-num-seqs 4
      prompt_tokens: 500
      concurrency: 32
      symptoms: [throughput]
    expect: not-likely
