id: prompt-batch-size
title:
  en: Prompts are read in batches of the wrong size
  zh: 处理提示词的批量大小不合适
why:
  en: A prompt is read in batches. Each batch reads all weights, and first copies to the card those that are in RAM,
    so small batches repeat that work. On a shared server, a very large batch stops the other answers while it runs.
  zh: 提示词是分批处理的。每一批都要读一遍全部权重，还要先把内存里的权重拷到显卡，批量太小就会反复做这些事。在多人共用的服务上，过大的批量又会让其他回答停下来等待。
kind: choice
hurts: [first-token, responsiveness]
how_common: {transformers: never, any: rare}
slowdown: [1.3, 5]
costs:
  - when: known(advised.batch_gain)
    slowdown: [0.75 * advised.batch_gain, 1.5 * advised.batch_gain]
signs:
  - when: engine in ["llama.cpp", "ollama"] and setup.prompt_batch >= 512 and not known(advised.batch_gain) and
      not guessed.settings and not surely(request.concurrency > 1)
    weight: rules-out
    say:
      en: Batches of ${setup.prompt_batch} tokens are enough here.
      zh: 每批 ${setup.prompt_batch} 个 token 在这里已经够用。
  - when: setup.prompt_batch <= 128 and advised.batch_gain > 1.5
    weight: proves
    group: size
    say:
      en: Prompts are read ${setup.prompt_batch} tokens at a time. Larger batches would be ${advised.batch_gain} times
        as fast.
      zh: 提示词每批只处理 ${setup.prompt_batch} 个 token，加大批量后速度可达现在的 ${advised.batch_gain} 倍。
  - when: engine in ["llama.cpp", "ollama"] and (flag_number("--ubatch-size", "--num-batch") <= 64 or
      flag_number("--batch-size") <= 64) and not surely(gpu.count == 0)
    weight: strong
    group: size
    say:
      en: The prompt's batch is set to 64 tokens or fewer.
      zh: 提示词的批量被设成了 64 个 token 或更少。
  - when: advised.batch_gain > 1.5 and symptom.first_token and not surely(guessed.settings or model.fits_in_vram)
    weight: strong
    group: size
    say:
      en: The weights in RAM are copied to the card for every ${setup.prompt_batch} tokens of a prompt.
      zh: 每处理 ${setup.prompt_batch} 个提示词 token，就要把内存里的权重拷到显卡一次。
  - when: engine == "vllm" and flag_number("--max-num-batched-tokens") <= 512 and symptom.first_token
    weight: strong
    group: size
    say:
      en: A step reads at most 512 tokens of all prompts together.
      zh: 每一步最多只处理所有提示词中的 512 个 token。
  - when: flag_number("--max-num-batched-tokens", "--chunked-prefill-size") >= 32768 and (symptom.responsiveness or
      pattern.server_freezes or pattern.worse_under_load) and (request.prompt_tokens >= 8000 or pattern.long_input)
    weight: strong
    group: size
    say:
      en: A long prompt is read in one step, and the other answers wait for it.
      zh: 长提示词在一步里处理完，其他回答都要等它。
  - when: not surely(request.concurrency > 1 or engine in ["vllm", "sglang", "tgi"]) and said("n batch|num
      batch|ubatch|n ubatch|blas batch|evaluation batch .. 1|8|16|32|64|128")
    weight: strong
    group: size
    say:
      en: The prompt is read in very small batches.
      zh: 提示词被分成很小的批次处理。
fixes:
  - when: engine == "llama.cpp" and memory.offloaded_percent > 3 and setup.prompt_batch < 2048
    do:
      en: Read prompts in batches of 2,048 tokens.
      zh: 每批处理 2048 个提示词 token。
    set: {--ubatch-size: '2048', --batch-size: '2048'}
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and known(advised.placement_gain) and setup.prompt_batch < 2048
    do:
      en: Read prompts in batches of 2,048 tokens, and move as many weights to RAM as that needs.
      zh: 每批处理 2048 个提示词 token，并把为此需要腾出的权重移到内存。
    set: {--ubatch-size: '2048', --batch-size: '2048'}
    place: numbers
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and (flag_number("--ubatch-size") < 512 or flag_number("--batch-size") < 512)
    do:
      en: Go back to the default batch sizes. Remove `-ub` and `-b`.
      zh: 恢复默认的批量大小：去掉 `-ub` 和 `-b`。
    unset: [--ubatch-size, --batch-size]
    effort: restart
    risk: memory
  - when: engine == "ollama" and flag_number("--num-batch") < 512
    do:
      en: Remove `num_batch` from the Modelfile and the request.
      zh: 从 Modelfile 和请求里去掉 `num_batch`。
    unset: [--num-batch]
    effort: setting
  - when: engine == "vllm" and (flag_number("--max-num-batched-tokens") <= 512 or flag_number("--max-num-batched-tokens")
      >= 32768)
    do:
      en: Let vLLM choose the batch size. Remove `--max-num-batched-tokens`.
      zh: 让 vLLM 自己决定批量大小：去掉 `--max-num-batched-tokens`。
    unset: [--max-num-batched-tokens]
    effort: restart
  - when: engine == "sglang" and flag("--chunked-prefill-size")
    do:
      en: Let SGLang choose the batch size. Remove `--chunked-prefill-size`.
      zh: 让 SGLang 自己决定批量大小：去掉 `--chunked-prefill-size`。
    unset: [--chunked-prefill-size]
    effort: restart
  - do:
      en: Double the prompt's batch size while the first token comes sooner and the model still fits. If other answers
        stall, halve it.
      zh: 只要首字还在变快、显存也够用，就把提示词的批量加倍。如果其他回答出现停顿，就把它减半。
    effort: restart
    risk: memory
check:
  en: Send the same long prompt, with its first word changed so that no cache helps. The first token comes sooner.
  zh: 发送同一个长提示词，并改掉第一个词以免命中缓存。第一个 token 应来得更快。
sources:
  - ggml-org/llama.cpp tools/server/README.md
  - vllm-project/vllm vllm/config/scheduler.py
  - benchmarks/data/speeds_offload.csv
examples:
  - given:
      gpu: RTX 4090
      symptoms: [first-token]
      command: llama-server -m Llama-3.1-8B-Q4_K_M.gguf -ngl 99 -c 8192 -ub 16
    expect: first
  - given:
      gpu: RTX 4070
      symptoms: [first-token]
      prompt_tokens: 12000
      command: llama-server -m Qwen3-30B-A3B-Q4_K_M.gguf -ngl 99 --n-cpu-moe 30 -c 16384
    expect: likely
  - given:
      gpu: RTX 4090
      symptoms: [first-token]
      command: llama-server -m Llama-3.1-8B-Q4_K_M.gguf -ngl 99 -c 8192
    expect: ruled-out
