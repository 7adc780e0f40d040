"""A template, a greeting or unrelated output around a post leaves its answer, card, model and speed alone."""

import random
from pathlib import Path

import pytest

from diagnostics.engine.assessment import assess
from diagnostics.rule_checks.accuracy import regression_set
from kb.files.strict_yaml import read_yaml
from kb.knowledge import shipped

SURROUNDINGS = read_yaml(Path(__file__).with_name("surroundings.yaml"))
TRIALS = 120


def answer(case):
    result = assess(case, shipped())
    facts = map(result.gathered.evidence.value, ("gpu.name", "model.name", "speed.observed"))
    return result.judgement.verdict, result.listed[0].finding.rule.id, *facts


def changed_by(surroundings, trials=TRIALS):
    """The posts, with what was put around them, whose answer changed."""
    cases = random.Random(1).sample([one.input for one in regression_set() if one.input.description], trials)
    texts = (surroundings[n % len(surroundings)].replace("POST", case.description) for n, case in enumerate(cases))
    pairs = zip(cases, texts, strict=True)
    return [text for case, text in pairs if answer(case) != answer(case.model_copy(update={"description": text}))]


@pytest.mark.slow
@pytest.mark.parametrize("kind", SURROUNDINGS)
def test_what_stands_around_a_post_changes_nothing(kind):
    assert len(changed_by(SURROUNDINGS[kind])) <= 0.05 * TRIALS
