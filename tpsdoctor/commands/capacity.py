"""`tpsdoctor capacity`: raise the load on an engine until a target breaks, and say what gave out."""

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tpsdoctor.commands.output import full_option, report_options, show, show_json
from tpsdoctor.commands.saving import save_option, write_report
from tpsdoctor.commands.submitting import submit_option, submit_report
from tpsdoctor.commands.targets import engine_options, engine_target

if TYPE_CHECKING:
    from agent.report import AgentReport
    from agent.report.capacity import Level
    from agent.worker.pairing import Pairing
    from kb.knowledge import Knowledge
    from kb.schema.text import Language

NOT_MEASURED, INTERRUPTED = 3, 130
MOST_TOKENS = 1_000_000
MOST_LINES = 60  # more than one screen, so that the table and a chart have room
WORDS = {
    "plan": (
        "Plan: send {engine} 1, 2, 4... requests at once, at most {most}, for at most {seconds} s.\n"
        "Each has a prompt of {prompt} tokens ({shared} shared) and an answer of {output}.\n"
        "Targets for 95% of them: the first token within {first:g} s, and then {speed:g} tok/s.\n"
        "Other users of this engine will wait longer meanwhile. Ctrl-C stops the test and keeps its results.",
        "计划：向 {engine} 同时发送 1、2、4……个请求，最多 {most} 个，最长 {seconds} 秒。\n"
        "每个请求的提示词为 {prompt} 个 token（其中 {shared} 个为共用前缀），回答为 {output} 个。\n"
        "95% 的请求须达到的目标：首 token 不超过 {first:g} 秒，之后每秒 {speed:g} 个 token。\n"
        "测试期间，这个引擎的其他用户会等得更久。按 Ctrl-C 可停止测试并保留已有结果。",
    ),
    "busy": ("The engine is serving {:.0f} other request(s) now.", "引擎现在正在处理 {:.0f} 个其他请求。"),
    "start": ("Start", "开始吗"),
    "level": ("{} at once: {} of {} requests met the targets", "并发 {0}：{2} 个请求中有 {1} 个达标"),
}


def _finite(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # it passes any range
        raise click.BadParameter("must be a number")
    return value


@click.command(context_settings={"show_default": True})
@engine_options
@click.option(
    "--first-token",
    type=click.FloatRange(0.001, 600),
    default=2,
    callback=_finite,
    metavar="SECONDS",
    help="The longest wait for the first token.",
)
@click.option(
    "--min-speed",
    type=click.FloatRange(0, 1e6),
    default=10,
    callback=_finite,
    metavar="TOK_S",
    help="The lowest speed of one request.",
)
@click.option("--prompt-tokens", type=click.IntRange(1, MOST_TOKENS), default=512, help="The length of each prompt.")
@click.option("--output-tokens", type=click.IntRange(2, 32768), default=128, help="The length of each answer.")
@click.option("--shared-prefix", type=click.IntRange(0, MOST_TOKENS), default=0, help="Tokens that all prompts share.")
@click.option("--seconds", type=click.IntRange(1, 3600), default=300, help="The most time to take.")
@click.option("--max-concurrency", type=click.IntRange(1, 4096), default=512, help="The most requests at once to try.")
@click.option("--yes", "-y", is_flag=True, help="Start without asking. It asks only in a terminal.")
@save_option
@submit_option
@full_option
@report_options
def command(
    url: str | None,
    model: str | None,
    log: Path | None,
    first_token: float,
    min_speed: float,
    prompt_tokens: int,
    output_tokens: int,
    shared_prefix: int,
    seconds: int,
    max_concurrency: int,
    yes: bool,
    save: Path | None,
    submit: "Pairing | None",
    full: bool,
    as_json: bool,
    language: "Language",
    knowledge: "Knowledge",
) -> None:
    """Find the most requests at once for which 95% meet both targets.

    This puts the engine under full load. If it wants a key, put it in the variable TPSDOCTOR_API_KEY.
    """
    from agent.capacity.run import Limits, run_load_test
    from agent.report.capacity import Load
    from diagnostics.case import Case
    from diagnostics.diagnose import diagnose
    from diagnostics.render.outline.blocks import one_line
    from tpsdoctor.commands.own_paths import running_command, with_own_paths

    if shared_prefix >= prompt_tokens:
        raise click.BadParameter("must be less than --prompt-tokens, which includes it", param_hint="--shared-prefix")
    words = {key: pair[language == "zh"] for key, pair in WORDS.items()}
    load = Load(
        first_token_seconds=first_token,
        min_speed=min_speed,
        prompt_tokens=prompt_tokens,
        shared_tokens=shared_prefix,
        output_tokens=output_tokens,
    )

    def approve(facts: "AgentReport") -> None:
        engine = one_line(f"{facts.engine.url} ({facts.engine.model.name})") if facts.engine else ""
        shape = {"prompt": prompt_tokens, "shared": shared_prefix, "output": output_tokens}
        limits = {"most": max_concurrency, "seconds": seconds, "first": first_token, "speed": min_speed}
        click.echo(words["plan"].format(engine=engine, **shape, **limits), err=True)
        if facts.metrics and (others := facts.metrics[-1].running):
            click.echo(words["busy"].format(others), err=True)
        if not yes and sys.stdin.isatty() and sys.stderr.isatty():
            click.confirm(words["start"], default=True, abort=True, err=True)

    def tell(level: "Level") -> None:
        click.echo(words["level"].format(level.concurrency, level.met, level.requests), err=True)

    measured = run_load_test(engine_target(url, model, log), load, Limits(seconds, max_concurrency), approve, tell)
    delivered = [write_report(save, measured), submit_report(submit, measured)]
    report = with_own_paths(diagnose(Case(agent_report=measured), knowledge), lambda: running_command(measured))
    most = measured.capacity.max_concurrency if measured.capacity else None
    if as_json:
        found = report["capacity"]
        for line in [*(notice["text"] for notice in report["notices"]), *(found["summary"] if found else ())]:
            click.echo(one_line(line[language]), err=True)
        show_json({"max_concurrency": most, **report})
    else:
        show(report, False, language, full, lines=MOST_LINES)
    if any(problem.code == "interrupted" for problem in measured.problems):
        sys.exit(INTERRUPTED)
    sys.exit(click.UsageError.exit_code if not all(delivered) else NOT_MEASURED if most is None else 0)
