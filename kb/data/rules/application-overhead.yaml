id: application-overhead
title:
  en: The time goes outside the engine
  zh: 时间花在了引擎之外
why:
  en: An application does work of its own around each answer. It calls the model again for titles or search queries,
    retrieves and re-ranks text, loads tools or a tokenizer, waits for a name lookup, or shows finished text slowly.
    No engine setting shortens this.
  zh: 应用在每次回答前后还有自己的工作：再次调用模型生成标题或检索词，检索和重排文本，加载工具或分词器，等待域名解析，或者把已经生成完的文字慢慢显示出来。调整引擎设置无法缩短这部分时间。
hurts: [first-token, responsiveness, generation, throughput]
how_common: {transformers: rare, any: uncommon}
slowdown: [1.3, 50]
costs:
  - when: wait.outside > 0.1 * wait.seconds and wait.outside < wait.seconds
    slowdown: [wait.seconds / (wait.seconds - 0.5 * wait.outside), wait.seconds / (wait.seconds - wait.outside)]
signs:
  - when: wait.outside > 1.5 and wait.outside > 0.4 * wait.seconds and known(time.answer_seconds)
    weight: proves
    group: account
    say:
      en: Of ${wait.seconds} s, the engine's own timings leave ${wait.outside} s.
      zh: 在 ${wait.seconds} 秒里，有 ${wait.outside} 秒不在引擎自己的计时之内。
  - when: wait.outside > 1.5 and wait.outside > 0.4 * wait.seconds and not surely(pattern.thinking)
    weight: suggests
    group: account
    say:
      en: The prompt and the answer leave ${wait.outside} s of the ${wait.seconds} s.
      zh: 扣除提示词和回答的时间后，${wait.seconds} 秒里还剩 ${wait.outside} 秒。
  - when: wait.unexplained > 0.5 * wait.seconds and known(speed.reported) and not surely(speed.observed < speed.low)
    weight: suggests
    group: account
    say:
      en: At your speed, an answer of usual length leaves ${wait.unexplained} s unexplained.
      zh: 按你的速度和常见的回答长度，还有 ${wait.unexplained} 秒无法解释。
  - when: said("<engine>|server|backend|后端|服务端|模型 ... finished|done|生成完|输出完 ... <application>|ui|browser|界面 ...
      typing|printing|rendering|display*|显示|打字")
    weight: strong
    say:
      en: The engine has finished while the application is still showing the text.
      zh: 引擎已经生成完，应用却还在显示文字。
  - when: (pattern.direct_is_faster or said("<application> ... while|but|that|whereas|而|但 .. curl|postman|direct*|直接"))
      and mentioned("<application>|<retrieval_step>") and not surely(pattern.arrives_at_once or pattern.reloads
      or pattern.long_input or pattern.gpu_idle)
    weight: strong
    group: direct
    say:
      en: The same model is fast when it is called without the application.
      zh: 不经过应用直接调用时，同一个模型很快。
  - when: pattern.direct_is_faster
    weight: weak
    group: direct
    say:
      en: A direct call is fast.
      zh: 直接调用很快。
  - when: said("any|every|all|several|different|other|换|所有|多个|不同 .. provider|cloud model|hosted model|提供商|供应商|服务商",
      "backend|server|engine|后端|服务端 + unchanged|not changed|没变|没动|不变") and not surely(speed.observed < speed.slow_below)
    weight: strong
    say:
      en: The delay does not depend on the engine that answers.
      zh: 这个延迟与由哪个引擎来回答无关。
  - when: said("<retrieval_step>|tokenizer load*|loading tokenizer|dns|name resolution|加载分词器|域名解析 ..
      <slow>|take|took|耗时") and not surely(pattern.reloads or pattern.switches_models or pattern.gpu_busy or
      pattern.cpu_busy or symptom.first_token and pattern.long_input)
    weight: strong
    group: step
    say:
      en: A step before the model is slow.
      zh: 调用模型之前的某个步骤很慢。
  - when: said("title|tag|follow up|autocomplet*|标题|标签 .. generat*|request|call|生成",
      "extra|additional|background|hidden|额外|多余|后台 .. request|call|请求|调用")
    weight: suggests
    group: step
    say:
      en: The application sends requests of its own.
      zh: 应用自己还会发出额外的请求。
  - when: mentioned("<application>|<retrieval_step>") and not surely(speed.observed < speed.low or request.concurrency > 1)
    weight: weak
    group: step
    say:
      en: An application stands between you and the engine.
      zh: 你和引擎之间还隔着一个应用。
  - when: wait.outside < 0.1 * wait.seconds and known(request.seconds)
    weight: against
    say:
      en: The engine's own timings cover the wait.
      zh: 引擎自己的计时已经涵盖了这段等待。
  - when: speed.logged < speed.slow_below or pattern.gpu_busy or pattern.cpu_busy or pattern.partly_on_cpu or measured.by_agent
    weight: against
    say:
      en: What was seen or measured is the engine's own work.
      zh: 看到或测到的是引擎自己的工作。
  - when: pattern.direct_is_faster and not surely(pattern.arrives_at_once or pattern.reloads or pattern.long_input or
      pattern.gpu_idle or pattern.behind_proxy or known(speed.observed))
    weight: suggests
    group: direct
    say:
      en: A direct call is fast, and nothing else that you describe explains the difference.
      zh: 直接调用很快，而你描述的其他情况都解释不了这个差别。
  - when: said("ui|interface|page|browser|<application>|界面|页面 .. show*|display*|render*|draw*|print*|显示|渲染 ... slower
      than|behind|比 .. generat*|model|server|生成|模型", "ui|interface|page|browser|界面|页面|浏览器 .. slow*
      down|lag*|sluggish|卡顿")
    weight: strong
    group: page
    say:
      en: The page is slow, not the model.
      zh: 慢的是页面，而不是模型。
  - when: work.kind == "retrieval" and not known(speed.observed) and not known(gpu.name) and not known(model.name) and
      not known(engine)
    weight: suggests
    group: step
    say:
      en: You describe an application that retrieves text, and nothing about the engine or its hardware.
      zh: 你描述的是带检索的应用，没有提到引擎或硬件。
  - when: pattern.gpu_waits and not surely(pattern.reloads or pattern.disk_busy or pattern.first_request_only or
      work.kind == "images")
    weight: suggests
    group: account
    say:
      en: The GPU is idle while you wait, so the time passes outside the engine.
      zh: 等待期间 GPU 是空闲的，说明时间花在引擎之外。
  - when: said("<gpu> .. keep|kept|continu* + going|running|working ... after|another")
    weight: strong
    group: step
    say:
      en: The GPU keeps working after the answer, so the application sends requests of its own.
      zh: 回答结束后 GPU 还在工作，说明应用自己又发了请求。
  - when: said("no internet|air gapped|offline cluster|offline environment|http proxy|corporate
      proxy|vpn|离线环境|内网|clash") and not known(speed.observed)
    weight: suggests
    group: step
    say:
      en: A network request may have to time out before the work starts.
      zh: 开始工作之前，可能要先等某个网络请求超时。
  - when: said("log|console|日志|后台 ... 只花|只用|只有|早就|only took|took only|finished in|finishes in|done in ..
      秒|second|ms|结束", "model|llm|generation + share|part|itself .. only|about|under .. second|ms") and not
      surely(pattern.reloads or pattern.arrives_at_once)
    weight: suggests
    group: account
    say:
      en: The engine itself needs only a small part of the wait.
      zh: 引擎本身只占了等待时间的一小部分。
fixes:
  - do:
      en: Send the same question straight to the engine and time it. The difference is the application's time.
        Then switch off its plugins, tools and memory one at a time.
      zh: 把同一个问题直接发给引擎并计时，两者之差就是应用花的时间。然后逐个关闭它的插件、工具和记忆功能。
    effort: setting
  - when: mentioned("<retrieval_step>")
    do:
      en: Switch off query rewriting and re-ranking, and retrieve fewer passages. If you need the re-ranker, run it
        on the GPU.
      zh: 关闭问题改写和重排，并减少检索片段。如果需要重排模型，就把它放到 GPU 上运行。
    effort: setting
    risk: output
  - when: engine == "transformers"
    do:
      en: Time `AutoTokenizer.from_pretrained` alone. Without a `tokenizer.json`, it converts the tokenizer on every
        start, which can take minutes. Save it once with `save_pretrained`, and load that folder.
      zh: 单独给 `AutoTokenizer.from_pretrained` 计时。没有 `tokenizer.json` 时，它每次启动都要转换分词器，可能花几分钟。用 `save_pretrained` 保存一次，以后从那个目录加载。
    effort: code
  - unless: engine == "transformers"
    do:
      en: If the delay is the same few seconds every time, give the application the engine's IP address, such as
        `127.0.0.1` in place of `localhost`, and exclude that address from any proxy (`NO_PROXY`).
      zh: 如果每次都固定多等几秒，就在应用里填引擎的 IP 地址，比如用 `127.0.0.1` 代替 `localhost`，并让这个地址不走代理（`NO_PROXY`）。
    effort: setting
check:
  en: An answer in the application takes about as long as the same request sent straight to the engine.
  zh: 应用里一次回答的耗时，应与直接向引擎发送同一请求相近。
sources:
  - open-webui/open-webui backend/open_webui/routers/tasks.py
  - https://github.com/langgenius/dify/issues/20950
  - https://github.com/labring/FastGPT/issues/1042
  - https://github.com/LianjiaTech/BELLE/issues/380
examples:
  - given:
      total_seconds: 30
      log: |
        total duration:       4.2s
        load duration:        20ms
        prompt eval count:    30 token(s)
        prompt eval duration: 100ms
        prompt eval rate:     300.00 tokens/s
        eval count:           240 token(s)
        eval duration:        4s
        eval rate:            60.00 tokens/s
    expect: first
  - given:
      description: Our n8n workflow needs ages for a question, while curl gets the answer at once.
    expect: first
  - given:
      description: The server has already finished, but the frontend is still typing out the answer.
    expect: first
  - given:
      description: 问答很慢，换了好几个供应商都一样，看日志是重排耗时最多。
    expect: first
  - given:
      description: Open WebUI is slow since its update, and the backend is unchanged. I see title generation and other
        background requests in the log.
    expect: likely
  - given:
      gpu: RTX 4090
      model: Qwen3-8B
      description: I use Open WebUI and get 4 tok/s.
      command: llama-server -m Qwen3-8B-Q4_K_M.gguf -ngl 5
    expect: not-likely
