"""Against a real Prometheus. The recordings are of a real vLLM (benchmarks/production.py); the rest is constructed."""

import json
import re
import subprocess
from pathlib import Path

import httpx
import pytest

from agent.report import parse
from agent.traffic.run import Source, read_traffic
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from diagnostics.web.cases.store import store_case
from kb.knowledge import shipped
from tests.agent.traffic.constructed import llama_page, minute_of, serving_pages, sglang_page, tgi_page, vllm_page
from tests.engines.prometheus import holding, prometheus, recording, wait_for_scrape
from tests.real_parts import find_program

pytestmark = pytest.mark.slow
ALERTS = Path(__file__).parents[3] / "docs" / "alerts.yml"
CAUSES = ("concurrency-capped", "kv-cache-pressure", "overloaded")
IDLE = re.sub(r"(requests_(?:running|waiting)\S+) \S+", r"\1 0", vllm_page(65, waiting=12))
CONSTRUCTED = {
    "pair-a": minute_of(vllm_page, running=8, waiting=30),
    "pair-b": minute_of(vllm_page, running=2),
    "twin-a": minute_of(vllm_page),
    "twin-b": minute_of(vllm_page, step=0.06),
    "full": minute_of(vllm_page, running=5, waiting=10, cache=0.84),
    "prompts": minute_of(vllm_page, running=6, waiting=20, prompt=4),
    "crowd": minute_of(vllm_page, running=256, waiting=300, step=0.08, cache=0.6),
    "busy": minute_of(vllm_page, running=100, cache=0.6),
    "speculating": minute_of(vllm_page, per_step=3),
    "rare": minute_of(vllm_page, running=1, step=0.06),
    "restarted": [(at, vllm_page(at % 40)) for at in range(5, 66, 5)],
    "shared": [
        (at, "\n".join([vllm_page(at), vllm_page(at, rank=1, waiting=9), vllm_page(at, model="n", step=0.04)]))
        for at in range(5, 66, 5)
    ],
    "ended": [*minute_of(vllm_page, waiting=12), *((at, IDLE) for at in range(80, 4000, 60))],
    "sglang": minute_of(sglang_page),
    "tgi": minute_of(tgi_page),
    "llama": minute_of(llama_page),
}


@pytest.fixture(scope="module")
def url():
    with holding(CONSTRUCTED | {name: recording(name) for name in ("healthy", *CAUSES)}) as address:
        yield address


def case_of(url, instance, seconds=900, **settings):
    source = Source("prometheus", httpx.URL(url), seconds, matchers=(f'instance=~"{instance}"',), **settings)
    return Case(agent_report=parse(read_traffic(source).to_json()))


def check(*arguments, **settings):
    return diagnose(case_of(*arguments, **settings), shipped())


def named(report):
    return [item["cause"] for item in report["checklist"] if item["status"] != "possible"]


def said(report):
    return " ".join(sentence["en"] for sentence in report["traffic"]["summary"])


@pytest.mark.parametrize(
    ("instance", "cause"),
    [
        *zip(CAUSES, CAUSES, strict=True),
        ("pair-a", "concurrency-capped"),
        ("llama", "concurrency-capped"),
        ("full", "kv-cache-pressure"),
        ("sglang", "kv-cache-pressure"),
        ("prompts", "overloaded"),
        ("crowd", "overloaded"),
    ],
)
def test_each_limit_is_named_and_the_other_two_are_not(url, instance, cause):
    causes = named(check(url, instance))
    assert causes[0] == cause
    assert set(causes) & set(CAUSES) == {cause}


@pytest.mark.parametrize("instance", ["healthy", "twin-a", "busy", "speculating"])
def test_traffic_without_a_fault_gets_none(url, instance):
    report = check(url, instance)
    assert not named(report) and report["verdict"] != "slow"


def test_percentiles_are_those_of_prometheus(url):
    ours = check(url, "concurrency-capped")["traffic"]["replicas"][0]["times"]["first_token"]
    query = 'histogram_quantile(0.5, rate(vllm:time_to_first_token_seconds_bucket{instance="concurrency-capped"}[15m]))'
    theirs = httpx.get(f"{url}/api/v1/query", params={"query": query}, trust_env=False).json()
    assert ours["p50"]["value"] == pytest.approx(float(theirs["data"]["result"][0]["value"][1]), rel=0.01)


