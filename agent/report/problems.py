"""What can go wrong during a check, and how to say it."""

from agent.report.fields import Line, Name, Part

# code: (English, Chinese)
MESSAGES = {
    "no-engine": (
        "No inference engine is listening on this machine. Start one, or name it with --url.",
        "本机上没有正在监听的推理引擎。请先启动引擎，或用 --url 指定。",
    ),
    "several-engines": (
        "Several engines are running. Choose one with --url.",
        "有多个引擎在运行。请用 --url 选择一个。",
    ),
    # "Check this server" has no command line, so these three name the server's setting.
    "server-no-engine": (
        "No inference engine is listening on this machine. Start one, or set TPSDOCTOR_ENGINE_URL for the server.",
        "本机上没有正在监听的推理引擎。请先启动引擎，或为服务器设置 TPSDOCTOR_ENGINE_URL。",
    ),
    "server-several-engines": (
        "Several engines are running. Choose one by setting TPSDOCTOR_ENGINE_URL for the server.",
        "有多个引擎在运行。请为服务器设置 TPSDOCTOR_ENGINE_URL 来选择一个。",
    ),
    "server-port-hidden": (
        "The engine's port cannot be seen from here, or is not open yet. Set TPSDOCTOR_ENGINE_URL for the server.",
        "从这里看不到引擎的端口，或端口尚未打开。请为服务器设置 TPSDOCTOR_ENGINE_URL。",
    ),
    "unreachable": ("The engine could not be reached.", "无法连接到引擎。"),
    "no-answer": (
        "The server accepts connections but does not answer. It may be stuck, or blocked by a long request.",
        "服务器接受连接但没有响应。它可能已卡死，或被一个长请求阻塞。",
    ),
    "not-listening": (
        "The engine is running but does not listen yet: it is probably still loading its model. Check again later.",
        "引擎正在运行但尚未监听端口：很可能仍在加载模型。请稍后再检查。",
    ),
    "port-hidden": (
        "The engine's port cannot be seen from here, or is not open yet. Name its address with --url.",
        "从这里看不到引擎的端口，或端口尚未打开。请用 --url 指定其地址。",
    ),
    "behind-relay": (
        "This address is a tunnel or a proxy, so the engine may be on another machine and this one's GPU is not read. "
        "For GPU telemetry, run the check beside the engine with its own address.",
        "该地址是隧道或代理，引擎可能在另一台机器上，因此不读取本机的 GPU。"
        "如需 GPU 遥测，请在引擎所在的机器上用其自身地址运行检查。",
    ),
    "not-an-engine": (
        "The server does not answer like an inference engine.",
        "该服务器的响应不像推理引擎。",
    ),
    "no-permission": (
        "The engine belongs to another user, so part of its setup could not be read. Run as that user to see it all.",
        "引擎属于其他用户，部分配置无法读取。以该用户身份运行可看到全部信息。",
    ),
    "no-nvml": (
        "No GPU could be read, so this report has no GPU telemetry.",
        "无法读取 GPU，因此本报告没有 GPU 遥测数据。",
    ),
    "key-missing": (
        "The engine wants an API key. Put it in the variable TPSDOCTOR_API_KEY.",
        "引擎需要 API 密钥。请将其放入环境变量 TPSDOCTOR_API_KEY。",
    ),
    "key-wrong": ("The engine refused the key in TPSDOCTOR_API_KEY.", "引擎拒绝了 TPSDOCTOR_API_KEY 中的密钥。"),
    "loading": (
        "The engine is still loading its model. Check again when it is ready.",
        "引擎仍在加载模型。请等它就绪后再检查。",
    ),
    "no-model": (
        "The engine has no model to probe. Name one with --model.",
        "引擎没有可探测的模型。请用 --model 指定。",
    ),
    "engine-error": ("The engine answered with an error.", "引擎返回了错误。"),
    "stalled": ("The engine stopped sending tokens, so the request was cancelled.", "引擎停止发送 token，请求已放弃。"),
    "endless": (
        "The engine went on past the token limit of the request, so the request was cut off.",
        "引擎超出了请求的 token 上限仍未停止，请求已被中断。",
    ),
    "engine-died": (
        "The connection broke in the middle of a probe: the engine may have died. See its log.",
        "探测过程中连接中断：引擎可能已崩溃。请查看其日志。",
    ),
    "no-usage": (
        "The engine does not report token counts, so its speed could not be measured.",
        "引擎不报告 token 数量，因此无法测量速度。",
    ),
    "too-few-tokens": (
        "The model's replies were too short to time.",
        "模型的回复太短，无法计时。",
    ),
    "probe-reloaded": (
        "Ollama loaded the model again for the first probe: its last client had set options that it does not disclose.",
        "Ollama 为第一次探测重新加载了模型：上一个客户端设置了它不对外公开的选项。",
    ),
    "did-not-start": ("The engine did not start.", "引擎未能启动。"),
    "out-of-memory": ("The engine ran out of memory.", "引擎内存或显存不足。"),
    "no-library": (
        "No Python with this library was found. Name its interpreter with --python.",
        "未找到装有该库的 Python。请用 --python 指定其解释器。",
    ),
    "log-unreadable": ("The log could not be read.", "无法读取日志。"),
    "no-generation": (
        "No generation was seen. watch sees generate in transformers, vllm.LLM and llama-cpp-python, "
        "in a Python that reads PYTHONPATH (not python -I or -E).",
        "没有观察到任何生成。watch 能观察 transformers、vllm.LLM 和 llama-cpp-python 的 generate，"
        "且 Python 须读取 PYTHONPATH（不能用 python -I 或 -E）。",
    ),
    "not-streamed": (
        "Replies arrive all at once instead of streaming, so the speed is less exact.",
        "回复是一次性到达而非流式的，因此测得的速度不够精确。",
    ),
    "other-traffic": (
        "Other requests were being served during the check, and they slow the probes down.",
        "检查期间引擎还在处理其他请求，这会拖慢探测。",
    ),
    "no-traffic": ("No request was seen while watching.", "观察期间没有看到任何请求。"),
    "no-metrics": (
        "The engine publishes no metrics, so its traffic could not be timed without a probe.",
        "引擎没有提供指标，因此不发送探测请求就无法测量其流量。",
    ),
    "metrics-unreachable": (
        "The metrics could not be reached. Check the address, and that the server is running.",
        "无法连接到指标服务。请检查地址，并确认服务正在运行。",
    ),
    "metrics-refused": (
        "The server refused to give its metrics. Put a login in the address, or a token in TPSDOCTOR_PROMETHEUS_TOKEN "
        "(for --metrics, in TPSDOCTOR_API_KEY).",
        "服务器拒绝提供指标。请在地址中写上账号密码，或把令牌放入 TPSDOCTOR_PROMETHEUS_TOKEN"
        "（使用 --metrics 时放入 TPSDOCTOR_API_KEY）。",
    ),
    "metrics-error": (
        "The server answered with an error, and not with metrics.",
        "服务器返回了错误，而不是指标。",
    ),
    "metrics-too-large": (
        "The answer is too large. With Prometheus, choose fewer replicas with --selector or --model.",
        "返回的数据过大。使用 Prometheus 时，请用 --selector 或 --model 选择更少的副本。",
    ),
    "not-prometheus": (
        "This address does not answer like Prometheus. For an engine's own page, use --metrics.",
        "该地址的响应不像 Prometheus。如果这是引擎自己的指标页面，请使用 --metrics。",
    ),
    "prometheus-empty": (
        "Prometheus has no metrics of vLLM, SGLang, TGI or llama.cpp in this window. "
        "Check that it scrapes the engine, and check --window, --selector and --model.",
        "在这个时间窗口内，Prometheus 中没有 vLLM、SGLang、TGI 或 llama.cpp 的指标。"
        "请确认它在抓取引擎，并检查 --window、--selector 和 --model。",
    ),
    "no-engine-metrics": (
        "This page has no metrics of vLLM, SGLang, TGI or llama.cpp, or none of this model. "
        "For a Prometheus server, use --prometheus.",
        "该页面没有 vLLM、SGLang、TGI 或 llama.cpp 的指标，或没有该模型的指标。"
        "如果这是 Prometheus 服务器，请使用 --prometheus。",
    ),
    "too-few-scrapes": (
        "No counter was read twice in this window, so no speed is known. Use a longer --window.",
        "这个时间窗口内没有任何计数器被读取过两次，因此无法得出速度。请加大 --window。",
    ),
    "window-narrowed": (
        "Requests waited for only a part of your window. This report is about the time of the longest queue.",
        "请求只在所选时间窗口的一部分时间里排队。本报告分析的是排队最严重的那段时间。",
    ),
    "counter-reset": (
        "A counter was reset: the engine restarted, or several replicas answer at one address. "
        "The figures cover the time before and after the reset.",
        "有计数器被清零：引擎重启过，或同一个地址后面有多个副本。这些数字包含了清零前后的时间。",
    ),
    "few-samples": (
        "A replica served too few requests for all percentiles: p50 needs 5, p95 needs 20, and p99 needs 100. "
        "Use a longer --window, or more --seconds.",
        "有副本处理的请求太少，无法给出全部百分位数：p50 需要 5 个，p95 需要 20 个，p99 需要 100 个。"
        "请加大 --window 或 --seconds。",
    ),
    "since-start": (
        "No counter grew while the page was watched, so the times are those since the engine started.",
        "观察期间没有计数器增长，因此这些时间是引擎启动以来的统计。",
    ),
    "many-replicas": (
        "Only the busiest replicas are in this report. Choose others with --selector or --model.",
        "本报告只包含最繁忙的副本。可用 --selector 或 --model 选择其他副本。",
    ),
    "probes-left-out": (
        "The engine is slow, so some probes were left out. Use a larger --seconds to run them.",
        "引擎较慢，因此略过了部分探测。调大 --seconds 即可执行这些探测。",
    ),
    "cause-shown": (
        "The first probes showed the cause, so the others were left out. --full runs them all.",
        "最初的探测已经显示了原因，因此略过了其余探测。加上 --full 可执行全部探测。",
    ),
    "asleep": (
        "The engine has unloaded its model and sleeps. It was not woken, so there was nothing to measure.",
        "引擎已卸载模型并处于休眠状态。检查没有唤醒它，因此没有可测量的内容。",
    ),
    "router": (
        "This is llama.cpp's router. The command in this report is the one that it started for this model. "
        "Make each change in the model's preset, or in the router's own command.",
        "这是 llama.cpp 的路由模式。报告中的命令是它为该模型启动的命令。请在该模型的预设或路由器自身的命令中进行修改。",
    ),
    "short-context": (
        "The context is too small for a coding agent's prompts, so a shorter conversation was measured.",
        "上下文容纳不下编程智能体的提示词，因此测量的是一段较短的对话。",
    ),
    "agent-error": (
        "The check stopped because of an error in TPS Doctor. This is what had been measured.",
        "检查因自身的错误而停止。以下是已测得的内容。",
    ),
    "out-of-time": ("Time ran out before every probe had finished.", "时间已到，部分探测未完成。"),
    "interrupted": (
        "The check was interrupted. This is what had been measured.",
        "检查被中断。以下是已测得的内容。",
    ),
}


class Problem(Part):
    code: Name  # a key of MESSAGES, unless a later agent wrote it
    detail: Line = ""

    def message(self, language: str = "en") -> str:
        english, chinese = MESSAGES.get(self.code, (self.code, self.code))
        sentence = chinese if language.startswith("zh") else english
        return f"{sentence} ({self.detail})" if self.detail else sentence
