"""Joining a user's table, such as calories or typical dishes, to foods or recipes."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from populator.errors import InputError, unknown_name
from populator.knowledge.adding import add_facts, restate
from populator.knowledge.database import transaction
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.knowledge.store import Store
from populator.knowledge.writing import extend_ontology
from populator.ontology.labels import words_of as words_in_term
from populator.ontology.merging import TEXT
from populator.ontology.model import MEMBERSHIP, Ontology, Relation
from populator.recipes.foods import Food, foods_in, is_food
from populator.recipes.foods.classes import FOOD_CLASSES, with_ancestors
from populator.recipes.foods.gazetteer import words_of
from populator.recipes.storing.facts import Stated, decimal, food_facts
from populator.recipes.storing.ontology import NUMBER, ONTOLOGY, SOURCE
from populator.recipes.storing.shelf import Shelf
from populator.tables import FilePath, Row, Table, heading_key, read_table
from populator.text.names import fold

_log = logging.getLogger(__name__)

_KEYS = {"food": "Food", "ingredient": "Food", "recipe": "Recipe", "title": "Recipe", "name": "Food"}
_BLANKS = frozenset({"", "-", "–", "na", "n/a", "nan", "null", "#n/a"})
_THOUSANDS = {
    mark: re.compile(rf"(?<=\d)[{other} '](?=\d{{3}}\b)") for mark, other in [(".", ","), (",", ".")]
}
_NUMERAL = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?")


class Joined(NamedTuple):
    rows: int
    matched: int
    """Rows whose food or recipe is in a stored recipe."""
    properties: list[str]


def join(table: FilePath, into: FilePath) -> Joined:
    """State each column of a table as a property of the food, or the recipe, that its row names.

    Joining a file of the same name again replaces what it stated before.
    """
    read = read_table(table, _KEYS)
    key = next((name for name in _KEYS if read.column(name) is not None), None)
    if key is None or not read.header or len(read.header) < 2:
        raise InputError('needs a header with a column "food" or "recipe", and at least one more.', table)
    domain, key_column = _KEYS[key], read.column(key) or 0
    marks = _decimal_marks(read)
    columns = [_Column(read, n, domain, marks) for n in range(len(read.header)) if n != key_column]
    columns = [column for column in columns if column.values]
    relations = {column.name: column.relation for column in columns if column.name != MEMBERSHIP}
    rows = [row for row in read.rows if row.cells[key_column]]
    path = Path(table).resolve()
    with Store(into, create=True) as store, transaction(store.connection):
        extend_ontology(store, Ontology(ONTOLOGY.classes, ONTOLOGY.relations | relations))
        names = dict.fromkeys(row.cells[key_column] for row in rows)
        if domain == "Food":
            foods = _foods_named(list(names))
            subjects = {name: [food.name] for name, food in foods.items()}
            add_facts(store, SOURCE, food_facts(foods.values()))
            stored = {fact.object for fact in store.select("predicate = 'contains'")}
        else:
            shelf = Shelf(store)
            by_key, stored = shelf.names_by_key(), set(shelf.names)
            subjects = {name: by_key.get(fold(name), []) for name in names}
        facts = [
            _stated(subject, column.name, value, row, path)
            for row in rows
            for subject in subjects[row.cells[key_column]]
            for column in columns
            for value in column.values.get(row.line, ())
        ]
        source = f"table {path.name}"
        restate(store, source, list(store.select("source = ?", [source])), facts)
    matched = sum(not stored.isdisjoint(subjects[row.cells[key_column]]) for row in rows)
    return Joined(len(rows), matched, list(relations))


def _foods_named(names: list[str]) -> dict[str, Food]:
    """Give each food one row, so that sums count it once: "butter" rather than "salted butter"."""
    owners: dict[str, str] = {}
    foods = {}
    for name in sorted(names, key=lambda name: (not is_food(name), len(words_of(name)))):
        own = " ".join(words_of(name))
        found = foods_in(name)
        food = found[0] if len(found) == 1 else Food(own, known_from="")
        if owners.setdefault(food.name, own) != own:
            _log.warning("Recipes with %s take the row '%s', not '%s'.", food.name, owners[food.name], name)
            food = Food(own, food.classes, food, food.made_from)
        foods[name] = food
    return foods


def _stated(subject: str, predicate: str, value: str, row: Row, path: Path) -> Stated:
    passage = Evidence(" | ".join(row.cells), None, None, path.name, str(path), f"line {row.line}")
    return Candidate(subject, predicate, value, 1.0, 1.0), Grounds(evidence=(passage,))


class _Column:
    """A column's property, and its values by line."""

    def __init__(self, table: Table, index: int, domain: str, decimal_marks: str) -> None:
        self._path = table.path
        self._decimal_marks = decimal_marks
        heading = (table.header or [])[index]
        cells = {row.line: row.cells[index] for row in table.rows if row.cells[index].lower() not in _BLANKS}
        self.name = "_".join(re.findall(r"[^\W_]+", heading.lower()))
        if self.name in ONTOLOGY.relations or self.name == MEMBERSHIP or not self.name[:1].isalpha():
            self.name = f"{domain.lower()}_{self.name or index + 1}"
        numbers = self._numbers(cells, heading)
        self.relation = Relation(
            self.name, domain, (NUMBER if numbers else TEXT).name, (words_in_term(self.name),)
        )
        self.values: dict[int, tuple[str, ...]] = {line: (cell,) for line, cell in (numbers or cells).items()}
        if self.name == "class" and domain == "Food":
            self.name, self.values = MEMBERSHIP, dict(self._classes(cells))

    def _numbers(self, cells: dict[int, str], heading: str) -> dict[int, str]:
        """Return nothing for a column of text. One decimal mark holds for the whole column."""
        readings = ({n: _number(cell, mark) for n, cell in cells.items()} for mark in self._decimal_marks)
        numbers = min(readings, key=lambda reading: list(reading.values()).count(""))
        others = [line for line, number in numbers.items() if not number]
        if others and 2 * len(others) < len(cells):
            message = f"'{cells[others[0]]}' is not a number like the rest of '{heading}'."
            raise InputError(f"{message} Correct it or empty it.", self._path, others[0])
        return {} if others else numbers

    def _classes(self, cells: dict[int, str]) -> Iterator[tuple[int, tuple[str, ...]]]:
        known = {heading_key(name): name for name in FOOD_CLASSES.classes}
        for line, cell in cells.items():
            if heading_key(cell) not in known:
                raise InputError(unknown_name("class of food", cell, known.values()), self._path, line)
            yield line, with_ancestors(known[heading_key(cell)])


def _decimal_marks(table: Table) -> str:
    """Return the likelier mark first. "81,5" in one column says that "1.360" in another is a thousand."""
    cells = {cell for row in table.rows for cell in row.cells if "," in cell or "." in cell}
    fits = {mark: sum(bool(_number(cell, mark)) for cell in cells) for mark in ".,"}
    return ",." if fits[","] > fits["."] else ".,"


def _number(cell: str, decimal_mark: str) -> str:
    """Return "" if the cell is not a number with this decimal mark."""
    plain = _THOUSANDS[decimal_mark].sub("", cell) if not cell.startswith("0") else cell
    is_number = plain.count(decimal_mark) == plain.count(".") + plain.count(",") and _NUMERAL.fullmatch(plain)
    return decimal(float(plain.replace(",", "."))) if is_number else ""
