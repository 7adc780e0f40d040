"""The next questions, ordered by what an answer would teach for its cost.

An answer teaches in two ways. It gives the simulation an input that the verdict rests on, or it settles signs that
move the suspects' probabilities.
"""

import math
from collections.abc import Collection, Mapping, Sequence

from diagnostics.advice.own_terms import OwnTerms, joined
from diagnostics.case import Case
from diagnostics.engine.assessment import Assessment
from diagnostics.engine.complaint import number
from diagnostics.engine.findings import STRENGTH
from diagnostics.engine.ranking import Suspect
from diagnostics.readers import agent_report
from diagnostics.readers.answers import Answered
from diagnostics.readers.pastes import PASTES
from diagnostics.readers.prose import unknown_engine
from diagnostics.readers.runs import Continued
from diagnostics.report import Question as Asked
from diagnostics.report import Step, Words
from kb.knowledge import Knowledge
from kb.language.evidence import Evidence, Reading
from kb.schema.facts import vocabulary
from kb.schema.questions import Question

MOST_QUESTIONS = 3
SUSPECTS_CONSIDERED = 12
OFTEN = 0.6  # the chance that an answer settles one of the facts that it `shows`
SIGN_APPEARS = 0.5  # the chance that a cause has any one of its signs
NEXT_SIGN = 0.5  # each further sign of one cause adds this much less
HIDDEN_ROOT = 0.25  # the least chance for a cause that would bring about the leading one
ASKED_BEFORE = 0.3  # a factor, for a topic on which the person has already answered
SHOWN = 0.7  # from this probability on, a cause with evidence is the answer
WORTH_ASKING = {"open": 0.004, "shown": 0.08}
ASSUMED = ("default", "derived")
BASICS = ("speed.reported", "gpu.name", "model.name")  # nothing can be judged without these
CHECKS = ("weights.gpu_percent", "log")  # the widest checks of a cause that is not confirmed

Parts = tuple[Question, ...]  # a question, and the one that is asked with it


def questions(case: Case, assessment: Assessment, knowledge: Knowledge) -> list[Asked]:
    evidence = assessment.gathered.evidence
    still_open = _still_open(case, assessment, knowledge)
    unknowns, suspects = _unknowns(assessment), _suspects(assessment)
    given = {answer.question.topic for answer in assessment.gathered.answers if answer.question and answer.readings}
    candidates = [_parts(one, still_open) for one in still_open.values()]

    def worth(parts: Parts) -> float:
        chances = _chances(parts, evidence)
        taught = sum(value * chances.get(fact, 0) for fact, value in unknowns.items())
        taught += sum(_expected_change(suspect, probability, chances) for suspect, probability in suspects)
        cost = parts[0].cost + sum(part.cost for part in parts[1:]) / 4  # most of the cost is in coming back at all
        return taught * (ASKED_BEFORE if parts[0].topic in given else 1) / cost

    least = WORTH_ASKING["shown" if _is_shown(assessment) else "open"]
    # A question must be worth asking by itself. The second part only adds to its place.
    worthwhile = [(parts, alone) for parts in candidates if (alone := worth(parts[:1])) >= least]
    ranked = sorted(worthwhile, key=lambda pair: worth(pair[0]) if pair[0][1:] else pair[1], reverse=True)
    chosen: list[Parts] = [
        _parts(one, still_open) for one in knowledge.questions if one.id == _in_doubt(case, evidence)
    ]
    if not chosen and _lacks_engine(case, assessment):
        chosen = [(one,) for one in knowledge.questions if one.id == "engine"]
    for parts, _ in ranked:
        if not {part.topic for part in parts} & {part.topic for earlier in chosen for part in earlier}:
            chosen.append(parts)
    check = next((still_open[fact] for fact in CHECKS if fact in still_open), None)
    if check and _is_unconfirmed(assessment) and not any(one.topic == check.topic for each in chosen for one in each):
        chosen.append((check,))
    return [_asked(parts, OwnTerms(assessment.gathered.applications, evidence)) for parts in chosen[:MOST_QUESTIONS]]


def _parts(question: Question, still_open: Mapping[str, Question]) -> Parts:
    return (question, *(still_open[fact] for fact in question.also if fact in still_open))[:2]


def _in_doubt(case: Case, evidence: Evidence) -> str | None:
    """What must be asked again, because the reading of it is open."""
    if "reading.open" not in evidence.readings:
        return None
    speed = evidence.readings.get("speed.reported") or evidence.readings.get("speed.logged")
    fact = "speed.reported" if speed and speed.source in ("prose", "log") else "description"
    return None if any(answer.question == fact for answer in case.answers) else fact


