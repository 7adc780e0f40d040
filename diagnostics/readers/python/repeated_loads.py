"""Finds where a program loads its model again for each request.

Example:

    @app.post("/chat")
    def chat(prompt):
        model = AutoModelForCausalLM.from_pretrained(path)
        return model.generate(prompt)

gives `app.loads_per_request = True`.
"""

import ast
import re
from collections.abc import Iterator

from diagnostics.readers.python.blocks import FUNCTIONS, Statement
from diagnostics.readers.python.calls import LOADERS, Call, dotted
from diagnostics.readers.python.flow import Flow, runs_once
from kb.language.patterns import regex

ONE_PROMPT = regex(r"(?i)\w*(?:prompt|text|question|query|messages?|msg|input|instruction|request|content)")
ABOUT_THE_MODEL = regex(r"model|llm|pipe|cache|loaded")
NAMES_A_MODEL = regex(r"(?i)id|name|path|dir|checkpoint")


def repeated_loads(flow: Flow) -> Iterator[Call]:
    guarded = _guarded(flow)

    def loads(call: Call) -> bool:
        return call.kind in LOADERS and call.statement not in guarded and not _wraps_a_loaded_model(call)

    loaders = flow.reaching(loads, lambda call: call.statement not in guarded)
    # Streamlit runs the whole script again for each interaction.
    reruns = "streamlit" in flow.code.source and "session_state" not in flow.code.source
    for call in flow.code.calls:
        if loads(call) or (flow.callee(call) in loaders and call.statement not in guarded):
            function = call.statement.function
            if _serves_one_request(function, flow) if function else (reruns or _in_request_loop(call.statement)):
                yield call


def _guarded(flow: Flow) -> set[Statement]:
    """The statements that a cache, or an earlier test such as `if model is None`, may keep from running again."""
    tested: set[Statement | None] = set()
    guarded = set()
    for statement in flow.code.statements:
        function = statement.function
        if function in tested or (function and re.search("cache|singleton", str(function.decorators))):
            guarded.add(statement)
        elif isinstance(statement.node, ast.If) and ABOUT_THE_MODEL.search(statement.source):
            tested.add(function)
    return guarded


def _serves_one_request(function: Statement, flow: Flow) -> bool:
    parameters = function.node.args.args if isinstance(function.node, FUNCTIONS) else []
    takes_prompt = any(ONE_PROMPT.fullmatch(parameter.arg) for parameter in parameters)
    return function in flow.handlers or (takes_prompt and function in flow.generating and not runs_once(function))


def _in_request_loop(statement: Statement) -> bool:
    loops = [parent.node for parent in statement.parents if isinstance(parent.node, ast.For | ast.While)]
    variables = " ".join(dotted(loop.target) for loop in loops if isinstance(loop, ast.For))
    return bool(loops) and not NAMES_A_MODEL.search(variables) and "model" not in variables


def _wraps_a_loaded_model(call: Call) -> bool:
    """Whether the call uses a model that is already loaded, as `pipeline(model=model)` does."""
    given = next((keyword.value for keyword in call.node.keywords if keyword.arg == "model"), None)
    if call.kind != "pipeline" or given is None:
        return False
    return not isinstance(call.code.value(given), str) and not NAMES_A_MODEL.search(dotted(given))
