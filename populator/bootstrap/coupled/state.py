"""What the learners of one run share."""

from dataclasses import dataclass, field

from populator.bootstrap.coupled.arrays import Ints
from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.planner import Planner
from populator.bootstrap.coupled.reader import Reader
from populator.bootstrap.settings import Settings
from populator.knowledge.records import Evidence
from populator.ontology.model import Ontology
from populator.text.tokens import token_offsets

EVIDENCE_KEPT = 5


@dataclass
class Shared:
    ontology: Ontology
    settings: Settings
    without: frozenset[str]
    reader: Reader
    planner: Planner
    given_patterns: dict[str, list[str]]
    canonical: Ints = field(init=False)
    """For each term, the term that it is another spelling of, or itself."""
    mentions: Mentions = field(init=False)

    def refresh(self, canonical: Ints) -> None:
        self.canonical = canonical
        self.mentions = self.reader.readings.columns(canonical)

    def evidence(self, subject: int, object_: int | None, pattern: str) -> Evidence:
        """Turn one or two mentions in a sentence into evidence."""
        mentions = self.mentions
        sentence = self.reader.pool.sentences[mentions.sentence[subject]]
        offsets = token_offsets(sentence.text)

        def span(row: int | None) -> tuple[int, int] | None:
            if row is None or mentions.is_title[row]:
                return None
            return offsets[mentions.start[row]][0], offsets[mentions.end[row] - 1][1]

        return Evidence(sentence.text, span(subject), span(object_), sentence.title, sentence.url, pattern)
