"""Serves the tools over standard input and output, with the official SDK."""

import json
import threading
from collections.abc import Awaitable, Callable
from typing import Any

import anyio
from mcp import stdio_server, types
from mcp.server.lowlevel import Server

from diagnostics.intake import InputError
from tpsdoctor.assistant import descriptions
from tpsdoctor.assistant.tools import Arguments, Tools


def serve(tools: Tools) -> None:
    anyio.run(_serve, tools)


async def _serve(tools: Tools) -> None:
    one_check = anyio.Lock()  # two checks at once would slow each other and report that

    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_listing())

    async def check(arguments: Arguments) -> dict[str, Any]:
        stop = threading.Event()
        async with one_check:
            try:
                return await anyio.to_thread.run_sync(tools.check, arguments, stop, abandon_on_cancel=True)
            finally:
                stop.set()

    calls: dict[str, Callable[[Arguments], Awaitable[dict[str, Any]]]] = {
        "diagnose": lambda arguments: anyio.to_thread.run_sync(tools.diagnose, arguments),
        "plan": lambda arguments: anyio.to_thread.run_sync(tools.plan, arguments),
        "check": check,
    }

    async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if params.name not in calls:
                raise InputError("not-a-tool", name=params.name[:60], names=", ".join(calls))
            answer = await calls[params.name](params.arguments or {})
        except InputError as error:
            return types.CallToolResult(content=_text(error.reason.words(tools.language)), is_error=True)
        text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(content=_text(text), structured_content=answer)

    server = Server("tpsdoctor", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _text(text: str) -> list[types.ContentBlock]:
    return [types.TextContent(type="text", text=text)]


def _listing() -> list[types.Tool]:
    case = descriptions.case_properties()
    return [
        types.Tool(
            name=name,
            description=description,
            input_schema={"type": "object", "properties": properties},
            annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        )
        for name, description, properties in (
            ("diagnose", descriptions.DIAGNOSE, case),
            ("plan", descriptions.PLAN, case | {"what_if": descriptions.WHAT_IF}),
            ("check", descriptions.CHECK, {}),
        )
    ]
