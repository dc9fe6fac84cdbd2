"""Parsing HTML, within limits past which the parser takes quadratic time.

Iterate over a list of its nodes through `values()`: doing so directly is quadratic too.
"""

import re
from collections import Counter
from collections.abc import Iterator

from resiliparse.parse.html import HTMLTree
from resiliparse.parse.html.node import ElementNode

from populator.errors import InputError
from populator.tables import FilePath

MAX_NESTING = 2000
MAX_ATTRIBUTES = 1000

_VALUE = r"""=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+)"""
_TAG = re.compile(
    rf"""<(?: !--.*?(?:-->|\Z)
    | (?P<closes>/)? (?P<name>(?P<raw>script|style|textarea|title)(?=[\s/>]) | [a-z][^\s/>]*+)
      (?P<attributes>(?:[^>=]++|{_VALUE})*+)
      (?(closes)|(?(raw)(?:[^<]++|<(?!/(?P=raw)))*+)) )     # what a script holds is no markup
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTE = re.compile(rf"[^\s/=]++\s*+(?:{_VALUE})?")
_OFTEN_UNCLOSED = frozenset(
    "area base br col dd dt embed hr img input li link meta option p td th tr wbr".split()
)
_FORMATTING = frozenset("b big code em font i nobr s small strike strong tt u".split())
_POSITION = "data-populator-at"


def parse_html(markup: str, source: FilePath) -> HTMLTree:
    for _ in _opening_tags(markup, source):
        pass
    return HTMLTree.parse(markup)


def parse_with_positions(markup: str, source: FilePath) -> HTMLTree:
    """The parser keeps no positions, so each tag is first given its own as an attribute."""
    pieces, done = list[str](), 0
    for tag in _opening_tags(markup, source):
        # Unclosed formatting is opened again in each later paragraph, and only identical tags are merged.
        if tag["name"].lower() not in _FORMATTING or re.search("prop|class", tag["attributes"]):
            pieces += markup[done : tag.end("name")], f" {_POSITION}={tag.start()} "
            done = tag.end("name")
    return HTMLTree.parse("".join([*pieces, markup[done:]]))


def position_of(element: ElementNode) -> int:
    """Return where an element from `parse_with_positions` starts in the markup."""
    position = element.getattr(_POSITION) or ""
    return int(position) if position.isdecimal() else 0


def _opening_tags(markup: str, source: FilePath) -> Iterator[re.Match[str]]:
    unclosed, depth = Counter[str](), 0
    for tag in _TAG.finditer(markup):
        closes, name, raw, attributes = tag.groups()
        if not name:
            continue
        if len(attributes) > MAX_ATTRIBUTES and len(_ATTRIBUTE.findall(attributes)) > MAX_ATTRIBUTES:
            raise InputError(f"has a tag with more than {MAX_ATTRIBUTES:,} attributes.", source)
        name = name.lower()
        if not closes:
            yield tag
        if closes and unclosed[name]:
            unclosed[name] -= 1
            depth -= 1
        elif not (closes or raw or name in _OFTEN_UNCLOSED or attributes.endswith("/")):
            unclosed[name] += 1
            depth += 1
        if depth > MAX_NESTING:
            raise InputError(f"nests elements more than {MAX_NESTING:,} deep.", source)
