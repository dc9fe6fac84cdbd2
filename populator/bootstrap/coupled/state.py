"""What the learners of one run share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.planner import Planner
from populator.bootstrap.coupled.reader import Reader
from populator.bootstrap.settings import Settings
from populator.learning.arrays import Ints
from populator.ontology.model import Ontology


@dataclass
class Shared:
    ontology: Ontology
    settings: Settings
    without: frozenset[str]
    reader: Reader
    planner: Planner
    given_patterns: dict[str, list[str]]
    switched_off: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """A place that one of these patterns matches is no evidence, whatever else matches there."""
    canonical: Ints = field(init=False)
    """For each term, the term that it is another spelling of, or itself."""
    mentions: Mentions = field(init=False)

    def switched_off_symbols(self, target: str) -> list[list[int]]:
        return [self.reader.symbols.of_words(text.split()) for text in self.switched_off.get(target, ())]

    def refresh(self, canonical: Ints) -> None:
        self.canonical = canonical
        surnames = None if "aliases" in self.without else self.reader.surnames
        self.mentions = self.reader.readings.columns(canonical, surnames)
