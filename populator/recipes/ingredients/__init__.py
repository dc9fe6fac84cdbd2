"""Ingredient lines: a lexer, a declared grammar, and what its parts mean."""

from populator.recipes.ingredients.parsing import parse_ingredient

__all__ = ["parse_ingredient"]
