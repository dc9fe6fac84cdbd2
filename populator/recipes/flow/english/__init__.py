"""What the English model is built from. `python -m populator.recipes.flow.english` builds it again."""

from pathlib import Path

from populator.recipes.flow.english.notation import read_notation
from populator.recipes.flow.passages import Passage


def english_recipes() -> list[Passage]:
    return read_notation((Path(__file__).parent / "recipes.txt").read_text(encoding="utf-8"))
