id: outdated-engine
title:
  en: A later version is much faster here
  zh: 更新的版本在这里快得多
why:
  en: Kernels for new models and new cards arrive in later releases. Until then they run on a general, slower path.
  zh: 针对新模型和新显卡的内核要在后续版本里才会加入，在那之前只能走通用的慢速路径。
kind: headroom
hurts: [generation, throughput, first-token]
how_common: {any: uncommon}
slowdown: [1.1, 10]
signs:
  - when: pattern.newer_is_faster
    weight: strong
    group: version
    say:
      en: A later version is faster with the same settings.
      zh: 相同设置下，更新的版本更快。
  - when: not surely(pattern.since_upgrade) and mentioned("<older>|outdated|bundled|vendored|老旧 .. <version>|<engine>
      ! <fast>|<faster>")
    weight: suggests
    group: version
    say:
      en: The description brings up an old version.
      zh: 描述里提到了较旧的版本。
  - when: (engine == "vllm" and engine.version < "0.6") or (engine == "transformers" and engine.version < "4.36")
      or (engine == "ollama" and engine.version < "0.2") or (engine == "llama.cpp" and "1000" <= engine.version <
      "3000") or package.bitsandbytes < "0.40"
    weight: weak
    group: version
    say:
      en: This version predates large speed-ups.
      zh: 这个版本早于几次重要的提速。
  - when: gpu.capability >= 10 and ((engine == "vllm" and engine.version < "0.10") or package.torch < "2.7")
    weight: weak
    say:
      en: The software is older than this card.
      zh: 软件比这张显卡还旧。
  - when: pattern.other_engine_faster and not surely(engine in ["transformers", "ollama"] or said("latest|newest|最新"))
    weight: suggests
    say:
      en: Another program runs this model faster.
      zh: 其他程序运行这个模型更快。
  - when: pattern.since_upgrade or said("latest|newest|最新")
    weight: against
    say:
      en: The engine is already recent.
      zh: 引擎已经是较新的版本。
  - when: said("not updated|not upgraded|never updated|never upgraded|没更新|没升级|没有更新|没有升级 ! driver|驱动|bios",
      "pinned|frozen .. version|environment|by", "lock file") and not surely(pattern.since_upgrade)
    weight: suggests
    group: version
    say:
      en: The engine has not been updated for a while.
      zh: 引擎有一段时间没有更新了。
fixes:
  - do:
      en: Try the current release in a fresh environment. Flags and formats may have changed, so keep the old one
        until it works.
      zh: 在全新的环境里试用当前版本。参数和格式可能有变化，确认可用之前请保留旧环境。
    effort: install
check:
  en: The same request is faster on the new version.
  zh: 同一个请求在新版本上应更快。
sources:
  - https://github.com/InternLM/lmdeploy/issues/2095
  - bitsandbytes-foundation/bitsandbytes CHANGELOG.md
examples:
  - given:
      engine: vllm
      corrections:
        pattern.newer_is_faster: true
    expect: first
  - given:
      engine: llama.cpp
      engine_version: b1
    expect: not-likely
