"""The three tools. Each takes an assistant's arguments and gives a short answer, or raises InputError."""

import json
import threading
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from agent.check import Target, run_check
from agent.probes.plan import Plan
from agent.report.redaction import redact_secrets
from diagnostics import intake
from diagnostics.case import Case
from diagnostics.follow_up import diagnose_case
from diagnostics.intake.keys import hint
from diagnostics.plan import plan
from diagnostics.render.brief import brief_plan, brief_report
from kb.errors import because
from kb.knowledge import Knowledge
from kb.schema.text import Language
from tpsdoctor.commands.own_paths import with_own_paths
from tpsdoctor.commands.progress import shows_the_cause

Arguments = Mapping[str, Any]


def _check_keys(tool: str, arguments: Arguments, valid: Collection[str]) -> None:
    for key, value in arguments.items():
        if key not in valid and value is not None:
            reason = because("not-an-argument", name=key[:60], tool=tool)
            raise intake.InputError("both", first=reason, second=hint(key, valid))


@dataclass(frozen=True)
class Tools:
    knowledge: Knowledge
    language: Language
    engine: Target  # from the user's command line, never from the assistant

    def diagnose(self, arguments: Arguments) -> dict[str, Any]:
        _check_keys("diagnose", arguments, Case.model_fields)
        text = json.dumps(arguments, ensure_ascii=False)
        report = diagnose_case(intake.case_from_json(text), self.knowledge)
        return brief_report(with_own_paths(report, lambda: intake.typed_pastes(text)), self.language)

    def plan(self, arguments: Arguments) -> dict[str, Any]:
        _check_keys("plan", arguments, [*Case.model_fields, "what_if"])
        fields = dict(arguments)
        what_if = fields.pop("what_if", None) or {}
        if not isinstance(what_if, dict):
            raise intake.InputError("field-not-an-object", field="what_if")
        text = json.dumps(fields, ensure_ascii=False)
        case, typed = intake.case_from_json(text), redact_secrets(intake.typed_pastes(text))
        changes = {key: str(value) for key, value in what_if.items() if value is not None}
        return brief_plan(plan(case, self.knowledge, changes, typed.strip()), self.language)

    def check(self, arguments: Arguments, stop: threading.Event) -> dict[str, Any]:
        """The answer may leave this machine, so it holds no user or host name."""
        if arguments:
            raise intake.InputError("check-takes-nothing", name=next(iter(arguments))[:60])
        measured = run_check(self.engine, Plan(), stop=stop, cause_shown=partial(shows_the_cause, self.knowledge))
        return brief_report(diagnose_case(Case(agent_report=measured), self.knowledge), self.language)
