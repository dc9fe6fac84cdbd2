"""Records whose fields are known: corrected output, or the gold standard of an evaluation."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

import orjson

from populator.errors import InputError, unknown_name
from populator.fields.locating import locate
from populator.fields.output import SOURCE, Layout
from populator.fields.records import Field, Record
from populator.fields.sources import checked
from populator.tables import FilePath, heading_key, read_table, read_text

Gold = FilePath | Iterable[Record]

_TAGGED = re.compile(r"<([^<>/][^<>]*)>(.*?)</\1>")
_BAD_LINE = "needs a `source`, and `fields` that each have a `column`, and a `start` and `end` in it."
_log = logging.getLogger(__name__)


def gold_of(gold: Gold, columns: Sequence[str], *, strict: bool = True) -> list[Record]:
    """Read the records, and spell their columns as the table does. With `strict`, it must have them all."""
    path = gold if isinstance(gold, str | PathLike) else None
    names = {heading_key(column): column for column in columns} | {column: column for column in columns}

    def renamed(field: Field) -> Field:
        column = names.get(str(field.column)) or names.get(heading_key(str(field.column)))
        if column is None and strict:
            raise InputError(unknown_name("column", str(field.column), columns), path)
        return field._replace(column=column or field.column)

    found = _read(gold, columns) if isinstance(gold, str | PathLike) else gold
    records = [Record(checked(record.source, path), tuple(map(renamed, record.fields))) for record in found]
    if not any(record.fields for record in records):
        raise InputError(
            f"No record has a field. Give a table with a '{SOURCE}' column, JSON Lines as `apply` writes "
            "them, or lines with tags such as <date>1968</date>.",
            path,
        )
    return records


def parse_tagged(line: str) -> Record:
    """Read `<genus>Hyla</genus> <species>minuta</species>`. Space just inside a tag is padding."""
    source, fields, done = "", [], 0
    for match in _TAGGED.finditer(line := line.strip()):
        source += line[done : match.start()]
        if text := match[2].strip():
            source += " " if match[2][0].isspace() and source[-1:].isalnum() else ""
            fields.append(Field(match[1], text, len(source), len(source) + len(text)))
        source, done = source + text, match.end()
    return Record(source + line[done:], tuple(fields))


def _read(path: FilePath, columns: Sequence[str]) -> Iterator[Record]:
    suffix = Path(path).suffix.lower()
    if suffix not in (".txt", ".jsonl", ".ndjson"):
        yield from _read_rows(path, columns)
        return
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield parse_tagged(checked(line, path, number)) if suffix == ".txt" else _parse_json(line)
        except (KeyError, TypeError, ValueError):
            raise InputError(_BAD_LINE, path, number) from None


def _parse_json(line: str) -> Record:
    given = orjson.loads(line)
    source, fields = given[SOURCE], []
    for field in given["fields"]:
        column, start, end = field["column"], field["start"], field["end"]
        if not (isinstance(source, str) and isinstance(column, str) and 0 <= start < end <= len(source)):
            raise ValueError
        fields.append(Field(column, source[start:end], start, end))
    return Record(source, tuple(sorted(fields, key=lambda field: field.start)))


def _read_rows(path: FilePath, columns: Sequence[str]) -> Iterator[Record]:
    layout = Layout(columns, offsets=True)
    table = read_table(path, layout.header)
    if (source := table.column(SOURCE)) is None:
        raise InputError(f"needs a column '{SOURCE}' with the text of each record.", path)
    known = {heading_key(heading): column for column, heading in layout.headings.items()}
    added = set(map(heading_key, layout.header)) - set(known)
    places = {
        place: known.get(heading_key(heading), heading)
        for place, heading in enumerate(table.header or ())
        if heading and place != source and (heading in columns or heading_key(heading) not in added)
    }
    lost = []
    for line, cells in table.rows:
        values = [(column, cells[place]) for place, column in places.items() if cells[place]]
        record, missing = locate(checked(cells[source], path, line), values)
        lost += [(line, value) for _, value in missing]
        yield record
    if lost:
        message = "%s: left out %d values that are not in their record's text, such as '%s' on line %d."
        _log.warning(message, path, len(lost), lost[0][1], lost[0][0])
