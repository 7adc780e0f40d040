"""The series of a pasted /metrics page, and the replicas that their labels tell apart.

Example:

    vllm:num_requests_waiting{engine="0"} 9.0
    vllm:num_requests_waiting{engine="1"} 2.0

gives `traffic.replicas = 2` and `queue.waiting = 9`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.report.traffic import PLACE_LABELS, is_later_shard
from diagnostics.readers.line_patterns import MAX_MATCH, Found, Output, to_number
from kb.language.patterns import regex

SERIES = regex(r"(\{[^}]*+\})? (\d\S*)")
LABEL = regex(r'(?<!\w)(\w++)="([^"]{0,300}+)"')
REPLICA_LABELS = (*PLACE_LABELS, "model_name", "engine", "dp_rank")
MOST_SERIES = 128  # of one name, counted from the end

Labels = dict[str, str]


def labels_in(text: str) -> Labels:
    return dict(LABEL.findall(text))


@dataclass(frozen=True, slots=True)
class Metric:
    found: Found  # the last line, and its labels
    labels: Labels
    values: tuple[float, ...]  # the latest of each series

    @property
    def total(self) -> float:
        return sum(self.values)


@dataclass(frozen=True)
class Page:
    """The series of one engine. With `replica`, only those that have no other value for one of its labels."""

    log: Output
    prefix: str
    replica: Labels = field(default_factory=dict)
    _by_name: dict[str, list[Metric]] = field(default_factory=dict)  # shared with its replicas

    def metric(self, *names: str) -> Metric | None:
        """Of the first name that is present. Series that differ only in other labels are added."""
        for name in names:
            if own := [one for one in self._series(name) if self._is_own(one.labels)]:
                return replace(own[-1], values=tuple(one.total for one in own))
        return None

    def last(self, shape: str) -> Found | None:
        """Its latest line of this shape, which may be cut short."""
        for found in self.log.backwards(self.prefix + shape):
            if self._is_own(labels_in(found.match[0] + found.after[:MAX_MATCH])):
                return found
        return None

    def replicas(self, *names: str) -> list["Page"]:
        """At least one. A series that lacks a label, as SGLang's times lack `dp_rank`, belongs to several."""
        series = (one.labels for name in names for one in self._series(name))
        keys = dict.fromkeys(tuple((key, one[key]) for key in REPLICA_LABELS if key in one) for one in series)
        found = [dict(key) for key in keys][:MOST_SERIES]
        fullest = [one for one in found if not any(one.items() < other.items() for other in found)]
        return [replace(self, replica=one) for one in fullest] if len(fullest) > 1 else [self]

    def name_among(self, replicas: Sequence["Page"]) -> str:
        """Its labels, without those that all have."""
        differing = (key for key in self.replica if any(one.replica.get(key) != self.replica[key] for one in replicas))
        return ", ".join(f"{key}={self.replica[key]}" for key in differing)

    def _is_own(self, labels: Labels) -> bool:
        return all(labels.get(key, value) == value for key, value in self.replica.items())

    def _series(self, name: str) -> list[Metric]:
        if name not in self._by_name:
            latest = {
                sample[1] or "": (found, to_number(sample[2]) or 0)
                for found in self.log.all(self.prefix + name, most=MOST_SERIES)
                if "#" not in found.before and (sample := SERIES.match(found.after))
            }
            series = (Metric(found, labels_in(text), (value,)) for text, (found, value) in latest.items())
            self._by_name[name] = [one for one in series if not is_later_shard(one.labels)]
        return self._by_name[name]
