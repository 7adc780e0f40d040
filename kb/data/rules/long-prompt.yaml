id: long-prompt
title:
  en: The prompt takes the time
  zh: 时间花在了处理提示词上
why:
  en: The whole prompt is computed before the first token, and every later token reads its cache. History, retrieved
    text, tools and images make it far longer than the question looks.
  zh: 第一个 token 出来之前要算完整个提示词，之后的每个 token 也都要读它的缓存。历史对话、检索内容、工具定义和图片，会让它比问题本身长得多。
hurts: [first-token, generation, throughput, responsiveness]
how_common: {any: common}
slowdown: [1.3, 30]
sets_speed_when: (first_token.seconds > 1.5 and (request.prompt_tokens >= 1500 or pattern.long_input) or request.seconds > 5
  and request.prompt_tokens >= 4000) and not surely(work.kind in ["agent", "images"] or request.concurrency > 1 or
  measured.by_agent or pattern.direct_is_faster or pattern.reprocesses_prompt or said("hi|hello|你好|conversation|多轮",
  "each|every + turn|message", "same|fixed|同一|固定 .. prompt|prefix|token|提示"))
costs:
  - when: symptom.generation and not surely(symptom.first_token or first_token.seconds > 2) and speed.observed >=
      speed.slow_below
    slowdown: [1, 2]
  - when: (first_token.seconds > 1.5 and (request.prompt_tokens >= 1500 or pattern.long_input) or request.seconds > 5
      and request.prompt_tokens >= 4000) and not surely(work.kind in ["agent", "images"] or request.concurrency > 1 or
      measured.by_agent or pattern.direct_is_faster or pattern.reprocesses_prompt or said("hi|hello|你好|conversation|多轮",
      "each|every + turn|message", "same|fixed|同一|固定 .. prompt|prefix|token|提示"))
    slowdown: [1, 30]
