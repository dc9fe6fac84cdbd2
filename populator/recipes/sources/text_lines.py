"""Plain text and Markdown as lines."""

import re
from dataclasses import replace

from populator.recipes.sources.lines import FOODS, Kind, Line, run_in

_LINE = re.compile(r"([ \t]*)(.*)\n?")
_BULLET = re.compile(r"(?:[-*+–]\s+|[•·▢□☐◦▪●○‣]\s*|-(?=\w))(?:\[[ x]?\]\s*)?")
_NUMBERED = re.compile(r"(?i)\d{1,2}[.)]\s|step \d")
_HEADING = re.compile(
    r"(#{1,6})\s+(.*?)[ #]*|(?i:title|recipe|recipe name|name):\s+(.*)|(={2,}|\*{3,}) ?(\w.*?) ?\4"
)
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_BOLD = re.compile(r"(\*\*|__)([^*_]{1,200})\1(:?)")
_LINK = re.compile(r"\[([^][]{1,200})\]\([^()\s]{1,500}\)")
_SHORTEST_WRAPPED = 40
_LONGEST_JOINED = 5000


def text_lines(text: str) -> list[Line]:
    """Split text into lines, with those that were only wrapped joined again."""
    lines: list[Line] = []
    block = last_indent = last_length = 0
    for row in _LINE.finditer(text):
        content, indent = " ".join(row[2].split()), len(row[1])
        previous = lines[-1] if lines and lines[-1].block == block else None
        if not content:
            block += 1
        elif previous and _UNDERLINE.fullmatch(content) and _stands_alone(lines):
            lines[-1] = replace(previous, level=2)
        elif (line := _marked_up(content, row.start(2), block)).text:
            if previous and _continues(previous, line, last_length, indent > last_indent):
                lines[-1] = replace(previous, text=f"{previous.text} {line.text}")
            else:
                lines += run_in(line, has_offsets=True)
                last_indent = indent
        last_length = len(content)
    return lines


def _stands_alone(lines: list[Line]) -> bool:
    """Otherwise the dashes below the last line are a rule between recipes."""
    is_first = len(lines) == 1 or lines[-2].block != lines[-1].block or lines[-2].kind is Kind.BREAK
    return is_first and lines[-1].kind is not Kind.PROSE


def _marked_up(content: str, offset: int, block: int) -> Line:
    if len(content) < _LONGEST_JOINED and (heading := _HEADING.fullmatch(content)):
        title = heading[2] or heading[3] or heading[5] or ""
        return Line(_BOLD.sub(r"\2\3", title), offset, block, level=len(heading[1] or "#"))
    bullet = _BULLET.match(content) if content.strip("-* ") else None
    start = bullet.end() if bullet else 0
    text = _LINK.sub(r"\1", _BOLD.sub(r"\2\3", content[start:]))
    is_item = bool(bullet or _NUMBERED.match(content))
    return Line(text, offset + start, block, is_item, 7 if _BOLD.fullmatch(content) else 0)


def _continues(previous: Line, line: Line, last_length: int, is_indented: bool) -> bool:
    if line.is_item or line.level or previous.level or len(previous.text) > _LONGEST_JOINED:
        return False
    if line.kind in (Kind.INGREDIENTS, Kind.STEPS, Kind.BREAK) and not line.text[0].islower():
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
        is_open = (
            previous.text.endswith((" and", " or", " into", " for"))
            or "(" in previous.text.rpartition(")")[2]
        )
        return is_open or (line.text[0].islower() and is_indented and last_length >= _SHORTEST_WRAPPED // 2)
    return False
