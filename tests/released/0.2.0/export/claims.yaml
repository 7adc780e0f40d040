- id: 11gb-means-partly-on-cpu
  claim:
    en: VRAM is far from full, which shows that part of the 4-bit model is on the CPU.
    zh: 显存远没占满，说明 4bit 模型有一部分在 CPU 上。
  verdict: myth
  why:
    en: 'A 4-bit model is small: a whole 7B needs about 5.5 GB, so 11 GB in use is more than expected. Such a figure
      would fit offload only if the model is really 16-bit.'
    zh: 4bit 模型本来就小：整个 7B 只需约 5.5 GB，占用 11 GB 反而比预期多。只有模型其实是 16bit 时，这样的数字才像是发生了卸载。
  cause: partial-cpu-offload
  engines: [transformers]
  evidence:
    - QwenLM/Qwen3 905ca20 docs/source/benchmark/speed_benchmark.rst (5.4-5.5 GB at 4-bit, 14.4 GB at BF16)
  skip_when: speed.observed < speed.slow_below and format.bits < 6 and model.weights_gb < gpu.vram_used_gb < 0.7
    * gpu.vram_gb and not surely(pattern.partly_on_cpu or weights.gpu_percent < 100)
  offered_when: mentioned("device map")
  heard: 5

- id: 16gb-enough-for-7b
  claim:
    en: A quantized 7B model fits easily in 16 GB, so capacity is not what makes it slow.
    zh: 量化后的 7B 放进 16 GB 显存绰绰有余，慢不是容量造成的。
  verdict: sound
  why:
    en: 4-bit weights take 4-6 GB and 8-bit about 8 GB. Only a very large context or another process would change
      that.
    zh: 4bit 权重占 4–6 GB，8bit 约 8 GB。只有上下文特别大或有别的进程占用显存时才会不够。
  evidence:
    - QwenLM/Qwen3 905ca20 docs/source/benchmark/speed_benchmark.rst
    - ggml-org/llama.cpp f5e6915c2 tools/quantize/README.md

- id: 4080-12-20-is-healthy
  claim:
    en: 12-20 tok/s is a healthy result, or the theoretical peak, for a small quantized model on a GPU.
    zh: 显卡跑量化的小模型，每秒 12–20 个 token 就算正常，甚至已到理论上限。
  verdict: myth
  why:
    en: A healthy RTX 4080 gives about 120 tok/s on a 4-bit 7B model, under a ceiling of about 165. In llama.cpp's
      own tables 13-21 tok/s is what a CPU or a half-offloaded model gives.
    zh: 状态正常的 RTX 4080 跑 4bit 的 7B 约有 120 tok/s，上限约为 165。在 llama.cpp 自己的表格里，13–21 tok/s 是纯 CPU 或只有一半层在显卡上时的速度。
  cause: partial-cpu-offload
  engines: [llama.cpp, ollama]
  evidence:
    - ggml-org/llama.cpp f5e6915c2 tools/llama-bench/README.md
    - 'arithmetic: 716.8 / 4.37 GB read per token = 164'
  skip_when: model.fits_in_vram and speed.gap >= 3 and 10 < speed.observed <= 25
  heard: 9
