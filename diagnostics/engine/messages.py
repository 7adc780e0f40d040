"""The sentence that gives the reason for each verdict."""

from kb.schema.text import Text

_RANGE = Text(
    en="This setup should give about ${speed.expected} (${speed.low} to ${speed.high}).",
    zh="这套配置应有约 ${speed.expected}（${speed.low} 到 ${speed.high}）。",
)
SLOW = Text(en=f"Slow: ${{speed.observed}} tok/s. {_RANGE.en}", zh=f"偏慢：${{speed.observed}} tok/s。{_RANGE.zh}")
BORDERLINE = Text(
    en=f"Borderline: ${{speed.observed}} tok/s is a little low. {_RANGE.en}",
    zh=f"略慢：${{speed.observed}} tok/s 稍低。{_RANGE.zh}",
)
BORDERLINE_WITH_FAULT = Text(
    en=f"Borderline: ${{speed.observed}} tok/s is a little low. {_RANGE.en} The list shows what may cost you speed.",
    zh=f"略慢：${{speed.observed}} tok/s 稍低。{_RANGE.zh}清单里列出了可能拖慢速度的问题。",
)
NORMAL_WITH_FAULT = Text(
    en=f"Normal: ${{speed.observed}} tok/s. {_RANGE.en} We also found a problem that costs some speed or time.",
    zh=f"正常：${{speed.observed}} tok/s。{_RANGE.zh}不过我们还发现了一个会损失一些速度或时间的问题。",
)
NORMAL = Text(
    en=f"Normal: ${{speed.observed}} tok/s. {_RANGE.en} Stop tuning. Only the changes below can make it faster.",
    zh=f"正常：${{speed.observed}} tok/s。{_RANGE.zh}不必再调参，只有下面的改动才能提速。",
)
NORMAL_BUT_QUEUE = Text(
    en=f"Normal for one request: ${{speed.observed}} tok/s. {_RANGE.en} But requests sent at once wait for each other. "
    "That matters if several people or agents use this server.",
    zh=f"单个请求的速度正常：${{speed.observed}} tok/s。{_RANGE.zh}但同时发送的请求会互相等待。"
    "如果有多人或多个智能体使用这个服务，就需要处理。",
)
NORMAL_BUT_PROMPTS = Text(
    en=f"Generation is normal: ${{speed.observed}} tok/s. {_RANGE.en} But prompts take longer than they should. "
    "That matters if yours are long.",
    zh=f"生成速度正常：${{speed.observed}} tok/s。{_RANGE.zh}但处理提示词的时间偏长。如果你的提示词较长，就需要处理。",
)
SLOW_PROMPT = Text(
    en="Slow: prompts are read at ${speed.prompt} tok/s. This setup should reach about ${probe.prompt_expected}.",
    zh="偏慢：提示词处理速度为 ${speed.prompt} tok/s，这套配置应达到约 ${probe.prompt_expected}。",
)
OWN_PROMPTS = Text(
    en="Our test prompts got their first token in time. Yours may be longer, or may miss the cache. "
    "After a slow request, run `tpsdoctor check --workload agent --log FILE` with the engine's log.",
    zh="我们的测试提示词都及时得到了首字。你的提示词可能更长，或者没有命中缓存。"
    "请在一次慢请求之后，带上引擎日志运行 `tpsdoctor check --workload agent --log FILE`。",
)
NORMAL_WAIT = Text(
    en="Normal: this wait is expected for this setup.",
    zh="正常：这样的等待时间符合这套配置的水平。",
)
DIFFERENCE_EXPECTED = Text(
    en="Normal: the difference that you see is expected. The other setup is ${comparison.ratio} times as fast, "
    "and we calculate ${comparison.expected_ratio} times. "
    "Speed follows the memory bandwidth and the bytes that are read for each token.",
    zh="正常：你看到的差距符合预期。另一套配置的速度是你的 ${comparison.ratio} 倍，我们算出的是 "
    "${comparison.expected_ratio} 倍。速度取决于显存带宽和每个 token 要读取的字节数。",
)
SLOW_FIRST_TOKEN = Text(
    en="Slow: the first token takes ${first_token.seconds} s. It should take about ${first_token.expected} s.",
    zh="首字偏慢：第一个 token 要等 ${first_token.seconds} 秒，预期约 ${first_token.expected} 秒。",
)
CRAWL = Text(
    en="Slow: ${speed.observed} tok/s. Name the GPU and the model to see what it should be.",
    zh="偏慢：${speed.observed} tok/s。补充显卡和模型后，就能看到应有的速度。",
)
LONG_WAIT = Text(
    en="Slow: the first token takes ${first_token.seconds} s.",
    zh="首字偏慢：第一个 token 要等 ${first_token.seconds} 秒。",
)
SLOWER_THAN_BEFORE = Text(
    en="Slow: by your own comparison, it could be ${loss} times as fast.",
    zh="偏慢：按你自己的对比，速度本可以是现在的 ${loss} 倍。",
)
ENDLESS = Text(
    en="Slow: one answer takes ${request.seconds} s. Tell us its length in tokens, so that we can calculate the speed.",
    zh="偏慢：一次回答要 ${request.seconds} 秒。补充回答的 token 数后就能算出速度。",
)
WAIT_TOO_LONG = Text(
    en="Slow: one answer takes ${wait.seconds} s. Work of this kind should take at most ${wait.longest} s here.",
    zh="偏慢：一次回答要 ${wait.seconds} 秒，而这类任务在这里最多应需 ${wait.longest} 秒。",
)
WAIT_EXPLAINED = Text(
    en="Normal: one answer takes ${wait.seconds} s. One of usual length needs about ${wait.expected} s here. "
    "If yours are much shorter, tell us their length in tokens.",
    zh="正常：一次回答要 ${wait.seconds} 秒，而常见长度的回答在这套硬件上约需 ${wait.expected} 秒。"
    "如果你的回答短得多，请补充它的 token 数。",
)
LOSS_TOLD = Text(
    en="Slow: you describe that this machine is faster at other times or with other settings.",
    zh="偏慢：按你的描述，这台机器在别的时候或别的设置下更快。",
)
BY_DESIGN = Text(
    en="Normal: what you describe is how this engine works. Tell us your speed, and we can check that too.",
    zh="正常：你描述的现象正是这个引擎的工作方式。补充速度后还可以一并核对。",
)
FAULT_CONFIRMED = Text(
    en="Slow: we found a problem that reduces your speed.",
    zh="偏慢：证据表明有问题在拖慢速度。",
)
TOO_LARGE = Text(
    en="Slow: this model does not fit in your VRAM. Part of it runs from RAM, and ${speed.observed} tok/s is usual "
    "for that. A model that fits is faster.",
    zh="偏慢：显存装不下这个模型。它有一部分在内存里运行，这种情况下 ${speed.observed} tok/s 是常见的速度。"
    "换用装得下的模型会更快。",
)
FELL_IN_CHECK = Text(
    en="Slow: the speed and the GPU's clock both fell while we measured. Check the card's cooling and power.",
    zh="偏慢：测量期间，生成速度和显卡频率都下降了。请检查显卡的散热和供电。",
)
FAULT_LIKELY = Text(
    en="Slow: what you describe fits a known fault. It is not confirmed yet.",
    zh="偏慢：你的描述符合一种已知的问题，但还没有确认。",
)
THINKS_LONG = Text(
    en="Slow to answer: the model first thinks for ${time.thinking_seconds} s. "
    "Generation is normal at ${speed.observed} tok/s.",
    zh="回答偏慢：模型要先思考 ${time.thinking_seconds} 秒。生成速度 ${speed.observed} tok/s 是正常的。",
)
MISREAD = Text(
    en="Normal: the figure that you read is not the generation speed.",
    zh="正常：你看到的数字并不是生成速度。",
)
MAYBE_MISREAD = Text(
    en="Not sure yet: the figure may not be the speed of one request. Measure how long one long answer takes.",
    zh="还不能确定：这个数字可能不是单个请求的速度，请对一次较长的回答计时。",
)
MAYBE_NORMAL = Text(
    en="Not sure yet: this may be a fault, or the normal speed of this hardware.",
    zh="还不能确定：可能存在问题，也可能这套硬件本来就是这个速度。",
)
UNEXPLAINED = Text(
    en="Generation is fine at ${speed.observed} tok/s, but that does not explain your problem.",
    zh="生成速度 ${speed.observed} tok/s 没有问题，但这解释不了你遇到的情况。",
)
NOT_CLEARED = Text(
    en="Not sure yet: ${speed.observed} tok/s may be normal, but we know too little to say so.",
    zh="还不能确定：${speed.observed} tok/s 也许正常，但现有信息不足以下结论。",
)
ONLY_CAPACITY = Text(
    en="You asked about capacity and reported no slowness, so we do not judge the speed.",
    zh="你问的是容量，没有提到变慢，所以我们不判断速度。",
)
UNKNOWN = Text(
    en="We need more facts to judge.",
    zh="信息还不足以判断。",
)
