"""Reads the times of one request: until its first token, of its thinking, of the whole answer, and of loading.

Example:

    The whole benchmark takes 40 minutes. One answer takes 30 s, and it thinks for 20 s.

gives `request.seconds = 30` and `time.thinking_seconds = 20`.
"""

from diagnostics.readers.prose.places import has
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.subjects import PAST, measured_subject, subject_of

WHOLE, FIRST, THINKING = "request.seconds", "first_token.seconds", "time.thinking_seconds"
SHORTEST_JOB = 120  # seconds; a job's name beside a shorter time is as likely to go with one of its requests

ITEMS = (
    r"examples|prompts|requests|samples|rows|questions|documents|completions|chunks|files|images|problems|reviews"
    r"|series|tickets|emails|pdfs"
)
MANY = rf"(?:\b[2-9]|\d\d|\dk) (?:\w+ )?(?:{ITEMS})\b|(?:[2-9]|\d\d|[百千万]) ?多?(?:条|道题)"
JOB = (
    r"\b(?:\w*bench\w*|eval(?:uation)?s?|(?:data|test) ?set|epoch|training|rollout|rl|index(?:ing)?|ingest\w*|tests"
    r"|agents?|research|pipeline|task|job|subtitle|compil\w+|build(?:ing)?|download\w*|(?:the|a|one|each|whole) run"
    r"|\d{3}.page)\b|评测|数据集|测试集|训练|索引|导入|字幕|整本|编译|下载"
)
OF_ONE = r"^\W*(?:or (?:so|more) )?(?:each|apiece|(?:per |an? |/|for (?:each|one) )(?!task|instance|step|run|epoch))"
EACH = (
    r"\b(?:each|every) (?!step|run|task)"
    r"|\b(?:answer|reply|response|request|message|call|same question)s? (?:take|need)|每[条个次页]"
)


def read(figures: list[Quantity]) -> list[tuple[str, Quantity]]:
    """The longest first, because that is the complaint."""
    times = sorted((figure for figure in figures if figure.unit == "seconds"), key=lambda figure: -figure.value)
    found = [(fact, figure) for figure in times if (fact := _fact(figure))]
    # An answer cannot end before its first token, so a shorter time is that of another request or of one stage.
    first = next((figure.value for fact, figure in found if fact == FIRST), 0)
    return [(fact, figure) for fact, figure in found if fact != WHOLE or figure.value >= first]


def beside(answer: Quantity, figures: list[Quantity]) -> list[tuple[str, Quantity]]:
    """The one time with no subject is that of the answer, if it stands in the clause that gives the answer's length."""
    times = [one for one in figures if one.unit == "seconds" and subject_of(one) is None and not _is_card(one)]
    if len(times) != 1 or times[0].sentence is not answer.sentence or times[0].clause != answer.clause:
        return []
    time = times[0]
    return [(WHOLE, time)] if time.is_measured and not (_is_of_a_job(time) or has(PAST, time.before)) else []


def _is_card(time: Quantity) -> bool:
    return has(r"(?i)^\d{3}0s$", time.text)  # "two 3090s"


def _fact(time: Quantity) -> str:
    subject = measured_subject(time)
    if subject is None or _is_card(time):
        return ""
    return "" if subject.fact == WHOLE and _is_of_a_job(time) else subject.fact


def _is_of_a_job(time: Quantity) -> bool:
    """Whether it covers many requests, as a data set or an agent's task does."""
    if has(OF_ONE, time.after) or has(EACH, time.before):
        return False
    is_long = time.value >= SHORTEST_JOB
    return has(MANY, time.before) or (is_long and (has(JOB, time.before) or has(MANY, time.after)))
