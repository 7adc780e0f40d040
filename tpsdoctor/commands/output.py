"""The options that every command with a report shares, and the printing of that report."""

import codecs
import json
import locale
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from diagnostics.render.outline.blocks import Block
    from diagnostics.report import Report
    from kb.knowledge import Knowledge
    from kb.schema.text import Language

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
# Each stand-in is one cell wide, so that charts keep their shape.
STAND_INS = dict(zip("█▒·▁▂▃▄▅▆▇×÷≈–—…‘’“”●", "#=._.,-~=*x/~--.''\"\"o", strict=True))
SCREEN_LINES = 30
STAND_IN_ERRORS = "tpsdoctor-stand-in"
JSON_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F))}


def locale_language() -> "Language":
    name = next((os.environ[variable] for variable in LOCALE_VARIABLES if os.environ.get(variable)), "")
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def _load_rules(context: click.Context, _option: click.Parameter, path: Path | None) -> "Knowledge":
    from kb import knowledge
    from kb.errors import because
    from kb.files.strict_yaml import KnowledgeError

    try:
        return knowledge.load(path) if path else knowledge.shipped()
    except KnowledgeError as error:
        language = context.params.get("language") or locale_language()
        raise click.BadParameter(f"{because('rules-unusable').words(language)}\n{error.words(language)}") from error


json_option = click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
full_option = click.option("--full", is_flag=True, help="Print the whole report, not only its first screen.")
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(["en", "zh"], case_sensitive=False),
    default=locale_language,
    show_default=False,
    is_eager=True,  # so that an error in --rules can follow it
    help="The report's language. [default: the locale's]",
)
rules_option = click.option(
    "--rules",
    "knowledge",
    type=click.Path(exists=True, path_type=Path),
    callback=_load_rules,
    help="A rule file or a folder of them, in place of the shipped rules.",
)


def report_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return json_option(language_option(rules_option(command)))


def show(
    report: "Report",
    as_json: bool,
    language: "Language",
    full: bool = True,
    ending: "Callable[[Language], Iterable[Block]] | None" = None,
    lines: int = SCREEN_LINES,
) -> None:
    if as_json:
        show_json(report)
        return
    from rich.console import Console

    from diagnostics.render.outline import outline
    from diagnostics.render.outline.blocks import Paragraph, Part
    from diagnostics.render.outline.first_screen import first_screen
    from diagnostics.render.outline.labels import word
    from diagnostics.render.terminal import fitted

    def blocks(printable: "Language") -> "list[Block]":
        last = list(ending(printable)) if ending else []
        if full:
            return [*outline(report, printable), *last]
        footer = Part(0, *last, Paragraph(word("see full", printable), tone="quiet"))
        return fitted([*first_screen(report, printable), footer], Console().width, lines, printable)

    show_outline(blocks, language)


def printable_language(language: "Language") -> "Language":
    return language if _can_print("中文") else "en"


def show_outline(make: "Callable[[Language], Iterable[Block]]", language: "Language") -> None:
    """`make` is asked for English where the terminal cannot print Chinese."""
    from rich.console import Console

    from diagnostics.render.terminal import print_blocks

    if hasattr(sys.stdout, "reconfigure"):
        codecs.register_error(STAND_IN_ERRORS, _stand_in)
        sys.stdout.reconfigure(errors=STAND_IN_ERRORS)
    printable = printable_language(language)
    print_blocks(Console(), make(printable), printable)


def show_json(document: object) -> None:
    """One line. Where the output is not UTF-8, escapes keep it the same JSON for whatever reads it."""
    line = json.dumps(document, ensure_ascii=not _encoding().startswith("utf-8"))
    # JSON allows these raw, but a terminal obeys some of them and `splitlines` breaks at others.
    click.echo(line.translate(JSON_ESCAPES).encode(errors="backslashreplace").decode())


def _encoding() -> str:
    return codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name


def _can_print(text: str) -> bool:
    return bool(text.encode(_encoding(), errors="ignore"))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(STAND_INS.get(character, "?") for character in error.object[error.start : error.end]), error.end
