"""`tpsdoctor mcp`, called by the SDK's own client."""

import json

import anyio
import pytest
from mcp import Client, StdioServerParameters

from agent.check import Target
from diagnostics.case import Case
from diagnostics.intake import InputError
from kb.knowledge import shipped
from tests.diagnostics.web.hosts.parts import TPSDOCTOR
from tests.engines.paced import PacedServer
from tpsdoctor.assistant.descriptions import MEANINGS, UNLISTED, case_properties
from tpsdoctor.assistant.tools import Tools

ONE_LINE = {"description": "4080, llama.cpp, 7B Q4, only 6 tok/s"}
SETUP = {"gpu": "RTX 4090", "model": "Llama-3.1-8B", "quantization": "Q4_K_M", "tokens_per_second": "6 tok/s"}
COMMAND = "llama-server -m /home/ann/m.gguf -ngl 0 --api-key abc123xyz"


def talk(command, calls, **options):
    """The tools that a server lists, and its result for each call."""

    async def session():
        async with Client(StdioServerParameters(command=command[0], args=command[1:], **options)) as client:
            return (await client.list_tools()).tools, {name: await client.call_tool(*calls[name]) for name in calls}

    with anyio.from_thread.start_blocking_portal() as portal:  # Playwright may hold this thread's event loop
        return portal.call(session)


@pytest.fixture(scope="module")
def session():
    calls = {
        "one line": ("diagnose", ONE_LINE),
        "command": ("diagnose", SETUP | {"command": COMMAND}),
        "vague": ("diagnose", {"description": "my ollama is slow"}),
        "plan": ("plan", {"gpu": "RTX 3060 12GB", "model": "Qwen3-8B", "engine": "llama.cpp"}),
        "what if": (
            "plan",
            {"gpu": "RTX 3060 12GB", "model": "Qwen3-8B", "engine": "llama.cpp", "what_if": {"gpu": 5090}},
        ),
        "check": ("check", {}),
        "typo": ("diagnose", {"gpus": "4090"}),
        "unknown what-if": ("plan", SETUP | {"what_if": {"colour": "red"}}),
        "address": ("check", {"url": "http://127.0.0.1:1"}),
        "load test": ("capacity", {}),
    }
    with PacedServer(tokens_per_second=400, metrics=True) as engine:
        return talk([*TPSDOCTOR, "mcp", "--url", engine.url], calls)


@pytest.fixture
def answers(session):
    return {name: result.structured_content for name, result in session[1].items()}


def test_every_key_of_a_case_is_listed_with_a_type():
    listed = case_properties()
    assert {*listed, *UNLISTED} == set(Case.model_fields) >= set(MEANINGS)
    assert all("type" in field for field in listed.values())
    assert "$ref" not in json.dumps(listed)


@pytest.mark.parametrize(
    ("tool", "arguments", "key", "help"),
    [
        ("diagnose", {"gpu_name": "4090"}, "gpu_name", 'mean "gpu"?'),
        ("diagnose", {"gpu_cuont": 2}, "gpu_cuont", 'mean "gpu_count"?'),
        ("diagnose", {"tps": 6}, "tps", 'mean "tokens_per_second"?'),
        ("diagnose", {"tokensPerSecond": 6}, "tokensPerSecond", 'mean "tokens_per_second"?'),
        ("diagnose", {"quant": "Q4"}, "quant", 'mean "quantization"?'),
        ("diagnose", {"ttft": 3}, "ttft", 'mean "ttft_seconds"?'),
        ("diagnose", {"speed": 6}, "speed", "valid: description, symptoms, gpu,"),
        ("diagnose", {"answers": [{"question": "log", "txt": "a"}]}, "answers.0.txt", 'mean "text"?'),
        ("plan", {"whatif": {"gpu": "5090"}}, "whatif", 'mean "what_if"?'),
        ("plan", SETUP | {"what_if": {"context_length": 8192}}, "context_length", 'mean "context"?'),
    ],
)
def test_an_unknown_key_is_named_with_the_nearest_valid_one(tool, arguments, key, help):
    with pytest.raises(InputError) as refused:
        getattr(Tools(shipped(), "en", Target()), tool)(arguments)
    assert f'"{key}"' in refused.value.reason.words("en") and help in refused.value.reason.words("en")
    assert f"“{key}”" in refused.value.reason.words("zh")


@pytest.mark.slow
class TestOverStandardStreams:
    def test_there_are_three_tools(self, session):
        assert [tool.name for tool in session[0]] == ["diagnose", "plan", "check"]

    def test_a_one_line_case_gets_a_short_answer(self, session, answers):
        text = session[1]["one line"].content[0].text
        assert json.loads(text) == answers["one line"]
        assert (answers["one line"]["verdict"], answers["one line"]["causes"][0]["cause"]) == ("slow", "running-on-cpu")
        assert len(session[1]["one line"].model_dump_json(exclude_none=True).encode()) < 4000

    def test_the_corrected_command_keeps_its_path_and_loses_its_key(self, answers):
        assert "/home/ann/m.gguf" in answers["command"]["command"]
        assert "-ngl 0" not in answers["command"]["command"]
        assert "abc123xyz" not in json.dumps(answers["command"])

    def test_an_open_case_gets_a_question(self, answers):
        assert answers["vague"]["verdict"] == "unknown"
        assert answers["vague"]["question"]["steps"][0]["text"]

    def test_a_faster_card_gives_a_faster_plan(self, answers):
        assert answers["plan"]["options"][0]["command"].startswith("llama-server")
        assert answers["what if"]["options"][0]["speed"] > 2 * answers["plan"]["options"][0]["speed"]

    def test_check_measures_the_users_engine(self, answers):
        assert answers["check"]["speed"]["observed"] == pytest.approx(400, rel=0.3)

    @pytest.mark.parametrize(
        ("call", "named"),
        [
            ("typo", '"gpus" is not an argument of diagnose. Did you mean "gpu"?'),
            ("unknown what-if", "quantization"),
            ("address", 'no arguments, so leave out "url"'),
            ("load test", 'no tool "capacity". The tools are: diagnose'),
        ],
    )
    def test_a_bad_call_is_told_why(self, session, call, named):
        assert session[1][call].is_error
        assert named in session[1][call].content[0].text
