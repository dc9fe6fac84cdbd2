"""What is read back from a knowledge base."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from populator.ontology.model import MEMBERSHIP

SEARCH = "search"
"""The source of the rows that a population run owns."""
JUDGED_ONLY = "verdict"
"""The source of a row that stands for a verdict on a fact that no extractor has proposed."""
RENAMED = "renaming"
"""The source of a row that stands for others, under the names that the user gave."""

Triple = tuple[str, str, str]


def statement(fact: Triple) -> str:
    """Write a fact for a message."""
    subject, predicate, value = fact
    return f"{subject} ({value})" if predicate == MEMBERSHIP else f"{subject} {predicate} {value}"


class Fact(NamedTuple):
    """A candidate as it stands, with any verdict applied."""

    id: int
    subject: str
    predicate: str
    object: str
    confidence: float
    status: str
    """Either "accepted" or "rejected"."""
    seed: bool
    """Whether the task gave it."""
    score: float
    rejected_by: str | None
    round: int | None
    """When it was first considered: 0 for a seed, None from an extractor that has no rounds."""
    accepted_round: int | None
    """Since when the method has accepted it."""
    verdict: str | None
    """Either "correct" or "wrong", if the user has judged it."""
    source: str
    aliases: tuple[str, ...]

    @property
    def triple(self) -> Triple:
        return self.subject, self.predicate, self.object

    @property
    def target(self) -> str:
        """The class or the relation."""
        return self.object if self.predicate == MEMBERSHIP else self.predicate

    @property
    def accepted(self) -> bool:
        return self.status == "accepted"


class Verdict(NamedTuple):
    """The user's word on a fact."""

    subject: str
    predicate: str
    object: str
    correct: bool
    note: str = ""
    was_accepted: bool | None = None
    """What the extractor held when the fact was first judged. The knowledge base fills it in."""
    confidence: float | None = None


class Round(NamedTuple):
    number: int
    requests: int
    """Spent up to the end of this round."""
    accepted: int
    """Facts that the method accepted at the end of this round, seeds apart."""


class Change(NamedTuple):
    """The method accepted a fact, or withdrew it."""

    round: int
    subject: str
    predicate: str
    object: str
    accepted: bool
    confidence: float


@dataclass(frozen=True)
class RunRecord:
    """How a population run was set up, and where it stands."""

    task: str
    task_digest: str
    engine: str
    engine_description: str
    engine_fingerprint: str
    method: str
    settings: dict[str, Any]
    """Those that differ from their defaults."""
    version: str
    """The release that last wrote to it."""
    budget: int | None = None
    round_limit: int | None = None
    requests: int = 0
    fetched: int = 0
    stopped_by: str | None = None
    """One of "method", "budget" and "rounds"; None while the run is unfinished."""
    stop_reason: str = ""
    verdict_digest: str = ""
    """Of the verdicts and switched-off patterns that the finished run took into account."""
    unseen_seeds: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """The options "search", "counts" and "cache", written so that they hold in any working folder."""
    writer: str = ""
    """Identifies the process that may write the next round."""

    @property
    def finished(self) -> bool:
        return self.stopped_by is not None
