"""schema.org recipes in microdata and RDFa."""

from collections.abc import Iterator

from resiliparse.parse.html import HTMLTree
from resiliparse.parse.html.node import ElementNode

from populator.recipes.sources.html_lines import lines_in, lines_of
from populator.recipes.sources.lines import Draft, Kind, Line
from populator.recipes.sources.positions import position_of
from populator.recipes.sources.rows import joined
from populator.recipes.sources.schema import FIELD_OF_PROPERTY, local_name

_PROPERTIES = "[itemprop], [property]"
_NOT_CONTENT = (Kind.INGREDIENTS, Kind.STEPS)


def microdata_drafts(tree: HTMLTree) -> Iterator[Draft]:
    page = tree.document and tree.document.query_selector("html")
    if not page:
        return
    typed = page.query_selector_all("[itemtype], [typeof]").values()
    scopes = [element for element in typed if _type_of(element) == "recipe"] or [page]
    for scope in scopes:
        # Stray end tags often close the recipe's element early. With one recipe, its lists may be anywhere.
        elements = _by_field(scope, own_only=True)
        if len(scopes) == 1:
            anywhere = _by_field(page, own_only=False)
            elements |= {field: anywhere[field] for field in ("ingredients", "steps") if field in anywhere}
        yield {field: _lines(field, found) for field, found in elements.items()}


def _type_of(element: ElementNode) -> str:
    return local_name((element.getattr("itemtype") or element.getattr("typeof") or "").strip())


def _fields_of(element: ElementNode) -> set[str]:
    names = (element.getattr("itemprop") or element.getattr("property") or "").split()
    return {FIELD_OF_PROPERTY[name] for name in map(local_name, names) if name in FIELD_OF_PROPERTY}


def _by_field(scope: ElementNode, *, own_only: bool) -> dict[str, list[ElementNode]]:
    elements: dict[str, list[ElementNode]] = {}
    for element in scope.query_selector_all(_PROPERTIES).values():
        for field in sorted(_fields_of(element)):
            is_shared = field in ("title", "author")  # reviews and videos have these too
            if not (own_only and is_shared) or _owner_type(element) == "recipe":
                elements.setdefault(field, []).append(element)
    return elements


def _owner_type(element: ElementNode) -> str:
    parent = element.parent
    while isinstance(parent, ElementNode):
        if owner := _type_of(parent):
            return owner
        parent = parent.parent
    return ""


def _lines(field: str, elements: list[ElementNode]) -> list[Line]:
    innermost = [
        element
        for element in elements
        if not any(field in _fields_of(inner) for inner in element.query_selector_all(_PROPERTIES).values())
    ]
    lines = []
    for element in innermost:
        if field == "author":
            element = element.query_selector("[itemprop=name]") or element
        stated = element.getattr("content") or element.getattr("datetime")
        if stated and not (field == "steps" and stated.startswith("[{")):
            lines += lines_in(stated, position_of(element))
        elif field == "ingredients" and len(innermost) > 1:
            lines += joined(lines_of(_whole_item(element)))
        else:
            own = lines_of(element)
            lines += [line for line in own if len(own) == 1 or not 0 < line.level < 7]
    return [line for line in lines if line.kind not in _NOT_CONTENT]


def _whole_item(element: ElementNode) -> ElementNode:
    """Some sites mark the food only, and leave its amount beside it in the list item."""
    parent = element.parent
    if isinstance(parent, ElementNode) and parent.tag == "li":
        marked = [
            other
            for other in parent.query_selector_all(_PROPERTIES).values()
            if "ingredients" in _fields_of(other)
        ]
        if len(marked) == 1:
            return parent
    return element
