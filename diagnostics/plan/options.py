"""The search: the fastest settings that give up nothing, then the setups that trade something for speed or room."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from diagnostics.advice.reasons import shares_its_card
from diagnostics.plan.document import Kind
from diagnostics.plan.target import Target, nearest_format
from diagnostics.plan.what_if import KEPT_CONTEXT
from diagnostics.speed import Setup, Simulation, choices, simulate
from diagnostics.speed.advised import context_of_request, least_context
from diagnostics.speed.best_placement import FIT_MARGIN, best_placement, context_for, places_itself, request_seconds
from diagnostics.speed.placement import LARGEST_BATCH
from diagnostics.speed.setup import GGML, GIB, Build, Runtime, Settings, Speculation
from diagnostics.speed.situation import on_runtime
from diagnostics.speed.sizes import weights_of
from kb.catalogue import Catalogue, Format, Model
from kb.schema.facts import parse_version

USUAL_CONTEXT = 8192  # where nothing says how much is needed
_WORTH_A_TRADE, _WORTH_A_DOWNLOAD = 1.05, 1.15
_GGUF_LADDER = ("Q8_0", "Q6_K", "Q5_K_M", "Q4_K_M", "IQ4_XS", "Q3_K_M", "Q2_K")
_SERVER_LADDER = ("fp8", "awq")
_GOOD_BITS, _LEAST_GOOD_BITS = 4.1, 4.0  # from the first, few people notice the loss; under the second, most do
_MOST_FORMATS = 2
_SHORT_REQUEST = 1280  # tokens of a prompt and its answer, where the person gave no length
_SIZE_ERROR = 0.04  # of the weights on the cards
_DRAFT_SHARE, _LARGEST_DRAFT_B = 0.1, 1.6
_DRAFT_SINCE = {"llama.cpp": (9300,), "vllm": (0, 16)}  # older versions spell it in other ways
# Programs that run llama.cpp from a command of their own, and lack its --fit. So do the applications.
_WITHOUT_FIT = ("llamafile", "ik_")


class Option(NamedTuple):
    kind: Kind
    result: Simulation
    draft: Model | None = None


@dataclass(frozen=True)
class Search:
    target: Target
    setup: Setup
    catalogue: Catalogue
    is_precise: bool = True  # False leaves the placement to the engine

    def options(self) -> list[Option]:
        """The fastest settings, then those that keep the format and the context, then the rest; each by speed."""
        start = self.start()
        start, base = self._fastest(start) if self.is_covered() else (start, None)
        found = [Option("fastest", base)] if base else []
        ways = (self._caches, self._drafts, self._contexts) if self.is_covered() else ()
        found += [option for way in (*ways, self._engines) for option in way(start) if _gains(option, base)]
        found += self._formats(start, base, has_other=bool(found))
        return sorted(found, key=lambda one: (one.kind != "fastest", not self.keeps(one), -one.result.speed))

    def _fastest(self, start: Setup) -> tuple[Setup, Simulation | None]:
        """The best placement, after each setting that costs more in memory than it gains is taken back."""
        base = self.placed(start)
        for lighter in (_without_draft, _without_full_window, _without_idle_slots, self._sharing_cache):
            other = self.placed(setup) if (setup := lighter(start)) != start else None
            if other and (base is None or other.speed >= base.speed * _WORTH_A_TRADE):
                start, base = setup, other
        if base and base.setup.workload.concurrency > 1 and self.target.given.number("parallel.slots"):
            # Where more slots push weights out of VRAM, a queue serves everyone sooner.
            queued = self.placed(self.setup, may_queue=True)
            if queued and queued.speed > base.speed and queued.context >= base.context:
                base = queued
        if base and self.target.is_present and self.target.given.holds("command.whole"):
            now = simulate(self.setup)  # it runs, so it needs none of our margins
            if now.fits and now.context >= base.context and request_seconds(now) * 1.02 < request_seconds(base):
                base = now
        return start, base

    def _sharing_cache(self, start: Setup) -> Setup:
        """llama.cpp's slots can share today's cache, if it holds all their requests at once."""
        load, tokens = start.workload, self.setup.settings.context or 0
        each = load.needed if load.context or self.target.given.number("request.prompt_tokens") else _SHORT_REQUEST
        is_enough = max(each * load.concurrency, self.context() or 0) <= tokens
        if start.runtime != "llama.cpp" or load.concurrency == 1 or not is_enough or not self._has_all_flags():
            return start
        return start.with_settings(context=tokens, shared_cache=True)

    def _has_all_flags(self) -> bool:
        return self.setup.build.has_fit and not self._lacks_fit()

    def _lacks_fit(self) -> bool:
        return self._in_application() or self.target.program.startswith(_WITHOUT_FIT)

    def _in_application(self) -> bool:
        return self.setup.runtime == "llama.cpp" and bool(self.target.given.text("app.name"))

    def keeps(self, option: Option) -> bool:
        return option.kind != "context" and option.result.setup.format == self.setup.format

    def start(self) -> Setup:
        """The setup with the slots and the context that the workload needs, and without settings that only harm."""
        setup, settings = self.setup.with_settings(use_gpu=True), self.setup.settings
        if setup.runtime in GGML:
            setup = setup.with_settings(flash_attention=True)
            if settings.key_type != settings.value_type:  # the usual builds have no fast kernel for such a pair
                setup = setup.with_settings(key_type="q8_0", value_type="q8_0")
            if setup.runtime == "ollama" or not self.target.given.holds("command.whole"):
                usual = Settings(auto_fit=setup.build.has_fit or setup.runtime == "ollama")
                keep = ("context", "slots", "key_type", "value_type", "speculation")
                setup = replace(setup, settings=replace(usual, **{key: getattr(setup.settings, key) for key in keep}))
        setup = self._sized(_over_all_cards(setup), self.context())
        setup = _without_draft(setup) if _is_faster(_without_draft(setup), setup) else setup
        return self._with_right_threads(setup)

    def _with_right_threads(self, setup: Setup) -> Setup:
        """Too many or too few go back to the engine's default, unless that counts cores that it may not use."""
        host, given, asked = setup.host, self.target.given, self.setup.settings.threads
        most = host.cores if given.text("cpu.name") or given.number("cpu.cores") else host.usable_cores
        usual = setup.with_settings(threads=most if host.usable_cores else None)
        return usual if asked and (asked > (most or asked) or _is_faster(usual, setup)) else setup

    def context(self) -> float | None:
        """For one request: what the person needs, or else what they have. None leaves it to llama.cpp."""
        setup, given = self.setup, self.target.given
        if setup.workload.context:
            return max(setup.workload.context, self._prompt_and_answer())
        if kept := given.number(KEPT_CONTEXT):
            return max(kept, setup.workload.needed)
        if not (given.number("context.size") or given.holds("command.whole") or setup.runtime == "ollama"):
            return self._enough()
        now = simulate(setup)
        if not setup.settings.context and setup.runtime != "ollama" and not (now.starts and now.holds_prompts):
            return self._enough()
        if not setup.settings.context and setup.runtime == "llama.cpp" and setup.workload.concurrency == 1:
            return None
        shared = setup.runtime == "llama.cpp" and (setup.settings.shared_cache or not setup.settings.slots)
        return max(now.context / (math.ceil(setup.workload.concurrency) if shared else 1), setup.workload.needed)

    def placed(self, setup: Setup, may_queue: bool = False) -> Simulation | None:
        if _exceeds_all_memory(setup):
            return None
        own_program = setup.runtime == self.setup.runtime and self._lacks_fit()
        leaves_it = setup.build.has_fit and not own_program and shares_its_card(setup, self.target.given)
        counts, by_tensor = self.is_precise and not leaves_it, not (own_program and self._in_application())
        result = best_placement(setup, automatic=not own_program, counts=counts, dense_by_tensor=by_tensor)
        if result and _barely_fits(result):
            result = simulate(result.setup.with_settings(fit_margin_gb=FIT_MARGIN))
        if not result or result.context < max(setup.workload.needed, self._prompt_and_answer()):
            return None
        return result if result.holds_users or may_queue else None

    def _prompt_and_answer(self) -> float:
        load, given = self.setup.workload, self.target.given
        return load.prompt_tokens + (load.output_tokens if given.number("request.output_tokens") else 0)

    def _enough(self) -> float:
        usual = max(USUAL_CONTEXT, least_context(self.target.given))
        return max(self.setup.workload.needed, min(usual, self.setup.model.max_context))

    def is_covered(self) -> bool:
        """Whether we know the flags of the person's engine."""
        is_vllm = self.setup.runtime == "server" and self.target.program in ("", "vllm", "llama.cpp", "ollama")
        return self.setup.runtime in GGML or is_vllm

    def _sized(self, setup: Setup, context: float | None) -> Setup:
        users, slots = math.ceil(setup.workload.concurrency), setup.settings.slots
        if users > (slots or (LARGEST_BATCH if setup.runtime == "server" else 1)):
            setup = setup.with_settings(slots=users)
        elif setup.runtime == "server" and not self.target.given.has_flag("--max-num-seqs") and users <= LARGEST_BATCH:
            setup = setup.with_settings(slots=None)
        now = simulate(setup)
        is_set = setup.settings.context or setup.runtime == "server"
        divided = users > 1 and setup.runtime == "llama.cpp" and (setup.settings.shared_cache or not slots)
        if context is None or (is_set and now.context == context and not divided):
            return setup
        return setup.with_settings(context=context_for(setup, context))

    def _caches(self, start: Setup) -> Iterator[Option]:
        is_server, gpu = start.runtime == "server", start.card
        if "16" not in start.settings.key_type or (is_server and not (gpu and (gpu.compute_capability or 0) >= 8.9)):
            return
        if is_server or start.model.head_dim % 32 == 0:  # llama.cpp's blocks hold 32 values
            kind = "fp8" if is_server else "q8_0"
            yield from self._option("cache", start.with_settings(key_type=kind, value_type=kind))

    def _contexts(self, start: Setup) -> Iterator[Option]:
        enough = self._enough()
        if not start.workload.context and self.context() and context_of_request(simulate(start)) > 1.5 * enough:
            yield from self._option("context", start.with_settings(context=context_for(start, enough)))

    def _drafts(self, start: Setup) -> Iterator[Option]:
        """Only beside a model that is wholly on the cards, and for one user, where a draft has time to spare."""
        draft, program = _draft_for(start.model, self.catalogue), self.target.program or "llama.cpp"
        version = parse_version(self.target.given.text("engine.version"))
        is_old = version and version > (0, 0, 0) and version < _DRAFT_SINCE.get(program, ())
        busy = start.workload.concurrency > 1 or start.settings.speculation
        if not (draft and start.card and self.is_precise) or busy or is_old or program not in _DRAFT_SINCE:
            return
        sized = start if start.settings.context else start.with_settings(context=context_for(start, self._enough()))
        bits, tokens = 16 if start.runtime == "server" else 8.5, sized.settings.context or 0
        size = (draft.params_b * 1e9 * bits / 8 + draft.kv_values_per_token * tokens * 2) / GIB
        speculation = Speculation("draft", draft_gb=size, draft_layers=draft.layers)
        result = self.placed(sized.with_settings(speculation=speculation))
        keeps_context = result and result.context >= (self.context() or simulate(start).context)
        if result and keeps_context and not result.placement.offload and result.placement.room_gb > 1:
            yield Option("speculation", result, draft)

    def _engines(self, start: Setup) -> Iterator[Option]:
        gpu = start.card
        runs_vllm = gpu and (gpu.compute_capability or 0) >= 7.5 and not start.card_sizes
        others: list[Runtime] = ["llama.cpp"] if start.runtime != "llama.cpp" else []
        if (
            runs_vllm
            and self.target.given.text("os") != "windows"
            and not (start.runtime == "server" and self.is_covered())
        ):
            others.append("server")
        for runtime in others:
            for option in self._option("engine", self._moved(start, runtime)):
                if runtime != "server" or not option.result.placement.offload:
                    yield option

    def _moved(self, start: Setup, runtime: Runtime) -> Setup:
        entry = nearest_format(start, runtime, self.catalogue)
        fresh = replace(
            _in_format(start, entry),
            settings=Settings(auto_fit=runtime != "server"),
            build=Build(spills=start.build.spills),
        )
        context = self.context() or max(simulate(start).context, start.workload.needed)
        moved = self._sized(_over_all_cards(on_runtime(fresh, runtime)), context)
        return moved if moved.settings.context else moved.with_settings(context=context_for(moved, context))

    def _formats(self, start: Setup, base: Simulation | None, has_other: bool) -> list[Option]:
        """The widest smaller format that is clearly faster, and the next one that is clearly faster than that."""
        if not self.is_covered():
            start = self._moved(start, "llama.cpp")
        found: list[Option] = []
        for entry in self._smaller_formats(start):
            last = found[-1].result if found else base
            settled = last and not last.placement.offload and last.setup.format.bits < 5
            if entry.bits < _GOOD_BITS and (settled or len(found) == _MOST_FORMATS):
                break
            if entry.bits < _LEAST_GOOD_BITS and (last or has_other):
                break
            for option in self._option("format", _in_format(start, entry)):
                if last is None or option.result.speed >= last.speed * _WORTH_A_DOWNLOAD:
                    found = [*found[: _MOST_FORMATS - 1], option]
        if not found and not base and not has_other and start.runtime == "server":
            on_cpu_too = replace(self, setup=self._moved(start, "llama.cpp"))
            return on_cpu_too._formats(on_cpu_too.setup, None, has_other=False)
        return found

    def _smaller_formats(self, start: Setup) -> list[Format]:
        if choices.has_one_format(start.model) or (start.runtime == "server" and not start.card):
            return []
        ladder = _GGUF_LADDER if start.runtime in GGML else _SERVER_LADDER
        capability = (start.card and start.card.compute_capability) or 0
        names = [name for name in ladder if start.runtime in GGML or capability >= (8 if name == "fp8" else 7.5)]
        entries = (entry for name in names for entry in self.catalogue.find_formats(name)[:1])
        return [entry for entry in entries if entry.bits < start.format.bits * 0.95]

    def _option(self, kind: Kind, setup: Setup) -> Iterator[Option]:
        if result := self.placed(setup):
            least = min(self.context() or 0, self._enough() if kind == "context" else setup.model.max_context)
            if result.context >= least:
                yield Option(kind, result)


