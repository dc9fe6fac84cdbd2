"""Units: their spellings, and their sizes."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from populator.errors import InputError, unknown_name

Kind = Literal["mass", "volume", "length", "container", "portion"]


class Unit(NamedTuple):
    name: str
    kind: Kind
    size: float | None = None
    """In grams, millilitres or centimetres."""


_OUNCE = 28.349523125
_CUP = 236.5882365  # volumes are US customary

_MEASURES = {
    Unit("milligram", "mass", 0.001): "mg",
    Unit("gram", "mass", 1): "g gr gm grm gramme",
    Unit("kilogram", "mass", 1000): "kg kilo kilogramme",
    Unit("ounce", "mass", _OUNCE): "oz",
    Unit("pound", "mass", 16 * _OUNCE): "lb #",
    Unit("milliliter", "volume", 1): "ml millilitre mililiter cc",
    Unit("centiliter", "volume", 10): "cl centilitre",
    Unit("deciliter", "volume", 100): "dl decilitre",
    Unit("liter", "volume", 1000): "l lt ltr litre",
    Unit("teaspoon", "volume", _CUP / 48): "t ts tsp tspn teasp teaspoonful",
    Unit("dessertspoon", "volume", 10): "dsp dstspn dessertspoonful",
    Unit("tablespoon", "volume", _CUP / 16): "tb tbl tbs tbsp tblsp tblspn tbspn tablesp tablespoonful",
    Unit("fluid ounce", "volume", _CUP / 8): "floz",
    Unit("cup", "volume", _CUP): "c cupful",
    Unit("pint", "volume", 2 * _CUP): "pt",
    Unit("quart", "volume", 4 * _CUP): "qt",
    Unit("gallon", "volume", 16 * _CUP): "gal",
    Unit("millimeter", "length", 0.1): "mm millimetre",
    Unit("centimeter", "length", 1): "cm centimetre",
    Unit("inch", "length", 2.54): '" ” ″',
}
_CONTAINERS = """bag basket bottle box can carton container envelope glass jar jigger mug pack packet|pkt
    package|pkg|pkge pot pouch punnet sachet spoon|spoonful tin tub tube"""
_PORTIONS = """ball bar batch block branch bulb bunch bundle chunk clove cluster cube dash disc|disk dollop
    drizzle drop ear fillet|filet glug grind|grinding handful head knob leaf|leaves length link loaf|loaves
    log lump pair part piece|pc pinch pod portion rack rasher recipe rib scoop serving shake sheet shot slab
    slice splash sprig sprinkle square spear squeeze stalk stem stick strip twist wedge"""


def _spellings() -> Iterator[tuple[str, Unit]]:
    for unit, others in _MEASURES.items():
        yield from ((spelling, unit) for spelling in (unit.name.replace(" ", ""), *others.split()))
    counted: dict[Kind, str] = {"container": _CONTAINERS, "portion": _PORTIONS}
    for kind, entries in counted.items():
        for spellings in (entry.split("|") for entry in entries.split()):
            yield from ((spelling, Unit(spellings[0], kind)) for spelling in spellings)


_UNITS = {
    form: unit
    for spelling, unit in _spellings()
    for form in (spelling, spelling + ("es" if spelling.endswith(("ch", "sh", "x", "ss")) else "s"))
}
_IGNORED = str.maketrans("", "", " .,-()")


def find_unit(spelling: str) -> Unit | None:
    """Case matters only in "T", a tablespoon, and "t", a teaspoon."""
    key = spelling.translate(_IGNORED)
    return _UNITS.get({"T": "tbsp", "in": "inch"}.get(key) or key.lower())


def are_convertible(unit: str, other: str) -> bool:
    one, two = _known(unit), _known(other)
    return one == two or (one.kind == two.kind and one.size is not None)


def convert(quantity: float, unit: str, to: str) -> float:
    """Convert between units of one kind, in any spelling: `convert(3, "tsp", "tablespoons")` is 1."""
    given, wanted = _known(unit), _known(to)
    if not are_convertible(unit, to):
        raise InputError(f"{given.name} cannot be converted to {wanted.name}: that depends on the food.")
    return round(quantity * (given.size or 1) / (wanted.size or 1), 9)


def _known(spelling: str) -> Unit:
    if unit := find_unit(spelling):
        return unit
    raise InputError(unknown_name("unit", spelling, (unit.name for unit in _MEASURES)))
