"""Questions about capacity as people put them. They are constructed, and model-labelled."""

import pytest

from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from diagnostics.engine.assessment import assess
from diagnostics.plan import plan
from kb.knowledge import shipped

L40S = "L40S, vLLM, Qwen2.5-7B-Instruct. "
SERVE = "vllm serve Qwen/Qwen2.5-7B-Instruct"
HOW_MANY = "How many users can it hold? We need the first token under 1 s and at least 20 tok/s."
TARGETS = ("target.users", "target.first_token_seconds", "target.speed")
FIRST = [
    ("Can it handle 50 concurrent users with TTFT p95 < 500ms and 30 tokens/s per user?", 50, 0.5, 30),
    ("Can it handle 50 users at 30 tok/s each?", 50, None, 30),
    ("Can it handle 200 concurrent users? We need the first token under 0.5 s and at least 30 tok/s.", 200, 0.5, 30),
    ("能支持多少并发用户？要求首字延迟 1 秒以内，每个用户至少 20 tok/s。", None, 1, 20),
]
MORE = [
    ("Is this enough for a team of 25?", 25, None, None),
    ("Will it keep up with 40 devs using it for code completion?", 40, None, None),
    ("We're rolling it out to 120 employees. Will it cope?", 120, None, None),
    ("whats the max number of concurrent users i can expect", None, None, None),
    ("How far can I push concurrency before TTFT goes over 2 seconds?", None, 2, None),
    ("How many simultaneous chats before it drops below 15 t/s?", None, None, 15),
    ("SLA: TTFT <= 800ms, TPOT <= 50ms. What concurrency can we sustain?", None, 0.8, 20),
    ("I need to serve 64 parallel requests at 25 tok/s each. Doable?", 64, None, 25),
    ("Would 30 students at the same time be a problem?", 30, None, None),
    ("Could this box support 10 people? 15 tok/s each would be fine.", 10, None, 15),
    ("My boss wants to know if it can serve 100 users with a first token in 1 second.", 100, 1, None),
    ("At 20 tokens per second per user, how many users do I get?", None, None, 20),
    ("Looking to size this for 80 concurrent sessions, p95 TTFT 1.5s. Is one card enough?", 80, 1.5, None),
    ("How many requests can it process in parallel without the latency getting bad?", None, None, None),
    ("Roughly what load can it take while staying above 30 tok/s per stream?", None, None, 30),
    ("can it do 16 streams @ 40 t/s", 16, None, 40),
    ("Prompts are about 2000 tokens. Can we run 20 users on it with sub-second TTFT?", 20, 1, None),
    ("能扛住 100 并发吗？首 token 不超过 2 秒。", 100, 2, None),
    ("公司 50 个人同时用够不够？", 50, None, None),
    ("最大并发能到多少？每路不低于 15 tokens/s", None, None, 15),
    ("想给 30 个同事用，每人 20 tok/s，能行吗？", 30, None, 20),
    ("这个配置最多可以几个人同时用", None, None, None),
    ("并发 64 的时候首字延迟能控制在 500ms 以内吗？", 64, 0.5, None),
    ("需要支持 200 路并发，TTFT<1s，单卡是否足够？", 200, 1, None),
    ("请帮忙估算一下并发量，要求每秒 25 个 token 以上。", None, None, 25),
]


def report_of(words):
    return diagnose(Case(description=words), shipped())


def answer_to(words):
    return " ".join(sentence["en"] for sentence in report_of(words)["capacity"]["summary"])


@pytest.mark.parametrize(("words", "users", "wait", "speed"), FIRST + MORE)
def test_a_question_gives_targets_and_neither_a_measurement_nor_a_complaint(words, users, wait, speed):
    evidence = assess(Case(description=L40S + words), shipped()).gathered.evidence
    assert tuple(map(evidence.value, TARGETS)) == (users, wait, speed)
    report = report_of(L40S + words)
    assert (report["speed"]["observed"], report["first_token"]["observed"]) == (None, None)
    assert report["verdict"] == "unknown" and report["capacity"]["only_asked"]


@pytest.mark.parametrize(
    ("words", "speed"),
    [
        ("Can it handle 50 users, if I get 45 tok/s now?", 45),
        ("One user gets 45 tok/s, so how many users can it hold?", 45),
        ("单用户 45 tok/s，能支持多少并发？", 45),
        ("Is 9 tok/s normal with 20 users?", 9),
        ("Generation: <1 tok/s", 1),
    ],
)
def test_a_figure_that_was_seen_stays_a_measurement(words, speed):
    assert report_of(L40S + words)["speed"]["observed"] == speed


@pytest.mark.parametrize(("users", "start"), [(4, "Yes"), (25, "Probably yes"), (45, "Probably not"), (300, "No,")])
def test_the_answer_for_a_number_of_users_comes_first(users, start):
    assert answer_to(f"{L40S}Can it serve {users} users with the first token under 1 s?").startswith(start)


@pytest.mark.parametrize(
    ("setup", "cards", "asked"),
    [
        ("RTX 4090, vLLM, Llama 3.1 70B FP16. ", 1, (True, False)),
        ("RTX 3090, vLLM, Qwen2.5-32B. ", 1, (True, True)),
        ("H100，SGLang，Qwen2.5-72B。", 1, (True, True)),
        ("2x RTX 4090, vLLM, Llama 3.1 70B FP16. ", 2, (False, False)),
    ],
)
def test_no_cards_and_no_format_are_assumed_to_make_a_model_fit(setup, cards, asked):
    answer = answer_to(setup + HOW_MANY)
    assert report_of(setup + HOW_MANY)["capacity"]["max_concurrency"] is None
    assert f"does not fit {cards} ×" in answer and ("How many cards" in answer, "their format" in answer) == asked


@pytest.mark.parametrize("setup", ["RTX 3090, vLLM, Qwen2.5-32B AWQ. ", "4x H100, vLLM, Llama 3.1 70B. "])
def test_stated_cards_and_formats_give_an_estimate(setup):
    assert report_of(setup + HOW_MANY)["capacity"]["max_concurrency"] is not None


@pytest.mark.parametrize("between", ["\n", ". "])
@pytest.mark.parametrize("limit", ["--max-num-seqs 4", "--kv-cache-memory-bytes 300m"])
def test_a_plan_for_capacity_drops_the_setting_that_limits_it(limit, between):
    planned = plan(Case(description=between.join(("H100", f"{SERVE} {limit}", HOW_MANY))), shipped())
    assert planned["current"]["command"] == f"{SERVE} {limit}" and planned["options"][0]["command"] == SERVE
    assert planned["options"][0]["max_concurrency"] > 4 * planned["current"]["max_concurrency"]
