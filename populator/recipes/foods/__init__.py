"""Which foods a name stands for, and their classes."""

from populator.recipes.foods.gazetteer import Food
from populator.recipes.foods.naming import foods_in, is_food

__all__ = ["Food", "foods_in", "is_food"]
