import json
from pathlib import Path

import pytest

from agent.report import AgentReport, parse
from benchmarks.capacity import trials
from diagnostics.case import Case
from diagnostics.compare.speeds import ComparisonError, compare
from diagnostics.diagnose import diagnose
from diagnostics.plan import plan
from diagnostics.render.brief import brief_report
from diagnostics.render.outline import outline
from diagnostics.render.outline.blocks import Chart, Table
from diagnostics.render.outline.first_screen import first_screen
from kb.knowledge import shipped

SERVE = "vllm serve Qwen/Qwen2.5-7B-Instruct --max-model-len 8192"
WISH = "How many users can it hold? We need the first token under 1 s and at least 20 tok/s."
QUEUE = 'vllm:num_requests_running{model_name="m"} 4.0\nvllm:num_requests_waiting{model_name="m"} 36.0'


def case_of(flags="", **keys):
    usual = {"gpu": "H100", "command": f"{SERVE} {flags}", "prompt_tokens": 500, "output_tokens": 200}
    return Case(**usual | {"description": WISH} | keys)


def report_of(flags="", **keys):
    return diagnose(case_of(flags, **keys), shipped())


def level(users, wait, speed, **more):
    spreads = {"first_token": wait, "speed": speed}
    figures = {name: dict.fromkeys(("p50", "p95", "p99"), value) for name, value in spreads.items()}
    met = users * (wait <= 1 and speed >= 20)
    usual = {"concurrency": users, "requests": users, "met": met, "seconds": 2, "served_at_once": users}
    return usual | figures | {"throughput": users * speed} | more


def load_test(*levels, flags="", **load):
    alone = {"probe": "generation", "at": 1, "seconds": 2, "tokens_per_second": 150, "first_token_seconds": 0.03}
    return AgentReport.model_validate(
        {
            "engine": {"name": "vllm", "pid": 1, "command": f"{SERVE} {flags}".split()},
            "nvidia": {"gpus": [{"index": 0, "name": "NVIDIA H100 80GB HBM3", "used_by_engine": True}]},
            "requests": [alone | {"prompt_tokens": 500, "output_tokens": 200}],
            "capacity": {
                "load": {"first_token_seconds": 1, "min_speed": 20} | load,
                "levels": [level(1, 0.03, 150), *levels],
                "ending": "found",
            },
        }
    )


@pytest.mark.parametrize(
    ("words", "wait", "speed"),
    [
        (WISH, 1, 20),
        ("Our SLO is TTFT below 800 ms, at least 25 tokens/s per user. How many concurrent users fit?", 0.8, 25),
        ("能支持多少并发？要求首字延迟小于3秒，每个用户不低于15 tok/s。", 3, 15),
        ("How many users can it hold? first token under 1 s", 1, 10),
        ("How many people fit with TTFT below 3 seconds and at least 15 tok/s?", 3, 15),
        ("We want to serve 30 concurrent users at 40 tok/s each.", 2, 40),
    ],
)
def test_a_target_is_read_and_is_no_measurement(words, wait, speed):
    report = report_of(description=words)
    assert (report["capacity"]["first_token_target"], report["capacity"]["speed_target"]) == (wait, speed)
    assert (report["speed"]["observed"], report["first_token"]["observed"]) == (None, None)


def test_a_measurement_beside_a_target_stays_one():
    report = report_of(description="We need at least 30 tok/s for 20 concurrent users, but we only get 12 tok/s.")
    assert (report["capacity"]["speed_target"], report["speed"]["observed"]) == (30, 12)


def test_a_reported_bound_beside_the_question_is_no_target():
    report = report_of(description="How many users can it hold? The speed drops below 5 tok/s.")
    assert report["capacity"]["speed_target"] == 10


def test_a_case_that_is_not_about_load_has_no_capacity():
    assert report_of(description="It feels slow.")["capacity"] is None


@pytest.mark.parametrize(
    ("flag", "value", "held", "limit"),
    [
        ("--max-num-seqs", "4", 4, "slots"),
        ("--kv-cache-memory-bytes", "300000000", 7, "cache"),  # 57,344 bytes a token, and 700 tokens a request
        ("--kv-cache-memory-bytes", "300m", 7, "cache"),
    ],
)
def test_a_small_setting_is_the_limit_and_removing_it_holds_more(flag, value, held, limit):
    found = report_of(f"{flag} {value}")["capacity"]
    assert (found["requests_held"], found["max_concurrency"], found["limit"]) == (held, held, limit)
    assert flag in found["options"][0]["change"]["unset"]
    assert found["options"][0]["max_concurrency"] == report_of()["capacity"]["max_concurrency"] > 4 * held


