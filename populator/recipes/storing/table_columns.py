"""The columns of a user's table as properties, with numbers read in either decimal mark."""

import re
from collections.abc import Iterator

from populator.errors import InputError, unknown_name
from populator.ontology.labels import words_of
from populator.ontology.merging import TEXT
from populator.ontology.model import MEMBERSHIP, Relation
from populator.recipes.foods.classes import FOOD_CLASSES, with_ancestors
from populator.recipes.storing.facts import decimal
from populator.recipes.storing.ontology import NUMBER, ONTOLOGY
from populator.tables import Table, heading_key

_BLANKS = frozenset({"", "-", "–", "na", "n/a", "nan", "null", "#n/a"})
_THOUSANDS = {
    mark: re.compile(rf"(?<=\d)[{other} '](?=\d{{3}}\b)") for mark, other in [(".", ","), (",", ".")]
}
_NUMERAL = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?")


def property_columns(table: Table, key_column: int, domain: str) -> list["Column"]:
    """Return the columns that say something about the food or recipe in the key column."""
    marks = _decimal_marks(table)
    columns = (Column(table, n, domain, marks) for n in range(len(table.header or ())) if n != key_column)
    return [column for column in columns if column.values]


class Column:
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
            self.name, domain, (NUMBER if numbers else TEXT).name, (words_of(self.name),)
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
