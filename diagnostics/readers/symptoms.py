"""Symptoms that other facts imply.

Example case:

    ttft_seconds: 8

gives `symptom.first_token = True` and no `symptom.generation`.
"""

from collections.abc import Iterator, Mapping

from kb.language.evidence import Reading
from kb.schema.facts import Value
from kb.schema.rules import SYMPTOM_FACTS

PATIENCE_SECONDS = 1.5  # a first token within this time is never slow
LONG_THINKING_SECONDS = 15


def implied(facts: Mapping[str, Value]) -> Iterator[Reading]:
    patience = PATIENCE_SECONDS * (2 if "speed.observed" in facts else 1)
    waits = float(facts.get("first_token.seconds", 0)) > patience
    waits |= float(facts.get("time.thinking_seconds", 0)) >= LONG_THINKING_SECONDS
    if "speed.before" in facts:
        now = facts.get("speed.reported", facts.get("speed.observed", 0))
        yield Reading("speed.fell", float(facts["speed.before"]) > float(now), "derived")
    has_gpu = facts.get("gpu.count") != 0 and ("gpu.name" in facts or facts.get("os") == "macos")
    if has_gpu and facts.get("pattern.on_cpu"):
        yield Reading("pattern.gpu_idle", True, "derived")
    is_unnamed = "speed.observed" not in facts and not any(facts.get(fact) for fact in SYMPTOM_FACTS.values())
    # Reading a prompt again, as after a cut, delays the first token and leaves generation as it is.
    waits |= is_unnamed and bool(facts.get("pattern.reprocesses_prompt") or facts.get("request.cut_to_tokens"))
    if waits:
        yield Reading(SYMPTOM_FACTS["first-token"], True, "derived")
    if float(facts.get("request.concurrency", 1)) > 1:
        yield Reading(SYMPTOM_FACTS["throughput"], True, "derived")
    if not any(facts.get(fact) for fact in SYMPTOM_FACTS.values()) and ("speed.observed" in facts or not waits):
        yield Reading(SYMPTOM_FACTS["generation"], True, "derived")
