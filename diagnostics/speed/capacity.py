"""How many requests at once a setup serves within two targets, and which settings would serve more.

The load is that of `tpsdoctor capacity`: the requests arrive together, and those beyond the engine's room wait for
a turn. See docs/capacity.md.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from agent.report.capacity import SHARE, Load
from diagnostics.speed.best_placement import is_safe
from diagnostics.speed.derived import Derived
from diagnostics.speed.given import Given
from diagnostics.speed.memory import could_fit
from diagnostics.speed.placement import LARGEST_BATCH, slots_of
from diagnostics.speed.setup import GGML, Settings, Setup, Workload
from diagnostics.speed.simulation import Simulation, simulate
from diagnostics.speed.situation import Situation
from diagnostics.speed.sizes import reserved_cache_bytes
from diagnostics.speed.speculation import tokens_per_step
from kb.catalogue import Catalogue

Limit = Literal["slots", "cache", "prompt", "bandwidth", "host", "errors", "client"]
Kind = Literal["slots", "memory", "cache"]

MOST = 4096
SERVERS = ("vllm", "sglang", "tgi")
CACHE_FLAGS = ("--kv-cache-memory-bytes", "--num-gpu-blocks-override")
_LARGE_CARD_GB, _LARGE_CARD_SLOTS = 70, 1024  # vLLM's default on such cards, but for the A100 (engine/arg_utils.py)
_BLOCK_TOKENS = 16
# The CPU's time to take in one request, and to send one token. Two hosts with vLLM took 1 and 2 ms, and 55 and 88
# microseconds (benchmarks/capacity/recorded/).
_INTAKE_SECONDS, _SENDING_SECONDS = 0.0015, 0.00007
_MERGED_STREAMS = 128  # up to here it sends late tokens together, and so keeps up (VLLM_V1_OUTPUT_PROC_CHUNK_SIZE)
_MORE_SLOTS = (64, 32, 16, 8, 4, 2)
_WORTH_A_RESTART = 1.15
_USUAL = Load()


class Targets(NamedTuple):
    first_token_seconds: float
    min_speed: float


class Served(NamedTuple):
    """What 95% of the requests reach or better."""

    first_token_seconds: float
    speed: float
    limit: Limit  # what a missed target would be due to


@dataclass(frozen=True)
class Service:
    """A setup under load."""

    setup: Setup
    targets: Targets
    cache_tokens: float | None = None  # as the engine states them, which outranks our sizes
    shared_tokens: float = 0
    api_processes: float = 1
    on_wait: float = 1  # factors from a measurement, or for the ends of a range
    on_speed: float = 1

    @cached_property
    def alone(self) -> Simulation:
        return simulate(self._with_users(1))

    @cached_property
    def slots(self) -> int:
        gpu = self.setup.card
        is_large = gpu and gpu.vram_gb >= _LARGE_CARD_GB and "A100" not in gpu.name
        if self.setup.runtime == "server" and is_large and not self.setup.settings.slots:
            return _LARGE_CARD_SLOTS
        return int(slots_of(self.setup))

    @cached_property
    def held(self) -> int:
        """Whole requests that the slots and the cache hold at once."""
        load = self.setup.workload
        # With its size given, the cache does not come out of the server's share of the card.
        if not (self.alone.starts or self.cache_tokens) or self.alone.context < load.prompt_tokens + load.output_tokens:
            return 0
        if self.cache_tokens and self.setup.runtime == "server":
            own = load.prompt_tokens - self.shared_tokens + load.output_tokens
            return int(min(self.slots, max((self.cache_tokens - self.shared_tokens) // own, 1)))
        return self.alone.requests_held

    @cached_property
    def most(self) -> int:
        """The most requests at once that meet both targets."""
        if not self.held or self.misses(1):
            return 0
        return 1 + bisect_left(range(2, MOST + 1), True, key=self.misses)

    def misses(self, users: int) -> bool:
        served = self.served(users)
        return served.first_token_seconds > self.targets.first_token_seconds or served.speed < self.targets.min_speed

    def served(self, users: int) -> Served:
        load, batch = self.setup.workload, max(min(users, self.held), 1)
        result, is_server = self._running(batch), self.setup.runtime == "server"
        step, intake = self._step_seconds(result), _INTAKE_SECONDS if is_server else 0
        prompt = result.prompt_seconds * (1 - self.shared_tokens / max(load.prompt_tokens, 1))
        steps = load.output_tokens / tokens_per_step(self.setup.settings.speculation)
        generating = steps * step
        others = (math.ceil(SHARE * batch) - 1) * prompt  # their prompts are read between this answer's steps
        streams = batch / self.api_processes
        sending = steps * streams * _SENDING_SECONDS if is_server and streams > _MERGED_STREAMS else 0
        turns, ahead = divmod(math.ceil(SHARE * users) - 1, batch)
        turn = (batch * prompt + generating) / self.on_speed
        wait = turns * turn + ((ahead + 1) * (intake + prompt) + step) * self.on_wait
        limit: Limit
        if wait > self.targets.first_token_seconds and turns:
            limit = "slots" if self.held >= self.slots else "cache"
        elif wait > self.targets.first_token_seconds:
            limit = "host" if intake > prompt else "prompt"
        elif sending > generating + others:
            limit = "host"
        else:
            limit = "prompt" if others > generating else "host" if result.host_bound else "bandwidth"
        return Served(wait, load.output_tokens / max(generating + others, sending) * self.on_speed, limit)

    def span(self) -> tuple[int, int]:
        """At the two ends of the speed model's ranges."""
        alone = self.alone
        ends = zip(reversed(alone.first_token_range), alone.speed_range, strict=True)
        low, high = (
            replace(self, on_wait=wait / alone.first_token_seconds, on_speed=speed / alone.speed).most
            for wait, speed in ends
        )
        return min(low, self.most), max(high, self.most)

    def _running(self, batch: int) -> Simulation:
        """A cache of a stated size holds this batch, whatever share of the card the server asks for."""
        setup = self._with_users(batch)
        if self.cache_tokens and setup.runtime == "server":
            setup = replace(setup, settings=replace(setup.settings, memory_share=1))
        return simulate(setup)

    def _step_seconds(self, result: Simulation) -> float:
        """A current server prepares the next step for each request while the GPU works on this one."""
        if self.setup.runtime != "server" or self.setup.build.dated:
            return result.step_seconds
        preparing = result.parts.get("overhead", 0) - self.alone.parts.get("overhead", 0)
        return max(result.step_seconds - preparing, preparing)

    def _with_users(self, users: int) -> Setup:
        """At the end of its answer, a request needs room for all of its tokens."""
        setup, load = self.setup, self.setup.workload
        if setup.runtime == "server":
            setup = replace(setup, settings=replace(setup.settings, slots=self.slots))
        return replace(
            setup, workload=replace(load, concurrency=users, context=load.prompt_tokens + load.output_tokens)
        )


