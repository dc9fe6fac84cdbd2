"""Plain text, whose paragraphs may be hard-wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from populator.text.documents.document import Document, Source
from populator.text.documents.lines import lines_of

_PART_LENGTH = 1_000_000
_WRAP_WIDTHS = range(30, 141)
_FULL_LINE = 0.8

_BLANK_LINE = re.compile(r"\n\s*\n")
_LIST_ITEM = re.compile(r"([-*•·–]|\d{1,2}[.)])\s")
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]*$""")
_PROSE = re.compile(r"""[.!?]["'”’)\]]*(\s|$)|[,:]\s*$""", re.MULTILINE)
_BROKEN_AT_HYPHEN = re.compile(r"\w-$")


def read_plain(source: Source) -> Iterator[Document]:
    """Yield the file as one document or, if it is long, in parts that end with a paragraph."""
    lines: list[str] = []
    length = 0
    for line in lines_of(source):
        lines.append(line)
        length += len(line)
        if length > _PART_LENGTH and (line.isspace() or length > 2 * _PART_LENGTH):
            yield source.document(unwrap("".join(lines)))
            lines, length = [], 0
    if lines:
        yield source.document(unwrap("".join(lines)))


def unwrap(text: str) -> str:
    """Join lines that were broken only to fit a width. Headings and lists keep their breaks."""
    return "\n".join(map(_unwrap_paragraph, _BLANK_LINE.split(text)))


def _unwrap_paragraph(paragraph: str) -> str:
    raw_lines = paragraph.splitlines()
    # An address or a table row may stick out of a wrapped paragraph, but not many lines do.
    lengths = sorted(map(len, raw_lines))
    if len(lengths) < 2 or lengths[len(lengths) * 9 // 10] not in _WRAP_WIDTHS:
        return paragraph
    lines = [" ".join(line.split()) for line in raw_lines]
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    pairs = list(pairwise(lines))
    mostly_full = sum(_is_full(*pair, width) for pair in pairs) >= len(pairs) / 2
    if not (mostly_full and _PROSE.search(paragraph)):
        return paragraph
    joints = [_joint(*pair, width) for pair in pairs]
    return "".join(line + joint for line, joint in zip(lines, [*joints, ""], strict=True))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    return len(line) + 1 + len(following.partition(" ")[0]) > _FULL_LINE * width


def _joint(line: str, following: str, width: int) -> str:
    """Return what belongs between two lines: a break, a space or nothing."""
    if _LIST_ITEM.match(following) or (line.endswith(":") and len(following) < width / 2):
        return "\n"
    is_full = _is_full(line, following, width)
    goes_on = line.endswith(",") or (following[:1].islower() and len(line) > width / 2)
    if _SENTENCE_END.search(line):
        # The sentence splitter tells "Mr." from an end, but only before a capital.
        return " " if is_full and not goes_on else "\n"
    if not (is_full or goes_on):
        return "\n"
    return "" if _BROKEN_AT_HYPHEN.search(line) else " "
