"""How the coupled method's F1 changes with other seeds, a wrong seed, or a part switched off.

    python -m benchmarks.population.study VARIANT... --search local:INDEX [--tasks public,dev] [--budget N]

A variant is `default`, `seeds=N` (the Nth other choice), `wrong-seed`, `loose` (no relation is said to be
functional) or `without=PART`, or several joined by `+`. `--tasks` takes suites and single tasks. Runs stay in
memory, so they cost less than the command's and give the same facts.
"""

import argparse
import gc
import json
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

import yaml

from benchmarks.population import suites
from populator.bootstrap.coupled import CoupledMethod
from populator.bootstrap.settings import parse_settings
from populator.ontology.loading import load_ontology
from populator.ontology.model import Ontology
from populator.search.engine import Query

COLUMNS = ("precision", "recall", "f1", "calibration", "accepted", "repeats", "requests", "cpu_s")
Seeds = list[list[str]]


def other_seeds(task: str, choice: int, search: str) -> Seeds:
    """Draw from the better attested half of the gold, as a user would think of known examples."""
    gold = suites.packed_gold(task)
    searcher, names = suites.Budget(search, None), 1 if gold["predicate"] == "type" else 2
    queries = [Query(tuple(fact[:names]), count_only=True) for fact in gold["expected"]]
    replies = searcher.ask(queries)
    ranked = sorted(zip((replies[query].count or 0 for query in queries), gold["expected"], strict=True))
    known = [fact for _, fact in ranked[-max(len(ranked) // 2, 7) :]]
    return random.Random(choice).sample(known, len(gold["seeds"]))


def one_wrong(task: str) -> Seeds:
    """Give the last pair another fact's object, or put a frequent stranger among the members."""
    gold = suites.packed_gold(task)
    *right, (subject, object_) = gold["seeds"]
    if gold["predicate"] == "type":
        return [*right, ["water" if subject.islower() else "London", object_]]
    taken = {name for seed in gold["seeds"] for name in seed}
    strangers = [name for _, name in gold["expected"] if name not in taken] or [right[0][1]]
    judge, fold = suites.gold(task).judge, suites.score.fold
    random.Random(0).shuffle(strangers)
    return [*right, [subject, next(n for n in strangers if judge(fold(subject), fold(n))[0] == "wrong")]]


def varied(task: str, variant: dict[str, str], search: str) -> tuple[Ontology, Seeds]:
    gold = suites.packed_gold(task)
    stated = yaml.load(suites.task_file(task).read_text(encoding="utf-8"), yaml.BaseLoader)
    seeds = gold["seeds"]
    if "seeds" in variant or "wrong-seed" in variant:
        seeds = other_seeds(task, int(variant["seeds"]), search) if "seeds" in variant else one_wrong(task)
        if gold["predicate"] == "type":
            stated["classes"][seeds[0][1]]["instances"] = [name for name, _ in seeds]
        else:
            stated["relations"][gold["predicate"]]["pairs"] = seeds
    for relation in stated.get("relations", {}).values() if "loose" in variant else ():
        relation |= {"functional": False, "inverse_functional": False}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "task.yaml").write_text(yaml.safe_dump(stated, sort_keys=False), encoding="utf-8")
        return load_ontology(Path(folder, "task.yaml")), seeds


def run(task: str, variant: str, options: argparse.Namespace, watch: Callable | None) -> dict[str, Any]:
    """`watch` is given the task and the method before the run, and its result finishes after it."""
    gc.disable()
    changes = dict(part.partition("=")[::2] for part in variant.split("+"))
    ontology, seeds = varied(task, changes, options.search)
    start, searcher = time.process_time(), suites.Budget(options.search, options.budget)
    method = CoupledMethod(ontology, searcher, parse_settings({"without": changes.get("without", "")}))
    watcher = watch(task, method) if watch else None
    while not (method.run_round([]) or searcher.exhausted):
        pass
    cost = {"requests": searcher.requests, "cpu_s": round(time.process_time() - start, 1)}
    scores = suites.scored(method, suites.gold_with_seeds(task, seeds)) | cost
    if watcher:
        watcher.finish()
    return scores


def add_options(parser: argparse.ArgumentParser, tasks: str) -> None:
    parser.add_argument("variants", nargs="*", default=["default"])
    parser.add_argument("--search", default="wordnet", help="an engine, or web:DIR")
    parser.add_argument("--tasks", default=tasks)
    parser.add_argument("--budget", type=int)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--json", type=Path, help="append each run's scores and wrong facts to this file")


def report(options: argparse.Namespace, watch: Callable | None = None) -> None:
    names = options.tasks.split(",")
    tasks = [task for name in names for task in (suites.tasks_of(name) if name in suites.SUITES else [name])]
    print(f"{'':44}", *(f"{column:>11}" for column in COLUMNS))
    for variant in options.variants:
        rows = []
        with ProcessPoolExecutor(options.workers, max_tasks_per_child=1) as workers:
            one = partial(run, variant=variant, options=options, watch=watch)
            for task, row in zip(tasks, workers.map(one, tasks), strict=True):
                rows.append(row)
                print(f"{variant:22}{task:22}", *(f"{row[column]:>11}" for column in COLUMNS), flush=True)
                if options.json:
                    with options.json.open("a", encoding="utf-8") as file:
                        print(json.dumps({"variant": variant, "task": task} | row), file=file)
        print(f"{variant:22}{'mean':22}", *(f"{mean(row[c] for row in rows):>11.3f}" for c in COLUMNS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_options(parser, tasks="public")
    report(parser.parse_args())


if __name__ == "__main__":
    main()