class Option(NamedTuple):
    kinds: tuple[Kind, ...]
    service: Service


def read_targets(given: Given) -> Targets:
    speed = given.number("target.speed")
    wait = given.number("target.first_token_seconds") or _USUAL.first_token_seconds
    return Targets(wait, _USUAL.min_speed if speed is None else speed)


def stated_load(given: Given) -> float:
    """The requests at once that the deployment has, is wanted for, or was measured to hold."""
    queue = (given.number("queue.running") or 0) + (given.number("queue.waiting") or 0)
    return max(
        queue, *(given.number(fact) or 1 for fact in ("request.concurrency", "target.users", "capacity.measured"))
    )


def is_about_load(given: Given) -> bool:
    return (
        stated_load(given) > 1 or given.holds("target.asks_capacity") or given.number("capacity.measured") is not None
    )


def with_shape(setup: Setup, given: Given) -> Setup:
    """Where the lengths are not known, those of the load test's default stand for them."""
    output = given.number("request.output_tokens") or _USUAL.output_tokens
    whole = given.number("request.context")
    prompt = given.number("request.prompt_tokens") or (max(whole - output, 1) if whole else _USUAL.prompt_tokens)
    return replace(setup, workload=Workload(prompt, output, setup.workload.concurrency))


def too_large(situation: Situation, given: Given, catalogue: Catalogue) -> Setup | None:
    """The setup as it was stated, if its weights do not fit the cards.

    To judge a speed, we assume more cards, a larger variant or a smaller format until the model fits. A capacity
    must not rest on that.
    """
    assumed, hardware = situation.setup, situation.hardware
    if not (assumed and assumed.card and hardware.variants) or given.number("offload.cpu_gb"):
        return None
    stated = replace(assumed, gpu=hardware.variants[0], cards=hardware.count or 1)
    if assumed.runtime == "server" and situation.format_assumed:
        stated = replace(stated, format=next(iter(catalogue.find_formats(stated.model.native_format)), stated.format))
    uses_ram = stated == assumed and stated.runtime != "server"
    return stated if could_fit(stated) is False and not uses_ram else None


def read_service(setup: Setup | None, given: Given) -> Service | None:
    """None where the case is not about load, or does not tell how many slots the engine has."""
    if setup is None or not is_about_load(given) or setup.runtime not in (*GGML, "server"):
        return None
    if given.text("engine") not in (*SERVERS, *GGML):
        return None
    is_default = given.number("parallel.slots") == LARGEST_BATCH and not given.has_flag("--max-num-seqs")
    if not given.number("parallel.slots") or (is_default and given.text("engine") == "vllm"):
        if setup.runtime in GGML and not given.holds("command.whole"):
            return None
        setup = replace(setup, settings=replace(setup.settings, slots=None))
    setup = with_shape(setup, given)
    shared = 0 if given.denies("cache.prefix") else given.number("request.shared_tokens") or 0
    shared = min(shared, max(setup.workload.prompt_tokens - 1, 0))
    processes = max(given.flag_number("--api-server-count") or 1, 1)
    service = Service(setup, read_targets(given), _cache_tokens(setup, given), shared, processes)
    return service if service.held else None


