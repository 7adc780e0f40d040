import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.knowledge import shipped
from tests.diagnostics.reports import LLAMA_CPP, TRANSFORMERS, VLLM, causes, item, report

OFFLOADED = "load_tensors: offloaded 12/33 layers to GPU"


def test_a_small_sure_cause_does_not_explain_a_large_gap():
    capped = {"gpu.power_limit_watts": 280, "gpu.default_power_limit_watts": 350}
    result = report(LLAMA_CPP, tokens_per_second=6, gpu_util_percent=95, corrections=capped)
    assert item(result, "power-limit")["status"] == "confirmed"
    assert causes(result)[0] != "power-limit"
    assert result["gap"]["left"] > 10


def test_a_fault_that_misses_the_bottleneck_promises_nothing():
    result = report(TRANSFORMERS, quantization="fp32", tokens_per_second=40, gpu_util_percent=24)
    found = item(result, "fp32-weights")
    assert (result["verdict"], found["status"], found["gain"]) == ("normal", "confirmed", {"low": 1, "high": 1})
    assert "costs nothing here" in found["note"]["en"]


def test_the_root_of_a_chain_comes_first():
    command = "llama-server -m a.gguf -c 131072"
    result = report(LLAMA_CPP, gpu="RTX 3060 12GB", model="Llama-3.1-8B", command=command, log=OFFLOADED)
    assert causes(result)[:2] == ["context-too-large", "partial-cpu-offload"]
    assert "follows from" in result["checklist"][1]["note"]["en"]


def test_evidence_quotes_its_line():
    assert item(report(LLAMA_CPP, log=OFFLOADED), "partial-cpu-offload")["evidence"][0]["quotes"] == [OFFLOADED]


def test_an_answer_re_ranks_and_is_not_asked_again():
    before = report(LLAMA_CPP, tokens_per_second=9)
    assert "weights.gpu_percent" in [question["fact"] for question in before["questions"]]
    after = report(LLAMA_CPP, tokens_per_second=9, corrections={"weights.gpu_percent": "40%"})
    assert (causes(before)[0], causes(after)[0]) == ("running-on-cpu", "partial-cpu-offload")
    assert "weights.gpu_percent" not in [question["fact"] for question in after["questions"]]
    assert "running-on-cpu" in [entry["cause"] for entry in after["ruled_out"]]


def test_a_fix_that_did_not_help_sinks_but_stays():
    result = report(LLAMA_CPP, tokens_per_second=9, outcomes={"running-on-cpu": "not-helped"})
    assert causes(result)[-1] == "running-on-cpu"


def test_what_was_done_already_is_not_advised():
    def flags(command):
        fixes = item(report(LLAMA_CPP, tokens_per_second=9, command=command), "running-on-cpu")["fixes"]
        return {flag for fix in fixes if fix["change"] for flag in fix["change"]["set"]}

    assert "--n-gpu-layers" in flags("llama-server -m a.gguf -ngl 0")
    assert "--n-gpu-layers" not in flags("llama-server -m a.gguf -ngl 99")


def test_a_flag_is_advised_in_the_form_that_the_version_takes():
    def command(version):
        typed = {"engine_version": version, "prompt_tokens": 20000, "tokens_per_second": 30}
        return report(LLAMA_CPP, typed, command="llama-server -m a.gguf -ngl 99 -c 24000")["rewrites"]

    assert command("b5000")[0]["after"].endswith(" -fa")
    assert not command("b9000")


def test_the_users_own_command_is_corrected():
    (rewrite,) = report(VLLM, tokens_per_second=20, command="vllm serve m --enforce-eager --port 9")["rewrites"]
    assert rewrite["after"] == "vllm serve m --port 9"


def test_a_disagreement_is_shown_and_a_fact_can_be_dropped():
    told = {"description": "My GPU is an RTX 3060.", **LLAMA_CPP}
    fact = report(told)["facts"]["gpu.name"]
    assert (fact["value"], [rival["source"] for rival in fact["disagreements"]]) == ("RTX 3090", ["prose"])
    assert "gpu.name" not in report(told, corrections={"gpu.name": None})["facts"]


def test_text_that_nobody_understood_is_shown():
    assert report(description=f"{OFFLOADED}\n\nLorem ipsum dolor.")["unread"] == ["Lorem ipsum dolor."]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    setup=st.sampled_from([LLAMA_CPP, VLLM, TRANSFORMERS, {**LLAMA_CPP, "gpu_count": 0}, {"engine": "mystery"}]),
    speed=st.floats(0, 2000),
    load=st.none() | st.floats(0, 100),
    extra=st.sampled_from([{}, {"log": OFFLOADED}, {"command": "vllm serve m --enforce-eager --cpu-offload-gb 4"}]),
)
def test_every_report_keeps_the_contract(setup, speed, load, extra):
    result = report(setup, extra, tokens_per_second=speed, gpu_util_percent=load)
    assert json.loads(json.dumps(result, allow_nan=False)) == report(
        setup, extra, tokens_per_second=speed, gpu_util_percent=load
    )
    assert result["checklist"] and all(entry["fixes"] for entry in result["checklist"])
    assert sum(entry["probability"] for entry in result["checklist"]) <= 1.005
    assert len(result["skip"]) <= 5
    accounted = [entry["cause"] for part in ("checklist", "ruled_out", "not_checked") for entry in result[part]]
    assert sorted(accounted) == [rule.id for rule in shipped().rules]
    if best := result["speed"]["best"]:
        gains = [entry for entry in result["checklist"] if entry["gain_on"] == "generation"]
        room = max(1, best / max(speed, 0.001)) * 1.001
        assert all(1 <= entry["gain"]["low"] <= entry["gain"]["high"] <= room for entry in gains)
        assert math.prod(entry["gain"]["low"] for entry in gains if entry["status"] != "possible") <= room


def test_a_cause_quotes_a_sentence_once():
    text = "Ollama is slow on my 3090, the GPU is not used and the CPU is at 100%."
    evidence = item(report(description=text), "running-on-cpu")["evidence"]
    assert len(evidence) > 1
    assert [quote for observation in evidence for quote in observation["quotes"]] == [text]


@pytest.mark.parametrize(
    ("card", "size", "example"),
    [("RTX 4060", 11, "Gemma-2-9B"), ("RTX 3060 12GB", 17, "Qwen3-14B"), ("RTX 3090", 36, "Qwen3-32B")],
)
def test_a_model_that_is_too_large_is_told_the_size_that_fits(card, size, example):
    setup = {"gpu": card, "engine": "ollama", "quantization": "Q4_K_M"}
    fixes = item(report(setup, model="Llama-3.3-70B", tokens_per_second=1.2), "partial-cpu-offload")["fixes"]
    assert [f"about {size}B" in fix["text"]["en"] for fix in fixes if "fits completely" in fix["text"]["en"]] == [True]
    assert report(setup, model=example)["facts"]["model.fits_in_vram"]["value"] is True
