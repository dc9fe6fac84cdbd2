"""The schema.org properties of a recipe."""

import re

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
        f"{name.replace('_', '')}content": f"{name}_grams"
        for name in ("fat", "saturated_fat", "carbohydrate")
    },
    **{f"{name}content": f"{name}_grams" for name in ("sugar", "fiber", "protein")},
    **{f"{name}content": f"{name}_milligrams" for name in ("cholesterol", "sodium")},
}


def local_name(name: object) -> str:
    """Drop a namespace or a prefix, and the case."""
    return re.split("[/:#]", str(name).rstrip("/"))[-1].lower()
