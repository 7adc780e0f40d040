"""One diagnosis, from a case to its report. The same case and knowledge always give the same report."""

from diagnostics.advice import answers, checklist, gains, what_was_read
from diagnostics.advice.capacity import capacity
from diagnostics.advice.corrected import correct
from diagnostics.advice.measures import measures, verdicts
from diagnostics.advice.messages import say
from diagnostics.advice.present import Present
from diagnostics.advice.questions import questions
from diagnostics.advice.skip import advice_to_skip
from diagnostics.advice.tips import tips
from diagnostics.advice.traffic import served_traffic, uneven_load, what_was_seen
from diagnostics.advice.wait import account
from diagnostics.case import Case
from diagnostics.engine.assessment import Assessment, assess
from diagnostics.engine.complaint import number
from diagnostics.engine.messages import ONLY_CAPACITY, UNKNOWN
from diagnostics.readers import agent_report
from diagnostics.report import SCHEMA, FirstToken, Memory, Report, Speed
from kb.knowledge import Knowledge
from kb.language.evidence import Evidence


def diagnose(case: Case, knowledge: Knowledge) -> Report:
    return report_on(case, assess(case, knowledge), knowledge)


def report_on(case: Case, assessment: Assessment, knowledge: Knowledge) -> Report:
    gathered, findings, complaint, judgement, suspects, listed = assessment
    evidence = gathered.evidence
    present = Present.of(evidence, knowledge.catalogue, gathered.estimate.configured, gathered.applications)
    items = checklist.items(listed, complaint, gathered, present, knowledge, case.outcomes)
    promised = [item["gain"] for item in items]
    causes = {item["cause"] for item in items}
    quotes = (quote for item in items for observation in item["evidence"] for quote in observation["quotes"])
    measured = measures(assessment)
    seen = what_was_seen(case.agent_report) if judgement.summary is UNKNOWN else None
    return Report(
        schema=SCHEMA,
        rules_revision=knowledge.revision,
        verdict=judgement.verdict,
        summary=seen or say(judgement.summary, evidence, {"loss": complaint.loss and round(complaint.loss, 1)}),
        symptoms=list(complaint.symptoms),
        verdicts=verdicts(assessment, measured),
        measures=measured,
        speed=_speed(evidence),
        first_token=FirstToken(
            observed=_figure(evidence, "first_token.seconds"), expected=_figure(evidence, "first_token.expected")
        ),
        memory=Memory(vram_gb=_figure(evidence, "memory.vram_gb"), ram_gb=_figure(evidence, "memory.ram_gb")),
        wait=account(gathered.wait),
        capacity=capacity(case.agent_report, present, only_asked=judgement.summary is ONLY_CAPACITY),
        traffic=served_traffic(case.agent_report),
        arithmetic=[step.words() for step in gathered.estimate.steps],
        gap=gains.gap(listed, promised, complaint, evidence) if judgement.verdict == "slow" else None,
        checklist=items,
        rewrites=correct(gathered.present.typed, listed, items, present, complaint),
        questions=questions(case, assessment, knowledge),
        answers=answers.answers_read(gathered),
        skip=advice_to_skip(present.terms.claims(knowledge.claims), assessment),
        tips=tips(gathered, findings, knowledge),
        ruled_out=checklist.ruled_out(findings, suspects, evidence),
        not_checked=checklist.not_checked([one for one in suspects if one.finding.rule.id not in causes], knowledge),
        facts=what_was_read.facts(gathered),
        notices=[
            *(agent_report.notices(case.agent_report) if case.agent_report else ()),
            *answers.notices(gathered),
            *what_was_read.notices(gathered),
            *uneven_load(evidence),
        ],
        unread=what_was_read.unread(gathered, quotes),
        timeline=agent_report.timeline(case.agent_report) if case.agent_report else [],
    )


def _figure(evidence: Evidence, fact: str) -> float | None:
    value = number(evidence, fact)
    return None if value is None else round(value, 3)


def _speed(evidence: Evidence) -> Speed:
    return Speed(
        observed=_figure(evidence, "speed.observed"),
        expected=_figure(evidence, "speed.expected"),
        low=_figure(evidence, "speed.low"),
        high=_figure(evidence, "speed.high"),
        best=_figure(evidence, "speed.best"),
        limit=_figure(evidence, "speed.limit"),
        expected_with_prompt=_figure(evidence, "speed.expected_with_prompt"),
        as_configured=_figure(evidence, "speed.as_configured"),
    )
