"""Finds the parts of a paste that the user will copy back: the command, its variables and its settings."""

import re
from collections.abc import Iterator

from diagnostics.advice.rewrite.pairs import is_written
from diagnostics.advice.rewrite.quoting import open_quote
from diagnostics.advice.rewrite.variables import own_lines
from diagnostics.intake.line_kinds import QUOTED, is_sentence
from diagnostics.intake.original import Span
from diagnostics.readers.commands import context
from diagnostics.readers.commands.launches import Launch
from diagnostics.readers.commands.mentions import SCRIPT
from diagnostics.readers.commands.options import ENGLISH, SWITCH
from diagnostics.readers.commands.pairs import Pair
from diagnostics.readers.commands.paste import Paste
from diagnostics.readers.commands.words import CONTINUATION, MAX_COMMAND, TEXT_FLAG, closing_quote, shell_words
from kb.language.patterns import regex

DIRECTIVE = regex(r"(?:ExecStart=|CMD |ENTRYPOINT ).*")
PROMPT = regex(r"(?:\([\w.-]+\) )?(?:\S*@[^\n$#]{0,200}[$#] ?|(?:PS )?[A-Z]:\\[^\n>]*> ?|[$%] )?[ \t]*")
PREPARATION = r"(?:export |set |\$env:|cd |source |\. |conda activate |ulimit |unset )"
PREPARING_LINE = regex(rf"[ \t]*{PREPARATION}.*")
# Other commands before ours on its line: `cd app && `, `cat prompt.txt | `.
COMMANDS_BEFORE = regex(
    rf"(?:{PREPARATION}|(?:cat|echo|printf|type) |[A-Z_]+=|\.?/).*(?:;|&|\|)(?:\s|[\\^`]\n)*", re.DOTALL
)
# Programs that run our command elsewhere. Without them, the corrected command would run in the wrong place.
CARRIER = regex(r"(?:sudo )?(?:ssh|wsl|tmux|screen|(?:docker|podman|kubectl)(?: compose)? exec|(?:ba|z)?sh -l?c) ")
OPERATOR = regex(
    rf"(?:[ \t]|{CONTINUATION})*+(?:(?P<comment>(?<=\s)#.*)|(?P<join>[\d*]?>&\d)"
    r"|(?P<document><<-? ?['\"]?(?P<end>\w+)(?s:.{0,4000}?)\n(?P=end)\b)"
    r"|(?P<redirection>[\d&*]?>>?&?|<<<|<)|(?P<command>&&|\|[|&]?|[;&]))"
)
COMMAND_NAME = regex(r"[a-z./~$][\w./~$-]*|[A-Z][a-z]+-[A-Z]\w+")
# A quote or another mark at which our reading stopped, although more flags follow it.
UNREAD_FLAGS = regex(r"""(?:["'(<\\]| +["']).* --?[a-z]""")
MAX_LINES_ABOVE = 20
MAX_OPERATORS = 20


def launch_spans(text: str, paste: Paste) -> list[Span]:
    """Empty for a command that we could not read to its end, since an edit might then break it."""
    spans = [_launch_span(text, launch) for launch in paste.launches]
    if any(UNREAD_FLAGS.match(text, end) and not context.in_sentence(text, start) for start, end in spans):
        return []
    if any(map(_lacks_last_value, paste.launches)):
        return []
    spans = spans or [(start, _after_operators(text, end)) for start, end in _script_spans(text, paste)]
    return _merged(spans + [lines for variable in paste.variables if (lines := own_lines(text, variable))])


def settings_spans(text: str, paste: Paste) -> list[Span]:
    return _merged([_body_span(text, pair) for pair in (*paste.pairs, *paste.request)[:40] if is_written(text, pair)])


