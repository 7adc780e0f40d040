id: speculation-ineffective
title:
  en: Speculative decoding costs more than it gives
  zh: 推测解码得不偿失
why:
  en: Each step pays for drafting tokens and for checking them. That is a gain only if most drafts are accepted and
    the card has compute and memory to spare. An engine may also leave speculation off without an error.
  zh: 每一步都要花时间生成草稿 token 并加以验证。只有大部分草稿被接受，而且显卡还有多余的算力和显存时，才会提速。引擎也可能不报错就关掉推测解码。
kind: choice
hurts: [generation, throughput]
how_common: {transformers: rare, ollama: never, any: rare}
slowdown: [1.15, 3]
costs:
  - when: speculation.gain < 0.9 and known(speculation.acceptance_percent)
    slowdown: [0.85 / speculation.gain, 1.5 / speculation.gain]
signs:
  - when: not surely(speculation.enabled or logged("speculative decoding not supported") or
      said("draft*|lookahead|speculat*|mtp|草稿|推测|投机", "without|before|关掉|关闭|不用 .. draft|speculat*|mtp|eagle|草稿|推测|投机")
      or denied("draft|speculat*|mtp|草稿|推测|投机"))
    weight: rules-out
    say:
      en: Nothing shows that speculative decoding is in use.
      zh: 没有迹象表明使用了推测解码。
  - when: speculation.gain < 0.9 and known(speculation.acceptance_percent) and speculation.method != "ngram"
    weight: proves
    group: acceptance
    say:
      en: Only ${speculation.acceptance_percent}% of the drafts are accepted. We predict ${speculation.gain} times the
        speed that you would have without them.
      zh: 只有 ${speculation.acceptance_percent}% 的草稿被接受，预测速度只有不用草稿时的 ${speculation.gain} 倍。
  - when: speculation.acceptance_percent < 35 and not surely(speculation.method == "ngram")
    weight: strong
    group: acceptance
    say:
      en: Only ${speculation.acceptance_percent}% of the drafts are accepted.
      zh: 只有 ${speculation.acceptance_percent}% 的草稿被接受。
  - when: logged("speculative decoding not supported", "draft model vocab ... must match", "draft vocabs are not compatible",
      "is not compatible with the
      target model")
    weight: strong
    say:
      en: The engine says that it cannot use this draft.
      zh: 引擎表示无法使用这个草稿模型。
  - when: not surely(pattern.since_upgrade or pattern.compares_versions) and (said("with|enabl*|add*|开启|开了|启用|加了 ..
      draft|speculat*|mtp|eagle|草稿|推测|投机 ... slower|no faster|not faster|drop*|变慢|更慢|下降", "draft|speculat*|mtp|eagle
      .. make|made .. slower", "draft|speculat*|mtp|eagle|草稿|推测|投机 ... down from|掉到|降到", "faster .. without ..
      draft|speculat*|mtp|eagle") or (speed.elsewhere > speed.observed or speed.before > speed.observed) and
      said("without|before|关掉|关闭|不用 .. draft|speculat*|mtp|eagle|草稿|推测|投机"))
    weight: strong
    say:
      en: It is said to be no faster with speculation than without.
      zh: 据描述，开启推测解码并不比关闭时快。
  - when: speculation.enabled and speculation.gain < 0.9
    weight: suggests
    group: acceptance
    say:
      en: With the usual share of accepted drafts, we predict a loss for this setup and load.
      zh: 按通常的草稿接受率，预测这套配置在当前负载下反而会变慢。
  - when: speculation.enabled and request.concurrency >= 16
    weight: weak
    say:
      en: Speculation is on, and a busy server has little compute to spare for it.
      zh: 推测解码已开启，而繁忙的服务端没有多少富余算力留给它。
  - when: speculation.acceptance_percent > 60 and not surely(speculation.gain < 1)
    weight: against
    group: acceptance
    say:
      en: ${speculation.acceptance_percent}% of the drafts are accepted, which is enough for a gain.
      zh: 有 ${speculation.acceptance_percent}% 的草稿被接受，足以带来提速。
  - when: mentioned("acceptance|accepted length|accept rate|接受率")
    weight: suggests
    group: acceptance
    say:
      en: The description brings up how many drafted tokens are accepted.
      zh: 描述里提到了草稿 token 的接受率。
fixes:
  - when: engine == "llama.cpp"
    do:
      en: Switch speculative decoding off. Remove the draft model (`-md`) and `--spec-type`.
      zh: 关闭推测解码：去掉草稿模型（`-md`）和 `--spec-type`。
    unset: [--model-draft, --hf-repo-draft, --spec-type, --n-gpu-layers-draft, --spec-draft-n-max, --draft-max, --draft-min]
    effort: restart
  - when: engine == "vllm"
    do:
      en: Switch speculative decoding off. Remove `--speculative-config`.
      zh: 关闭推测解码：去掉 `--speculative-config`。
    unset: [--speculative-config, --speculative-model, --num-speculative-tokens, --spec-method, --spec-model, --spec-tokens]
    effort: restart
  - when: engine == "sglang"
    do:
      en: Switch speculative decoding off. Remove the `--speculative-` options.
      zh: 关闭推测解码：去掉以 `--speculative-` 开头的选项。
    unset: [--speculative-algorithm, --speculative-draft-model-path, --speculative-num-steps, --speculative-eagle-topk,
      --speculative-num-draft-tokens]
    effort: restart
  - do:
      en: Use a draft of the model's own family and vocabulary, keep it on the GPU, and draft only two or three tokens.
        Keep it only if the same prompt is faster than without it.
      zh: 使用与主模型同系列、同词表的草稿模型，把它放在 GPU 上，每次只生成两三个草稿 token。只有同一个提示词确实比不用时更快，才保留它。
    effort: restart
check:
  en: Time the same prompts with and without speculation, at your usual number of users.
  zh: 在平时的并发数下，用同样的提示词分别测试开启和关闭推测解码时的速度。
sources:
  - ggml-org/llama.cpp common/speculative.cpp
  - vllm-project/vllm vllm/config/speculative.py
  - benchmarks/data/speeds_offload.csv
examples:
  - given:
      gpu: RTX 4090
      tokens_per_second: 50
      command: llama-server -m Qwen2.5-14B-Instruct-Q4_K_M.gguf -md Qwen2.5-1.5B-Q8_0.gguf -ngl 99
      log: draft acceptance rate = 0.12000 (   30 accepted /   250 generated)
    expect: first
  - given:
      description: With speculative decoding, vLLM is slower.
    expect: likely
  - given:
      description: The draft model made it slower in llama.cpp.
    expect: likely
  - given:
      description: llama.cpp was faster without the draft model.
    expect: likely
  - given:
      description: RTX 3090, llama.cpp, 24 tok/s. It was 39 tok/s without the draft.
    expect: likely
  - given:
      gpu: RTX 4090
      tokens_per_second: 130
      command: llama-server -m Qwen2.5-14B-Instruct-Q4_K_M.gguf -md Qwen2.5-0.5B-Q8_0.gguf -ngl 99
      log: draft acceptance rate = 0.80000 (  200 accepted /   250 generated)
    expect: not-likely
  - given:
      command: vllm serve Qwen/Qwen3-8B
    expect: ruled-out
