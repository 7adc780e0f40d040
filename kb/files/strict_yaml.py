"""Reading YAML strictly, with errors that name the file, the field and the reason."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from kb.errors import Reason, because, reason_in
from kb.files.encoding import to_text

DATA = Path(__file__).parents[1] / "data"
MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 100_000
MAX_PROBLEMS = 100
# What copying from a page or typing with an input method leaves in a line, by its error code.
SLIPS = {
    "yaml-tab": re.compile(r" *\t"),
    "yaml-fence": re.compile("```"),
    "yaml-odd-space": re.compile(r" *(?:- )?(?:-|[\w.-]+:)?[\xa0\u3000]"),
    "yaml-wide-colon": re.compile(r" *(?:- )?[a-z_]+："),
}

T = TypeVar("T")
SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Problem:
    file: str
    field: str
    reason: Reason
    line: int | None = None

    def __str__(self) -> str:
        return self.words("en")

    def words(self, language: str) -> str:
        line = because("line", number=self.line).words(language) if self.line else ""
        reason = because("on-line", reason=self.reason, number=self.line) if self.field and line else self.reason
        return ": ".join(filter(None, (self.file, self.field or line, reason.words(language))))


class KnowledgeError(ValueError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

    def words(self, language: str) -> str:
        return "\n".join(problem.words(language) for problem in self.problems)


class _Loader(SafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """We allow no aliases, so texts, maps and lists need none of PyYAML's bookkeeping, which slows every start."""
        if isinstance(node, yaml.ScalarNode) and node.tag == self.DEFAULT_SCALAR_TAG:
            return node.value
        if isinstance(node, yaml.MappingNode) and node.tag == self.DEFAULT_MAPPING_TAG:
            return self.construct_mapping(node)
        if isinstance(node, yaml.SequenceNode) and node.tag == self.DEFAULT_SEQUENCE_TAG:
            return self.construct_sequence(node)
        return super().construct_object(node, deep)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            keys = [key.value for key, _ in node.value]
            repeat = next((key for key, _ in reversed(node.value) if keys.count(key.value) > 1), node.value[-1][0])
            raise _refusal(because("repeated-key", key=str(repeat.value)), repeat.start_mark)
        return mapping


def _refusal(reason: Reason, mark: Any = None) -> KnowledgeError:
    return KnowledgeError(Problem("", "", reason, mark and mark.line + 1))


def parse_yaml(text: str, file: str, shipped: bool = False) -> Any:
    if len(text) > MAX_BYTES:
        raise KnowledgeError(Problem(file, "", because("file-too-large", limit=MAX_BYTES)))
    try:
        if not shipped:  # a second pass, which would slow every start
            _refuse_costly_shapes(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise KnowledgeError(_syntax_problem(error, text, file)) from error
    except KnowledgeError as error:
        raise KnowledgeError(replace(error.problems[0], file=file)) from None
    except (yaml.YAMLError, ValueError) as error:
        raise KnowledgeError(Problem(file, "", because("bad-yaml", message=str(error)))) from error


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    """The parser often stops one line after the slip, and its message names none of them."""
    line, lines = error.problem_mark.line + 1 if error.problem_mark else 0, text.split("\n")
    for number in (line, line - 1, error.context_mark.line + 1 if error.context_mark else 0):
        for code, slip in SLIPS.items():
            if 0 < number <= len(lines) and slip.match(lines[number - 1]):
                return Problem(file, "", because(code), number)
    return Problem(file, "", because("bad-yaml", message=error.problem), line or None)


def node_at(root: yaml.Node | None, field: str) -> yaml.Node | None:
    """The node of a field such as `signs.0.weight`, or the nearest one above it."""
    node = root
    for key in field.split("."):
        if isinstance(node, yaml.MappingNode):
            node = next((value for name, value in node.value if name.value == key), node)
        elif isinstance(node, yaml.SequenceNode):
            node = next((value for number, value in enumerate(node.value) if str(number) == key), node)
    return node


def with_lines(problems: Iterable[Problem], text: str) -> Iterator[Problem]:
    """`text` is the valid YAML of the document that they are about."""
    root = yaml.compose(text, SafeLoader)
    for problem in problems:
        node = node_at(root, problem.field)
        yield replace(problem, line=node.start_mark.line + 1) if node and node is not root else problem


def _refuse_costly_shapes(text: str) -> None:
    depth = 0
    for count, event in enumerate(yaml.parse(text, SafeLoader)):
        if count > MAX_VALUES:
            raise _refusal(because("yaml-too-many-values", limit=MAX_VALUES))
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _refusal(because("yaml-too-deep", limit=MAX_DEPTH), event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            raise _refusal(because("yaml-alias"), event.start_mark)


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise KnowledgeError(Problem(str(path), "", because("unreadable", message=error.strerror))) from error
    shipped = path.is_relative_to(DATA)
    return parse_yaml(decode(data, str(path), shipped), str(path), shipped)


def decode(data: bytes, file: str, shipped: bool = False) -> str:
    if shipped:  # our own files are UTF-8
        return data.decode("utf-8-sig")
    if len(data) > MAX_BYTES:
        raise KnowledgeError(Problem(file, "", because("file-too-large", limit=MAX_BYTES)))
    if (text := to_text(data)) is None or "\ufffd" in text:
        raise KnowledgeError(Problem(file, "", because("not-text")))
    return text


def validate(schema: TypeAdapter[T], document: Any, file: str, shipped: bool = False) -> T:
    try:
        return schema.validate_python(document, context={"shipped": shipped})
    except ValidationError as error:
        problems = (
            Problem(file, ".".join(map(str, detail["loc"])), _reason(detail))
            for detail in error.errors(include_url=False)[:MAX_PROBLEMS]
            if detail["type"] != "too_short" or not detail["input"]  # rows that failed are not missing too
        )
        raise KnowledgeError(*problems) from error


def _reason(detail: Mapping[str, Any]) -> Reason:
    """A maintainer's file holds no secret, so a wrong choice is quoted."""
    reason = reason_in(detail)
    if reason.code == "not-a-choice" and isinstance(detail["input"], str):
        return because("not-one-of", value=detail["input"][:60], choices=reason.values["choices"])
    return reason
