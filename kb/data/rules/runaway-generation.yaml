id: runaway-generation
title:
  en: The model writes far more than you see or want
  zh: 模型生成的内容远多于你看到或需要的
why:
  en: A wrong stop token or chat template lets the model run to its limit, and a reasoning model may think for thousands
    of hidden tokens. Each token is fast; there are too many.
  zh: 结束符或对话模板不对时，模型会一直生成到长度上限；推理模型还可能先思考几千个看不见的 token。每个 token 都不慢，只是数量太多。
hurts: [responsiveness, generation, first-token, throughput]
how_common: {any: uncommon}
slowdown: [1.5, 50]
signs:
  - when: measured.by_agent and not surely(pattern.does_not_stop or pattern.thinking or request.output_tokens >= 1000)
    weight: rules-out
    say:
      en: The speed was measured from real token counts.
      zh: 速度是按真实的 token 数测得的。
  - when: pattern.does_not_stop
    weight: strong
    group: stop
    say:
      en: The output repeats or runs to the limit.
      zh: 输出不断重复，或一直生成到上限。
  - when: pattern.thinking and not surely(speed.observed < speed.slow_below or time.thinking_seconds < 0.2 * request.seconds)
    weight: strong
    group: stop
    say:
      en: The model thinks before it answers.
      zh: 模型在回答之前会先思考。
  - when: ("r1" in model.name or "qwq" in model.name or "think" in model.name or "gpt-oss" in model.name or "magistral"
      in model.name or "qwen3" in model.name and not ("coder" in model.name or "instruct" in model.name)) and
      request.output_tokens >= 1000 and (surely(symptom.first_token and first_token.seconds < 3) or request.output_tokens
      > 20 * request.prompt_tokens and not surely(pattern.asks_if_normal) and request.output_tokens >= 2000) and not
      surely(speed.observed < speed.low or measured.by_agent)
    weight: strong
    group: stop
    say:
      en: One answer took ${request.output_tokens} tokens, and this model thinks before it shows anything.
      zh: 一个回答用了 ${request.output_tokens} 个 token，而这个模型在显示回答之前会先思考。
  - when: request.output_tokens >= request.max_tokens and request.max_tokens >= 1000 and not surely(request.ignores_stop
      or measured.by_agent) and not known(speed.reported) and not known(speed.logged)
    weight: strong
    group: stop
    say:
      en: Answers use all ${request.max_tokens} tokens that they are allowed.
      zh: 回答用满了 ${request.max_tokens} 个 token 的上限。
  - when: speed.logged > 15 and queue.running >= 1 and not surely(speed.logged < speed.slow_below or queue.waiting
      > 0) and said("<hang>|never finish*|not finish*|never return*|long to come back|不返回|不结束")
    weight: strong
    say:
      en: The engine generates at ${speed.logged} tok/s all through the wait.
      zh: 等待期间引擎一直在以 ${speed.logged} tok/s 生成。
  - when: mentioned("eos|eot|eot id|im end|endoftext|stop token|stop word|stop string|special token|chat template|finish
      reason|结束符|停止符|特殊token|模板", "keep|kept + going|generating|writing|talking|running", "talk* + itself",
      "自问自答", "repeat*|repetit*|gibberish|garbage|rambl*|endless*|infinite*|重复|复读|乱码|停不下
      ! request|prompt|penalty|test|run")
    weight: suggests
    group: stop
    say:
      en: The description brings up an answer that does not end properly.
      zh: 描述里提到了回答没有正常结束。
  - when: not surely(pattern.thinking or speed.observed < speed.slow_below) and mentioned("thinking|think|reasoning|思考|思维链
      ! i think|thinking of|thinking about", "completion token & only|只有")
    weight: suggests
    group: thinks
    say:
      en: The description brings up thinking, or more tokens than the answer shows.
      zh: 描述里提到了思考过程，或 token 数多于看到的回答。
  - when: logged("<|eot_id|>", "<|im_end|>", "<|endoftext|>", "<|end_of_text|>") and not surely(measured.by_agent
      or logged("llama_model_loader", "print_info", "llm_load_print_meta", "chat_template", "eos_token", "<|im_start|>",
      "<|start_header_id|>", "EOG token"))
    weight: suggests
    say:
      en: End-of-turn tokens show in the text.
      zh: 文本里出现了轮次结束符。
  - when: request.ignores_stop or pattern.thinking
    weight: weak
    group: stop
    say:
      en: Nothing ends the answer early.
      zh: 没有什么会让回答提前结束。
  - when: request.max_tokens >= 1500 and not request.streaming and speed.gap > 3
    weight: weak
    say:
      en: Without streaming, up to ${request.max_tokens} tokens may be made and only some shown.
      zh: 不开流式时，可能实际生成了多达 ${request.max_tokens} 个 token，而只显示了一部分。
  - when: request.max_tokens / request.seconds > speed.low and request.max_tokens / request.seconds < speed.high
    weight: weak
    say:
      en: The time taken is what ${request.max_tokens} tokens would need at a healthy speed.
      zh: 实际耗时正好相当于以正常速度生成 ${request.max_tokens} 个 token。
  - when: pattern.since_fine_tuning and not surely(said("same length|same number|一样长"))
    weight: suggests
    say:
      en: Fine-tuning often loses the stop token.
      zh: 微调常常会让模型丢掉结束符。
  - when: ("r1" in model.name or "qwq" in model.name or "think" in model.name or "qwen3" in model.name) and not known(speed.observed)
      and not known(speed.times_slower)
    weight: weak
    say:
      en: This model thinks by default.
      zh: 这个模型默认会先思考。
  - when: not pattern.does_not_stop and not surely(mentioned("keep|kept + going|generating"))
    weight: against
    group: ends
    say:
      en: Answers end by themselves.
      zh: 回答会自行结束。
  - when: engine != "llama.cpp" and ("-base" in model.name or "_base" in model.name) or mentioned("base ... slower
      than|longer than|比 .. chat|instruct")
    weight: suggests
    group: stop
    say:
      en: A base model has not learnt when to stop.
      zh: 基座模型没有学过何时停止。
  - when: logged_number("n_decoded = {}", "n_gen = {}") >= 10000
    weight: strong
    group: stop
    say:
      en: The log shows an answer of more than ten thousand tokens.
      zh: 日志显示一次回答已超过一万个 token。
  - when: not surely(speed.observed < speed.slow_below or measured.by_agent) and (logged("enable_thinking") or
      mentioned("content|answer|reply .. empty"))
    weight: suggests
    group: thinks
    say:
      en: The model may still be thinking out of sight, since a server can ignore the switch that turns it off.
      zh: 模型可能仍在暗中思考：服务端有时会忽略关闭思考的开关。
  - when: ("r1" in model.name or "qwq" in model.name or "thinking" in model.name) and not known(speed.observed) and
      mentioned("slower than|longer than|比 .. qwen|llama|mistral|gemma|instruct|other model")
    weight: suggests
    group: thinks
    say:
      en: This model reasons before it answers, so it writes several times as many tokens as the one it is compared
        with.
      zh: 这个模型会先推理再回答，生成的 token 数是对比模型的好几倍。
fixes:
  - when: pattern.thinking and "gpt-oss" in model.name and engine == "ollama"
    do:
      en: Ask for little thinking. This model cannot switch it off.
      zh: 把思考强度设为低。这个模型无法完全关闭思考。
    snippet: '"think": "low"'
    effort: setting
    risk: output
  - when: pattern.thinking and "gpt-oss" in model.name
    unless: engine == "ollama"
    do:
      en: Ask for little thinking. This model cannot switch it off.
      zh: 把思考强度设为低。这个模型无法完全关闭思考。
    snippet: '"chat_template_kwargs": {"reasoning_effort": "low"}'
    effort: setting
    risk: output
  - when: pattern.thinking and engine == "ollama"
    unless: >-
      "gpt-oss" in model.name or
      said("off|disabl*|without|关掉|关闭|关了|禁用 .. think*|reasoning|思考", "think*|reasoning|思考 .. off|disabled|false|关") or
      flag_number("--reasoning-budget") == 0 or logged("enable_thinking ... false", "think: false", "think=false", 'think": false')
    do:
      en: Switch thinking off in the request.
      zh: 在请求里关闭思考。
    snippet: '"think": false'
    effort: setting
    risk: output
  - when: pattern.thinking
    unless: >-
      engine == "ollama" or "gpt-oss" in model.name or
      said("off|disabl*|without|关掉|关闭|关了|禁用 .. think*|reasoning|思考", "think*|reasoning|思考 .. off|disabled|false|关") or
      flag_number("--reasoning-budget") == 0 or logged("enable_thinking ... false", "think: false", "think=false", 'think": false')
    do:
      en: Switch thinking off, where the model's template allows it.
      zh: 如果模型的模板支持，请关闭思考。
    snippet: '"chat_template_kwargs": {"enable_thinking": false}'
    effort: setting
    risk: output
  - do:
      en: Read `finish_reason` and the token count of a reply. If it is `length`, use the model's own chat template
        and give its end-of-turn token as a stop token.
      zh: 查看响应里的 `finish_reason` 和 token 数。如果是 `length`，请使用模型自带的对话模板，并把它的轮次结束符设为停止符。
    effort: setting
  - do:
      en: Cap the answer with `max_tokens` or `max_new_tokens`.
      zh: 用 `max_tokens` 或 `max_new_tokens` 限制回答长度。
    effort: setting
    risk: output
check:
  en: Replies end with `finish_reason` `stop`, and their token count matches the text that you see.
  zh: 响应的 `finish_reason` 应为 `stop`，token 数也应与看到的文本相符。
sources:
  - https://github.com/hiyouga/LlamaFactory/issues/859
  - https://github.com/weibaohui/k8m/issues/141
  - ollama/ollama docs/capabilities/thinking.mdx
examples:
  - given:
      model: deepseek-r1:8b
      prompt_tokens: 40
      output_tokens: 2400
    expect: likely
  - given:
      model: Qwen3-Coder-30B-A3B
      prompt_tokens: 40
      output_tokens: 2400
    expect: not-likely
  - given:
      engine: vllm
      corrections:
        pattern.does_not_stop: true
    expect: first
  - given:
      engine: vllm
      output_tokens: 200
      corrections:
        request.max_tokens: 2048
    expect: not-likely
  - given:
      engine: llama.cpp
      log: 'slot print_timing: id 0 | task 4 | n_decoded = 21000, tg = 40.10 t/s'
    expect: likely
