"""E-mail addresses, and the names of users and hosts: `ann@box:~$`, `/home/ann`, `Oct 3 09:00:01 box ollama[7]:`."""

import re
from collections.abc import Iterator
from itertools import islice

from agent.report.long_texts import find_all
from agent.report.redaction.marks import EMAIL, HOST, USER, Edit
from agent.report.redaction.view import View

NAME = r"[a-z0-9][a-z0-9._-]{0,80}+"
AFTER_AT = re.compile(r"[@㉿]([a-z0-9](?:[a-z0-9._-]{0,100}[a-z0-9])?)")
BEFORE_AT = re.compile(r"[a-z0-9_][a-z0-9._%+-]*$")
MAIL_DOMAIN = re.compile(
    r"(?:[a-z0-9-]+\.)+(?!service|socket|slice|png|jpe?g|weight|data|shape|transpose|to$)[a-z]{2,12}"
)
SHELL_PROMPT = re.compile(
    r": ?[~/]|:[^\s:]{0,80}[$#%>]| [^\s\]]{1,80}\] ?[$#%]| (?:\S{1,80} )?[%$#](?: |$)| ?[$#>] | {1,2}~| /\w| [a-z]:\\"
    r"| mingw| msys|\)-\[|'s password|: permission denied"
)
REMOTE_COMMAND = re.compile(r"\b(?:ssh|scp|rsync|sftp|mosh|ssh-copy-id|ssh-rsa|ssh-ed25519) |://$")
URL_USER = re.compile(r"://([\w.%-]{1,80}+):[^\s@]{1,200}$")