@pytest.mark.parametrize(
    ("instance", "speed", "words"),
    [
        ("pair-a", 50, "7.5 s in the queue, 0.2 s on its prompt and 2 s generating"),
        ("sglang", 50, "4 s in the queue, 0.5 s on its prompt and 2 s generating"),
        ("tgi", 25, "takes 8 s, of which 4 s"),
        ("speculating", 150, "2 s generating"),
        ("pair-.", 50, "more evenly"),
        ("twin-.", 50, "twin-b m gives a request 16.7 tok/s"),
    ],
)
def test_speed_and_where_the_time_goes(url, instance, speed, words):
    report = check(url, instance)
    assert report["traffic"]["replicas"][0]["speed"] == pytest.approx(speed, rel=0.01)
    assert words in said(report)


def test_models_and_parallel_engines_are_never_averaged(url):
    replicas = check(url, "shared")["traffic"]["replicas"]
    assert [(one["name"], one["limit"], one["judged"]) for one in replicas] == [
        ("#1 shared m DP 0", None, False),
        ("#2 shared m DP 1", "slots", True),
        ("#3 shared n DP 0", None, False),
    ]
    assert check(url, "shared", model="n")["speed"]["observed"] == pytest.approx(25)


@pytest.mark.parametrize(
    ("instance", "kind"), [("nowhere", "prometheus-empty"), ("restarted", "counter-reset"), ("rare", "few-samples")]
)
def test_thin_or_broken_data_is_named(url, instance, kind):
    report = check(f"{url}/graph?g0.expr=up", instance)
    assert kind in [notice["kind"] for notice in report["notices"]]
    assert report["speed"]["observed"] == {"nowhere": None, "restarted": 50, "rare": 16.667}[instance]
    if instance == "rare":
        times = report["traffic"]["replicas"][0]["times"]["first_token"]
        assert times["p50"] and not times["p95"]


def test_a_long_window_is_sampled(url):
    assert named(check(url, "pair-a", seconds=3601))[0] == "concurrency-capped"


@pytest.mark.parametrize("days", [1, 31])
@pytest.mark.parametrize("instance", ["pair-a", "ended"])
def test_a_long_window_is_narrowed_to_a_short_queue(url, instance, days):
    report = check(url, instance, seconds=days * 86400)
    assert named(report)[0] == "concurrency-capped" and report["traffic"]["seconds"] <= 3600
    assert any(one["kind"] == "window-narrowed" and "--until" in one["text"]["en"] for one in report["notices"])


def test_a_long_window_without_a_queue_stays_whole(url):
    assert check(url, "twin-a", seconds=86400)["traffic"]["seconds"] == 86400


@pytest.mark.django_db
def test_the_page_shows_the_replicas(url, client):
    page = client.get(store_case(case_of(url, "pair-.")).get_absolute_url()).text
    assert "<td>#2 pair-b m</td>" in page and "<td>Between tokens</td>" in page


def test_a_prometheus_that_scrapes():
    with serving_pages(lambda at: vllm_page(at, waiting=9)) as (engine, _), prometheus(engine) as url:
        wait_for_scrape(url)
        wait_for_scrape(url)
        assert named(check(url, ".+"))[0] == "concurrency-capped"


def test_the_alert_rules_pass_promtool_and_fire(tmp_path):
    series = {
        'tpsdoctor_host_tokens_per_second{name="a"}': "20x30",
        'tpsdoctor_host_expected_tokens_per_second{name="a"}': "80x30",
        'tpsdoctor_host_tokens_per_second{name="b"}': "75x30",
        'tpsdoctor_host_expected_tokens_per_second{name="b"}': "80x30",
    }
    alert = {"exp_labels": {"name": "a"}, "exp_annotations": {"summary": "a has 25% of its expected speed."}}
    test = {
        "interval": "1m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "alert_rule_test": [{"eval_time": "15m", "alertname": "HostSlowerThanExpected", "exp_alerts": [alert]}],
    }
    (tests := tmp_path / "tests.yml").write_text(json.dumps({"rule_files": [str(ALERTS)], "tests": [test]}))
    for arguments in (["check", "rules", ALERTS], ["test", "rules", tests]):
        subprocess.run([find_program("promtool"), *arguments], check=True)
