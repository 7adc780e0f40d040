"""Words that a template, a forum or another person wrote are not the poster's. The poster's own words all stay."""

import pytest

from diagnostics.intake import cut

POST = "RTX 4070, ollama, gemma3:12b, 48 tok/s?"


def own(paste):
    return "\n".join(run.text for run in cut(paste).runs)


@pytest.mark.parametrize(
    "hint",
    [
        '**Short description (for example "70B is at 1 tok/s on a P40")**',
        "## How slow is it? (e.g. 1 tok/s on a P40)",
        "### 现象(比如:P40 过热,只有 1 tokens/s)",
        "### Hardware\n\n_e.g. P40, 1 tok/s_",
        "Always state your card, such as a P40, and whether it overheats.",
        "Tell us the speed, e.g. 1 tok/s on a P40.",
        "Please list your hardware.\nExample:\n- GPU: P40\n- Speed: 1 tok/s",
        "求助帖务必写明显卡（如 P40 24G）和速度，否则删帖。",
        "發文請註明顯示卡（例如 P40）。",
        "Posts that lack the card (e.g. P40) will be removed.",
        'A useful report says: "my P40 gives 1 tok/s".',
        "Stickied by the mods: a P40 is too old for this.",
        "| Item | Example | Answer |\n|---|---|---|\n| GPU | P40 | |",
        "【吧规】禁止出售 P40 等矿卡",
        "Forum rules:\n1. No P40 sales\n2. No threads about 1 tok/s",
    ],
)
def test_an_example_in_a_request_is_not_the_posters(hint):
    text = own(f"{hint}\n\n{POST}")
    assert POST in text and "P40" not in text and "1 tok" not in text


@pytest.mark.parametrize("around", ["{}", "### Problem\n\n{}\n\n### Logs\n\nnone"])
@pytest.mark.parametrize(
    "words",
    [
        "any model, e.g. qwen3:8b, gives 3 tok/s",
        "Any model (e.g. qwen3:8b) gives 3 tok/s",
        "Models (e.g. qwen3:8b) run at 3 tok/s",
        "Every model is slow (for example qwen3:8b at 3 tok/s)",
        "Models, e.g. qwen3:8b, crawl at 3 tok/s",
        "Generation speed collapses (e.g. qwen3:8b, 3 tok/s)",
        "Speed: terrible (e.g. 3 tok/s for qwen3:8b)",
        "Speed: 3 tok/s (looks like qwen3:8b spills)",
        "For example, qwen3:8b gives 3 tok/s",
        "模型(如 qwen3:8b)速度 3 tok/s",
        "It crawls.\nFor example, qwen3:8b gives 3 tok/s",
        "Model: any (e.g. qwen3:8b), 3 tok/s",
        "Please explain why small models, such as qwen3:8b, give 3 tok/s",
        "所有模型都很慢(比如 qwen3:8b 只有 3 tok/s)",
        "请提供一些优化模型的建议,例如 qwen3:8b 只有 3 tok/s",
        "# Slow with all models (e.g. qwen3:8b at 3 tok/s)",
    ],
)
def test_the_posters_own_example_counts(words, around):
    text = own(around.format(words))
    assert "qwen3:8b" in text and "3 tok/s" in text


@pytest.mark.parametrize(
    "line",
    [
        "GPU (e.g. P40): RTX 4070",
        "- GPU: [e.g. P40] RTX 4070",
        "### Card\n(e.g. P40) RTX 4070",
        "GPU: RTX 4070 (e.g. P40)",
        "**Card (like a P40):** RTX 4070",
        "Please name your GPU, e.g. P40: RTX 4070",
        "Please name your GPU (e.g. P40). RTX 4070",
        "What GPU do you have (e.g. P40)? RTX 4070",
        "显卡型号（如 P40）：RTX 4070",
        "请填写显卡，例如 P40：RTX 4070",
    ],
)
def test_a_value_typed_after_a_hint_counts(line):
    assert "RTX 4070" in own(line) and "P40" not in own(line)


@pytest.mark.parametrize(
    "label",
    [
        "3楼 阿强：",
        "#3楼 阿强: ",
        "阿强（3楼）：",
        "沙发 阿强：",
        "【3楼】阿强：",
        "3L 阿强：",
        "3楼 ",
        "#3 ana: ",
        "阿强 回复 楼主：",
    ],
)
def test_a_floor_with_a_name_is_a_reply(label):
    thread = cut(f"楼主：{POST}\n\n{label}P40 只有 1 tok/s")
    assert [run.text for run in thread.runs] == [POST] and "P40" in thread.replies


def test_the_poster_is_known_by_name_on_a_later_floor():
    text = own(f"1楼 小李：{POST}\n2楼 阿强：P40 只有 1 tok/s\n3楼 小李：驱动是 550")
    assert "550" in text and "P40" not in text


def test_a_signatures_machine_is_not_the_one_judged():
    assert own(f"{POST}\n\n-- \nNAS: P40") == POST
    assert "P40" not in own("gemma3:12b gives 4 tok/s\n\n-- \nNAS: P40")


def test_escapes_line_breaks_and_a_struck_out_figure_in_one_line():
    paste = r"GPU: **RTX&nbsp;4070**<br/>Engine: llama\.cpp \(CUDA\)<br>Llama\-3\.1\-8B Q5\_K\_S<br>~~7 t/s~~ 70\.5 t/s"
    assert own(paste) == "GPU: RTX 4070\nEngine: llama.cpp (CUDA)\nLlama-3.1-8B Q5_K_S\n70.5 t/s"


@pytest.mark.parametrize(
    "command", [r"llama-cli -ot blk\.1\.ffn=CPU", r"llama-cli -m C:\me\.cache\a.gguf", r"llama-cli -m a\ \(1\).gguf"]
)
def test_a_commands_backslashes_stay(command):
    assert own(command) == command


@pytest.mark.parametrize("byline", ["triage[bot] commented 3 days ago", "AutoModerator"])
def test_a_bot_never_opens_a_thread(byline):
    assert own(f"Slow on my 4070?\n\n{byline}\n\nA P40 gives 1 tok/s.") == "Slow on my 4070?"


def test_hints_are_found_at_both_ends_of_a_long_log():
    log = "load_tensors: a line\n" * 1000
    text = own(f"GPU (e.g. P40): RTX 4070\n{log}\nSpeed (e.g. 1 tok/s): 48 tok/s")
    assert text == f"GPU: RTX 4070\n{log}\nSpeed: 48 tok/s"
