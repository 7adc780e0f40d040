import pytest

from diagnostics.render.outline.charts import WIDTH, wait_chart
from tests.diagnostics.reports import LLAMA_CPP, causes, report

VERBOSE = """total duration:       14.5s
load duration:        8s
prompt eval count:    600 token(s)
prompt eval duration: 1.5s
prompt eval rate:     400.00 tokens/s
eval count:           250 token(s)
eval duration:        5s
eval rate:            50.00 tokens/s"""
LAPTOP = {"gpu": "Apple M1", "model": "Llama-3-8B", "quantization": "Q4_K_M", "engine": "llama.cpp"}


def parts(result):
    return {part["part"]: part["seconds"] for part in result["wait"]["parts"]}


def test_the_engines_own_timings_are_the_parts():
    result = report(log=VERBOSE)
    assert parts(result) == {"loading": 8, "prompt": 1.5, "generation": 5}
    assert result["wait"]["note"] is None


def test_what_the_person_waits_beyond_the_engines_total_is_outside_it():
    result = report(log=VERBOSE, total_seconds=60)
    assert parts(result)["outside"] == 45.5
    assert (result["verdict"], causes(result)[0]) == ("slow", "application-overhead")


def test_a_stated_time_shorter_than_the_timings_is_another_request():
    assert report(log=VERBOSE, total_seconds=3)["wait"]["seconds"] == 14.5


def test_an_image_is_taken_out_of_the_prompts_time():
    log = """image processed in 9000 ms
prompt eval time = 10000.00 ms / 500 tokens (20.00 ms per token, 50.00 tokens per second)
       eval time = 2000.00 ms / 100 tokens (20.00 ms per token, 50.00 tokens per second)"""
    result = report(log=log)
    assert parts(result) == {"images": 9, "prompt": 1, "generation": 2}
    assert causes(result)[0] == "image-input"


@pytest.mark.parametrize("seconds", [2, 5, 20, 90, 2000])
@pytest.mark.parametrize("description", ["", "The model is thinking.", "I use Cline.", "I send one photo."])
def test_the_parts_add_up_to_the_wait(seconds, description):
    result = report(LAPTOP, total_seconds=seconds, description=description)
    assert sum(parts(result).values()) == pytest.approx(seconds, rel=0.03)
    assert {len(drawing) for drawing, _, _ in wait_chart(result["wait"], "zh").rows} == {WIDTH}


def test_the_kind_of_work_sets_the_typical_lengths():
    chat, agent = (parts(report(LAPTOP, total_seconds=100, description=text)) for text in ("", "I use Cline."))
    assert chat["generation"] > chat["prompt"]
    assert agent["prompt"] > agent["generation"]


def test_a_wait_that_the_hardware_explains_is_normal_only_with_a_known_setup():
    assert report(LAPTOP, total_seconds=20)["verdict"] == "normal"
    assert report(LAPTOP, total_seconds=20, engine=None, quantization=None)["verdict"] == "unknown"
    assert report(LAPTOP, total_seconds=10, engine="ollama")["verdict"] == "unknown"  # it may be loading the model
    assert report(LAPTOP, total_seconds=20, description="The model is thinking.")["verdict"] != "normal"


def test_a_wait_that_no_usual_answer_explains_is_slow():
    result = report(LLAMA_CPP, total_seconds=90)
    assert result["verdict"] == "slow"
    assert parts(result)["unexplained"] > 60


@pytest.mark.parametrize(
    "case", [{"total_seconds": 30}, LLAMA_CPP, LLAMA_CPP | {"total_seconds": 30, "concurrency": 8}]
)
def test_there_is_no_account_without_a_time_and_a_speed_of_one_request(case):
    assert report(case)["wait"] is None


def test_a_stated_thinking_time_is_a_part():
    result = report(LAPTOP, description="One answer takes 100 s. It thinks for 80 seconds.")
    assert parts(result)["thinking"] == 80
    assert causes(result)[0] == "runaway-generation"


@pytest.mark.parametrize(
    "description",
    ["I paste an 8k token lease and wait 90 s for the first word.", "贴了一份八千字的合同，要等 90 秒才开始输出"],
)
def test_a_first_token_that_the_prompts_length_explains_is_normal(description):
    result = report(LAPTOP, description=description)
    assert (result["verdict"], causes(result)[0]) == ("normal", "long-prompt")


@pytest.mark.parametrize(
    "description", ["I use Cline.", "Each turn has to wait.", 'The model is this slow even for "hi".']
)
def test_a_prompt_that_the_person_did_not_choose_is_not_normal(description):
    assert report(LAPTOP, prompt_tokens=8000, ttft_seconds=90, description=description)["verdict"] == "slow"


def test_a_wait_for_a_prompt_of_unknown_length_has_a_range_and_no_expected_time():
    long, plain = (report(LAPTOP, ttft_seconds=90, description=text) for text in ("I paste a long document.", ""))
    assert long["first_token"]["expected"] is None
    assert "unexplained" not in parts(long)
    assert (plain["verdict"], plain["first_token"]["expected"]) == ("slow", None)
    assert parts(plain)["unexplained"] > 30


def test_a_short_prompt_is_not_blamed_for_a_long_wait():
    result = report(LLAMA_CPP, prompt_tokens=800, ttft_seconds=30, description="It is a RAG app.")
    assert result["verdict"] == "slow"
    assert causes(result)[0] != "long-prompt"


def test_an_output_limit_alone_is_no_sign_of_an_endless_answer():
    result = report(LLAMA_CPP, description="It is slow. I set max_new_tokens to 256.")
    assert "The description brings up" not in str(result["checklist"])
