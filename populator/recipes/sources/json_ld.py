"""schema.org recipes in JSON-LD."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from resiliparse.parse.html import HTMLTree

from populator.recipes.sources.html_lines import lines_in
from populator.recipes.sources.lines import Draft, Line
from populator.recipes.sources.schema import FIELD_OF_PROPERTY, local_name
from populator.text.html_tags import position_of

_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_OPENING = re.compile(r'\{\s*"|\[\s*\{')
_TRAILING_COMMA = re.compile(r",(\s*[]}])")
_VERBATIM_START = re.compile(r"[\w ,.()-]{6,60}", re.ASCII)
_MOST_REPAIRS = 20
_REACH = 100_000
"""How many characters ahead a value is looked for in the page."""


def json_ld_drafts(tree: HTMLTree, markup: str) -> Iterator[Draft]:
    scripts = tree.document.query_selector_all('script[type*="ld+json" i]').values() if tree.document else ()
    nodes = [(node, position_of(script)) for script in scripts for node in _objects_in(script.text or "")]
    named = {node["@id"]: node for node, _ in nodes if isinstance(node.get("@id"), str) and len(node) > 1}
    locator = _Locator(markup)
    for node, start in nodes:
        if any(local_name(kind) == "recipe" for kind in _listed(node.get("@type"))):
            nutrition = next((part for part in _listed(node.get("nutrition")) if isinstance(part, dict)), {})
            nutrition = named.get(str(nutrition.get("@id")), nutrition)
            stated = {local_name(key): value for key, value in (nutrition | node).items()}
            draft: Draft = {}
            for key, field in FIELD_OF_PROPERTY.items():
                if key in stated and not draft.get(field):
                    draft[field] = locator.lines(_texts(stated[key], named), start, key)
            yield draft


def _objects_in(script: str) -> Iterator[dict[str, Any]]:
    """Sites leave comments, several documents and trailing commas in a script."""
    script, position = script if '"' in script else html.unescape(script), 0
    for _ in range(_MOST_REPAIRS):
        opening = _OPENING.search(script, position)
        if not opening:
            return
        try:
            document, position = _DECODER.raw_decode(script, opening.start())
        except RecursionError:
            return
        except ValueError:
            repaired = _TRAILING_COMMA.sub(r"\1", script)
            script, position = repaired, opening.start() + (repaired == script)
            continue
        found = [document]
        for value in found:
            if isinstance(value, dict | list):
                found += value.values() if isinstance(value, dict) else value
        yield from (value for value in found if isinstance(value, dict))


def _texts(value: object, named: dict[str, dict[str, Any]]) -> Iterator[str]:
    """Yield the texts of a value, be it a string, a list, a section of steps or a reference."""
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif id(value) not in seen and isinstance(value, list | dict):
            seen.add(id(value))
            pending += reversed(value) if isinstance(value, list) else [_content(value, named)]


def _content(node: dict[str, Any], named: dict[str, dict[str, Any]]) -> object:
    if "value" in node:  # a PropertyValue
        parts = (node.get(key) for key in ("value", "unitText", "name"))
        return " ".join(part for part in parts if isinstance(part, str))
    keys = ("itemListElement", "text", "@value", "item", "description", "name", "maxValue")
    if "Person" in _listed(node.get("@type")) or "Organization" in _listed(node.get("@type")):
        return node.get("name")
    return next(filter(None, map(node.get, keys)), None) or named.get(str(node.get("@id")))


class _Locator:
    """Finds values in the page again. Those of one key come in order, so a search goes on from the last."""

    def __init__(self, markup: str) -> None:
        self._markup = markup
        self._positions: dict[tuple[int, str], int] = {}

    def lines(self, texts: Iterator[str], script: int, key: str) -> list[Line]:
        """A value is placed at its opening words or, if these are escaped, at what precedes it."""
        markup, position = self._markup, self._positions.get((script, key), script)
        if stated := re.compile(rf'(?i){key}"\s*:\s*').search(markup, position, position + _REACH):
            position = stated.end()
        lines = []
        for text in texts:
            opening = _VERBATIM_START.search(text)
            found = markup.find(opening[0] if opening else text, position, position + _REACH)
            if found >= 0 and opening and opening.start():
                found = max(markup.rfind('"', position, found) + 1, position)
            lines += lines_in(text, max(found, position))
            position = max(found + 1, position)
        self._positions[script, key] = position
        return lines


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
