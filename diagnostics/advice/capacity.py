"""The report's part on capacity: a load test's result, or an estimate where there was none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent.report import AgentReport
from agent.report.capacity import Level, LoadTest
from diagnostics.advice.present import Present
from diagnostics.advice.setting_changes import change_between
from diagnostics.report import Capacity, CapacityOption, LoadLevel, Words
from diagnostics.speed.capacity import (
    CACHE_FLAGS,
    MOST,
    SERVERS,
    Option,
    Service,
    is_about_load,
    options,
    read_service,
    read_targets,
    stated_load,
    too_large,
    with_shape,
)
from diagnostics.speed.given import Given
from diagnostics.speed.setup import GGML, GIB, Setup
from diagnostics.speed.situation import Situation, read_situation
from diagnostics.speed.sizes import weights_of
from kb.schema.text import Text, format_number

_WITHIN = Text(
    en="95% of them get the first token within ${wait} s, and then at least ${speed} tok/s. "
    "Each has a prompt of ${prompt} tokens and an answer of ${output}.",
    zh="其中 95% 在 ${wait} 秒内收到首 token，之后不低于 ${speed} tok/s。"
    "每个请求的提示词为 ${prompt} 个 token，回答为 ${output} 个。",
)
_MEASURED = Text(en="This server holds ${most} request(s) at once.", zh="这台服务器能同时承载 ${most} 个请求。")
_AT_LEAST = Text(
    en="This server holds at least ${most} request(s) at once.", zh="这台服务器至少能同时承载 ${most} 个请求。"
)
_NOT_ONE = Text(en="One request alone already misses a target.", zh="只有一个请求时就已经达不到目标。")
_NOT_MEASURED = Text(en="The capacity was not measured.", zh="没有测出容量。")
_ALONE_LATE = Text(
    en="Its first token takes ${value} s, and the target is ${wait} s.",
    zh="它的首 token 要 ${value} 秒，目标是 ${wait} 秒。",
)
_ALONE_SLOW = Text(
    en="It gets ${value} tok/s, and the target is ${speed}.", zh="它的速度是 ${value} tok/s，目标是 ${speed}。"
)
_ESTIMATED = Text(
    en="We estimate that this setup serves about ${most} request(s) at once.",
    zh="估计这套配置能同时服务约 ${most} 个请求。",
)
_ESTIMATED_RANGE = Text(
    en="We estimate that this setup serves about ${most} request(s) at once. It could be ${low} to ${high}.",
    zh="估计这套配置能同时服务约 ${most} 个请求，可能的范围是 ${low} 到 ${high}。",
)
_RANGE = Text(en="It could be ${low} to ${high}.", zh="可能的范围是 ${low} 到 ${high}。")
_QUEUED = Text(
    en="The others wait for their turn, which still meets the target.", zh="其余请求排队等候，但仍能达到目标。"
)
_NOT_ESTIMATED = Text(en="We cannot estimate the capacity yet.", zh="现在还无法估计容量。")
_NEEDS_GPU = Text(en="Name the GPU exactly.", zh="请说明 GPU 的具体型号。")
_NEEDS_MODEL = Text(en="Name the model and its size.", zh="请说明模型的名称和参数量。")
_TOO_LARGE = Text(
    en="${model} in ${format} does not fit ${cards} × ${card}. It needs over ${size} GB, and the VRAM is ${vram} GB.",
    zh="${cards} 张 ${card} 放不下 ${format} 格式的 ${model}：需要 ${size} GB 以上，而显存只有 ${vram} GB。",
)
_WHICH_CARDS = Text(en="How many cards do you have?", zh="你有几张卡？")
_WHICH_MEMORY = Text(en="How much memory does your card have?", zh="你的显卡有多少显存？")
_WHICH_FORMAT = Text(
    en="If you run quantized weights, name their format, such as AWQ or FP8.",
    zh="如果你用的是量化权重，请说明格式，例如 AWQ 或 FP8。",
)
_WHAT_FITS = Text(
    en="More VRAM, a smaller format or a smaller model would help. `tpsdoctor plan` shows what fits.",
    zh="可以增加显存，或换更小的格式或模型。`tpsdoctor plan` 会给出放得下的方案。",
)
_NO_ROOM = Text(
    en="With these settings, the memory has no room for the weights and the cache of one request.",
    zh="按现在的设置，内存放不下权重和一个请求的缓存。",
)
_TOO_LONG = Text(
    en="A prompt and its answer have ${needed} tokens, and the context holds only ${context}.",
    zh="提示词加回答共 ${needed} 个 token，而上下文只有 ${context} 个。",
)
_YES = Text(en="Yes, it can serve ${load} at once.", zh="可以，它能同时服务 ${load} 个请求。")
_LIKELY = Text(
    en="Probably yes, but ${load} at once is near its limit.", zh="大概可以，但同时 ${load} 个请求已接近上限。"
)
_UNLIKELY = Text(
    en="Probably not: ${load} at once is more than our estimate.", zh="大概不行：同时 ${load} 个请求超过了估计值。"
)
_NO = Text(
    en="No, it cannot serve ${load} at once within the targets.", zh="不行，它无法在目标之内同时服务 ${load} 个请求。"
)
_NOT_ALL_AT_ONCE = Text(
    en="People who read and type between requests can be several times as many as the requests at once.",
    zh="如果用户在两次请求之间还要阅读和输入，人数可以是并发请求数的好几倍。",
)
_NEEDS_SLOTS = Text(
    en="Name the engine and its count of slots (the requests that it runs at once), or paste its start command.",
    zh="请说明引擎及其槽位数（即同时运行的请求数），或粘贴启动命令。",
)
_NEEDS_OLLAMA_SLOTS = Text(
    en="We need the count of slots. Give it as in `OLLAMA_NUM_PARALLEL=4`.",
    zh="我们需要知道槽位数。请按 `OLLAMA_NUM_PARALLEL=4` 这样的格式给出。",
)
_CAN_MEASURE = Text(en="`tpsdoctor capacity` measures the real figure.", zh="`tpsdoctor capacity` 可以测出实际容量。")
_DIED = Text(
    en="The engine stopped answering at ${users} request(s) at once. See its log.",
    zh="并发 ${users} 个请求时引擎停止了响应。请查看其日志。",
)
_ESTIMATED_NONE = Text(
    en="We estimate that one request alone misses a target: the first token within ${wait} s, and ${speed} tok/s.",
    zh="估计只有一个请求时就达不到目标：首 token 不超过 ${wait} 秒，速度不低于 ${speed} tok/s。",
)
_HELD = Text(
    en="With ${format} weights on ${card}, the slots and the cache have room for ${held} such request(s).",
    zh="使用 ${format} 权重和 ${card} 时，槽位和缓存能容纳 ${held} 个这样的请求。",
)
_LOAD = Text(en="Your load is ${load} at once.", zh="你的负载是同时 ${load} 个请求。")
_ASSUMED = Text(
    en="Where you gave no target or length, we used a usual one. `tpsdoctor capacity` measures the real figure.",
    zh="你没有给出的目标或长度，我们用了常见值。`tpsdoctor capacity` 可以测出实际容量。",
)
_SHARED = Text(
    en="The engine also served other requests, so it holds more than this when it is alone.",
    zh="引擎同时还在处理其他请求，所以没有这些请求时容量会更大。",
)
_ENDINGS = {
    "ceiling": Text(
        en="No target broke. Raise `--max-concurrency` to go further.",
        zh="没有目标被突破。调大 `--max-concurrency` 可继续加压。",
    ),
    "out-of-time": Text(
        en="Time ran out before the search ended. Raise `--seconds`.", zh="搜索结束前时间已用完。请调大 `--seconds`。"
    ),
    "interrupted": Text(en="The test was stopped before the search ended.", zh="搜索结束前测试已被中断。"),
    "failed": Text(en="The test ended early because of an error.", zh="测试因出错而提前结束。"),
    "too-long": Text(
        en="A prompt and its answer do not fit the engine's context of ${context} tokens. "
        "Lower `--prompt-tokens` or `--output-tokens`.",
        zh="提示词加回答超过了引擎 ${context} 个 token 的上下文。请调小 `--prompt-tokens` 或 `--output-tokens`。",
    ),
}
_LIMITS = {
    "slots": Text(
        en="The slots give out first: further requests wait for a running one to end.",
        zh="最先耗尽的是槽位：多出的请求要等正在运行的请求结束。",
    ),
    "cache": Text(
        en="The KV cache gives out first: it has no room for further requests.",
        zh="最先耗尽的是 KV 缓存：它放不下更多请求。",
    ),
    "prompt": Text(
        en="Prompt work gives out first: requests wait while the prompts of others are read.",
        zh="最先到极限的是提示词处理：请求要等其他请求的提示词读完。",
    ),
    "bandwidth": Text(
        en="Memory bandwidth and arithmetic give out first: each further request slows every answer.",
        zh="最先到极限的是内存带宽和算力：每多一个请求，所有回答都会变慢。",
    ),
    "host": Text(
        en="The host's CPU gives out first: the engine keeps a core busy, and the GPU could serve more.",
        zh="最先到极限的是主机 CPU：引擎占满了一个核心，而 GPU 还有余力。",
    ),
    "errors": Text(en="With more, requests fail (${error}).", zh="请求再多就会失败（${error}）。"),
    "client": Text(
        en="The load test itself used a whole core, so the server may hold more. Run it on a faster or idle core.",
        zh="压测程序自身占满了一个核心，所以服务器也许能承载更多。请在更快或空闲的核心上运行。",
    ),
}
_CHANGES = {
    "slots": Text(en="more slots", zh="增加槽位"),
    "memory": Text(en="more memory for the cache", zh="给缓存更多显存"),
    "cache": Text(en="an 8-bit cache, which changes answers slightly", zh="使用 8 位缓存（回答会略有变化）"),
}
_OPTION = Text(en="With ${en}, we estimate ${most} at once.", zh="${zh}后，估计可同时承载 ${most} 个。")
_REMOVE = Text(en=" Remove ${flags}.", zh="请去掉 ${flags}。")


def capacity(report: AgentReport | None, present: Present, only_asked: bool = False) -> Capacity | None:
    given = Given(present.facts)
    if not ((report and report.capacity) or is_about_load(given)):
        return None
    situation = read_situation(given, present.catalogue)
    unfit = too_large(situation, given, present.catalogue)
    service = read_service(present.simulation.setup, given) if present.simulation and not unfit else None
    if report and report.capacity:
        found = _measured(report, report.capacity, service, given)
    elif service:
        found = _estimated(service, given)
    elif unfit and given.holds("target.asks_capacity"):
        found = _not_estimated(given, list(_does_not_fit(unfit, situation)))
    elif only_asked:
        found = _not_estimated(given, [_NOT_ESTIMATED.words(), *_obstacles(situation, given), _CAN_MEASURE.words()])
    else:
        return None
    found["only_asked"] = only_asked
    if service and service.setup.runtime != "server" and not present.is_sized:  # more slots might not fit
        found["options"] = []
    return found


def _measured(report: AgentReport, test: LoadTest, service: Service | None, given: Given) -> Capacity:
    load, held, limit = test.load, test.held, given.text("capacity.limit")
    shape = held or test.broken
    values = _texts(
        most=test.max_concurrency or 0,
        wait=load.first_token_seconds,
        speed=load.min_speed,
        prompt=(shape and shape.prompt_tokens) or load.prompt_tokens,
        output=(shape and shape.output_tokens) or load.output_tokens,
        context=(report.engine and report.engine.context_tokens) or 0,
    ) | {"error": (test.broken and test.broken.error) or "?"}
    is_exact = test.ending == "found" and limit != "client"
    summary = [(_MEASURED if is_exact else _AT_LEAST).fill(values), _WITHIN.fill(values)] if held else []
    summary = summary or ([_NOT_ONE.words(), *_missed(test, values)] if test.levels else [_NOT_MEASURED.words()])
    died = next((problem for problem in report.problems if problem.code == "engine-died"), None)
    users = re.search(r"(\d+) request", died.detail or "") if died else None
    values["users"] = users[1] if users else ""
    ending = _DIED if users else _ENDINGS.get(test.ending)
    summary += [text.fill(values) for text in (_LIMITS.get(limit), ending) if text]
    if any(problem.code == "other-traffic" for problem in report.problems):
        summary.append(_SHARED.words())
    better = []
    if service and held and test.broken and limit not in ("errors", "client"):
        # Another setting is offered only where it lifts the limit that the test met.
        scaled = _scaled(service, held)
        lifting = (one for one in options(scaled, given) if limit in ("slots", "cache") or "cache" in one.kinds)
        better = [_option(one, scaled, given) for one in lifting if one.service.most > test.broken.concurrency]
    return Capacity(
        basis="measured",
        max_concurrency=test.max_concurrency,
        exact=is_exact,
        predicted=service.most if service else None,
        requests_held=service.held if service else None,
        first_token_target=load.first_token_seconds,
        speed_target=load.min_speed,
        limit=limit or None,
        summary=summary,
        levels=[_level(level) for level in sorted(test.levels, key=lambda level: level.concurrency)],
        options=better,
    )


def _missed(test: LoadTest, values: dict[str, str]) -> Iterator[Words]:
    level, load = test.broken or test.levels[0], test.load
    if level.first_token and level.first_token.p95 > load.first_token_seconds:
        yield _ALONE_LATE.fill(values | _texts(value=level.first_token.p95))
    if level.speed and level.speed.p95 < load.min_speed:
        yield _ALONE_SLOW.fill(values | _texts(value=level.speed.p95))
    if level.error:
        yield dict.fromkeys(("en", "zh"), level.error.rstrip(".") + ".")


def _scaled(service: Service, level: Level) -> Service:
    """So that the simulation gives what this level measured. A wait in the queue says nothing of the prompts."""
    served = service.served(level.concurrency)
    on_speed = level.speed.p95 / served.speed if level.speed and level.speed.p95 else 1
    if level.first_token and level.concurrency <= service.held:
        return replace(service, on_speed=on_speed, on_wait=level.first_token.p95 / served.first_token_seconds)
    return replace(service, on_speed=on_speed, on_wait=1 / on_speed)


def _estimated(service: Service, given: Given) -> Capacity:
    (low, high), work, targets = service.span(), service.setup.workload, service.targets
    values = _texts(most=service.most, low=low, high=high, held=service.held, load=stated_load(given))
    values |= _texts(
        wait=targets.first_token_seconds, speed=targets.min_speed, prompt=work.prompt_tokens, output=work.output_tokens
    )
    values |= {"format": service.setup.format.name, "card": service.setup.card.name if service.setup.card else "CPU"}
    limit = service.served(service.most + 1).limit if 0 < service.most < MOST else None
    facts = ("target.first_token_seconds", "target.speed", "request.prompt_tokens", "request.output_tokens")
    load = stated_load(given)
    is_asked = load > 1 and given.holds("target.asks_capacity")
    answer = _YES if load <= low else _LIKELY if load <= service.most else _UNLIKELY if load <= high else _NO
    texts = [
        *([answer] if is_asked else []),
        *([_ESTIMATED_RANGE if low < high else _ESTIMATED, _WITHIN] if service.most else [_ESTIMATED_NONE]),
        *([_RANGE] if low < high and not service.most else []),
        *([_LOAD] if load > 1 and not is_asked else []),
        *([_NOT_ALL_AT_ONCE] if is_asked and load > service.most > 0 else []),
        _HELD,
        *([_QUEUED] if service.most > service.held else []),
        *([_LIMITS[limit]] if limit else []),
        *([] if all(map(given.number, facts)) else [_ASSUMED]),
    ]
    return Capacity(
        basis="estimated",
        max_concurrency=service.most,
        exact=False,
        predicted=service.most,
        requests_held=service.held,
        first_token_target=targets.first_token_seconds,
        speed_target=targets.min_speed,
        limit=limit,
        summary=[text.fill(values) for text in texts],
        levels=[],
        options=[_option(one, service, given) for one in options(service, given)],
    )


def _does_not_fit(stated: Setup, situation: Situation) -> Iterator[Words]:
    """With a question for each thing that was not stated and could make it fit."""
    assert stated.gpu
    hardware = situation.hardware
    names = {"model": stated.model.name, "format": stated.format.name, "card": stated.gpu.name}
    size, vram = round(weights_of(stated).total / GIB), stated.gpu.vram_gb * stated.cards
    yield _TOO_LARGE.fill(names | _texts(cards=stated.cards, size=size, vram=vram))
    if hardware.count is None:
        yield _WHICH_CARDS.words()
    if any(gpu.vram_gb > max(stated.gpu.vram_gb, size / stated.cards) for gpu in hardware.variants):
        yield _WHICH_MEMORY.words()
    if situation.format_assumed and stated.runtime == "server":
        yield _WHICH_FORMAT.words()
    yield _WHAT_FITS.words()


def _obstacles(situation: Situation, given: Given) -> Iterator[Words]:
    """The facts that an estimate lacks, or else why the setup holds no request."""
    engine, setup = given.text("engine"), situation.setup
    has_slots = given.number("parallel.slots") or given.holds("command.whole")
    if not (situation.hardware.variants or situation.hardware.cpu_only):
        yield _NEEDS_GPU.words()
    if not situation.model:
        yield _NEEDS_MODEL.words()
    if not (engine in SERVERS or (engine in GGML and has_slots)):
        yield (_NEEDS_OLLAMA_SLOTS if engine == "ollama" else _NEEDS_SLOTS).words()
    elif setup:
        shaped = with_shape(setup, given)
        needed = shaped.workload.prompt_tokens + shaped.workload.output_tokens
        context = Service(shaped, read_targets(given)).alone.context
        yield _TOO_LONG.fill(_texts(needed=needed, context=context)) if 0 < context < needed else _NO_ROOM.words()


def _not_estimated(given: Given, summary: list[Words]) -> Capacity:
    targets = read_targets(given)
    return Capacity(
        basis="estimated",
        max_concurrency=None,
        exact=False,
        predicted=None,
        requests_held=None,
        first_token_target=targets.first_token_seconds,
        speed_target=targets.min_speed,
        limit=None,
        summary=summary,
        levels=[],
        options=[],
    )


def _option(option: Option, now: Service, given: Given) -> CapacityOption:
    program = given.text("engine.name") or given.text("engine")
    change = change_between(now.setup, option.service.setup, program)
    if "memory" in option.kinds:
        change["unset"] += filter(given.has_flag, CACHE_FLAGS)
    names = [_CHANGES[kind] for kind in option.kinds]
    values = {"en": " and ".join(name.en for name in names), "zh": "并".join(name.zh for name in names)}
    text = _OPTION.fill(values | _texts(most=option.service.most))
    if change["unset"]:
        remove = _REMOVE.fill({"flags": ", ".join(f"`{name}`" for name in change["unset"])})
        text = {language: text[language] + remove[language] for language in text}
    words = [f"{name}={value}" for name, value in change["env"].items()]
    words += [f"{flag} {value}".strip() for flag, value in change["set"].items()]
    return CapacityOption(
        max_concurrency=option.service.most, text=text, snippet=" ".join(words) or None, change=change
    )


def _level(level: Level) -> LoadLevel:
    return LoadLevel(
        concurrency=level.concurrency,
        holds=level.holds,
        requests=level.requests,
        met=level.met,
        errors=level.errors,
        first_token=level.first_token.model_dump() if level.first_token else None,
        speed=level.speed.model_dump() if level.speed else None,
        throughput=level.throughput,
    )


def _texts(**numbers: float) -> dict[str, str]:
    return {name: format_number(value) for name, value in numbers.items()}
