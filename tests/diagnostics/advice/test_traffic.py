import pytest

from agent.report import AgentReport
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from kb.knowledge import shipped
from tests.agent.traffic.constructed import vllm_page

MODEL = "Qwen/Qwen2.5-7B-Instruct"


def replica(running=4, waiting=12, queue=4.6, readings=20):
    moments = [{"running": running, "waiting": waiting, "cache_share": 0.01}] * readings
    one = {"engine": "vllm", "model": MODEL, "moments": moments}
    times = {"queue": {"samples": 100, "mean": queue}, "first_token": {"samples": 100, "mean": queue + 0.03}}
    return one | times | {"requests": 100, "speed": 42, "prompt_tokens": 300, "output_tokens": 64} if running else one


def report_of(*replicas, seconds=900, source="prometheus", **case):
    traffic = {"source": source, "address": "http://p", "seconds": seconds, "replicas": replicas}
    measured = AgentReport.model_validate({"engine": {"name": "vllm", "local": False}, "traffic": traffic})
    return diagnose(Case(agent_report=measured, **case), shipped())


def said(report):
    return " ".join(one["en"] for one in (report["summary"], *report["traffic"]["summary"]))


@pytest.mark.parametrize("slots", [2, 4, 32])
def test_the_persons_own_limit_is_taken_out_of_their_command(slots):
    command = f"vllm serve {MODEL} --max-num-seqs {slots}"
    report = report_of(replica(slots, 3 * slots), gpu="L40S", command=command)
    assert "--max-num-seqs" in report["checklist"][0]["fixes"][0]["text"]["en"]
    assert report["rewrites"][0]["after"].strip() == f"vllm serve {MODEL}"


def test_a_long_queue_is_a_slow_first_token_on_any_gpu():
    pasted = diagnose(Case(log=vllm_page(60, waiting=8)), shipped())
    assert report_of(replica())["verdicts"]["first-token"] == pasted["verdicts"]["first-token"] == "slow"


@pytest.mark.parametrize(
    ("source", "seconds", "hint"),
    [("prometheus", 3, "--window 15m"), ("page", 1, "--seconds 30"), ("prometheus", 86400, "--until")],
)
def test_too_few_readings_of_a_queue_say_what_to_read(source, seconds, hint):
    report = report_of(replica(readings=2), seconds=seconds, source=source)
    assert report["verdict"] == "slow" and hint in said(report)
    assert said(report_of(replica(queue=0.8, readings=2), seconds=seconds, source=source)).startswith("Requests wait")
    assert hint not in said(report_of(replica(), seconds=seconds, source=source))


def test_an_idle_replica_beside_a_busy_one_is_named():
    idle = replica(0, 0)
    assert "more evenly" in said(report_of(replica(), idle))
    assert "uneven" in said(report_of(replica(3, 0, 0), idle))
    assert "uneven" not in said(report_of(replica(1, 0, 0), idle))
    assert "uneven" not in said(report_of(replica(3, 0, 0), idle | {"model": "other"}))


@pytest.mark.parametrize(("running", "waiting", "is_uneven"), [(0, 0, True), (3, 0, True), (4, 9, False)])
def test_pasted_replicas_with_uneven_load(running, waiting, is_uneven):
    values = {"a": (4, 12), "b": (running, waiting)}
    log = "\n".join(
        f'vllm:num_requests_{name}{{instance="{instance}",model_name="m"}} {value}'
        for instance, pair in values.items()
        for name, value in zip(("running", "waiting"), pair, strict=True)
    )
    assert ("uneven-load" in [one["kind"] for one in diagnose(Case(log=log), shipped())["notices"]]) == is_uneven
