"""Which line of the ingredient list a food in the instructions means."""

from collections.abc import Sequence

from populator.recipes.flow.words import look_up
from populator.recipes.records import Ingredient
from populator.text.names import fold

_GROUPS = frozenset("liquid vegetable veg veggie green fruit herb spice seasoning fat meat paste".split())


def is_particular_food(mention: str) -> bool:
    """Whether it could be a line of a list: not "batter", "vegetables" or a word that is no food."""
    word = look_up(mention.split()[-1])
    kinds = {name for name in word.classes if name.startswith("food.")}
    return bool(kinds - {"food.part"}) and "food.made" not in kinds and word.lemma not in _GROUPS


def _lemmas(name: str) -> list[str]:
    words = [look_up(word) for word in fold(name).split()]
    words = [word for word in words if not any(kind.startswith("word.") for kind in word.classes)]
    if len(words) > 1 and "food.part" in words[-1].classes:  # "potato wedges" are potatoes
        words.pop()
    return [word.lemma for word in words]


class IngredientLinker:
    """Give it the mentions in the order of the text: of two lines that fit alike, the unused one is meant."""

    def __init__(self, ingredients: Sequence[Ingredient]) -> None:
        self._names = [_lemmas(ingredient.name or ingredient.source) for ingredient in ingredients]
        self._used: set[int] = set()

    def link(self, mention: str, *, is_new: bool) -> int | None:
        """Return the line's number, from 1, if there is one. A food from an earlier step links only once."""
        words = _lemmas(mention)
        fits = {line: _fit(words, name) for line, name in enumerate(self._names, 1) if words and name}
        best = max(
            fits, key=lambda line: (fits[line][0], line not in self._used, fits[line][1]), default=None
        )
        if best is None or fits[best][0] < (1 if is_new else 2) or (not is_new and best in self._used):
            return None
        self._used.add(best)
        return best


def _fit(mention: list[str], name: list[str]) -> tuple[int, float]:
    """A point each if one name is within the other, ends like it, and is the same long name; then overlap."""
    said, listed = set(mention), set(name)
    within = said <= listed or listed <= said
    grade = within + (within and mention[-1] == name[-1]) + (said == listed and len(said) > 1)
    return grade, len(said & listed) / len(said | listed)
