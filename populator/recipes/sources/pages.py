"""The recipes of a web page: from its markup where it has any, and else from its layout."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from resiliparse.parse.html import HTMLTree

from populator.recipes.sources.html_lines import lines_in, lines_of
from populator.recipes.sources.json_ld import json_ld_drafts
from populator.recipes.sources.layout import layout_drafts
from populator.recipes.sources.lines import Draft, Kind, Line
from populator.recipes.sources.microdata import microdata_drafts
from populator.recipes.sources.rows import listed
from populator.recipes.sources.steps import steps_anywhere
from populator.text.html_tags import parse_with_positions, position_of
from populator.text.names import fold

_LONGEST_LONE_LINE = 40
_SITE_NAME = re.compile(r" [|–—·»-] .*")


def page_drafts(markup: str, source: str) -> tuple[list[Draft], str]:
    """Return the drafts, and what their ingredients were read from."""
    tree = parse_with_positions(markup, source)
    lines = cache(lambda: lines_of(tree.body) if tree.body else [])
    drafts, read_from = _best_drafts(tree, markup, lines)
    canonical = tree.head and tree.head.query_selector("link[rel=canonical][href^=http]")
    for draft in drafts:
        if len(drafts) == 1 and not draft.get("steps"):
            draft["steps"] = steps_anywhere(lines())
        if not draft.get("title"):
            draft["title"] = _page_title(tree, lines())
        if canonical:
            draft["url"] = [Line(canonical["href"], position_of(canonical))]
    return drafts, read_from


def _best_drafts(tree: HTMLTree, markup: str, lines: Callable[[], list[Line]]) -> tuple[list[Draft], str]:
    partial: list[Draft] = []
    fallback: tuple[list[Draft], str] = [], ""
    for read_from, found in (
        ("JSON-LD", json_ld_drafts(tree, markup)),
        ("microdata", microdata_drafts(tree)),
    ):
        partial += (drafts := list(found))
        if complete := _distinct(draft for draft in drafts if _has_a_list(draft)):
            return complete, read_from
        if run_together := _distinct(draft for draft in drafts if draft.get("ingredients")):
            fallback = run_together, read_from
    drafts = layout_drafts(lines(), is_page=True)
    if not drafts:
        for draft in fallback[0]:
            draft["ingredients"] = listed(draft["ingredients"][0]) or draft["ingredients"]
        return fallback
    if len(drafts) == 1:
        # Markup that lacks the ingredients still knows the title and the times best.
        drafts[0]["title"] = _page_title(tree, lines()) or drafts[0]["title"]
        for stated in reversed(partial if len(partial) <= 2 else []):
            drafts[0] |= {field: found for field, found in stated.items() if found and field != "ingredients"}
    return drafts, "layout"


def _has_a_list(draft: Draft) -> bool:
    """Some sites run all the ingredients together into one value."""
    items = draft.get("ingredients", [])
    return len(items) > 1 or (len(items) == 1 and len(items[0].text) < _LONGEST_LONE_LINE)


def _distinct(drafts: Iterable[Draft]) -> list[Draft]:
    """Two plug-ins may each describe the same recipe. The fuller description counts."""
    fullest: dict[object, Draft] = {}
    for draft in drafts:
        key = fold(draft["title"][0].text) if draft.get("title") else draft["ingredients"][0].text
        fullest[key] = max(fullest.get(key, draft), draft, key=lambda each: sum(map(len, each.values())))
    return list(fullest.values())


def _page_title(tree: HTMLTree, lines: Sequence[Line]) -> list[Line]:
    """The heading that the page's own title repeats, or else that title without the site's name."""
    element = tree.head and (
        tree.head.query_selector('meta[property="og:title"][content]') or tree.head.query_selector("title")
    )
    stated = (
        lines_in(element.getattr("content") or element.text or "", position_of(element)) if element else []
    )
    own = _SITE_NAME.sub("", stated[0].text) if stated else ""
    headings = [line for line in lines if 0 < line.level < 4 and line.kind in (Kind.LABEL, Kind.DETAIL)]
    repeated = [
        line for line in headings if own and (fold(line.text) in fold(own) or fold(own) in fold(line.text))
    ]
    chosen = [line for line in repeated if line.level == 1 or 2 * len(line.text) > len(own)]
    chosen = chosen or [line for line in headings if line.level == 1]
    if chosen:
        return [min(chosen, key=lambda line: line.level)]
    return [Line(own, stated[0].offset)] if own else []