signs:
  - when: conversation.missed_turns > 0
    weight: against
    say:
      en: Most of this prompt was read before, so it should have come from the cache.
      zh: 这段提示词的大部分此前已经读过，本应来自缓存。
  - when: request.prompt_tokens < 600 and not surely(pattern.long_input or pattern.grows_with_context or
      known(probe.cold_first_token_seconds))
    weight: rules-out
    say:
      en: The prompt has only ${request.prompt_tokens} tokens.
      zh: 提示词只有 ${request.prompt_tokens} 个 token。
  - when: (request.prompt_tokens >= 8000 or request.prompt_tokens >= 2000 and not known(speed.logged)) and first_token.seconds
      > 1.5 and first_token.seconds < 3 * first_token.expected and not surely(pattern.reprocesses_prompt)
    weight: proves
    group: length
    say:
      en: ${request.prompt_tokens} tokens take about ${first_token.expected} s on this hardware.
      zh: 在这套硬件上，${request.prompt_tokens} 个 token 约需 ${first_token.expected} 秒。
  - when: (request.prompt_tokens >= 4000 or pattern.long_input or pattern.grows_with_context) and (symptom.first_token
      or first_token.seconds > 2) and not surely(request.prompt_tokens < 1000)
    weight: strong
    group: length
    say:
      en: The input is long, and the wait is before the first token.
      zh: 输入很长，等待发生在第一个 token 之前。
  - when: pattern.grows_with_context and not surely(pattern.since_larger_context)
    weight: strong
    group: length
    say:
      en: It slows as the prompt grows.
      zh: 提示词越长越慢。
  - when: request.prompt_tokens > 20 * request.output_tokens and request.prompt_tokens >= 4000 and not surely(measured.by_agent
      or speed.observed >= speed.slow_below)
    weight: strong
    group: length
    say:
      en: The prompt is over twenty times as long as the answer.
      zh: 提示词比回答长二十倍以上。
  - when: request.prompt_tokens >= 1500 and first_token.seconds > 5 and not known(first_token.expected)
    weight: strong
    group: length
    say:
      en: ${request.prompt_tokens} tokens are computed before the first one comes.
      zh: 第一个 token 出来之前要先算完 ${request.prompt_tokens} 个 token。
  - when: pattern.long_input and pattern.direct_is_faster
    weight: strong
    say:
      en: The front end adds its own long prompt, and a direct call is fast.
      zh: 前端加上了自己的长提示词，而直接调用很快。
  - when: logged_number("prompt processing ... n_tokens = {}", "prompt processing ... n_past = {}", "n_prompt_tokens
      = {}", "task.n_tokens = {}") >= 8000 and not surely(speed.observed >= speed.slow_below and not symptom.first_token)
    weight: strong
    group: length
    say:
      en: The log shows a prompt of many thousands of tokens.
      zh: 日志显示提示词有上万个 token。
  - when: not surely(request.prompt_tokens < 1500) and mentioned("rag|retriev*|document|doc|pdf|summar*|codebase|transcript|tool
      definition|home assistant|entities|openclaw|知识库|文档|检索|长文|总结", "<long> .. <context>")
    weight: weak
    group: length
    say:
      en: The description brings up a long input.
      zh: 描述里提到了较长的输入。
  - when: request.prompt_tokens >= 4000 or pattern.long_input
    weight: weak
    group: length
    say:
      en: The input is long.
      zh: 输入很长。
  - when: first_token.seconds > 2 and not known(request.prompt_tokens) and not surely(work.kind == "images" or
      first_token.seconds > 10 * first_token.longest)
    weight: weak
    group: wait
    say:
      en: A first token after ${first_token.seconds} s suggests a long prompt.
      zh: 首字要等 ${first_token.seconds} 秒，提示词可能很长。
  - when: speed.prompt < speed.prompt_expected / 5 or (first_token.seconds > 2 and first_token.seconds > 5 *
      first_token.expected and request.prompt_tokens > 0 and not surely(request.concurrency > 1 or known(speed.prompt)))
    weight: against
    say:
      en: The prompt is processed far more slowly than its length accounts for.
      zh: 提示词处理速度过慢，无法只用长度来解释。
  - when: speed.gap > 3 and not surely(symptom.first_token or speed.includes_prompt or pattern.grows_with_context
      or pattern.long_input or request.prompt_tokens > 4000)
    weight: against
    say:
      en: Generation itself is several times too slow.
      zh: 生成本身就慢了好几倍。
  - when: pattern.first_request_only or pattern.reprocesses_prompt
    weight: against
    say:
      en: The same prompt is, or should be, fast another time.
      zh: 同样的提示词在别的时候很快，或本应很快。
  - when: pattern.since_upgrade or pattern.compares_versions
    weight: against
    say:
      en: The same prompt was faster before.
      zh: 同样的提示词以前更快。
  - when: work.kind == "agent" and not surely(request.prompt_tokens < 1500)
    weight: suggests
    group: length
    say:
      en: A coding agent sends thousands of tokens of instructions and tools with each request.
      zh: 编程智能体的每个请求都带着成千上万个 token 的指令和工具定义。
  - when: wait.whole_answer and request.prompt_tokens >= 4000 and wait.prompt > 0.5 * wait.seconds and not
      surely(measured.by_agent)
    weight: strong
    group: length
    say:
      en: Reading the prompt takes about ${wait.prompt} s of the ${wait.seconds} s.
      zh: 在 ${wait.seconds} 秒里，处理提示词约占 ${wait.prompt} 秒。
fixes:
  - when: known(request.cut_to_tokens)
    do:
      en: Ollama cut your prompt of ${request.prompt_tokens} tokens to ${request.cut_to_tokens}, so the model did not see
        all of it. Send less than that, or raise the context. A whole prompt takes longer to read.
      zh: Ollama 把你 ${request.prompt_tokens} 个 token 的提示词截断到了 ${request.cut_to_tokens} 个，模型没有看到全部内容。请把提示词缩短到这个长度以内，或调大上下文。读完整的提示词会更久。
    effort: setting
    risk: memory
  - when: work.kind == "agent" or known(app.least_context)
    do:
      en: 'Let the agent send less: start a new task for each job, give it fewer files, and switch off tools and MCP
        servers that you do not use.'
      zh: 让智能体少发一些内容：每项工作新开一个任务，少给它一些文件，并关闭用不到的工具和 MCP 服务。
    effort: setting
    risk: output
  - unless: work.kind == "agent" or known(app.least_context)
    do:
      en: 'Send less: trim the history, retrieve fewer passages, drop unused tools and scale images down.'
      zh: 少发一些内容：裁剪历史对话，减少检索片段，去掉用不到的工具，缩小图片。
    effort: code
    risk: output
  - do:
      en: Put what never changes first, so that the engine can reuse it from its prefix cache.
      zh: 把固定不变的内容放在最前面，让引擎能从前缀缓存里复用。
    effort: code
  - when: engine == "llama.cpp"
    unless: engine.name == "llama-cpp-python" or flag_number("--ubatch-size") >= 2048
    do:
      en: Process the prompt in larger batches, which helps most when weights are offloaded.
      zh: 用更大的批量处理提示词，在有权重卸载时效果最明显。
    set: {--ubatch-size: '2048'}
    effort: restart
    risk: memory
  - when: engine == "vllm" and engine.version < "0.8" and request.concurrency > 1
    do:
      en: Split long prompts, so that they do not stall other requests.
      zh: 把长提示词分块处理，避免阻塞其他请求。
    set: {--enable-chunked-prefill: ''}
    effort: restart
check:
  en: A one-line prompt gets its first token in well under a second.
  zh: 只有一行的提示词，首字应远快于一秒。
sources:
  - vllm-project/vllm docs/configuration/optimization.md
  - ggml-org/llama.cpp tools/llama-bench/README.md
examples:
  - given:
      gpu: RTX 3060 12GB
      model: Llama-3.1-8B
      quantization: Q4_K_M
      engine: llama.cpp
      symptoms:
        - first-token
      prompt_tokens: 20000
      ttft_seconds: 16
    expect: first
  - given:
      gpu: RTX 3060 12GB
      engine: llama.cpp
      symptoms:
        - first-token
      prompt_tokens: 40
      ttft_seconds: 16
    expect: ruled-out