def _cache_tokens(setup: Setup, given: Given) -> float | None:
    """vLLM takes the cache's size for each card in bytes, or with k, m or g. Capital letters are powers of 1,024."""
    if tokens := given.number("cache.tokens"):
        return tokens
    if blocks := given.flag_number("--num-gpu-blocks-override"):
        return blocks * (given.flag_number("--block-size") or _BLOCK_TOKENS)
    if not (size := re.fullmatch(r"(\d{1,15}(?:\.\d+)?)([kmgKMG]?)", given.text("flag:--kv-cache-memory-bytes"))):
        return None
    unit = (1024 if size[2].isupper() else 1000) ** " kmg".index(size[2].lower() or " ")
    needed = setup.workload.needed
    return float(size[1]) * unit * setup.cards * needed / max(reserved_cache_bytes(setup, needed, 1), 1)


def options(now: Service, given: Given) -> list[Option]:
    """Changes of settings that hold clearly more, each on top of those before it. The harmless ones come first."""
    found: list[Option] = []
    service, kinds, best = now, list[Kind](), now.most
    for kind, changed in (("slots", _more_slots), ("memory", _more_memory), ("cache", _narrow_cache)):
        tried = [each for each in changed(service, given) if _starts_as_before(each, now)]
        if not tried:
            continue
        most = max(each.most for each in tried)
        chosen = next(each for each in reversed(tried) if each.most * _WORTH_A_RESTART > most or each.most == most)
        if chosen.most > best * _WORTH_A_RESTART or chosen.held > service.held:
            service = chosen
            kinds.append(kind)  # type: ignore[arg-type]
        if service.most > best * _WORTH_A_RESTART:
            found.append(Option(tuple(kinds), service))
            best = service.most
    return found


def _starts_as_before(after: Service, before: Service) -> bool:
    old, new = before.alone, after.alone
    has_room = new.fits and (is_safe(new) or new.placement.room_gb >= old.placement.room_gb)
    return has_room and new.placement.offload == old.placement.offload and after.held >= before.held


def _more_slots(now: Service, given: Given) -> Iterator[Service]:
    """The most first. Each request keeps the context that it has now."""
    setup, settings = now.setup, now.setup.settings
    if setup.runtime == "server":
        if settings.slots and (usual := replace(now, setup=setup.with_settings(slots=None))).slots > now.slots:
            yield usual
        return
    if setup.build.one_slot or (setup.card is None and not setup.host.ram_gb):
        return
    for slots in (count for count in _MORE_SLOTS if count > now.slots):
        if setup.runtime == "ollama":
            yield replace(now, setup=setup.with_settings(slots=slots))
        elif settings.shared_cache or settings.slots is None:
            tokens = max(settings.context or now.alone.context, slots * math.ceil(setup.workload.needed / 256) * 256)
            yield replace(now, setup=setup.with_settings(slots=slots, context=tokens, shared_cache=True))
        else:
            yield replace(now, setup=setup.with_settings(slots=slots, context=slots * now.alone.context))


def _more_memory(now: Service, given: Given) -> Iterator[Service]:
    setup, usual = now.setup, Settings().memory_share
    is_held_back = setup.settings.memory_share < usual - 0.05 or any(map(given.has_flag, CACHE_FLAGS))
    if setup.runtime == "server" and setup.card and is_held_back and now.held < now.slots:
        share = max(usual, setup.settings.memory_share)
        yield replace(now, setup=setup.with_settings(memory_share=share), cache_tokens=None)


def _narrow_cache(now: Service, given: Given) -> Iterator[Service]:
    setup, gpu = now.setup, now.setup.card
    can = gpu and (gpu.compute_capability or 0) >= 8.9 and not given.has_flag("--num-gpu-blocks-override")
    if setup.runtime == "server" and can and not setup.settings.key_type.startswith("fp8"):
        tokens = now.cache_tokens and 2 * now.cache_tokens
        yield replace(now, setup=setup.with_settings(key_type="fp8", value_type="fp8"), cache_tokens=tokens)


def capacity_facts(setup: Setup | None, given: Given) -> Derived:
    load = stated_load(given)
    is_only_asked = given.holds("target.asks_capacity") and load == given.number("target.users")  # it is not there yet
    facts: Derived = {"capacity.load": load if load > 1 and not is_only_asked else None}
    if service := read_service(setup, given):
        harmless = (option.service.most for option in options(service, given) if "cache" not in option.kinds)
        facts["capacity.held"], facts["capacity.predicted"] = float(service.held), float(service.most)
        facts["capacity.best"] = float(max([service.most, *harmless]))
    return facts