def _is_faster(setup: Setup, other: Setup) -> bool:
    return simulate(setup).speed > simulate(other).speed * 1.02


def _without_draft(setup: Setup) -> Setup:
    return setup.with_settings(speculation=None)


def _without_full_window(setup: Setup) -> Setup:
    return setup.with_settings(full_window=False)


def _without_idle_slots(setup: Setup) -> Setup:
    """Each request keeps its context."""
    settings, users = setup.settings, math.ceil(setup.workload.concurrency)
    if setup.runtime not in GGML or settings.shared_cache or not settings.slots or settings.slots <= users:
        return setup
    divided = setup.runtime == "llama.cpp" and settings.context
    return setup.with_settings(slots=users, context=divided * users / settings.slots if divided else settings.context)


def _gains(option: Option, base: Simulation | None) -> bool:
    if base is None:
        return True
    least = _WORTH_A_DOWNLOAD if option.kind in ("engine", "speculation") else _WORTH_A_TRADE
    return request_seconds(base) >= least * request_seconds(option.result)


def _exceeds_all_memory(setup: Setup) -> bool:
    gpu, ram = setup.card, setup.host.ram_gb
    vram = gpu.vram_gb * setup.cards if gpu else 0
    return weights_of(setup).total / GIB > (vram if gpu and gpu.shares_memory else vram + (ram or math.inf))


