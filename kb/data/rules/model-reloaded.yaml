id: model-reloaded
title:
  en: The model is loaded again between requests
  zh: 模型在请求之间被重新加载
why:
  en: Loading takes seconds to minutes. Code that builds the model per call pays it each time. Ollama unloads after
    five idle minutes, and reloads when a request changes the model or an option such as `num_ctx`.
  zh: 加载需要几秒到几分钟。每次调用都构建模型的代码，每次都要付出这个代价。Ollama 空闲五分钟后会卸载模型；请求换了模型或改了 `num_ctx` 之类的选项时也会重新加载。
hurts: [first-token, responsiveness, throughput, generation]
how_common: {ollama: common, transformers: uncommon, vllm: rare, any: rare}
slowdown: [1.5, 100]
costs:
  - when: app.loads_per_request and measured.by_agent
    slowdown: [0.7 + 0.6 * time.load_seconds / first_token.seconds, 1.3 + 1.5 * time.load_seconds / first_token.seconds]
leads_to: [cold-start]
signs:
  - when: not app.loads_per_request and measured.by_agent
    weight: rules-out
    say:
      en: The model is loaded once.
      zh: 模型只加载了一次。
  - when: app.loads_per_request
    weight: proves
    group: load
    say:
      en: The model is loaded inside the function that serves a request.
      zh: 模型是在处理请求的函数里加载的。
  - when: probe.reloads > 0
    weight: proves
    group: load
    say:
      en: The model was loaded again ${probe.reloads} times during the probes.
      zh: 探测期间模型被重新加载了 ${probe.reloads} 次。
  - when: model.keep_alive_seconds == 0
    weight: proves
    group: load
    say:
      en: The model is set to unload after each request.
      zh: 模型被设置为每个请求结束后就卸载。
  - when: model.loads >= 3 or (model.loads >= 2 and (symptom.first_token or symptom.responsiveness))
    weight: strong
    group: load
    say:
      en: The log shows ${model.loads} loads.
      zh: 日志显示模型加载了 ${model.loads} 次。
  - when: pattern.reloads
    weight: strong
    group: load
    say:
      en: You saw the model load again.
      zh: 观察到模型被重新加载。
  - when: (pattern.after_idle or pattern.switches_models) and not surely(engine in ["vllm", "sglang", "tgi"])
    weight: strong
    group: load
    say:
      en: It is slow after a pause, or when the model or its options change.
      zh: 空闲之后，或切换模型、参数时变慢。
  - when: logged_count("starting llama server") >= 3
    weight: strong
    group: load
    say:
      en: The log shows the model's runner starting again and again.
      zh: 日志显示模型的运行进程被反复启动。
  - when: said("model|模型 .. into|to|进 .. <vram>|memory ... again|<each> + time")
    weight: strong
    group: load
    say:
      en: You saw the model go into memory again.
      zh: 观察到模型再次被载入显存。
  - when: mentioned("load|loading|loaded|加载|载入 & <each> + <request>|time ! cpu load|gpu load|under load|load on",
      "又|再|重新|反复|每次 .. 加载|载入", "load|loading|loaded|加载|载入 .. again|repeatedly", "some|sometimes|occasional*|有时|偶尔
      ... second|minute|<slow>|秒 ... after|next|other|then|之后", "keep alive|unload*|stay loaded|ttl")
    weight: suggests
    group: load
    say:
      en: The description brings up a model that loads more than once.
      zh: 描述里提到了模型被多次加载。
  - when: symptom.first_token and 5 < time.request_load_seconds <= 45 and not surely(pattern.first_request_only or
      pattern.remote_storage or measured.by_agent)
    weight: strong
    say:
      en: The slow request waited ${time.request_load_seconds} s for the model to load.
      zh: 这次慢的请求等了 ${time.request_load_seconds} 秒来加载模型。
  - when: engine == "ollama" and time.load_seconds > 3 and not surely(pattern.first_request_only)
    weight: weak
    say:
      en: A request spent ${time.load_seconds} s on loading.
      zh: 一个请求在加载上花了 ${time.load_seconds} 秒。
  - when: not model.was_loaded
    weight: weak
    say:
      en: The model had been unloaded before the probes.
      zh: 探测之前模型已被卸载。
  - when: probe.reloads == 0 or not pattern.after_idle
    weight: against
    group: load
    say:
      en: No reload was seen.
      zh: 没有观察到重新加载。
  - when: said("subprocess|shell exec|shell out|os system|popen & <each>|call*", "keep alive .. 0") and not
      surely(engine in ["vllm", "sglang", "tgi"])
    weight: strong
    group: load
    say:
      en: Each request starts the program or loads the model again.
      zh: 每个请求都会重新启动程序或重新加载模型。
fixes:
  - when: engine == "ollama"
    unless: probe.reloads > 0 or pattern.switches_models
    do:
      en: Keep the model loaded, and send no `keep_alive` from the client.
      zh: 让模型常驻显存，客户端也不要再发送 `keep_alive`。
    env: {OLLAMA_KEEP_ALIVE: '-1'}
    effort: restart
    risk: memory
  - when: engine == "ollama"
    do:
      en: Use the same `num_ctx` and other runner options in every client. Models that alternate must fit in memory
        together.
      zh: 所有客户端使用相同的 `num_ctx` 等运行参数。交替使用的模型必须能同时装下。
    effort: setting
  - unless: engine == "ollama" or app.name in ["lm-studio", "jan"]
    do:
      en: Load the model once, when the program starts, and reuse it in every request.
      zh: 只在程序启动时加载一次模型，之后每个请求都复用它。
    effort: code
check:
  en: Memory use stays level between requests, and a second request starts at once.
  zh: 两次请求之间内存占用保持不变，第二个请求会立即开始。
sources:
  - ollama/ollama server/sched.go
  - ollama/ollama docs/faq.mdx
  - https://github.com/databrickslabs/dolly/issues/136
examples:
  - given:
      code: |-
        @app.post('/ask')
        def ask(q):
            model = AutoModelForCausalLM.from_pretrained('m', device_map='cuda', dtype='auto')
            return model.generate(**tokenizer(q))
    expect: first
  - given:
      code: |-
        model = AutoModelForCausalLM.from_pretrained('m', device_map='cuda', dtype='auto')

        @app.post('/ask')
        def ask(q):
            return model.generate(**tokenizer(q))
    expect: not-likely