FOLDER = r"(?:/|\\{1,4}+)"
SPACED_NAME = r"(?:[^\W\d][\w.'-]{0,40}+ ){1,2}[^\W\d][\w.'-]{0,40}+(?=[\\/]\S|\"|>)"
HOME = re.compile(
    rf"[/\\](?:(?:home[s\d]{{0,2}}|users\d?|documents and settings){FOLDER}"
    rf"(?:(?:users?|students?|staff|[a-z]|\d{{1,5}}){FOLDER}(?=\w))??|(?:media|scratch)/(?=[^/\s]{{1,40}}/))"
    rf"(?!(?:users|students?|staff|[a-z]|\d{{1,5}})[/\\]\w)(?:(?P<spaced>{SPACED_NAME})|(?P<name>\w(?:[\w.@-]{{0,100}}\w)?))"
)
LAST_NAME = re.compile(r" [A-Z][a-z]{1,30}(?=[ \t]*(?:\r?\n|$))")
CLOCK = r":\d\d:\d\d(?:[.,]\d{1,9})?(?:z|[-+][\d:]{4,5})?"
NOT_A_HOST = "(?:info|warn|warning|error|debug|[ap]m|utc)"
INTERNAL = r"(?<=\.local)|(?<=\.lan)|(?<=\.internal)|(?<=\.corp)"
DAEMONS = "kernel|sudo|systemd|dockerd|ollama|sshd"
PERMISSIONS = r"rw[-xs][-rwxst]{6}[.+@]?"
DOMAIN = r"(?:[a-z0-9-]{1,63}+\.){1,6}(?:com|net|org|edu|io|ai|cn|de|uk|dev|cloud|local|lan|internal|corp)"
PS_AUX = rf"^({NAME})\+? +\d+ +\d+\.\d +\d+\.\d +\d+ +\d+ (?:\?|pts|tty)"
SETTING = r"[\"']?(?: ?= ?|: {1,20})[\"']?"
# The mark, a cue that the text must have, and the place.
PLACES = tuple(
    (mark, cue, re.compile(pattern, re.MULTILINE))
    for mark, cue, pattern in (
        (USER, "~", r"~(?<![^\s\"'=:]~)([a-z_][a-z0-9_.-]{1,31}+)/"),
        (USER, "user", rf"user(?:(?<![a-z]user)name|(?<![\w-]user)(?==)|(?<=_user)(?==)){SETTING}({NAME})(?![(\[@])"),
        (USER, "/u", r"/u(?:(?<![\w/.]/u)|(?<=/gpfs/u)|(?<=/[na]fs/u)|(?<=/lustre/u))(?:ser)?/([a-z][\w.-]{1,40}+)/"),
        (USER, "%2f", rf"%2f(?:home|users)%2f({NAME})"),
        (USER, "rw", rf"{PERMISSIONS} +\d+ +({NAME}) "),  # ls -l
        (USER, "rw", rf"{PERMISSIONS} +\d+ +\S{{1,40}}+ +([a-z][\w.-]{{0,40}}+) +\d"),
        *((USER, terminal, PS_AUX) for terminal in (" pts/", " ? ", " tty")),
        (USER, "20   0 ", r"^ {0,7}\d{1,8} ([a-z][\w.+-]{0,30}+) +20 +0 +\d"),  # top
        (EMAIL, "[at]", r"(?<![\w.-])([\w.-]{1,64}+ ?\[at\] ?[\w.-]{1,64}+(?: ?\[dot\] ?\w{1,20}+)*)"),
        (HOST, "\\\\", rf"\\\\(?<![^\s\"'=]..)(?!wsl)({NAME})\\\w"),  # a Windows share
        (HOST, "ssh ", rf"ssh (?:-p ?\d+ )?({DOMAIN})(?![\w@])"),
        (HOST, "host", rf"host(?:(?<=-host)[ =]|{SETTING})(?:https?://)?({DOMAIN})(?![\w(\[])"),
        (USER, "logname=", rf"logname=({NAME})"),
        (USER, "password for", rf"password for ({NAME}):"),
        (USER, "uid=", rf"[ug]id=\d{{4,9}}\(({NAME})\)"),
        (USER, "-of-", rf"/pytest-of-({NAME})"),
        (USER, "torchinductor_", rf"/torchinductor_({NAME})"),
        (USER, "$ ", rf"^(?:\([\w.-]{{1,40}}\) )?{NAME}:[^\s:]{{1,80}}+ ({NAME})\$ "),  # bash on macOS
        (HOST, "$ ", rf"^(?:\([\w.-]{{1,40}}\) )?({NAME}):[^\s:]{{1,80}}+ {NAME}\$ "),
        (
            HOST,
            ":",
            rf"{CLOCK} (?!{NOT_A_HOST} )({NAME}) (?:[\w.@/-]{{1,80}}+\[\d+\]|{DAEMONS}):",
        ),
        (HOST, "linux ", rf"linux ({NAME}) \d+\.\d+\.\d+\S{{0,80}}+ (?:#|x86_64|aarch64)"),
        (HOST, "darwin ", rf"darwin ({NAME}) \d+\.\d+\.\d+ darwin"),
        (HOST, " nccl ", rf"(?<![\w.-])({NAME}):\d+:\d+ \[\d+\] (?:\S+ )?nccl "),
        (HOST, "name", rf"(?:host ?name|computername|nodename){SETTING}({NAME})(?![(\[])"),
        (HOST, "hostname", rf"--hostname ({NAME})"),
        (
            HOST,
            "://",
            rf"://(?:[^\s/@]{{1,300}}+@)?({NAME})(?:(?=:\d)|{INTERNAL})",
        ),
    )
)
# Names that identify nobody.
GENERIC = re.compile(
    r"redacted.*|root|staff|wheel|users?|username|git|public|shared|default|all users|localhost"
    r"|.*\.docker\.internal|host\.containers\..*"
    r"|[\d.]+|none|null|true|false|linuxbrew|models?|data\d?|datasets?|cache|ollama|vllm|huggingface|workspace|app"
)
MODEL_OR_FILE = re.compile(
    r".*(?:[-_.x]a?\d+(?:\.\d+)?[bm](?![a-z0-9])|\.(?:gguf|safetensors|bin|py|sh|json|ya?ml|log|txt|cpp)$"
    r"|-(?:instruct|chat|awq|gptq))"
    r"|(?:qwen|qwq|llama|deepseek|chatglm|glm|gemma|mi[sx]tral|baichuan|internlm|internvl|minicpm|phi|gpt)(?:[-_.\d]|$)"
)
# A name that is also a word of the trade is removed only where its place shows it to be a name.
OF_THE_TRADE = re.compile(r"[rg]tx|\d{3}|gpu|cuda|llm|llama|ubuntu|debian|nvidia|docker|wsl|server|python|mnt|bin|lib")
MOST_NAMES = 20


