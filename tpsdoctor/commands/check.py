"""`tpsdoctor check`: measure the engine that runs on this machine, and print the checklist."""

import ast
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from diagnostics.render.outline.blocks import Block, Code, Paragraph
from tpsdoctor.commands.output import report_options, show
from tpsdoctor.commands.saving import save_option, write_report
from tpsdoctor.commands.sending import checked_sender, send_option, yes_option
from tpsdoctor.commands.submitting import submit_option, submit_report
from tpsdoctor.commands.targets import engine_options, engine_target
from tpsdoctor.commands.traffic import traffic_options, traffic_source

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent.probes.plan import Plan
    from agent.report import AgentReport
    from agent.worker.pairing import Pairing
    from diagnostics.report import Report
    from kb.knowledge import Knowledge
    from kb.schema.text import Language

FAILING = {"slow": ("slow",), "borderline": ("slow", "borderline")}
TOO_SLOW, NOT_MEASURED, INTERRUPTED = 1, 3, 130
PASSIVE_SECONDS = 15
SAVE_FOR_PLAN = {
    "en": "For the fastest settings, run `tpsdoctor check --save check.json` and then `tpsdoctor plan check.json`.",
    "zh": "想知道最快的设置，请先运行 `tpsdoctor check --save check.json`，再运行 `tpsdoctor plan check.json`。",
}
ANSWER = {"en": "To answer, run this with your own words:", "zh": "回答时请运行下面的命令，引号里换成你的情况："}
SAVE_TO_ANSWER = {
    "en": "To answer, check again with `--save traffic.json`. Then run this with your own words:",
    "zh": "回答时请加上 `--save traffic.json` 再检查一次，然后运行下面的命令，引号里换成你的情况：",
}
EXAMPLE_ANSWER = {"en": "my GPU is an L40S", "zh": "我的显卡是 L40S"}
CHOOSE = {"en": "Several engines are running. Which one", "zh": "有多个引擎在运行。要检查哪一个"}


@click.command()
@engine_options
@click.option(
    "--engine",
    "library",
    type=click.Choice(["vllm", "transformers"]),
    help="With no server up: load --model with this library, and probe that.",
)
@click.option("--python", help="With --engine: the interpreter that has the library. [default: the first found]")
@click.option(
    "--argument",
    "arguments",
    multiple=True,
    metavar="NAME=VALUE",
    help="With --engine: a keyword for vllm.LLM or from_pretrained, such as max_model_len=4096.",
)
@click.option("--passive", is_flag=True, help="Send no prompt, and watch the existing traffic.")
@traffic_options
@click.option(
    "--workload",
    type=click.Choice(["chat", "agent"]),
    default="chat",
    help="agent: also measure a long conversation that grows, as a coding agent's does. It takes up to a minute more.",
)
@click.option("--full", is_flag=True, help="Run every probe, and print the whole report.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 600),
    help="The most time to take [default: 120]. "
    f"With --passive or --metrics, how long to watch [default: {PASSIVE_SECONDS}].",
)
@save_option
@submit_option
@send_option
@yes_option
@click.option(
    "--fail-on",
    type=click.Choice(list(FAILING)),
    help=f"Exit with {TOO_SLOW} on this verdict or a worse one, and with {NOT_MEASURED} if no speed was measured.",
)
@report_options
def command(
    url: str | None,
    model: str | None,
    log: Path | None,
    library: str | None,
    python: str | None,
    arguments: tuple[str, ...],
    passive: bool,
    workload: Literal["chat", "agent"],
    full: bool,
    seconds: int | None,
    save: Path | None,
    submit: "Pairing | None",
    send: tuple[str, str] | None,
    yes: bool,
    fail_on: str | None,
    as_json: bool,
    language: "Language",
    knowledge: "Knowledge",
    **traffic: Any,
) -> None:
    """Find the running engine, read the machine, send a few short prompts, and print the checklist.

    Nothing is changed. If the engine wants a key, put it in the variable TPSDOCTOR_API_KEY.
    """
    from diagnostics.case import Case
    from diagnostics.diagnose import diagnose
    from tpsdoctor.commands.own_paths import running_command, with_own_paths
    from tpsdoctor.commands.progress import ProgressDisplay, shows_the_cause

    if passive and workload == "agent":
        raise click.UsageError("--workload agent sends prompts, so it cannot be used with --passive.")
    source = traffic_source(url, model, seconds or PASSIVE_SECONDS, **traffic)
    if source and (library or python or arguments or log or workload == "agent"):
        raise click.UsageError("--metrics and --prometheus cannot be used with --engine, --log or --workload agent.")
    sender = checked_sender(*send, language, asks=not yes) if send else None
    if source:
        from agent.traffic.run import read_traffic

        measure = partial(_without_progress, partial(read_traffic, source))
    elif library and model and not (url or log or passive):
        from agent.in_process import Loading, check_in_process

        measure = partial(check_in_process, Loading(library, model, python, _keywords(arguments, library)))
    elif library or python or arguments:
        raise click.UsageError(
            "--engine needs --model and may take --python and --argument, but not --url, --log or --passive."
        )
    else:
        from agent.check import run_check

        enough = None if full or workload == "agent" else partial(shows_the_cause, knowledge)
        measure = partial(run_check, engine_target(url or _chosen_engine(language), model, log), cause_shown=enough)
    with ProgressDisplay(knowledge, language, "passive" if source else "loading" if library else "finding") as display:
        measured = measure(_plan(passive, seconds, workload), display.update)
    delivered = [is_saved := write_report(save, measured), submit_report(submit, measured)]
    report = with_own_paths(diagnose(Case(agent_report=measured), knowledge), lambda: running_command(measured))
    is_unread = _is_unread(measured)
    if as_json or is_unread:  # otherwise they are in the report
        for problem in measured.problems:
            display.say(problem.message(language))
    if as_json or not is_unread:
        show(report, as_json, language, full, partial(_next_command, report, bool(source), save if is_saved else None))
    if sender:  # last, so that its question and its outcome are not scrolled away
        delivered.append(sender.send(measured, save if is_saved else None))
    sys.exit(_status(measured, report, fail_on) if all(delivered) else click.UsageError.exit_code)