def _barely_fits(result: Simulation) -> bool:
    """Whether llama.cpp's usual margin moves weights to RAM, or would if our sizes were a little too small."""
    setup, gpu, margin = result.setup, result.setup.card, result.setup.settings.fit_margin_gb
    if setup.runtime != "llama.cpp" or not gpu or gpu.shares_memory or setup.build.spills or margin <= FIT_MARGIN:
        return False
    is_tight = result.placement.room_gb - margin * setup.cards < _SIZE_ERROR * result.vram.weights
    return is_tight and setup.build.has_fit and places_itself(setup) and bool(setup.settings.context)


def _in_format(setup: Setup, entry: Format) -> Setup:
    return setup if entry == setup.format else replace(setup, format=entry, size_factor=1)


def _over_all_cards(setup: Setup) -> Setup:
    """vLLM divides the attention heads among the cards, so their number must divide evenly."""
    if setup.runtime != "server":
        return setup
    sizes = range(setup.cards, 0, -1)
    return replace(setup, tensor_parallel=next(n for n in sizes if setup.cards % n == 0 == setup.model.heads % n))


def _draft_for(model: Model, catalogue: Catalogue) -> Model | None:
    """The smallest model of the same family. It must have the same vocabulary."""
    family, largest = model.name.rsplit("-", 1)[0], min(model.params_b * _DRAFT_SHARE, _LARGEST_DRAFT_B)
    kin = (one for one in catalogue.models if one.name.rsplit("-", 1)[0] == family and one.params_b <= largest)
    fitting = (one for one in kin if one.vocab_size == model.vocab_size and one.design != "linear_attention")
    return min(fitting, key=lambda one: one.params_b, default=None)
