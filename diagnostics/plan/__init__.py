"""A plan: the fastest settings for a machine, a model and a workload, and the trades beyond them. See docs/plan.md."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from diagnostics.advice.own_terms import OwnTerms
from diagnostics.case import Case
from diagnostics.diagnose import report_on
from diagnostics.engine.assessment import assess
from diagnostics.follow_up.states import present_case
from diagnostics.plan import limits, messages
from diagnostics.plan.commands import Commands, other_fixes, own_command
from diagnostics.plan.describe import blank, described
from diagnostics.plan.document import Missing, Plan, Planned
from diagnostics.plan.options import USUAL_CONTEXT, Option, Search
from diagnostics.plan.question import split_question
from diagnostics.plan.scale import Scale
from diagnostics.plan.target import Target, read_target
from diagnostics.plan.what_if import Facts, changed, checked, readable
from diagnostics.readers.pastes import pastes
from diagnostics.report import Change, Report, Words
from diagnostics.speed import Setup, simulate, without_faults
from diagnostics.speed.capacity import (
    CACHE_FLAGS,
    Service,
    is_about_load,
    read_service,
    read_targets,
    stated_load,
    with_shape,
)
from diagnostics.speed.capacity import options as roomier
from diagnostics.speed.given import Given
from kb.knowledge import Knowledge
from kb.schema.text import format_number

__all__ = ["Plan", "Planned", "plan"]

_CLEARLY_FASTER = 1.1


def plan(case: Case, knowledge: Knowledge, what_if: Mapping[str, str] | None = None, typed: str = "") -> Plan:
    """`typed` is the pastes with the person's own paths, for a plan that stays on their machine.

    Raises InputError for a what-if that cannot be read.
    """
    catalogue = knowledge.catalogue
    case, asked = split_question(present_case(case, knowledge), catalogue)
    what_if = readable(asked) | checked(what_if or {})
    assessment = assess(case, knowledge)
    gathered = assessment.gathered
    readings = gathered.evidence.readings
    facts: Facts = {fact: reading.value for fact, reading in readings.items() if reading.source != "derived"}
    present = read_target(facts, catalogue, {})
    if (load := stated_load(present.given)) > 1:  # those who wait count too, so no option is smaller than the load
        facts = facts | {"request.concurrency": load}
    facts = changed(facts, what_if, present.setup, catalogue)
    target = read_target(facts, catalogue, what_if) if what_if or load > 1 else present

    report = report_on(case, assessment, knowledge)
    fixes = other_fixes(report)
    own = own_command(typed or "\n\n".join(pastes(case).values()))
    target, lifted = _with_most_room(target)
    commands = Commands(
        present.setup, target, own, [*fixes, *lifted], OwnTerms(gathered.applications, gathered.evidence)
    )
    costly = {item["cause"] for item in report["checklist"] if item["gain"]["high"] > 1}
    scale = _scale(present, report, has_fault=any(cause in costly for cause, _ in fixes))
    current = _current(scale, report, commands)
    if target.setup is None:
        return _without_setup(current, target, facts, what_if, knowledge)

    search, found, unknown = _searched(target, knowledge)
    options = [_entry(option, scale, search, commands) for option in found]
    notes = list(_notes(scale, target, options))
    if is_about_load(target.given) and options:
        if now := report.get("capacity"):
            current["requests_held"], current["max_concurrency"] = now["requests_held"], now["max_concurrency"]
        for entry, option in zip(options, found, strict=True):
            service = Service(with_shape(option.result.setup, target.given), read_targets(target.given))
            entry["requests_held"], entry["max_concurrency"] = service.held, service.most
        notes.append(_capacity_note(target.setup, target.given, options[0]))
        if now and not what_if:  # the options are the fastest for the load, which need not hold the most
            most = options[0]["max_concurrency"] or 0
            notes += [one["text"] for one in now["options"] if one["max_concurrency"] > most]
    held = report.get("capacity")
    answer = held["summary"][:2] if held and held.get("only_asked") and not what_if else []
    return Plan(
        summary=messages.joined([*answer, *_summary(search, current, options, what_if)]),
        what_if=what_if,
        current=current,
        options=options,
        missing=_missing(unknown),
        notes=notes,
    )


def _with_most_room(target: Target) -> tuple[Target, list[tuple[str, Change]]]:
    """Whoever asks about capacity gets the harmless settings that hold the most, and no fixed size for the cache."""
    given = target.given
    service = read_service(target.setup, given) if given.holds("target.asks_capacity") else None
    harmless = [one for one in roomier(service, given) if "cache" not in one.kinds] if service else []
    if not (target.setup and harmless):
        return target, []
    best = harmless[-1]
    flags = [flag for flag in CACHE_FLAGS if given.has_flag(flag) and "memory" in best.kinds]
    changed = replace(target, setup=replace(target.setup, settings=best.service.setup.settings))
    return changed, [("room", Change(set={}, unset=flags, env={}, arguments={}))] if flags else []


def _capacity_note(setup: Setup, given: Given, first: Planned) -> Words:
    work, targets = with_shape(setup, given).workload, read_targets(given)
    numbers = {"prompt": work.prompt_tokens, "output": work.output_tokens, "load": work.concurrency}
    numbers |= {"wait": targets.first_token_seconds, "speed": targets.min_speed}
    numbers |= {"held": first["requests_held"] or 0, "most": first["max_concurrency"] or 0}
    texts = [messages.CAPACITY, *([messages.OVER_CAPACITY] if numbers["load"] > max(numbers["most"], 1) else [])]
    return messages.joined([text.fill({name: format_number(n) for name, n in numbers.items()}) for text in texts])


def _searched(target: Target, knowledge: Knowledge) -> tuple[Search, list[Option], list[str]]:
    """With the keys that would narrow the plan. RAM is among them only if weights must stay in it."""
    assert target.setup
    setup, unknown, given = target.setup, list(target.unknown), target.given
    search = Search(target, setup, knowledge.catalogue, is_precise=not unknown)
    found = search.options()
    in_ram = found and (found[0].result.placement.offload or not setup.gpu)
    if in_ram and not (setup.gpu and setup.gpu.shares_memory):
        if not setup.host.ram_gb or setup.host.certainty == "unknown":
            unknown.append("ram")
        if not setup.host.ram_gb and search.is_precise:
            search = replace(search, is_precise=False)
            found = search.options()
    if not found and not search.is_precise:  # a program with no automatic placement: figures, but no command
        found = replace(search, is_precise=True).options()
    if not setup.workload.context and not given.number("context.size") and search.context() == USUAL_CONTEXT:
        unknown.append("context")
    return search, found, unknown


def _scale(present: Target, report: Report, has_fault: bool) -> Scale | None:
    if present.setup is None:
        return None
    first_token = report["first_token"]["observed"] if present.given.number("request.prompt_tokens") else None
    scale = Scale(simulate(present.setup), report["speed"]["observed"], first_token, has_fault)
    if scale.is_too_fast and not present.given.holds("command.whole"):  # the settings that we assumed are wrong
        return replace(scale, now=simulate(without_faults(present.setup)))
    return scale


def _current(scale: Scale | None, report: Report, commands: Commands) -> Planned:
    entry = described(Option("current", scale.now), None, scale.now.setup) if scale else blank("current")
    entry["command"] = commands.current()
    if speed := report["speed"]["observed"]:
        entry["speed"], entry["speed_range"], entry["basis"] = float(f"{speed:.3g}"), None, "measured"
    entry["first_token_seconds"] = report["first_token"]["observed"] or entry["first_token_seconds"]
    return entry


def _entry(option: Option, scale: Scale | None, search: Search, commands: Commands) -> Planned:
    own = scale.now.setup if scale and scale.now.setup.model == search.setup.model else search.setup
    entry, setup = described(option, scale, own), option.result.setup
    settings = setup.settings
    has_count = settings.gpu_layers is not None or settings.cpu_moe_layers or settings.offload_gb
    if search.is_precise or not (has_count and setup.card and option.result.placement.offload):
        entry["command"], entry["command_note"] = commands.command(setup)
        entry["change"] = commands.change_to(setup)
    return entry


def _without_setup(
    current: Planned, target: Target, facts: Facts, what_if: dict[str, str], knowledge: Knowledge
) -> Plan:
    span = limits.on_common_cards(facts, knowledge.catalogue) if "gpu" in target.unknown else None
    summary, options = messages.CANNOT.words(), []
    if span:
        summary = messages.ANY_CARD.fill({"low": format_number(span["low"]), "high": format_number(span["high"])})
        options = [blank("fastest")]
        options[0]["speed_range"] = span
    missing = _missing(list(target.unknown) or ["gpu"])
    return Plan(summary=summary, what_if=what_if, current=current, options=options, missing=missing, notes=[])


def _missing(keys: list[str]) -> list[Missing]:
    return [Missing(key=key, text=messages.MISSING[key].fill({"context": f"{USUAL_CONTEXT:,}"})) for key in keys]


def _summary(search: Search, current: Planned, options: list[Planned], what_if: Mapping[str, str]) -> Iterator[Words]:
    setup = search.setup
    names = {"model": setup.model.name, "format": setup.format.name}
    if (needed := max(setup.workload.needed, setup.workload.prompt_tokens)) > setup.model.max_context:
        yield messages.TOO_LONG.fill(names | {"most": f"{setup.model.max_context:,}", "needed": f"{needed:,.0f}"})
        return
    if not search.is_covered() and options:
        yield messages.OTHER_ENGINE.words()
    elif not options or options[0]["kind"] != "fastest":
        yield (messages.ONLY_TRADES if options else messages.NOWHERE).fill(names)
        yield from limits.smallest_changes(search)
    first = (options[0]["speed"] or 0) if options and options[0]["kind"] == "fastest" else 0
    if first:
        values = {"speed": format_number(first), "context": f"{options[0]['context']:,}"}
        text = messages.BEST_IF if what_if else messages.BEST
        yield text.fill(values | {"what_if": ", ".join(f"{key}={value}" for key, value in what_if.items())})
    is_known = current["basis"] == "measured" or current["command"]
    if options and is_known and (now := current["speed"]):
        yield messages.NOW[current["basis"]].fill({"speed": format_number(now)})
        waits = (current["first_token_seconds"] or 0) > (options[0]["first_token_seconds"] or 0) * _CLEARLY_FASTER
        if 0 < first < now / _CLEARLY_FASTER and not what_if and current["basis"] == "measured":
            yield messages.KEEP.words()
        elif now / _CLEARLY_FASTER <= first < now * _CLEARLY_FASTER and not what_if and not waits:
            yield messages.ALREADY.words()
        elif first > now * _CLEARLY_FASTER and not what_if and options[0]["command"] == current["command"] is not None:
            yield messages.UNCHANGED.words()
    if (best := max((option["speed"] or 0 for option in options), default=0)) > first * _CLEARLY_FASTER:
        yield messages.BEST_TRADE.fill({"speed": format_number(best) + " tok/s"})


def _notes(scale: Scale | None, target: Target, options: list[Planned]) -> Iterator[Words]:
    if target.setup and target.setup.gpu and target.given.denies("build.has_gpu"):
        yield messages.NEEDS_GPU_BUILD.words()
    if any(option["basis"] == "scaled" for option in options):
        yield messages.SCALED.words()
    elif scale and scale.is_too_fast:
        yield messages.TOO_FAST.words()
    elif scale and scale.speed and (scale.is_too_slow or scale.has_fault):
        yield messages.HAS_FAULT.words()
