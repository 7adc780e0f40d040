- id: aider
  name: Aider
  about:
    en: A coding assistant in the terminal. It asks Ollama for a context that holds each request and 8,000 more
      tokens.
    zh: 终端里的编程助手。它向 Ollama 申请的上下文长度，是每次请求的长度再加 8,000 个 token。
  role: client
  named_when: said("aider ! aider polyglot|aider benchmark|aider leaderboard") or logged(".aider.", "aider --model")
  places:
    - id: model-settings
      when: engine == "ollama"
      how:
        en: Set this for the model in `.aider.model.settings.yml`.
        zh: 在 `.aider.model.settings.yml` 里为该模型设置。
      line: 'extra_params: {${name}: ${value}}'
  controls:
    - sets: OLLAMA_CONTEXT_LENGTH
      place: model-settings
      name: num_ctx
    - sets: --num-ctx
      place: model-settings
      name: num_ctx
  traps:
    - when: engine == "ollama" and not surely(pattern.after_idle)
      do:
        en: Aider asks for another context size as the chat grows, and Ollama then loads the model again. Give the
          model a fixed size that holds your longest chat, in `.aider.model.settings.yml`.
        zh: 对话变长时，Aider 会申请不同的上下文长度，Ollama 因此重新加载模型。请在 `.aider.model.settings.yml` 里为模型固定一个能容纳最长对话的长度。
      snippet: 'extra_params: {num_ctx: 32768}'
      effort: setting
      risk: memory
      cause: model-reloaded
  sources:
    - https://aider.chat/docs/llms/ollama.html

- id: claude-code
  name: Claude Code
  about:
    en: A coding agent. Each turn sends a long system prompt and the whole conversation, so it is fast only while
      the engine reuses its cache.
    zh: 编程智能体。每一轮都会发送很长的系统提示词和全部对话，所以只有引擎能复用缓存时才快。
  role: client
  named_when: said("claude code|claudecode") or logged("ANTHROPIC_BASE_URL", "ollama launch claude")
  defaults:
    - fact: request.context
      value: 64000.0
      when: not surely(context.size < 64000)
    - fact: app.least_context
      value: 64000.0
  traps:
    - when: not surely(env("CLAUDE_CODE_ATTRIBUTION_HEADER") == "0" or not cache.prefix or flag("--no-cache-prompt")
        or known(request.cut_to_tokens) or conversation.miss_reason in ["slots", "unloaded"] or engine == "vllm"
        and engine.version > "0.17.1")
      do:
        en: Claude Code puts a value that changes at the start of each prompt, and some servers then read the whole
          prompt again. Switch it off in `~/.claude/settings.json`.
        zh: Claude Code 会在每条提示词的开头放一个不断变化的值，有些服务端因此要重读整条提示词。请在 `~/.claude/settings.json` 里关闭它。
      snippet: '"env": {"CLAUDE_CODE_ATTRIBUTION_HEADER": "0"}'
      effort: setting
      cause: prefix-cache-off
  sources:
    - ollama/ollama (fb3076099) docs/integrations/claude-code.mdx and cmd/launch/claude.go
  unchecked:
    en: The effect on the cache, and that vLLM removes the value after 0.17.1, are from users' summaries of vLLM's
      guide.
    zh: 对缓存的影响，以及 vLLM 在 0.17.1 之后会去掉该值，来自用户对 vLLM 指南的转述。

- id: cline
  name: Cline
  about:
    en: A coding agent in the editor. It sends its own context size to Ollama, 32,768 by default, which overrides
      the server's setting.
    zh: 编辑器里的编程智能体。它会向 Ollama 发送自己的上下文长度（默认 32,768），覆盖服务端的设置。
  role: client
  named_when: said("cline")
  defaults:
    - fact: request.context
      value: 32768.0
      when: not surely(context.size < 32768)
    - fact: app.least_context
      value: 32768.0
    - fact: app.default_context
      value: 32768.0
      when: engine == "ollama"
  places:
    - id: provider
      when: engine == "ollama"
      how:
        en: Set this in Cline's settings for the Ollama provider.
        zh: 在 Cline 的 Ollama 提供方设置里修改。
  controls:
    - sets: OLLAMA_CONTEXT_LENGTH
      place: provider
      name: Context Window
    - sets: --num-ctx
      place: provider
      name: Context Window
  sources:
    - ollama/ollama (fb3076099) docs/integrations/cline.mdx
    - cline/cline, the Ollama provider (ollamaApiOptionsCtxNum), in public copies

