"""What the run loop asks of a population method."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable

from populator.knowledge.records import Candidate, Grounds, PatternRecord
from populator.ontology.model import Ontology
from populator.search.engine import Query


class Method(Protocol):
    """Built from `(ontology, searcher, settings)`. The same replies always lead to the same facts."""

    def switch_off(self, patterns: Mapping[str, Sequence[str]]) -> None:
        """Take no evidence from these patterns of each class or relation. Called first, if there are any."""

    def run_round(self, earlier: Sequence[Query]) -> str | None:
        """Search and learn once. Return why there is no point in another round, or None to go on.

        A run is resumed by repeating its rounds from the cache. `earlier` holds what this round asked the
        last time, and is empty for a new round.
        """

    def candidates(self) -> Iterable[Candidate]:
        """Everything considered so far as it now stands, with the seeds in the user's spelling."""

    def grounds(self, candidate: Candidate) -> Grounds:
        """Scores and evidence for one of the current candidates. Costly, so asked only when needed."""

    def patterns(self) -> Iterable[PatternRecord]: ...

    def unseen_seeds(self) -> list[str]:
        """Seeds that were searched for and matched no text."""


@runtime_checkable
class Anchored(Protocol):
    """A method that tells the task's seeds, which are typical, from facts that a curator has confirmed."""

    def anchor_to(self, task: Ontology) -> None:
        """Called before the first round if there are verdicts. `task` lacks the confirmed facts."""
