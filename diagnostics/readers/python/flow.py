"""Finds which of a paste's functions call each other, serve requests, and lead to generation.

Example:

    def answer(prompt):
        return model.generate(prompt)
    @app.post("/chat")
    async def chat(prompt):
        return answer(prompt)

gives `app.blocks_event_loop = True`.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable

from diagnostics.readers.python.blocks import FUNCTIONS, Statement
from diagnostics.readers.python.calls import Call, Code, dotted, own_nodes
from kb.language.patterns import regex

GENERATING = regex(
    r".*\.(?:generate|chat|stream_chat|chat_stream|create_(?:chat_)?completion|completions\.create)"
    r"|(?:self\.)?(?:pipe|generator|llm|(?:llm|chain)\.(?:invoke|run|predict))|requests\.post"
)
ROUTE = regex(r"\w+\.(?:get|post|put|route|api_route|websocket)\(|api_view")
GRADIO_HOOKS = ("Interface", "ChatInterface", "click", "submit")
ASYNC_ENGINE = regex(r"Async(?:LLM|OpenAI|Client|Engine)")


class Flow:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.functions = {each.node.name: each for each in code.statements if isinstance(each.node, FUNCTIONS)}
        self._models = code.names_of("pipeline", "Llama")
        self._has_async_engine = bool(ASYNC_ENGINE.search(code.source))
        nodes = [(statement, node) for statement in code.statements for node in own_nodes(statement)]
        self._generators = {statement.function for statement, node in nodes if isinstance(node, ast.Yield)}
        self._awaited = {node.value for _, node in nodes if isinstance(node, ast.Await)}
        self.handlers = self._handlers()
        self.generating = self.reaching(self.generates, lambda _: True)

    def _handlers(self) -> list[Statement]:
        hooked = {
            dotted(argument)
            for call in self.code.calls
            if call.method in GRADIO_HOOKS and not re.search("pool|executor", call.name)
            for argument in (*call.node.args[:1], *(each.value for each in call.node.keywords if each.arg == "fn"))
        }
        routed = {name for name, function in self.functions.items() if any(map(ROUTE.match, function.decorators))}
        return [function for name, function in self.functions.items() if name in hooked or name in routed]

    def callee(self, call: Call) -> Statement | None:
        """The pasted function that this call runs. `model.generate` does not call a handler named `generate`."""
        own = call.name in (call.method, f"self.{call.method}") or not GENERATING.fullmatch(call.name)
        return self.functions.get(call.method) if own else None

    def generates(self, call: Call) -> bool:
        return not self.callee(call) and (call.name in self._models or bool(GENERATING.fullmatch(call.name)))

    def leads_to_generation(self, call: Call) -> bool:
        return self.generates(call) or self.callee(call) in self.generating

    def reaching(self, test: Callable[[Call], bool], follows: Callable[[Call], bool]) -> set[Statement]:
        """The functions that make such a call, themselves or through the calls that `follows` accepts."""
        callers: dict[Statement, list[Statement]] = defaultdict(list)
        pending = []
        for call in self.code.calls:
            if (caller := call.statement.function) and test(call):
                pending.append(caller)
            elif caller and (callee := self.callee(call)) and follows(call):
                callers[callee].append(caller)
        reached = set()
        while pending:
            if (function := pending.pop()) not in reached:
                reached.add(function)
                pending += callers[function]
        return reached

    def is_awaited(self, call: Call) -> bool:
        return call.node in self._awaited

    def runs_now(self, call: Call) -> bool:
        """Whether the caller's own thread does the work. A generator that is only handed on runs elsewhere."""
        callee, node = self.callee(call), call.statement.node
        if self.is_awaited(call) or isinstance(node, ast.AsyncFor) or "gather(" in call.statement.source:
            return False
        if callee and isinstance(callee.node, ast.AsyncFunctionDef):
            return False
        if (callee and callee in self._generators) or "stream" in call.method:
            return isinstance(node, ast.For) and node.iter is call.node
        if callee or call.name == "requests.post":
            return True
        # vLLM's asynchronous engine takes a request id, and gives a generator to iterate later.
        return not (self._has_async_engine or "request_id" in call.statement.source or "engine" in call.name)


def runs_once(function: Statement) -> bool:
    name = getattr(function.node, "name", "")
    return name in ("main", "lifespan", "__init__") or bool(re.search("startup|warm", name + str(function.decorators)))


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
