import pytest

from agent.report import AgentReport
from diagnostics.compare.speeds import compare
from diagnostics.render.outline.blocks import Table
from diagnostics.render.outline.comparison import outline
from tests.diagnostics.advice.test_capacity import level, load_test

FULL = load_test(level(16, 0.2, 100), level(17, 2, 100, served_at_once=16), flags="--max-num-seqs 16")
CRASH = {"concurrency": 8, "requests": 8, "met": 0, "errors": 8, "seconds": 0.1}


def ended(ending, *levels, problems=()):
    report = load_test(*levels).model_dump()
    report["capacity"]["ending"], report["problems"] = ending, [{"code": code} for code in problems]
    return AgentReport.model_validate(report)


@pytest.mark.parametrize(
    ("short", "says"),
    [
        (ended("ceiling", level(4, 0.1, 140)), "--max-concurrency"),
        (ended("interrupted", level(4, 0.1, 140)), "was stopped"),
        (ended("out-of-time", level(4, 0.1, 140)), "--seconds"),
        (ended("failed", level(4, 0.1, 140), CRASH, problems=["engine-died"]), "the engine died"),
    ],
)
def test_a_least_figure_shows_no_fall_and_clears_no_cause(short, says):
    for pair, cells in (((FULL, short), ("16", "at least 4")), ((short, FULL), ("at least 4", "16"))):
        found = compare(*pair)
        assert found["change"] == "unknown" and says in found["notes"][0]["en"]
        assert not found["causes_gone"] and not found["causes_new"]
        assert "concurrency-capped" in [one["cause"] for one in found["causes_unsure"]]
        table = next(block for block in outline(found, "en") if isinstance(block, Table))
        assert table.rows[0][1:] == (*cells, "–", "–", "Not enough to tell")


def test_what_an_early_end_does_show():
    assert compare(FULL, ended("ceiling", level(64, 0.5, 60)))["change"] == "better"
    assert compare(FULL, ended("interrupted", level(4, 0.1, 140), level(8, 2, 140)))["change"] == "worse"


def test_two_full_tests_clear_a_cause():
    found = compare(FULL, load_test(level(64, 0.5, 21), level(66, 0.5, 19)))
    assert [one["cause"] for one in found["causes_gone"]] == ["concurrency-capped"] and not found["notes"]
