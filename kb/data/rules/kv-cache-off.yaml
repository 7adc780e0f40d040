id: kv-cache-off
title:
  en: The KV cache is switched off
  zh: KV 缓存被关闭了
why:
  en: Without the cache, each new token runs the whole sequence again. Training switches it off, and the setting is
    often saved with the model.
  zh: 没有缓存时，每生成一个 token 都要把整个序列重算一遍。训练时会关闭缓存，而这个设置常常随模型一起被保存。
hurts: [generation, throughput]
how_common: {transformers: common, llama.cpp: never, ollama: never, vllm: never, sglang: never, tgi: never, any: rare}
slowdown: [1.3, 40]
costs:
  - when: 0 < gpu.util < 55 and not surely((weights.gpu_percent < 97 or layers.on_gpu < layers.total or weights.device
      == "mixed" or pattern.partly_on_cpu)) and speed.observed >= speed.slow_below
    slowdown: [1, 1.1]
  - when: speed.observed >= speed.slow_below
    slowdown: [1.3, 3.5]
signs:
  - when: cache.enabled
    weight: rules-out
    say:
      en: The cache is on.
      zh: 缓存已开启。
  - when: not cache.enabled
    weight: proves
    group: cache
    say:
      en: Generation runs with `use_cache=False`.
      zh: 生成时 `use_cache=False`。
  - when: cache.off_in_config or not config.use_cache or logged("use_cache ... is incompatible with gradient checkpointing",
      "use_cache=False", "use_cache = False")
    weight: strong
    group: cache
    say:
      en: '`use_cache` is set to false somewhere.'
      zh: 某处把 `use_cache` 设成了 false。
  - when: pattern.grows_with_output
    weight: strong
    group: growth
    say:
      en: Each token takes longer than the last.
      zh: 越往后每个 token 越慢。
  - when: pattern.since_fine_tuning and (not lora.unmerged or engine == "transformers" and not surely(lora.used))
    weight: strong
    group: tuned
    say:
      en: 'The tuned model is slower although it has no adapter, and training saves `use_cache: false`.'
      zh: '微调后的模型变慢了，又与适配器无关；而训练会保存 `use_cache: false`。'
  - when: mentioned("after|since .. training|trained|merg*|sft", "merged|trained|checkpoint|训练|合并 && base|original|原|基座",
      "use cache|past key value|gradient checkpoint*")
    weight: suggests
    group: tuned
    say:
      en: The description brings up a model saved after training.
      zh: 描述里提到了训练之后保存的模型。
  - when: pattern.grows_with_context
    weight: weak
    group: growth
    say:
      en: It slows as the sequence grows.
      zh: 序列越长越慢。
  - when: lora.used or pattern.since_fine_tuning or said("fine-tun*|finetun*|fine tun*|sft|gradient checkpoint*|微调")
    weight: weak
    group: tuned
    say:
      en: The model was fine-tuned, which switches the cache off.
      zh: 模型经过微调，而微调会关闭缓存。
  - when: said("whole|entire|full|all|整段|全部|整个 + sequence|input ids|ids|prompt|序列 & <each> + step|token|new token",
      "每一步|每次 .. 整段|全部|整个 + input ids|ids|序列")
    weight: strong
    group: growth
    say:
      en: Each step passes the whole sequence to the model.
      zh: 每一步都把整个序列传给模型。
  - when: not known(engine) and not surely(not cache.enabled or pattern.grows_with_output or pattern.since_fine_tuning
      or said("<each> + step|token", "每一步"))
    weight: against
    say:
      en: This happens only in Python code, and nothing shows that you use any.
      zh: 这种情况只出现在 Python 代码里，而没有迹象表明你在用。
fixes:
  - do:
      en: Ask for the cache in the call, and call `model.eval()` first.
      zh: 在调用时显式开启缓存，并先调用 `model.eval()`。
    arguments: {generate.use_cache: 'True'}
    effort: code
  - do:
      en: Set `use_cache` to true in the model's `config.json` and `generation_config.json`.
      zh: 在模型的 `config.json` 和 `generation_config.json` 里把 `use_cache` 设为 true。
    effort: setting
check:
  en: The last tokens of a long answer come as fast as the first.
  zh: 长回答的最后几个 token 应与最初的一样快。
sources:
  - huggingface/transformers src/transformers/generation/utils.py
  - huggingface/transformers src/transformers/trainer.py
  - https://github.com/lm-sys/FastChat/issues/1890
examples:
  - given:
      gpu: RTX 3090
      code: |-
        model = AutoModelForCausalLM.from_pretrained('m', device_map='cuda', dtype='auto')
        model.generate(**inputs, use_cache=False)
    expect: first
  - given:
      gpu: RTX 3090
      engine: vllm
    expect: ruled-out
