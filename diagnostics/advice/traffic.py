"""The report's account of a deployment's own traffic: where a request's time goes, and how the replicas differ."""

import math
from collections.abc import Iterator, Mapping
from typing import cast

from agent.report import AgentReport
from agent.report.traffic import LEAST_READINGS, Replica, Spread, Traffic
from diagnostics.advice.own_terms import joined
from diagnostics.readers.agent_report.production import lasting_queue, limit_of, worst
from diagnostics.report import Notice, ServedTraffic, Times, TrafficReplica, Words
from kb.language.evidence import Evidence
from kb.schema.text import Text, format_number

TIMES = ("first_token", "between_tokens", "queue", "prompt", "generation", "whole")
SLOWER = 1.5  # times the speed of a replica that has at least as much load
BUSY = 2  # requests at once; with one, the other replicas have to be idle

_SPLIT = Text(
    en="On average, a finished request spent ${queue} s in the queue, ${prompt} s on its prompt "
    "and ${generation} s generating.",
    zh="已完成的请求平均排队 ${queue} 秒，处理提示词 ${prompt} 秒，生成 ${generation} 秒。",
)
_QUEUE = Text(
    en="An average request takes ${whole} s, of which ${queue} s are in the queue.",
    zh="平均每个请求耗时 ${whole} 秒，其中排队 ${queue} 秒。",
)
_JUDGED = Text(
    en="Of ${count} replicas, this report is about the one that is worst off: ${name}.",
    zh="共有 ${count} 个副本，本报告分析的是状况最差的一个：${name}。",
)
_UNEVEN = Text(
    en="It has ${load} requests at once, and ${other} has ${other_load} and no queue. "
    "First share the requests more evenly.",
    zh="它同时有 ${load} 个请求，而 ${other} 只有 ${other_load} 个且没有排队。请先把请求分配得更均匀。",
)
_UNEVEN_PASTED = Text(
    en="The load is uneven: ${other} has no queue and at most half as many requests. "
    "First share the requests more evenly.",
    zh="负载不均：${other} 没有排队，请求数也最多只有一半。请先把请求分配得更均匀。",
)
_IDLE = Text(
    en="The load is uneven: ${name} has ${load} requests at once, and ${other} has none. "
    "Check that your load balancer sends requests to it.",
    zh="负载不均：${name} 同时有 ${load} 个请求，而 ${other} 一个也没有。请确认负载均衡器会把请求发给它。",
)
_FEW_READINGS = Text(
    en="This time has too few readings to show which limit holds requests up. Read a longer one, with `${option}`.",
    zh="这段时间的读数太少，看不出是哪项限制拖住了请求。请用 `${option}` 读取更长的时间。",
)
_BETWEEN_READINGS = Text(
    en="Requests waited in a queue, but too few readings have it to show why. "
    "Read the busy time alone, with `--window 5m` and its end as `--until`.",
    zh="请求排过队，但包含排队的读数太少，看不出原因。"
    "请用 `--window 5m` 并把 `--until` 设为繁忙时段的结束时间，只读取那一段。",
)
_SLOWER = Text(
    en="${name} gives a request ${speed} tok/s, and ${other} gives ${other_speed} with as much load or more. "
    "If their hardware is the same, run `tpsdoctor check` on the slower one's machine.",
    zh="${name} 的单个请求速度是 ${speed} tok/s，而负载相同或更高的 ${other} 是 ${other_speed}。"
    "如果两者硬件相同，请在较慢的那台机器上运行 `tpsdoctor check`。",
)
_NO_QUEUE = Text(
    en="The metrics show no queue, and no limit that holds requests up.",
    zh="指标显示没有排队，也没有哪项限制在拖住请求。",
)
_SHORT_QUEUE = Text(
    en="Requests waited only rarely or briefly, and no limit held them up.",
    zh="请求只是偶尔或短暂排队，没有哪项限制在拖住它们。",
)
_QUEUE_UNEXPLAINED = Text(
    en="Requests wait in a queue, but the metrics do not show which limit holds them up.",
    zh="请求在排队，但从指标看不出是哪项限制拖住了它们。",
)
_LOAD = Text(en="Up to ${most} ran at once.", zh="最多同时运行 ${most} 个请求。")
_LOAD_AND_CACHE = Text(
    en="Up to ${most} ran at once, and the cache was at most ${cache}% full.",
    zh="最多同时运行 ${most} 个请求，缓存占用最高 ${cache}%。",
)
_NOT_JUDGED = Text(
    en="We cannot tell yet whether ${speed} tok/s for one request is normal for this hardware and model.",
    zh="还不能判断单个请求 ${speed} tok/s 对这套硬件和模型来说是否正常。",
)


def what_was_seen(measured: AgentReport | None) -> Words | None:
    """The first lines for traffic that has no verdict. None where too little was read to say anything of a queue."""
    if not (measured and (traffic := measured.traffic) and (judged := worst(traffic))) or limit_of(judged, traffic):
        return None
    busy = [each for one in traffic.replicas for each in one.moments if each.running and each.waiting is not None]
    is_brief = len(busy) < LEAST_READINGS
    waited = any(one.has_felt_wait or lasting_queue(one, traffic) for one in traffic.replicas)
    waited |= is_brief and any(each.waiting for each in busy)
    if traffic.seconds is None or (is_brief and not waited):
        return None
    if waited:
        sentences = [_QUEUE_UNEXPLAINED.words()]
    else:
        sentences = [(_SHORT_QUEUE if any(each.waiting for each in busy) else _NO_QUEUE).words()]
    moments = [each for each in judged.moments if each.running]
    if moments:
        cache = math.ceil(100 * max(each.cache_share or 0 for each in moments))
        most = max(each.running for each in moments)
        sentences.append(_say(_LOAD_AND_CACHE if cache else _LOAD, {"most": most, "cache": cache}))
    if judged.speed:
        sentences.append(_say(_NOT_JUDGED, {"speed": judged.speed}))
    return joined(sentences)


