from diagnostics.case import Case
from diagnostics.engine.assessment import assess
from diagnostics.readers.gather import gather
from kb.knowledge import shipped
from kb.language.phrases import Prose
from kb.word_model import traits

MODEL = shipped().word_model


def profile(description, **fields):
    return gather(Case(description=description, **fields), shipped()).profile


def leanings(description, **fields):
    findings = assess(Case(description=description, **fields), shipped()).findings
    return {finding.rule.id: finding.wording for finding in findings if finding.wording and not finding.ruled_out}


def likeliest(description):
    found = leanings(description)
    return max(found, key=found.get, default=None)


def test_wording_points_at_a_cause_in_both_languages():
    assert likeliest("Dusty case, summer, and the fans are screaming.") == "thermal-throttle"
    assert likeliest("机箱积灰，夏天风扇狂转。") == "thermal-throttle"


def test_the_sentence_that_says_most_is_quoted():
    told = profile("I built this box last year. Dusty case, summer, and the fans are screaming.")
    assert MODEL.telling_sentence(told, "thermal-throttle") == "Dusty case, summer, and the fans are screaming."
    assert MODEL.telling_sentence(told, "a-new-rule") is None


def test_the_setup_counts_beside_the_words():
    told = "The model answers much more slowly than I had hoped when I bought this card."
    on_windows, on_linux = (leanings(told, os=system)["vram-spill"] for system in ("windows", "linux"))
    assert on_windows > on_linux


def test_what_is_denied_or_only_filled_into_a_form_does_not_count():
    assert "hot" not in traits.words(Prose("The card is not hot.").sentences[0])
    assert likeliest("GPU: RTX 4090\nengine: vllm") is None
    assert likeliest("你好") is None
