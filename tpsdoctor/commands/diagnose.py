"""`tpsdoctor diagnose`."""

import json
from collections.abc import Sequence
from functools import partial

import click
from click.core import ParameterSource

from diagnostics import intake
from diagnostics.follow_up import diagnose_case
from diagnostics.render.short_answer import what_to_do_now
from diagnostics.report import Report
from kb.errors import because
from kb.knowledge import Knowledge
from kb.schema.text import Language
from tpsdoctor.commands import asking
from tpsdoctor.commands.files import BadInput, lines_of
from tpsdoctor.commands.output import full_option, printable_language, report_options, show
from tpsdoctor.commands.own_paths import with_own_paths
from tpsdoctor.commands.plan import pointer_to_plan
from tpsdoctor.commands.sentences import language_of, read_arguments


@click.command("diagnose")
@click.argument("files", nargs=-1, required=True, metavar='FILE... | "SENTENCE"')
@full_option
@click.option("--no-ask", is_flag=True, help="At a terminal, print the report and ask no questions.")
@report_options
def command(
    files: Sequence[str], full: bool, no_ask: bool, as_json: bool, language: Language, knowledge: Knowledge
) -> None:
    """Diagnose from a sentence in quotes, or from files: a case, a log, a command, code, a model's config or an
    agent's report.

    Several form one case, and - is standard input. A .jsonl file is a batch with one case a line.
    Without --lang, the report is in the language that you wrote in.
    """
    is_chosen = click.get_current_context().get_parameter_source("language") is not ParameterSource.DEFAULT
    batches = [name for name in files if name.lower().endswith(".jsonl")]
    if batches and len(batches) < len(files):
        raise BadInput(because("batch-with-others", file=batches[0]))
    if batches:
        lines = (line for name in batches for line in lines_of(name))
        refused = [not _answer(line, as_json, full, language, is_chosen, knowledge) for line in lines]
        raise SystemExit(2 if any(refused) else 0)
    contents = read_arguments(files)
    try:
        case = intake.case_from_files(contents)
    except intake.InputError as error:
        raise BadInput(error.reason) from error
    language = printable_language(language if is_chosen or as_json else language_of(case) or language)
    asks = not (as_json or no_ask or "-" in files) and asking.can_ask()
    while True:
        report: Report = diagnose_case(case, knowledge)
        report = with_own_paths(report, lambda: "\n\n".join(intake.typed_pastes(data) for _, data in contents))
        question = what_to_do_now(report).question if asks else None
        ending = None if question else partial(pointer_to_plan, case, knowledge, full)
        show(report, as_json, language, full, ending)
        if not (question and (answered := asking.answered(case, report, question, knowledge, language))):
            return
        case = answered


def _answer(line: str, as_json: bool, full: bool, language: Language, is_chosen: bool, knowledge: Knowledge) -> bool:
    try:
        case = intake.case_from_json(line)
        report: Report = diagnose_case(case, knowledge)
    except intake.InputError as error:
        click.echo(json.dumps({"error": error.reason.words(language)}, ensure_ascii=as_json))
        return False
    report = with_own_paths(report, lambda: intake.typed_pastes(line))
    if as_json:
        click.echo(json.dumps(report))
    else:
        show(report, False, language if is_chosen else language_of(case) or language, full)
    return True
