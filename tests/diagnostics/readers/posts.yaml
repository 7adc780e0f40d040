# Model-written posts, by what they test, each with the facts to take from it. `verdict` and `first` are the report's.
forum marks:
  "RTX 3090, Ollama, qwen2.5:7b gives *7* tok/s": {speed.observed: 7}
  "4070 跑 qwen3:8b 只有**5**个token/s": {speed.observed: 5}
  "It gives ~~60 tok/s~~ <b>90</b> tok/s": {speed.observed: 90}
  "Llama-3-8B Q4\\_K\\_M gives 9 tok/s": {format.label: Q4_K_M}
  "It doesn&#x27;t run on the GPU": {pattern.gpu_idle: true}
  "It doesn&amp;#39;t use the GPU &amp; it is slow": {pattern.gpu_idle: true}
  "RTX 3090, 9 tok/s\nllama-server -m Qwen3-8B-Q4_K_M.gguf –ngl 10": {layers.requested: 10}
  "A100, 20 tok/s\nvllm serve Qwen/Qwen3-8B —dtype=float32": {first: fp32-weights}
  "With the default settings my card gives me about 12\ntokens per second, which is not much.": {speed.observed: 12}
  "<details><summary>Performance regression log</summary>\n\nRTX 4090, Llama 3 8B bf16, vLLM, 55 tok/s\n</details>":
    {verdict: normal}
  "It gives __6__ tok/s": {speed.observed: 6}
  "It gives `6` tok/s": {speed.observed: 6}
numbers:
  "100 users at once, throughput 6 500 tokens/s": {speed.reported: 6500}
  "H100, Qwen2.5-7B, vLLM, 128 concurrent requests, total 5\u202f200 tokens/s": {speed.reported: 5200}
  "With 64 concurrent requests I get 1.850,5 tok/s": {speed.reported: 1850.5}
  "With 64 concurrent requests I get 2'400 tok/s": {speed.reported: 2400}
  "A 4090 with Llama 3 120 tok/s": {speed.reported: 120}
  "The prompt is 8.000 tokens": {request.prompt_tokens: 8000}
  "Prefill:\n* Rate: 9.1 tok/s\n\nDecode:\n* Rate: 31 tok/s": {speed.observed: 31, speed.prompt: 9.1}
  "### Prompt\nSpeed: 14 t/s\n### Generation\nSpeed: 40 t/s": {speed.observed: 40}
  "提示词\n- 速度：11 t/s\n生成\n- 速度：25 t/s": {speed.observed: 25}
wishes:
  "4x A10, SGLang, Llama 3 70B AWQ. Is it possible to reach 60 tok/s?": {speed.reported: null, gpu.name: 4x A10}
  "We need the first token in under 3 s with 8000 token prompts.": {first_token.seconds: null, request.prompt_tokens: 8000}
  "Is a TTFT of 2 s realistic on an L4?": {first_token.seconds: null}
  "两张 A10，首字延迟能不能做到 2 秒以内？": {first_token.seconds: null}
  "How can I get from 6 tok/s to 30 tok/s?": {speed.reported: 6}
  "How can I improve my 6 tok/s?": {speed.reported: 6}
  "Why do I get 6 tok/s?": {speed.reported: 6}
  "### Actual behavior\n\nIt is slow\n\n### Expected behavior\n\n80 tok/s": {speed.reported: null}
names:
  "Gemma 3 is slow\nIt is gemma3:27b on a 4090, 5 tok/s": {model.label: Gemma-3-27B}
  "Slow on a 3060\nMine is the RTX 3060 8GB.": {gpu.vram_gb: 8}
  "Slow. Namespace(model='', model_param='Mistral-Nemo-12B-Q4_K_M.gguf')": {model.label: Mistral-Nemo-12B}
  "Qwen3-32B is slow\nvllm serve /data/ckpt": {model.label: Qwen3-32B}
  "The client is a Raspberry Pi 4B, and it is slow.": {model.name: null}
  "It is slow on my Orange Pi 5B.": {model.name: null}
  "Slow, see https://example.org/files/12b": {model.name: null}
  "RTX 4080, qwen3:14b, 4 tok/s. Shared GPU memory usage is 2.1 GB.": {gpu.vram_total_gb: null, gpu.vram_used_gb: null}
  "4070，qwen3:14b，共享显存 3G": {gpu.vram_total_gb: null}
