"""A report for one screen of a terminal: its parts in order, each with how much it is needed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from diagnostics.render.outline import figures, opening
from diagnostics.render.outline.blocks import Bullet, Chart, Code, Heading, Paragraph, Part
from diagnostics.render.outline.capacity import answer_blocks, figure_blocks, leads, option_blocks
from diagnostics.render.outline.charts import wait_chart
from diagnostics.render.outline.labels import word
from diagnostics.render.outline.traffic import tables
from diagnostics.render.short_answer import Now, what_to_do_now
from diagnostics.report import Item, Report
from kb.schema.text import Language

if TYPE_CHECKING:
    from diagnostics.follow_up.progress import Progress

ANSWER, COMMAND, WARNING, REASON, FIGURES, MORE, EXTRA = range(7)
MOST_OTHERS = 3


def first_screen(report: Report, language: Language) -> Iterator[Part]:
    now = what_to_do_now(report)
    if progress := cast("Progress | None", report.get("progress")):
        yield Part(ANSWER, Paragraph(progress["summary"][language], tone="good" if progress["solved"] else "accent"))
        yield Part(WARNING, Paragraph(progress["steps"][-1]["text"][language]))
    capacity = report.get("capacity")
    if capacity and leads(capacity):
        yield Part(ANSWER, *answer_blocks(capacity, language))
        yield from (Part(FIGURES, *figure) for figure in figure_blocks(capacity, language))
        yield Part(COMMAND, *option_blocks(capacity, language))
        # Guesses at a low speed help only if there is a fault, or if one request alone misses a target.
        if now.kind != "fix" and (capacity.get("only_asked") or capacity["max_concurrency"] != 0):
            yield from (Part(ANSWER, notice) for notice in opening.notices(report, language))
            return
    yield Part(ANSWER, *opening.verdict(report, language))
    for notice in opening.notices(report, language):
        yield Part(WARNING, notice)
    if capacity and not leads(capacity):
        yield Part(WARNING, Paragraph(capacity["summary"][0][language], tone="accent"))
    if traffic := report.get("traffic"):
        yield from (Part(WARNING, Paragraph(sentence[language])) for sentence in traffic["summary"])
        yield from (Part(FIGURES, table) for table in tables(traffic, language))
    yield from _figures(report, language)
    yield Part(ANSWER, Heading(word(f"now {now.kind}", language), 2))
    yield from _question(now, report, language) if now.question else _action(now, report, language)
    yield from _others(now, report, language)


def _figures(report: Report, language: Language) -> Iterator[Part]:
    if (observed := report["speed"]["observed"]) is not None:
        # A slow choice, such as a format, gives its expected speed. The third row then shows what is lost.
        low, high, best = (report["speed"]["low"] or 0, report["speed"]["high"] or 0, report["speed"]["best"] or 0)
        is_slow_choice = report["verdict"] == "slow" and observed >= low and best > high
        yield Part(FIGURES, Chart(opening.speeds(report, language).rows[: 3 if is_slow_choice else 2]))
    elif report["speed"]["expected"] and "generation" in report["symptoms"]:
        yield Part(FIGURES, Chart(opening.speeds(report, language).rows[:1]))
    for line in opening.measures(report, language):
        yield Part(MORE, line)
    if wait := report.get("wait"):
        need = FIGURES if "first-token" in report["symptoms"] else EXTRA
        yield Part(need, Paragraph(wait["title"][language], tone="quiet"), wait_chart(wait, language))


def _question(now: Now, report: Report, language: Language) -> Iterator[Part]:
    assert now.question
    for step in now.question.get("steps") or [now.question]:
        yield Part(ANSWER, Bullet(f"{step['text'][language]} {step['how'][language] if step['how'] else ''}"))
        if step["command"]:
            yield Part(COMMAND, Code(step["command"]))
    if why := now.question.get("why"):
        yield Part(MORE, Bullet(why[language], word("why we ask", language)))
    if now.item:
        yield Part(REASON, _cause(now.item, report, language))
        for fix in now.item["fixes"][:1]:
            yield Part(REASON, Bullet(fix["text"][language], word("if so", language)))
            if fix["snippet"]:
                yield Part(REASON, Code(fix["snippet"]))


def _action(now: Now, report: Report, language: Language) -> Iterator[Part]:
    item, fix, rewrite = now.item, now.fix, now.rewrite
    if not item:
        yield Part(ANSWER, Paragraph(word("all tried", language)))
        return
    yield Part(ANSWER, _cause(item, report, language))
    yield Part(EXTRA if fix and now.kind == "fix" else REASON, Bullet(item["why"][language]))
    if shown := [one for one in item["evidence"] if one["weight"] in ("proves", "strong", "suggests")]:
        yield Part(REASON, Bullet(shown[0]["text"][language], word("for", language)))
    if item["note"]:
        yield Part(WARNING, Bullet(item["note"][language]))
    if fix:
        bullet, *rest = opening.fix(fix, language, "option" if now.kind == "nothing" else "fix")
        yield Part(ANSWER, bullet)
        plain = [block for block in rest if isinstance(block, Code)]
        if rewrite:
            yield Part(COMMAND, *opening.corrected(rewrite, language), otherwise=plain)
        elif plain:
            yield Part(COMMAND, *plain)
        yield from (Part(WARNING, Bullet(block.text)) for block in rest if isinstance(block, Paragraph))
    if now.kind != "nothing":
        yield Part(REASON if now.kind == "try" else MORE, Bullet(item["check"][language], word("check", language)))


def _cause(item: Item, report: Report, language: Language) -> Heading:
    tone = "good" if report["verdict"] == "normal" else opening.TONES.get(item["status"], "plain")
    return Heading(item["title"][language], 3, tone, opening.standing(item, report, language))


def _others(now: Now, report: Report, language: Language) -> Iterator[Part]:
    """Only causes with evidence. The guesses are in the full report."""
    found = [item for item in report["checklist"] if item is not now.item and item["status"] != "possible"]
    found = [item for item in found if figures.gain(item, report, language) and item["outcome"] != "not-helped"]
    if found:
        names = (f"{item['title'][language]} ({word(item['status'], language)})" for item in found[:MOST_OTHERS])
        yield Part(REASON, Paragraph(word("separator", language).join(names), word("also found", language)))
