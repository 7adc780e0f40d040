"""Whether a change may be offered: it must start, fit, hold the person's prompts and users, and be faster."""

import math
from dataclasses import fields, replace
from typing import Literal, NamedTuple

from diagnostics.advice.changed_facts import Facts, facts_after, program_of
from diagnostics.advice.present import Present
from diagnostics.advice.rewrite import program_takes
from diagnostics.report import Change
from diagnostics.speed import Simulation, simulate
from diagnostics.speed.advised import USUAL_PROMPT, USUAL_USERS, context_of_request, least_context
from diagnostics.speed.best_placement import is_safe
from diagnostics.speed.capacity import stated_load
from diagnostics.speed.given import Given
from diagnostics.speed.placement import LEAST_FITTED_CONTEXT
from diagnostics.speed.setup import GGML, Settings, Setup, Workload
from kb.schema.rules import Symptom

FASTER = 1.04  # a smaller gain is within the noise of a measurement
_MOST_LOSS = 0.85  # of the generation speed, for a fix of another symptom
# The simulation knows the memory that these take, but not the faults that they cause, such as a missing kernel.
_PARTLY_SIMULATED = {"threads", "key_type", "value_type", "flash_attention", "memory_share", "fit_margin_gb"}
_CONTEXTS = ("flag:--ctx-size", "flag:--num-ctx", "flag:--max-model-len", "env:OLLAMA_CONTEXT_LENGTH")
_TAKE_MEMORY = ("layers.requested", "context.size", "parallel.slots", "flag:--ubatch-size", "flag:--num-batch")


class Checked(NamedTuple):
    # unchecked: it may not fit, and we know too little to tell. The advice stands, without a command.
    result: Literal["offered", "unchecked", "refused"]
    after: Simulation | None = None  # where the simulation predicts a gain
    gain: float = 1  # for the symptom, over the simulation of the present setup


REFUSED = Checked("refused")


def check(present: Present, change: Change, symptom: Symptom, many_users: bool) -> Checked:
    """`many_users` says that the cause shows only under load, so one request would not show the gain."""
    old, facts = present.facts, facts_after(present.facts, change)
    if not program_takes(program_of(old), change) or _breaks_model(old, facts) or _cuts_prompts(old, facts):
        return REFUSED
    before, setup = present.simulation, present.setup_with(facts)
    after = simulate(setup) if setup else None
    if before is None or after is None or not present.is_sized:
        if before and after and before.fits and not after.fits and not old.get("guessed.engine"):
            return REFUSED
        return Checked("unchecked" if _may_not_fit(old, facts) else "offered")
    if after.setup == before.setup:
        # Either the effect is outside the simulation, or the setting is what the engine does anyway.
        return Checked("offered")
    if not (_fits(before, after) and _holds_prompts(before, after, old, facts) and _holds_users(before, after, old)):
        return REFUSED
    if "request.cut_to_tokens" in old and (after.setup.settings.context or 0) > (before.setup.settings.context or 0):
        # The gain is that turns reuse the cache again, which the simulation of one request cannot show.
        return REFUSED if after.placement.offload else Checked("offered")
    return _speed_check(present, before, after, symptom, many_users)


def _breaks_model(old: Facts, new: Facts) -> bool:
    narrowed = any(new.get(fact) == "fp16" != old.get(fact) for fact in ("weights.dtype", "quant.compute_dtype"))
    return narrowed and old.get("model.breaks_in_float16") is True


def _cuts_prompts(old: Facts, new: Facts) -> bool:
    """This needs no simulation, so it also guards a setup that we do not know."""
    was, now = Given(old), Given(new)
    size, earlier = now.number("context.size"), was.number("context.size")
    needed = max(least_context(was), was.number("app.least_context") or 0)
    if size and size != earlier and size < min(needed, earlier or math.inf):
        return True
    slots, earlier_slots = now.number("parallel.slots") or 1, was.number("parallel.slots") or 1
    divides = was.text("engine") == "llama.cpp" and now.has_flag("--parallel") and not now.has_flag("--kv-unified")
    return divides and slots > earlier_slots and (size or 0) / slots < (earlier or 1) / earlier_slots


def _may_not_fit(old: Facts, new: Facts) -> bool:
    """Removing a setting returns to the engine's own choice, which is safe."""
    was, now = Given(old), Given(new)

    def amount(given: Given, fact: str) -> float:
        return (given.flag_number(fact.removeprefix("flag:")) if ":" in fact else given.number(fact)) or 0

    grown = {fact for fact in _TAKE_MEMORY if amount(now, fact) > amount(was, fact)}
    if now.has_flag("--kv-unified") or not (now.has_flag("--parallel") or now.text("env:OLLAMA_NUM_PARALLEL")):
        grown.discard("parallel.slots")
    fewer_cards = amount(now, "parallel.tensor") < amount(was, "parallel.tensor")
    fewer_in_ram = 0 < amount(now, "flag:--n-cpu-moe") != amount(was, "flag:--n-cpu-moe")
    return (
        bool(grown)
        or fewer_cards
        or fewer_in_ram
        or now.text("flag:--split-mode") == "none" != was.text("flag:--split-mode")
    )


