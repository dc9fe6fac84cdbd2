"""Foods that are known by name: from the gazetteer, or else from WordNet."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from populator.lexicon.wordnet import HYPERNYM, load_wordnet
from populator.recipes.foods.classes import CLASS_OF_SENSE, with_ancestors
from populator.text.names import fold

Words = tuple[str, ...]

_DOUBTFUL_ENDING = re.compile(r"(?<=\w{3})(?:ie|y|i)$|(?<=ch)e$")
_CLASSES_NAMED_AFTER_A_FOOD = frozenset("Beef Bread Cheese Chicken Fish Lamb Mushroom Pasta Pork".split())
_IRREGULAR = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "geese": "goose"}


@dataclass(frozen=True)
class Food:
    name: str
    """In lower case and singular."""
    classes: tuple[str, ...] = ()
    """Nearest first, with every class above. Empty if the food is unknown."""
    kind_of: "Food | None" = None
    """Chicken breast is a kind of chicken, and chicken stock a kind of stock."""
    made_from: tuple["Food", ...] = ()
    known_from: str = "gazetteer"

    def is_a(self, *classes: str) -> bool:
        return any(name in self.classes for name in classes)


def words_of(name: str) -> Words:
    """Return a name's words, folded and singular."""
    return tuple(map(_singular, fold(name.replace("&", " and ").replace("®", "").replace("™", "")).split()))


class Gazetteer:
    def __init__(self) -> None:
        content = tomllib.loads(Path(__file__).with_name("foods.toml").read_text(encoding="utf-8"))
        self._names: dict[Words, str] = {}
        self._classes: dict[str, list[str]] = {}
        self._sources: dict[str, list[str]] = {}
        for class_name, entries in content["classes"].items():
            for synonyms in (entry.split("|") for entry in _listed(entries)):
                self._classes.setdefault(synonyms[0], []).append(class_name)
                self._names |= {_key(synonym): synonyms[0] for synonym in synonyms}
        for source, entries in content["made_from"].items():
            for name in _listed(entries):
                self._sources.setdefault(name, []).append(source)
        self.parts = {
            part: entry.split("|")[0] for entry in _listed(content["parts"]) for part in entry.split("|")
        }
        self.plant_bases = frozenset(_listed(content["plant_bases"]))

    def find(self, words: Words) -> Food | None:
        name = self._names.get(_key(" ".join(words)))
        return self._food(name) if name else None

    def _food(self, name: str) -> Food:
        classes = with_ancestors(*self._classes[name])
        # Brown rice is a kind of rice, and cheddar a kind of cheese, but a water chestnut is no chestnut.
        generic = classes[0].lower() if classes[0] in _CLASSES_NAMED_AFTER_A_FOOD else ""
        ends = (self._names.get(_key(end)) for end in (name.rpartition(" ")[2], generic))
        wider = next((end for end in ends if end and end != name and self._classes[end][0] in classes), None)
        made_from = tuple(map(self._food, self._sources.get(name, ())))
        return Food(name, classes, self._food(wider) if wider else None, made_from)


@cache
def load_gazetteer() -> Gazetteer:
    return Gazetteer()


@lru_cache(maxsize=1 << 14)
def in_wordnet(word: str) -> Food | None:
    """Class a noun by the first of its senses that is a food."""
    wordnet = load_wordnet()
    spellings = (word, _DOUBTFUL_ENDING.sub("ie", word), word + "e" * word.endswith("ch"))
    word = next((spelling for spelling in spellings if wordnet.offsets(spelling, "noun")), word)
    if wordnet.offsets(word, "adjective"):  # "sweet" and "dry" are not meant as nouns here
        return None
    for sense in wordnet.senses(word, "noun")[:2]:
        above = [sense]
        for wider in above:
            if class_name := CLASS_OF_SENSE.get(wider.label):
                return Food(word, with_ancestors(class_name), known_from=f"WordNet {sense.label}")
            above += wider.linked(HYPERNYM)
    return None


def _listed(entries: str) -> list[str]:
    return [" ".join(entry.split()) for entry in entries.split(",")]


def _key(name: str) -> Words:
    """Spelling does not tell the singular of "cookies" from that of "berries", so neither does the key."""
    return tuple(_DOUBTFUL_ENDING.sub("", _singular(word)) for word in name.split())


def _singular(word: str) -> str:
    """Most foods are not in WordNet, whose lemmas would do this."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return _IRREGULAR.get(word) or word[: -2 if word.endswith(("oes", "ches", "shes", "xes", "sses")) else -1]
