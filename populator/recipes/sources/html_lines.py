"""A page as the lines that a reader sees."""

import html
import re
from dataclasses import replace
from typing import NamedTuple

from resiliparse.parse.html.node import ElementNode, TextNode

from populator.recipes.ingredients.vocabulary import BULLETS
from populator.recipes.sources.lines import BOLD, FOODS, SECTIONS, Kind, Line
from populator.recipes.sources.rows import joined, regrouped, run_in
from populator.text.html_tags import parse_with_positions, position_of

_UNSEEN = frozenset("script style noscript svg template select textarea nav iframe head video".split())
_INLINE = frozenset(
    "a abbr b bdi big button cite code data del em font i img input ins label link mark meta nobr s small "
    "span strike strong sub sup time tt u wbr".split()
)
_NOT_TO_READ = frozenset({"button", "del", "s", "strike"})
_LISTS = frozenset({"ul", "ol", "dl"})
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN = re.compile(r"sr-only|screen-reader|visually-?hidden|display: ?none|\bhidden\b|tooltip|checkbox")
_HINTS = {
    Kind.INGREDIENTS: re.compile("ingredient"),
    Kind.STEPS: re.compile("instruction|direction|method|step"),
}
_GROUP_NAME = re.compile(r"(?:group|section|sub)[-_]*(?:name|title|label)|heading|header")
_TAG = re.compile(r"</?[a-zA-Z][\w-]*+[\s/>]")
_DEEPEST = 300
"""Below this, an element is read as one run of text, so that the walk stays within Python's stack."""


def lines_of(element: ElementNode) -> list[Line]:
    walk = _Walk()
    walk.block(element, _Context(position_of(element)))
    return walk.lines


def lines_in(value: str, offset: int) -> list[Line]:
    """Split a value of the markup, which may hold tags, entities and line breaks of its own."""
    value = html.unescape(html.unescape(value))
    if _TAG.search(value) and (body := parse_with_positions(value, "a value in the markup").body):
        texts = [line.text for line in lines_of(body)]
    else:
        texts = [_tidy(text) for text in value.splitlines()]
    return [Line(text, offset) for text in texts if text]


def _tidy(text: str) -> str:
    # JSON may spell half of a surrogate pair, which no file can hold.
    text = text.replace("\u200b", "").encode(errors="replace").decode()
    return " ".join(text.split()).replace(" ,", ",").strip(f" {BULLETS}").removeprefix("- ")


class _Context(NamedTuple):
    """What a line inherits from the elements around it."""

    block: int
    is_item: bool = False
    level: int = 0
    path: str = ""
    hint: Kind | None = None
    depth: int = 0
    is_bold: bool = False


class _Walk:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._is_bold = True
        self._offset = 0

    def block(self, element: ElementNode, outer: _Context) -> None:
        self._end_line(outer)
        tag, first = element.tag or "", len(self.lines)
        self._offset = position_of(element)
        names = f"{element.class_name} {element.id}".lower() if tag != "body" else ""
        hints = [kind for kind, pattern in _HINTS.items() if pattern.search(names)]
        is_in_a_heading = outer.path.rpartition("/")[2] in _LEVELS and tag not in _LISTS
        inner = _Context(
            block=outer.block if outer.is_item and tag not in _LISTS else self._offset,
            is_item=outer.is_item or tag in _LISTS,
            level=_LEVELS.get(tag, outer.level if is_in_a_heading else 0),
            path=f"{outer.path}/{tag}",
            hint=hints[0] if len(hints) == 1 else outer.hint,
            depth=outer.depth + 1,
        )
        self._children(element, inner)
        self._end_line(inner)
        own = (joined if tag in ("li", "tr") else regrouped)(self.lines[first:])
        if len(own) == 1 and not own[0].level and _GROUP_NAME.search(names):
            own = [replace(own[0], level=BOLD)]
        elif len(own) == 1 and tag in ("tr", "div") and not own[0].is_item:
            # A row of a list without list tags.
            own = [replace(own[0], block=outer.block, path=inner.path)]
        self.lines[first:] = own

    def _children(self, element: ElementNode, context: _Context) -> None:
        for node in element.child_nodes.values():
            if isinstance(node, TextNode) or (isinstance(node, ElementNode) and context.depth > _DEEPEST):
                self._text(node.text or "", context)
            elif not isinstance(node, ElementNode) or node.tag in _UNSEEN:
                continue
            elif node.tag == "br":
                self._end_line(context)
                self._offset = position_of(node)
            elif node.tag not in _INLINE or (not context.is_item and _is_set_as_a_row(node)):
                self.block(node, context)
            elif not _is_furniture(node):
                self._separate(node)
                is_bold = context.is_bold or node.tag in ("b", "strong", "u")
                self._children(node, context._replace(depth=context.depth + 1, is_bold=is_bold))

    def _separate(self, element: ElementNode) -> None:
        """Style sheets put the space between `<span class=amount>` and `<span class=unit>`."""
        before, after = self._pieces[-1][-1:] if self._pieces else "", (element.text or "")[:1]
        is_boundary = element.class_name or element.tag == "sup" or before.isalpha() != after.isalpha()
        if before.isalnum() and after.isalnum() and is_boundary:
            self._pieces.append(" ")

    def _text(self, text: str, context: _Context) -> None:
        *whole_lines, rest = text.split("\n") if context.path.endswith("/pre") else [text]
        for line in whole_lines:
            self._text(line, context)
            self._end_line(context)
        self._pieces.append(rest)
        self._is_bold &= context.is_bold or not rest.strip(" \n\t\xa0:")

    def _end_line(self, context: _Context) -> None:
        if self._pieces and (text := _tidy("".join(self._pieces))):
            level = context.level or (BOLD if self._is_bold else 0)
            line = Line(text, self._offset, context.block, context.is_item, level, context.path, context.hint)
            self.lines += run_in(line, has_offsets=False)
        self._pieces, self._is_bold = [], True


def _is_set_as_a_row(element: ElementNode) -> bool:
    """Whether an inline element holds a whole ingredient, which a style sheet puts on its own line."""
    is_named = element.tag == "label" or (element.class_name or "").lower().endswith(("ingredient", "item"))
    return is_named and Line(_tidy(element.text or ""), 0).kind is Kind.MEASURED


def _is_furniture(element: ElementNode) -> bool:
    """Whether an inline element is a control, a hidden label or a correction rather than content."""
    looks = f"{element.class_name} {element.getattr('style')}"
    if element.tag not in _NOT_TO_READ and not _HIDDEN.search(looks):
        return False
    return Line(_tidy(element.text or ""), 0).kind not in (*SECTIONS, *FOODS)