- id: continue
  name: Continue
  about:
    en: A coding assistant in the editor. It can use one model for chat and another for autocompletion, and sends
      its own context size to Ollama.
    zh: 编辑器里的编程助手。对话和自动补全可以用不同的模型，并且会向 Ollama 发送自己的上下文长度。
  role: client
  named_when: said("continue dev|continuedev|continue extension|continue plugin|continue 插件") or logged(".continue/config")
  defaults:
    - fact: app.default_context
      value: 8192.0
      when: engine == "ollama"
  places:
    - id: config
      when: engine == "ollama"
      how:
        en: Set this for the model in Continue's `config.yaml`.
        zh: 在 Continue 的 `config.yaml` 里为该模型设置。
      line: 'defaultCompletionOptions: {${name}: ${value}}'
  controls:
    - sets: OLLAMA_CONTEXT_LENGTH
      place: config
      name: contextLength
    - sets: --num-ctx
      place: config
      name: contextLength
  traps:
    - do:
        en: In Continue's `config.yaml`, give the role `autocomplete` to a model that fits in memory beside the
          chat model, or to no model.
        zh: 在 Continue 的 `config.yaml` 里，把 `autocomplete` 角色交给能和对话模型同时放进内存的模型，或者不设这个角色。
      effort: setting
      cause: model-reloaded
  sources:
    - https://docs.continue.dev/reference
    - continuedev/continue (0213277) core/llm/llms/Ollama.ts