def _lacks_last_value(launch: Launch) -> bool:
    last = launch.arguments.options[-1:]
    return any(
        TEXT_FLAG.fullmatch(option.name)
        and len(option.words) == 1
        and not option.value
        and not SWITCH.fullmatch(option.name)
        for option in last
    )


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _launch_span(text: str, launch: Launch) -> Span:
    if launch.container and launch.container.kind != "docker":
        return launch.start, launch.end
    line = context.line_start(text, launch.start)
    if DIRECTIVE.fullmatch(text, line, launch.start):
        return line, max(launch.end, context.line_end(text, launch.end))
    start = prompt.end() if (prompt := PROMPT.match(text, line, launch.start)) else line
    start = line if CARRIER.match(text, line) else start  # `ssh ann@box '$X/...` only looks like a prompt
    if CARRIER.match(text, start, launch.start) and _is_command(text[start : launch.start]):
        quote = open_quote(text[start : launch.start])
        end = min(closing_quote(text, quote, launch.start) + 1, len(text)) if quote else launch.end
        return start, _after_operators(text, max(end, launch.end))
    return _with_preparation(text, launch.start), _after_operators(text, launch.end)


def _with_preparation(text: str, start: int) -> int:
    """The start, including commands such as `cd` and `export` on the same line and on the lines right above."""
    line = context.line_start(text, start)
    if re.search(r"(?:&&|\|)(?: ?[\\^`])?\n\Z", text[max(0, line - 6) : line]):
        line = context.line_start(text, line - 1)
    after_prompt = prompt.end() if (prompt := PROMPT.match(text, line, start)) else line
    if COMMANDS_BEFORE.fullmatch(text, after_prompt, start) and _is_command(text[after_prompt:start]):
        start = after_prompt
    for _ in range(MAX_LINES_ABOVE):
        line = context.line_start(text, start)
        above = context.line_start(text, max(0, line - 1))
        if not line or text[line:start].strip() or not PREPARING_LINE.fullmatch(text, above, line - 1):
            break
        if not _is_command(text[above:line]):
            break
        start = above
    return start


def _after_operators(text: str, end: int) -> int:
    """The end, including redirections, pipes, chained commands and a comment, but not a sentence."""
    for _ in range(MAX_OPERATORS):
        if not (operator := OPERATOR.match(text, end, end + MAX_COMMAND)):
            break
        words = shell_words(text, operator.end(), len(text))
        if operator["redirection"]:
            if not words or words[0].text[:1].isdigit():  # "-ngl 0 > 5 tok/s"
                break
            end = words[0].end
        elif not operator["command"]:
            end = operator.end()
        elif words and COMMAND_NAME.fullmatch(words[0].text) and _is_command(text[words[0].start : words[-1].end]):
            end = words[-1].end
        else:
            return operator.end() if operator["command"] == "&" and not words else end
    return end


def _is_command(text: str) -> bool:
    bare = QUOTED.sub("", text)
    return not is_sentence(re.sub(r"\S*(?:[/\\=]|\.[a-z])\S*+(?<!/s)", "", bare)) and not any(
        map(ENGLISH.fullmatch, bare.split()[1:])
    )


def _script_spans(text: str, paste: Paste) -> Iterator[Span]:
    """The user's own script with its flags, or flags that were pasted alone."""
    options = [mention.option for mention in paste.mentions if not mention.in_sentence]
    if options:
        start, end = options[0].words[0].start, options[-1].words[-1].end
        line = context.line_start(text, start)
        script = SCRIPT.search(text, line, start)
        if "\n\n" not in text[start:end]:
            yield (start if not script else script.start() if context.in_sentence(text, script.start()) else line), end


def _body_span(text: str, pair: Pair) -> Span:
    """A Modelfile's line, or a JSON object with the curl command that sends it."""
    line = context.line_start(text, pair.start)
    if text.startswith(("PARAMETER", "FROM"), line):
        return line, context.line_end(text, pair.value_end)
    floor = max(0, pair.start - MAX_COMMAND)
    floor = text.rfind("\n\n", floor, pair.start) + 1 or floor
    opening = text.find("{", floor, pair.start)
    if opening < 0:
        return line, context.line_end(text, pair.value_end)
    depth, end = 0, pair.value_end
    for brace in re.compile(r"[{}]|\n\n|\Z").finditer(text, opening, opening + 2 * MAX_COMMAND):
        depth, end = depth + {"{": 1, "}": -1}.get(brace[0], -depth), brace.start()
        if depth <= 0 and end >= pair.value_end:
            break
    curl = text.rfind("curl", floor, opening)
    return curl if curl >= 0 else context.line_start(text, opening), context.line_end(text, end)
