"""Figures and names that are easy to misread, and what the report makes of them."""

from pathlib import Path

import pytest

from kb.files.strict_yaml import read_yaml
from tests.diagnostics.reports import causes, report

GROUPS = read_yaml(Path(__file__).with_name("traps.yaml"))
POSTS = {text: want for group in GROUPS.values() for text, want in group.items()}
UNLISTED = "I moved from Ollama to Glimmerd. RTX 3090, Llama 3.1 8B Q4_K_M, {} tok/s."


@pytest.mark.parametrize("text", POSTS)
def test_a_post_is_read(text):
    result = report(description=text)
    found = {name: fact["value"] for name, fact in result["facts"].items()} | {"verdict": result["verdict"]}
    assert {name: found.get(name) for name in POSTS[text]} == POSTS[text]


@pytest.mark.parametrize(("speed", "verdict"), [(110, "unknown"), (150, "normal")])
def test_an_unknown_engine_is_normal_only_near_the_physical_limit(speed, verdict):
    result = report(description=UNLISTED.format(speed))
    assert result["verdict"] == verdict
    assert any("do not know the engine “glimmerd”" in notice["text"]["en"] for notice in result["notices"])


def test_naming_the_engine_inside_clears_the_speed():
    text = UNLISTED.format(110)
    assert report(description=text)["questions"][0]["fact"] == "engine"
    assert report(description=text, answers=[{"question": "engine", "text": "llama.cpp"}])["verdict"] == "normal"


@pytest.mark.parametrize(
    "text",
    [
        "RTX 3090, Ollama, qwen3:14b, 70 tok/s. Each reply shows 'Thought for 38 seconds'.",
        "RTX 3090, Ollama, qwen3:8b, 100 tok/s, but it thinks for 40 seconds before each reply.",
        "4090，ollama，qwen3:32b，36 tok/s，每次显示已深度思考（用时 48 秒）",
        "3060 12G，ollama，deepseek-r1:8b，52 tok/s，回答前要思考 30 秒",
    ],
)
def test_long_thinking_is_a_wait_and_leaves_generation_normal(text):
    result = report(description=text)
    assert (result["verdicts"]["generation"], result["verdicts"]["first-token"]) == ("normal", "slow")
    assert causes(result)[0] == "runaway-generation"


@pytest.mark.parametrize(
    "text",
    [
        "RTX 3090 Ti, llama.cpp, Qwen2.5 7B Q4_K_M, 28 tok/s. The GPU is at 100% and pulls 120 W.",
        "4090，ollama，qwen2.5:14b，15 tok/s，显卡占用 100%，功耗只有 120W",
    ],
)
def test_a_busy_slow_card_that_draws_little_may_be_short_of_power(text):
    assert "power-limit" in causes(report(description=text))[:3]
