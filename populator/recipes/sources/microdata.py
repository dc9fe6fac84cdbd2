"""schema.org recipes in microdata and RDFa."""

from collections import Counter
from collections.abc import Iterator

from resiliparse.parse.html import HTMLTree
from resiliparse.parse.html.node import ElementNode

from populator.recipes.sources.html_lines import lines_in, lines_of
from populator.recipes.sources.lines import SECTIONS, Draft, Line
from populator.recipes.sources.rows import joined
from populator.recipes.sources.schema import FIELD_OF_PROPERTY, local_name
from populator.text.html_tags import position_of

_PROPERTIES = "[itemprop], [property]"
_NO_RECIPE = -1


def microdata_drafts(tree: HTMLTree) -> Iterator[Draft]:
    recipes: dict[int, dict[str, list[ElementNode]]] = {}
    lists: dict[str, list[ElementNode]] = {}
    for element in tree.document.query_selector_all(_PROPERTIES).values() if tree.document else ():
        for field in sorted(_fields_of(element)):
            recipe, is_own = _recipe_around(element)
            if is_own or field not in ("title", "author"):  # reviews and videos have these too
                recipes.setdefault(recipe, {}).setdefault(field, []).append(element)
            if field in ("ingredients", "steps"):
                lists.setdefault(field, []).append(element)
    outside = recipes.pop(_NO_RECIPE, {})
    # Stray end tags often close the recipe's element early. With one recipe, its lists may be anywhere.
    for elements in recipes.values() if len(recipes) > 1 else [next(iter(recipes.values()), outside) | lists]:
        yield {field: _lines(field, found) for field, found in elements.items()}


def _type_of(element: ElementNode) -> str:
    return local_name((element.getattr("itemtype") or element.getattr("typeof") or "").strip())


def _fields_of(element: ElementNode) -> set[str]:
    names = (element.getattr("itemprop") or element.getattr("property") or "").split()
    return {FIELD_OF_PROPERTY[name] for name in map(local_name, names) if name in FIELD_OF_PROPERTY}


def _recipe_around(element: ElementNode) -> tuple[int, bool]:
    """Return where the nearest recipe around an element starts, and whether no other item lies between."""
    parent, is_own = element.parent, True
    while isinstance(parent, ElementNode):
        if (kind := _type_of(parent)) == "recipe":
            return position_of(parent), is_own
        parent, is_own = parent.parent, is_own and not kind
    return _NO_RECIPE, False


def _lines(field: str, elements: list[ElementNode]) -> list[Line]:
    innermost = [
        element
        for element in elements
        if not any(field in _fields_of(inner) for inner in element.query_selector_all(_PROPERTIES).values())
    ]
    lines, sharing = [], Counter(position_of(_item_around(element)) for element in innermost)
    for element in innermost:
        if field == "author":
            element = element.query_selector("[itemprop=name]") or element
        elif field == "steps" and _type_of(element) == "howtostep":
            element = element.query_selector("[itemprop=text]") or element
        stated = element.getattr("content") or element.getattr("datetime")
        if stated and not (field == "steps" and stated.startswith("[{")):
            lines += lines_in(stated, position_of(element))
        elif field == "ingredients" and len(innermost) > 1:
            # Some sites mark the food only, and leave its amount beside it in the list item.
            item = _item_around(element)
            lines += joined(lines_of(item if sharing[position_of(item)] == 1 else element))
        else:
            own = lines_of(element)
            lines += [line for line in own if len(own) == 1 or not line.is_heading]
    return [line for line in lines if line.kind not in SECTIONS]


def _item_around(element: ElementNode) -> ElementNode:
    parent = element.parent
    return parent if isinstance(parent, ElementNode) and parent.tag == "li" else element
