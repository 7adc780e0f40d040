"""The figures on the first screen agree with its verdict and its fix."""

from diagnostics.render.outline import figures
from diagnostics.render.outline.first_screen import first_screen
from tests.diagnostics.reports import report


def test_the_gain_of_this_model_is_not_shown_above_the_advice_to_take_another():
    setup = {"gpu": "RTX 4070", "engine": "ollama", "model": "Qwen2.5-72B", "quantization": "Q4_K_M"}
    too_large = report(setup, tokens_per_second=1)
    assert "fits completely" in too_large["checklist"][0]["fixes"][0]["text"]["en"]
    assert figures.gain(too_large["checklist"][0], too_large, "en") == ""
    fitting = report(setup, model="Qwen2.5-7B", tokens_per_second=9, log="offloaded 10/29 layers to GPU")
    assert "once fixed" in figures.gain(fitting["checklist"][0], fitting, "en")


def test_a_slow_format_that_gives_its_expected_speed_is_shown_beside_the_best_speed():
    result = report(description="Mistral 7B in transformers with load_in_8bit=True gives 8 tok/s on my RTX 3090.")
    assert result["verdict"] == "slow" and result["speed"]["observed"] >= result["speed"]["low"]
    chart = next(part for part in first_screen(result, "en") if "measured" in str(vars(part)))
    assert "best" in str(vars(chart))
