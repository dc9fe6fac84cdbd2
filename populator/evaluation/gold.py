"""Read a gold file: a table of facts, or a plain list of names."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from populator.errors import InputError, check_known, unknown_name
from populator.evaluation.target_names import TargetNames, is_membership
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.tables import TABLE_SUFFIXES, FilePath, Row, Table, heading_key, read_names, read_table
from populator.text.names import fold

EXPECTED, CORRECT, DISPUTED = STATUSES = ("expected", "correct", "disputed")
ANY_NAME = "*"

_SUBJECT_HEADINGS = ("subject", "name", "instance")
_REMARK_HEADINGS = {"", "status", "alias", "aliases", "note", "notes", "comment", "comments", "source"}
_OTHER_HEADINGS = ("predicate", "object", "status")
_TABLE_ROW = re.compile(r'\t|(^|[,;])[" ]*subject[" ]*([,;]|$)', re.IGNORECASE)
"""What gives away a table that is saved under a list's suffix."""


class GoldFact(NamedTuple):
    """Each side is a name followed by its aliases. For membership the object is the class."""

    subject: tuple[str, ...]
    predicate: str
    object: tuple[str, ...]
    status: str

    @property
    def target(self) -> str:
        return self.object[0] if self.predicate == MEMBERSHIP else self.predicate


def read_gold(path: FilePath, ontology: Ontology, only: str | None = None) -> list[GoldFact]:
    """Return the facts under the ontology's own class and relation names; with `only`, those of one."""
    if only is not None:
        check_known("class or relation", only, ontology.targets)
    facts = _GoldReader(path, ontology, only).facts()
    if not facts:
        raise InputError(f"holds no facts{f' of {only}' if only else ''}.", path)
    return facts


