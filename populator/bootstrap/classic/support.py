"""The sentences that state a fact."""

from populator.bootstrap.classic.mining import Occurrence
from populator.knowledge.records import Evidence
from populator.text.spans import Span

_PASSAGES_KEPT = 5


class Support:
    """Counts distinct sentences, and keeps the few that the most precise patterns found."""

    __slots__ = ("_passages", "sentences")

    def __init__(self) -> None:
        self.sentences: set[int] = set()
        self._passages: list[tuple[float, Evidence]] = []

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(passage for _, passage in self._passages)

    def add(self, found: Occurrence, subject: Span, other: Span | None, strength: float) -> bool:
        """Return whether the sentence is new."""
        text, title, url = found.line.sentence[:3]
        is_new = hash(text) not in self.sentences
        self.sentences.add(hash(text))
        stronger = [kept for kept in self._passages if kept[0] >= strength]
        if len(stronger) < _PASSAGES_KEPT and all(passage.snippet != text for _, passage in stronger):
            spans = found.line.characters(subject), other and found.line.characters(other)
            passage = Evidence(text, *spans, title, url, found.pattern)
            weaker = [kept for kept in self._passages[len(stronger) :] if kept[1].snippet != text]
            self._passages = [*stronger, (strength, passage), *weaker][:_PASSAGES_KEPT]
        return is_new
