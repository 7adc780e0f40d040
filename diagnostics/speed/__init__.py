"""The speed model: what this setup gives, as it is and without its faults. See docs/speed-model.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from diagnostics.speed import derived
from diagnostics.speed.advised import advised_facts
from diagnostics.speed.arithmetic import explain
from diagnostics.speed.capacity import capacity_facts, too_large
from diagnostics.speed.choices import stated_format
from diagnostics.speed.configured import as_configured
from diagnostics.speed.constants import Constants, fitted
from diagnostics.speed.first_token import first_token_facts
from diagnostics.speed.forecast import forecast, without_faults
from diagnostics.speed.given import Given
from diagnostics.speed.observed import read_observed
from diagnostics.speed.probed import probed_facts
from diagnostics.speed.setup import Setup
from diagnostics.speed.simulation import Simulation, simulate
from diagnostics.speed.situation import Situation, read_situation
from kb.catalogue import Catalogue, suggest
from kb.schema.facts import Value
from kb.schema.text import Text

__all__ = ["Estimate", "Setup", "Simulation", "UnknownName", "estimate", "read_setup", "simulate", "without_faults"]


class UnknownName(NamedTuple):
    fact: str
    name: str
    suggestions: tuple[str, ...]


@dataclass(frozen=True)
class Estimate:
    facts: Mapping[str, Value]  # those of derived.yaml and advised.yaml that are known
    steps: tuple[Text, ...]
    unknown: tuple[UnknownName, ...]
    configured: Simulation | None = None  # of the likeliest setup, as it is


def read_setup(facts: Mapping[str, Value], catalogue: Catalogue) -> Setup | None:
    """The likeliest setup that the facts describe. None without a model, or with a card that we do not know."""
    return read_situation(Given(facts), catalogue).setup


def estimate(facts: Mapping[str, Value], catalogue: Catalogue, constants: Constants | None = None) -> Estimate:
    given, constants = Given(facts), constants or fitted()
    situation = read_situation(given, catalogue)
    healthy, configured = forecast(situation, constants), as_configured(situation, constants)
    observed = read_observed(given, healthy)
    speed = observed.speed if observed else None
    known = bool(situation.hardware.variants or situation.hardware.cpu_only)
    is_sure = known and not too_large(situation, given, catalogue)
    found = {
        **derived.gpu_facts(situation.hardware),
        **derived.model_facts(situation),
        **derived.format_facts(situation),
        **derived.memory_facts(situation, given, catalogue),
        **derived.host_facts(situation, given, constants),
        **(derived.speed_facts(healthy, catalogue, constants) if healthy else {}),
        **(first_token_facts(healthy.usual, given, constants) if healthy else {}),
        **(probed_facts(healthy.usual, given, constants) if healthy else {}),
        **(derived.configured_facts(configured, situation, speed) if configured else {}),
        **advised_facts(configured.usual if configured and known else None, given),
        **capacity_facts(configured.usual.setup if configured and is_sure else None, given),
        "speed.observed": speed,
        "speed.gap": healthy.expected / speed if healthy and speed else None,
    }
    return Estimate(
        facts={name: value for name, value in found.items() if value is not None},
        steps=tuple(explain(situation, healthy, configured, observed)),
        unknown=tuple(_unknown_names(situation, given, catalogue)),
        configured=configured.usual if configured else None,
    )


def _unknown_names(situation: Situation, given: Given, catalogue: Catalogue) -> Iterator[UnknownName]:
    hardware, format_name = situation.hardware, stated_format(given)
    for fact, name, understood, entries in (
        ("gpu.name", given.text("gpu.name"), hardware.variants or hardware.cpu_only, catalogue.gpus),
        ("model.name", given.text("model.name"), situation.model, catalogue.models),
        ("format.name", format_name, catalogue.find_formats(format_name), catalogue.formats),
    ):
        if name and not understood:
            yield UnknownName(fact, name, suggest(name, entries))
