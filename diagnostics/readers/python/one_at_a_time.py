"""Finds what makes a program generate one answer at a time: a blocked event loop, a lock, a loop over prompts.

Example:

    @app.post("/chat")
    async def chat(prompt):
        return model.generate(prompt)

gives `app.blocks_event_loop = True`.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from diagnostics.readers.python.blocks import Statement
from diagnostics.readers.python.calls import Call, Code, dotted, own_nodes, targets
from diagnostics.readers.python.flow import GENERATING, Flow, names_in, runs_once
from kb.language.patterns import regex

BATCH = regex(r"(?i)batch|chunk|loader")
ONE_AT_A_TIME = regex(r"Lock\(|Semaphore\((?:value=)?1?\)")
LOCK_NAME = regex(r"(?i)(?<![bc])lock|mutex")


def blocking_calls(flow: Flow) -> Iterator[Call]:
    def blocks(call: Call) -> bool:
        return flow.generates(call) and flow.runs_now(call)

    helpers = flow.reaching(blocks, flow.runs_now)
    for call in flow.code.calls:
        function = call.statement.function
        on_loop = function and isinstance(function.node, ast.AsyncFunctionDef) and not runs_once(function)
        if on_loop and (blocks(call) or (flow.callee(call) in helpers and flow.runs_now(call))):
            yield call


def locked_calls(flow: Flow) -> Iterator[Call]:
    holders = {statement for statement in flow.code.statements if _holds_lock(statement, flow.code)}
    for call in flow.code.calls:
        if call.method == "acquire":
            if call.statement.function in flow.generating and _is_lock(call.name.removesuffix(".acquire"), flow.code):
                yield call
        elif not holders.isdisjoint(call.statement.parents) and _starts_generation(call, flow):
            yield call


def _holds_lock(statement: Statement, code: Code) -> bool:
    items = statement.node.items if isinstance(statement.node, ast.With | ast.AsyncWith) else []
    return any(_is_lock(dotted(item.context_expr), code) for item in items)


def _is_lock(name: str, code: Code) -> bool:
    made = code.assigned.get(name)
    return bool(ONE_AT_A_TIME.search(made[0].source) if made else LOCK_NAME.search(name))


def _starts_generation(call: Call, flow: Flow) -> bool:
    """In this statement, or in a function that it gives to a thread."""
    handed_on = map(dotted, call.node.args)
    return flow.leads_to_generation(call) or any(
        GENERATING.fullmatch(name) or flow.functions.get(name) in flow.generating for name in handed_on
    )


def looped_calls(flow: Flow) -> Iterator[Call]:
    """Where each turn of a loop sends its own prompt and waits for the answer."""
    varying = _varying(flow.code)
    for call in flow.code.calls:
        if flow.leads_to_generation(call) and (flow.runs_now(call) or flow.is_awaited(call)):
            loops = _loops_around(call.statement)
            over_prompts = loops and all(_is_over_prompts(loop.node) for loop in loops)
            if (over_prompts and names_in(call.node) & varying[loops[-1]]) or _is_in_comprehension(call):
                yield call


def _loops_around(statement: Statement) -> list[Statement]:
    loops = (parent for parent in statement.parents if isinstance(parent.node, ast.For | ast.AsyncFor))
    return [loop for loop in loops if loop.function is statement.function]


def _varying(code: Code) -> dict[Statement, set[str]]:
    """For each loop, the names whose values follow from its variable."""
    varying: dict[Statement, set[str]] = defaultdict(set)
    for statement in code.statements:
        if isinstance(statement.node, ast.For | ast.AsyncFor):
            varying[statement] = names_in(statement.node.target)
        for loop in _loops_around(statement)[-1:]:
            if varying[loop] & names_in(statement.node):
                varying[loop].update(*map(names_in, targets(statement)))
    return varying


def _is_in_comprehension(call: Call) -> bool:
    if " for " not in call.statement.source.replace("\n", " "):
        return False
    for node in own_nodes(call.statement):
        if isinstance(node, ast.ListComp | ast.GeneratorExp) and call.node in ast.walk(node.elt):
            used = names_in(call.node)
            return any(_is_over_prompts(loop) and used & names_in(loop.target) for loop in node.generators)
    return False


def _is_over_prompts(loop: ast.AST) -> bool:
    """Whether the loop takes single prompts, and not batches."""
    if not isinstance(loop, ast.For | ast.AsyncFor | ast.comprehension):
        return False
    stepped = isinstance(loop.iter, ast.Call) and dotted(loop.iter) == "range" and len(loop.iter.args) == 3
    return not stepped and not any(map(BATCH.search, names_in(loop.target) | names_in(loop.iter)))
