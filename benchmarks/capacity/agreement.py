"""Our percentiles beside GuideLLM's, on one server.

The two tools do not send the same load unless they are told to. GuideLLM asks for token counts with every token,
leaves the temperature to the server, and its worker processes send a round's requests over some time.
"""

import asyncio
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

import httpx

from agent.capacity.client import Client
from agent.capacity.level import Crowd, percentiles
from agent.capacity.sender import Sender
from agent.probes.dialects import Dialect, openai_dialects
from agent.probes.stream import Reply
from agent.report.capacity import Load
from benchmarks.capacity.guidellm import GuideLLM, Timing

REPEATS = 3
STEADY_REQUESTS = 6  # for each stream
REST_SECONDS = 0.7
OUR_BODY = {"temperature": 0, "stream_options": {"continuous_usage_stats": False}}
THEIR_COUNTS = {"stream_options": {"include_usage": True, "continuous_usage_stats": True}}

Round = list[Timing]


def dialect(model: str, **extras: Any) -> Dialect:
    chat = openai_dialects("vllm", model)[0]
    return Dialect(chat.path, model, chat.extras | extras)


async def ready_sender(url: str, asked: Dialect, load: Load) -> Sender:
    sender = Sender(Client(httpx.URL(url), None), [asked], load)
    await sender.warm_up()
    return sender


def compare(peer: GuideLLM, model: str, levels: Sequence[int]) -> Iterator[tuple[str, list[Round]]]:
    """Each way of sending, with its rounds. A stream's second request keeps the load up, and is not judged."""
    sizes = [streams for _ in range(REPEATS) for streams in levels]
    runs, together = [(streams, 2 * streams) for streams in sizes], [[0.0] * streams for streams in sizes]

    def theirs(body: dict[str, Any]) -> list[Round]:
        return [timings[:streams] for streams, timings in zip(sizes, peer.concurrent(runs, body), strict=True)]

    def ours(moments: list[list[float]], **extras: Any) -> list[Round]:
        return [asyncio.run(_round(peer, dialect(model, **extras), each)) for each in moments]

    yield "ours", ours(together)
    yield "guidellm, our body", (same := theirs(OUR_BODY))
    yield "ours, its moments", ours([[one.sent for one in timings] for timings in same])
    yield "guidellm, our body, again", theirs(OUR_BODY)
    yield "ours, its counts", ours(together, **THEIR_COUNTS)
    yield "ours, its temperature", ours(together, temperature=None)
    usual = peer.concurrent([*runs, *((streams, STEADY_REQUESTS * streams) for streams in levels)], {})
    yield "guidellm", [timings[:streams] for streams, timings in zip(sizes, usual, strict=False)]
    later = zip(levels, usual[len(runs) :], strict=True)
    yield "guidellm, steady", [timings[-2 * streams : -streams] for streams, timings in later]


async def _round(peer: GuideLLM, asked: Dialect, moments: list[float]) -> Round:
    """One round of the load test, with each user's first request at its moment."""
    await asyncio.sleep(REST_SECONDS)
    sender, delays = await ready_sender(peer.url, asked, peer.load), iter(moments)
    loop = asyncio.get_running_loop()
    began = loop.time()

    async def send(reply: Reply) -> None:
        if delay := next(delays, 0):
            await asyncio.sleep(began + delay - loop.time())
        await sender.send(reply)

    crowd = Crowd(send, len(moments), Load(output_tokens=peer.load.output_tokens, first_token_seconds=60, min_speed=0))
    await crowd.run(0, sender.ping)
    first = min(one.reply.arrivals.sent for one in crowd.judged)
    return sorted(
        Timing(one.reply.arrivals.sent - first, one.wait, one.speed) for one in crowd.judged if one.wait and one.speed
    )


def summary(rounds: list[Round]) -> dict[int, dict[str, float]]:
    """For each count of streams, the medians over its rounds."""
    found: dict[int, list[dict[str, float]]] = {}
    for timings in rounds:
        wait = percentiles(sorted(one.first_token for one in timings))
        speed = percentiles(sorted((one.speed for one in timings), reverse=True))
        assert wait and speed
        figures = {"first token p50": wait.p50, "first token p95": wait.p95}
        figures |= {"speed p50": speed.p50, "speed p95": speed.p95, "sent within": timings[-1].sent - timings[0].sent}
        found.setdefault(len(timings), []).append(figures)
    return {
        streams: {name: round(median(one[name] for one in each), 4) for name in each[0]}
        for streams, each in found.items()
    }
