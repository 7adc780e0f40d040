"""The product against cases with known answers: the five situations, the regression set and runs on a real GPU."""

import pytest

from benchmarks import cross_validation
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from diagnostics.engine.assessment import assess
from diagnostics.rule_checks import accuracy
from kb.knowledge import shipped
from tests.diagnostics.reports import TRANSFORMERS, causes, report

CASES = accuracy.regression_set()
HEALTHY = {  # each situation's expected speed must lie between these
    "forum-4090-fastapi": (20, 60),
    "forum-4090-vllm-int8": (60, 120),
    "forum-4090-vllm-gptq": (90, 175),
    "forum-t4-vllm": (13, 25),
    "forum-4080-llamacpp": (95, 140),
}
SITUATIONS = [case for case in CASES if case.id in HEALTHY]


@pytest.fixture(scope="module")
def trials():
    """Each case with word weights that were fitted here, without its repository. The shipped weights are not used."""
    return list(cross_validation.trials())


@pytest.mark.parametrize("case", SITUATIONS, ids=lambda case: case.id)
@pytest.mark.parametrize("told", [True, False], ids=["with-description", "fields-only"])
def test_each_situation_is_slow_with_a_listed_cause_first(case, told):
    result = diagnose(case.input if told else case.input.model_copy(update={"description": None}), shipped())
    low, high = HEALTHY[case.id]
    assert result["verdict"] == "slow"
    assert low <= result["speed"]["expected"] <= high
    assert causes(result)[0] in case.expect.causes


@pytest.mark.parametrize("case", SITUATIONS, ids=lambda case: case.id)
def test_each_situation_is_normal_at_a_healthy_speed(case):
    setup = case.input.model_dump(include={"gpu", "model", "quantization", "engine", "concurrency", "streaming"})
    assert report(setup, tokens_per_second=sum(HEALTHY[case.id]) / 2)["verdict"] == "normal"


def part(share):
    return share["count"] / share["of"]


@pytest.mark.slow
def test_posts_found_by_symptom_keep_their_score(trials):
    """They are harder than the cases that were found by cause, so they have their own bar."""
    posts, _ = cross_validation.by_origin(trials)
    score = cross_validation.score(posts)
    assert part(score["top_1"]) >= 0.5
    assert part(score["top_3"]) >= 0.74
    assert part(score["false_alarms"]) <= 0.15
    assert part(score["misses"]) <= 0.03


@pytest.mark.slow
def test_a_first_cause_at_70_percent_or_more_is_right_8_times_in_10(trials):
    sure = cross_validation.right_when_sure(trials)
    assert sure["of"] >= 50 and part(sure) >= 0.8


@pytest.mark.slow
def test_cases_left_out_of_the_fit_keep_their_score(trials):
    score = cross_validation.score(cross_validation.by_origin(trials)[1])
    assert part(score["top_1"]) >= 0.69
    assert part(score["top_3"]) >= 0.84
    assert part(score["false_alarms"]) <= 0.16
    assert part(score["misses"]) <= 0.03
    assert part(score["right_verdict"]) >= 0.755
    assert part(score["calibration"][-1]["right"]) >= 0.85


@pytest.mark.slow
def test_a_rule_that_the_weights_do_not_know_is_neither_buried_nor_favoured(trials):
    assert part(cross_validation.first_places_kept(trials)) >= 0.8
    assert part(cross_validation.top_three_without_a_sign(trials)) <= 0.01


@pytest.mark.slow
def test_the_shipped_weights_do_as_well_as_those_that_saw_fewer_cases(trials):
    with_shipped = [
        one._replace(assessment=assess(one.case.input, shipped(), one.assessment.gathered, one.assessment.findings))
        for one in trials
    ]
    assert part(cross_validation.score(with_shipped)["top_1"]) >= part(cross_validation.score(trials)["top_1"])


def test_a_repository_is_in_one_fold():
    folds = cross_validation.folds_of(CASES)
    ollama = {fold for case, fold in zip(CASES, folds, strict=True) if "github.com/ollama/ollama/" in case.source}
    assert (len(ollama), len(set(folds))) == (1, cross_validation.FOLDS)


def as_one_text(case):
    fields = case.model_dump(exclude_defaults=True)
    pastes = [fields.pop(name) for name in ("description", "command", "code", "log") if name in fields]
    labelled = "\n".join(
        f"{name}: {value:g}" if type(value) is float else f"{name}: {value}" for name, value in fields.items()
    )
    return "\n\n".join([*pastes[:1], labelled, *pastes[1:]])


@pytest.mark.slow
def test_a_case_pasted_as_one_text_gets_the_answer_of_its_fields(trials):
    def answer(assessment):
        return assessment.judgement.verdict, assessment.listed[0].finding.rule.id

    same = [
        answer(assess(Case(description=as_one_text(trial.case.input)), trial.knowledge)) == answer(trial.assessment)
        for trial in trials[::4]
    ]
    assert sum(same) / len(same) >= 0.9


# Qwen2.5-7B's shape in bf16, with transformers on an H200: speed, GPU load and the process's CPU load as measured.
@pytest.mark.parametrize(("speed", "load"), [(21.5, 16), (22.1, 16), (23.1, 17), (24.4, 19)])
@pytest.mark.parametrize("whose", ["process", None])
def test_healthy_gpu_runs_are_not_called_slow(speed, load, whose):
    result = report(TRANSFORMERS, tokens_per_second=speed, gpu_util_percent=load, cpu_percent=100, cpu_percent_of=whose)
    assert result["verdict"] in ("normal", "borderline")


@pytest.mark.parametrize(
    ("cause", "speed", "load", "cpu"),
    [
        ("partial-cpu-offload", 3.9, 10, 101),
        ("partial-cpu-offload", 1.1, 10, 101),
        ("running-on-cpu", 2.9, 0, 1571),
        ("cpu-starved", 3.9, 3, 26),
    ],
)
@pytest.mark.parametrize("whose", ["process", None])
def test_faulty_gpu_runs_are_slow_with_their_cause_near_the_top(cause, speed, load, cpu, whose):
    result = report(TRANSFORMERS, tokens_per_second=speed, gpu_util_percent=load, cpu_percent=cpu, cpu_percent_of=whose)
    assert result["verdict"] == "slow"
    assert cause in causes(result)[:3]
