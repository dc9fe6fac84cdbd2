"""The schema.org properties of a recipe."""

import re

from populator.recipes.sources.details import NUTRIENTS

FIELD_OF_PROPERTY = {
    "name": "title",
    "headline": "title",
    "recipeingredient": "ingredients",
    "recipeingredients": "ingredients",
    "ingredients": "ingredients",
    "ingredient": "ingredients",
    "recipeinstructions": "steps",
    "instructions": "steps",
    "preptime": "prep_minutes",
    "cooktime": "cook_minutes",
    "totaltime": "total_minutes",
    "recipeyield": "yields",
    "yield": "yields",
    "author": "author",
    "recipecuisine": "cuisine",
    "recipecategory": "course",
    "calories": "calories",
    **{
        name.rpartition("_")[0].replace("_", "") + "content": name for name in NUTRIENTS if name != "calories"
    },
}


def local_name(name: object) -> str:
    """Drop a namespace or a prefix, and the case."""
    return re.split("[/:#]", str(name).rstrip("/"))[-1].lower()
