"""Sets and removes one setting in a Modelfile, a request body or koboldcpp's JSON."""

import re

from diagnostics.advice.rewrite.steps import NO_EDIT, Edit, NotExpressible, Step
from diagnostics.intake.original import Passage
from diagnostics.readers.commands.meanings import is_off, number
from diagnostics.readers.commands.options import SWITCH
from diagnostics.readers.commands.pairs import Pair
from diagnostics.readers.commands.paste import survey
from diagnostics.readers.commands.readings import ACTS_AS
from kb.language.patterns import regex

MODEL_OPTIONS = ("--num-ctx", "--num-gpu", "--num-thread", "--num-predict", "--num-batch")
MODELFILE_LINE = regex(r"^(?:PARAMETER|FROM) .*", re.MULTILINE)
OPTIONS_OBJECT = regex(r"""(\\?["'])options\1: ?\{""")


def is_written(text: str, pair: Pair) -> bool:
    """Whether it stands in a file or a body, not in a sentence."""
    before = text[max(0, pair.start - 12) : pair.start]
    return before.endswith(('"', "'")) or "PARAMETER" in before or text.startswith("FROM ", pair.start)


def apply_step(passage: Passage, step: Step) -> Passage:
    return passage.replaced(*_edit(passage.text, step))


def _edit(text: str, step: Step) -> Edit:
    paste, value = survey(text), step.value
    # A model's or a request's own option overrides the server's variable, so it has to change with it.
    flag = paste.program.canonical(ACTS_AS.get(step.name, step.name))
    for pair in (*paste.pairs, *paste.request):
        if flag == "--no-kv-offload" and value is None and '"lowvram"' in pair.value:
            start = text.index("lowvram", pair.value_start)
            return Edit(start, start + len("lowvram"), "normal")
        if (
            paste.program.canonical(pair.key) == flag
            and is_written(text, pair)
            and not pair.value.startswith(("{", "["))
        ):
            return _without(text, pair) if value is None else _with_value(text, pair, flag, value)
    if value is None:
        return NO_EDIT
    if step.name not in MODEL_OPTIONS:
        raise NotExpressible(step.name)
    key = flag[2:].replace("-", "_")
    if options := OPTIONS_OBJECT.search(text):
        comma = "" if text[options.end() :].lstrip().startswith("}") else ", "
        return Edit(options.end(), options.end(), f"{options[1]}{key}{options[1]}: {value}{comma}")
    if lines := list(MODELFILE_LINE.finditer(text)):
        return Edit(lines[-1].end(), lines[-1].end(), f"\nPARAMETER {key} {value}")
    raise NotExpressible(step.name)


def _with_value(text: str, pair: Pair, flag: str, value: str) -> Edit:
    in_quotes = text[pair.value_start - 1] in "\"'"
    if pair.value.lower() in ("true", "false") or SWITCH.fullmatch(flag):
        value = str(not is_off(value)) if pair.value[:1].isupper() else str(not is_off(value)).lower()
    elif in_quotes and number(value) is not None and not pair.value.isdigit():  # Ollama refuses "-1": it has no unit
        width = 2 if text[pair.value_start - 2] == "\\" else 1
        return Edit(pair.value_start - width, pair.value_end + width, value)
    elif not in_quotes and number(value) is None and text[pair.start - 1] in "\"'":
        mark = text[pair.start - 2 : pair.start] if text[pair.start - 2] == "\\" else text[pair.start - 1]
        value = f"{mark}{value}{mark}"
    return NO_EDIT if value == pair.value else Edit(pair.value_start, pair.value_end, value)


def _without(text: str, pair: Pair) -> Edit:
    head, tail = text[: pair.start], text[pair.value_end :]
    if head.endswith("PARAMETER "):
        start, line_end = pair.start - len("PARAMETER "), text.find("\n", pair.value_end)
        return Edit(start, line_end + 1) if line_end >= 0 else Edit(max(0, start - 1), len(text))
    head = re.sub(r"""\\?["']$""", "", head)
    tail = re.sub(r"""^\\?["']""", "", tail) if text[pair.value_start - 1] in "\"'" else tail
    if tail.startswith(","):
        tail = tail[1:].lstrip()
    else:
        head = head.rstrip().removesuffix(",")
    return Edit(len(head), len(text) - len(tail))
