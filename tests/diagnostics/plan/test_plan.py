import json
import re

import pytest
from click.testing import CliRunner

from diagnostics.case import Case
from diagnostics.plan import plan
from kb.knowledge import shipped
from tpsdoctor.commands import cli

RAM = "64 GB DDR5-6000, 2 channels"
DENSE = {"gpu": "RTX 4090", "model": "Qwen3-32B", "quantization": "Q4_K_M", "engine": "llama.cpp", "context": 4096}
MIXTURE = "llama-server -m /home/ada/Qwen3-30B-A3B-Q4_K_M.gguf -ngl 20 -c 16384 --port 9000"


def planned(what_if=None, **case):
    return plan(Case(**case), shipped(), what_if)


def first(what_if=None, **case):
    return planned(what_if, **case)["options"][0]


def run(case, *arguments):
    return CliRunner().invoke(cli, ["plan", "-", *arguments], input=json.dumps(case))


def test_it_corrects_the_persons_command_and_keeps_the_rest():
    result = planned(gpu="RTX 4080", ram=RAM, command=MIXTURE)
    best = result["options"][0]
    assert best["command"].endswith("-c 16384 --port 9000 -fit on -fitt 512")
    assert "-ngl" not in best["command"] and "ada" not in json.dumps(result)
    assert best["speed"] > 1.5 * result["current"]["speed"] and best["context"] == 16384


def test_koboldcpp_gets_counts_in_its_own_spelling():
    best = first(gpu="RTX 4080", ram=RAM, command="koboldcpp --model Qwen3-30B-A3B-Q4_K_M.gguf --gpulayers 20")
    assert re.fullmatch(r"koboldcpp --model \S+ --gpulayers 999 --moecpu 1\d", best["command"])


def test_a_server_loses_an_offload_that_it_does_not_need():
    best = first(gpu="RTX 4090", command="vllm serve Qwen/Qwen2.5-7B-Instruct --cpu-offload-gb 4 --port 1")
    assert best["command"] == "vllm serve Qwen/Qwen2.5-7B-Instruct --port 1"


def test_a_fault_that_the_simulation_does_not_know_is_removed_too():
    best = first(gpu="RTX 4090", command="CUDA_LAUNCH_BLOCKING=1 vllm serve Qwen/Qwen2.5-7B-Instruct --enforce-eager")
    assert best["command"] == "vllm serve Qwen/Qwen2.5-7B-Instruct"


def test_a_benchmarks_command_is_not_corrected():
    best = first(gpu="RTX 4090", command="llama-bench -m Qwen3-8B-Q4_K_M.gguf -ngl 10")
    assert best["command"].startswith("llama-server -m <YOUR_MODEL>")


@pytest.mark.parametrize("engine", ["llama.cpp", "vllm"])
def test_vram_that_other_programs_hold_is_left_alone(engine):
    best = first(gpu="H100", other_vram_gb=56, model="Qwen3-8B", quantization="bf16", engine=engine, ram=RAM)
    assert best["fits"] and best["vram_gb"] < 24 and best["vram"]["others"] == 56


def test_a_what_if_is_scaled_from_a_healthy_measurement():
    slower, faster = (first({"gpu": "RTX 5090"}, **DENSE, tokens_per_second=speed) for speed in (33, 42))
    assert faster["speed"] / slower["speed"] == pytest.approx(42 / 33, rel=0.05)
    assert slower["basis"] == "scaled" and slower["speed"] > 33 * 1.3


def test_a_fault_is_not_carried_to_another_card():
    result = planned({"gpu": "RTX 5090"}, **DENSE, tokens_per_second=4)
    assert result["options"][0]["speed"] == first({"gpu": "RTX 5090"}, **DENSE)["speed"]
    assert "fault" in result["notes"][0]["en"]


def test_a_run_from_ram_says_little_about_a_run_on_a_card():
    case = {"gpu": "RTX 3060", "ram": RAM, "command": "llama-server -m Qwen3-32B-Q4_K_M.gguf -ngl 28 -c 4096"}
    speed = planned(**case)["current"]["speed"] * 0.75
    scaled, plain = first({"gpu": "RTX 5090"}, **case, tokens_per_second=speed), first({"gpu": "RTX 5090"}, **case)
    assert scaled["speed"] == pytest.approx(plain["speed"], rel=0.06)


@pytest.mark.parametrize(
    ("what_if", "key", "value"),
    [
        ({"gpu": "2x 3090"}, "gpu", "2 × RTX 3090"),
        ({"gpu_count": "2"}, "gpu", "2 × RTX 4090"),
        ({"gpu": "CPU only"}, "gpu", None),
        ({"model": "Qwen3-8B"}, "format", "Q4_K_M"),
        ({"model": "Qwen3-8B-Q8_0"}, "format", "Q8_0"),
        ({"quantization": "Q3_K_M"}, "format", "Q3_K_M"),
        ({"quantization": "AWQ"}, "engine", "vLLM"),
        ({"engine": "vLLM"}, "format", "awq"),
        ({"context": "32k"}, "context", 32768),
        ({"concurrency": "8"}, "users", 8),
    ],
)
def test_each_what_if_changes_its_part(what_if, key, value):
    case = {"gpu": "RTX 4090", "ram": RAM, "command": "llama-server -m Qwen3-14B-Q4_K_M.gguf -c 4096"}
    assert first(what_if, **case)[key] == value


