"""What extractors hand to the knowledge base."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

_WORTH_CUTTING = 10


@dataclass(frozen=True, slots=True)
class Evidence:
    """A passage that supports a fact. `snippet[start:end]` is the name as written."""

    snippet: str
    subject_span: tuple[int, int] | None
    """None when the document's title names the subject."""
    object_span: tuple[int, int] | None = None
    """None when the title names the object, and for membership that names no class."""
    title: str = ""
    url: str = ""
    pattern: str = ""

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the snippet in consecutive pieces, each with whether it is one of the names."""
        done = 0
        for start, end in sorted(filter(None, (self.subject_span, self.object_span))):
            if start >= done:
                yield self.snippet[done:start], False
                yield self.snippet[start:end], True
                done = end
        yield self.snippet[done:], False

    def excerpt(self, margin: int) -> Iterator[tuple[str, bool]]:
        """As `pieces`, keeping only about `margin` characters on either side of each name."""
        pieces = list(self.pieces())
        for place, (text, is_name) in enumerate(pieces):
            after_name = margin * (place > 0 or len(pieces) == 1)
            before_name = margin * (place < len(pieces) - 1)
            if not is_name and len(text) > after_name + before_name + _WORTH_CUTTING:
                head, tail = text[:after_name], text[len(text) - before_name :]
                kept = head.rpartition(" ")[0] or head, "…", tail.partition(" ")[2] or tail
                text = " ".join(filter(None, kept))
            yield text, is_name


@dataclass(frozen=True, slots=True)
class Grounds:
    """What a judgement rests on."""

    scores: Mapping[str, float] = field(default_factory=dict)
    """Named measurements, such as "hits", in the order in which to show them."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """What each score added to the log-odds of the fact, if the method can say."""
    evidence: tuple[Evidence, ...] = ()
    """Strongest first."""
    aliases: tuple[str, ...] = ()
    """For membership: the subject's other spellings."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A fact that was considered. For membership the predicate is `type` and the object a class name."""

    subject: str
    predicate: str
    object: str
    confidence: float
    score: float
    """What the method ranks and cuts by, before any filter pass."""
    rejected_by: str | None = None
    """The pass or constraint that rejected it, such as "hit count" or "stopword"; None if accepted."""

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.subject, self.predicate, self.object


Stated = tuple[Candidate, Grounds]


def stated(triple: tuple[str, str, str], evidence: Evidence, confidence: float = 1.0) -> Stated:
    """Return a fact that one passage states."""
    return Candidate(*triple, confidence, confidence), Grounds(evidence=(evidence,))


@dataclass(frozen=True, slots=True)
class PatternRecord:
    predicate: str
    """The relation or class that the pattern finds."""
    text: str
    """As in a pattern file: `{x} is the capital of {y}`, `{class} such as {x}`."""
    support: int
    precision: float
    score: float
    used: bool = True
    scores: Mapping[str, float] = field(default_factory=dict)
    examples: tuple[str, ...] = ()
