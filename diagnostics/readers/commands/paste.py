"""Finds all that a paste says about starting an engine. Of several commands, it takes the slow one.

Example:

    This is fast:
    llama-server -m a.gguf -ngl 99
    This is slow:
    llama-server -m a.gguf -ngl 10

gives `layers.requested = 10`.
"""

from dataclasses import dataclass

from diagnostics.readers.commands import context
from diagnostics.readers.commands.launches import Launch, shell_launches
from diagnostics.readers.commands.manifests import manifest_launches
from diagnostics.readers.commands.mentions import Mention, mentions
from diagnostics.readers.commands.pairs import Pair, koboldcpp_pairs, modelfile_pairs, ollama_pairs, request_pairs
from diagnostics.readers.commands.programs import KOBOLDCPP, LLAMA_CPP, OLLAMA, UNKNOWN, VLLM, Program
from diagnostics.readers.commands.variables import Variable, variables
from kb.language.patterns import regex

OWN_VARIABLES = {"OLLAMA_": OLLAMA, "VLLM_": VLLM, "LLAMA_ARG_": LLAMA_CPP}
SAID_SLOW = regex(r"slow|慢")
SAID_FAST = regex(r"fast|fine|works well|\bbefore\b|previously|快|正常|之前")


@dataclass(frozen=True)
class Paste:
    program: Program
    launches: tuple[Launch, ...]  # the slow one; for Ollama, both `serve` and `run`
    variables: tuple[Variable, ...]
    pairs: tuple[Pair, ...]  # the engine's own settings
    request: tuple[Pair, ...]
    mentions: tuple[Mention, ...]


def survey(text: str) -> Paste:
    described = list(manifest_launches(text))
    typed = [
        launch for launch in shell_launches(text) if not any(_holds(other, launch.head.start) for other in described)
    ]
    found = sorted((*described, *typed), key=lambda launch: launch.start)
    chosen = _complained_of(text, found)
    passed_over = [launch for launch in found if launch not in chosen]
    assigned = tuple(each for each in variables(text) if not any(_holds(other, each.start) for other in passed_over))
    kobold, ollama = tuple(koboldcpp_pairs(text)), (*modelfile_pairs(text), *ollama_pairs(text))
    program = chosen[0].program if chosen else KOBOLDCPP if kobold else OLLAMA if ollama else _owner(assigned)
    loose = tuple(mentions(text, found, program))
    program = loose[-1].program if loose else program
    pairs = kobold if program is KOBOLDCPP else ollama if program is OLLAMA else ()
    return Paste(program, chosen, assigned, pairs, tuple(request_pairs(text)), loose)


def _holds(launch: Launch, position: int) -> bool:
    return launch.start <= position < launch.end


def _owner(assigned: tuple[Variable, ...]) -> Program:
    owners = (owner for each in assigned for prefix, owner in OWN_VARIABLES.items() if each.name.startswith(prefix))
    return next(owners, UNKNOWN)


def _complained_of(text: str, launches: list[Launch]) -> tuple[Launch, ...]:
    """People paste a second command to compare with, and its flags must not be mixed into the first's."""
    stated = [launch for launch in launches if context.stance(text, launch.start, launch.end) != "denied"]
    if not stated:
        return ()
    main = min(stated, key=lambda launch: _unlikeliness(text, launch))
    if main.program is not OLLAMA:
        return (main,)
    runs_model = main.head.text == "run"
    companions = (other for other in stated if other.program is OLLAMA and (other.head.text == "run") != runs_model)
    return (main, *list(companions)[:1])


def _unlikeliness(text: str, launch: Launch) -> tuple[bool, ...]:
    above = text[max(0, launch.start - 100) : launch.start].lower().strip("` \n").rpartition("\n")[2]
    return (
        not (launch.arguments.words or launch.program is OLLAMA),
        context.is_comment(text, launch.start),
        launch.executable.endswith("bench"),
        bool(SAID_FAST.search(above)) and not SAID_SLOW.search(above),
        context.stance(text, launch.start, launch.end) == "unsure",
        not (launch.is_whole or launch.program is OLLAMA),
    )
