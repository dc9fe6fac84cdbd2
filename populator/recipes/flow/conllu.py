"""CoNLL-U: treebanks, and recipes with entity tags in column 5 and further edges in column 9."""

import re
from collections.abc import Iterator
from itertools import groupby

from populator.errors import InputError
from populator.recipes.flow.gaps import is_unspaced
from populator.recipes.flow.passages import OUTSIDE, Head, Passage
from populator.text.spans import Span

_UNKNOWN = "_"
_TAG = re.compile(r"O|[BI]-\S+")
_PARTS_OF_SPEECH = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
_FURTHER_EDGE = re.compile(r"""\(\s*(\d{1,9})\s*,\s*['"]([^'"\s]+)['"]\s*\)|(\d{1,9}):([^|\s]+)""")
_WORD, _PART_OF_SPEECH, _ENTITY, _HEAD, _LABEL, _FURTHER, _SPACING = 1, 3, 4, 6, 7, 8, 9
"""Columns, from 0."""
_OTHER_NODE = re.compile(r"\d+[-.]\d+")  # a multiword token or an empty node
_WORD_LINE = re.compile(r"^ *\d+(?:\t[^\t\n]*){6}|^ *1[ \t].*[ \t]_[ \t]", re.MULTILINE)

_Rows = list[tuple[int, list[str]]]


def is_conllu(text: str) -> bool:
    return _WORD_LINE.search(text) is not None


def read_conllu(text: str, source: str, *, treebank: bool | None = None) -> list[Passage]:
    """Unless `treebank` says, a file is one if it has universal parts of speech and no entity tags."""
    numbered = enumerate((line.strip() for line in text.split("\n")), 1)
    blocks = [list(lines) for filled, lines in groupby(numbered, lambda line: bool(line[1])) if filled]
    tables = [list(_rows(block, source)) for block in blocks]
    cells = [cells for rows in tables for _, cells in rows]
    if treebank is None:
        tagged = any(_TAG.fullmatch(row[_ENTITY]) for row in cells)
        treebank = not tagged and any(row[_PART_OF_SPEECH] in _PARTS_OF_SPEECH for row in cells)
    return [
        Passage(
            *_text(rows),
            [_tag(row, treebank, source, line) for line, row in rows],
            [_heads(row, len(rows), treebank, source, line) for line, row in rows],
            treebank,
            source,
            [line for _, line in block],
        )
        for block, rows in zip(blocks, tables, strict=True)
        if rows
    ]


def _cells(line: str) -> list[str]:
    if "\t" in line:
        return [cell.strip() or _UNKNOWN for cell in line.split("\t")]
    return re.split(r"(?<!['\d)],) +", line)  # a list of further edges has spaces after its commas


def _rows(block: list[tuple[int, str]], source: str) -> Iterator[tuple[int, list[str]]]:
    expected = 1
    for number, line in block:
        if line.startswith("#") or _OTHER_NODE.fullmatch((cells := _cells(line))[0]):
            continue
        if len(cells) != 10:
            raise InputError(f"CoNLL-U has 10 columns parted by tabs, not {len(cells)}.", source, number)
        if cells[0] != str(expected):
            advice = "Words count from 1, after an empty line."
            raise InputError(f"expected word {expected}, not '{cells[0][:20]}'. {advice}", source, number)
        expected += 1
        yield number, cells


def _text(rows: _Rows) -> tuple[str, list[Span]]:
    marked = any("SpaceAfter=No" in row[_SPACING] for _, row in rows)
    space = "" if not marked and is_unspaced("".join(row[_WORD] for _, row in rows)) else " "
    pieces, spans, at = [], [], 0
    for _, row in rows:
        after = (
            "\n" if r"SpacesAfter=\n" in row[_SPACING] else "" if "SpaceAfter=No" in row[_SPACING] else space
        )
        pieces.append(row[_WORD] + after)
        spans.append((at, at + len(row[_WORD])))
        at += len(pieces[-1])
    return "".join(pieces).rstrip(), spans


def _tag(row: list[str], treebank: bool, source: str, line: int) -> str | None:
    tag = row[_PART_OF_SPEECH if treebank else _ENTITY]
    if tag == _UNKNOWN:
        return None
    if not treebank and not _TAG.fullmatch(tag):
        raise InputError(
            f"'{tag[:20]}' in column 5 is no entity tag. Use O, B-TYPE, I-TYPE or _.", source, line
        )
    return f"B-{tag}" if treebank else tag


def _heads(row: list[str], words: int, treebank: bool, source: str, line: int) -> tuple[Head, ...] | None:
    if row[_HEAD] == _UNKNOWN:
        return None
    edges = [(row[_HEAD], row[_LABEL])]
    if not treebank and row[_FURTHER] != _UNKNOWN:
        if _FURTHER_EDGE.sub("", row[_FURTHER]).strip("[],| "):
            raise InputError("column 9 should list further edges, as in [(12, 'f-eq')].", source, line)
        edges += [(a or c, b or d) for a, b, c, d in _FURTHER_EDGE.findall(row[_FURTHER])]
    for head, _ in edges:
        if not (head.isdecimal() and len(head) < 10 and int(head) <= words):
            raise InputError(f"the head '{head[:20]}' is not _ or a number from 0 to {words}.", source, line)
    return tuple(
        Head(int(head) - 1, None if label == _UNKNOWN else label) for head, label in edges if int(head)
    )


def write_conllu(passage: Passage) -> str:
    """One block, with its empty line. Comments and columns that are not predicted stay as they were read."""
    lines = []
    for line in passage.lines or _plain_lines(passage):
        if not line.startswith("#") and (cells := _cells(line))[0].isdecimal():
            tag, heads = passage.tags[int(cells[0]) - 1], passage.heads[int(cells[0]) - 1]
            edges = [(head.word + 1, head.label or _UNKNOWN) for head in heads or ()]
            if passage.treebank:
                cells[_PART_OF_SPEECH] = tag[2:] if tag and tag != OUTSIDE else _UNKNOWN
            else:
                cells[_ENTITY] = tag or _UNKNOWN
            first = edges[0] if edges else (0, "root")
            cells[_HEAD], cells[_LABEL] = (_UNKNOWN, _UNKNOWN) if heads is None else map(str, first)
            cells[_FURTHER] = str(edges[1:]) if edges[1:] else _UNKNOWN
            line = "\t".join(cells)
        lines.append(f"{line}\n")
    return "".join(lines) + "\n"


def _plain_lines(passage: Passage) -> Iterator[str]:
    starts = [start for start, _ in passage.spans[1:]]
    for at, (word, (_, end)) in enumerate(zip(passage.words, passage.spans, strict=True)):
        gap = passage.text[end : starts[at]] if at < len(starts) else " "
        spacing = r"SpacesAfter=\n" if "\n" in gap else _UNKNOWN if gap else "SpaceAfter=No"
        yield "\t".join([str(at + 1), word, *[_UNKNOWN] * 7, spacing])
