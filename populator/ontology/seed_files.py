"""Seeds kept outside the task file: lists of names, gazetteers and tables of pairs."""

from collections.abc import Sequence
from pathlib import Path

from populator.errors import InputError
from populator.lexicon.gazetteer_files import read_concept
from populator.ontology.labels import words_of
from populator.tables import TABLE_SUFFIXES, Table, read_table

_NAME_HEADINGS = ("name", "names", "instance", "instances", "subject", "label", "seed", "seeds")


def read_instances(path: Path, class_names: Sequence[str]) -> list[str]:
    """Read a list, or the concept of a gazetteer or column of a table that has one of the class's names."""
    headings = (*class_names, *_NAME_HEADINGS)
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return read_concept(path, class_names, headings)
    table = read_table(path, headings)
    column = table.column(*headings)
    if column is None:
        filled = _filled_columns(table)
        if len(filled) > 1:
            raise InputError(
                f"has several columns and none is headed '{class_names[0]}'. Head the one with the names so, "
                "or put double quotes around a name that contains a comma.",
                path,
            )
        column = filled[0] if filled else 0
    return [row.cells[column] for row in table.rows if row.cells[column]]


def read_pairs(path: Path, domain_names: Sequence[str], range_names: Sequence[str]) -> list[tuple[str, str]]:
    """Read pairs from the columns that are headed by the names of the two classes, in either order."""
    shared = set(domain_names) & set(range_names)
    subjects = [*(name for name in domain_names if name not in shared), "subject", "domain"]
    objects = [*(name for name in range_names if name not in shared), "object", "range"]
    table = read_table(path, [*subjects, *objects, *shared])
    first, second = _pair_columns(table, table.column(*subjects), table.column(*objects))
    if first is None or second is None or _starts_with_unknown_header(table):
        wanted = "'subject' and 'object'" if shared else f"'{domain_names[0]}' and '{range_names[0]}'"
        raise InputError(f"cannot tell which columns hold the pairs. Head them {wanted}.", path)
    pairs = []
    for line, cells in table.rows:
        if bool(cells[first]) != bool(cells[second]):
            raise InputError(f"'{cells[first] or cells[second]}' is only half of a pair.", path, line)
        if cells[first]:
            pairs.append((cells[first], cells[second]))
    return pairs


def _pair_columns(table: Table, first: int | None, second: int | None) -> tuple[int | None, int | None]:
    """In a table of two columns, one that no heading names is the one left over."""
    spare = [column for column in _filled_columns(table) if column not in (first, second)]
    if len(spare) != [first, second].count(None):
        return first, second
    return (spare.pop(0) if first is None else first), (spare.pop(0) if second is None else second)


def _starts_with_unknown_header(table: Table) -> bool:
    """A first row of everyday words, such as "Capital, Nation", may be a header as well as a pair."""
    if table.header is not None:
        return False
    from populator.lexicon.words import is_common_word

    cells = [words_of(cell).rstrip("0123456789").split() for cell in table.rows[0].cells if cell]
    return all(words and all(len(word) < 3 or is_common_word(word) for word in words) for words in cells)


def _filled_columns(table: Table) -> list[int]:
    rows = [table.header or [], *(row.cells for row in table.rows)]
    return sorted({column for cells in rows for column, cell in enumerate(cells) if cell})
