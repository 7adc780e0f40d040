id: beam-search
title:
  en: Several sequences are generated for one answer
  zh: 一个回答生成了多条序列
why:
  en: Each beam or extra sample is another sequence to run, and beams also reorder the cache at every step.
  zh: 每个束或额外的采样都是一条要单独计算的序列，束搜索每一步还要重排缓存。
kind: choice
hurts: [generation, throughput]
how_common: {transformers: uncommon, vllm: rare, llama.cpp: never, ollama: never, any: rare}
slowdown: [1.25, 15]
costs:
  - when: engine == "transformers" and (0 < gpu.util < 55 and speed.observed >= speed.slow_below or speed.observed
      >= speed.expected)
    slowdown: [1, 1.1]
  - when: engine == "transformers"
    slowdown: [1.25, 1.2 * sampling.beams]
signs:
  - when: sampling.beams == 1
    weight: rules-out
    say:
      en: One sequence is generated per answer.
      zh: 每个回答只生成一条序列。
  - when: sampling.beams > 1
    weight: proves
    group: beams
    say:
      en: Each answer runs ${sampling.beams} sequences.
      zh: 每个回答要运行 ${sampling.beams} 条序列。
  - when: said("beam|beams|num_beams|best_of|束搜索 ! one|single|1 + beam ! beam|beams + 1") or
      logged("use_beam_search=True", "BeamSearchParams", "penalty_alpha")
    weight: strong
    group: beams
    say:
      en: Beam search or a similar method is in use.
      zh: 使用了束搜索或类似的解码方式。
  - when: mentioned("num return sequence|several sample|multiple sample|multiple completion|contrastive|n sample")
    weight: suggests
    group: beams
    say:
      en: The description brings up several sequences per answer.
      zh: 描述里提到了一个回答生成多条序列。
fixes:
  - when: engine == "transformers"
    do:
      en: Generate one sequence.
      zh: 只生成一条序列。
    arguments: {generate.num_beams: '1'}
    effort: code
    risk: output
  - unless: engine == "transformers"
    do:
      en: Switch beam search off, and leave `n` and `best_of` at 1.
      zh: 关闭束搜索，并让 `n` 和 `best_of` 保持为 1。
    effort: setting
    risk: output
check:
  en: The same prompt is faster with one beam.
  zh: 同一个提示词在束宽为 1 时应更快。
sources:
  - huggingface/transformers src/transformers/generation/utils.py
  - https://github.com/hiyouga/LlamaFactory/issues/3373
examples:
  - given:
      code: model.generate(**inputs, num_beams=5)
      engine: transformers
    expect: confirmed
  - given:
      code: model.generate(**inputs, num_beams=1)
      engine: transformers
    expect: ruled-out
