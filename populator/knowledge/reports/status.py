"""Where a knowledge base stands, and why a run found nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from populator.knowledge.rows import RunRecord
from populator.knowledge.store import Store, Tally

_NAMES_LISTED = 10
_REMEDIES = {
    "hit count": "lower the bar with --set threshold=N",
    "confidence": "lower the bar with --min-confidence",
    "stopword": "switch the filter passes off with --set passes=none",
    "gazetteer": "check the class's `exclude`",
}


@dataclass(frozen=True)
class Status:
    """What `populator status --json` prints."""

    accepted: int
    """Rows that an export holds: seeds and new facts."""
    found: int
    """Accepted facts that are not seeds."""
    seeds: int
    rejected: int
    patterns: int
    verdicts: int
    rounds: int
    targets: dict[str, int]
    """The number of new facts of each class and relation."""
    finished: bool = True
    requests: int = 0
    fetched: int = 0
    budget: int | None = None
    stopped_by: str | None = None
    stop_reason: str = ""
    task: str | None = None
    engine: str | None = None
    method: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    unseen_seeds: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)


_FROM_THE_RUN = """finished requests fetched budget stopped_by stop_reason task engine method settings
    unseen_seeds""".split()


def read_status(store: Store) -> Status:
    run, tallies, ontology = store.run(), store.tallies(), store.ontology()
    targets = dict.fromkeys(ontology.targets, 0)
    for tally in tallies:
        if not tally.seed and tally.rejected_by is None:
            targets[tally.target] = tally.count
    rounds = len(store.rounds())
    return Status(
        accepted=sum(tally.count for tally in tallies if tally.rejected_by is None),
        found=sum(targets.values()),
        seeds=sum(tally.count for tally in tallies if tally.seed),
        rejected=sum(tally.count for tally in tallies if tally.rejected_by),
        patterns=sum(pattern.used for pattern in store.patterns()),
        verdicts=len(store.verdicts()),
        rounds=rounds,
        targets=targets,
        advice=list(_advice(store, run, targets, tallies)) if run and rounds else [],
        **{name: getattr(run, name) for name in _FROM_THE_RUN if run},
    )


def _advice(store: Store, run: RunRecord, targets: dict[str, int], tallies: list[Tally]) -> Iterator[str]:
    if run.unseen_seeds:
        yield (
            f"No text matched {_listed(run.unseen_seeds)}. Check the spelling with `populator search`, "
            "choose better-known seeds, or search other text with --search."
        )
    if not run.finished:
        return
    complete = {name for name, known in store.ontology().classes.items() if known.complete}
    causes: dict[str, list[str]] = {}
    for target, found in targets.items():
        if not found and target not in complete:
            of_target = [tally for tally in tallies if tally.target == target]
            causes.setdefault(_why_nothing(store, run, target, of_target), []).append(target)
    yield from (f"Nothing new for {_listed(names)}: {cause}." for cause, names in causes.items())


def _listed(names: list[str]) -> str:
    rest = f" and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return ", ".join(f"'{name}'" for name in names[:_NAMES_LISTED]) + rest


def _why_nothing(store: Store, run: RunRecord, target: str, tallies: list[Tally]) -> str:
    """Name the stage at which the candidates ran out, and what to try."""
    if run.stopped_by != "method":
        return f"the run stopped because {run.stop_reason}. Run it again with a larger --{run.stopped_by}"
    if rejected := [tally for tally in tallies if tally.rejected_by]:
        causes = ", ".join(f"{tally.count:,} by {tally.rejected_by}" for tally in rejected)
        remedy = _REMEDIES.get(rejected[0].rejected_by or "", "add seeds")
        return f"every candidate was rejected ({causes}). See them with `populator export --all`, or {remedy}"
    if not tallies:
        return "there are no seeds. Give about five"
    if any(pattern.used and pattern.predicate == target for pattern in store.patterns()):
        return "its patterns extracted no new candidate. Add seeds, or search more text with --search"
    together = "both names of a seed pair" if target in store.ontology().relations else "a seed and a label"
    return (
        f"no pattern was learned, because too few sentences hold {together}. "
        "Add seeds, check the labels, or search other text with --search"
    )
