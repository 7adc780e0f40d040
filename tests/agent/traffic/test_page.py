import json
import os
import re
import signal
import time

import httpx
import pytest
from click.testing import CliRunner

from agent.probes import passive
from agent.traffic import page
from agent.traffic.prometheus import matchers
from agent.traffic.run import Source, read_traffic
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from kb.knowledge import shipped
from tests.agent.check.reading import check
from tests.agent.traffic.constructed import serving_pages, vllm_page
from tests.engines import paced
from tests.engines.real import free_port
from tpsdoctor.commands.check import command


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(page, "TICK_SECONDS", 0.01)


def read(pages, kind="page", status=200, **settings):
    with serving_pages(pages, status) as (url, _):
        return read_traffic(Source(kind, httpx.URL(url), 0.3, **settings))


def codes(report):
    return [problem.code for problem in report.problems]


def test_the_present_counts_and_not_the_time_since_the_start():
    def pages(number):
        slow_past = 'vllm:inter_token_latency_seconds_sum{engine="0",model_name="m"}'
        return f"{vllm_page(10 * number)}\n{slow_past} {9000 + 40 * number}"

    assert read(pages).traffic.replicas[0].speed == pytest.approx(50)


def summary_of(pages):
    return diagnose(Case(agent_report=read(pages)), shipped())["summary"]["en"]


def test_healthy_traffic_is_described_and_not_called_normal():
    measured = read(lambda number: vllm_page(10 * number, model="Qwen/Qwen3-8B"))
    report = diagnose(Case(agent_report=measured), shipped())
    assert report["verdict"] == "unknown" and report["questions"][0]["fact"] == "gpu.name"
    assert report["summary"]["en"] == (
        "The metrics show no queue, and no limit that holds requests up. "
        "Up to 4 ran at once, and the cache was at most 10% full. "
        "We cannot tell yet whether 50 tok/s for one request is normal for this hardware and model."
    )
    for gpu, verdict in (("RTX 4090", "normal"), ("H200", "slow")):
        case = Case(agent_report=measured, description=f"my GPU is an {gpu}")
        assert diagnose(case, shipped())["verdict"] == verdict


def test_no_queue_is_said_only_where_none_was_seen():
    def between_readings(number):
        return re.sub(r"(requests_waiting\S+) \S+", r"\1 0", vllm_page(10 * number, waiting=2))

    assert summary_of(between_readings).startswith("Requests wait in a queue, but")
    assert summary_of(lambda number: vllm_page(10 * number, waiting=0.1)).startswith("Requests waited only rarely")
    assert "queue" not in summary_of(lambda _: vllm_page(100, running=0.001))  # only totals since the start


@pytest.mark.slow
def test_a_passive_check_tells_replicas_apart(monkeypatch):
    def page_of_two(_server):
        at = time.monotonic() - began
        return f"{vllm_page(at, running=1)}\n{vllm_page(at, rank=1, waiting=9, step=0.04)}\n"

    began = time.monotonic()
    monkeypatch.setattr(passive, "TICK_SECONDS", 0.1)
    monkeypatch.setattr(paced.PacedServer, "metrics", page_of_two)
    with paced.PacedServer(metrics=True) as server:
        report = diagnose(Case(agent_report=check(server, passive=True, seconds=1)), shipped())
    assert [(one["running"], one["limit"]) for one in report["traffic"]["replicas"]] == [(1, None), (4, "slots")]
    assert (report["facts"]["queue.running"]["value"], report["speed"]["observed"]) == (4, 25)
    assert not report["facts"]["queue.running"]["disagreements"]
    assert report["checklist"][0]["cause"] == "concurrency-capped"


def test_an_idle_engine_gives_its_totals_and_says_so():
    report = read(lambda _: vllm_page(100))
    assert (codes(report), report.traffic.seconds) == (["since-start"], None)
    assert report.traffic.replicas[0].requests == 200


def test_ctrl_c_after_a_restart_keeps_what_was_read():
    def pages(number):
        if number == 5:
            os.kill(os.getpid(), signal.SIGINT)
        return vllm_page([100, 110, 10, 20, 20][number - 1])

    with serving_pages(pages) as (url, _):
        report = read_traffic(Source("page", httpx.URL(url), 30))
    assert codes(report) == ["interrupted", "counter-reset"]
    assert (report.traffic.replicas[0].requests, report.traffic.replicas[0].speed) == (60, 50)


@pytest.mark.parametrize(
    ("kind", "status", "body", "code"),
    [
        ("page", 200, "<html>", "no-engine-metrics"),
        ("page", 401, "", "metrics-refused"),
        ("page", 500, "", "metrics-error"),
        ("prometheus", 404, "", "not-prometheus"),
        ("prometheus", 200, "<html>", "not-prometheus"),
        ("prometheus", 200, '{"status": "success", "data": {"result": [{}]}}', "metrics-error"),
    ],
)
def test_a_wrong_answer_is_named_in_both_languages(kind, status, body, code):
    report = read(lambda _: body, kind, status)
    assert codes(report) == [code]
    assert report.problems[0].message("zh") != report.problems[0].message("en")


@pytest.mark.slow
def test_only_the_page_is_asked_and_no_secret_or_local_fact_is_kept(tmp_path):
    saved = tmp_path / "report.json"
    with serving_pages(vllm_page) as (url, seen):
        address = url.replace("//", "//ann:sesame@") + "/open/metrics?pin=barley"
        result = CliRunner().invoke(command, ["--metrics", address, "--seconds", "1", "--save", str(saved), "--full"])
    assert set(seen) == {("GET", "/open/metrics?pin=barley", "Basic YW5uOnNlc2FtZQ==")}
    assert "Between tokens" in result.output and f'tpsdoctor diagnose {saved} "my GPU' in result.output
    assert not any(word in saved.read_text() + result.output for word in ("sesame", "barley", "/open"))
    stored = json.loads(saved.read_text())
    assert not any(stored["host"].values()) and not any(stored["nvidia"].values())


@pytest.mark.parametrize("more", [[], ["--fail-on", "slow"]])
@pytest.mark.parametrize("option", ["--prometheus", "--metrics"])
def test_an_unreachable_address_is_an_error(option, more):
    result = CliRunner().invoke(command, [option, f"ann:sesame@127.0.0.1:{free_port()}", *more])
    assert (result.exit_code, result.stdout) == (3, "")
    assert "could not be reached" in result.output and "sesame" not in result.output


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--window 5", "with a unit"),
        ("--window 9w", "to 31d"),
        ("--until noon", "must be a time"),
        ("--selector vllm", "labels with their values"),
        ("--window 5m", "need --prometheus"),
    ],
)
def test_a_wrong_option_says_what_it_takes(arguments, says):
    result = CliRunner().invoke(command, arguments.split())
    assert result.exit_code == 2 and says in result.output


@pytest.mark.parametrize("text", ['{job="a", pod=~"b.*"}', "job=a,pod=~b.*", ' job = "a" , pod =~ "b.*", '])
def test_a_selector_is_read_as_people_type_it(text):
    assert matchers(text) == ('job="a"', 'pod=~"b.*"')
