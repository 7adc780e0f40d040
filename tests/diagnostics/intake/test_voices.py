from diagnostics.intake import clean, cut, lines


def test_a_thread_is_cut_by_voice_and_time():
    thread = cut(
        "### What is wrong?\n\nHi all, it is **slow**. Why?\n\nllama-cli -m a.gguf –ngl 0\n\n"
        "Have you tried -ngl 99?\n\nUpdate: it is fast now."
    )
    assert [(run.words, run.output) for run in thread.runs] == [
        ("it is slow. Why?", "llama-cli -m a.gguf -ngl 0"),
        ("it is fast now.", ""),
    ]
    assert "–ngl 0" in thread.runs[0].typed
    assert thread.replies == "Have you tried -ngl 99?"


def test_code_keeps_what_looks_like_a_forums_marks():
    code = '# load the model\nm = load(*args, **options)\n# run it\ny = a**2 + _b_c\np = "C:\\_m\\x –y"'
    assert cut(code).runs[0].text == code


def test_the_middle_of_a_huge_paste_is_kept(monkeypatch):
    monkeypatch.setattr(lines, "END_LINES", 3)
    log = "\n".join(f"load_tensors: line {number}" for number in range(20))
    (run,) = cut(f"It is slow.\n{log}\nWhy?").runs
    assert (run.words, run.output) == ("It is slow.\n\nWhy?", clean(log))


def test_a_long_broken_log_is_shortened_for_the_corrected_command_and_the_command_is_kept():
    log = ("INFO 01-02 03:04:05 a.py:1] step\n" * 50 + "  warnings.warn(message)\n") * 200
    run = cut(f"{log}vllm serve m \\\n  --enforce-eager").runs[0]
    assert run.typed.endswith("vllm serve m \\\n  --enforce-eager\n") and len(run.typed) < len(log) / 5
    assert run.output.count("] step") == 10_000