class _GoldReader:
    def __init__(self, path: FilePath, ontology: Ontology, only: str | None) -> None:
        self._path = path
        self._ontology = ontology
        self._only = only
        self._targets = TargetNames(ontology)
        self._table = self._read()
        self._subject, self._object = self._name_columns()
        self._predicate = self._table.column("predicate")
        self._status = self._table.column("status")
        self._aliases = self._table.column("aliases", "alias")
        self._implied = cache(self._find_implied)

    def facts(self) -> list[GoldFact]:
        return [fact for row in self._table.rows if (fact := self._fact(row))]

    def _read(self) -> Table:
        headings = [*_SUBJECT_HEADINGS, *self._targets.classes]
        is_table = Path(self._path).suffix.lower() in TABLE_SUFFIXES
        names = [] if is_table else read_names(self._path)
        if is_table or any(map(_TABLE_ROW.search, names)):
            table = read_table(self._path, [*headings, *_OTHER_HEADINGS])
            if table.header:
                return table
            if table.is_workbook:
                if any(any(row.cells[1:]) for row in table.rows):
                    raise self._missing_header()
                return Table(self._path, ["subject"], table.rows)
            names = names or read_names(self._path)
            # A comma before a space is part of a name, as in "Washington, D.C.".
            if any(mark in name.replace(", ", "") for name in names for mark in ",;\t"):
                raise self._missing_header()
        heading = names.pop(0) if names and heading_key(names[0]) in headings else "subject"
        return Table(self._path, [heading], [Row(0, [name]) for name in names])

    def _name_columns(self) -> tuple[int, int | None]:
        """Columns may also be headed by class names, as in a table of seeds."""
        column = self._table.column
        if (subject := column(*_SUBJECT_HEADINGS)) is not None:
            if column("object") is None and column("predicate") is None and self._has_unnamed_cells():
                raise self._missing_header()
            return subject, column("object")
        headed = {
            self._targets.classes.get(heading_key(h)): n for n, h in enumerate(self._table.header or ())
        }
        headed.pop(None, None)
        for relation in self._ontology.relations.values():
            if relation.domain != relation.range and {relation.domain, relation.range} <= headed.keys():
                return headed[relation.domain], headed[relation.range]
        if len(headed) != 1 or column("object") is not None or self._has_unnamed_cells():
            raise self._missing_header()
        ((class_name, position),) = headed.items()
        self._only = self._only or class_name
        return position, None

    def _has_unnamed_cells(self) -> bool:
        """With relations in the task, a column of unknown meaning may well hold the objects."""
        others = set(map(heading_key, self._table.header or ())) - _REMARK_HEADINGS
        return len(others) > 1 and bool(self._ontology.relations) and self._only not in self._ontology.classes

    def _missing_header(self) -> InputError:
        return InputError(
            "cannot tell what the columns hold. Head them subject, predicate, object and status; "
            "only subject is required.",
            self._path,
        )

    def _fact(self, row: Row) -> GoldFact | None:
        value = "" if self._object is None else row.cells[self._object]
        predicate = self._implied(bool(value)) if self._predicate is None else row.cells[self._predicate]
        class_name = (value or self._implied(False)) if is_membership(predicate) else ""
        if self._predicate is None and not value:
            predicate, class_name = MEMBERSHIP, predicate
        target = self._targets.find(predicate, class_name)
        if self._only not in (None, target):
            return None
        if target is None:
            complaint = self._targets.complaint(predicate, class_name)
            raise InputError(
                f"{complaint} Use --target to score one and skip the rest.", self._path, row.line
            )
        status = (row.cells[self._status].casefold() if self._status is not None else "") or EXPECTED
        if status not in STATUSES:
            raise InputError(unknown_name("status", status, STATUSES), self._path, row.line)
        subject = self._names(row.cells[self._subject], status, row.line)
        if self._aliases is not None and row.cells[self._aliases]:
            subject += self._names(row.cells[self._aliases], status, row.line)
        if class_name:
            return GoldFact(subject, MEMBERSHIP, (target,), status)
        return GoldFact(subject, target, self._names(value, status, row.line), status)

    def _names(self, cell: str, status: str, line: int) -> tuple[str, ...]:
        names = tuple(filter(None, map(str.strip, cell.split("|"))))
        if not names:
            raise InputError("a subject or an object is missing.", self._path, line)
        if names[0] == ANY_NAME and status != DISPUTED:
            raise InputError(f"'{ANY_NAME}' stands for any name in {DISPUTED} rows only.", self._path, line)
        return names

    def _find_implied(self, has_object: bool) -> str:
        """Return the predicate of rows that state none or, for rows with no object, their class."""
        rows = self._table.rows
        if self._object is not None:
            if not has_object and self._predicate is None:
                line = next(row.line for row in rows if not row.cells[self._object])
                raise InputError("a subject or an object is missing.", self._path, line)
            column = self._object
            if has_object and all(heading_key(row.cells[column]) in self._targets.classes for row in rows):
                return MEMBERSHIP
        if has_object and not self._ontology.relations:
            return MEMBERSHIP
        choices = self._ontology.relations if has_object else self._ontology.classes
        if self._only in choices:
            return str(self._only)
        return self._likeliest(choices, "predicate" if has_object else "object")

    def _likeliest(self, choices: Iterable[str], column: str) -> str:
        """Choose the only one that there is, whose seeds the file lists, or else that can grow."""
        fitting = choices = list(choices)
        if len(choices) > 1:
            listed = {fold(name) for row in self._table.rows for name in row.cells[self._subject].split("|")}
            seeded = {o if p == MEMBERSHIP else p for s, p, o in self._ontology.seeds() if fold(s) in listed}
            complete = {name for name, declared in self._ontology.classes.items() if declared.complete}
            fitting = [name for name in choices if name in seeded] or list(set(choices) - complete)
        if len(fitting) != 1:
            raise InputError(
                f"does not say which of {', '.join(choices) or 'the classes'} it lists. "
                f"Add the column '{column}', or name one with --target.",
                self._path,
            )
        return fitting[0]