def _next_command(report: "Report", is_traffic: bool, saved: Path | None, language: "Language") -> list[Block]:
    if report["speed"]["expected"]:
        from diagnostics.render.plan import hint

        return hint(language) if saved else [Paragraph(SAVE_FOR_PLAN[language], tone="quiet")]
    if is_traffic and report["verdict"] == "unknown" and report["speed"]["observed"]:
        line = f'tpsdoctor diagnose {shlex.quote(str(saved or "traffic.json"))} "{EXAMPLE_ANSWER[language]}"'
        return [Paragraph((ANSWER if saved else SAVE_TO_ANSWER)[language], tone="quiet"), Code(line)]
    return []


def _without_progress(read: "Callable[[], AgentReport]", *_: object) -> "AgentReport":
    return read()


def _keywords(arguments: tuple[str, ...], library: str) -> dict[str, str]:
    """Each value as Python source. One that is no literal is text, since a shell takes the quotes away."""
    keywords = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if not (equals and name.isidentifier()):
            raise click.BadParameter("must be NAME=VALUE", param_hint="--argument")
        name = name if library == "vllm" else f"from_pretrained.{name}"
        try:
            keywords[name] = repr(ast.literal_eval(value))
        except (ValueError, SyntaxError):
            keywords[name] = repr(value)
    return keywords


def _plan(passive: bool, seconds: int | None, workload: Literal["chat", "agent"]) -> "Plan":
    from agent.probes.plan import Plan

    if passive:
        return Plan(passive=True, seconds=seconds or PASSIVE_SECONDS)
    return Plan(seconds=seconds, workload=workload) if seconds else Plan(workload=workload)


def _chosen_engine(language: "Language") -> str | None:
    """Asks only a person. A script gets the list of engines in its report."""
    from agent.check import local_engines
    from diagnostics.render.outline.blocks import one_line

    if not (sys.stdin.isatty() and sys.stderr.isatty()) or len(engines := local_engines()) < 2:
        return None
    for number, (name, url) in enumerate(engines, start=1):
        click.echo(f"{number}. {one_line(name)}  {url}", err=True)
    return engines[click.prompt(CHOOSE[language], type=click.IntRange(1, len(engines)), err=True) - 1][1]


def _is_unread(measured: "AgentReport") -> bool:
    """Whether --metrics or --prometheus gave nothing to report on."""
    return bool(measured.traffic and not measured.traffic.replicas and measured.problems)


def _status(measured: "AgentReport", report: "Report", fail_on: str | None) -> int:
    from agent.report.protocol import engine_is_down, has_measurements

    if any(problem.code == "interrupted" for problem in measured.problems):
        return INTERRUPTED
    if _is_unread(measured):
        return NOT_MEASURED
    if not fail_on:
        return 0
    if report["speed"]["observed"] is None or (engine_is_down(measured) and not has_measurements(measured)):
        return NOT_MEASURED
    return TOO_SLOW if report["verdict"] in FAILING[fail_on] else 0
