"""How a run and its result look in a terminal."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.table import Table
from rich.text import Text

from populator.api import KnowledgeBase
from populator.bootstrap.progress import Progress
from populator.cli.terminal import new_table, plain_console, printable
from populator.knowledge.records import Evidence
from populator.knowledge.reports.status import Status
from populator.knowledge.store import Store
from populator.ontology.model import MEMBERSHIP

_FACTS_SHOWN = 15
_INSTANCES_SHOWN_BESIDE_RELATIONS = 5
_PATTERNS_SHOWN = 8
_NAMES_PER_ROUND = 3
_CONTEXT = 40
"""Characters of evidence shown on each side of the names."""


@contextmanager
def live_progress() -> Iterator[Callable[[Progress], None]]:
    """Show a line for each finished round and, in a terminal, a live count of requests."""
    console = plain_console(stderr=True)
    spinner = console.status("Starting")

    def show(progress: Progress) -> None:
        of_budget = "" if progress.budget is None else f" of {progress.budget:,}"
        line = (
            f"Round {progress.round}: {progress.requests:,}{of_budget} requests, {progress.accepted:,} facts"
        )
        if progress.gained is None:
            spinner.update(f"Repeating round {progress.round}" if progress.replaying else line)
            return
        best = sorted(progress.gained, key=lambda fact: (fact.predicate == MEMBERSHIP, -fact.confidence))
        names = [
            fact.subject if fact.predicate == MEMBERSHIP else f"{fact.subject} / {fact.object}"
            for fact in best[:_NAMES_PER_ROUND]
        ]
        news = f" (+{len(best):,}: {', '.join(names)}{', …' if best[len(names) :] else ''})" if best else ""
        console.print(printable(line + news), soft_wrap=True)

    try:
        with spinner:
            yield show
    except KeyboardInterrupt:
        console.print("Interrupted. Finished rounds are saved, and the same command resumes the run.")
        raise


def show_result(knowledge: KnowledgeBase) -> None:
    """Print the best patterns and facts of each class and relation, the relations last."""
    console, status = plain_console(), knowledge.status()
    with Store(knowledge.path) as store:
        ontology = store.ontology()
        for name in ontology.classes:
            if status.targets[name] and not ontology.relations:
                console.print(_pattern_table(store, name))
            if status.targets[name]:
                shown = _INSTANCES_SHOWN_BESIDE_RELATIONS if ontology.relations else _FACTS_SHOWN
                console.print(_fact_table(store, name, (name,), shown, status))
        for name, relation in ontology.relations.items():
            if status.targets[name]:
                console.print(_pattern_table(store, name))
                console.print(
                    _fact_table(store, name, (relation.domain, relation.range), _FACTS_SHOWN, status)
                )
    console.print(_summary(status), soft_wrap=True)
    messages = plain_console(stderr=True)
    for advice in status.advice:
        messages.print(printable(advice), soft_wrap=True)
    path = shlex.quote(min(str(knowledge.path), os.path.relpath(knowledge.path), key=len))
    messages.print(
        f"All facts: populator export {path}\nThe reasons: populator explain {path} NAME", soft_wrap=True
    )


def show_status(status: Status) -> None:
    console = plain_console()
    settings = ", ".join(f"{key}={value}" for key, value in status.settings.items() if key != "method")
    rows = {
        "Task": status.task,
        "Engine": status.engine,
        "Method": status.method,
        "Settings": settings,
        "Rounds": f"{status.rounds:,}",
        "Requests": f"{status.requests:,} ({status.fetched:,} fetched, the rest from the cache)",
        "Seeds": f"{status.seeds:,}",
        "New facts": ", ".join(f"{count:,} {target}" for target, count in status.targets.items()),
        "Rejected": f"{status.rejected:,}",
        "Patterns": f"{status.patterns:,}",
        "Verdicts": f"{status.verdicts:,}",
        "State": _state(status),
    }
    for line in (*(f"{label:10} {value}" for label, value in rows.items() if value), *status.advice):
        console.print(printable(line), soft_wrap=True)


def _state(status: Status) -> str:
    if not status.finished:
        return "unfinished: still running, or interrupted (the same `run` command resumes it)"
    return f"finished: {status.stop_reason}" if status.stop_reason else "finished"


def _summary(status: Status) -> str:
    return printable(
        f"New facts: {status.found:,}. Seeds: {status.seeds:,}. Rounds: {status.rounds:,}. "
        f"Requests: {status.requests:,}. The run is {_state(status)}."
    )


def _pattern_table(store: Store, target: str) -> Table:
    used = [pattern for pattern in store.patterns() if pattern.predicate == target and pattern.used]
    shown = used[:_PATTERNS_SHOWN]
    table = new_table(
        "Pattern", "Support", "Precision", title=f"{target}: {len(shown)} of {len(used):,} patterns"
    )
    for pattern in shown:
        table.add_row(printable(pattern.text), f"{pattern.support:,}", f"{pattern.precision:.2f}")
    return table


def _fact_table(store: Store, target: str, sides: tuple[str, ...], limit: int, status: Status) -> Table:
    of_target = "predicate = ?" if len(sides) == 2 else "predicate = 'type' AND object = ?"
    facts = list(store.select(f"status = 'accepted' AND NOT seed AND {of_target}", [target], limit))
    title = f"{target}: {len(facts)} of {status.targets[target]:,} new facts"
    table = new_table(*sides, "Conf.", "Evidence", title=title)
    for fact in facts:
        names = map(printable, (fact.subject, fact.object)[: len(sides)])
        passage = store.best_passage(fact)
        table.add_row(*names, f"{fact.confidence:.2f}", _excerpt(passage) if passage else "")
    return table


def _excerpt(passage: Evidence) -> Text:
    """Return the names in bold with a few words around them, and the page that says it."""
    pieces = [(printable(text), "bold" if is_name else "") for text, is_name in passage.excerpt(_CONTEXT)]
    return Text.assemble(*pieces, (printable(f" ({passage.title})") if passage.title else "", "dim"))
