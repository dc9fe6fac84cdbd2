#!/usr/bin/env python3
"""Convert a set of tasks with CSV gold into the layout that the benchmark runner reads.

SET_DIR holds tasks/NAME.yaml and gold/NAME.csv. OUT_DIR receives tasks/NAME.yaml and gold/NAME.json.gz.
A task that has the comment line `# gold: listed subjects only` is judged on its expected subjects alone.
"""

import argparse
import csv
import gzip
import json
import shutil
from pathlib import Path
from typing import Any

import yaml

COLUMNS = ("subject", "predicate", "object", "status")
STATUSES = ("expected", "correct", "disputed")
LISTED_ONLY = "# gold: listed subjects only"


class GoldError(Exception):
    """A gold file is malformed or does not fit its task."""


def read_gold(path: Path) -> dict[str, Any]:
    """Return the predicate, the facts of each status and the aliases of a gold CSV file."""
    facts: dict[str, set[tuple[str, str]]] = {status: set() for status in STATUSES}
    aliases: dict[str, set[str]] = {}
    predicates = set()

    def main_name(cell: str) -> str:
        name, *others = (part.strip() for part in cell.split("|"))
        if others:
            aliases.setdefault(name, set()).update(others)
        return name

    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        for row in rows:
            if not all(row.get(column) for column in COLUMNS) or row["status"] not in STATUSES:
                raise GoldError(
                    f"{path}, line {rows.line_num}: a row needs {', '.join(COLUMNS)}; "
                    f"the status is one of {', '.join(STATUSES)}"
                )
            predicates.add(row["predicate"])
            facts[row["status"]].add((main_name(row["subject"]), main_name(row["object"])))
    if len(predicates) != 1:
        raise GoldError(f"{path}: a gold file must use exactly one predicate, not {sorted(predicates)}")
    return {
        "predicate": predicates.pop(),
        "aliases": {name: sorted(others) for name, others in aliases.items()},
        **{status: sorted(pairs) for status, pairs in facts.items()},
    }


def read_task(path: Path, gold: dict[str, Any]) -> dict[str, Any]:
    """Return what the scorer needs from a task whose seeds are written inline."""
    text = path.read_text(encoding="utf-8")
    task = yaml.load(text, Loader=yaml.BaseLoader)  # Keeps `1756` and `No` as text.
    try:
        if gold["predicate"] == "type":
            classes = sorted({name for _, name in gold["expected"]})
            seeds = [[seed, name] for name in classes for seed in task["classes"][name]["instances"]]
            symmetric = False
        else:
            relation = task["relations"][gold["predicate"]]
            seeds, symmetric = relation["pairs"], relation.get("symmetric", "").lower() == "true"
    except KeyError as error:
        raise GoldError(f"{path}: the gold file needs the key {error} in this task") from None
    listed_only = LISTED_ONLY in map(str.strip, text.splitlines())
    return {"seeds": seeds, "symmetric": symmetric, "listed_subjects_only": listed_only}


def pack_task(task: Path, target: Path) -> Path:
    """Pack one task into `target` and return its gold file there."""
    gold = read_gold(task.parents[1] / "gold" / f"{task.stem}.csv")
    data = json.dumps(gold | read_task(task, gold), ensure_ascii=False, sort_keys=True).encode()
    for folder in ("tasks", "gold"):
        (target / folder).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(task, target / "tasks" / task.name)
    packed = target / "gold" / f"{task.stem}.json.gz"
    packed.write_bytes(gzip.compress(data, mtime=0))
    return packed


def pack(source: Path, target: Path) -> int:
    """Pack every task of `source` into `target` and return how many there are."""
    tasks = sorted((source / "tasks").glob("*.yaml"))
    if not tasks:
        raise GoldError(f"{source} has no tasks/*.yaml")
    for task in tasks:
        pack_task(task, target)
    return len(tasks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="SET_DIR")
    parser.add_argument("target", type=Path, metavar="OUT_DIR")
    args = parser.parse_args()
    try:
        count = pack(args.source, args.target)
    except (GoldError, OSError, yaml.YAMLError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    print(f"Packed {count} tasks into {args.target}")


if __name__ == "__main__":
    main()
