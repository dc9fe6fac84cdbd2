"""Ingredient lines, steps and titles recovered from recipe pages.

Usage: python benchmarks/recipes/pages.py [--errors] [--hide-markup]

With --hide-markup, every page is read from its layout.
"""

import csv
import json
import os
import re
import sys
import time
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from populator.recipes.reading import recipes_in
from populator.tables import read_text


def key(text: str) -> str:
    """Lines are equal if their letters and digits are."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def score(folder: Path, show_errors: bool = False, hide_markup: bool = False) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with (folder / "MANIFEST.tsv").open() as manifest:
        pages = list(csv.DictReader(manifest, delimiter="\t"))
    for page in pages:
        expected = json.loads((folder / f"{page['host']}.json").read_text())
        markup = read_text(folder / f"{page['host']}.html")
        if hide_markup:
            markup = re.sub(r"(?i)ld\+json|itemtype|itemprop|typeof", "hidden", markup)
        started = time.process_time()
        recipes = recipes_in(markup)
        seconds = time.process_time() - started
        lines = [ingredient.source for recipe in recipes for ingredient in recipe.ingredients]
        wanted, found = Counter(map(key, expected["ingredients"])), Counter(map(key, lines))
        steps = Counter(" ".join(step for recipe in recipes for step in recipe.steps).lower().split())
        wanted_steps = Counter(" ".join(expected.get("instructions_list", ())).lower().split())
        titles = [recipe.title for recipe in recipes]
        totals[page["ingredient_markup"]].update(
            pages=1,
            seconds=seconds,
            expected=wanted.total(),
            found=found.total(),
            right=(wanted & found).total(),
            titles=[key(expected["title"])] == list(map(key, titles)),
            expected_words=wanted_steps.total(),
            found_words=steps.total() if wanted_steps else 0,
            right_words=(steps & wanted_steps).total(),
        )
        if show_errors:
            print(page["host"], titles, expected["title"], (steps & wanted_steps).total(), end=" ")
            print(f"of {wanted_steps.total()} step words, {steps.total()} found")
            print(*(f"  - {line}\n" for line in expected["ingredients"] if key(line) not in found), end="")
            print(*(f"  + {line}\n" for line in lines if key(line) not in wanted), end="")
    return totals


if __name__ == "__main__":
    data = Path(os.environ["POPULATOR_DATA"], "data", "recipe_pages")
    for markup, total in score(data, "--errors" in sys.argv, "--hide-markup" in sys.argv).items():
        print(
            f"{markup:9} {total['pages']} pages: lines recall {total['right'] / total['expected']:.1%}, "
            f"precision {total['right'] / total['found']:.1%}; "
            f"step words recall {total['right_words'] / total['expected_words']:.1%}, "
            f"precision {total['right_words'] / total['found_words']:.1%}; "
            f"{total['titles']} titles; {1000 * total['seconds'] / total['pages']:.0f} ms a page"
        )
