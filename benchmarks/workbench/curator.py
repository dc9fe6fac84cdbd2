"""What 20 verdicts are worth, in the review queue's order and at random, from a curator who has the gold.

    python -m benchmarks.workbench.curator --search local:DIR [--keep DIR] [TASK...]

The curator skips a fact that the gold cannot judge. The random facts are accepted ones of the scored class or
relation. F1 is taken before the verdicts, after them, and after the run has continued from them.
"""

import argparse
import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

import populator
from benchmarks.population.suites import gold, score, task_file, tasks_of
from benchmarks.population.truth import argument_truth, is_right, verdict
from populator.api import KnowledgeBase
from populator.knowledge.rows import Fact

VERDICTS = 20

Order = Callable[[KnowledgeBase, str], Iterator[tuple[Fact, bool]]]


def answer(task: str, fact: Fact) -> bool | None:
    if fact.predicate == "type":
        return argument_truth(task, fact.object)(fact.subject)
    return is_right(verdict(task, fact.subject, fact.object)[0])


def queue(knowledge: KnowledgeBase, task: str) -> Iterator[tuple[Fact, bool]]:
    """Ask the queue again after each verdict, as the review page does."""
    while True:
        for size in (50, 1000):
            answers = ((fact, answer(task, fact)) for fact, *_ in knowledge.review_queue(size))
            if first := next(((fact, right) for fact, right in answers if right is not None), None):
                yield first
                break
        else:
            return


def at_random(knowledge: KnowledgeBase, task: str) -> Iterator[tuple[Fact, bool]]:
    target = next(iter(knowledge.ontology().classes)) if gold(task).classes else gold(task).predicate
    facts = [fact for fact, *_ in knowledge.browse(target, sort="subject", size=10**6) if not fact.seed]
    random.Random(0).shuffle(facts)
    return ((fact, right) for fact in facts if (right := answer(task, fact)) is not None)


def f1(knowledge: KnowledgeBase, task: str) -> float:
    return score.score(gold(task), knowledge.facts().to_dict("records"))["f1"]


def curate(base: Path, task: str, order: Order, continues: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        knowledge = populator.open(shutil.copy(base, folder))
        for fact, right in islice(order(knowledge, task), VERDICTS):
            (knowledge.accept if right else knowledge.reject)(*fact.triple)
        figures = {order.__name__: f1(knowledge, task)}
        if continues:
            knowledge.resume()
            figures[f"{order.__name__}, continued"] = f1(knowledge, task)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", nargs="*", default=tasks_of("public"))
    parser.add_argument("--search", required=True)
    parser.add_argument("--keep", type=Path, default=Path("runs/curator"), help="where the base runs stay")
    parser.add_argument("--no-continuing", action="store_true")
    options = parser.parse_args()
    rows = {}
    for task in options.tasks:
        places = {"out": options.keep / f"{task}.db", "cache": options.keep / "cache"}
        base = populator.populate(task_file(task), search=options.search, **places)
        rows[task] = {"before": f1(base, task)}
        for order in (queue, at_random):
            rows[task] |= curate(base.path, task, order, not options.no_continuing)
        print(task, rows[task], flush=True)
    table = pd.DataFrame(rows).T
    errors = 1 - table
    removed = 1 - errors.div(errors["before"].where(errors["before"] > 0), axis=0)
    table.loc["mean F1"] = table.mean()
    table.loc["share of a task's error removed, mean"] = removed.mean()
    table.loc["share of the summed error removed"] = 1 - errors.sum() / errors["before"].sum()
    print(table.round(3).to_string())


if __name__ == "__main__":
    main()
