"""Makes a command with a removed key or path safe to copy: it cannot run until the user fills in the value.

`--api-key REDACTED` would start a server whose key is that word. `--api-key <YOUR_KEY>` is an error in bash,
PowerShell and cmd. Inside quotes, YAML or Python such a placeholder is only text, so there a GUARD stands in front.
"""

import re

from diagnostics.readers.commands import context
from diagnostics.readers.commands.mentions import SCRIPT
from diagnostics.readers.commands.paste import survey
from diagnostics.readers.commands.words import QUOTED
from kb.language.patterns import regex
from kb.schema.text import Text

GUARD = "<FILL_IN_FIRST>"
REMOVED = regex(r"<REDACTED>|REDACTED(?:_([A-Z]+))?")
PLACEHOLDER = regex(r"<YOUR_([A-Z]+)>")
TEXT_IN_SHELL = regex(rf"\\.|{QUOTED}|(?<!\S)#[^\n]*", re.DOTALL)
# PowerShell refuses `<` only at the start of a word, but no Windows path can hold it either.
STOPS_A_SHELL = regex(r"\s<YOUR_|[\\/]<YOUR_USER>")
# A shell goes on after a line that fails, so the guard must be on the line of the user's script or request.
OTHER_PROGRAM = regex(rf"^(?=(?:\w+=\S* )*(?:curl |{SCRIPT.pattern}))", re.MULTILINE)
MEANINGS = {
    "KEY": Text(en="your key, password or other private value", zh="你的密钥、密码或其他私密内容"),
    "USER": Text(en="your user or folder name", zh="你的用户名或文件夹名"),
    "HOST": Text(en="the host name", zh="主机名"),
    "IP": Text(en="the IP address", zh="IP 地址"),
    "EMAIL": Text(en="the e-mail address", zh="电子邮件地址"),
}
OTHER_MEANING = Text(en="your own text", zh="你原来的内容")


def safe_command(command: str) -> str:
    command = _marked(command)
    if not PLACEHOLDER.search(command) or GUARD in command:
        return command
    return _marked(_guarded(PLACEHOLDER.sub(r"REDACTED_\1", command)))


def _guarded(command: str) -> str:
    """The placeholders are plain words here, because `<` would end the path or the command that holds one."""
    launches = survey(command).launches
    if not launches:
        guarded, count = OTHER_PROGRAM.subn(f"{GUARD} ", command)
        return guarded if count else f"{GUARD} {command}"
    for launch in sorted(launches, key=lambda each: each.start, reverse=True):
        line = context.line_start(command, launch.start)
        if launch.container and launch.container.kind != "docker":
            return _guarded_block(command)
        is_shell = launch.head.layout == "shell" and not command.startswith("ExecStart", line)
        unquoted = TEXT_IN_SHELL.sub(_without_text, _marked(command[launch.start : launch.end]))
        if not (is_shell and STOPS_A_SHELL.search(unquoted)):
            command = f"{command[: launch.start]}{GUARD} {command[launch.start :]}"
    return command


def safe_code(code: str) -> str:
    code = _marked(code)
    return _guarded_block(code) if PLACEHOLDER.search(code) else code


def what_to_put_back(text: str) -> Text | None:
    """The note for a text that `safe_command` or `safe_code` returned."""
    meanings = {found[0]: MEANINGS.get(found[1], OTHER_MEANING) for found in PLACEHOLDER.finditer(text)}
    if not meanings:
        return None
    en = ", ".join(f"`{mark}` with {meaning.en}" for mark, meaning in meanings.items())
    zh = "，".join(f"把 `{mark}` 换成{meaning.zh}" for mark, meaning in meanings.items())
    then_en, then_zh = (f" Then delete `{GUARD}`.", f"然后删除 `{GUARD}`。") if GUARD in text else ("", "")
    return Text(
        en=f"Private details were removed, so this does not run as it is. Replace {en}.{then_en}",
        zh=f"私密信息已被移除，因此不能直接运行。请{zh}。{then_zh}",
    )


def _marked(text: str) -> str:
    return REMOVED.sub(lambda found: f"<YOUR_{found[1] or 'KEY'}>", text)


def _without_text(found: re.Match[str]) -> str:
    return found[0] if found[0] == "\\<" else "_"


def _guarded_block(text: str) -> str:
    """On its own line, the guard is a syntax error in Python, and in YAML above a key."""
    margin = text[: len(text) - len(text.lstrip(" \t"))]
    return margin + GUARD + ("\r\n" if "\r\n" in text else "\n") + text
