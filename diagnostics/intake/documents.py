"""Files and JSON bodies to one case. Content, never a file's name, decides what it is."""

import json
import re
from collections.abc import Sequence
from functools import reduce
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from agent import report as agent_report
from agent.report.json_limits import limit_passed
from diagnostics.case import MAX_ANSWERS, Answer, Case, LaterRun
from diagnostics.intake.cleanup import clean
from diagnostics.intake.decoding import decode
from diagnostics.intake.keys import nearest_key, suggestion
from diagnostics.intake.limits import InputError, check_json, check_lines, check_size
from kb.errors import Reason, because, reason_in
from kb.language.patterns import regex

PASTE_KEYS = ("description", "command", "code", "log")
# An engine's request, reply or settings share these with a case.
COMMON_KEYS = frozenset({"model", "quantization", "prompt_tokens", "output_tokens", "command", "log", "code", "input"})
JSON_START = regex(r'\s*+(?:\[\s*+)*+(?:\{\s*+["\'}]|(?<=\[)\s*+[\]"\d]|$)')
LEADING_COMMENTS = regex(r"(?:\s*+(?:(?://|#).*+|/\*(?s:.*?)\*/)){1,20}+(?=\s*+[{\[])")
KEY = regex(r"""["'](\w{1,40})["']\s{0,9}:""")
MAX_NAMED_PROBLEMS = 5
LONG_TEXT = 50_000
LARGE_BODY = 1_000_000  # bytes
STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
MANY_KEYS = 10_000


def case_from_files(files: Sequence[tuple[str, bytes]]) -> Case:
    """One case from named files. Texts are joined; where two cases give one field, the later wins."""
    fields: dict[str, Any] = {}
    check_size(sum(len(data) for _, data in files))
    for name, data in files:
        try:
            _merge(fields, _case_from_text(decode(data)))
        except InputError as error:
            raise InputError("at", place=name[-200:], reason=error.reason) from None
    check_lines(fields)
    return Case().model_copy(update=fields)  # each part has been validated and redacted


def case_from_json(source: str | bytes) -> Case:
    """A case or an agent's report that must be JSON: one line of a batch, or the body of a request."""
    check_size(len(source))
    if isinstance(source, bytes):
        if len(source) > LARGE_BODY:
            _check_without_long_texts(source)
        source = decode(source)  # frees the bytes, unless the caller keeps them
    data = _parse(source.removeprefix("\ufeff"))
    del source
    if not isinstance(data, dict):
        raise InputError("not-an-object")
    return _validate(data)


def typed_pastes(source: str | bytes) -> str:
    """The free text of a file that was accepted as a case, with nothing removed. It must not be stored or sent."""
    text = decode(source) if isinstance(source, bytes) else source.removeprefix("\ufeff")
    data = _json_document(text)
    if not isinstance(data, dict) or not (agent_report.is_report(data) or _is_case(data)):
        return text
    data = data.get("input", data)
    data = (data.get("runs") or [data])[-1]
    found = (fields.get(key) for key in PASTE_KEYS for fields in (data, data.get("corrections") or {}))
    answers = (answer.get("text") for answer in data.get("answers") or ())
    return "\n\n".join(paste for paste in (*found, *answers) if isinstance(paste, str))


