id: image-input
title:
  en: Images or video take the time
  zh: 时间花在了图片或视频上
why:
  en: Each image goes through an encoder and then becomes prompt tokens. With many models, a phone photo or a few
    seconds of video becomes over ten thousand tokens. The encoder is slow where it runs on the CPU.
  zh: 每张图片都要先经过编码器，再变成提示词 token。对很多模型来说，一张手机照片或几秒视频就会变成上万个 token。编码器在 CPU 上运行时会很慢。
hurts: [first-token, generation, throughput, responsiveness]
how_common: {any: rare}
slowdown: [1.3, 30]
leads_to: [long-prompt]
signs:
  - when: time.image_seconds > 3 and not surely(wait.images < 0.3 * wait.seconds)
    weight: proves
    group: image
    say:
      en: One image took ${time.image_seconds} s.
      zh: 处理一张图片用了 ${time.image_seconds} 秒。
  - when: (image.encoder_on_cpu and layers.on_gpu > 0 or logged("graph uses unsupported operators")) and not surely(time.image_seconds
      < 1)
    weight: suggests
    say:
      en: The image encoder runs on the CPU, wholly or in part.
      zh: 图像编码器全部或部分在 CPU 上运行。
  - when: said("text only|plain text|pure text|without image|text alone|纯文本|纯文字|不带图 .. <fast>|<faster> && <picture>|image",
      "<picture>|image ... than|比 + text|plain text|纯文本|纯文字|文本") and not surely(pattern.since_upgrade)
    weight: strong
    say:
      en: Text alone is much faster.
      zh: 只输入文本时快得多。
  - when: said("encod*|preprocess*|vit|编码|预处理 & <picture> & <slow>|take|took|second|秒",
      "large|larger|big|4 k|high resolution|high res|many|more|高分辨率|高清|多|大 + image|photo|picture|frame|图片|张图|帧 ... <bad>|take|took")
      and not surely(pattern.since_upgrade)
    weight: strong
    group: image
    say:
      en: The time depends on the encoding, the size or the number of the images.
      zh: 耗时与图片的编码、大小或数量有关。
  - when: mentioned("<picture>") and (symptom.first_token or not known(speed.observed))
    weight: weak
    group: image
    say:
      en: The requests have images or video.
      zh: 请求里带有图片或视频。
  - when: time.image_seconds < 0.5
    weight: against
    say:
      en: An image takes only ${time.image_seconds} s.
      zh: 处理一张图片只用了 ${time.image_seconds} 秒。
  - when: speed.observed < speed.slow_below and not surely(speed.includes_prompt or known(request.seconds))
    weight: against
    say:
      en: Generation itself is slow, and images are read before it starts.
      zh: 生成本身就很慢，而图片是在生成开始之前处理的。
  - when: pattern.gpu_waits and work.kind == "images"
    weight: suggests
    say:
      en: The GPU is idle while the images are prepared.
      zh: 准备图像期间 GPU 是空闲的。
fixes:
  - when: flag("--no-mmproj-offload")
    do:
      en: Let the encoder use the GPU. It needs about as much VRAM as the `mmproj` file is large, and some more for large images.
      zh: 让编码器使用 GPU。所需显存大约等于 `mmproj` 文件的大小，图片较大时还要更多。
    unset: [--no-mmproj-offload]
    effort: restart
    risk: memory
  - do:
      en: Scale images down before you send them, to about 1,000 pixels on the long side, and send fewer video frames.
        Check that small print is still read correctly.
      zh: 发送前把图片缩小到长边约 1000 像素，并减少视频帧数。请确认小字仍能被正确识别。
    effort: code
    risk: output
  - when: engine == "llama.cpp"
    unless: flag("--image-max-tokens") or engine.name == "llama-cpp-python"
    do:
      en: For a model whose tokens grow with the image's size, limit them with `--image-max-tokens 1024`.
      zh: 如果模型的 token 数随图片大小增长，可用 `--image-max-tokens 1024` 加以限制。
    effort: restart
    risk: output
  - when: engine in ["transformers", "vllm"]
    do:
      en: For Qwen's vision models, give the processor `max_pixels=1003520`. In vLLM, this goes in `--mm-processor-kwargs`.
      zh: 对 Qwen 的视觉模型，给 processor 传入 `max_pixels=1003520`；在 vLLM 里写在 `--mm-processor-kwargs` 中。
    effort: code
    risk: output
check:
  en: The same question with a small image gets its first token much sooner.
  zh: 同样的问题换成小图后，首字应快得多。
sources:
  - ggml-org/llama.cpp tools/mtmd/mtmd-helper.cpp
  - ggml-org/llama.cpp common/arg.cpp
  - https://github.com/OpenBMB/MiniCPM-V/issues/510
examples:
  - given:
      log: |
        clip_ctx: CLIP using CPU backend
        image slice encoded in 21000 ms
    expect: first
  - given:
      description: Text only is fast, but large photos take a minute before the answer starts.
    expect: first
  - given:
      description: 带图片的请求比纯文本慢很多，图像编码要十几秒。
    expect: first
  - given:
      description: The Docker image is slow since I pulled it.
    expect: not-likely
