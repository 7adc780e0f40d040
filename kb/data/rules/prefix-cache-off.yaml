id: prefix-cache-off
title:
  en: A repeated prompt is computed again
  zh: 重复的提示词被重新计算
why:
  en: Chat history and system prompts repeat from one request to the next, and an engine can reuse that work. It cannot
    when the cache is off, or when anything near the start of the prompt changes.
  zh: 聊天历史和系统提示词在各个请求之间是重复的，引擎可以复用这部分计算。但如果缓存被关闭，或提示词开头有任何变化，就无法复用。
hurts: [first-token, throughput]
how_common: {llama.cpp: uncommon, ollama: uncommon, vllm: uncommon, any: uncommon}
slowdown: [1.5, 50]
costs:
  - when: conversation.missed_turns > 0 and known(conversation.warm_seconds)
    slowdown:
      - 0.55 * conversation.turn_seconds / conversation.warm_seconds
      - 1.6 * conversation.turn_seconds / conversation.warm_seconds
  - when: conversation.missed_turns > 0
    slowdown: [1.5, conversation.prompt_tokens / conversation.new_tokens]
  - when: measured.by_agent and not surely(symptom.first_token or pattern.repeats_prefix)
    slowdown: [1, 5]
signs:
  - when: conversation.missed_turns == 0 and not surely(logged("forcing full prompt re-processing"))
    weight: rules-out
    say:
      en: A turn reuses ${conversation.reused_tokens} of its ${conversation.prompt_tokens} prompt tokens.
      zh: 每轮的 ${conversation.prompt_tokens} 个提示词 token 中有 ${conversation.reused_tokens} 个被复用。
  - when: (not pattern.repeats_prefix and not surely(pattern.reprocesses_prompt) or cache.prefix_hit_percent > 60) and
      not surely(conversation.missed_turns > 0)
    weight: rules-out
    say:
      en: The prefix is reused, or there is none to reuse.
      zh: 前缀已被复用，或者没有可复用的前缀。
  - when: probe.prefix_speedup > 2.5 and not surely(conversation.missed_turns > 0 or flag_number("--cache-ram") == 0)
    weight: against
    say:
      en: The engine reused the start of our test prompt. Your client's prompts may still change.
      zh: 引擎复用了测试提示词的开头，但你的客户端发送的提示词仍可能有变化。
  - when: conversation.missed_turns >= 3 and conversation.missed_turns >= conversation.turns / 4 or
      conversation.missed_turns > 0 and (known(probe.turn_seconds) or conversation.miss_reason == "model")
    weight: proves
    group: turns
    say:
      en: ${conversation.missed_turns} of ${conversation.turns} turns missed the cache. Of
        ${conversation.prompt_tokens} prompt tokens, ${conversation.reused_tokens} were reused and
        ${conversation.reread_tokens} were read again.
      zh: ${conversation.turns} 轮中有 ${conversation.missed_turns} 轮未命中缓存。在 ${conversation.prompt_tokens} 个提示词 token 中，复用了 ${conversation.reused_tokens} 个，重新读取了 ${conversation.reread_tokens} 个。
  - when: conversation.missed_turns > 1 and conversation.missed_turns >= conversation.turns / 4
    weight: strong
    group: turns
    say:
      en: ${conversation.missed_turns} of ${conversation.turns} turns missed the cache. Of
        ${conversation.prompt_tokens} prompt tokens, ${conversation.reused_tokens} were reused and
        ${conversation.reread_tokens} were read again.
      zh: ${conversation.turns} 轮中有 ${conversation.missed_turns} 轮未命中缓存。在 ${conversation.prompt_tokens} 个提示词 token 中，复用了 ${conversation.reused_tokens} 个，重新读取了 ${conversation.reread_tokens} 个。
  - when: conversation.missed_turns > 0 and known(conversation.warm_seconds)
    weight: weak
    say:
      en: Reading this prompt takes ${conversation.turn_seconds} s. With the history cached, a turn that adds
        ${conversation.new_tokens} tokens would take about ${conversation.warm_seconds} s.
      zh: 读取这段提示词需要 ${conversation.turn_seconds} 秒。如果历史命中缓存，新增 ${conversation.new_tokens} 个 token 的一轮大约只需 ${conversation.warm_seconds} 秒。
  - when: conversation.miss_reason == "prefix" and not surely(not cache.prefix)
    weight: weak
    say:
      en: The log shows no other reason for the miss, so the start of the prompt probably changes between turns.
      zh: 日志中没有其他导致未命中的原因，因此很可能是提示词的开头在各轮之间发生了变化。
  - when: conversation.miss_reason == "slots"
    weight: weak
    say:
      en: Another request took the conversation's slot between its turns, and replaced its cache.
      zh: 两轮之间，另一个请求占用了这段对话的槽位，并覆盖了它的缓存。
  - when: conversation.miss_reason == "unloaded"
    weight: weak
    say:
      en: The model was loaded again between the turns, which empties the cache.
      zh: 两轮之间模型被重新加载，缓存因此被清空。
  - when: conversation.miss_reason in ["model", "engine"] and model.cache_kind in ["hybrid", "sliding"]
    weight: weak
    say:
      en: This model keeps only its latest state in some layers, so it cannot go back to an earlier point of the
        prompt.
      zh: 这个模型的部分层只保留最新状态，因此无法回退到提示词中较早的位置。
  - when: engine == "llama.cpp" and parallel.slots == 1 and flag_number("--cache-ram") == 0 and symptom.first_token
    weight: suggests
    group: cache
    say:
      en: With one slot and no prompt cache in RAM, any other request replaces the cache of a conversation.
      zh: 只有一个槽位且没有内存提示词缓存时，任何其他请求都会覆盖对话的缓存。
  - when: engine in ["vllm", "sglang"] and cache.prefix_hit_percent < 30 and symptom.first_token and not
      surely(known(conversation.turns))
    weight: weak
    say:
      en: Only ${cache.prefix_hit_percent}% of the prompt tokens came from the cache.
      zh: 只有 ${cache.prefix_hit_percent}% 的提示词 token 来自缓存。
  - when: logged("forcing full prompt re-processing") and not surely(conversation.miss_reason == "model")
    weight: proves
    group: cache
    say:
      en: The log says that the whole prompt is processed again.
      zh: 日志表明整个提示词被重新处理了。
  - when: known(request.cut_to_tokens) and (pattern.repeats_prefix or pattern.reprocesses_prompt or
      known(app.least_context))
    weight: proves
    group: cache
    say:
      en: Ollama cut a prompt of ${request.prompt_tokens} tokens to ${request.cut_to_tokens}. The model does not see the
        rest, and the cut moves with each turn, so the cache is not reused.
      zh: Ollama 把 ${request.prompt_tokens} 个 token 的提示词截断到了 ${request.cut_to_tokens} 个。模型看不到其余内容，而且截断位置每轮都在变，缓存因此无法复用。
  - when: pattern.reprocesses_prompt and logged("Prompt processing progress")
    weight: proves
    group: cache
    say:
      en: The log shows the whole conversation being processed on each turn.
      zh: 日志显示每一轮都在处理整段对话。
  - when: not cache.prefix and (pattern.repeats_prefix or pattern.reprocesses_prompt or probe.prefix_speedup < 1.3)
    weight: proves
    group: cache
    say:
      en: Prefix caching is off, and a prefix repeats.
      zh: 前缀缓存已关闭，而请求中有重复的前缀。
  - when: pattern.reprocesses_prompt
    weight: strong
    group: cache
    say:
      en: The whole prompt is processed again on each turn.
      zh: 每一轮都会重新处理整个提示词。
  - when: pattern.repeats_prefix and (symptom.first_token or cache.prefix_hit_percent < 10)
    weight: strong
    group: cache
    say:
      en: The requests share a beginning, and still wait for it.
      zh: 请求有相同的开头，却仍然要等它重新计算。
  - when: mentioned("prefix|system prompt|prompt cach*|cache prompt|cache reuse|cache hit|context shift*|radix|前缀|系统提示",
      "reprocess*|re process*|re evaluat*|reevaluat*|重新处理|重新计算", "same + document|context|instruction")
    weight: suggests
    group: cache
    say:
      en: The description brings up a prompt that repeats.
      zh: 描述里提到了重复的提示词。
  - when: not cache.prefix or probe.prefix_speedup < 1.3
    weight: weak
    group: cache
    say:
      en: A repeated prefix is not reused.
      zh: 重复的前缀没有被复用。
  - when: symptom.first_token and (pattern.grows_with_context or said("turn*|conversation|chat|follow-up|agent*|多轮|对话"))
    weight: weak
    say:
      en: The wait grows over a conversation.
      zh: 对话越长，等待越久。
  - when: symptom.first_token and mentioned("message|turn|chat|conversation|history|multi turn|agent|多轮|对话")
    weight: weak
    say:
      en: The description brings up a conversation, whose history repeats.
      zh: 描述里提到了多轮对话，其中的历史是重复的。
