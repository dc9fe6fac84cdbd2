"""A page as the lines that a reader sees."""

import html
import re
from dataclasses import replace
from typing import NamedTuple

from resiliparse.parse.html import DOMNode, HTMLTree, NodeType

from populator.errors import InputError
from populator.recipes.numbers import NUMBER
from populator.recipes.sources.lines import Kind, Line
from populator.recipes.units import find_unit

MAX_NESTING = 2000

_POSITION = "data-populator-at"
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(?=[\s/>])")
_OFTEN_UNCLOSED = frozenset(
    "area base br col dd dt embed hr img input li link meta option p path source td th tr use wbr".split()
)
_UNSEEN = frozenset("script style noscript svg template select textarea nav iframe head video".split())
_INLINE = frozenset(
    "a abbr b bdi big button cite code data del em font i img input ins label mark s small span strong sub sup "
    "time u wbr meta link".split()
)
_LISTS = frozenset({"ul", "ol", "table", "dl"})
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN = re.compile(r"sr-only|screen-reader|visually-?hidden|display: ?none|\bhidden\b|tooltip|checkbox")
_HINTS = {
    Kind.INGREDIENTS: re.compile("ingredient"),
    Kind.STEPS: re.compile("instruction|direction|method|step"),
}
_GROUP_NAME = re.compile(
    r"(?:group|section|sub|ingredients?)[-_]*(?:name|title|head|label)\w*$|heading|header"
)
_AMOUNT = re.compile(rf"{NUMBER}(?: ?(?:-|–|to) ?{NUMBER})? ?(\D*)")
_BULLETS = " ▢□☐•·▪●◦"
_DEEPEST = 300
_MOST_CELLS = 5


def parse_page(markup: str, source: str) -> HTMLTree:
    """The parser keeps no positions, so each tag is first given its own as an attribute."""
    depth = 0

    def with_position(tag: re.Match[str]) -> str:
        nonlocal depth
        if tag[2].lower() not in _OFTEN_UNCLOSED:
            depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > MAX_NESTING:
            raise InputError(f"nests elements more than {MAX_NESTING:,} deep.", source)
        return tag[0] if tag[1] else f"{tag[0]} {_POSITION}={tag.start()} "

    return HTMLTree.parse(_TAG.sub(with_position, markup))


def position_of(element: DOMNode) -> int:
    position = element.getattr(_POSITION) or ""
    return int(position) if position.isdecimal() else 0


def lines_of(element: DOMNode) -> list[Line]:
    walk = _Walk()
    walk.block(element, _Context(position_of(element), False, 0, "", None, 0))
    return walk.lines


def lines_in(value: str, offset: int) -> list[Line]:
    """Split a value of the markup, which may hold tags, entities and line breaks of its own."""
    value = html.unescape(html.unescape(value))
    if _TAG.search(value) and (body := parse_page(value, "a value in the markup").body):
        texts = [line.text for line in lines_of(body)]
    else:
        texts = [_tidy(text) for text in value.splitlines()]
    return [Line(text, offset) for text in texts if text]


def joined(lines: list[Line]) -> list[Line]:
    """Make one line of the pieces of one item, unless they are items themselves."""
    if not 1 < len(lines) <= _MOST_CELLS:
        return lines
    wholes = sum(line.kind in (Kind.MEASURED, Kind.COUNTED) and not _is_amount(line.text) for line in lines)
    if wholes > 1 or any(line.kind in (Kind.INGREDIENTS, Kind.STEPS) for line in lines):
        return lines
    if lines[0].kind is Kind.LABEL and lines[1].kind in (Kind.MEASURED, Kind.COUNTED) and wholes:
        return lines
    text = " ".join(line.text for line in lines).replace(" ,", ",")
    return [replace(lines[0], text=text, level=min(line.level for line in lines))]


