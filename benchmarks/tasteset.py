"""TASTEset's ingredient lists, which several benchmarks read."""

import ast
import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Entity(NamedTuple):
    pieces: list[tuple[int, int]]
    type: str


def ingredient_lists(data: Path) -> Iterator[tuple[str, list[Entity]]]:
    with (data / "tasteset" / "TASTEset.csv").open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            entities = json.loads(row["ingredients_entities"])
            yield row["ingredients"], [Entity(ast.literal_eval(e["span"]), e["type"]) for e in entities]