fixes:
  - when: engine == "ollama" and known(request.cut_to_tokens)
    unless: flag("--num-ctx")
    do:
      en: Raise the context, so that Ollama keeps the whole prompt. The first turn then takes longer, and later turns
        reuse it.
      zh: 调大上下文，让 Ollama 保留完整的提示词。第一轮会更久，之后的各轮就能复用它。
    env: {OLLAMA_CONTEXT_LENGTH: '${advised.larger_context}'}
    effort: restart
    risk: memory
  - when: engine == "ollama" and known(request.cut_to_tokens)
    do:
      en: The context, and any `num_ctx` of a Modelfile or client, must hold the whole prompt and its answer. If the
        model then does not fit on the GPU, use a smaller model or send less.
      zh: 上下文（包括 Modelfile 或客户端里的 `num_ctx`）必须能容纳完整的提示词和回答。如果这样模型就放不进显存，请换用更小的模型，或少发一些内容。
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and flag("--no-cache-prompt")
    do:
      en: Switch the prompt cache back on.
      zh: 重新开启提示词缓存。
    unset: [--no-cache-prompt]
    effort: restart
  - when: engine == "vllm"
    unless: cache.prefix
    do:
      en: Switch prefix caching on.
      zh: 开启前缀缓存。
    set: {--enable-prefix-caching: ''}
    unset: [--no-enable-prefix-caching]
    effort: restart
  - when: engine == "sglang"
    unless: cache.prefix
    do:
      en: Switch the radix cache back on.
      zh: 重新开启 radix 缓存。
    unset: [--disable-radix-cache]
    effort: restart
  - when: engine == "llama.cpp" and flag_number("--cache-ram") == 0 and not surely(conversation.miss_reason in
      ["prefix", "model"])
    do:
      en: Let llama.cpp save a conversation's cache in RAM while other requests use its slot. This takes up to 8 GB of
        RAM.
      zh: 让 llama.cpp 在其他请求占用槽位时把对话的缓存保存在内存中。最多占用 8 GB 内存。
    unset: [--cache-ram]
    effort: restart
  - when: conversation.miss_reason == "slots"
    do:
      en: Send side requests, such as those for titles and summaries, to another server or model, or add a slot for
        them.
      zh: 把生成标题、摘要之类的附带请求发给另一个服务或模型，或者为它们增加一个槽位。
    effort: setting
  - when: engine == "ollama" and conversation.miss_reason == "unloaded"
    do:
      en: Keep the model loaded between turns, and let every client ask for the same model and context size.
      zh: 让模型在两轮之间保持加载，并让所有客户端使用相同的模型和上下文长度。
    env: {OLLAMA_KEEP_ALIVE: '-1'}
    effort: restart
  - when: engine == "llama.cpp" and conversation.miss_reason == "unloaded"
    do:
      en: Keep the model loaded between turns.
      zh: 让模型在两轮之间保持加载。
    unset: [--sleep-idle-seconds]
    effort: restart
  - when: engine == "llama.cpp" and model.cache_kind == "sliding" and (logged("forcing full prompt re-processing") or
      conversation.miss_reason == "engine")
    do:
      en: Keep the full cache of this sliding-window model.
      zh: 为这个滑动窗口模型保留完整缓存。
    unless: engine.name == "llama-cpp-python"
    set: {--swa-full: ''}
    effort: restart
    risk: memory
  - when: engine in ["llama.cpp", "ollama"] and (logged("forcing full prompt re-processing") or
      conversation.miss_reason == "engine" and model.cache_kind == "hybrid")
    do:
      en: Update the engine, which saves checkpoints for such models, and let the client send the history back
        unchanged, thinking included. A change to an earlier message can make it read everything again.
      zh: 更新引擎（新版本会为这类模型保存检查点），并让客户端原样发回历史，包括思考内容。修改较早的消息可能导致全部重新读取。
    effort: install
  - when: engine == "llama.cpp" and not surely(known(conversation.turns) or measured.by_agent or logged("forcing full
      prompt re-processing"))
    unless: known(app.name)
    do:
      en: 'Send `"cache_prompt": true`, which old servers do not assume.'
      zh: '在请求里加上 `"cache_prompt": true`，旧版服务端默认不开启。'
    effort: setting
  - do:
      en: Keep the start of the prompt identical. Put timestamps, ids and retrieved text last, and keep side requests,
        such as title generation, off this server.
      zh: 保持提示词开头完全一致：把时间戳、ID 和检索内容放到最后，也不要把生成标题之类的附带请求发到这个服务上。
    effort: code
check:
  en: Send one long prompt twice. The second first token comes several times sooner.
  zh: 把同一个长提示词发送两次，第二次的首字应快好几倍。
sources:
  - vllm-project/vllm vllm/engine/arg_utils.py
  - ggml-org/llama.cpp tools/server/README.md
  - sgl-project/sglang python/sglang/srt/server_args.py
examples:
  - given:
      engine: llama.cpp
      description: Claude Code waits a long time before every answer.
      log: |
        prompt eval time = 20000.00 ms / 20000 tokens (1.00 ms per token, 1000.00 tokens per second)
        prompt eval time = 20400.00 ms / 20400 tokens (1.00 ms per token, 1000.00 tokens per second)
        prompt eval time = 21500.00 ms / 21500 tokens (1.00 ms per token, 1000.00 tokens per second)
        prompt eval time = 21900.00 ms / 21900 tokens (1.00 ms per token, 1000.00 tokens per second)
    expect: first
  - given:
      log: |
        12:00:30,000 - INFO - Prompt processing progress: 9000/9000
        12:01:30,000 - INFO - Prompt processing progress: 9300/9300
        12:02:30,000 - INFO - Prompt processing progress: 9700/9700
    expect: confirmed
  - given:
      engine: llama.cpp
      symptoms:
        - first-token
      log: 'slot update_slots: id  0 | task 9 | forcing full prompt re-processing due to lack of cache data'
    expect: first
  - given:
      symptoms:
        - generation
      command: vllm serve m --no-enable-prefix-caching
    expect: not-likely
