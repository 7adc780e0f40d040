"""Pasted metrics of several replicas. The pages are constructed."""

import pytest

from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from kb.knowledge import shipped
from tests.agent.traffic.constructed import sglang_page, vllm_page
from tests.diagnostics.readers.logs.reading import assert_facts

CALM = {"running": 1, "cache": 0.6, "model": "Qwen3-8B"}
CROWDED = {"running": 4, "waiting": 9, "step": 0.04, "model": "Qwen3-8B"}
OF_CROWDED = {"queue.running": 4, "queue.waiting": 9, "speed.logged": 25, "cache.used_percent": 10}


def at(instance, page):
    return page.replace("{", f'{{instance="{instance}",')


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("calm", "crowded", "name"),
    [
        (vllm_page(60, **CALM), vllm_page(60, rank=1, **CROWDED), "engine=1"),
        (vllm_page(60, model="Qwen3-4B"), vllm_page(60, **CROWDED), "model_name=Qwen3-8B"),
        (at("a:80", vllm_page(60, **CALM)), at("b:80", vllm_page(60, **CROWDED)), "instance=b:80"),
    ],
    ids=["engine", "model", "instance"],
)
def test_the_facts_are_those_of_the_replica_that_is_worst_off(calm, crowded, name, order):
    named = {"traffic.replicas": 2, "traffic.replica": name, "model.name": "Qwen3-8B", "request.concurrency": 4}
    assert_facts("\n".join([calm, crowded][::order]), OF_CROWDED | named)


def test_each_replica_has_its_own_cache():
    sizes = (f'vllm:cache_config_info{{block_size="16",engine="{n}",num_gpu_blocks="{n + 1}00"}} 1.0' for n in (0, 1))
    assert_facts("\n".join([vllm_page(60, **CROWDED), vllm_page(60, rank=1, **CALM), *sizes]), {"cache.tokens": 1600})


def test_a_replica_at_work_comes_before_an_idle_one():
    idle = vllm_page(60, prompt=3).replace('model_name="m"} 4\n', 'model_name="m"} 0\n', 1)
    assert_facts(f"{idle}\n{vllm_page(60, rank=1, running=2)}", {"queue.running": 2, "traffic.replica": "engine=1"})


def test_two_readings_of_one_replica_are_not_two_replicas():
    assert_facts(f"{vllm_page(30, **CALM)}\n{vllm_page(60, **CROWDED)}", OF_CROWDED | {"traffic.replicas": None})


def test_sglangs_shards_are_one_replica_and_its_parallel_schedulers_share_their_times():
    assert_facts(sglang_page(60), {"queue.running": 8, "traffic.replicas": None})
    parallel = sglang_page(60).replace('tp_rank="0"', 'dp_rank="0"').replace('tp_rank="1"', 'dp_rank="1",tp_rank="1"')
    assert_facts(parallel, {"queue.running": 8, "traffic.replicas": 2, "speed.logged": 50})


def test_the_report_says_which_replica_it_is_about():
    report = diagnose(Case(log=f"{vllm_page(60, **CALM)}\n{vllm_page(60, rank=1, **CROWDED)}"), shipped())
    said = "The metrics are from 2 replicas. This report is about the one that is worst off: engine=1."
    assert said in [notice["text"]["en"] for notice in report["notices"]]
