"""`tpsdoctor plan`."""

from collections.abc import Sequence
from functools import partial

import click
from click.core import ParameterSource

from agent.report.redaction import redact_secrets
from diagnostics import intake
from diagnostics.case import Case
from diagnostics.plan import plan
from diagnostics.plan.question import split_question
from diagnostics.plan.what_if import KEYS, parse_pairs
from diagnostics.render.outline.blocks import Block, Paragraph
from diagnostics.render.plan import hint, outline
from kb.knowledge import Knowledge
from kb.schema.text import Language
from tpsdoctor.commands.files import BadInput
from tpsdoctor.commands.output import report_options, show_json, show_outline
from tpsdoctor.commands.sentences import language_of, read_arguments


@click.command("plan")
@click.argument("files", nargs=-1, required=True, metavar='FILE... | "SENTENCE"')
@click.option(
    "--what-if", "pairs", multiple=True, metavar="KEY=VALUE", help=f"Plan for a change of one of: {', '.join(KEYS)}."
)
@report_options
def command(
    files: Sequence[str], pairs: Sequence[str], as_json: bool, language: Language, knowledge: Knowledge
) -> None:
    """Find the fastest settings for a machine, a model and a workload, and what each trade would add.

    It takes a sentence in quotes or files, as `diagnose` does. Several form one case, and - is standard input.
    Without --lang, the plan is in the language that you wrote in.
    """
    try:
        what_if = parse_pairs(pairs)
        contents = read_arguments(files)
        case = intake.case_from_files(contents)
        typed = redact_secrets("\n\n".join(intake.typed_pastes(data) for _, data in contents))
        result = plan(case, knowledge, what_if, typed.strip())
    except intake.InputError as error:
        raise BadInput(error.reason.words(language)) from error
    if as_json:
        show_json(result)
    else:
        is_chosen = click.get_current_context().get_parameter_source("language") is not ParameterSource.DEFAULT
        show_outline(partial(outline, result), language if is_chosen else language_of(case) or language)


def pointer_to_plan(case: Case, knowledge: Knowledge, full: bool, language: Language) -> list[Block]:
    """Under a report: how to get the plan, and its answer where the case asks about another setup."""
    _, asked = split_question(case, knowledge.catalogue)
    if not asked:
        return hint(language)
    planned = plan(case, knowledge)
    return list(outline(planned, language)) if full else [Paragraph(planned["summary"][language]), *hint(language)]
