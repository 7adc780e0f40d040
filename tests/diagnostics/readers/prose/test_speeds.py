from pathlib import Path

import pytest

from diagnostics.case import Case
from diagnostics.engine.assessment import assess
from kb.files.strict_yaml import read_yaml
from kb.knowledge import shipped
from tests.diagnostics.readers.prose.test_descriptions import facts_in

GROUPS = read_yaml(Path(__file__).with_name("speeds.yaml"))
EXPECTED = {text: facts for group in GROUPS.values() for text, facts in group.items()}


def assessed(text):
    return assess(Case(description=text), shipped())


def value(text, fact):
    return assessed(text).gathered.evidence.value(fact)


@pytest.mark.parametrize("text", EXPECTED)
def test_speeds_and_their_setups_are_read(text):
    found = facts_in(text)
    assert {fact: found.get(fact) for fact in EXPECTED[text]} == EXPECTED[text]


def test_a_loss_by_their_own_comparison_is_not_normal():
    setup = "Llama-3-8B Q4_K_M in llama.cpp on an RTX 3060 gives 50 tok/s"
    assert assessed(f"{setup}.").judgement.verdict == "normal"
    assert assessed(f"{setup} in the evening. In the morning it gives 68.").judgement.verdict != "normal"


@pytest.mark.parametrize(
    "text",
    [
        "Llama-3-8B Q4_K_M in llama.cpp does 88 tok/s on an M2 Ultra and 55 on an M2 Max.",
        "RTX 3090 跑 qwen3:32b 是 30 token/s，30b-a3b 却有 130",
    ],
)
def test_a_difference_that_the_simulation_predicts_is_explained(text):
    assert value(text, "comparison.explained") is True


def test_a_total_is_not_one_requests_speed_unless_it_is_too_low_even_for_one():
    post = "vLLM, Llama-3-8B bf16 on an A100: {} tok/s in total."
    assert value(post.format(900), "speed.observed") is None
    assert value(post.format(12), "speed.observed") == 12


def test_a_later_size_keeps_the_models_family():
    assert (
        value("qwen3:32b gives 4 tok/s.\n\nUpdate: after I switched to 8b it is 60 tok/s.", "model.label") == "Qwen3-8B"
    )


def test_the_largest_models_are_known_by_their_size():
    assert value("I run the 235B on an RTX 4090.", "model.label") == "Qwen3-235B-A22B"


@pytest.mark.parametrize("config", ["PytorchEngineConfig", "TurbomindEngineConfig"])
def test_a_pipeline_with_an_engine_config_is_lmdeploy(config):
    assert value(f"pipe = pipeline(path, backend_config={config}(tp=2))", "engine.name") == "lmdeploy"


@pytest.mark.parametrize("text", ["I pass eager_mode=True.", "cfg = PytorchEngineConfig(eager_mode=True)"])
def test_eager_mode_turns_graphs_off(text):
    assert value(text, "graphs.enabled") is False


@pytest.mark.parametrize(("engine", "counts"), [("transformers", True), ("llama.cpp", False)])
def test_a_warning_of_bitsandbytes_says_nothing_of_llama_cpp(engine, counts):
    log = "UserWarning: The installed version of bitsandbytes was compiled without GPU support."
    findings = assess(Case(engine=engine, log=log), shipped()).findings
    assert next(one for one in findings if one.rule.id == "cpu-only-build").has("proves") is counts
