"""Accuracy and speed of the ingredient grammar on TASTEset, beside ingredient-parser-nlp.

Usage: python -m benchmarks.recipes.ingredients [PYTHON_THAT_HAS_THE_PEER]
"""

import json
import os
import re
import subprocess
import sys
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from benchmarks.tasteset import ingredient_lists
from populator.recipes import parse_ingredient
from populator.recipes.units import find_unit

Entities = dict[str, list[str]]
Reading = tuple[float | None, str | None, str | None]


def labelled_lines(data: Path) -> Iterator[tuple[str, Entities]]:
    """Yield each line with the texts of its entities by type, in order."""
    for text, entities in ingredient_lists(data):
        for line in re.finditer(r"[^\n]*\S[^\n]*", text):
            found: Entities = defaultdict(list)
            for pieces, kind in sorted(entities):
                if line.start() <= pieces[0][0] < line.end():
                    found[kind].append(" ".join(text[start:end] for start, end in pieces))
            yield line[0].strip(), found


def first_number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text)).replace("⁄", "/")
    number = re.search(r"(?:\d+ +)?\d+/[1-9]\d*|\d*\.?\d+", text)
    return float(sum(map(Fraction, number[0].split()))) if number else None


def unit_names(text: str | None) -> set[str]:
    """Both parsers' units and the labels go through the same table of spellings."""
    units = [find_unit(text or "")] if find_unit(text or "") else map(find_unit, (text or "").split())
    return {unit.name for unit in units if unit} or set(words(text))


def words(text: str | None) -> list[str]:
    return [
        re.sub("(ves|ies|es|s|f|y|e)$", "", word) for word in re.findall(r"[^\W\d]+", (text or "").lower())
    ]


def marks(reading: Reading, gold: Entities) -> dict[str, bool]:
    """A line gets no mark for a quantity labelled in words, such as "to taste", or for a missing food."""
    quantity, unit, name = reading
    units = set().union(*map(unit_names, gold["UNIT"]))
    result = {"unit": bool(unit_names(unit) & units) if unit else not units}
    if not gold["QUANTITY"]:
        result["quantity"] = quantity is None
    elif (wanted := first_number(gold["QUANTITY"][0])) is not None:
        result["quantity"] = quantity is not None and abs(quantity - wanted) < 0.01
    if gold["FOOD"]:
        food, found = set(words(gold["FOOD"][0])), set(words(name))
        amount = set(words(" ".join(gold["UNIT"] + gold["QUANTITY"]))) - food
        result["name holds the food"] = food <= found and not amount & found
        result["name is the food"] = food == found
    return result


def report(parser: str, readings: list[Reading], seconds: float, golds: list[Entities]) -> None:
    by_field = defaultdict(list)
    for reading, gold in zip(readings, golds, strict=True):
        for field, is_right in marks(reading, gold).items():
            by_field[field].append(is_right)
    scores = ", ".join(f"{field} {sum(right) / len(right):.1%}" for field, right in sorted(by_field.items()))
    print(f"{parser}: {scores}; {len(readings) / seconds:,.0f} lines a CPU second")


def main() -> None:
    data = Path(os.environ["POPULATOR_DATA"], "data")
    lines, golds = map(list, zip(*labelled_lines(data), strict=True))
    parse_ingredient("1 cup flour")  # compiles the grammar
    started = time.process_time()
    parsed = list(map(parse_ingredient, lines))
    seconds = time.process_time() - started
    print(f"{len(lines):,} lines, {sum(not line.parsed for line in parsed)} of them flagged")
    report("Populator", [(line.quantity, line.unit, line.name) for line in parsed], seconds, golds)
    if len(sys.argv) > 1:
        command = [sys.argv[1], str(Path(__file__).with_name("ingredients_peer.py"))]
        peer = json.loads(subprocess.check_output(command, input=json.dumps(lines), text=True))
        report("ingredient-parser-nlp", peer["readings"], peer["seconds"], golds)


if __name__ == "__main__":
    main()
