"""Finding phrases in what people write and in what programs print, in linear time and without regular expressions
from rule authors. Case is ignored.

In prose, a piece is alternatives joined by `|`: `first request|first call`. Each matches whole words, and a closing
`*` allows any ending. `<slow>` stands for a term: a list of words. Articles, forms of "be", words such as "very"
and "的", hyphens, plural endings and traditional script make no difference. Pieces are joined, tightest first, by

    a + b      b comes next                      a & b     both are in one sentence, in any order
    a .. b     b follows within a few words      a ! b     a, in a sentence without b
    a ... b    b follows within the sentence     a && b    a, and b anywhere in the description

In program output, pieces of literal text are joined by ` ... ` and must stand in that order within one line. `{}` at
the end of a piece stands for a number to take: `sample time = {}`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kb.errors import Refused
from kb.language.sentences import (
    SENTENCE_END,
    Sentence,
    Span,
    fold,
    is_denied,
    is_guess,
    is_on_topic,
    is_trial,
    key_of,
    plain_words,
    split_sentences,
)

GAP = " ... "
MAX_PROSE = 20_000  # characters that are read by sentence, which is slow
MAX_QUOTE = 300
MAX_LINE_HITS = 1000
NEAR_WORDS = 4
NEAR_CHARACTERS = 6  # in Chinese

NEW_CLAUSE = re.compile(r",|\band \S+ \S")
TERM = re.compile(r"<([^<>|]*)>")
JOINT = re.compile(r" (\+|\.\.\.?) ")
NUMBER = re.compile(r"\s{0,40}(\d{1,15}(?:,\d{3}(?!\d)){0,4}(?:\.\d{1,9})?)")


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: str
    denied: bool
    guessed: bool = False  # asked about or suspected, so not observed
    tried: bool = False  # tried at some time, so not a present setting


class Piece:
    def __init__(self, alternatives: Iterable[str]) -> None:
        self.alternatives: dict[str, list[str]] = {}  # by key, so that most sentences need no search
        for words in dict.fromkeys(filter(None, map(_words, alternatives))):
            self.alternatives.setdefault(key_of(words), []).append(words)
        self.keys = frozenset(self.alternatives)

    def spans(self, sentence: Sentence) -> list[Span]:
        text, spans = sentence.words, []
        for key in self.keys & sentence.keys:
            for words in self.alternatives[key]:
                sought, at = f" {words} ".removesuffix("* "), -1
                while (at := text.find(sought, at + 1)) >= 0:
                    spans.append((at + 1, text.index(" ", at + len(sought) - 1)))
        return sorted(spans, key=lambda span: (span[0], -span[1]))


@lru_cache(maxsize=50_000)
def _words(alternative: str) -> str:
    words = plain_words(fold(alternative)).strip(", ")
    return f"{words}*" if words and alternative.endswith("*") and words[-1].isascii() else words


class Terms:
    """Word lists by name, and the pieces that were prepared with them. A term may name terms that name no other."""

    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self._words = {f"<{name}>": "|".join(lines) for name, lines in words.items()}
        self.piece = lru_cache(maxsize=20_000)(self._piece)

    def _piece(self, text: str) -> Piece:
        alternatives = self._expanded(self._expanded(_alternatives(text)))
        return Piece(alternative for alternative in alternatives if not TERM.fullmatch(alternative))

    def _expanded(self, alternatives: Iterable[str]) -> list[str]:
        return [word for one in dict.fromkeys(alternatives) for word in _alternatives(self._words.get(one, one))]


NO_TERMS = Terms({})


def _alternatives(piece: str) -> list[str]:
    return [alternative.strip() for alternative in piece.split("|")]


def terms_in(phrase: str) -> list[str]:
    return TERM.findall(phrase)


class Chain:
    """Pieces in order. Each is prepared only when those before it have been seen, which keeps the start quick."""

    def __init__(self, text: str) -> None:
        parts = JOINT.split(text)
        self.pieces, self.joints = parts[::2], parts[1::2]

    def matches(self, sentence: Sentence, terms: Terms) -> list[tuple[Span, ...]]:
        paths: list[tuple[Span, ...]] = [(span,) for span in terms.piece(self.pieces[0]).spans(sentence)]
        for joint, piece in zip(self.joints, self.pieces[1:], strict=True):
            if not paths:
                break
            paths.sort(key=lambda path: (-path[-1][1], path[0][0]))
            spans = terms.piece(piece).spans(sentence)
            steps = ((_reaching(paths, span, joint, sentence.words), span) for span in spans)
            paths = [(*path, span) for path, span in steps if path]
        return paths


def _reaching(paths: list[tuple[Span, ...]], span: Span, joint: str, words: str) -> tuple[Span, ...] | None:
    """The path that ends nearest before the span, if the joint allows what lies between."""
    path = next((path for path in paths if path[-1][1] < span[0]), None)
    if path is None or joint == "...":
        return path
    between = words[path[-1][1] + 1 : span[0]]
    most = 0 if joint == "+" else NEAR_WORDS if between.isascii() else NEAR_CHARACTERS
    return path if not NEW_CLAUSE.search(between) and between.count(" ") - between.count(":") <= most else None


class Phrase:
    def __init__(self, text: str) -> None:
        here, _, elsewhere = text.partition(" && ")
        wanted, *unwanted = here.split(" ! ")
        self.wanted = [Chain(chain) for chain in wanted.split(" & ")]
        self.unwanted = [Chain(chain) for chain in unwanted]
        self.elsewhere = elsewhere
        self.needs = [piece for chain in self.wanted for piece in chain.pieces]

    def mention(self, sentence: Sentence, terms: Terms) -> Mention | None:
        found = []
        for chain in self.wanted:
            if not (matches := chain.matches(sentence, terms)):
                return None
            found.append(min((sentence.denies(spans), index, spans) for index, spans in enumerate(matches)))
        if any(chain.matches(sentence, terms) for chain in self.unwanted):
            return None
        clauses = sentence.clauses_from(found[0][2][-1])
        denied = any(denied for denied, _, _ in found)
        return Mention(sentence.original[:MAX_QUOTE], denied, is_guess(clauses[0]), is_trial(clauses))


_phrase = lru_cache(maxsize=20_000)(Phrase)


def check_phrase(text: str) -> None:
    phrase = _phrase(text)
    for piece in (piece for chain in phrase.wanted + phrase.unwanted for piece in chain.pieces):
        if not all(TERM.fullmatch(one) or _words(one) for one in _alternatives(piece)):
            raise Refused("empty-phrase", phrase=text)
    if phrase.elsewhere:
        check_phrase(phrase.elsewhere)


def _shortened(text: str) -> str:
    """Of a very long text, the sentences about inference. If even those are too many, the first and the last."""
    if len(text) <= MAX_PROSE:
        return text
    ends = (text[: 10 * MAX_PROSE], text[10 * MAX_PROSE :][-10 * MAX_PROSE :])
    text = "\n".join(filter(is_on_topic, SENTENCE_END.split("\n".join(ends))))
    return text if len(text) <= MAX_PROSE else f"{text[: MAX_PROSE // 2]}\n{text[1 - MAX_PROSE // 2 :]}"


class Prose:
    """What a person wrote, searched by sentence."""

    def __init__(self, text: str, terms: Terms = NO_TERMS) -> None:
        self.text, self.terms = _shortened(text), terms
        self.quoted: Lines = QuotedLines(self.text)  # people also quote a log line within a sentence
        self.sentences = tuple(split_sentences(self.text))
        self._holders: dict[str, frozenset[int]] = {}
        self.keys: frozenset[str] = frozenset().union(*(sentence.keys for sentence in self.sentences))

    def mentions(self, phrase: str) -> Iterator[Mention]:
        if not self.sentences:  # a report or a log alone, for which no phrase need be prepared
            return iter(())
        parsed = _phrase(phrase)
        for piece in parsed.needs:
            if self.terms.piece(piece).keys.isdisjoint(self.keys):
                return iter(())
        places = frozenset.intersection(*map(self._holding, parsed.needs))
        if places and parsed.elsewhere and all(other.denied for other in self.mentions(parsed.elsewhere)):
            return iter(())
        return filter(None, (parsed.mention(self.sentences[place], self.terms) for place in sorted(places)))

    def _holding(self, piece: str) -> frozenset[int]:
        """The sentences that may have the piece."""
        if (places := self._holders.get(piece)) is None:
            keys = self.terms.piece(piece).keys & self.keys
            found = (n for n, sentence in enumerate(self.sentences) if not keys.isdisjoint(sentence.keys))
            places = self._holders[piece] = frozenset(found)
        return places


class PhraseIndex:
    """Picks, from many phrases, the few that a text may have."""

    def __init__(self, phrases: Sequence[str], terms: Terms) -> None:
        self._by_piece: dict[str, list[int]] = {}
        self._pieces_by_key: dict[str, list[str]] = {}
        for number, phrase in enumerate(phrases):
            self._by_piece.setdefault(_phrase(phrase).needs[0], []).append(number)
        for piece in self._by_piece:
            for key in terms.piece(piece).keys:
                self._pieces_by_key.setdefault(key, []).append(piece)

    def candidates(self, prose: Prose) -> list[int]:
        """Their positions in the list, in order."""
        pieces = {piece for key in self._pieces_by_key.keys() & prose.keys for piece in self._pieces_by_key[key]}
        return sorted(number for piece in pieces for number in self._by_piece[piece])


@dataclass(frozen=True, slots=True)
class Hit:
    line: str
    number: float | None


@lru_cache(maxsize=20_000)
def _line_phrase(phrase: str) -> tuple[str, list[str]]:
    """The text that a line must have, and all the pieces."""
    pieces = phrase.lower().split(GAP)
    return pieces[0].removesuffix("{}").rstrip(), pieces


class Lines:
    """What programs printed, searched by line."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _lower(self) -> str:
        # The one letter whose lower case is longer would shift every later position.
        return self.text.replace("İ", "I").lower()

    def hits(self, phrase: str) -> Iterator[Hit]:
        """The first lines that have the phrase."""
        first, pieces = _line_phrase(phrase)
        return self._hits(first, pieces) if first in self._lower else iter(())

    def _hits(self, first: str, pieces: list[str]) -> Iterator[Hit]:
        start = 0
        for _ in range(MAX_LINE_HITS):
            at = self._lower.find(first, start)
            if at < 0:
                return
            start = self._lower.find("\n", at) + 1 or len(self._lower)
            if hit := self._match(pieces, at, start):
                yield hit

    def _match(self, pieces: list[str], at: int, line_end: int) -> Hit | None:
        number, position = None, at
        for piece in pieces:
            literal = piece.removesuffix("{}").rstrip()
            position = self._lower.find(literal, position, line_end)
            if position < 0:
                return None
            position += len(literal)
            if piece.endswith("{}"):
                if not (found := NUMBER.match(self._lower, position, line_end)):
                    return None
                number, position = float(found[1].replace(",", "")), found.end()
        begin = max(self._lower.rfind("\n", 0, at) + 1, at - MAX_QUOTE // 2)
        return Hit(self.text[begin : min(line_end, begin + MAX_QUOTE)].strip(), number)


class QuotedLines(Lines):
    """Program output within sentences, where "nothing is offloaded to the CPU" is not the warning that it contains."""

    def _match(self, pieces: list[str], at: int, line_end: int) -> Hit | None:
        return None if is_denied(self._lower, at) else super()._match(pieces, at, line_end)