def test_more_ram_keeps_its_type():
    case = {**DENSE, "gpu": "RTX 3060", "ram": "32 GB DDR4-2400"}
    assert first({"ram": "128 GB"}, **case)["speed"] == first(**case)["speed"] < first({"ram": RAM}, **case)["speed"]


@pytest.mark.parametrize(
    ("question", "what_if"),
    [
        ("What would a 5090 give?", {"gpu": "5090"}),
        ("换成 5090 能多快？", {"gpu": "5090"}),
        ("How much faster would an RTX 5090 be than my 3090?", {"gpu": "RTX 5090"}),
        ("What if I add a second 3090?", {"gpu": "2x 3090"}),
        ("What if I switch to Q8_0 with 32k context?", {"quantization": "Q8_0", "context": "32000"}),
        ("内存加到 128G 会怎么样？", {"ram": "128G"}),
        ("How about 8 users?", {"concurrency": "8"}),
        ("What would make my 3090 faster?", {}),
        ("What would you change for 8B on a 3090?", {}),
        ("Why would a 3090 be this slow?", {}),
        ("换成 Q4_K_M 就变慢了，怎么回事？", {}),
        ("A friend has a 5090.", {}),
    ],
)
def test_a_question_is_a_what_if(question, what_if):
    result = planned(description=f"RTX 3090, llama.cpp, Qwen3-8B Q4_K_M, 110 tok/s. {question}")
    assert result["what_if"] == what_if
    assert (result["current"]["gpu"], result["current"]["format"]) == ("RTX 3090", "Q4_K_M")


def test_a_model_that_fits_nowhere_names_the_smallest_change():
    case = {"gpu": "RTX 3060", "ram": "16 GB DDR4", "model": "DeepSeek-R1", "quantization": "Q4_K_M"}
    result = planned(**case)
    assert not result["options"] and result["current"]["fits"] is False
    size = re.search(r"would fit with (\d+) GB of RAM", result["summary"]["en"])[1]
    assert first({"ram": f"{size} GB"}, **case)["kind"] == "fastest"


def test_a_context_beyond_the_models_own_has_no_plan():
    result = planned(**DENSE | {"context": 10**6})
    assert not result["options"] and "trained for" in result["summary"]["en"]


def test_an_unknown_card_gives_a_range_and_no_command():
    result = planned(**DENSE | {"gpu": "Zorp 9000"})
    (option,) = result["options"]
    assert option["command"] is None and option["speed_range"]["high"] > 5 * option["speed_range"]["low"]
    assert result["missing"][0]["key"] == "gpu"


@pytest.mark.parametrize(("key", "value"), [("ram", None), ("model", "Zorp-33B")])
def test_unknown_ram_or_an_unlisted_model_widens_the_range_and_counts_no_layers(key, value):
    case = {**DENSE, "gpu": "RTX 3060", "ram": RAM}
    known, vague = planned(**case), planned(**case | {key: value})
    widths = [
        one["options"][0]["speed_range"]["high"] / one["options"][0]["speed_range"]["low"] for one in (known, vague)
    ]
    assert widths[1] > widths[0] and [one["key"] for one in vague["missing"]] == [key]
    assert not any(re.search("n-gpu-layers|n-cpu|override", one["command"] or "") for one in vague["options"])


def test_the_terminal_keeps_paths_and_removes_keys():
    printed = run({"gpu": "RTX 4080", "ram": RAM, "command": f"{MIXTURE} --api-key hunter2hunter2"}).stdout
    assert "-m /home/ada/Qwen3" in printed and "hunter2" not in printed and "█" in printed


@pytest.mark.parametrize(
    ("pair", "cause"), [("card=5090", "gpu, gpu_count"), ("gpu", "needs a value"), ("context=lots", "context")]
)
def test_a_bad_what_if_names_its_cause(pair, cause):
    result = run(DENSE, "--what-if", pair)
    assert result.exit_code == 2 and cause in result.output


@pytest.mark.parametrize("case", [{}, {"gpu": "4090"}, DENSE | {"concurrency": 1e9}, DENSE | {"other_vram_gb": 99}])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_thin_or_extreme_cases_are_answered(case, language):
    result = run(case, "--lang", language)
    assert result.exit_code == 0 and "${" not in result.stdout


