"""Separates an engine's latest start from the earlier ones in a paste, so that their warnings no longer count."""

from diagnostics.intake.line_kinds import COMMAND, SOURCE
from kb.language.patterns import regex

# Each is printed once, among the first lines of a start.
OPENINGS = (
    'msg="server config"',
    "server config env=",
    "vLLM API server version",
    "non-default args: {",
    "server_args=",
    "log_info: verbosity",
    "main: llama backend init",
    "main: loading model",
    "Welcome to KoboldCpp",
)
# What an engine prints before that.
PREAMBLE = regex(
    r"^$|ggml_\w+:|Device \d+:|load_backend:|^warning:|build(?:_info)?\s?[:=]|system.info|^main: "
    r"(?:binding|HTTP|n_par|sett)"
    r"|\[(?:api_)?utils\.py:|detected platform|^\S*\s*\[?(?:srv|common_init)\W+(?:init|main)"
)
MOST_PREAMBLE = 25  # lines


def latest_and_earlier(text: str) -> tuple[str, str]:
    """The text without its earlier starts, and those. A launch command goes with them if the latest has its own."""
    opening = next((mark for mark in OPENINGS if mark in text), None)
    if opening is None or (first := text.find(opening)) == (last := text.rfind(opening)):
        return text, ""
    end = _start_of(text, last, with_command=True)
    start = _start_of(text, first, with_command=end < _start_of(text, last, with_command=False))
    return (text[:start] + text[end:], text[start:end]) if start < end else (text, "")


def _start_of(text: str, position: int, with_command: bool) -> int:
    start = text.rfind("\n", 0, position) + 1
    for _ in range(MOST_PREAMBLE):
        above = text.rfind("\n", 0, max(start - 1, 0)) + 1
        line = text[above:start][:400].strip()
        if not (start and (PREAMBLE.search(line) or (with_command and (COMMAND.match(line) or SOURCE.match(line))))):
            break
        start = above
    return start
