"""`tpsdoctor compare`: tell whether a change helped, from two saved reports."""

from typing import TYPE_CHECKING

import click

from tpsdoctor.commands.output import report_options, show_json, show_outline

if TYPE_CHECKING:
    from agent.report import AgentReport
    from kb.knowledge import Knowledge
    from kb.schema.text import Language


@click.command()
@click.argument("before")
@click.argument("after")
@report_options
def command(before: str, after: str, as_json: bool, language: "Language", knowledge: "Knowledge") -> None:
    """Compare two reports that `check --save` or `watch --save` wrote.

    Generation, first token and throughput are each better, worse or within noise.
    """
    from diagnostics.compare.speeds import ComparisonError, compare
    from diagnostics.render.outline.comparison import outline
    from tpsdoctor.commands.files import BadInput

    try:
        comparison = compare(_saved_report(before), _saved_report(after), knowledge)
    except ComparisonError as error:
        raise BadInput(error.reason) from error
    if as_json:
        show_json(comparison)
    else:
        show_outline(lambda printable: outline(comparison, printable), language)


def _saved_report(name: str) -> "AgentReport":
    from agent.report.redaction import redact
    from diagnostics import intake
    from kb.errors import because
    from tpsdoctor.commands.files import BadInput, bad_file, read_file

    try:
        report = intake.case_from_files([(redact(name), read_file(name))]).agent_report
    except intake.InputError as error:
        raise BadInput(error.reason) from error
    if report is None:
        raise bad_file(name, because("not-a-report"))
    return report
