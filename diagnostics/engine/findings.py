"""Matching one rule against the evidence: is this cause present, and what would it cost here?"""

import math
from typing import NamedTuple

from diagnostics.engine.complaint import prompt_lags, ratio
from diagnostics.report import Status
from kb.language.conditions import Unknown
from kb.language.evidence import Evidence
from kb.schema.rules import LARGEST_SLOWDOWN, SYMPTOM_FACTS, Rule, Sign

PRIOR_ODDS = {"common": 0.06, "uncommon": 0.04, "rare": 0.026, "never": 0.0}
FACTORS = {"proves": 200.0, "strong": 25.0, "suggests": 8.0, "weak": 2.2, "against": 0.2, "rules-out": 0.001}
STRENGTH = {weight: math.log(factor) for weight, factor in FACTORS.items()}
LIKELY = math.log(10)  # a suggestive sign needs a little more support to reach this
FREE_UP_TO = 1.1


class Finding(NamedTuple):
    rule: Rule
    slowdown: tuple[float, float]
    signs: tuple[Sign, ...] = ()  # those that hold and count
    blocked: tuple[tuple[Sign, Unknown], ...] = ()  # those that are unknown, with the facts that would settle them
    prior: float = -math.inf  # this and the next two are log-odds
    support: float = 0.0  # from the signs
    wording: float = 0.0

    @property
    def ruled_out(self) -> bool:
        return self.prior == -math.inf

    @property
    def belief(self) -> float:
        """The log-odds that the cause is present."""
        return self.prior + self.support + self.wording

    @property
    def status(self) -> Status:
        if self.has("proves"):
            return "confirmed"
        supported = self.support >= STRENGTH["strong"] or self.support + self.wording >= LIKELY
        is_mention = all(sign.weight == "against" or _is_mention(sign) for sign in self.signs)
        return "likely" if supported and self.has("strong", "suggests") and not is_mention else "possible"

    @property
    def shown(self) -> bool:
        """Whether it has evidence of its own."""
        return bool(self.signs) and self.status != "possible"

    @property
    def harmless(self) -> bool:
        """Whether it says that nothing is wrong."""
        return self.rule.kind in ("normal", "misreading")

    @property
    def free(self) -> bool:
        return self.slowdown[1] <= FREE_UP_TO

    @property
    def typical_slowdown(self) -> float:
        return math.sqrt(self.slowdown[0] * self.slowdown[1])

    def is_limit(self, evidence: Evidence) -> bool:
        """Whether it sets the speed of a healthy setup, as an offload does that the person has tuned."""
        return bool(self.rule.sets_speed_when and self.rule.sets_speed_when.holds(evidence))

    def has(self, *weights: str) -> bool:
        return any(sign.weight in weights for sign in self.signs)


def match(rule: Rule, evidence: Evidence) -> Finding:
    if not (odds := _prior_odds(rule, evidence)):
        return Finding(rule, rule.slowdown)
    holding, blocked = [], []
    for sign in rule.signs:
        result = sign.when.evaluate(evidence)
        if result is True:
            if sign.weight == "rules-out":
                return Finding(rule, rule.slowdown, (sign,))
            holding.append(sign)
        elif result is not False:
            blocked.append((sign, result))
    signs = _one_per_group(holding)
    support = sum(STRENGTH[sign.weight] for sign in signs)
    return Finding(
        rule,
        _against_measurement(rule, _slowdown(rule, evidence), evidence),
        signs,
        tuple(blocked),
        math.log(odds),
        support,
    )


def _prior_odds(rule: Rule, evidence: Evidence) -> float:
    return PRIOR_ODDS[rule.how_common.get(str(evidence.value("engine"))) or rule.how_common.get("any", "rare")]


def information(sign: Sign) -> float:
    return abs(STRENGTH[sign.weight])


def _is_mention(sign: Sign) -> bool:
    """Whether it holds when the person only brings the subject up."""
    return sign.weight in ("suggests", "weak") and any(name == "mentioned" for name, _ in sign.when.calls)


def _one_per_group(signs: list[Sign]) -> tuple[Sign, ...]:
    counted: dict[str | int, Sign] = {}
    for sign in sorted(signs, key=information, reverse=True):
        counted.setdefault(sign.group or id(sign), sign)
    return tuple(counted.values())


def _slowdown(rule: Rule, evidence: Evidence) -> tuple[float, float]:
    for cost in rule.costs:
        if cost.when.holds(evidence):
            ends = [end.evaluate(evidence) for end in cost.slowdown]
            if not any(type(end) is Unknown for end in ends):
                low, high = (min(max(end, 1.0), LARGEST_SLOWDOWN) for end in sorted(ends))
                return low, high
    return rule.slowdown


def _against_measurement(rule: Rule, slowdown: tuple[float, float], evidence: Evidence) -> tuple[float, float]:
    """A healthy speed overrules a flag: the least that a fault costs is no more than the gap."""
    if rule.kind != "fault" or rule.hurts[0] != "generation" or not (gap := evidence.value("speed.gap")):
        return slowdown
    if not evidence.value("command.whole"):
        return slowdown
    if not (evidence.value("speed.reported") or evidence.value("measured.by_agent")):
        return slowdown  # a log's figure may leave out the slow part, such as sampling
    if "first-token" in rule.hurts and prompt_lags(evidence):
        return slowdown
    other_symptom = any(evidence.value(fact) for symptom, fact in SYMPTOM_FACTS.items() if symptom != "generation")
    # Where the model does not fit, the expected speed has the offload in it.
    if (
        other_symptom
        or not evidence.value("model.fits_in_vram")
        or (ratio(evidence, "speed.low", "speed.observed") or 2) > 1
    ):
        return slowdown
    return max(min(slowdown[0], float(gap)), 1.0), slowdown[1]
