"""Plain text and Markdown as lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from populator.recipes.ingredients.vocabulary import BULLETS
from populator.recipes.sources.lines import AMOUNTS, BOLD, FOODS, LONGEST_ITEM, SECTIONS, Kind, Line
from populator.recipes.sources.rows import run_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINE = re.compile(r"([ \t]*(?:> )?)(.*)\n?")
_BULLET = re.compile(rf"(?:[-*+–]\s+|[{BULLETS}]\s*|-(?=\w))(?:\[[ x]?\]\s*)?")
_NUMBERED = re.compile(r"(?i)\d{1,2}[.)]\s|step \d")
_HEADING = re.compile(
    r"(#{1,6})\s+(.*?)[ #]*|(?i:title|recipe|recipe name|name):\s+\"?(.*?)\"?|(={2,}|\*{3,}) ?(\w.*?) ?\4"
)
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,200}\1:?")
_INLINE_MARKUP = re.compile(r"(?<!\w)[*_`]\S|\]\(")
_TABLE_HEAD = re.compile(r"^[^|\n]*+\|.*+\n *+\|?+ *+:?-++:? *+\|[-|: ]*+$", re.MULTILINE)
_COLUMN = re.compile(r"(?:(?<=\t)|(?<=   ))(?=\d)")
_SHORTEST_WRAPPED = 40
_LONGEST_JOINED = 5000


def text_lines(text: str) -> list[Line]:
    """Split text into lines, with those that were only wrapped joined again."""
    lines: list[Line] = []
    block = last_indent = last_length = 0
    for indent, offset, content in _rows(text):
        previous = lines[-1] if lines and lines[-1].block == block else None
        if not content:
            block += 1
        elif previous and _UNDERLINE.fullmatch(content) and _stands_alone(lines):
            lines[-1] = replace(previous, level=2)
        elif (line := _marked_up(content, offset, block)).text:
            if previous and _continues(previous, line, last_length, indent > last_indent):
                lines[-1] = replace(previous, text=f"{previous.text} {line.text}")
            else:
                lines += run_in(line, has_offsets=True)
                last_indent = indent
        last_length = len(content)
    return lines


def _rows(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield each line's indent, offset and words. A list that is set in two columns gives two for a line."""
    text = _TABLE_HEAD.sub(lambda head: re.sub(".", " ", head[0]), text)
    for row in _LINE.finditer(text):
        indent, offset, content = len(row[1]), row.start(2), row[2]
        if content.startswith("|"):  # a row of a table is an item
            content = "-" + content[1:].replace("|", " ")
        elif len(content) < LONGEST_ITEM and (split := _second_column(content)):
            yield indent, offset, " ".join(content[:split].split())
            offset, content = offset + split, content[split:]
        yield indent, offset, " ".join(content.split())


def _second_column(content: str) -> int | None:
    for start in (gap.start() for gap in _COLUMN.finditer(content)):
        halves = (Line(" ".join(half.split()), 0) for half in (content[:start], content[start:]))
        if all(half.text[0].isnumeric() and half.kind in AMOUNTS for half in halves if half.text):
            return start
    return None


def _stands_alone(lines: list[Line]) -> bool:
    """Otherwise the dashes below the last line are a rule between recipes."""
    is_first = len(lines) == 1 or lines[-2].block != lines[-1].block or lines[-2].kind is Kind.BREAK
    return is_first and lines[-1].kind is not Kind.PROSE


def _marked_up(content: str, offset: int, block: int) -> Line:
    if len(content) < _LONGEST_JOINED and (heading := _HEADING.fullmatch(content)):
        title = heading[2] or heading[3] or heading[5] or ""
        return Line(_without_markup(title), offset, block, level=len(heading[1] or "#"))
    bullet = _BULLET.match(content) if content.strip("-* ") else None
    start = bullet.end() if bullet else 0
    is_item, level = bool(bullet or _NUMBERED.match(content)), BOLD if _ALL_BOLD.fullmatch(content) else 0
    return Line(_without_markup(content[start:]), offset + start, block, is_item, level)


def _without_markup(text: str) -> str:
    """Drop emphasis, pictures and the addresses of links."""
    if len(text) > _LONGEST_JOINED or not _INLINE_MARKUP.search(text):
        return text
    # Unlike Markdown, people also close bold type right before a word, as in "**Serves:**4".
    tokens = _markdown().parseInline(text.replace(":**", "**:"))[0].children or ()
    return "".join(token.content for token in tokens if token.type != "image").strip()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["backticks", "emphasis", "image", "link"])


def _continues(previous: Line, line: Line, last_length: int, is_indented: bool) -> bool:
    if line.is_item or line.level or previous.level or len(previous.text) > _LONGEST_JOINED:
        return False
    if line.kind in (*SECTIONS, Kind.BREAK) and not line.text[0].islower():
        return False
    if previous.kind is Kind.PROSE:
        is_open = not previous.text.endswith((".", "!", "?", ":", ".)"))
        is_wrapped = last_length >= _SHORTEST_WRAPPED
        if previous.is_item and not is_open:
            return is_indented or (is_wrapped and line.kind is Kind.PROSE)
        return is_open and (
            is_indented or line.text[0].islower() or (is_wrapped and line.kind is not Kind.PROSE)
        )
    if previous.kind in (*FOODS, Kind.PHRASE) and line.kind is not Kind.MEASURED:
        has_open_bracket = "(" in previous.text.rpartition(")")[2]
        is_open = has_open_bracket or previous.text.endswith((" and", " or", " into", " for"))
        return is_open or (line.text[0].islower() and is_indented and last_length >= _SHORTEST_WRAPPED // 2)
    return False
