"""The recipe ontology."""

import re

from populator.ontology.labels import class_labels, words_of
from populator.ontology.merging import TEXT, merge
from populator.ontology.model import Ontology, OntologyClass, Relation
from populator.recipes.foods.classes import FOOD_CLASSES
from populator.recipes.sources.details import NUTRIENTS

SOURCE = "recipes"
"""The extractor's name in a knowledge base."""

_XSD = "http://www.w3.org/2001/XMLSchema#"
NUMBER = OntologyClass("Number", ("number",), datatype=f"{_XSD}decimal")
POSITION = OntologyClass("Position", ("position",), datatype=f"{_XSD}integer")


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda joint: joint[1].upper(), name)


RECIPE_TEXTS = {
    field: _camel_case(field) for field in "title source url read_from yields author cuisine course".split()
}
RECIPE_NUMBERS = {
    field: _camel_case(field) for field in "prep_minutes cook_minutes total_minutes servings".split()
}
NUTRITION = {name: _camel_case(f"{name}_per_serving") for name in NUTRIENTS}
"""These three map a field of `Recipe`, or a nutrient, to its property."""

MEASURE_CLASSES = {
    kind: f"{kind.title()}Measure" for kind in ("mass", "volume", "length", "container", "portion")
}

_PARENTS: dict[str, tuple[str, ...]] = {
    "Recipe": (),
    "RecipePart": (),
    "IngredientDescription": ("RecipePart",),
    "UnparsedLine": ("IngredientDescription",),
    "Step": ("RecipePart",),
    "Measure": (),
    **dict.fromkeys(MEASURE_CLASSES.values(), ("Measure",)),
}
# So that "clove" the unit and "clove" the spice are two individuals.
_DISJOINT = {"Recipe": ("Food", "Measure"), "Measure": ("Food",)}
_PROPERTIES = {
    ("Recipe", "Text"): [*RECIPE_TEXTS.values(), "fingerprint"],
    ("Recipe", "Number"): [*RECIPE_NUMBERS.values(), *NUTRITION.values()],
    ("Recipe", "IngredientDescription"): ["hasIngredient"],
    ("Recipe", "Step"): ["hasStep"],
    ("Recipe", "Food"): ["uses", "contains"],
    ("RecipePart", "Position"): ["position"],
    ("RecipePart", "Text"): ["text"],
    ("IngredientDescription", "Text"): ["name", "preparation", "comment"],
    ("IngredientDescription", "Number"): ["quantity", "quantityMax", "grams", "milliliters"],
    ("IngredientDescription", "Measure"): ["measure"],
    ("IngredientDescription", "Food"): ["food"],
    ("Food", "Food"): ["kindOf", "madeFrom"],
}

ONTOLOGY = merge(
    Ontology(
        {
            name: OntologyClass(
                name, class_labels(name), subclass_of=parents, disjoint_with=_DISJOINT.get(name, ())
            )
            for name, parents in _PARENTS.items()
        }
        | {values.name: values for values in (TEXT, NUMBER, POSITION)},
        {
            name: Relation(name, domain, range_, (words_of(name),))
            for (domain, range_), names in _PROPERTIES.items()
            for name in names
        },
    ),
    FOOD_CLASSES,
)
