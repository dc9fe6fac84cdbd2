#!/usr/bin/env python3
"""Time learning and applying through the command line. DIR holds the public citations."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.fields.generated import field_book, generate
from benchmarks.fields.tasks import anystyle, citations
from populator.tables import write_table


def measure(what, count, *arguments):
    command = [sys.executable, "-m", "populator", "fields", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    seconds = usage.ru_utime + usage.ru_stime
    print(f"| {what} | {count:,} | {seconds:.1f} s | {count / seconds:,.0f} | {usage.ru_maxrss >> 10} MB |")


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
    kinds = {
        "references": lambda count: references(arguments.data, count),
        "field books": lambda count: ((record.source, row) for record, row in generate(field_book, count, 5)),
    }
    with tempfile.TemporaryDirectory() as name:
        table, model, fresh, few, many = (Path(name) / file for file in ("t.csv", "m", "f", "few", "many"))
        for kind, make in kinds.items():
            made = list(make(30_000))
            rows, texts = [row for _, row in made[:20_000]], [f"{text}\n" for text, _ in made[20_000:]]
            with table.open("w", encoding="utf-8") as stream:
                header = sorted(set().union(*rows))
                write_table(stream, header, ([row.get(column) for column in header] for row in rows))
            few.write_text("".join(texts), encoding="utf-8")
            many.write_text("".join(texts) * (arguments.records // len(texts)), encoding="utf-8")
            measure(f"{kind}: learn", len(rows), "learn", table, "--out", fresh)
            measure(
                f"{kind}: learn and adapt", len(rows), "learn", table, "--unlabelled", few, "--out", model
            )
            measure(f"{kind}: adapt and apply", len(texts), "apply", fresh, few)
            measure(f"{kind}: apply", len(texts), "apply", model, few)
            measure(f"{kind}: apply", arguments.records, "apply", model, many)


if __name__ == "__main__":
    main()
