"""What a run reports while it works."""

from dataclasses import dataclass

from populator.knowledge.records import Candidate


@dataclass(frozen=True)
class Progress:
    """Sent after each batch of requests, and after each commit."""

    round: int
    requests: int
    budget: int | None
    accepted: int
    """Facts accepted at the last commit, seeds apart."""
    replaying: bool = False
    """Whether the round is being repeated from the cache, to resume."""
    gained: tuple[Candidate, ...] | None = None
    """What the round accepted, once it is committed."""