def _fits(before: Simulation, after: Simulation) -> bool:
    takes_no_more = after.placement.room_gb >= before.placement.room_gb - 1e-6
    if not after.fits:  # then it is offered only where the present setup runs although our sizes say that it cannot
        return takes_no_more and after.problem == before.problem != "cache-type"
    settings = after.setup.settings
    cuts_context_itself = settings.auto_fit and not settings.context and after.context > LEAST_FITTED_CONTEXT
    return takes_no_more or cuts_context_itself or is_safe(after)


def _holds_prompts(before: Simulation, after: Simulation, old: Facts, new: Facts) -> bool:
    """A context that the person set shrinks only by a fix that says so."""
    had = context_of_request(before)
    may_shrink = not before.setup.settings.context or any(old.get(fact) != new.get(fact) for fact in _CONTEXTS)
    return context_of_request(after) >= (min(had, least_context(Given(old))) if may_shrink else had)


def _holds_users(before: Simulation, after: Simulation, facts: Facts) -> bool:
    used = Given(facts).number("cache.used_percent")
    if used and before.setup.runtime == "server" and after.setup.cards < before.setup.cards:
        return after.vram.cache >= before.vram.cache * used / 100
    users = max(before.setup.workload.concurrency, stated_load(Given(facts)))
    if users > 1 and "request.prompt_tokens" not in facts and before.setup.runtime == "server":
        before, after = (_with_work(each, prompt_tokens=USUAL_PROMPT) for each in (before, after))
    return after.placement.requests >= min(users, before.placement.requests)


def _speed_check(
    present: Present, before: Simulation, after: Simulation, symptom: Symptom, many_users: bool
) -> Checked:
    work = _work_that_shows(before, present.facts, symptom, many_users)
    old, new = (_with_work(each, **work) for each in (before, after))
    gain = new.speed / old.speed if symptom in ("generation", "throughput") else _wait(old) / _wait(new)
    if not before.starts:  # by our sizes it cannot run, so only a measurement gives a speed to compare with
        if not present.observed or symptom != "generation":
            return Checked("offered")
        gain = after.speed / present.observed
        return Checked("offered", after, gain) if gain >= FASTER else REFUSED
    if gain >= FASTER and new.speed >= _MOST_LOSS * old.speed:
        return Checked("offered", after, gain)
    if after.setup.cards < before.setup.cards:  # the simulation assumes a healthy link, so the measurement decides
        alone = stated_load(Given(present.facts)) == 1
        if not alone and before.setup.workload.concurrency == 1:  # one request's speed says nothing of the load
            return REFUSED
        helps = after.speed > FASTER * present.observed if present.observed else alone
        return Checked("offered") if helps and after.placement.offload == before.placement.offload else REFUSED
    if min(gain * FASTER, new.speed / old.speed / _MOST_LOSS) < 1 and not _changes_a_kernel(before.setup, after.setup):
        return REFUSED
    # No gain is predicted. That decides only if the simulation shows the whole present setup.
    by_context = before.setup.runtime == "ollama" and "context.size" in present.facts and not many_users
    trusted = (
        (present.facts.get("command.whole") or (by_context and not before.setup.seen))
        and present.is_explained
        and before.fits
    )
    return REFUSED if trusted and not _is_partly_simulated(before.setup, after.setup) else Checked("offered")


def _changed_settings(before: Setup, after: Setup) -> set[str]:
    names = (field.name for field in fields(Settings))
    return {name for name in names if getattr(before.settings, name) != getattr(after.settings, name)}


def _changes_a_kernel(before: Setup, after: Setup) -> bool:
    """Fewer threads, or a wider cache, look slower to a simulation that knows nothing of the fault that they remove."""
    changed = _changed_settings(before, after)
    return changed <= {"threads", "key_type", "value_type", "fit_margin_gb"} and before.format == after.format


def _is_partly_simulated(before: Setup, after: Setup) -> bool:
    changed = _changed_settings(before, after)
    if (
        before.runtime in GGML
        and "key_type" in changed
        and before.settings.key_type == before.settings.value_type == "f16"
    ):
        return False  # a narrower cache helps only by the memory that it frees
    return changed <= _PARTLY_SIMULATED or before.format != after.format


def _work_that_shows(before: Simulation, facts: Facts, symptom: Symptom, many_users: bool) -> dict[str, float]:
    """Where the person gave no figure, a usual one."""
    if many_users:
        # Those who wait count too, and a load test's limit shows only above the figure that it measured.
        given, running = Given(facts), before.setup.workload.concurrency
        users = max(running, stated_load(given), 2 * (given.number("capacity.measured") or 0))
        return {"concurrency": users if running > 1 else max(users, USUAL_USERS)}
    own_prompt = "request.prompt_tokens" in facts and not facts.get("measured.by_agent")
    if symptom in ("first-token", "responsiveness") and not own_prompt:
        return {"prompt_tokens": min(USUAL_PROMPT, max(before.context - Workload().output_tokens, 1))}
    return {}


def _with_work(result: Simulation, **work: float) -> Simulation:
    if not work:
        return result
    return simulate(replace(result.setup, workload=replace(result.setup.workload, **work)))


def _wait(result: Simulation) -> float:
    """For the first token, with the mean time in the queue."""
    work = result.setup.workload
    turns = work.concurrency / result.batch
    return result.first_token_seconds + (turns - 1) / 2 * work.output_tokens / (result.speed * turns)