comparisons:
  "Qwen2-7B 在海光 DCU 上只有 8 token/s，A100 上有 90 token/s。": {gpu.name: null, speed.observed: 8}
  "Llama-3-8B gives 140 tok/s on a 4090, but on my MI50 it is 12 tok/s.": {gpu.name: MI50, comparison.differs: gpu}
  "Qwen2.5-7B gives 20 token/s on an Ascend 310P and 90 token/s on an A100.": {gpu.name: Ascend 310P, speed.observed: 20}
  "Ollama, llama3.1:8b. My RTX 3060 gives 55 tok/s, and people get 130 tok/s on a 4090.":
    {comparison.explained: true, verdict: normal}
  "Ollama, llama3.1:8b. My RTX 3060 gives 9 tok/s, and people get 130 tok/s on a 4090.":
    {comparison.explained: false, verdict: slow}
  "On my 3090 with llama.cpp Q4_K_M, Qwen3-30B-A3B gives 140 t/s but Qwen3-32B only 33 t/s.":
    {model.label: Qwen3-32B, verdict: normal}
  "It decodes at 20 t/s on my RTX 3060, whereas my RTX 3090 holds 44 t/s.": {comparison.explained: true}
  "Jan 0.6.2 gives 58 tok/s and Ollama 0.9.1 gives 55 tok/s.": {comparison.alike: true, pattern.compares_versions: null}
  "KoboldCpp 1.90.1 vs llama.cpp b5400: 31 vs 29 t/s.": {comparison.alike: true, comparison.differs: program}
  "Ollama 0.6.1 gives 58 tok/s and 0.6.2 gives 20 tok/s.": {comparison.differs: version, first: engine-regression}
  "One DGX Spark gives 50 tok/s, two of them over Ethernet give 31 tok/s.": {first: slow-interconnect}
  "One node gives 44 tok/s, but four nodes give 20 tok/s.": {comparison.differs: gpu-count, first: slow-interconnect}
  "With -fa 0 I get 40 t/s, and with -fa 1 I get 12 t/s.": {comparison.setting: -fa, speed.elsewhere: 40}
  "SGLang on two A10 with pipeline parallelism: one request is not faster than on a single GPU.": {verdict: normal}
open readings:
  "RTX 3090, Llama 3 8B Q4, Ollama. Mi aspettavo 110 tok/s, ne ottengo 5.": {reading.open: language}
  "RTX 3090, Llama 3 8B Q4, Ollama. Ich hatte 110 tok/s erwartet, aber es sind nur 7.": {reading.open: language, verdict: unknown}
  "RTX 3090, Llama 3 8B Q4, Ollama. Ожидал 110 tok/s, получаю 7.": {reading.open: language, verdict: unknown}
  "RTX 3090, Llama 3 8B Q4, Ollama. J'attendais 110 tok/s mais je n'ai que 7.": {reading.open: language}
  "RTX 3090, Llama 3 8B Q4, Ollama: 105 tok/s, 900 tok/s": {reading.open: speeds, verdict: unknown}
  "My café server in La Paz has an RTX 3090, Llama 3 8B Q4, Ollama, 105 tok/s.": {verdict: normal}
