"""From a value as text writes it to a typed literal."""

import re
from contextlib import suppress
from datetime import date, datetime
from math import inf

from pyoxigraph import Literal, NamedNode

from populator.ontology.rdf_vocabulary import PREFIXES

_INTEGER_RANGES = {
    "integer": (-inf, inf),
    "nonNegativeInteger": (0, inf),
    "positiveInteger": (1, inf),
    "nonPositiveInteger": (-inf, 0),
    "negativeInteger": (-inf, -1),
    **{
        name: limits
        for signed, bits in (("Byte", 8), ("Short", 16), ("Int", 32), ("Long", 64))
        for name, limits in (
            (signed.lower(), (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)),
            (f"unsigned{signed}", (0, 2**bits - 1)),
        )
    },
}
_NUMBER = re.compile(r"[+-]?(\d{1,3}(,\d{3}){1,30}|\d{1,90})(\.\d+)?", re.ASCII)
_DATE_FORMS = ("%Y-%m-%d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y")


def typed_literal(text: str, datatype: str) -> Literal | None:
    """Return None if the text does not fit: an ill-typed literal makes a graph inconsistent."""
    lexical = _lexical_form(text.replace("−", "-"), datatype.removeprefix(PREFIXES["xsd"]))
    return None if lexical is None else Literal(lexical or text, datatype=NamedNode(datatype))


def _lexical_form(text: str, kind: str) -> str | None:
    """Return "" for a datatype that takes the text as it is."""
    number = text.replace(",", "") if _NUMBER.fullmatch(text) else None
    if kind in _INTEGER_RANGES:
        least, most = _INTEGER_RANGES[kind]
        return number if number and "." not in number and least <= int(number) <= most else None
    if kind in ("decimal", "double", "float"):
        return number
    if kind == "gYear":
        return text.zfill(4) if re.fullmatch(r"[0-9]{1,4}", text) else None
    if kind == "boolean":
        return text.lower() if text.lower() in ("true", "false") else None
    if kind in ("date", "dateTime"):
        day = _date(text)
        return day.isoformat() + ("T00:00:00" if kind == "dateTime" else "") if day else None
    return ""


def _date(text: str) -> date | None:
    """Forms such as 01/02/2024 are ambiguous, and are not read."""
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", ""), form).date()
    return None
