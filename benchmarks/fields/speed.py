#!/usr/bin/env python3
"""Time learning and applying through the command line. DIR holds the public citations."""

import argparse
import tempfile
from pathlib import Path
from random import Random

from benchmarks.commands import POPULATOR, cost_of
from benchmarks.fields.tasks import anystyle, citations
from populator.tables import write_table


def measure(what, count, command, folder):
    seconds, megabytes = cost_of(*POPULATOR, "fields", *command.split(), cwd=folder)
    print(f"| {what} | {count:,} | {seconds:.1f} s | {count / seconds:,.0f} | {megabytes} MB |")


def references(data, count):
    """Cells are spliced from two references, so that few repeat and the counts grow as real ones would."""
    random, cora = Random(0), citations(data, "cora")
    known = [row for _, row in anystyle(data, cora)]
    cells = {name: [row[name].split() for row in known if row.get(name)] for name in set().union(*known)}

    def spliced(name):
        first, second = random.choices(cells[name], k=2)
        return " ".join(first[: len(first) // 2] + second[len(second) // 2 :])

    for _ in range(count):
        row = {name: spliced(name) for name in random.choice(known)}
        yield " ".join(row.values()), row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DIR")
    parser.add_argument("--records", type=int, default=100_000)
    arguments = parser.parse_args()
    made = list(references(arguments.data, 30_000))
    rows, texts = [row for _, row in made[:20_000]], [f"{text}\n" for text, _ in made[20_000:]]
    with tempfile.TemporaryDirectory() as name:
        folder, header = Path(name), sorted(set().union(*rows))
        with (folder / "table.csv").open("w", encoding="utf-8") as stream:
            write_table(stream, header, ([row.get(column) for column in header] for row in rows))
        (folder / "few").write_text("".join(texts), encoding="utf-8")
        (folder / "many").write_text("".join(texts) * (arguments.records // len(texts)), encoding="utf-8")
        measure("learn", len(rows), "learn table.csv --out fresh", folder)
        measure("learn and adapt", len(rows), "learn table.csv --unlabelled few --out model", folder)
        measure("adapt and apply", len(texts), "apply fresh few", folder)
        measure("apply", len(texts), "apply model few", folder)
        measure("apply", arguments.records, "apply model many", folder)


if __name__ == "__main__":
    main()
