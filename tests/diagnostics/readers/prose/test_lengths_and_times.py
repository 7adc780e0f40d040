import pytest

from tests.diagnostics.readers.prose.test_descriptions import facts_in

PROMPT, ANSWER = "request.prompt_tokens", "request.output_tokens"
WHOLE, FIRST = "request.seconds", "first_token.seconds"


@pytest.mark.parametrize(
    ("text", "prompt", "answer"),
    [
        ("I paste a 14k token lease agreement.", 14000, None),
        ("The transcript is roughly 9,000 tokens.", 9000, None),
        ("Summarising a 2000 word article is slow.", 2600, None),
        ("We send 30 to 50 thousand tokens.", 40000, None),
        ("贴了四万 token 的日志进去", 40000, None),
        ("输入两万多 token，输出三百多 token", 20000, 300),
        ("输入 3k 输出 400", 3000, 400),
        ("3k 输入 400 输出", 3000, 400),
        ("让它写一份 2000 字的方案", None, 2000),
        ("It needs 50 s for 120 tokens.", None, 120),
        ("It returned 8,000 characters.", None, 2000),
        ("Prefill for 5k tokens takes 4 s.", 5000, None),
        ("A 500 token prompt is quick, and a 12k token prompt is not.", 12000, None),
        ("I attach a 30 page report and wait 50 s for the first word.", 15000, None),
        ("My RAG has a 300 page manual, and the first word takes 9 s.", None, None),
        ("I send 2,000 prompts.", None, None),
        ("Sampling 100 completions is slow.", None, None),
        ("The inputs are 4000 px wide.", None, None),
        ("The page at localhost:8080 answers at once.", None, None),
        ("The cache holds 90k tokens, and the first token takes 20 s.", None, None),
        ("At 15k tokens each turn takes 30 s to start.", None, None),
    ],
)
def test_a_length_is_that_of_the_prompt_or_of_the_answer(text, prompt, answer):
    found = facts_in(text)
    assert (found.get(PROMPT), found.get(ANSWER)) == (prompt, answer)


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("The benchmark takes 55 minutes.", {}),
        ("It takes 30 minutes for 200 questions.", {}),
        ("The agent needs 15 minutes to fix a bug.", {}),
        ("跑完测试集要四十分钟", {}),
        ("The benchmark takes 3 minutes per question.", {WHOLE: 180}),
        ("Indexing takes 40 minutes, and one answer takes 12 s.", {WHOLE: 12}),
        ("Startup takes 4 minutes.", {"time.load_seconds": 240}),
        ("The first reply after startup takes 2 minutes.", {WHOLE: 120}),
        ("It thought for 48 seconds.", {"time.thinking_seconds": 48}),
        ("回答一次要 90 秒，光思考就要 70 秒", {WHOLE: 90, "time.thinking_seconds": 70}),
        ("带思考的模型回答一次要五分钟", {WHOLE: 300}),
        ("A reply takes a minute and a half.", {WHOLE: 90}),
        ("首字要等两分多钟", {FIRST: 120}),
        ("Reading a 9k prompt takes 80 s.", {FIRST: 80}),
        ("The first token takes 9 s. The search takes 0.3 s.", {FIRST: 9}),
        ("Prefill on two 3090s is slow.", {}),
    ],
)
def test_a_time_is_read_for_what_it_covers(text, times):
    found = facts_in(text)
    assert {fact: found[fact] for fact in found if fact in (WHOLE, FIRST) or fact.startswith("time.")} == times
