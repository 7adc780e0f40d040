"""Finds the commands that start an engine, bare or through `docker run`.

Example:

    docker run --gpus all vllm/vllm-openai:v0.9.2 --model Qwen/Qwen3-8B

gives `engine.version = "0.9.2"` and `container.has_gpu = True`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from diagnostics.readers.commands import context
from diagnostics.readers.commands.options import Arguments, Option, parse
from diagnostics.readers.commands.programs import (
    LLAMA_CPP,
    OLLAMA,
    UNKNOWN,
    Program,
    executable_name,
    program_called,
    program_in_image,
)
from diagnostics.readers.commands.words import Word, closing_quote, flow_words, shell_words
from kb.language.patterns import regex

_RUN, _SERVE = r"(?:\.exe)?\ +(?:container\ +)?run\b", r"""(?:\.exe)?["',\ ]{1,4}(?:serve|run|start|chat)\b"""
# Each alternative starts with a letter and not with a group, which makes the search of a long log much quicker.
ANCHOR = regex(
    rf"docker{_RUN} | podman{_RUN} | nerdctl{_RUN}"
    rf"| vllm{_SERVE} | ollama{_SERVE} | sglang{_SERVE} | lmdeploy{_SERVE} | transformers{_SERVE}"
    r"""
      | llama(?:\.exe)?["',\ ]{1,4}(?:server?|cli(?:ent)?|complet(?:e|ion)|(?:batched-)?bench)(?=["',\ ]{1,4}[-\\^`])
      | vllm[./]entrypoints[./](?:openai[./])?api_server(?:\.py)?(?=["',]*\s+\S?[-\\^`\s]) | vllm_worker\b
      | llama-(?:server|cli|completion|run|(?:batched-|sweep-)?bench|mtmd-cli|speculative)\b | llamafile\b
      | main(?=(?:\.exe)?\ +[-\\^`]) | server(?=(?:\.exe)?\ +[-\\^`])
      | llama_cpp\.server | sglang\.launch_server | text-generation-launcher | koboldcpp""",
    re.VERBOSE,
)
PATH_CHARACTERS = regex(r"[\w./\\:~$%{}+-]*", re.ASCII)
PATH_START = regex(r"(?<!\S)(?:[.~]{0,2}/|\.?\.?\\|[A-Z]:\\)[\w./\\-]*\Z")  # of a path in any script
WRAPPER = regex(
    r"(?:[A-Z][A-Z0-9_]*|[a-z]+_\w+)=.*|(?:\S*[/\\])?(?:python[\d.]*(?:\.exe)?|py|sudo|nohup|env|time|exec|taskset"
    r"|numactl|uvx?|nice|ionice|chrt|stdbuf|setsid|srun|&)"
)
WRAPPER_TOKEN = regex(r"""\b\w++=(?:"[^"\n]*+"|'[^'\n]*+')(?!\S)|[^\s`]+|`(?=\s)""")
WRAPPER_ARGUMENT = regex(r"-\S+|[\d,-]+|run|[\\^`]")
FLAG_AND_VALUE = regex(r"--[\w.-]+ ")
DOCKER_SWITCH = regex(r"-[ditP]+|--(?:rm|privileged|init|detach|interactive|tty|read-only|publish-all)")
LEFT_OUT = regex(r"\.{3,}|…|\$[@*]|%\*|@\w+|\$\{?\w*(?:ARGS|OPTS|OPTIONS|FLAGS|PARAMS)\b.*|\[.*\]", re.IGNORECASE)
MODEL_FLAGS = ("--model", "--model-path", "--model-id", "--hf-file", "--hf-repo", "--model-url")
SETTINGS_FILES = ("--config", "--config-file", "--models-preset")
MAX_WRAPPER_WORDS = 12
MAX_WORDS = 5000  # in one paste, including commands that turn out not to start an engine


@dataclass(frozen=True)
class Container:
    kind: Literal["docker", "compose", "kubernetes"]
    image: Word
    options: tuple[Option, ...] = ()  # docker's own
    complete: bool = True  # False for a few lines cut from a file


@dataclass(frozen=True)
class Launch:
    program: Program
    head: Word  # the word that the engine's arguments follow
    arguments: Arguments
    start: int  # with its variables and wrappers; for a container, all that describes it
    end: int
    executable: str = ""
    container: Container | None = None
    abridged: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether a setting that it leaves out can be taken to have its default."""
        flags = self.arguments.flags()
        if self.abridged or any(name in flags for name in SETTINGS_FILES):
            return False
        if self.program is OLLAMA:  # its settings are variables, and only a container lists all of those
            return self.container is not None and self.container.complete
        return bool(self.arguments.model) or any(name in flags for name in MODEL_FLAGS)


def shell_launches(text: str) -> Iterator[Launch]:
    covered, budget = 0, MAX_WORDS
    for anchor in context.outside_logs(ANCHOR, text):
        if anchor.start() < covered:
            continue
        words = _words_at(text, anchor.start())
        if words and (launch := _launch_of(text, words)):
            yield launch
            covered = launch.end
        if (budget := budget - len(words)) < 0:
            return


def _launch_of(text: str, words: Sequence[Word]) -> Launch | None:
    start = _with_wrappers(text, words[0].start)
    if executable_name(words[0].text) in ("docker", "podman", "nerdctl"):
        launch = _docker_launch(text, words)
    else:
        launch = _launch_in(words, 1, context.in_sentence(text, start))
    return replace(launch, start=start) if launch else None


def _words_at(text: str, anchor: int) -> list[Word]:
    """The command's words, from the start of the path that holds the program's name."""
    floor = context.line_start(text, anchor)
    path = PATH_CHARACTERS.match(text[floor:anchor][::-1])
    first = anchor - (path.end() if path else 0)
    if not text[floor:first].isascii() and (longer := PATH_START.search(text, floor, first)):
        first = longer.start()
    before = re.sub(r"(?<=\w)'(?=\w)|```", " ", text[floor:first])
    quote = next((mark for mark in "\"'`" if before.count(mark) % 2), None)
    if not quote:
        return shell_words(text, first, len(text))
    opening, closing = floor + before.rindex(quote), closing_quote(text, quote, first)
    if quote == "`" or " " in text[first:closing]:
        return shell_words(text, first, closing)
    # The quotes hold only the program: a path with spaces, or the first item of a list.
    split = flow_words if text[closing + 1 : closing + 2] in (",", "]") else shell_words
    return split(text, opening, len(text))


def _with_wrappers(text: str, start: int) -> int:
    """Where the command starts, including its variables, the interpreter and programs such as taskset."""
    floor, following = max(0, start - 2 * context.REACH), start
    for token in reversed(list(WRAPPER_TOKEN.finditer(text, floor, start))):
        if "\n" in text[token.end() : following] and token[0] not in "\\^`":
            break
        if WRAPPER.fullmatch(token[0]):
            start = token.start()
        elif not WRAPPER_ARGUMENT.fullmatch(token[0]):
            break
        following = token.start()
    return start


def _launch_in(words: Sequence[Word], within: int, in_sentence: bool = False) -> Launch | None:
    """The launch that begins `within` the first few words."""
    for index, word in enumerate(words[:within]):
        name = executable_name(word.text)
        if not (program := program_called(name)):
            continue
        rest = list(words[index + 1 :])
        head = word
        if name == program.name.removesuffix(".cpp") and program.verbs:
            if not rest or rest[0].text not in program.verbs:
                continue
            head = rest.pop(0)
            if rest and rest[0].text in ("api_server", "gradio"):
                head = rest.pop(0)
        launch = replace(_launch(program, head, rest, in_sentence), start=word.start, executable=name)
        if _is_launch(launch, in_sentence):
            return launch
    return None


def _launch(program: Program, head: Word, words: Sequence[Word], in_sentence: bool = False) -> Launch:
    arguments = parse(program, words, in_sentence)
    end = arguments.words[-1].end if arguments.words else head.end
    abridged = any(
        LEFT_OUT.fullmatch(word.text) for word in words[: len(arguments.words) + 1] if word.layout == "shell"
    )
    return Launch(program, head, arguments, head.start, end, abridged=abridged)


def _is_launch(launch: Launch, in_sentence: bool) -> bool:
    if launch.executable in ("main", "server"):  # llama.cpp's names until June 2024; others use them too
        flags = launch.arguments.flags()
        return launch.program is LLAMA_CPP and (
            flags.get("--model", "").endswith((".gguf", ".bin")) or "--n-gpu-layers" in flags
        )
    return bool(launch.arguments.words) or (launch.program is OLLAMA and launch.head.text != "run" and not in_sentence)


def container_launch(container: Container, words: Sequence[Word]) -> Launch | None:
    """What a container runs: the engine that its command names, or else the one that its image starts."""
    launch = _launch_in(words, MAX_WRAPPER_WORDS)
    if not launch and (program := program_in_image(container.image.text)):
        if words and words[0].text in program.verbs:
            launch = _launch(program, words[0], words[1:])
        else:
            opens_shell = bool(words) and executable_name(words[0].text) in ("bash", "sh", "sleep", "tail")
            launch = _launch(program, container.image, [] if opens_shell else words)
    return replace(launch, container=container) if launch else None


def opened(text: str, words: Sequence[Word]) -> list[Word]:
    """With the script of `sh -c "..."`, or a list item such as "--dtype half", split into its words."""
    result: list[Word] = []
    for word in words:
        if FLAG_AND_VALUE.match(word.text) or (" " in word.text and ANCHOR.search(word.text)):
            quoted = text[word.start] in "\"'"
            result += script_words(text, word.start + quoted, word.end - quoted)
        else:
            result.append(word)
    return result


def script_words(text: str, start: int, stop: int) -> list[Word]:
    """The words of the engine's command, where other commands may come before it."""
    words = shell_words(text, start, stop, folded=True)
    anchor = ANCHOR.search(text, words[-1].end if words else start, stop)
    return shell_words(text, anchor.start(), stop, folded=True) if anchor else words


def _docker_launch(text: str, words: Sequence[Word]) -> Launch | None:
    position = next((index + 1 for index, word in enumerate(words) if word.text == "run"), len(words))
    options = []
    while position < len(words) and words[position].text.startswith("-"):
        name, joined, value = words[position].text.partition("=")
        count = 1 if joined or DOCKER_SWITCH.fullmatch(name) else 2
        taken = tuple(words[position : position + count])
        options.append(Option(UNKNOWN.canonical(name), taken[1].text if len(taken) == 2 else value, taken))
        position += count
    if position >= len(words):
        return None
    entrypoint = [option.words[-1] for option in options if option.name == "--entrypoint"]
    complete = not any(option.name == "--env-file" for option in options) and not any(
        word.text == "..." for word in words
    )
    container = Container("docker", words[position], tuple(options), complete)
    launch = container_launch(container, opened(text, [*entrypoint, *words[position + 1 :]]))
    if not launch:
        return None
    enclosing = next((word.end for word in words if word.start < launch.end <= word.end), 0)
    return replace(launch, end=max(enclosing, container.image.end))