def _is_amount(text: str) -> bool:
    amount = _AMOUNT.fullmatch(text)
    return bool(amount and (not amount[1] or find_unit(amount[1])))


def _tidy(text: str) -> str:
    return " ".join(text.replace("\u200b", "").split()).strip(_BULLETS)


class _Context(NamedTuple):
    block: int
    is_item: bool
    level: int
    path: str
    hint: Kind | None
    depth: int


class _Walk:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._is_bold = True
        self._offset = 0

    def block(self, element: DOMNode, outer: _Context) -> None:
        self._end_line(outer)
        tag, first = element.tag, len(self.lines)
        self._offset = position_of(element)
        names = f"{element.class_name} {element.id}".lower().strip() if tag != "body" else ""
        hints = [kind for kind, pattern in _HINTS.items() if pattern.search(names)]
        inner = _Context(
            block=outer.block if outer.is_item and tag not in _LISTS else self._offset,
            is_item=outer.is_item or tag in ("ul", "ol", "dl"),
            level=_LEVELS.get(tag, outer.level),
            path=f"{outer.path}/{tag}",
            hint=hints[0] if len(hints) == 1 else outer.hint,
            depth=outer.depth + 1,
        )
        self._children(element, inner, is_bold=False)
        self._end_line(inner)
        own = self.lines[first:]
        if tag in ("li", "tr") or self._is_row(own):
            self.lines[first:] = own = joined(own)
        if len(own) == 1 and not own[0].level and _GROUP_NAME.search(names) and "name" not in names[-4:]:
            self.lines[first] = replace(own[0], level=7)
        elif len(own) == 1 and tag in ("tr", "div") and not own[0].is_item:
            self.lines[first] = replace(own[0], block=outer.block, path=inner.path)

    @staticmethod
    def _is_row(lines: list[Line]) -> bool:
        """Whether an amount and its food stand in separate boxes."""
        return 1 < len(lines) <= _MOST_CELLS and sum(_is_amount(line.text) for line in lines) == 1

    def _children(self, element: DOMNode, context: _Context, *, is_bold: bool) -> None:
        for node in element.child_nodes:
            tag = node.tag
            if node.type == NodeType.TEXT or (node.type == NodeType.ELEMENT and context.depth > _DEEPEST):
                self._add(node.text, is_bold)
            elif node.type != NodeType.ELEMENT or tag in _UNSEEN:
                continue
            elif tag == "br":
                self._end_line(context)
                self._offset = position_of(node)
            elif tag not in _INLINE:
                self.block(node, context)
            elif not _is_furniture(node):
                # Style sheets put space between `<span class=amount>` and `<span class=unit>`.
                if self._pieces and self._pieces[-1][-1:].isalnum() and (node.class_name or tag == "sup"):
                    self._pieces.append(" " if node.text[:1].isalnum() else "")
                deeper = context._replace(depth=context.depth + 1)
                self._children(node, deeper, is_bold=is_bold or tag in ("b", "strong", "u"))

    def _add(self, text: str, is_bold: bool) -> None:
        self._pieces.append(text)
        self._is_bold &= is_bold or not text.strip(" \n\t\xa0:")

    def _end_line(self, context: _Context) -> None:
        if self._pieces and (text := _tidy("".join(self._pieces))):
            level = context.level or (7 if self._is_bold else 0)
            self.lines.append(
                Line(text, self._offset, context.block, context.is_item, level, context.path, context.hint)
            )
        self._pieces, self._is_bold = [], True


def _is_furniture(element: DOMNode) -> bool:
    """Whether an inline element is a control or a hidden label rather than content."""
    if element.tag != "button" and not _HIDDEN.search(
        f"{element.class_name} {element.getattr('style') or ''}"
    ):
        return False
    kept = (Kind.INGREDIENTS, Kind.STEPS, Kind.MEASURED, Kind.COUNTED, Kind.FOOD)
    return Line(_tidy(element.text), 0).kind not in kept