- id: jan
  name: Jan
  about:
    en: A desktop program that runs llama.cpp. Some settings belong to a model, and others to the engine.
    zh: 运行 llama.cpp 的桌面程序。一部分设置属于模型，另一部分属于引擎。
  role: runner
  engine: llama.cpp
  program: jan
  named_when: said("jan ai|janai|jan app|jan desktop", "using|use|with|via|through|用 + jan", "jan + on windows|on
    linux|on mac*|on my|on ubuntu") or logged("jan.ai.app")
  defaults:
    - fact: app.default_context
      value: 8192.0
  places:
    - id: model
      how:
        en: In Jan, click the gear icon beside the model's name in the chat, and set this.
        zh: 在 Jan 的对话界面里点击模型名旁的齿轮图标，按下面设置。
    - id: engine
      how:
        en: In Jan, open Settings, Model Providers, Llama.cpp, and set this. Then start the model again.
        zh: 在 Jan 里打开 Settings、Model Providers、Llama.cpp，按下面设置，然后重新启动模型。
  controls:
    - sets: --n-gpu-layers
      place: model
      name: GPU Layers
      values:
        '999': max
    - sets: --ctx-size
      place: model
      name: Context Size
    - sets: --top-k
      place: model
      name: Top K
    - sets: --flash-attn
      place: engine
      name: Flash Attention
      values:
        'on': 'on'
    - sets: --threads
      place: engine
      name: Threads
    - sets: --batch-size
      place: engine
      name: Batch Size
      removed: '2048'
    - sets: --ubatch-size
      place: engine
      name: uBatch Size
      removed: '512'
    - sets: --split-mode
      place: engine
      name: GPU Split Mode
    - sets: --no-kv-offload
      place: engine
      name: Disable KV Offload
      values:
        'on': 'on'
      removed: 'off'
    - sets: --cache-type-k
      place: engine
      name: KV Cache K Type
      removed: f16
    - sets: --cache-type-v
      place: engine
      name: KV Cache V Type
      removed: f16
  traps:
    - unless: gpu.vendor == "apple" or os == "macos"
      do:
        en: In Jan, open Settings, Model Providers, Llama.cpp, and choose the back end for your GPU. Vulkan works
          with cards of every maker.
        zh: 在 Jan 里打开 Settings、Model Providers、Llama.cpp，选择适合你的显卡的后端。Vulkan 适用于各家显卡。
      effort: setting
      cause: cpu-only-build
    - unless: gpu.vendor == "apple" or os == "macos"
      do:
        en: In Jan, open Settings, Model Providers, Llama.cpp, and choose the back end for your GPU. Vulkan works
          with cards of every maker.
        zh: 在 Jan 里打开 Settings、Model Providers、Llama.cpp，选择适合你的显卡的后端。Vulkan 适用于各家显卡。
      effort: setting
      cause: running-on-cpu
  lookups:
    - how:
        en: Give GPU Layers from the model's settings.
        zh: 请写模型设置里的 GPU Layers。
      question: weights.gpu_percent
    - how:
        en: Give the back end that is chosen in Settings, Model Providers, Llama.cpp.
        zh: 请写 Settings、Model Providers、Llama.cpp 里选中的后端。
      question: build.has_gpu
    - how:
        en: Give Context Size from the model's settings, and any other setting that you changed.
        zh: 请写模型设置里的 Context Size，以及你改过的其他设置。
      question: command
    - how:
        en: Open Jan's data folder under Settings, General, and paste the end of `logs/app.log`.
        zh: 在 Settings、General 里打开 Jan 的数据文件夹，粘贴 `logs/app.log` 的末尾部分。
      question: log
  sources:
    - janhq/jan docs/src/pages/docs/desktop/local-engine/llama-cpp.mdx (d84f6cc), model-parameters.mdx (2c1756a)
      and troubleshooting.mdx (06a22bc)
  unchecked:
    en: We did not confirm the name of the log file.
    zh: 我们没有核实日志文件的名称。

- id: koboldcpp
  name: KoboldCpp
  about:
    en: One file with llama.cpp inside, a launcher window and flags of its own. It guesses the number of GPU layers
      unless you give one.
    zh: 单文件程序，内含 llama.cpp，带启动器窗口，参数名自成一套。不指定 GPU 层数时，它会自行估计。
  role: runner
  engine: llama.cpp
  program: koboldcpp
  defaults:
    - fact: app.default_context
      value: 8192.0
  places:
    - id: start
      how:
        en: Change this in KoboldCpp's command, or in the matching field of its launcher.
        zh: 在 KoboldCpp 的启动命令里修改，或修改启动器里对应的选项。
      form: flags
      line: ${name} ${value}
      launch: koboldcpp --model ${model} ${settings}
  controls:
    - sets: --n-gpu-layers
      place: start
      name: --gpulayers
    - sets: --ctx-size
      place: start
      name: --contextsize
    - sets: --n-cpu-moe
      place: start
      name: --moecpu
    - sets: --cpu-moe
      place: start
      name: --moecpu
      values:
        'on': '999'
    - sets: --override-tensor
      place: start
      name: --overridetensors
    - sets: --no-kv-offload
      place: start
      name: --lowvram
    - sets: --lowvram
      place: start
    - sets: --usecpu
      place: start
    - sets: --threads
      place: start
    - sets: --batch-size
      place: start
      name: --blasbatchsize
    - sets: --quantkv
      place: start
    - sets: --model-draft
      place: start
      name: --draftmodel
    - sets: variables
  traps:
    - unless: gpu.vendor != "nvidia" or os == "macos"
      do:
        en: Use the KoboldCpp download that has CUDA, and start it with this flag.
        zh: 请使用带 CUDA 的 KoboldCpp 版本，并加上这个参数启动。
      snippet: --usecuda
      effort: install
      cause: cpu-only-build
    - when: gpu.vendor in ["amd", "intel"]
      unless: os == "macos"
      do:
        en: Start KoboldCpp with its Vulkan back end.
        zh: 用 Vulkan 后端启动 KoboldCpp。
      snippet: --usevulkan
      effort: restart
      cause: cpu-only-build
    - when: gpu.vendor in ["amd", "intel"]
      unless: os == "macos" or flag("--usevulkan", "--usecuda", "--usecpu") or layers.requested == 0
      do:
        en: Start KoboldCpp with its Vulkan back end.
        zh: 用 Vulkan 后端启动 KoboldCpp。
      snippet: --usevulkan
      effort: restart
      cause: running-on-cpu
    - do:
        en: A current KoboldCpp uses flash attention unless its launcher or its command switches that off. Update
          it, and leave flash attention on.
        zh: 新版 KoboldCpp 默认使用 flash attention，除非在启动器或命令里把它关掉。请升级，并保持开启。
      effort: restart
      cause: attention-fallback
    - do:
        en: Where several conversations take turns, let KoboldCpp keep their caches in RAM. This needs a current
          version, with fast forwarding on.
        zh: 多个对话轮流使用时，让 KoboldCpp 把各自的缓存保存在内存里。需要较新的版本，并开启 fast forwarding。
      snippet: --smartcache
      effort: restart
      cause: prefix-cache-off
  lookups:
    - how:
        en: Paste the line with `CtxLimit` that KoboldCpp's console prints after an answer.
        zh: 粘贴 KoboldCpp 控制台在每次回答后打印的带 `CtxLimit` 的那一行。
      question: speed.reported
    - how:
        en: Paste the line `offloaded 20/33 layers to GPU` from KoboldCpp's console.
        zh: 粘贴 KoboldCpp 控制台里 `offloaded 20/33 layers to GPU` 这一行。
      question: weights.gpu_percent
    - how:
        en: Copy KoboldCpp's console window, from its start to a slow answer.
        zh: 复制 KoboldCpp 控制台窗口里从启动到一次慢的回答的内容。
      question: log
  sources:
    - LostRuins/koboldcpp koboldcpp.py, its argument parser
  unchecked:
    en: We read a public copy of recent code, and could not confirm its version. We did not check the launcher's
      labels.
    zh: 我们读的是一份较新代码的公开副本，无法确认其版本，也没有核对启动器里的选项名称。

- id: llama-cpp-python
  name: llama-cpp-python
  about:
    en: llama.cpp as a Python package. By default it is built without CUDA, puts no layer on the GPU, and has flash
      attention off.
    zh: llama.cpp 的 Python 包。默认构建不带 CUDA，不把任何层放到 GPU 上，也不开 flash attention。
  role: runner
  engine: llama.cpp
  program: llama-cpp-python
  places:
    - id: call
      how:
        en: Change this in the call to `Llama`, or in the settings of its server.
        zh: 在调用 `Llama` 的地方修改，或修改它的服务端设置。
      form: keywords
      line: ${name}=${value}
      launch: Llama(model_path="${model}", ${settings})
  controls:
    - sets: --n-gpu-layers
      place: call
      name: n_gpu_layers
      values:
        '999': '-1'
    - sets: --ctx-size
      place: call
      name: n_ctx
    - sets: --threads
      place: call
      name: n_threads
    - sets: --batch-size
      place: call
      name: n_batch
    - sets: --ubatch-size
      place: call
      name: n_ubatch
    - sets: --flash-attn
      place: call
      name: flash_attn
      values:
        'on': 'True'
    - sets: Llama.flash_attn
      place: call
      name: flash_attn
    - sets: --no-kv-offload
      place: call
      name: offload_kqv
      values:
        'on': 'False'
      removed: 'True'
    - sets: variables
  traps:
    - when: gpu.vendor in ["amd", "intel"]
      unless: os in ["windows", "macos"]
      do:
        en: Rebuild the package with Vulkan. This needs the Vulkan SDK.
        zh: 带上 Vulkan 重新编译这个包。需要先安装 Vulkan SDK。
      snippet: CMAKE_ARGS="-DGGML_VULKAN=on" pip install --force-reinstall --no-cache-dir llama-cpp-python
      effort: install
      cause: cpu-only-build
    - when: gpu.vendor in ["amd", "intel"] and os == "windows"
      do:
        en: Rebuild the package with Vulkan, in PowerShell. This needs the Vulkan SDK.
        zh: 在 PowerShell 里带上 Vulkan 重新编译这个包。需要先安装 Vulkan SDK。
      snippet: $env:CMAKE_ARGS = "-DGGML_VULKAN=on"; pip install --force-reinstall --no-cache-dir llama-cpp-python
      effort: install
      cause: cpu-only-build
    - when: gpu.vendor == "apple" or os == "macos"
      do:
        en: Rebuild the package with Metal, in an arm64 Python. An x86 Python runs under Rosetta, and builds without
          Metal.
        zh: 在 arm64 的 Python 里带上 Metal 重新编译这个包。x86 的 Python 通过 Rosetta 运行，编译出来不带 Metal。
      snippet: CMAKE_ARGS="-DGGML_METAL=on" pip install --force-reinstall --no-cache-dir llama-cpp-python
      effort: install
      cause: cpu-only-build
  lookups:
    - how:
        en: Load the model with `verbose=True`, and paste the line `offloaded 20/33 layers to GPU`.
        zh: 用 `verbose=True` 加载模型，粘贴 `offloaded 20/33 layers to GPU` 这一行。
      question: weights.gpu_percent
    - how:
        en: Load the model with `verbose=True`, generate one answer, and paste all that it prints.
        zh: 用 `verbose=True` 加载模型，生成一次回答，然后粘贴全部输出。
      question: log
  sources:
    - abetlen/llama-cpp-python 0.3.16, llama_cpp/llama.py and README.md

- id: lm-studio
  name: LM Studio
  about:
    en: A desktop program that runs GGUF models with llama.cpp, and MLX models on a Mac. Each model has its own
      load settings.
    zh: 桌面程序，用 llama.cpp 运行 GGUF 模型，在 Mac 上也能运行 MLX 模型。每个模型有各自的加载设置。
  role: runner
  engine: llama.cpp
  program: lm studio
  named_when: logged("[LM STUDIO SERVER]", ".lmstudio/extensions", ".lmstudio\\extensions")
  places:
    - id: load
      when: not surely(format.family == "mlx")
      how:
        en: In LM Studio, open My Models and click the model's gear icon. Set this, then load the model again.
        zh: 在 LM Studio 里打开“我的模型”（My Models），点击该模型的齿轮图标，按下面设置，然后重新加载模型。
    - id: any-format
      how:
        en: In LM Studio, open My Models and click the model's gear icon. Set this, then load the model again.
        zh: 在 LM Studio 里打开“我的模型”（My Models），点击该模型的齿轮图标，按下面设置，然后重新加载模型。
  controls:
    - sets: --n-gpu-layers
      place: load
      name: GPU Offload
      values:
        '999': max
    - sets: --ctx-size
      place: load
      name: Context Length
    - sets: --ctx-size
      place: any-format
      name: Context Length
    - sets: --flash-attn
      place: load
      name: Flash Attention
      values:
        'on': 'on'
    - sets: --n-cpu-moe
      place: load
      name: Number of layers for which to force MoE weights onto CPU
      removed: '0'
    - sets: --cpu-moe
      place: load
      name: Number of layers for which to force MoE weights onto CPU
      values:
        'on': max
      removed: '0'
    - sets: --no-kv-offload
      place: load
      name: Offload KV Cache to GPU Memory
      values:
        'on': 'off'
      removed: 'on'
    - sets: --cache-type-k
      place: load
      name: K Cache Quantization Type
      removed: 'off'
    - sets: --cache-type-v
      place: load
      name: V Cache Quantization Type
      removed: 'off'
    - sets: --threads
      place: load
      name: CPU Thread Pool Size
    - sets: --batch-size
      place: load
      name: Evaluation Batch Size
    - sets: --ubatch-size
      place: load
      name: Physical Batch Size
      removed: '512'
    - sets: --parallel
      place: load
      name: Max Concurrent Predictions
    - sets: --kv-unified
      place: load
      name: Unified KV Cache
      values:
        'on': 'on'
  traps:
    - when: not build.has_gpu or build.backend == "cpu" or said("runtime|运行时 .. cpu llama cpp|cpu only ! vulkan|cuda|rocm",
        "cpu runtime|cpu 运行时 ! vulkan|cuda|rocm")
      unless: gpu.vendor == "apple" or os == "macos"
      do:
        en: Press Ctrl+Shift+R in LM Studio, and choose the runtime for your GPU, not the CPU one. Vulkan works
          with cards of every maker. Then load the model again with GPU Offload as high as fits.
        zh: 在 LM Studio 里按 Ctrl+Shift+R，选择适合你的显卡的运行时，不要选 CPU 版。Vulkan 适用于各家显卡。然后在放得下的前提下调高 GPU Offload，重新加载模型。
      effort: setting
      cause: running-on-cpu
    - unless: gpu.vendor == "apple" or os == "macos" or not build.has_gpu or build.backend == "cpu" or said("runtime|运行时
        .. cpu llama cpp|cpu only ! vulkan|cuda|rocm", "cpu runtime|cpu 运行时 ! vulkan|cuda|rocm")
      do:
        en: Press Ctrl+Shift+R in LM Studio, and choose the runtime for your GPU, not the CPU one. Vulkan works
          with cards of every maker. GPU Offload has no effect with the CPU runtime.
        zh: 在 LM Studio 里按 Ctrl+Shift+R，选择适合你的显卡的运行时，不要选 CPU 版。Vulkan 适用于各家显卡。使用 CPU 运行时的时候，GPU Offload 不起作用。
      effort: setting
      cause: running-on-cpu
    - unless: gpu.vendor == "apple" or os == "macos"
      do:
        en: Press Ctrl+Shift+R in LM Studio, and choose the runtime for your GPU, not the CPU one. Vulkan works
          with cards of every maker. Then load the model again with GPU Offload as high as fits.
        zh: 在 LM Studio 里按 Ctrl+Shift+R，选择适合你的显卡的运行时，不要选 CPU 版。Vulkan 适用于各家显卡。然后在放得下的前提下调高 GPU Offload，重新加载模型。
      effort: setting
      cause: cpu-only-build
    - unless: gpu.vendor == "apple" or os == "macos"
      do:
        en: On LM Studio's Hardware page, switch off every GPU except the fast one.
        zh: 在 LM Studio 的硬件（Hardware）页里，只保留最快的那块显卡，关闭其余的。
      effort: setting
      cause: wrong-gpu
    - do:
        en: Load the model in LM Studio yourself. A model that a request loads is unloaded after 60 idle minutes,
          or when a request names another model.
        zh: 请在 LM Studio 里手动加载模型。由请求自动加载的模型，闲置 60 分钟后或请求改用别的模型时会被卸载。
      effort: setting
      cause: model-reloaded
    - do:
        en: LM Studio updates its runtimes apart from the program. Choose the earlier runtime in its list of runtimes.
        zh: LM Studio 的运行时和程序本身是分开更新的。请在运行时列表里选回之前的版本。
      effort: setting
      cause: engine-regression
  lookups:
    - how:
        en: Paste the line with tok/sec below an answer in the chat.
        zh: 粘贴对话中回答下方带 tok/sec 的那一行。
      question: speed.reported
    - how:
        en: Give the two numbers beside GPU Offload in the model's load settings, as in 20 / 48.
        zh: 在模型的加载设置里找到 GPU Offload（GPU 卸载），写下两个数字，例如 20 / 48。
      question: weights.gpu_percent
    - how:
        en: Open the Developer tab, load the model again, and copy the Developer Logs.
        zh: 打开“开发者”页，重新加载模型，然后复制开发者日志。
      question: log
    - when: gpu.count == 0
      how:
        en: If you have no GPU, give Context Length from the model's load settings, and any other setting that you
          changed.
        zh: 没有显卡时，请写模型加载设置里的上下文长度，以及你改过的其他设置。
      question: command
    - how:
        en: Give Context Length, GPU Offload and Flash Attention from the model's load settings.
        zh: 请写模型加载设置里的上下文长度、GPU 卸载和 Flash Attention。
      question: command
  sources:
    - https://lmstudio.ai/docs/advanced/per-model
    - lmstudio-ai/docs (c6854fb) 0_app/5_advanced/parallel-requests.md, 1_developer/0_core/ttl-and-auto-evict.md
      and 3_cli/1_serve/log-stream.md
  unchecked:
    en: LM Studio's source is closed. Its manual names GPU Offload, the context, Flash Attention and Max Concurrent
      Predictions. The other names and the Hardware page are from users' published notes. Older versions lack Physical
      Batch Size and Unified KV Cache.
    zh: LM Studio 不开源。其手册提到了 GPU Offload、上下文、Flash Attention 和 Max Concurrent Predictions；其余名称和硬件页来自用户公开的笔记。旧版本没有
      Physical Batch Size 和 Unified KV Cache。

- id: mlx-lm
  name: mlx-lm
  about:
    en: Apple's Python package for models in MLX format. It always uses the GPU, and has no setting for layers or
      for the context's size.
    zh: Apple 的 Python 包，运行 MLX 格式的模型。它总是使用 GPU，没有层数或上下文长度的设置。
  role: runner
  engine: other
  program: mlx
  controls:
    - sets: variables
  traps:
    - do:
        en: With the server, keep one cache for each conversation that takes turns. Each cache takes memory.
        zh: 使用服务端时，为每个轮流进行的对话各保留一份缓存。每份缓存都占内存。
      snippet: mlx_lm.server --model MODEL --prompt-cache-size NUMBER
      effort: restart
      cause: prefix-cache-off
  lookups:
    - how:
        en: Put in your model's name, and paste the last three lines.
        zh: 换成你的模型名，并粘贴最后三行。
      command: mlx_lm.generate --model MODEL --prompt "Tell a long story"
      question: speed.reported
    - how:
        en: Copy what it prints in Terminal, with any warning about the recommended size.
        zh: 复制它在“终端”里打印的内容，包括关于建议大小的警告。
      question: log
  sources:
    - ml-explore/mlx-lm 0.32.2, mlx_lm/server.py, mlx_lm/generate.py and README.md

- id: ollama
  name: Ollama
  about:
    en: Runs as a desktop program on Windows and macOS, as a service on Linux, or in Docker. The server reads variables
      when it starts. A Modelfile or a request can override some of them.
    zh: 在 Windows 和 macOS 上是桌面程序，在 Linux 上是系统服务，也可以在 Docker 里运行。服务启动时读取环境变量，Modelfile 或请求可以覆盖其中一部分。
  role: runner
  engine: ollama
  program: ollama
  places:
    - id: desktop-settings
      when: (os in ["windows", "macos"] or gpu.vendor == "apple") and not surely(container.used)
      how:
        en: In the Ollama program's settings, move the context slider to this value. If it has no such step, take
          the one below, unless your prompts need more. If you start `ollama serve` yourself, set `OLLAMA_CONTEXT_LENGTH`
          for it.
        zh: 在 Ollama 程序的设置里，把上下文长度的滑块调到这个值。如果没有这一档，就选低一档，除非你的提示词需要更多。如果你是自己运行 `ollama serve`，请为它设置 `OLLAMA_CONTEXT_LENGTH`。
    - id: server
      when: container.used
      how:
        en: Create the Docker container again with this option, or put the variable under `environment` in the compose
          file.
        zh: 加上这个选项重新创建 Docker 容器，或把变量写到 compose 文件的 `environment` 下。
      form: flags
      line: -e ${name}=${value}
    - id: server
      when: os == "windows"
      how:
        en: On Windows, quit Ollama from the taskbar, change your account's environment variables, and start Ollama
          from the Start menu.
        zh: 在 Windows 上，从任务栏退出 Ollama，修改当前账户的环境变量，再从“开始”菜单启动 Ollama。
      line: setx ${name} "${value}"
    - id: server
      when: os == "macos" or gpu.vendor == "apple" and not known(os)
      how:
        en: On a Mac, change the variable with `launchctl` in Terminal, then quit and open Ollama. It lasts until
          the Mac restarts.
        zh: 在 Mac 的“终端”里用 `launchctl` 修改变量，然后退出并重新打开 Ollama。Mac 重启后需要再设一次。
      line: launchctl setenv ${name} "${value}"
    - id: server
      when: os in ["linux", "wsl"]
      how:
        en: On Linux, edit the service with `sudo systemctl edit ollama`, then run `sudo systemctl restart ollama`.
        zh: 在 Linux 上，用 `sudo systemctl edit ollama` 编辑服务，然后运行 `sudo systemctl restart ollama`。
      first_line: '[Service]'
      line: Environment="${name}=${value}"
    - id: server
      how:
        en: Change this where the Ollama server starts, not in the terminal of `ollama run`. Then restart the server.
        zh: 请在启动 Ollama 服务的地方修改，而不是在运行 `ollama run` 的终端里，然后重启服务。
      line: ${name}=${value}
    - id: modelfile
      how:
        en: After you change a Modelfile, run `ollama create` again.
        zh: 修改 Modelfile 之后，请重新运行 `ollama create`。
      line: PARAMETER ${name} ${value}
  controls:
    - sets: OLLAMA_CONTEXT_LENGTH
      place: desktop-settings
      name: Context length
    - sets: variables
      place: server
    - sets: --num-ctx
      place: modelfile
      name: num_ctx
    - sets: --num-gpu
      place: modelfile
      name: num_gpu
    - sets: --num-batch
      place: modelfile
      name: num_batch
    - sets: --num-thread
      place: modelfile
      name: num_thread
  lookups:
    - when: container.used
      how:
        en: Put in your Docker container's name, and paste the output.
        zh: 在 Docker 里运行时，换成你的容器名，并粘贴输出。
      command: docker logs --tail 500 ollama
      question: log
    - when: os == "windows"
      how:
        en: On Windows, run this in PowerShell and paste the output.
        zh: 在 Windows 的 PowerShell 里运行，并粘贴输出。
      command: Get-Content -Tail 500 "$env:LOCALAPPDATA\Ollama\server.log"
      question: log
    - when: os == "macos" or gpu.vendor == "apple"
      how:
        en: On a Mac, run this in Terminal and paste the output.
        zh: 在 Mac 的“终端”里运行，并粘贴输出。
      command: tail -n 500 ~/.ollama/logs/server.log
      question: log
    - when: os in ["linux", "wsl"]
      how:
        en: On Linux, paste what this prints.
        zh: 在 Linux 上，粘贴这条命令的输出。
      command: journalctl -u ollama --no-pager -n 500
      question: log
  sources:
    - ollama/ollama (fb3076099) docs/faq.mdx, docs/troubleshooting.mdx, docs/context-length.mdx and docs/docker.mdx
    - ollama/ollama (fb3076099) app/server/server.go

- id: open-webui
  name: Open WebUI
  about:
    en: A chat interface. Besides your question, it asks the model for a title, tags, follow-up questions and completions.
    zh: 聊天界面。除了你的问题，它还会请模型生成标题、标签、追问和自动补全。
  role: client
  named_when: said("open webui|openwebui|open web ui|owui") or logged("open_webui.", "open-webui/open-webui")
  places:
    - id: parameters
      when: engine == "ollama"
      how:
        en: In Open WebUI, change this in the advanced parameters of the chat and of the model. A Modelfile may
          set it too.
        zh: 在 Open WebUI 里，修改对话和模型的高级参数。Modelfile 里也可能设置了它。
  controls:
    - sets: --num-ctx
      place: parameters
      name: num_ctx
    - sets: --num-gpu
      place: parameters
      name: num_gpu
    - sets: --num-batch
      place: parameters
      name: num_batch
  traps:
    - do:
        en: In Open WebUI's admin settings, under Interface, switch off the generation of titles, tags, follow-ups
          and autocompletion, or choose a small task model. Each of these is another request to your model.
        zh: 在 Open WebUI 的管理员设置的“界面”里，关闭标题、标签、追问和自动补全的生成，或者选一个小的任务模型。其中每一项都会向你的模型多发一次请求。
      effort: setting
      cause: application-overhead
    - do:
        en: In Open WebUI's admin settings, under Interface, switch off the generation of titles, tags and follow-ups.
          Their requests can replace your conversation in the cache.
        zh: 在 Open WebUI 的管理员设置的“界面”里，关闭标题、标签和追问的生成。这些请求会把你的对话挤出缓存。
      effort: setting
      cause: prefix-cache-off
    - unless: engine != "ollama"
      do:
        en: In Open WebUI, set `num_ctx` on the model and not on single chats, and use a task model that fits in
          memory beside it.
        zh: 在 Open WebUI 里，把 `num_ctx` 设在模型上，而不是单个对话上；任务模型要能和主模型同时放进内存。
      effort: setting
      cause: model-reloaded
  sources:
    - open-webui/docs tutorials/tips/improve-performance-local
  unchecked:
    en: We did not find the advanced parameters' labels in its own manual.
    zh: 我们没有在它的手册里核对到高级参数的名称。

- id: opencode
  name: OpenCode
  about:
    en: A coding agent in the terminal. It uses the OpenAI API, which cannot set a context, so the server must offer
      64,000 tokens or more.
    zh: 终端里的编程智能体。它使用 OpenAI 接口，无法指定上下文长度，所以服务端必须提供至少 64,000 个 token。
  role: client
  named_when: said("opencode")
  defaults:
    - fact: request.context
      value: 64000.0
      when: not surely(context.size < 64000)
    - fact: app.least_context
      value: 64000.0
  sources:
    - ollama/ollama (fb3076099) docs/integrations/opencode.mdx

- id: roo-code
  name: Roo Code
  about:
    en: A coding agent in the editor. It needs a context of at least 32,768 tokens.
    zh: 编辑器里的编程智能体，至少需要 32,768 个 token 的上下文。
  role: client
  named_when: said("roo code|roocode|roo cline")
  defaults:
    - fact: request.context
      value: 32768.0
      when: not surely(context.size < 32768)
    - fact: app.least_context
      value: 32768.0
  places:
    - id: provider
      when: engine == "ollama"
      how:
        en: Set this in Roo Code's settings for the Ollama provider.
        zh: 在 Roo Code 的 Ollama 提供方设置里修改。
  controls:
    - sets: OLLAMA_CONTEXT_LENGTH
      place: provider
      name: Context Window
    - sets: --num-ctx
      place: provider
      name: Context Window
  sources:
    - ollama/ollama (fb3076099) docs/integrations/roo-code.mdx

- id: text-generation-webui
  name: text-generation-webui
  about:
    en: A web interface with several loaders. GGUF models run in llama.cpp, and the settings here are those of that
      loader.
    zh: 带多种加载器的网页界面。GGUF 模型由 llama.cpp 运行，这里列出的是该加载器的设置。
  role: runner
  engine: llama.cpp
  engine_when: engine == "llama.cpp" or not known(engine) and ("_k" in format.name or "q8_0" in format.name or "gguf"
    in format.name or "gguf" in model.name)
  program: text-generation-webui
  named_when: said("text generation webui|text generation web ui|text gen webui|textgen webui|oobabooga|ooba") or
    logged("text-generation-webui", "Output generated in ... seconds ... tokens/s")
  places:
    - id: model-tab
      when: engine == "llama.cpp"
      how:
        en: On text-generation-webui's Model tab, set this and load the model again.
        zh: 在 text-generation-webui 的 Model 页按下面设置，然后重新加载模型。
  controls:
    - sets: --n-gpu-layers
      place: model-tab
      name: gpu-layers
      values:
        '999': max
    - sets: --ctx-size
      place: model-tab
      name: ctx-size
    - sets: --threads
      place: model-tab
      name: threads
    - sets: --batch-size
      place: model-tab
      name: batch_size
    - sets: --ubatch-size
      place: model-tab
      name: ubatch_size
    - sets: --parallel
      place: model-tab
      name: parallel
    - sets: variables
  traps:
    - do:
        en: Install the text-generation-webui download that is made for your GPU.
        zh: 请安装适合你的显卡的 text-generation-webui 版本。
      effort: install
      cause: cpu-only-build
    - unless: engine == "llama.cpp" or gpu.count == 0
      do:
        en: On the Model tab, load a GGUF copy with the llama.cpp loader and raise `gpu-layers` as far as fits.
          The Transformers loader is very slow once part of the model is in RAM.
        zh: 在 Model 页用 llama.cpp 加载器加载 GGUF 版本，并在放得下的前提下调高 `gpu-layers`。只要有一部分模型在内存里，Transformers 加载器就会非常慢。
      effort: install
      cause: partial-cpu-offload
  lookups:
    - how:
        en: Paste the line `Output generated in` from its console.
        zh: 粘贴控制台里 `Output generated in` 那一行。
      question: speed.reported
    - how:
        en: Give the loader and `gpu-layers` from the Model tab.
        zh: 请写 Model 页里的加载器和 `gpu-layers`。
      question: weights.gpu_percent
    - how:
        en: Give the loader, `gpu-layers` and `ctx-size` from the Model tab.
        zh: 请写 Model 页里的加载器、`gpu-layers` 和 `ctx-size`。
      question: command
    - how:
        en: Copy its console window, from loading the model to a slow answer.
        zh: 复制控制台窗口里从加载模型到一次慢的回答的内容。
      question: log
  sources:
    - https://github.com/oobabooga/text-generation-webui/wiki/04-%E2%80%90-Model-Tab
    - oobabooga/text-generation-webui modules/ui_model_menu.py
  unchecked:
    en: We read the labels in three public copies of the source. Older versions lack `parallel`.
    zh: 选项名称来自三份公开的源码副本。旧版本没有 `parallel`。
