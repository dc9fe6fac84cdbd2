"""From a line to classed tokens. The common tokeniser does not do here: it keeps "200g" and splits "1/2"."""

import re
from functools import lru_cache
from typing import NamedTuple

from populator.recipes.ingredients.grammar import LETTERS
from populator.recipes.ingredients.vocabulary import PRODUCTS, WORD_CLASSES
from populator.recipes.numbers import FRACTION_SIGNS, NUMBER, value_of
from populator.recipes.units import find_unit
from populator.text.spans import Span

_CLASS_OF_WORD = {word: name for name, words in WORD_CLASSES.items() for word in words.split()}
_PHRASE = r"""(?i:(?=[\defhnorstuapy]) (?:
      fl(?:uid|\.)?[\ -]?(?:oz|ounces?)\b\.? | extra[\ -]large\b | half[\ -](?:and|&|n)[\ -]half\b
    | (?:tea|table|dessert)[\ -]spoon(?:ful)?s?\b
    | (?:to\ taste | to\ serve | up\ to | at\ least | plus\ more | your\ favou?rite)\b
    | (?:at\ )?room[\ -]temp(?:erature)?\b | [ei]\.[ge]\. | a\.\d\.
    | (?:\d+|three|four|five|six|seven)[\ -](?:spice|grain|cheese|bean|up)\b   # not amounts
    | \d+-(?:karat|proof|minute|day|year)[\w-]* | [\d.]+(?:[-/]\d+)?\ ?(?:%(?:-\w+)?|°[CF]?|percent\b)
    | 00+\b
))"""
_WORD = rf"""[^\W\d_{FRACTION_SIGNS}]
    (?:[^\W{FRACTION_SIGNS}] | (?:['’]?[-‐‑–]|['’&])(?=[^\W\d]) | [®™])* (?:\(e?s\)|['’])?
    (?:(?<!\w{{6}})\.(?!\.))?      # the full stop of an abbreviation
"""
_TOKEN = re.compile(
    rf"""\s*+ (?: (?P<phrase> {_PHRASE} | (?i:(?=[bcdflmprstw]) (?:{PRODUCTS}) \b))
    | (?P<number> (?<!\d\ )[2-9]\d?(?=\ \d/\d-[\w-]+\ \w+s\b)   # before a plural, "2 1/4-ounce packs" has two
                | {NUMBER})
    | (?P<other> (?<=\d)x(?=\d) | \b[A-Z]-\d\b | (?i:and/or) | {_WORD} | --? | \S) )""",
    re.VERBOSE,
)
_SIZE_COMPOUND = re.compile(r".+-(sized?|thin|length)|\w+-to-(medium|large)")
_QUALITY_COMPOUND = re.compile(
    r"[\w-]+-(\w+[^e]ed|free|style|cut|quality)|(low|high|reduced|part|full|no|non)-[\w-]+"
)
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed")
_AFTER_A_NUMBER = {"in": "LENGTH", "in.": "LENGTH", "#": "MEASURE", "by": "TIMES"}
_MARKS_OF_NO_MEANING = frozenset("®™†‡_'‘’“#<!")


class Tokens(NamedTuple):
    letters: str
    """The class of each token, as the grammar writes it."""
    spans: list[Span]

    def span_of(self, part: slice) -> Span:
        return self.spans[part.start][0], self.spans[part.stop - 1][1]


def lex(line: str, start: int, end: int) -> tuple[Tokens, list[Span]]:
    """Return the tokens outside brackets, and the span inside each pair of brackets."""
    letters, spans, asides = [], [], []
    depth = opened = 0
    for found in _TOKEN.finditer(line, start, end):
        kind = found.lastgroup or ""
        text = found[kind]
        if text in "([{":
            opened = opened if depth else found.end()
            depth += 1
        elif text in ")]}":
            if depth == 1:
                asides.append((opened, found.start()))
            depth = max(depth - 1, 0)
        elif not depth:
            special = _AFTER_A_NUMBER[text] if text in _AFTER_A_NUMBER and _follows_a_number(found) else None
            if special or text not in _MARKS_OF_NO_MEANING:
                letters.append(LETTERS[special] if special else _letter(text, kind == "number"))
                spans.append(found.span(kind))
    if depth:
        asides.append((opened, end))
    return Tokens("".join(letters), spans), asides


def _follows_a_number(token: re.Match[str]) -> bool:
    """But "#10" is the size of a can."""
    before, after = token.string[: token.start()].rstrip("-"), token.string[token.end() :]
    return before[-1:].isnumeric() and not (token[0].endswith("#") and after[:1].isdigit())


@lru_cache(maxsize=1 << 15)
def _letter(text: str, is_number: bool) -> str:
    if is_number:
        return LETTERS["OTHER" if value_of(text) is None else "NUMBER"]
    return LETTERS[_class_of(text)]


def _class_of(text: str) -> str:
    word = re.sub("[ ‐‑–]", "-", text.lower())
    if known := _CLASS_OF_WORD.get(word) or _CLASS_OF_WORD.get(word.rstrip(".")):
        return known
    if unit := find_unit(text):
        return "MEASURE" if unit.kind in ("mass", "volume") else unit.kind.upper()
    first, hyphen, rest = word.partition("-")
    if hyphen and first in ("inch", "cm"):  # inch-thick
        return "LENGTH"
    if _SIZE_COMPOUND.fullmatch(word):
        return "SIZE"
    is_qualified = _CLASS_OF_WORD.get(first) in ("ADVERB", "FRESH")
    if is_qualified and _CLASS_OF_WORD.get(rest) in ("DONE", "GROUND", "FILL"):  # finely-chopped
        return "DONE"
    if _QUALITY_COMPOUND.fullmatch(word):
        return "QUALITY"
    if _PARTICIPLE.fullmatch(word):
        return "PARTICIPLE"
    return "WORD" if any(map(str.isalnum, word)) else "OTHER"
