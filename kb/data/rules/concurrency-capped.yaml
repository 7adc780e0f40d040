id: concurrency-capped
title:
  en: The engine serves too few requests at once
  zh: 引擎同时处理的请求数太少
why:
  en: One step can serve many requests for about the price of one. With too few slots the rest queue while the
    hardware has room.
  zh: 一步计算可以同时服务多个请求，代价与服务一个差不多。槽位太少时，其余请求只能排队，而硬件其实还有余力。
hurts: [throughput, first-token, responsiveness]
how_common: {ollama: common, llama.cpp: common, vllm: uncommon, transformers: rare, any: uncommon}
slowdown: [1.5, 16]
costs:
  - when: measured.by_agent and not surely(symptom.throughput or probe.other_traffic or request.concurrency > 1)
    slowdown: [1, 4]
signs:
  - when: request.concurrency == 1 and not surely(measured.by_agent or queue.waiting > 0 or symptom.throughput or
      pattern.one_at_a_time or pattern.plateaus or said("queue*|queuing|排队"))
    weight: rules-out
    say:
      en: Only one request runs at a time.
      zh: 同一时间只有一个请求。
  - when: probe.parallel_served >= probe.parallel_sent and not surely(queue.waiting > 0)
    weight: rules-out
    say:
      en: All ${probe.parallel_sent} probes generated at once.
      zh: ${probe.parallel_sent} 个探测请求都能同时生成。
  - when: traffic.limit in ["cache", "prompt", "bandwidth"] and not surely(queue.running >= parallel.slots)
    weight: rules-out
    say:
      en: In the engine's own traffic, the cache or the hardware runs out before the slots.
      zh: 在引擎的实际流量中，缓存或硬件比槽位先耗尽。
  - when: capacity.limit == "slots"
    weight: proves
    group: slots
    say:
      en: In the load test, more than ${capacity.measured} requests at once missed a target, because they waited for a slot.
      zh: 压测中，并发超过 ${capacity.measured} 个时请求因等待槽位而达不到目标。
  - when: request.concurrency > parallel.slots and parallel.slots < 64
    weight: proves
    group: slots
    say:
      en: ${request.concurrency} requests share ${parallel.slots} slots.
      zh: ${request.concurrency} 个请求在争用 ${parallel.slots} 个槽位。
  - when: queue.waiting > 0 and queue.running >= parallel.slots and parallel.slots < 256
    weight: proves
    group: slots
    say:
      en: Requests wait while all ${parallel.slots} slots are taken.
      zh: ${parallel.slots} 个槽位都已占满，还有请求在排队。
  - when: (probe.parallel_served <= probe.parallel_sent / 2 or probe.parallel_served < probe.parallel_sent and parallel.slots
      < probe.parallel_sent) and not surely(cache.used_percent >= 80 or cache.preemptions > 0 or not probe.answers_while_busy)
      and engine in ["vllm", "llama.cpp", "ollama", "sglang", "tgi", "transformers"]
    weight: proves
    group: slots
    say:
      en: Of ${probe.parallel_sent} requests sent at once, ${probe.parallel_served} generated together.
      zh: 同时发出的 ${probe.parallel_sent} 个请求里，只有 ${probe.parallel_served} 个在同时生成。
  - when: parallel.slots == 1 and symptom.throughput and known(probe.cold_first_token_seconds) and not
      known(probe.parallel_served)
    weight: proves
    group: slots
    say:
      en: The engine is set to serve one request at a time.
      zh: 引擎被设置为一次只处理一个请求。
  - when: parallel.slots <= 4 and (symptom.throughput or pattern.one_at_a_time or pattern.plateaus or pattern.worse_under_load)
      and not surely(request.concurrency <= parallel.slots)
    weight: strong
    group: slots
    say:
      en: The engine has ${parallel.slots} slots.
      zh: 引擎只有 ${parallel.slots} 个槽位。
  - when: (pattern.one_at_a_time or pattern.plateaus) and not surely(engine == "transformers" or engine.name == "llama-cpp-python"
      or cache.used_percent >= 85 or known(app.web_framework))
    weight: strong
    group: queue
    say:
      en: Requests queue behind a fixed number of running ones.
      zh: 请求排在固定数量的运行中请求之后。
  - when: queue.waiting > 0 and cache.used_percent < 60 and not surely(queue.running > 128)
    weight: strong
    group: queue
    say:
      en: Requests wait although the cache has room.
      zh: 缓存还有空间，请求却在排队。
  - when: not surely(engine == "transformers") and mentioned("num parallel|parallel slot|max num seq|max running request|max
      concurren*|queue*|queuing|排队", "second|other|another|next .. <request>|user|client .. <wait>")
    weight: suggests
    group: queue
    say:
      en: The description brings up requests that queue.
      zh: 描述里提到了排队的请求。
  - when: request.concurrency > parallel.slots
    weight: weak
    group: slots
    say:
      en: ${request.concurrency} requests share ${parallel.slots} slots.
      zh: ${request.concurrency} 个请求在争用 ${parallel.slots} 个槽位。
  - when: said("num_requests_waiting|waiting queue|pending|deferred|max_num_seqs|max num seqs|slot")
    weight: weak
    say:
      en: The requests wait inside the engine.
      zh: 请求是在引擎内部排队的。
  - when: engine in ["llama.cpp", "ollama"] and (request.concurrency > 1 or pattern.worse_under_load or symptom.throughput)
    weight: weak
    group: queue
    say:
      en: This engine has few slots unless it is told otherwise.
      zh: 这个引擎默认的槽位很少。
  - when: probe.parallel_served < probe.parallel_sent
    weight: weak
    group: queue
    say:
      en: Requests sent at once did not all generate together.
      zh: 同时发出的请求没有全部同时生成。
  - when: parallel.slots >= request.concurrency and not surely(measured.by_agent)
    weight: against
    group: slots
    say:
      en: There are slots enough.
      zh: 槽位是够用的。
  - when: parallel.slots <= 16 and (symptom.throughput or pattern.plateaus or pattern.worse_under_load) and not
      surely(cache.used_percent >= 85 or request.concurrency <= parallel.slots and not surely(pattern.plateaus))
    weight: strong
    group: slots
    say:
      en: The settings allow only a few requests to run at once.
      zh: 当前设置只允许少量请求同时运行。
  - when: (logged("does not currently support parallel requests") or setup.one_slot_forced and parallel.slots > 1) and
      (symptom.throughput or pattern.one_at_a_time or pattern.worse_under_load)
    weight: proves
    group: slots
    say:
      en: Ollama serves this architecture one request at a time, whatever `OLLAMA_NUM_PARALLEL` says.
      zh: 无论 `OLLAMA_NUM_PARALLEL` 是多少，Ollama 对这种架构都一次只处理一个请求。
fixes:
  - when: engine == "ollama" and (setup.one_slot_forced or logged("does not currently support parallel requests"))
    do:
      en: Serve this model with llama-server or vLLM. Ollama gives its architecture one slot, whatever you set.
      zh: 改用 llama-server 或 vLLM 部署这个模型。无论怎么设置，Ollama 都只给这种架构一个槽位。
    effort: install
  - when: engine == "ollama"
    unless: logged("does not currently support parallel requests")
    do:
      en: Allow parallel requests. Each slot reserves a context of its own.
      zh: 允许并行请求。每个槽位会各自预留一份上下文。
    env: {OLLAMA_NUM_PARALLEL: '${advised.slots}'}
    effort: restart
    risk: memory
  - when: engine == "ollama" and not known(advised.slots)
    unless: setup.one_slot_forced or logged("does not currently support parallel requests")
    do:
      en: Raise `OLLAMA_NUM_PARALLEL` one step at a time, while the PROCESSOR column of `ollama ps` stays the same.
        Each slot reserves a context of its own, so you may need a smaller context or model first.
      zh: 逐步调大 `OLLAMA_NUM_PARALLEL`，同时确认 `ollama ps` 的 PROCESSOR 一列保持不变。每个槽位会各自预留一份上下文，所以可能要先调小上下文或换更小的模型。
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and known(context.size)
    unless: flag("--kv-unified") or not known(setup.fits)
    do:
      en: Add slots, and raise the context with them, so that each request keeps the context that it has now.
      zh: 增加槽位，并同比例调大上下文，让每个请求的上下文保持不变。
    set: {--parallel: '${advised.slots}', --ctx-size: '${advised.context_of_slots}'}
    effort: restart
    risk: memory
  - when: engine == "llama.cpp"
    unless: '"1000" <= engine.version < "6000"'
    do:
      en: Add slots that share one cache. One request can still use the whole context, but all requests that run at
        once must fit in it together.
      zh: 增加共用同一份缓存的槽位。单个请求仍可用满整个上下文，但同时运行的请求加起来不能超过它。
    set: {--parallel: '${advised.shared_slots}', --kv-unified: ''}
    effort: restart
  - when: engine == "vllm" and flag("--max-num-seqs")
    do:
      en: Remove `--max-num-seqs`. The default limit is 256 or more.
      zh: 去掉 `--max-num-seqs`。默认上限是 256 或更高。
    unset: [--max-num-seqs]
    effort: restart
    risk: memory
  - when: engine == "sglang" and flag("--max-running-requests")
    do:
      en: Remove `--max-running-requests`, so that SGLang chooses the limit.
      zh: 去掉 `--max-running-requests`，让 SGLang 自动决定上限。
    unset: [--max-running-requests]
    effort: restart
    risk: memory
  - when: engine == "vllm" and not surely(flag("--max-num-seqs")) and
      (parallel.slots < 256 or capacity.limit == "slots" and capacity.measured < 256)
    do:
      en: Raise `--max-num-seqs` to 256, the usual default. The lower limit may be in a configuration file.
      zh: 把 `--max-num-seqs` 提高到常见的默认值 256。较低的上限可能写在配置文件里。
    set: {--max-num-seqs: '256'}
    effort: restart
    risk: memory
  - when: engine == "sglang" and not surely(flag("--max-running-requests"))
    do:
      en: Raise `--max-running-requests` to the number of requests that you send.
      zh: 把 `--max-running-requests` 提高到你实际发送的请求数。
    effort: restart
    risk: memory
  - unless: engine == "ollama"
    do:
      en: Raise the engine's limit on parallel requests to the number that you send.
      zh: 把引擎的并行请求上限提高到你实际发送的数量。
    effort: restart
    risk: memory
  - when: engine in ["llama.cpp", "ollama"] or engine == "transformers"
    unless: gpu.capability < 7.5 or gpu.vendor in ["apple", "intel"] or os in ["windows", "macos"] or gpu.count ==
      0 or not model.fits_in_vram
    do:
      en: For more than a handful of users, serve with vLLM or SGLang.
      zh: 用户较多时，改用 vLLM 或 SGLang 部署。
    effort: install
check:
  en: Send more requests at once than the old limit allowed. Their first tokens arrive together, and none waits for
    another answer to end.
  zh: 同时发送比原来的上限更多的请求。它们的第一个 token 应几乎同时到达，不必等其他回答结束。
sources:
  - ollama/ollama envconfig/config.go
  - ggml-org/llama.cpp tools/server/README.md
  - vllm-project/vllm vllm/engine/arg_utils.py
  - ollama/ollama server/sched.go
examples:
  - given:
      concurrency: 8
      symptoms:
        - throughput
      command: llama-server -m a.gguf -ngl 99 -np 1
    expect: first
  - given:
      concurrency: 1
      command: llama-server -m a.gguf -ngl 99 -np 1
    expect: ruled-out
  - given:
      engine: vllm
      symptoms:
      - throughput
      command: MAX_NUM_SEQS=2
    expect: first
  - given:
      gpu: RTX 3090
      model: qwen3.5:9b
      concurrency: 4
      command: OLLAMA_NUM_PARALLEL=4 ollama serve
    expect: confirmed
