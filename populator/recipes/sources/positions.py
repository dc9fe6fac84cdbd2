"""Parsing a page so that each element knows where it starts.

Iterate over a list of the parser's nodes through `values()`: doing so directly takes quadratic time.
"""

import re

from resiliparse.parse.html import HTMLTree
from resiliparse.parse.html.node import ElementNode

from populator.errors import InputError

MAX_NESTING = 2000
TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*+)(?=[\s/>])")

_POSITION = "data-populator-at"
_OFTEN_UNCLOSED = frozenset(
    "area base br col dd dt embed hr img input li link meta option p path source td th tr use wbr".split()
)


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

    return HTMLTree.parse(TAG.sub(with_position, markup))


def position_of(element: ElementNode) -> int:
    position = element.getattr(_POSITION) or ""
    return int(position) if position.isdecimal() else 0