def _check_without_long_texts(source: bytes) -> None:
    """Refuses a bad field before the texts are decoded. With one emoji, a text takes four bytes for each character."""
    texts = [found.span() for found in islice(STRING.finditer(source), 200) if _is_long(found)]
    if len(source) - sum(end - start - LONG_TEXT for start, end in texts) > LARGE_BODY:
        return
    edges = [0, *chain.from_iterable(texts), len(source)]
    between = (source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    try:
        data = _parse(decode((b'"%s"' % (b"x" * LONG_TEXT)).join(between)))
    except InputError:  # its line and column would be wrong
        return
    if isinstance(data, dict):
        _validate(data)


def _is_long(string: re.Match[bytes]) -> bool:
    return string.end() - string.start() > 6 * LONG_TEXT  # an escaped character takes six bytes


def _case_from_text(text: str) -> Case:
    data = _json_document(text)
    if isinstance(data, list) and data and all(isinstance(item, dict) and _is_case(item) for item in data):
        raise InputError("list-of-cases")
    if isinstance(data, dict) and (agent_report.is_report(data) or _is_case(data)):
        return _validate(data)
    return _validate({"description": text})


def _json_document(text: str) -> Any:
    """The decoded JSON, or None for other text. A case with broken JSON is an error, a broken config is text."""
    candidate = clean(text) if text.lstrip().startswith(("```", "｛", "{“")) else text
    candidate = _without_leading_comments(candidate)
    if not JSON_START.match(candidate):
        return None
    try:
        return _parse(candidate)
    except InputError:
        if limit_passed(candidate) == "depth":
            raise
        keys = dict.fromkeys(KEY.findall(candidate[:2000]))
        if agent_report.KIND in candidate[:2000] or (keys and _is_case(keys)) or list(keys)[:2] == ["id", "input"]:
            raise
        return None


def _without_leading_comments(text: str) -> str:
    """Their line ends stay, so that an error names the right line."""
    found = LEADING_COMMENTS.match(text)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text


def _parse(text: str) -> Any:
    check_json(text)
    try:
        return json.loads(text, strict=False)  # people paste a log between the quotes, line ends and all
    except json.JSONDecodeError as error:
        reason = because("bad-json", line=error.lineno, column=error.colno, message=error.msg)
        reason = _both(reason, because("several-cases")) if error.msg == "Extra data" else reason
        raise InputError(reason.code, **reason.values) from None
    except ValueError:
        raise InputError("too-many-digits") from None


def _is_case(data: dict[str, Any]) -> bool:
    if isinstance(data.get("input"), dict) or list(data) == ["input"]:
        return True
    if len(data) > 2 * len(Case.model_fields):
        return False
    own = [key for key in data if key in Case.model_fields or nearest_key(key, Case.model_fields, 0.85)]
    if len(own) == len(data):
        return True
    return 2 * len(own) >= len(data) and not COMMON_KEYS.issuperset(own)


def _validate(data: dict[str, Any]) -> Case:
    try:
        if agent_report.is_report(data):
            return Case(agent_report=agent_report.parse(data))
        if (outline := _outline(data)) != data:  # refuse before removing secrets from long texts, which is slow
            Case.model_validate(outline)
            check_lines(data)
        return Case.model_validate(data)
    except agent_report.ReportError as error:
        raise InputError("other", message=str(error)) from None
    except ValidationError as error:
        reason = reduce(_both, map(_describe, error.errors()[:MAX_NAMED_PROBLEMS]))
        raise InputError(reason.code, **reason.values) from None


def _outline(data: Any) -> Any:
    """The data with only the start of each very long text or object."""
    if isinstance(data, dict):
        return {key: _outline(value) for key, value in islice(data.items(), MANY_KEYS)}
    if isinstance(data, list):
        return [_outline(value) for value in data]
    return data[:LONG_TEXT] if isinstance(data, str) else data


def _describe(problem: Any) -> Reason:
    """Names the field and never quotes its value."""
    field = ".".join(str(step)[:60] for step in problem["loc"]) or "input"
    if problem["type"] == "extra_forbidden":
        *within, key = problem["loc"]
        holder = Answer if "answers" in within else LaterRun if within else Case
        reason, nearest = because("not-a-key", field=field), suggestion(str(key), holder.model_fields)
        return _both(reason, nearest) if nearest else reason
    if problem["type"] == "model_type":
        return because("field-not-an-object", field=field)
    reason = reason_in(problem)
    if reason.code == "at":  # a key inside the field
        field, reason = f"{field}.{reason.values['place']}", reason.values["reason"]
    return because("bad-field", field=field, reason=reason)


def _both(first: Reason, second: Reason) -> Reason:
    return because("both", first=first, second=second)


def _merge(fields: dict[str, Any], case: Case) -> None:
    for key, value in case:
        if value is None or value in ((), {}):
            continue
        if key not in fields:
            fields[key] = value
        elif key == "agent_report":
            raise InputError("two-reports")
        elif key == "runs":
            fields[key] = value
        elif key in PASTE_KEYS:
            fields[key] += "\n\n" + value
        elif key == "answers":
            fields[key] += value
            if len(fields[key]) > MAX_ANSWERS:
                raise InputError("too-many-answers", limit=MAX_ANSWERS)
        elif isinstance(value, tuple):
            fields[key] = tuple(dict.fromkeys(fields[key] + value))
        else:
            fields[key] = fields[key] | value if isinstance(value, dict) else value
