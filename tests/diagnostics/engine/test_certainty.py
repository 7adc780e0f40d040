"""The report is no surer than its evidence, and its summary agrees with its checklist."""

from diagnostics.render.outline import opening
from tests.diagnostics.reports import report

HEALTHY = "RTX 4090, llama.cpp, Llama-3.1-8B Q4_K_M, 130 tok/s."


def test_a_mention_alone_makes_nothing_likely():
    result = report(description="My answers are slow. I wonder if the sampler or top k matters here.")
    assert {item["status"] for item in result["checklist"]} == {"possible"}


def test_a_guessed_shape_gives_a_question():
    assert report(description=HEALTHY)["verdict"] == "normal"
    assert report(description=HEALTHY.replace("Llama-3.1-8B", "Zorblax-9B"))["verdict"] == "unknown"


def test_stop_tuning_does_not_stand_above_a_fault():
    result = report(description=HEALTHY + "\nCUDA_LAUNCH_BLOCKING=1 llama-server -m Llama-3.1-8B-Q4_K_M.gguf -ngl 99")
    assert any(item["status"] == "confirmed" for item in result["checklist"])
    assert "Stop tuning" not in result["summary"]["en"]


def test_a_cause_that_is_only_likely_is_not_near_certain_and_gets_a_question():
    result = report(description="After updating ollama, gemma3:12b dropped from 48 to 11 tok/s on my RTX 4080.")
    assert result["checklist"][0]["status"] == "likely"
    assert result["checklist"][0]["probability"] <= 0.8
    assert any("placement" in question["topics"] for question in result["questions"])


def test_a_former_card_is_not_judged_and_the_first_screen_names_the_present_one():
    result = report(description="My 4090 died, so I use a 3060 12GB. ollama llama3.1:8b, 55 tok/s. ok?")
    assert result["verdict"] == "normal"
    assert "RTX 3060; Llama-3.1-8B" in str(list(opening.verdict(result, "en")))


def test_a_model_that_is_too_large_is_called_so_when_its_speed_is_as_expected():
    result = report(description="4060 8G, ollama, deepseek-r1:32b, 3 tok/s")
    assert result["verdict"] == "slow"
    assert "does not fit" in result["summary"]["en"]


def test_the_words_of_a_complaint_do_not_outrank_a_proof():
    told = "vLLM gives 20 tok/s with Qwen2.5-14B AWQ on my 3090. Ollama is much faster, and this model is new in vLLM."
    result = report(description=told, log="you specified quantization=awq explicitly, so forcing awq.")
    assert result["checklist"][0]["cause"] == "slow-quant-kernel"


def test_a_complaint_of_two_words_gets_the_commonest_causes():
    first = report(description="ollama is slow")["checklist"][0]
    assert first["score"]["wording"] > 0 and first["status"] == "possible"


def test_running_on_the_cpu_is_no_fault_where_no_machine_has_a_gpu():
    for told in ("Both boxes are slow, and neither has a GPU.", "This server lacks a graphics card and is slow."):
        result = report(description=told, log="load_tensors: offloaded 0/29 layers to GPU")
        assert "running-on-cpu" in {one["cause"] for one in result["ruled_out"]}


def test_a_librarys_warning_says_nothing_about_the_engines_build():
    result = report(description="llama.cpp is slow on my Mac. bitsandbytes says it was compiled without GPU support.")
    assert "build.has_gpu" not in result["facts"]