def _lacks_engine(case: Case, assessment: Assessment) -> bool:
    """Whether the speed could be cleared, if we knew which engine runs inside the program that was named."""
    is_asked = any(answer.question == "engine" for answer in case.answers)
    is_open = assessment.judgement.verdict == "unknown" and assessment.complaint.speed == "fine"
    return is_open and not is_asked and bool(unknown_engine(assessment.gathered.evidence))


def _still_open(case: Case, assessment: Assessment, knowledge: Knowledge) -> dict[str, Question]:
    evidence, answers = assessment.gathered.evidence, assessment.gathered.answers
    stated = {fact: one.source for fact, one in evidence.readings.items() if one.source != "default"}
    given = {fact for fact in PASTES if getattr(case, fact)} | case.corrections.keys()
    closed = {*given, "description"} - {one.fact for one in assessment.gathered.doubts}
    closed |= case.asked if isinstance(case, Continued) else set()
    closed |= agent_report.texts(case.agent_report).keys() if case.agent_report else set()
    unknown = {one.id: one for one in knowledge.questions if _is_open(one, stated, evidence)}
    tried: set[str] = set()
    for place, answer in enumerate(answers):
        if not answer.doubt:
            facts = {answer.fact, *_second_part(answers[place:], unknown.keys() - closed, assessment.gathered.readings)}
            # After an answer that lacked one of the basics, we ask for it once more.
            closed |= facts - (set(BASICS) - tried if answer.text else set())
            tried |= {answer.fact}
    return {fact: one for fact, one in unknown.items() if fact not in closed}


def _second_part(since: Sequence[Answered], still_open: Collection[str], readings: Sequence[Reading]) -> list[str]:
    """What was asked with the first of these answers: a question that is still open, or one that they settled."""
    lines = {(one.fact, one.line) for answer in since for one in answer.readings}
    read = {fact for fact, _ in lines}
    earlier = {one.fact for one in readings if one.source not in ASSUMED and (one.fact, one.line) not in lines}
    parts = since[0].parts[1:]
    return [one.id for one in parts if one.id in still_open or (read & one.asked and not earlier & one.answered_by)][:1]


def _is_open(question: Question, sources: Mapping[str, str], evidence: Evidence) -> bool:
    is_paste = vocabulary()[question.id].type == "paste"  # it may stand in any field, and its facts tell that it does
    if any(not is_paste or sources[fact] == question.id for fact in sources.keys() & question.answered_by):
        return False
    return question.when is None or question.when.evaluate(evidence) is not False


def _unknowns(assessment: Assessment) -> dict[str, float]:
    """The inputs that the verdict lacks, each with how much of the verdict it would settle."""
    evidence, symptoms = assessment.gathered.evidence, assessment.complaint.symptoms
    known, verdict = evidence.readings, assessment.judgement.verdict
    given = {fact for fact, reading in known.items() if reading.source != "default"}
    waits = "first-token" in symptoms
    in_ram = evidence.value("gpu.count") == 0 or (number(evidence, "memory.offloaded_percent") or 0) > 0
    # A normal speed does not explain a complaint that may be about something else, such as a wait.
    unexplained = verdict != "slow" and assessment.complaint.speed == "fine" and not evidence.value("measured.by_agent")
    no_lead = (verdict == "slow") * (1 - sum(one.probability for one in assessment.suspects if one.finding.shown))
    lacking = {
        "speed.reported": ("speed.observed" not in known) * (0.4 if waits else 1.55),
        "first_token.seconds": (waits and "first_token.seconds" not in known) * 1.0,
        "request.prompt_tokens": (waits and "request.prompt_tokens" not in known) * 0.5,
        "request.concurrency": ("throughput" in symptoms and "request.concurrency" not in known) * 0.6,
        "gpu.name": ("gpu.bandwidth" not in known and evidence.value("gpu.count") != 0) * 0.6,
        "model.name": 0.6 if "model.params_b" not in known else 0.3 * bool(evidence.value("guessed.shape")),
        "engine": ("engine" not in known) * 0.6,
        "format.name": bool(evidence.value("guessed.format")) * (0.05 if verdict == "slow" else 0.2),
        "cpu.name": bool(in_ram and evidence.value("guessed.ram")) * (0.05 if verdict == "slow" else 0.3),
        "weights.gpu_percent": (verdict != "slow" and in_ram and "weights.gpu_percent" not in known) * 0.5,
        # A command says how many layers were asked for, and not whether the build can place them.
        "build.has_gpu": (verdict == "slow" and "layers.requested" in given and not _is_shown(assessment)) * 0.5,
        # Where no suspect has evidence, the widest views of the machine are the likeliest to bring one up.
        "log": no_lead * 0.5,
        "gpu.util": no_lead * 0.4,
        "pattern.was_faster": unexplained * 0.15,
    }
    if symptoms == ("responsiveness",):
        return {"engine": lacking["engine"]}
    # Once a cause is shown, these only make its gain more exact.
    return {fact: value * (0.25 if _is_shown(assessment) else 1) for fact, value in lacking.items() if value}