def served_traffic(measured: AgentReport | None) -> ServedTraffic | None:
    if not (measured and (traffic := measured.traffic) and (judged := worst(traffic))):
        return None
    return ServedTraffic(
        source=traffic.source,
        seconds=traffic.seconds,
        summary=[*_comparison(judged, traffic), *_split(judged), *_better_window(judged, traffic)],
        replicas=[
            TrafficReplica(
                name=_name(one, traffic),
                judged=one is judged,
                limit=limit_of(one, traffic),
                requests=one.requests,
                running=round(one.load, 1),
                waiting=round(one.mean_waiting, 1),
                speed=one.speed,
                times={name: _times(spread) for name in TIMES if (spread := getattr(one, name))},
            )
            for one in traffic.replicas
        ],
    )


def uneven_load(evidence: Evidence) -> Iterator[Notice]:
    """For pasted metrics, which have no account of their own."""
    if other := evidence.value("traffic.free_replica"):
        text = _say(_UNEVEN_PASTED, {"other": str(other)})
        yield Notice(kind="uneven-load", fact="traffic.free_replica", text=text, suggestions=[])


def _times(spread: Spread) -> Times:
    return cast(Times, spread.model_dump())


def _name(one: Replica, traffic: Traffic) -> str:
    """Two replicas can differ only in labels that a report leaves out, so each also has a number."""
    number = next(number for number, each in enumerate(traffic.replicas, 1) if each is one)
    has_ranks = len({each.rank for each in traffic.replicas}) > 1
    parts = (f"#{number}", one.instance, one.model, one.rank and has_ranks and f"DP {one.rank}")
    return " ".join(part for part in parts if part)


def _say(text: Text, values: Mapping[str, float | str]) -> Words:
    return text.fill({name: each if isinstance(each, str) else format_number(each) for name, each in values.items()})


def _split(one: Replica) -> Iterator[Words]:
    means = {name: spread.mean for name in TIMES if (spread := getattr(one, name))}
    if {"queue", "first_token", "whole"} <= means.keys():  # SGLang times neither part by itself
        means.setdefault("prompt", max(means["first_token"] - means["queue"], 0))
        means.setdefault("generation", max(means["whole"] - means["first_token"], 0))
    if text := next((text for text in (_SPLIT, _QUEUE) if text.placeholders() <= means.keys()), None):
        yield _say(text, {name: round(value, 3) for name, value in means.items()})


def _better_window(judged: Replica, traffic: Traffic) -> Iterator[Words]:
    """What to read next, where the readings are too few to name the limit."""
    if traffic.seconds is None or judged.queued or limit_of(judged, traffic):
        return
    is_page = traffic.source == "page"
    if len(judged.moments) <= LEAST_READINGS and traffic.seconds < (30 if is_page else 900):
        if judged.load:
            yield _say(_FEW_READINGS, {"option": "--seconds 30" if is_page else "--window 15m"})
    elif judged.has_felt_wait and not is_page and traffic.seconds > 300:
        yield _BETWEEN_READINGS.words()


def _comparison(judged: Replica, traffic: Traffic) -> Iterator[Words]:
    if len(traffic.replicas) < 2:
        return
    yield _say(_JUDGED, {"count": len(traffic.replicas), "name": _name(judged, traffic)})
    peers = [one for one in traffic.replicas if one.model == judged.model and one.moments and one is not judged]
    load = round(judged.load + judged.mean_waiting)
    free = [one for one in peers if not one.mean_waiting and one.load <= load / 2]
    if free and limit_of(judged, traffic):
        other = min(free, key=lambda one: one.load)
        yield _say(_UNEVEN, {"load": load, "other": _name(other, traffic), "other_load": round(other.load)})
    else:
        yield from _idle(traffic)
    timed = [(one.speed, one) for one in traffic.replicas if one.speed and one.load]
    pairs = (
        (fast_speed / speed, speed, one, fast_speed, fast)
        for speed, one in timed
        for fast_speed, fast in timed
        if fast.model == one.model and fast.load >= 0.9 * one.load and fast_speed >= SLOWER * speed
    )
    if pair := max(pairs, key=lambda pair: pair[0], default=None):
        _, speed, one, fast_speed, fast = pair
        names = {"name": _name(one, traffic), "other": _name(fast, traffic)}
        yield _say(_SLOWER, {**names, "speed": speed, "other_speed": fast_speed})


def _idle(traffic: Traffic) -> Iterator[Words]:
    busy = max(traffic.replicas, key=lambda one: one.load)
    idle = (one for one in traffic.replicas if one.model == busy.model and one.moments and not (one.load or one.speed))
    if (load := round(busy.load + busy.mean_waiting)) >= BUSY and (other := next(idle, None)):
        yield _say(_IDLE, {"name": _name(busy, traffic), "load": load, "other": _name(other, traffic)})