@pytest.mark.parametrize(("question", "shown"), [("What would a 5090 give?", "With gpu=5090"), ("", "tpsdoctor plan")])
def test_a_report_answers_its_question_or_points_to_the_plan(question, shown):
    text = f"3090, llama.cpp, Qwen3-8B Q4_K_M, 110 tok/s. {question}"
    assert shown in CliRunner().invoke(cli, ["diagnose", "-", "--lang", "en"], input=text).stdout


def test_a_model_that_barely_fits_gets_the_smaller_margin():
    assert first(**DENSE | {"context": 14336})["command"].endswith("--fit on --fit-target 512")


def test_a_person_who_beats_the_plan_is_told_to_keep_their_settings():
    assert "keep your settings" in planned(**DENSE, tokens_per_second=300)["summary"]["en"]


@pytest.mark.parametrize(
    ("gpu", "command", "gone"),
    [
        ("RTX 4090", "OLLAMA_CONTEXT_LENGTH=40960 OLLAMA_NUM_PARALLEL=2 ollama serve", "NUM_PARALLEL=2"),
        ("RTX 3090", "llama-server -m Qwen3-32B-Q4_K_M.gguf -md Qwen3-4B-Q8_0.gguf -ngld 99 -c 12288", "-ngld"),
        ("RTX 3090", "llama-server -m gemma-3-27b-Q4_K_M.gguf -c 65536 --swa-full", "--swa-full"),
        ("RTX 5090", "llama-server -m Qwen3-32B-Q4_K_M.gguf -c 32768 -b 32 -ub 32", "-b 32"),
    ],
)
def test_a_setting_that_only_costs_is_taken_back(gpu, command, gone):
    model = {"model": "qwen3:32b"} if "ollama" in command else {}
    best = first(gpu=gpu, ram=RAM, command=command, prompt_tokens=4000, **model)
    assert best["kind"] == "fastest" and gone not in best["command"]


@pytest.mark.parametrize("what_if", [{}, {"concurrency": "8"}, {"engine": "vllm"}])
def test_only_the_context_option_shortens_the_context(what_if):
    options = planned(what_if, gpu="RTX 4090", ram=RAM, command="llama-server -m Qwen3-32B-Q4_K_M.gguf -c 32768")
    assert {one["context"] >= 32768 for one in options["options"] if one["kind"] != "context"} == {True}


@pytest.mark.parametrize("model", ["Qwen3-Coder-30B-A3B", "Qwen3-30B-A3B-Instruct-2507", "Qwen3-8B-128K"])
def test_an_edition_with_a_longer_context_gets_a_plan(model):
    best = first(gpu="RTX 3090", ram=RAM, model=model, engine="llama.cpp", quantization="Q4_K_M", prompt_tokens=50000)
    assert best["context"] > 50000


def test_no_gain_is_promised_for_an_unchanged_command():
    command = "llama-server -m Qwen3-8B-Q4_K_M.gguf -ngl 99 -c 8192"
    assert "unchanged" in planned(gpu="RTX 4090", command=command, tokens_per_second=20)["summary"]["en"]


def test_another_engine_lists_its_costs_from_the_present_setup():
    options = planned({"engine": "vllm"}, gpu="RTX 4080", ram=RAM, command=MIXTURE)["options"]
    assert "install vLLM" in str(options[0]["costs"])
    assert "download" not in str([one["costs"] for one in options if one["format"] == "Q4_K_M"])


@pytest.mark.parametrize(
    ("limit", "cpu", "asked", "threads"),
    [
        ("", "Ryzen 9 7950X, 16 cores", 64, None),
        ("", "Ryzen 9 7950X, 16 cores", 1, None),
        ("", "Ryzen 9 7950X, 16 cores", 16, "16"),
        ("", None, 24, "24"),
        ("taskset -c 0-3 ", None, 32, "4"),
        ("taskset -c 0-5 ", "Ryzen 9 7950X, 16 cores", 16, "6"),
        ("taskset -c 0-5 ", "Ryzen 9 7950X, 16 cores", 1, "6"),  # the default would be 16
    ],
)
def test_the_threads_fit_the_cores_that_the_engine_may_use(limit, cpu, asked, threads):
    command = f"{limit}llama-server -m Qwen3-8B-Q4_K_M.gguf -c 4096 -t {asked}"
    found = re.search(r" (?:-t|--threads) (\S+)", first(gpu_count=0, cpu=cpu, ram=RAM, command=command)["command"])
    assert (found and found[1]) == threads


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["my RTX 4090 with llama.cpp, Qwen3-8B Q4_K_M"], "The fastest settings"),
        (["4090，llama.cpp 跑 Qwen3-8B Q4_K_M，怎么最快？"], "最快的设置"),
        (["4090，llama.cpp 跑 Qwen3-8B Q4_K_M，怎么最快？", "--lang", "en"], "The fastest settings"),
    ],
)
def test_a_sentence_is_planned_in_its_own_language(arguments, shown):
    printed = CliRunner().invoke(cli, ["plan", *arguments]).stdout
    assert shown in printed and "llama-server" in printed
