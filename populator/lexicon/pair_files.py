"""Files of pairs: two cells a line with a tab between them, no header and no quoting."""

from typing import NamedTuple

from populator.errors import InputError
from populator.tables import FilePath


class Pair(NamedTuple):
    line: int
    first: str
    second: str


def parse_pairs(text: str, path: FilePath) -> list[Pair]:
    """Blank lines are skipped, and so are cells after the second, such as a gold score."""
    pairs = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        first, second, *rest = map(str.strip, [*line.split("\t"), ""])
        if not (first and second):
            raise InputError(f"needs two cells with a tab between them, but has {line[:60]!r}.", path, number)
        if first.isdigit() and any(map(str.isalpha, "".join(rest[:1]))):
            raise InputError(
                "starts with a number. Remove the column of ids: the pair comes first.", path, number
            )
        pairs.append(Pair(number, first, second))
    return pairs