replies:
  "3090, 3 tok/s, why?\n\nMaybe you turned off the cache. Mine does 80 tok/s.": {reading.open: null}
  "RTX 3060, Ollama, llama3.1:8b, 4 tok/s. Why?\n\nMy 4090 does 130 tok/s. Have you set num_gpu to 0?":
    {speed.observed: 4, comparison.speed: null}
  "vLLM on an A10 gives 9 tok/s. Is that normal?\n\nAre you running with --enforce-eager?\n\nI get 3 tok/s on a T4.":
    {speed.observed: 9, graphs.enabled: null, gpu.name: A10}
  "Slow on a 4090\nana commented 2 days ago\nI get 9 tok/s.\nbo commented yesterday\nMine: 3 tok/s\n```\nllama-cli -m a.gguf -ngl 0\n```":
    {speed.observed: 9, layers.requested: null}
  "3090 跑 7B 只有 8 token/s\n2楼\n我是 use_cache=False，只有 3 token/s": {speed.observed: 8, cache.enabled: null}
  "The docs say:\n> On a GTX 1060 the model gives 3 tok/s.\nI get 20 tok/s on my 3090.": {speed.observed: 20}
  "I get 9 tok/s on a 4090. Why?\n\nCould you tell me what you get? My engine is vLLM.": {engine: vllm}
later runs:
  "RTX 3090, Ollama, llama3.1:8b, 7 tok/s.\n\nSolved it by reinstalling, and I get 110 tok/s.": {verdict: normal}
  "RTX 3090, 5 tok/s\nllama-server -m Llama-3-8B-Q4_K_M.gguf -ngl 5\n\nEDIT: with -ngl 99 it's 110 tok/s":
    {speed.observed: 110, speed.before: 5, layers.requested: 99, verdict: normal}
  "4090, Ollama, llama3.1:8b, only 6 tok/s, the GPU is not used. Update: reinstalled, now 125.":
    {speed.observed: 125, pattern.gpu_idle: null, verdict: normal}
  "4080，llama.cpp，Qwen2.5-7B Q4_K_M，只有 6 tok/s。更新：重新编译后现在 115 tok/s": {speed.before: 6, verdict: normal}
  "4090, llama.cpp, Llama-3-8B Q4_K_M. I got only 6 tok/s. After a rebuild I now get 135 tok/s.": {verdict: normal}
  "4090, 20 tok/s\nvllm serve Qwen/Qwen3-8B --enforce-eager --cpu-offload-gb 4\nUpdate: without --enforce-eager I get 28 tok/s":
    {speed.observed: 28, offload.cpu_gb: 4, graphs.enabled: true}
  "Ollama on a 4090 gives 9 tok/s.\nEdit: llama.cpp gives 120 tok/s with the same file.": {speed.observed: 9, engine: ollama}
  "The GPU is not used, 6 tok/s.\nUpdate: a reboot changed nothing, still 6 tok/s.": {pattern.gpu_idle: true, speed.before: null}
  "Slow\nana commented on Mar 3\n4090, Ollama, llama3.1:8b, 6 tok/s\nbo commented on Mar 3\nUpdate the driver.\nana commented on Mar 4\nNow 125 tok/s":
    {speed.observed: 125, verdict: normal}
mere mentions:
  "Ollama gives 9 tok/s with Gemma 3 27B Q8_0, and the KV cache is in VRAM.": {not_first: kv-quant-fallback}
  "3090，Ollama，qwen2.5:7b，量化之后依然很慢，5 tokens/s": {pattern.quantized_slower: null}
  "RTX 5090, llama.cpp, Zorblax-30B Q4_K_M, 55 tok/s": {verdict: unknown}
the CPU by choice, and what is not a fault:
  "I try the 8B purely on the CPU, and it is slow.": {verdict: unknown, pattern.gpu_idle: null}
  "On my MacBook the 8B runs on the CPU, and it is slow.": {verdict: slow, first: running-on-cpu}
  "I have an RX 7600. The 8B runs on the CPU, and it is slow.": {verdict: slow, first: running-on-cpu}
  "Ollama is slow.\n\n> What does ollama ps show?\n\nIt says 100% CPU.": {first: running-on-cpu}
  "Replies are slow. The card sits idle during the pause.": {first: application-overhead}
  "With Ollama, two 4090s are no faster than one.": {first: bandwidth-bound}
  "The 7B is slow with use_cache=False.": {first: kv-cache-off}
  "llama-cpp-python is slow and never uses the GPU, but torch.cuda.is_available() is True.": {first: cpu-only-build}
