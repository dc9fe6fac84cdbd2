"""What the models know of a word before any training: its lemma, classes and shape."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from populator.learning.features import Column, code
from populator.lexicon.wordnet import load_wordnet
from populator.lexicon.words import readings

_ENDINGS = (
    ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", ""), ("ies", "y"),
    ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", ""),
)  # fmt: skip
_IRREGULAR = {
    "beaten": "beat", "broken": "break", "brought": "bring", "frozen": "freeze", "ground": "grind",
    "kept": "keep", "laid": "lay", "left": "leave", "made": "make", "risen": "rise", "shaken": "shake",
    "taken": "take", "torn": "tear",
}  # fmt: skip
_FEWEST_TO_JUDGE = 12
_DOUBLED = re.compile(r"(.)\1(ed|ing)$")
_FINAL_STOP = re.compile(r"(?<=[^\W\d])(?<!\..)\.$")  # of "tbsp.", but not of "e.g."
_DIGITS = re.compile(r"\d+")
_RUNS = re.compile(r"(.)\1+")


class Word(NamedTuple):
    plain: str
    """In lower case, with 0 for any number."""
    lemma: str
    ending: str
    """The inflection: "s", "ed", "ing" or none; or "ly"."""
    classes: tuple[str, ...]
    """From english/words.txt, such as "verb.cut"."""


@cache
def _classes() -> dict[str, tuple[str, ...]]:
    text = (Path(__file__).parent / "english" / "words.txt").read_text(encoding="utf-8")
    classes: dict[str, tuple[str, ...]] = {}
    for name, words in re.findall(r"^\[(.+)\]\n([^[]*)", text, re.MULTILINE):
        for word in words.split():
            classes[word] = (*classes.get(word, ()), name)
    return classes


@lru_cache(maxsize=1 << 16)
def look_up(token: str) -> Word:
    written = unicodedata.normalize("NFKC", _FINAL_STOP.sub("", token))
    plain = _DIGITS.sub("0", written.lower().replace("’", "'"))
    known = _classes()
    if plain in _IRREGULAR:
        return Word(plain, _IRREGULAR[plain], "ed", known.get(plain, known[_IRREGULAR[plain]]))
    ending = next((end for end in ("s", "ed", "ing", "ly") if plain[2:].endswith(end)), "")
    bases = [plain[: -len(old)] + new for old, new in _ENDINGS if plain.endswith(old)]
    inflecting = ("verb", "food", "tool", "unit") if ending == "s" else "verb"
    for base in (*bases, _DOUBLED.sub(r"\1", plain)) if ending else ():
        classes = [name for name in known.get(base, ()) if name.startswith(inflecting)]
        if classes and base != plain:
            return Word(plain, base, ending, (*known.get(plain, ()), *classes))
    if plain in known:
        return Word(plain, plain, "", known[plain])
    if plain[:1] == "0":  # such as 200g
        return Word(plain, plain, "", ("number.digits", *known.get(plain.rpartition("0")[2].strip("-°"), ())))
    return Word(plain, plain.removesuffix(ending) if ending == "s" else plain, ending, ())


def is_kitchen_english(tokens: Sequence[str]) -> bool:
    """Whether a third of the words are in english/words.txt. English recipes have over two thirds."""
    known = [bool(look_up(token).classes) for token in tokens if token.isalpha()]
    return len(known) < _FEWEST_TO_JUDGE or 3 * sum(known) > len(known)


@lru_cache(maxsize=1 << 16)
def character_type(character: str) -> str:
    """The script of a letter, such as "LATIN" or "HIRAGANA", or else "N" for a digit and "P" for a mark."""
    category = unicodedata.category(character)[0]
    if category not in "LM":
        return category
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "?")
    return re.split("[ -]", name.replace("IDEOGRAPHIC", "CJK"))[0]


_COLUMNS = """word lemma ending classes roles verb noun state other shape prefix initial end1 end2 end3
category categories field""".split()


@lru_cache(maxsize=1 << 16)
def _codes(token: str) -> tuple[int, ...]:
    token = _FINAL_STOP.sub("", token)
    plain, lemma, ending, classes = look_up(token)

    def first(*parts: str) -> str:
        return next((name for name in classes if name.startswith(parts)), "")

    roles = sorted({name if name.startswith("word") else name.partition(".")[0] for name in classes})
    mark = "" if token[:1].isalnum() else token
    shape = _RUNS.sub(r"\1", "".join("X" if c.isupper() else character_type(c)[0] for c in token[:30]))
    values = (
        *(plain, lemma, ending, " ".join(classes) + mark, " ".join(roles) + ending + mark),
        *(first("verb"), first("food", "tool"), first("state"), first("unit", "number", "word")),
        *(shape, plain[:4], plain[:1], plain[-1:], plain[-2:], plain[-3:]),
        *_in_wordnet(plain),
    )
    return tuple(map(code, values))


def _in_wordnet(word: str) -> tuple[str, str, str]:
    """The word's likeliest category, all its categories, and the field of its first sense as a noun."""
    found = readings(word) if word.isascii() else ()
    categories = [category for _, category in found]
    nouns = (load_wordnet().senses(lemma, "noun")[0] for lemma, category in found if category == "noun")
    field = next((str(noun.file_number) for noun in nouns), "")
    return "".join(categories[:1]), " ".join(sorted(set(categories))), field


def word_columns(words: Sequence[str]) -> dict[str, Column]:
    table = np.array([_codes(word) for word in words], np.int64).reshape(-1, len(_COLUMNS))
    return dict(zip(_COLUMNS, table.T, strict=True))
