"""Finds the calls in a program, and the values of their arguments that are known without running it.

Example:

    beams = 4
    model.generate(**inputs, num_beams=beams)

gives `sampling.beams = 4`.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from diagnostics.readers.python.blocks import FUNCTIONS, Statement
from kb.language.patterns import regex

MAX_DEPTH = 8  # how deep we follow names and nested literals

# What each call is, by its dotted name. The first that matches counts.
KINDS = {
    "Llama": r"(?:llama_cpp\.)?(?:Llama|LlamaCpp|LlamaCPP|ChatLlamaCpp)(?:\.from_pretrained)?",
    "adapter": r"(?:.*\.)?(?:PeftModel\w*\.from_pretrained|get_peft_model|load_adapter|Swift\.from_pretrained)",
    "from_pretrained": r".*(?:Model\w{0,40}|CausalLM|ConditionalGeneration)\.from_(?:pretrained|quantized)",
    "pipeline": r"(?:transformers\.)?pipeline",
    "BitsAndBytesConfig": r"(?:\w+\.)?BitsAndBytesConfig",
    "LLM": r"(?:vllm\.)?(?:LLM|VLLM|(?:Async)?EngineArgs)",
    "Engine": r"(?:sgl|sglang)\.Engine",
    "EngineConfig": r"(?:lmdeploy\.)?(?:Turbomind|Pytorch)EngineConfig",
    "SamplingParams": r"(?:vllm\.)?(?:SamplingParams|BeamSearchParams)",
    "ollama": r"ollama\.(?:chat|generate)|ChatOllama|OllamaLLM|Ollama",
    "client": r".*(?:completions\.create|Completion\.create|create_(?:chat_)?completion)",
    "generate": r".*\.generate|(?:\w+\.)?GenerationConfig",
}
KIND = regex("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()))
LOADERS = ("from_pretrained", "pipeline", "LLM", "Llama", "Engine")


@dataclass(frozen=True)
class Expression:
    """A value that is not a literal, as its dotted name or the texts within it: `torch.float16`, `cuda cpu`."""

    hint: str


@dataclass(frozen=True, eq=False)
class Call:
    name: str  # dotted, with the calls of a chain left out: AutoModel.from_pretrained.half.cuda
    kind: str
    node: ast.Call
    statement: Statement
    code: "Code"

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def start(self) -> int:
        return self.statement.span(self.node)[0]

    @cached_property
    def keywords(self) -> dict[str, object]:
        keywords: dict[str, object] = {}
        for keyword in self.node.keywords:
            value = self.code.value(keyword.value)
            keywords |= {keyword.arg: value} if keyword.arg else value if isinstance(value, dict) else {}
        return keywords

    @property
    def is_whole(self) -> bool:
        """Whether every argument was seen."""
        unpacked = (keyword.value for keyword in self.node.keywords if not keyword.arg)
        elided = any(isinstance(each, ast.Starred) or getattr(each, "value", None) is ... for each in self.node.args)
        has_arguments = bool(self.node.args or self.node.keywords)
        seen = all(isinstance(self.code.value(each), dict) and not self.code.is_changed(each) for each in unpacked)
        return self.statement.complete and has_arguments and seen and not elided

    def argument(self, position: int, *names: str) -> object:
        if position < len(self.node.args):
            return self.code.value(self.node.args[position])
        return next((self.keywords[name] for name in names if name in self.keywords), None)

    def place(self, keyword: str) -> int:
        """Where the keyword stands, or else the call."""
        return next((self.statement.span(each)[0] for each in self.node.keywords if each.arg == keyword), self.start)


def dotted(node: ast.AST) -> str:
    parts: list[str] = []
    while isinstance(node, ast.Attribute | ast.Call | ast.Subscript | ast.Await) and len(parts) < 20:
        if isinstance(node, ast.Attribute):
            parts.append(node.attr)
        node = node.func if isinstance(node, ast.Call) else node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "", *reversed(parts)])


def own_nodes(statement: Statement) -> Iterator[ast.AST]:
    """What runs when the statement does: not a block's body, nor a lambda's."""
    node = statement.node
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return
    pending = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt)]
    while pending:
        child = pending.pop()
        yield child
        if not isinstance(child, ast.Lambda):
            pending += ast.iter_child_nodes(child)


def targets(statement: Statement) -> list[ast.expr]:
    node = statement.node
    found = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return [each for target in found for each in (target.elts if isinstance(target, ast.Tuple) else [target])]


class Code:
    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.source = "\n".join(dict.fromkeys(statement.source for statement in statements))
        self.assigned: dict[str, list[Statement]] = {}
        for statement in statements:
            for target in targets(statement):
                self.assigned.setdefault(dotted(target), []).append(statement)
        self.calls = [call for statement in statements for call in self._calls_in(statement)]
        self._values: dict[ast.AST, object] = {}

    def _calls_in(self, statement: Statement) -> Iterator[Call]:
        nodes = [node for node in own_nodes(statement) if isinstance(node, ast.Call)]
        for node in reversed(nodes):  # the innermost first, as they run
            name = dotted(node.func)[-200:]
            kind = KIND.fullmatch(name) if not isinstance(node.func, ast.Call) else None
            yield Call(name, (kind.lastgroup or "") if kind else "", node, statement, self)

    def of_kind(self, *kinds: str) -> list[Call]:
        return [call for call in self.calls if call.kind in kinds]

    def names_of(self, *kinds: str) -> set[str]:
        """The names that the results of such calls are given."""
        return {dotted(target) for call in self.of_kind(*kinds) for target in targets(call.statement)}

    def is_changed(self, node: ast.expr) -> bool:
        name = dotted(node)
        return len(self.assigned.get(name, ())) > 1 or f"{name}.update(" in self.source

    def value(self, node: ast.expr, depth: int = 0) -> object:
        """A literal as itself, a name as what was assigned to it once, and anything else as an Expression."""
        if depth > MAX_DEPTH:
            return Expression("")
        if node not in self._values:
            self._values[node] = Expression("")  # the result if the name refers to itself
            self._values[node] = self._evaluate(node, depth + 1)
        return self._values[node]

    def _evaluate(self, node: ast.expr, depth: int) -> object:
        match node:
            case ast.Constant(value) if not isinstance(value, int) or value.bit_length() < 64:
                return Expression("") if value is ... else value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))) if number.bit_length() < 64:
                return -number
            case ast.List(items) | ast.Tuple(items):
                return [item.value for item in items if isinstance(item, ast.Constant) and _is_small(item.value)]
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                named = zip((getattr(key, "value", None) for key in keys), values, strict=True)
                return {key: self.value(each, depth) for key, each in named if isinstance(key, str)}
            case ast.Call(ast.Name("dict"), [], keywords) if all(keyword.arg for keyword in keywords):
                return {keyword.arg: self.value(keyword.value, depth) for keyword in keywords}
            case ast.Name() | ast.Attribute():
                return self._named(dotted(node), depth)
        parts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
        return Expression(" ".join([dotted(node), *(part for part in parts if isinstance(part, str))]))

    def _named(self, name: str, depth: int) -> object:
        plain = [
            statement.node.value
            for statement in self.assigned.get(name, ())
            if isinstance(statement.node, ast.Assign)
            and isinstance(statement.node.targets[0], ast.Name | ast.Attribute)
        ]
        return self.value(plain[0], depth) if len(plain) == 1 else Expression(name)


def _is_small(value: object) -> bool:
    return not isinstance(value, int) or value.bit_length() < 64
