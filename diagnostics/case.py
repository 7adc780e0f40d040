"""A case: everything that a person or an agent tells us. This is the public input format."""

import math
import re
import unicodedata
from operator import not_
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from agent.report import AgentReport
from agent.report.characters import visible
from agent.report.redaction import redact
from kb.errors import Refused
from kb.schema.facts import Value, vocabulary
from kb.schema.rules import Symptom
from kb.schema.text import Strict

MAX_TEXT = 16 * 1024 * 1024
MAX_NAME = 500
MAX_ANSWERS = 50
MAX_RUNS = 20
MAX_NUMBER = 1e9
UNITS = (
    r"%|[x×]|s|secs?|seconds?|秒|w|watts?|瓦|gi?b?|个|张|tps"
    r"|(?:个 ?)?(?:t|tk|tok|tokens?)(?: ?(?:/|per) ?(?:s|sec|second|秒))?"
)
TYPED_NUMBER = re.compile(rf"[~≈约]? ?([-+]?[\d.,]+(?:e[-+]?\d+)?)(?: ?[-–~] ?([\d.,]+))? ?(k)? ?(?:{UNITS})?")
THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
YES_NO = {"true": True, "yes": True, "是": True, "false": False, "no": False, "否": False}


def parse_number(value: Any) -> float | None:
    """A number as people type it: "6,5", "６", "6 tok/s", "8k", or a range, which gives its middle."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, str):
        value = _typed_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Refused("not-a-number")
    if isinstance(value, float) and not math.isfinite(value):
        raise Refused("finite_number")
    if value < 0:
        raise Refused("negative")
    if value > MAX_NUMBER:
        raise Refused("less_than_equal", le=int(MAX_NUMBER))
    return float(value)


def _typed_number(text: str) -> float | None:
    found = TYPED_NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:100]).strip().lower().replace("−", "-"))
    if not found:
        return None
    try:
        ends = [float(end.replace(",", "" if THOUSANDS.fullmatch(end) else ".")) for end in found.groups()[:2] if end]
    except ValueError:
        return None
    return sum(ends) / len(ends) * (1000 if found[3] else 1)


def _name(value: Any) -> Any:
    """JSON and YAML turn `4090` and `0.9` into numbers."""
    return str(value) if type(value) in (int, float) else value


def _answer_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else _name(value)


def _safe_text(text: str | None, limit: int = MAX_TEXT) -> str | None:
    """A mark can be longer than what it replaces. The result stays within the limit, so a stored case opens again."""
    if text is None:
        return None
    storable = text.replace("\0", "").encode(errors="replace").decode()
    return redact(storable)[:limit] if storable.strip() else None


def _safe_name(text: str | None) -> str | None:
    return _safe_text(text and visible(text), MAX_NAME)


Number = Annotated[float | None, BeforeValidator(parse_number)]
Name = Annotated[Annotated[str, Field(max_length=MAX_NAME)] | None, BeforeValidator(_name), AfterValidator(_safe_name)]
Cause = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,80}$")]
Paste = Annotated[Annotated[str, Field(max_length=MAX_TEXT)] | None, AfterValidator(_safe_text)]


class Answer(Strict):
    question: str = Field(description="The `fact` of the question.")
    text: Annotated[Paste, BeforeValidator(_answer_text)] = Field(None, description='null is "I don\'t know".')

    @field_validator("question")
    @classmethod
    def _is_fact(cls, name: str) -> str:
        parse_fact(name, None)
        return name


class Snapshot(Strict):
    """What is known about the setup at one time."""

    model_config = ConfigDict(defer_build=True)  # each subclass has a large schema, and a run uses only one

    description: Paste = None
    symptoms: tuple[Symptom, ...] = Field((), fail_fast=True)
    gpu: Name = None
    gpu_count: Number = None
    cpu: Name = None
    ram: Name = None
    model: Name = None
    quantization: Name = None
    engine: Name = None
    engine_version: Name = None
    app: Name = Field(None, description='Such as "LM Studio" or "Cline".')
    os: Name = None
    tokens_per_second: Number = None
    tokens_per_second_before: Number = None
    ttft_seconds: Number = None
    prompt_tokens: Number = None
    output_tokens: Number = None
    context: Number = Field(None, description="Tokens that one request needs.")
    total_seconds: Number = Field(None, description="With output_tokens: N tokens in S seconds.")
    concurrency: Number = None
    streaming: bool | None = None
    gpu_util_percent: Number = None
    vram_used_gb: Number = None
    other_vram_gb: Number = Field(None, description="VRAM that other programs hold, over all cards.")
    cpu_percent: Number = None
    cpu_percent_of: Literal["process", "machine"] | None = None
    power_watts: Number = None
    command: Paste = None
    code: Paste = None
    log: Paste = None
    agent_report: AgentReport | None = None
    answers: tuple[Answer, ...] = Field(
        (), max_length=MAX_ANSWERS, fail_fast=True, exclude_if=not_, description="To the report's questions, in order."
    )
    corrections: dict[str, Value | None] = Field(
        {}, fail_fast=True, description="Answers and corrections by fact; null drops a fact."
    )

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, data: Any) -> Any:
        if isinstance(data, dict):
            data = data.get("input", data)
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data

    @field_validator("symptoms", mode="before")
    @classmethod
    def _one_symptom(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @field_validator("gpu_util_percent")
    @classmethod
    def _share(cls, value: float | None) -> float | None:
        if value is not None and value > 100:
            raise Refused("less_than_equal", le=100)
        return value

    @field_validator("corrections")
    @classmethod
    def _known_facts(cls, corrections: dict[str, Value | None]) -> dict[str, Value | None]:
        parsed = {}
        for name, value in corrections.items():
            try:
                parsed[name] = parse_fact(name, value)
            except Refused as error:
                raise Refused("at", place=name, reason=error.reason) if name in vocabulary() else error from None
        return parsed


class LaterRun(Snapshot):
    """The setup after a change. What it does not say about the machine and the model carries over."""

    fix: Cause | None = Field(None, description="The cause whose fix the person says that they made.")
    copied: bool = Field(False, exclude_if=not_, description="It is from another case, which counts its outcome.")


class Case(Snapshot):
    """Every key is optional. Secrets are removed as a case is made."""

    outcomes: dict[Cause, Literal["helped", "not-helped"]] = Field({}, fail_fast=True)
    runs: tuple[LaterRun, ...] = Field(
        (), max_length=MAX_RUNS, fail_fast=True, exclude_if=not_, description="Later runs. The last is the present."
    )

    @property
    def present(self) -> Snapshot:
        return self.runs[-1] if self.runs else self

    def with_run(self, number: int, **fields: Any) -> "Case":
        """With these fields of one run replaced. Run 0 is the case itself. The values must be valid already."""
        if number == 0:
            return self.model_copy(update=fields)
        run = self.runs[number - 1].model_copy(update=fields)
        return self.model_copy(update={"runs": (*self.runs[: number - 1], run, *self.runs[number:])})


def parse_fact(name: str, value: Value | None) -> Value | None:
    """A typed answer as the value of the named fact."""
    fact = vocabulary().get(name)
    if fact is None:
        raise Refused("not-a-fact", name=repr(redact(name[:80])))
    if value is None or value == "":
        return None
    if fact.type == "number":
        return parse_number(value)
    if len(str(value)) > (limit := MAX_TEXT if fact.type == "paste" else MAX_NAME):
        raise Refused("string_too_long", max_length=limit)
    text = _safe_text(str(value)) if fact.type == "paste" else _safe_name(str(value))
    if fact.type == "bool":
        if (answer := YES_NO.get(str(text).strip().lower())) is None:
            raise Refused("not-yes-or-no")
        return answer
    if fact.type == "choice" and text not in fact.choices:
        raise Refused("not-a-choice", choices=", ".join(fact.choices))
    return text
