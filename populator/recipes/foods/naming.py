"""Reading the foods out of an ingredient's name.

The last food in a name says what it is, and the foods before it what it is made from.
"""

import re
from dataclasses import replace
from functools import lru_cache

from populator.recipes.foods.classes import with_ancestors
from populator.recipes.foods.gazetteer import Food, Words, in_wordnet, load_gazetteer, words_of

_LONGEST_ENTRY = 4
_MOST_WORDS = 12
_ACCOMPANIMENT = re.compile(r"(?i)\s(?:with|in|plus)\s")
_CONJUNCTION = re.compile(r"(?i),|/|\s(?:and/or|or)\s|\s(?:and|&)\s(?!half)")
_GROWN = ("Vegetable", "Fruit", "Legume", "Nut", "Seed", "Herb", "Spice", "Egg")
_RAW_MATERIALS = ("Meat", "Seafood", "Vegetable", "Fruit", "Nut", "Legume", "Cereal", "Seed")
_IMITATED = frozenset({"milk", "cream", "butter", "yogurt", "creamer", "milk powder"})
_FLESH = ("Meat", "Seafood")
# What a word in the name rules out.
_WITHOUT = {
    re.compile(r"\b(vegan|plant based|mock|faux|substitute|replacer|alternative)\b"): ("AnimalProduct",),
    re.compile(r"\b(vegetarian|veggie|meatless|meat free|no (chicken|beef))\b"): _FLESH,
    re.compile(r"\b(dairy free|non ?dairy|milk free)\b"): ("Dairy",),
    re.compile(r"\b(egg free|eggless)\b"): ("Egg",),
}


@lru_cache(maxsize=1 << 15)
def foods_in(name: str) -> tuple[Food, ...]:
    """Return each food that a name offers: "chicken or beef stock" gives two stocks and no meat."""
    found: list[Food | None] = []
    for choices in _ACCOMPANIMENT.split(name):
        phrases = [words[-_MOST_WORDS:] for words in map(words_of, _CONJUNCTION.split(choices)) if words]
        found += [_food_of(_completed(phrase, phrases[-1])) for phrase in phrases]
    known, plain = tuple(dict.fromkeys(filter(None, found))), " ".join(words_of(name))
    return known or ((Food(plain, known_from=""),) if plain else ())


def is_food(phrase: str) -> bool:
    """Whether the phrase as a whole, in any inflection, is the name of a known food."""
    words = words_of(phrase)
    return bool(load_gazetteer().find(words) or (len(words) == 1 and in_wordnet(words[0])))


def names_a_listed_food(name: str) -> bool:
    """Whether a name ends in a food of the gazetteer. This spares loading WordNet."""
    words, gazetteer = words_of(name), load_gazetteer()
    return bool(_last_listed(words) or (words and words[-1] in gazetteer.parts and _last_listed(words[:-1])))


def _completed(phrase: Words, last_phrase: Words) -> Words:
    """Give "chicken" the head of "or beef stock", but not "butter" that of "or olive oil"."""
    if phrase == last_phrase or len(last_phrase) == 1:
        return phrase
    completed, parts = (*phrase, last_phrase[-1]), load_gazetteer().parts
    own, last = _food_of(phrase), _food_of(last_phrase)
    if not (own and last):
        return phrase if own else completed
    if not own.is_a(*_RAW_MATERIALS) or own.made_from or own in last.made_from or phrase[-1] in parts:
        return phrase
    is_like_part = last_phrase[-1] in parts and own.classes[1:] == last.classes[1:]
    is_product = not last.is_a(*_GROWN) and any(source.is_a(*_RAW_MATERIALS) for source in last.made_from)
    return completed if is_like_part or is_product else phrase


def _food_of(words: Words) -> Food | None:
    food = _compound(words)
    for marker, classes in _WITHOUT.items():
        if food and (said := marker.search(" ".join(words))):
            kept = tuple(source for source in food.made_from if not source.is_a(*classes))
            if food.is_a(*classes):
                food = Food(f"{food.name} substitute", with_ancestors("Substitute"), None, kept)
            elif kept != food.made_from:
                food = Food(f"{said[0]} {food.name}", food.classes, None, kept)
    return food


def _compound(words: Words) -> Food | None:
    if not words:
        return None
    listed, part = _last_listed(words), load_gazetteer().parts.get(words[-1])
    if listed and not (part and listed[1] == 1):
        return _with_modifiers(listed[0], words[: -listed[1]])
    whole = _compound(words[:-1])
    if part and whole and (whole.is_a(*_FLESH) or part == "zest"):
        return replace(whole, name=f"{whole.name} {part}", kind_of=whole)
    if listed:  # a garlic clove is garlic, but a pepper steak is steak
        return whole if whole and whole.is_a("Vegetable", "Legume") else listed[0]
    classed = None if part else in_wordnet(words[-1])
    is_vague = classed and classed.classes == ("Food",) and whole  # "chicken mixture"
    return _with_modifiers(classed, words[:-1]) if classed and not is_vague else whole


def _with_modifiers(head: Food, words: Words) -> Food:
    if words[-1:] == ("free",):  # "egg-free" names what is absent
        words = words[:-2]
    cut = words.index("of") if "of" in words else 0
    for modifier in map(_compound, (words[cut:], words[:cut])):  # cream of mushroom soup has two
        if modifier:
            name = f"{modifier.name} of {head.name}" if cut and head.made_from else None
            head = _modified(head, modifier, name or f"{modifier.name} {head.name}")
    return head


def _last_listed(words: Words) -> tuple[Food, int] | None:
    """Return the longest entry that the words end in, and its length."""
    for length in range(min(len(words), _LONGEST_ENTRY), 0, -1):
        if food := load_gazetteer().find(words[-length:]):
            return food, length
    return None


def _modified(head: Food, modifier: Food, name: str) -> Food:
    if head in (modifier, modifier.kind_of):  # cheddar cheese
        return modifier
    if head.is_a("Dairy") and _is_plant_base(modifier, head):
        classes = modifier.classes if head.name == "butter" else ("Substitute",)
        return Food(name, with_ancestors(*classes), None, (modifier,))
    if head.is_a("Meat") and modifier.is_a(*_FLESH):  # turkey bacon
        return replace(modifier, name=name, kind_of=modifier)
    if head.name == "seed":
        return Food(name, with_ancestors("Seed"), head)
    # A kidney bean holds no kidney, and goat's milk no goat.
    if head.is_a(*_GROWN) or (head.is_a("Dairy", "Fish") and modifier.is_a("Meat")):
        return head
    return Food(name, head.classes, head, (modifier, *head.made_from), head.known_from)


def _is_plant_base(modifier: Food, head: Food) -> bool:
    if modifier.is_a("Substitute"):
        return True
    bases = load_gazetteer().plant_bases
    is_base = modifier.is_a("Nut", "Legume", "Seed", "Cereal") or modifier.name in bases
    return is_base and (head.name in _IMITATED or head.is_a("Milk"))