def _is_shown(assessment: Assessment) -> bool:
    """Whether it is slow, and a confirmed cause leads by far."""
    lead = next(iter(assessment.suspects), None)
    effects = [one for one in assessment.suspects if one is lead or one.follows_another]
    sure = lead and lead.status == "confirmed" and sum(one.probability for one in effects) >= SHOWN
    return bool(sure and assessment.judgement.verdict == "slow")


def _is_unconfirmed(assessment: Assessment) -> bool:
    """Whether it is slow, and the first cause is only likely. Its lead may come from facts that nobody has checked."""
    lead = next(iter(assessment.suspects), None)
    return bool(lead and lead.status == "likely" and assessment.judgement.verdict == "slow")


def _suspects(assessment: Assessment) -> list[tuple[Suspect, float]]:
    """The causes that an answer could still move, each with its probability."""
    if assessment.judgement.verdict == "normal" or not assessment.suspects:
        return []
    lead = assessment.suspects[0].finding
    # A model that is too large for the card needs no deeper cause.
    may_have_root = lead.shown and assessment.gathered.evidence.value("model.fits_in_vram") is not False
    suspects = []
    for place, one in enumerate(assessment.suspects):
        is_root = may_have_root and lead.rule.id in one.finding.rule.leads_to and one.finding.support >= 0
        if one.status != "confirmed" and (is_root or place < SUSPECTS_CONSIDERED):
            suspects.append((one, max(one.probability, HIDDEN_ROOT * is_root)))
    return suspects


def _chances(parts: Parts, evidence: Evidence) -> dict[str, float]:
    """For each fact, the chance that the answer settles it."""
    is_script = evidence.value("engine") == "transformers"  # its log has little beyond warnings
    chances = {fact: OFTEN for part in parts for fact in part.shown if not (is_script and part.id == "log")}
    return chances | {fact: 1.0 for part in parts for fact in part.asked}


def _expected_change(suspect: Suspect, probability: float, chances: Mapping[str, float]) -> float:
    """How far the answer is expected to move this cause's probability, through the signs that it settles."""
    changes = []
    probability = min(probability, 0.9)  # a cause that is not confirmed can still be wrong
    for sign, unknown in suspect.finding.blocked:
        if chances.keys().isdisjoint(unknown):
            continue
        if settled := sum(chances.get(fact, 0) for fact in unknown.needs):
            odds = probability / (1 - probability) * math.exp(STRENGTH[sign.weight])
            appears = SIGN_APPEARS * (probability if STRENGTH[sign.weight] > 0 else 1 - probability)
            # On average a probability does not move, so the sign's absence moves it back by as much.
            changes.append(2 * appears * abs(odds / (1 + odds) - probability) * (settled / len(unknown.needs)) ** 3)
    return sum(change * NEXT_SIGN**place for place, change in enumerate(sorted(changes, reverse=True)))


def _asked(parts: Parts, terms: OwnTerms) -> Asked:
    fact = vocabulary()[parts[0].id]
    steps = [
        Step(
            text=part.text.words(),
            how=way.how.words() if (way := terms.way_to(part)) else None,
            command=way.command if way else None,
        )
        for part in parts
    ]
    command = next((step["command"] for step in steps if step["command"]), None)
    hows = [_with_command(step, len(steps) > 1) for step in steps if step["how"]]
    return Asked(
        fact=parts[0].id,
        type=fact.type,
        unit=fact.unit,
        choices=list(fact.choices),
        topics=[part.topic for part in parts],
        text=joined([part.text.words() for part in parts]),
        why=parts[0].why.words(),
        how=joined(hows) if hows else None,
        command=command,
        steps=steps,
    )


def _with_command(step: Step, is_one_of_two: bool) -> Words:
    """Beside a second step, "run this" must say which command it means."""
    named = f" (`{step['command']}`)" if is_one_of_two and step["command"] else ""
    return {language: words + named for language, words in (step["how"] or {}).items()}
