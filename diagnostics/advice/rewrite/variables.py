"""Sets and removes one environment variable, where the command's wrapper wants it."""

import json
import re

from diagnostics.advice.rewrite.quoting import PLAIN, quoted, shell_of
from diagnostics.advice.rewrite.steps import Edit, NotExpressible
from diagnostics.readers.commands.launches import Container, Launch
from diagnostics.readers.commands.manifests import entries_around
from diagnostics.readers.commands.paste import Paste
from diagnostics.readers.commands.programs import OLLAMA
from diagnostics.readers.commands.variables import Variable
from kb.language.patterns import regex

OPENING = regex(
    r"""(?i)[ \t]*(?:export |setx? |\$env:|ENV |Environment=|launchctl setenv |os\.environ\["""
    r"""|- (?:name: )?|-e |--env[ =])?["']?"""
)
CLOSING = regex(r"""["']?[ \t]*[\\^`;]?[ \t]*(?:#.*)?""")
INLINE_OPENING = regex(r"""(?:-e |--env[ =]|export |set |\$env:)?["']?$""")
INLINE_CLOSING = regex(r"""["']?(?:[ \t]*(?:;|&&))?[ \t]*""")


def own_lines(text: str, variable: Variable) -> tuple[int, int] | None:
    """The lines that set this variable, if they do nothing else."""
    start, end = text.rfind("\n", 0, variable.start) + 1, (text.find("\n", variable.end) + 1 or len(text) + 1) - 1
    return (
        (start, end)
        if OPENING.fullmatch(text, start, variable.start) and CLOSING.fullmatch(text, variable.end, end)
        else None
    )


def without_variable(text: str, variable: Variable) -> Edit:
    if lines := own_lines(text, variable):
        return Edit(lines[0], lines[1] + 1) if lines[1] < len(text) else Edit(max(0, lines[0] - 1), lines[1])
    opening = INLINE_OPENING.search(text[: variable.start])
    closing = INLINE_CLOSING.match(text, variable.end)
    return Edit(opening.start() if opening else variable.start, closing.end() if closing else variable.end)


def with_value(text: str, variable: Variable, value: str) -> Edit:
    in_quotes = variable.end > variable.value_end or text[variable.end : variable.end + 1] in ('"', "'")
    if in_quotes:
        value = value.replace('"', '\\"') if text[variable.value_end] == '"' else value
    elif ":" in text[variable.start : variable.value_start]:
        value = json.dumps(value)
    elif value and not re.search(
        r"(?i)(?:\bset|^\s*-) $", text[text.rfind("\n", 0, variable.start) + 1 : variable.start]
    ):
        value = (
            value
            if re.fullmatch(r"[\d,]+", value) and shell_of(text) != "powershell"
            else quoted(value, shell_of(text))
        )
    return Edit(variable.value_start, variable.value_end, value)


def with_new_variable(text: str, paste: Paste, name: str, value: str) -> Edit:
    # `ollama run` is only a client: a variable before it never reaches the server.
    launch = next(
        (each for each in paste.launches if each.program is not OLLAMA or each.head.text != "run" or each.container),
        None,
    )
    for sibling in reversed(paste.variables):
        inside = launch is None or launch.container is None or launch.start <= sibling.start < launch.end
        if sibling.exported and inside and (lines := own_lines(text, sibling)):
            opening, joint = (
                text[lines[0] : sibling.start],
                text[sibling.start + len(sibling.name) : sibling.value_start],
            )
            closing = re.sub(r"[ \t]+#.*", "", text[sibling.value_end : lines[1]])
            line = opening + name + joint + with_value(text, sibling, value).new + closing
            return Edit(lines[1], lines[1], f"\n{line}")
    if not launch:
        raise NotExpressible(name)
    if launch.container:
        return _in_container(text, launch.container, name, value)
    return _before_command(text, launch, name, value)


def _before_command(text: str, launch: Launch, name: str, value: str) -> Edit:
    line = text.rfind("\n", 0, launch.start) + 1
    before, shell = text[line : launch.start].strip(), shell_of(text)
    if before.startswith("ExecStart"):
        return Edit(line, line, f"Environment={json.dumps(f'{name}={value}')}\n")
    if before.startswith(("CMD", "ENTRYPOINT")):
        return Edit(line, line, f"ENV {name}={json.dumps(value)}\n")
    if launch.head.layout != "shell":
        raise NotExpressible(name)
    if shell == "powershell":  # even a number needs quotes here, or 0,1 becomes a list
        return Edit(line, line, f"$env:{name} = '{value.replace(chr(39), chr(39) * 2)}'\n")
    if shell == "cmd":
        return Edit(line, line, f'set "{name}={value}"\n')
    start = launch.start + (
        len("sudo ") if re.compile(r"sudo [^-]").match(text, launch.start) else 0
    )  # sudo drops them
    return Edit(start, start, f"{name}={value if re.fullmatch('[0-9,]+', value) else quoted(value, shell)} ")


def before_image(text: str, container: Container, option: str) -> Edit:
    """A new option of `docker run`. It gets its own line if the image has its own line."""
    start = container.image.start
    gap = re.search(r"\s*(?:[\\^`][ \t]*\n\s*)?$", text[max(0, start - 100) : start])
    return Edit(start, start, option + (gap[0] if gap else " "))


def _in_container(text: str, container: Container, name: str, value: str) -> Edit:
    if container.kind == "docker":
        return before_image(text, container, f"-e {quoted(f'{name}={value}', shell_of(text))}")
    entries = entries_around(text, text.rfind("image:", 0, container.image.start))
    key = "env" if container.kind == "kubernetes" else "environment"
    if "image" not in entries:
        raise NotExpressible(name)
    margin = " " * entries["image"].column
    if key not in entries:
        return Edit(
            entries["image"].end,
            entries["image"].end,
            f"\n{margin}{key}:{_entry(key, f'{margin}  ', False, name, value)}",
        )
    entry = entries[key]
    if first := re.compile(r"[ \t]*\n( *)(- )?").match(text, entry.value, entry.end):
        return Edit(entry.end, entry.end, _entry(key, first[1], bool(first[2]), name, value))
    if key == "environment" and text.startswith("[", entry.value):
        return Edit(entry.value + 1, entry.value + 1, json.dumps(f"{name}={value}") + ", ")
    raise NotExpressible(name)


def _entry(key: str, margin: str, is_list: bool, name: str, value: str) -> str:
    if key == "env":
        return f"\n{margin}- name: {name}\n{margin}  value: {json.dumps(value)}"
    if is_list:
        return f"\n{margin}- " + (f"{name}={value}" if PLAIN.fullmatch(value) else json.dumps(f"{name}={value}"))
    return f"\n{margin}{name}: {json.dumps(value)}"
