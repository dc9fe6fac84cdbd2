"""Records as rows and as JSON Lines, and the list of those to review."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from populator.fields.records import SEPARATOR, Field, Record
from populator.json_text import to_json
from populator.tables import write_table

SOURCE, REMAINDER, CONFIDENCE = "source", "remainder", "confidence"


class Layout:
    """`source`, the table's columns, the remainder and the confidence; then any offsets."""

    def __init__(self, columns: Sequence[str], offsets: bool = False) -> None:
        self._columns, self._offsets = columns, offsets
        self.headings = {column: f"{column} (field)" if column == SOURCE else column for column in columns}
        """Scripts find the text under `source`, so a column of that name has to give way."""
        added = [REMAINDER, CONFIDENCE]
        if offsets:
            added += [f"{column}.{detail}" for column in columns for detail in ("offsets", CONFIDENCE)]
        self.header = [SOURCE, *self.headings.values(), *(f"_{n}" if n in columns else n for n in added)]

    def row(self, record: Record) -> list[object]:
        values = record.values()
        row: list[object] = [record.source, *[values.get(column, "") for column in self._columns]]
        row += SEPARATOR.join(piece.text for piece in record.remainder), record.confidence
        for column in self._columns if self._offsets else ():
            parts = [field for field in record.fields if field.column == column]
            row.append(" ".join(f"[{part.start}:{part.end}]" for part in parts))
            row.append(min((part.confidence for part in parts), default=None))
        return row


def write_csv(
    records: Iterable[Record], stream: TextIO, columns: Sequence[str], offsets: bool = False
) -> None:
    layout = Layout(columns, offsets)
    write_table(stream, layout.header, map(layout.row, records))


def write_jsonl(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        fields, remainder = (list(map(Field._asdict, parts)) for parts in (record.fields, record.remainder))
        line = {SOURCE: record.source, "fields": fields, REMAINDER: remainder, CONFIDENCE: record.confidence}
        stream.write(to_json(line) + "\n")


class Review:
    """Keeps the least certain of the records that pass through it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._heap: list[tuple[float, int, Record]] = []

    def watching(self, records: Iterable[Record]) -> Iterator[Record]:
        for number, record in enumerate(records):
            keep = heapq.heappush if number < self._size else heapq.heappushpop
            keep(self._heap, (-record.confidence, -number, record))
            yield record

    @property
    def records(self) -> list[Record]:
        return [record for *_, record in sorted(self._heap, reverse=True)]


def least_certain(records: Iterable[Record], size: int = 20) -> list[Record]:
    """The records that most need a look, the least certain first."""
    return heapq.nsmallest(size, records, lambda record: record.confidence)
