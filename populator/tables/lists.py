"""Lists of names, one a line."""

import re
from collections.abc import Iterable

from populator.tables.reading import DELIMITERS, heading_key, is_comment
from populator.tables.text import FilePath, read_text
from populator.tables.writing import restored


def read_names(path: FilePath, headings: Iterable[str] = ()) -> list[str]:
    """Blank lines, "# comments" and a first line among `headings` are skipped."""
    return names_in(read_text(path), headings)


def names_in(text: str, headings: Iterable[str] = ()) -> list[str]:
    """As `read_names`, for text that has been read."""
    names = [name for name in map(_name_on, text.split("\n")) if name and not is_comment(name)]
    if names and heading_key(names[0]) in set(map(heading_key, headings)):
        del names[0]
    return names


def _name_on(line: str) -> str:
    """A spreadsheet quotes a name that has a comma, and pads the line with empty cells."""
    name = line.strip().strip(DELIMITERS + " ")
    if re.fullmatch(r'"([^"]|"")*"', name):
        name = name[1:-1].replace('""', '"')
    return restored(name).strip()