def find(view: View) -> Iterator[Edit]:
    names: dict[str, str] = {}
    for start, end, mark in (*_around_at_signs(view), *_homes(view), *_in_places(view)):
        name = view.lower[start:end]
        if mark == EMAIL or not GENERIC.fullmatch(name):
            yield start, end, mark
            if mark != EMAIL and len(name) > 2 and not OF_THE_TRADE.search(name):
                names.setdefault(name, mark)
    for name, mark in islice(names.items(), MOST_NAMES):
        yield from _repeats(view, name, mark)


def _around_at_signs(view: View) -> Iterator[Edit]:
    for after in AFTER_AT.finditer(view.lower):
        line = view.before(after.start(), 250)
        if in_url := "://" in line and URL_USER.search(line):
            offset = after.start() - len(line)
            yield offset + in_url.start(1), offset + in_url.end(1), USER
        elif before := BEFORE_AT.search(line[-64:]):
            start = after.start() - len(before[0])
            is_remote = REMOTE_COMMAND.search(line.removesuffix(before[0]))
            if before[0] == "git" or (not is_remote and view.lower[start - 1 : start] == "/"):
                continue
            is_mail = MAIL_DOMAIN.fullmatch(after[1]) and not view.lower.startswith("(", after.end())
            is_prompt = SHELL_PROMPT.match(view.lower, after.end()) and not re.fullmatch(r"[\d.]+[a-z]{0,3}", after[1])
            if is_remote or is_prompt:
                yield start, after.start(), USER
                yield *after.span(1), HOST
            elif is_mail:
                yield start, after.end(), EMAIL


def _homes(view: View) -> Iterator[Edit]:
    for found in find_all(HOME, view.lower):
        start, end = found.span(found.lastgroup or 0)
        before = view.before(found.start(), 100)
        on_windows = before.endswith((":", ":\\", "/c")) or "\\" in found[0]
        is_web = re.search(r"https?://\S*$", before) or (
            view.cased.startswith("/users/", found.start()) and before.endswith(('("', "('", "get ", "post ", "api"))
        )
        if found["spaced"] and not (on_windows or view.cased[start:end].istitle()):
            end = view.lower.index(" ", start)
        elif on_windows and (last_name := LAST_NAME.match(view.cased, end)):
            end = last_name.end()
        if not is_web and not MODEL_OR_FILE.match(view.lower[start:end]):
            yield start, end, USER


def _in_places(view: View) -> Iterator[Edit]:
    for mark, cue, pattern in PLACES:
        for found in find_all(pattern, view.lower) if cue in view.lower else ():
            if cue != "://" or "." in found[1]:  # `http://vllm:8000` names a service
                yield *found.span(1), mark


def _repeats(view: View, name: str, mark: str) -> Iterator[Edit]:
    """A name may be an ordinary word too, so it goes only as a folder or in the columns of `ls -l`, `ps` and `top`."""
    word = re.escape(name)
    anywhere = rf"(?<![\w./-]{word})(?![\w/-]|\.\w)|" if not name.isalpha() else ""
    places = rf"(?<=[/\\]{word})(?=[/\\])|(?<=\d {word})(?= +(?:{word}|\d|users|staff))|(?<![^\n]{word})(?= {{2,}}\d)"
    for found in re.finditer(rf"{word}(?:{anywhere}{places}|(?<={word} {word})(?= +\d))", view.lower):
        yield *found.span(), mark
