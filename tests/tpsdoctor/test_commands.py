import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from diagnostics.rule_checks.accuracy import regression_set
from kb.files.strict_yaml import DATA
from tests.diagnostics.reports import LLAMA_CPP, report
from tpsdoctor.commands import cli

SLOW = {**LLAMA_CPP, "tokens_per_second": 7}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, "utf-8")
        return CliRunner().invoke(cli, arguments, input=stdin)

    return run


def test_standard_input_gives_the_report_of_the_library(run):
    result = run("diagnose", "-", "--json", stdin=json.dumps(SLOW))
    assert (result.exit_code, json.loads(result.stdout)) == (0, report(SLOW))


def test_several_files_form_one_case_whatever_their_names(run):
    result = run("diagnose", "a.log", "b.json", "--json", a_log=json.dumps(SLOW), b_json="offloaded 9/33 layers to GPU")
    assert json.loads(result.stdout)["checklist"][0]["cause"] == "partial-cpu-offload"


def test_a_batch_keeps_its_order_and_marks_a_bad_line(run):
    lines = [json.dumps({"input": SLOW, "id": 1}), '{"tokens_per_second": -1}', "{", "", "{}"]
    result = run("diagnose", "cases.jsonl", "--json", cases_jsonl="\r\n".join(lines))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 2
    assert [answer.get("verdict") for answer in answers] == ["slow", None, None, "unknown"]
    assert "tokens_per_second" in answers[1]["error"]


@pytest.mark.parametrize(("name", "is_hinted"), [("L40S", True), ("llama.cpp", True), ("absent.log", False)])
def test_a_lone_word_is_told_how_to_add_words(run, name, is_hinted):
    result = run("diagnose", name)
    assert (result.exit_code, "two or more in quotes" in result.stderr) == (2, is_hinted)


def test_a_missing_file_is_named(run):
    result = run("diagnose", "absent.log")
    assert (result.exit_code, "absent.log: No such file" in result.stderr) == (2, True)


def test_other_rules_give_another_report(run):
    rule = str(DATA / "rules" / "thermal-throttle.yaml")
    result = json.loads(run("diagnose", "-", "--json", "--rules", rule, stdin=json.dumps(SLOW)).stdout)
    assert [item["cause"] for item in result["checklist"]] == ["thermal-throttle"]
    assert result["rules_revision"] != report()["rules_revision"]


def test_evaluate_scores_and_lists_the_wrong_cases(run):
    cases = [
        {"id": "hit", "input": SLOW, "expect": {"verdict": "slow", "causes": ["running-on-cpu"]}},
        {"id": "alarm", "input": SLOW, "expect": {"verdict": "normal"}},
        {"id": "miss", "input": {**SLOW, "tokens_per_second": 110}, "expect": {"verdict": "slow", "causes": ["x"]}},
    ]
    score = json.loads(run("evaluate", "c.jsonl", "--json", c_jsonl="\n".join(map(json.dumps, cases))).stdout)
    assert [score[name] for name in ("top_1", "false_alarms", "misses")] == [
        {"count": 1, "of": 2},
        {"count": 1, "of": 1},
        {"count": 1, "of": 2},
    ]
    assert [wrong["id"] for wrong in score["wrong"]] == ["alarm", "miss"]
    printed = run("evaluate", "c.jsonl").stdout
    assert "50% (1 of 2)" in printed and "not the accuracy" not in printed


@pytest.mark.slow
def test_evaluate_says_that_a_score_on_training_cases_is_not_the_accuracy(run):
    seen = regression_set()[0].model_dump_json(exclude_defaults=True)
    assert "not the accuracy: 1 of these 1 cases" in run("evaluate", "c.jsonl", c_jsonl=seen).stdout
    assert json.loads(run("evaluate", "c.jsonl", "--json").stdout)["training_cases"] == 1


def test_evaluate_names_a_case_without_an_answer(run):
    result = run("evaluate", "c.jsonl", c_jsonl='{"input": {}}')
    assert (result.exit_code, "case 1: expect" in result.stderr) == (2, True)


def test_a_diagnosis_loads_no_server_library():
    program = (
        "import sys, tpsdoctor.commands.diagnose; print({'django', 'celery', 'httpx', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("compare a.json a.json --lang zh", "a.json：这不是 agent 报告"),
        ("diagnose a.json --rules bad.yaml --lang zh", "无法使用这些规则：\nbad.yaml: 第 2 行: YAML 有误"),
        ("diagnose bad.jsonl --lang zh", "“gpu_count”：必须是"),
        ("diagnose bad.jsonl a.json --lang zh", "bad.jsonl 是一批案例"),
        ("compare b.json a.json --lang zh", "b.json：没有这个文件"),
    ],
)
def test_refusals_follow_the_chosen_language(run, arguments, words):
    result = run(*arguments.split(), a_json="{}", bad_yaml="id: a\n\tb: c", bad_jsonl='{"gpu_count": "x"}')
    assert result.exit_code == 2 and words in result.output


def test_an_empty_file_is_refused_unless_another_has_content(run):
    result = run("diagnose", "a.log", a_log="\ufeff\r\n")
    assert result.exit_code == 2 and "a.log: The file is empty." in result.output
    assert run("diagnose", "a.log", "b.json", b_json=json.dumps(SLOW)).exit_code == 0


def test_evaluate_refuses_in_the_locales_language(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert "a.jsonl 中没有案例" in run("evaluate", "a.jsonl", a_jsonl="\n").output
    assert "b.jsonl 的第 1 个案例" in run("evaluate", "b.jsonl", b_jsonl="{}").output
