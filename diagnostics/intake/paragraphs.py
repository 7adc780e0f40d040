"""Prepares a person's own words for reading by sentence: joins wrapped lines, and leaves out greetings and thanks."""

from collections import Counter
from collections.abc import Iterator

from kb.language.patterns import regex
from kb.language.sentences import SENTENCE_END, is_on_topic

NARROWEST, WIDEST = 30, 120  # columns at which programs wrap text
ITEM = regex(r"\s*(?:[-*•] +)?([^\W\d][\w /]{0,20}): ?~?\d.*")
CAPTION = regex(r"([^\W\d]+(?: [^\W\d]+){0,2}):?")
BEGINS_ANEW = regex(r"[-*•|#>]|\d\d?[.)] |[\w ()/]{1,30}[:=]")
LEADS_ON = regex(r"(?:,|\b(?:the|an?|my|on|in|at|of|to|with|and|but|is|gets?|gives?|only|about|than|not|per))$")
SALUTATION = regex(
    r"(?i)^\W*(?:(?:hi|hello|hey|dear|greetings|good (?:morning|evening|day))"
    r"(?: (?!i\b)[a-z]+){0,2}|(?:大家|各位\w{0,2}|[你您])好)"
    r"(?:[,!.:！。] *|$)"
)
COURTESY = regex(
    r"(?i)\b(?:hi|hello|hey|thanks?|thx|appreciat\w+|grateful|sorry|apolog\w+|regards|cheers"
    r"|sincerely|kudos|love|fan|hope"
    r"|(?:great|nice|awesome|amazing|excellent|good|hard) (?:work|job|project|tool|library)|new "
    r"(?:to|here)|newbie|beginner"
    r"|first (?:post|issue|time)|any (?:help|ideas?|advice|pointers?|hints?|tips?|suggestions?)|please help|let me know"
    r"|happy to|in advance|have a \w+ (?:day|week\w*))\b"
    r"|谢|大佬|请教|指教|指点|求助|新手|小白|辛苦|打扰|[家位]好|麻烦|抱歉"
)
MAX_WRITTEN = 200_000  # characters; what is longer was not written by hand


def readable(words: str) -> str:
    if len(words) > MAX_WRITTEN:
        return words
    lines = [line for paragraph in words.split("\n\n") for line in (*_unwrapped(paragraph.split("\n")), "")]
    return "\n".join(map(_without_courtesy, _captioned(lines))).strip("\n")


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """A line was wrapped if the next word would not have fitted on it, and the sentence goes on."""
    width, whole = max(map(len, lines)), ""
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_full = NARROWEST <= width <= WIDEST and len(line) + 1 + len(below.partition(" ")[0]) > width - 3
        goes_on = below[:1].islower() or below[:1].isdigit() or len(lines) > 2 or LEADS_ON.search(line)
        is_text = line.count(" ") > 3 and not line.endswith((".", "!", "?", ":")) and not BEGINS_ANEW.match(line)
        if below and is_full and goes_on and is_text and not BEGINS_ANEW.match(below):
            whole += line + " "
        else:
            yield whole + line
            whole = ""


def _captioned(lines: list[str]) -> Iterator[str]:
    """A label that occurs twice gets the caption above it: `Speed: 12` under `Prompt` becomes `Prompt Speed: 12`."""
    items = [ITEM.fullmatch(line) for line in lines]
    counts = Counter(item[1] for item in items if item)
    caption = ""
    for line, item in zip(lines, items, strict=True):
        if line and not item:
            caption = found[1] if (found := CAPTION.fullmatch(line)) else ""
        yield f"{caption} {line[item.start(1) :]}" if item and caption and counts[item[1]] > 1 else line


def _without_courtesy(line: str) -> str:
    line = SALUTATION.sub("", line)
    if COURTESY.search(line):
        for sentence in SENTENCE_END.split(line):
            if COURTESY.search(sentence) and not is_on_topic(sentence):
                start = line.find(sentence)
                line = line[:start] + line[start + len(sentence) :].lstrip("。！； ")
    return line.strip()