def test_longer_prompts_and_a_slower_card_hold_fewer():
    usual, long, slow = (report_of(**keys)["capacity"] for keys in ({}, {"prompt_tokens": 4000}, {"gpu": "A40"}))
    assert usual["max_concurrency"] > max(long["max_concurrency"], slow["max_concurrency"]) > 0
    assert long["limit"] == "prompt"


def test_overload_is_named_only_when_no_setting_is_at_fault():
    assert report_of(concurrency=400)["checklist"][0]["cause"] == "overloaded"
    assert report_of("--max-num-seqs 4", concurrency=400)["checklist"][0]["cause"] == "concurrency-capped"
    light = report_of(concurrency=8)["checklist"] + report_of("--max-num-seqs 8")["checklist"]
    assert all(item["status"] == "possible" for item in light if item["cause"] == "overloaded")


def test_a_plan_holds_those_who_wait_too():
    planned = plan(case_of("--max-num-seqs 4", log=QUEUE), shipped())
    assert planned["current"]["requests_held"] == 4
    assert planned["options"] and all(option["requests_held"] >= 40 for option in planned["options"])
    assert any("has room for" in note["en"] for note in planned["notes"])


@pytest.mark.parametrize(
    ("broken", "limit"),
    [
        (level(9, 1.5, 140, served_at_once=8), "slots"),
        (level(9, 1.5, 140, served_at_once=8, cache_share=0.9), "cache"),
        (level(9, 0.2, 15, preemptions=4), "cache"),
        (level(9, 0.2, 15), "bandwidth"),
        (level(60, 1.2, 50, served_at_once=40), "prompt"),
        (level(9, 0.2, 15, gpu_load_percent=30, engine_cpu_percent=190), "host"),
        (level(9, 0.2, 15, gpu_load_percent=100, engine_cpu_percent=190, engine_speed=25), "host"),
        (level(9, 0.2, 15, gpu_load_percent=100, engine_cpu_percent=190, engine_speed=16), "bandwidth"),
        (level(9, 0.2, 15, own_cpu_percent=99), "client"),
        (level(9, 0.2, 15, errors=3, error="Context size has been exceeded."), "cache"),
    ],
)
def test_what_gave_out_follows_from_the_first_level_that_broke(broken, limit):
    report = diagnose(Case(agent_report=load_test(level(8, 0.17, 140), broken)), shipped())
    assert (report["capacity"]["max_concurrency"], report["capacity"]["limit"]) == (8, limit)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_load_test_is_shown_with_a_setting_that_holds_more(language):
    measured = load_test(level(4, 0.06, 140), level(5, 1.5, 140, served_at_once=4), flags="--max-num-seqs 4")
    report = diagnose(Case(agent_report=measured), shipped())
    assert report["capacity"]["options"][0]["change"]["unset"] == ["--max-num-seqs"]
    blocks = list(outline(report, language))
    assert ("5", "0/5", "1.5 / 1.5 / 1.5") in [row[:3] for one in blocks if isinstance(one, Table) for row in one.rows]
    assert sum("●" in str(one.rows) for one in blocks if isinstance(one, Chart)) == 2


def test_load_tests_are_compared_only_with_their_like():
    few, many = load_test(level(4, 0.1, 140), level(5, 2, 140)), load_test(level(32, 0.5, 90), level(33, 2, 90))
    assert [compare(*pair)["change"] for pair in ((few, many), (many, few), (few, few))] == [
        "better",
        "worse",
        "within-noise",
    ]
    assert compare(many, load_test(level(4, 0.1, 140)))["capacity"]["change"] == "within-noise"  # it ended early
    with pytest.raises(ComparisonError, match="same lengths and targets"):
        compare(few, load_test(prompt_tokens=4000))


def asked(words):
    return diagnose(Case(description=words), shipped())


def screen(report, language="en"):
    return [block for part in first_screen(report, language) for block in part.blocks]


@pytest.mark.parametrize(
    "words",
    [
        "How many users can my RTX 4090 serve with Ollama llama3.1:8b? OLLAMA_NUM_PARALLEL=4",
        "RTX 3090, Ollama, qwen2.5:7b, OLLAMA_NUM_PARALLEL=2. How many people can use it?",
        "How many users can one H100 hold with vLLM and Llama 3.1 8B? We need the first token under 1 s.",
    ],
)
def test_a_question_about_capacity_is_answered_and_is_no_complaint(words):
    report = asked(words)
    assert report["verdict"] == "unknown" and "slow" not in report["verdicts"].values()
    assert screen(report)[1].text.startswith("We estimate") and "95% of them" in screen(report)[2].text
    for language in ("en", "zh"):
        brief = brief_report(report, language)
        assert brief["capacity"]["max_concurrency"] == report["capacity"]["max_concurrency"] > 0
        assert not brief.keys() & {"speed", "causes", "question"}
        assert len(json.dumps(brief, ensure_ascii=False).encode()) < 2000


