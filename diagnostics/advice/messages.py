"""The sentences of a report that belong to no rule and to no verdict."""

from collections.abc import Mapping

from diagnostics.report import Words
from kb.language.evidence import Evidence
from kb.schema.text import Text, format_estimate, format_number

# Each figure that we predict, with the measured one that it is compared with.
ESTIMATES = {
    **{f"speed.{name}": "speed.observed" for name in ("expected", "low", "high", "best", "limit", "as_configured")},
    "first_token.expected": "first_token.seconds",
    "wait.expected": "wait.seconds",
    "wait.longest": "wait.seconds",
    "probe.prompt_expected": "speed.prompt",
    "comparison.expected_ratio": "comparison.ratio",
}


def say(text: Text, evidence: Evidence, extra: Mapping[str, float | None] | None = None) -> Words:
    """Fills a sentence with facts."""

    def look_up(name: str) -> str:
        value = extra[name] if extra and name in extra else evidence.value(name)
        if name in ESTIMATES and isinstance(value, int | float):
            measured = evidence.value(ESTIMATES[name])
            return format_estimate(value, None if isinstance(measured, str) else measured)
        return "?" if value is None else value if isinstance(value, str) else format_number(value)

    return text.words(look_up)


GAP_OPEN = Text(
    en="The expected speed is ${total} times yours. No cause has clear evidence yet.",
    zh="预期速度是实测的 ${total} 倍。还没有证实的原因。",
)
GAP_PARTLY = Text(
    en="The expected speed is ${total} times yours. The causes found explain up to ${explained} times. "
    "A factor of ${left} is not explained.",
    zh="预期速度是实测的 ${total} 倍。已发现的问题最多解释 ${explained} 倍，还剩 ${left} 倍没有解释。",
)
GAP_EXPLAINED = Text(
    en="The expected speed is ${total} times yours. The causes on the list can explain all of that.",
    zh="预期速度是实测的 ${total} 倍。清单上的原因足以解释全部差距。",
)

FREE_HERE = Text(
    en="This costs nothing here, because something else limits the speed.",
    zh="这一项在这里不影响速度，因为瓶颈在别处。",
)
OTHER_SYMPTOM = Text(
    en="This is not a usual cause of the symptom that you reported.",
    zh="这一项通常不会造成你报告的症状。",
)
FOLLOWS = Text(
    en="This follows from an earlier item on the list, and should go away with it.",
    zh="这一项由上面的问题引起，解决后应随之消失。",
)
NOT_ALONE = Text(
    en="Something else is wrong too: these settings should still give about ${speed.as_configured} tok/s.",
    zh="另外还有别的问题：即使是当前设置，也应有约 ${speed.as_configured} tok/s。",
)
UNCHECKED = Text(
    en="We give no exact setting, because we cannot check that it fits. "
    "Tell us the GPU with its memory, the model and its format.",
    zh="我们无法确认显存是否够用，所以不给出具体设置。请补充显卡及其显存、模型和量化格式。",
)
NEEDED_SETTING = Text(
    en="You say that it does not run without this setting, so your command keeps it. Remove that cause first.",
    zh="你说去掉这个设置就无法运行，所以命令里保留了它。请先解决那个问题。",
)
NO_ROOM_FOR_GRAPHS = Text(
    en="The card has no room for the graphs, so your command keeps this setting. "
    "First shorten `--max-model-len`, and keep `--gpu-memory-utilization` at 0.95 or less.",
    zh="显存里没有 CUDA 图的空间，所以命令里保留了这个设置。"
    "请先调小 `--max-model-len`，并让 `--gpu-memory-utilization` 不超过 0.95。",
)
SHARED_CARD = Text(
    en="We give no exact setting, because another program may need this VRAM. "
    "Tell us how much other programs hold (`other_vram_gb`), even if it is 0.",
    zh="其他程序可能需要这部分显存，所以不给出具体设置。"
    "请告诉我们其他程序占用了多少显存（`other_vram_gb`），没有就填 0。",
)
STAYS_ON_CPU = Text(
    en="Your code keeps its data type: at 16 bits the model is still too large for the card, "
    "and float16 is slow on most CPUs.",
    zh="代码里保留了原来的数据类型：这个模型用 16 位仍然放不进显卡，而 float16 在多数 CPU 上很慢。",
)
NOT_WRITTEN = Text(
    en="We could not write this into your command or settings. Make the change by hand.",
    zh="我们无法把这项修改写入你的命令或设置，请手动修改。",
)
# The parts of one sentence.
PREDICTED_SPEED = Text(en="We predict about ${speed} tok/s", zh="预计约 ${speed} tok/s")
PREDICTED_WAIT = Text(en=", the first token after ${first_token_seconds} s", zh="，首字约 ${first_token_seconds} 秒")
PREDICTED_VRAM = Text(
    en=", ${vram_gb} of ${card_gb} GB of VRAM in use", zh="，显存占用 ${vram_gb} GB（共 ${card_gb} GB）"
)
PREDICTED_CONTEXT = Text(en=", and a context of ${context} tokens.", zh="，上下文 ${context} 个 token。")
OUTCOMES = {
    "helped": Text(en="You found that this helped.", zh="你反馈这一项有效。"),
    "not-helped": Text(en="You found that this did not help.", zh="你反馈这一项无效。"),
}
WORDING = Text(
    en="Complaints with words like these often have this cause.", zh="措辞与此相似的问题，常由这个原因引起。"
)
NOT_WHILE_SLOW = Text(
    en="This explains a normal speed, and your setup is slower than normal.",
    zh="这一项解释的是正常速度，而你的配置比正常情况慢。",
)
NOT_WITH_ENGINE = Text(en="This does not happen with this engine.", zh="这个引擎不会出现这种情况。")

UNKNOWN_NAME = Text(
    en="We do not know “${name}”, so we cannot use it to estimate the speed.",
    zh="我们不认识“${name}”，所以无法用它估算速度。",
)
ABOVE_LIMIT = Text(
    en="${speed.observed} tok/s is above this setup's limit of ${speed.limit}. Is it a total over several requests, "
    "a prompt speed, or speculative decoding?",
    zh="${speed.observed} tok/s 超过了这套配置的上限 ${speed.limit}。"
    "它是不是多个请求的总和、提示词处理速度，或者用了推测解码？",
)
