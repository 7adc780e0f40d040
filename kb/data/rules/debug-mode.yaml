id: debug-mode
title:
  en: Debugging is switched on
  zh: 开启了调试功能
why:
  en: An unoptimised build, a tracer or blocking kernel launches add a cost to every operation.
  zh: 未优化的构建、跟踪器或同步的内核启动，都会给每个操作增加开销。
hurts: [generation, first-token, throughput]
how_common: {any: rare}
slowdown: [1.3, 100]
costs:
  - when: env("CUDA_LAUNCH_BLOCKING") == "1" and not surely(build.debug)
    slowdown: [1.25, 3]
signs:
  - when: env("CUDA_LAUNCH_BLOCKING") == "1"
    weight: proves
    group: debug
    say:
      en: '`CUDA_LAUNCH_BLOCKING=1` makes the CPU wait for every kernel.'
      zh: '`CUDA_LAUNCH_BLOCKING=1` 会让 CPU 等待每一个内核结束。'
  - when: env("VLLM_TRACE_FUNCTION") == "1" or logged("VLLM_TRACE_FUNCTION is enabled")
    weight: proves
    group: debug
    say:
      en: vLLM records every function call.
      zh: vLLM 在记录每一次函数调用。
  - when: 'build.debug or logged("CMAKE_BUILD_TYPE=Debug", "--config Debug", "LLAMA_DEBUG=1", "warning: debug build",
      "sanitizer enabled, performance may be affected")'
    weight: proves
    group: debug
    say:
      en: This is a debug build.
      zh: 这是调试版本。
  - when: logged("\\Debug\\", "/bin/Debug/", "target/debug/", "set_detect_anomaly(True)") or said("debug build|debug
      mode|debug config*|调试模式|debug模式|debug 模式") or logged("MSBuild version") and logged("cmake --build") and not
      surely(logged("--config Release", "Configuration=Release"))
    weight: strong
    group: debug
    say:
      en: It runs as a debug build or under a debugger.
      zh: 程序以调试版本运行，或运行在调试器下。
  - when: mentioned("debug*|launch blocking|profiler|profiling|tracing|nsys|sanitizer|verbose logging|调试 ! log !
      show*|say|said|发现|看|看到")
    weight: suggests
    group: debug
    say:
      en: The description brings up debugging or tracing.
      zh: 描述里提到了调试或跟踪。
  - when: logged("asserts enabled, performance may be affected")
    weight: suggests
    group: debug
    say:
      en: The build has assertions on.
      zh: 这个版本开启了断言。
  - when: env("VLLM_LOGGING_LEVEL") == "debug" or env("NCCL_DEBUG") == "trace" or known(env("VLLM_TORCH_PROFILER_DIR"))
    weight: weak
    group: debug
    say:
      en: Verbose tracing is on.
      zh: 开启了详细的跟踪日志。
  - when: engine == "llama.cpp" and said("visual studio|msvc|xcode|android studio|cargo run|cmake|built it myself|self-built|self-compiled|自己编译")
    weight: weak
    say:
      en: Build tools make a debug build unless told otherwise.
      zh: 构建工具在未指定时会生成调试版本。
fixes:
  - when: known(env("CUDA_LAUNCH_BLOCKING", "VLLM_TRACE_FUNCTION"))
    do:
      en: Remove the debugging variables.
      zh: 去掉调试用的环境变量。
    unset: [CUDA_LAUNCH_BLOCKING, VLLM_TRACE_FUNCTION]
    effort: restart
  - when: engine == "llama.cpp"
    unless: known(app.name)
    do:
      en: Build for release.
      zh: 按发布模式重新编译。
    snippet: cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build --config Release
    effort: install
  - do:
      en: Run a release build, outside any debugger or profiler, with no tracing variable set.
      zh: 使用发布版本，不挂调试器或性能分析器，也不设置任何跟踪变量。
    effort: restart
check:
  en: The same request is faster from a clean shell with a release build.
  zh: 在干净的终端里用发布版本运行，同一个请求应更快。
sources:
  - vllm-project/vllm vllm/envs.py
  - ggml-org/llama.cpp docs/build.md
  - ggml-org/llama.cpp tools/llama-bench/llama-bench.cpp
examples:
  - given:
      command: CUDA_LAUNCH_BLOCKING=1 vllm serve m
    expect: first
  - given:
      command: CUDA_LAUNCH_BLOCKING=0 vllm serve m
    expect: not-likely
  - given:
      engine: llama.cpp
      command: cmake --build build
      log: MSBuild version 17.9.8 for .NET Framework
    expect: likely