def test_a_complaint_beside_the_question_is_still_judged():
    report = asked("I only get 3 tok/s on an H100 with vLLM and Llama 3.1 8B. How many users can it hold?")
    assert report["verdict"] == "slow" and {"capacity", "causes"} <= brief_report(report, "en").keys()


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("How many users can my RTX 4090 serve with Ollama llama3.1:8b?", "OLLAMA_NUM_PARALLEL"),
        ("How many people can use LM Studio at once on my M2 Ultra with Llama 3.1 8B Q4?", "count of slots"),
        ("How many users can vLLM serve?", "Name the GPU"),
    ],
)
def test_an_estimate_names_the_fact_that_it_lacks(words, needed):
    report = asked(words)
    assert report["capacity"]["max_concurrency"] is None and needed in screen(report)[2].text


def test_a_speed_that_the_load_test_timed_is_not_doubted():
    measured = load_test().model_dump(exclude={"nvidia"})
    measured["requests"][0].update(tokens_per_second=5, output_tokens=16)
    report = diagnose(Case(agent_report=AgentReport.model_validate(measured)), shipped())
    assert "misread-metric" in {each["cause"] for each in report["ruled_out"]}


def test_the_fix_for_slots_names_the_flag_without_a_command():
    measured = load_test(level(6, 0.06, 140), level(7, 1.5, 140, served_at_once=6)).model_dump()
    measured["engine"] = {"name": "vllm"}
    first = diagnose(Case(agent_report=AgentReport.model_validate(measured)), shipped())["checklist"][0]
    assert "--max-num-seqs 256" in first["fixes"][0]["snippet"] and "old limit" in first["check"]["en"]


def recorded(name):
    return parse((Path(trials.__file__).with_name("recorded") / f"{name}.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in trials.TRIALS if name != "spread.stories"])  # no target broke
def test_load_tests_of_vllm_on_a_gpu(name):
    trial, measured = trials.TRIALS[name], recorded(name)
    assert diagnose(Case(agent_report=measured), shipped())["checklist"][0]["cause"] == trial.cause
    error = trial.estimate(measured.nvidia.gpus[0].name) / measured.capacity.max_concurrency - 1
    assert -0.35 < error < 0.3  # 14b.stories is 32% too low, as docs/capacity.md says


def test_tokens_that_arrive_slower_than_vllm_makes_them_show_the_host():
    test = recorded("1.5b.stories").model_dump()
    for one in test["capacity"]["levels"]:
        one["gpu_load_percent"] = None
    report = diagnose(Case(agent_report=AgentReport.model_validate(test)), shipped())
    assert report["capacity"]["limit"] == "host"
    assert "--api-server-count" in json.dumps(report["checklist"][0]["fixes"][0])


@pytest.mark.parametrize("name", ["3b.chat", "3b.slots", "3b.cache", "7b.chat"])
def test_metrics_of_vllm_on_a_gpu_name_one_cause(name):
    """In 7b.chat the requests come in waves, and wait for the prompts before them while slots are free."""
    checklist = diagnose(Case(agent_report=recorded(f"{name}.metrics")), shipped())["checklist"]
    assert [item["cause"] for item in checklist if item["status"] != "possible"] == [trials.TRIALS[name].cause]


def test_a_stated_cache_serves_as_fast_whatever_share_of_the_card_is_asked_for():
    keys = {"prompt_tokens": 4000, "description": "How many users? First token under 20 s and at least 20 tok/s."}
    small, usual = (
        report_of(f"--kv-cache-memory-bytes 40g --gpu-memory-utilization {share}", **keys)["capacity"]
        for share in (0.1, 0.9)
    )
    assert small["max_concurrency"] == usual["max_concurrency"] < usual["requests_held"]


def test_many_fast_streams_are_limited_by_the_api_process():
    keys = {"prompt_tokens": 50, "output_tokens": 500, "description": "How many users? We need at least 70 tok/s."}
    one, several = (report_of(flags, **keys)["capacity"] for flags in ("", "--api-server-count 4"))
    assert one["limit"] == "host" and several["max_concurrency"] > 1.15 * one["max_concurrency"]
