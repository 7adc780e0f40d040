"""Figures in words, with no more digits than we know. The page uses them too."""

from diagnostics.render.outline.labels import word
from diagnostics.report import Item, Measure, Report
from kb.schema.text import Language, format_estimate, format_number

CHANCE_STEP = 5  # percent
TOO_WIDE = 5  # the top of a guess's gain, as a multiple of its bottom
IN_THE_CHART = ("generation", "first_token")


def chance(item: Item, language: Language) -> str:
    percent = CHANCE_STEP * round(100 * item["probability"] / CHANCE_STEP)
    if item["probability"] < CHANCE_STEP / 100:
        return word("chance under", language, str(CHANCE_STEP))
    return word("chance", language, str(min(percent, 100 - CHANCE_STEP)))


def gain(item: Item, report: Report, language: Language) -> str:
    """Empty where nothing is promised, or where the range of a guess is too wide to tell anything."""
    low, high = item["gain"]["low"], item["gain"]["high"]
    least, most = (format_estimate(round(end, 1)) for end in (low, high))
    if most == "1" or (item["status"] == "possible" and high > TOO_WIDE * low):
        return ""
    if _needs_another_model(item, report):
        return ""  # the gain is limited by what this model could reach
    kind = item["gain_on"] if item["gain_on"] in ("generation", "throughput") else "wait"
    kind = "headroom" if report["verdict"] == "normal" and kind == "generation" else kind
    if least == "1":
        return word(f"most {kind}", language, most)
    return word(f"gain {kind}", language, most if least == most else word("range", language, least, most))


def _needs_another_model(item: Item, report: Report) -> bool:
    fix, fits = next(iter(item["fixes"]), None), report["facts"].get("model.fits_at_4_bits")
    return bool(fix and (fix["effort"], fix["risk"]) == ("install", "output") and fits and not fits["value"])


def other_measures(report: Report) -> list[Measure]:
    return [measure for measure in report.get("measures", ()) if measure["name"] not in IN_THE_CHART]


def measured(measure: Measure, language: Language) -> str:
    observed = f"{format_number(measure['observed'])} {measure['unit']}".strip()
    if not measure["expected"]:
        return observed
    expected = f"{format_estimate(measure['expected'], measure['observed'])} {measure['unit']}".strip()
    return observed + word("separator", language) + word("about expected", language, expected)
