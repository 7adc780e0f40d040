"""A comparison of two checks, as blocks."""

from collections.abc import Iterator
from typing import Any

from diagnostics.compare.speeds import Comparison, Figure, Measure
from diagnostics.render.outline.blocks import Block, Bullet, Heading, Paragraph, Table, Tone
from kb.schema.text import Language

TONES: dict[str, Tone] = {"better": "good", "worse": "bad", "within-noise": "warning", "unknown": "warning"}
WORDS = {
    "better": ("Better", "变好"),
    "worse": ("Worse", "变差"),
    "within-noise": ("Within noise", "在波动范围内"),
    "unknown": ("Not enough to tell", "无法判断"),
    "at least": ("at least", "至少"),
    "generation": ("Generation, tok/s", "生成速度，tok/s"),
    "first_token": ("First token, s", "首字延迟，秒"),
    "throughput": ("Throughput, tok/s", "吞吐量，tok/s"),
    "capacity": ("Requests at once", "达标并发数"),
    "before": ("Before", "之前"),
    "after": ("After", "之后"),
    "change": ("Change", "变化"),
    "noise": ("Noise", "波动"),
    "disturbed": (
        "The engine served other requests during a check, which may explain part of this.",
        "检查期间引擎还在处理其他请求，结果可能部分受其影响。",
    ),
    "setup": ("What differs", "配置差异"),
    "same setup": ("Nothing that the reports record.", "报告所记录的配置没有差异。"),
    "absent": ("none", "无"),
    "present": ("set", "已设置"),
    "causes_gone": ("Causes that went away", "已消失的原因"),
    "causes_new": ("New causes", "新出现的原因"),
    "causes_left": ("Still there", "仍然存在的原因"),
    "causes_unsure": (
        "Seen in one test; the other ended too early to tell",
        "只在一次测试中出现，另一次结束太早，无法判断",
    ),
}


def outline(comparison: Comparison, language: Language) -> Iterator[Block]:
    words = {key: pair[language == "zh"] for key, pair in WORDS.items()}
    yield Heading(words[comparison["change"]], 1, TONES[comparison["change"]])
    header = ("", words["before"], words["after"], words["change"], words["noise"], "")
    rows = ((words[name], *_row(each, words["at least"]), words[each["change"]]) for name, each in measures(comparison))
    yield Table(header, tuple(rows))
    yield from (Paragraph(note[language], tone="warning") for note in comparison["notes"])
    if comparison["disturbed"]:
        yield Paragraph(words["disturbed"], tone="warning")
    yield Heading(words["setup"], 2)
    for difference in comparison["setup"]:
        sides = (difference["before"], difference["after"])
        shown = (words["absent"] if value is None else value or words["present"] for value in sides)
        yield Bullet(" -> ".join(shown), difference["label"][language])
    if not comparison["setup"]:
        yield Paragraph(words["same setup"], tone="quiet")
    for group in ("causes_gone", "causes_new", "causes_left", "causes_unsure"):
        if comparison[group]:
            yield Heading(words[group], 2)
            yield from (Bullet(cause["title"][language]) for cause in comparison[group])


def measures(comparison: Comparison) -> list[tuple[str, Measure]]:
    taken: dict[str, Any] = dict(comparison)
    return [(name, taken[name]) for name in ("capacity", "generation", "first_token", "throughput") if taken.get(name)]


def change_text(measure: Measure) -> str:
    if _has_least(measure):
        return "–"
    ratio = measure["ratio"]
    return f"×{ratio:.3g}" if ratio >= 3 else f"÷{1 / ratio:.3g}" if 0 < ratio <= 1 / 3 else f"{ratio - 1:+z.0%}"


def noise_text(measure: Measure) -> str:
    """In the direction of the change, so that the two can be compared: a factor of 1.31 is +31% or -24%."""
    if _has_least(measure):
        return "–"
    factor = 1 + measure["noise_percent"] / 100
    return f"{factor - 1 if measure['ratio'] >= 1 else 1 - 1 / factor:.0%}"


def _has_least(measure: Measure) -> bool:
    """The size of the change is then not known."""
    return any(measure[side].get("at_least") for side in ("before", "after") if side in measure)


def _row(measure: Measure, at_least: str) -> tuple[str, ...]:
    sides = (measure["before"], measure["after"])
    shown = (f"{at_least} {_spread(side)}" if side.get("at_least") else _spread(side) for side in sides)
    return *shown, change_text(measure), noise_text(measure)


def _spread(figure: Figure) -> str:
    value, low, high = (
        f"{number:.0f}" if number >= 100 else f"{number:.3g}"
        for number in (figure["value"], figure["low"], figure["high"])
    )
    return f"{value} ({low}–{high})" if figure["count"] > 1 else value
