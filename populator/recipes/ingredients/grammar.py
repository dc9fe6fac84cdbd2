"""The grammar of an ingredient line.

No rule is recursive, so each compiles to a regular expression over tokens, written one letter to a token.
"""

import re
from functools import lru_cache
from string import ascii_letters

from populator.recipes.ingredients.vocabulary import WORD_CLASSES

GRAMMAR = """
line       = <part>? <hedge>? (<quantity> <margin>? <each>? TIMES?)? <size>? <state>? <unit>? <further>?
             <packing>? <rival>? link <lead> <name> <tail>?
name_first = <lead> <name> (COLON | DASH | COMMA | SLASH | STOP+ | TIMES)? <hedge>?
             (?! range DASH LENGTH named) <quantity> <each>? <size>? <unit>? <further>? <packing>? <tail>?
loose      = <hedge>? <quantity> <each>? <size>? <unit> <further>? link <name=words> <tail>?
aside      = (REMARK | EACH)? <hedge>? <quantity> <each>? <size>? <unit> <further>? ANY*

part       = THE? (ADVERB | DONE | FRESH)* PART ((AND | COMMA | OR) (ADVERB | DONE)* PART)* (OF | FROM)
             (?= ABOUT? (NUMBER | ARTICLE))
           | ((WORD | PART) AND)? (WORD | PORTION) DONE? (FROM (?= NUMBER | ARTICLE) | OF (?= NUMBER))
hedge      = ABOUT (WORD? COLON | STOP)? | (ARTICLE? SHAPE? VAGUE){1,2} OF? | ARTICLE? FILL (?= NUMBER)
           | REMARK ANY{1,4} COLON
quantity   = range | ARTICLE
range      = NUMBER (DASH? (DASH | TO | OR | AND) DASH? NUMBER)?
margin     = OR VAGUE
amount     = range DASH? size? (MEASURE | LENGTH)
each       = (TIMES | DASH)? ((SIZE | SHAPE | DONE) COMMA?)? (range DASH? TIMES DASH?){0,2}
             amount (SLASH amount)*
size       = (ADVERB? (sizes | FILL) COMMA? | ADVERB? SHAPE (?= SIZE? (counted | MEASURE))){1,3}
sizes      = SIZE (DASH? (DASH | TO | OR) SIZE)?
state      = (FRESH | QUALITY | DONE) (?= PORTION OF? named)
unit       = (DASH | (COMMA | STOP) (?= MEASURE))? (MEASURE COMMA?? | LENGTH | counted)
counted    = CONTAINER | PORTION
further    = ((SLASH | OR | TO | DASH | COMMA? PLUS | AND | MINUS)? ABOUT? amount | SLASH range counted){1,4}
             COMMA??
packing    = DASH? SIZE? SHAPE? (CONTAINER | PORTION (?= OF | word))
rival      = (OR | SLASH) (range size? counted? | counted | sizes | VAGUE) | TO_TASTE
           | PLUS quantity counted | COMMA? ABOUT COMMA
link       = TIMES? EACH? (COLON | DASH | STOP)? (OF (THE | ARTICLE)?)?

lead       = (modifier ((COMMA | AND | OR){1,2} (?= modifier) | COMMA)?){0,6}
modifier   = ADVERB* (DONE | FILL) | ADVERB+ GROUND | FRESH (GROUND | DONE) | ADVERB? sizes | TEMPERATURE
           | PARTICIPLE (?= (COMMA | AND) (DONE | PARTICIPLE)) | CHOSEN | range DASH? LENGTH (counted OF?)?

name       = (qualities DASH? (COMMA | AND | OR){1,2}){0,4} start (joint? word){0,14} CONTAINER? choices?
qualities  = (QUALITY | FRESH | GROUND | SHAPE | SIZE | ADVERB | DONE | PARTICIPLE){1,3}
start      = word | (NUMBER | MEASURE | CONTAINER | VAGUE | THE | ARTICLE) DASH? word
word       = named | PORTION | SHAPE | adjective (?= adjective{0,4} (named | PORTION | MEASURE named))
adjective  = ADVERB | DONE | PARTICIPLE | SHAPE | SIZE | FILL | range DASH? LENGTH
named      = WORD | PART | QUALITY | FRESH | GROUND
joint      = (AND | OR) ARTICLE? | DASH OR | SLASH | OF THE? | WITH (?= QUALITY? WORD)
           | NUMBER | MEASURE | CONTAINER | ARTICLE | THE | VAGUE | TIMES
choices    = (COMMA named{0,2} WORD named?){1,4} COMMA? (OR | AND) word{1,4}
             (?= COMMA | REMARK | TO_TASTE | $)
words      = ((?! COMMA) ANY){0,8}? named{1,8}
tail       = ANY+
"""
"""Capitals are classes of tokens, `(?= ...)` and `(?! ...)` look ahead, and `<rule>` or
`<part=rule>` is a part to report."""

UNIT_CLASSES = ("MEASURE", "LENGTH", "CONTAINER", "PORTION")
_TOKEN_CLASSES = ("NUMBER", *UNIT_CLASSES, "PARTICIPLE", "WORD", "OTHER", *WORD_CLASSES)
LETTERS = dict(zip(_TOKEN_CLASSES, ascii_letters, strict=False))

_RULES = dict(re.findall(r"^(\w+) +=(.*(?:\n .*)*)", GRAMMAR, re.MULTILINE))


def _expanded(rule: str) -> str:
    def expand(symbol: re.Match[str]) -> str:
        part, name = symbol[2] or symbol[3], symbol[3]
        if name.isupper():
            return "." if name == "ANY" else LETTERS[name]
        return f"({f'?P<{part}>' if symbol[1] else '?:'}{_expanded(name)})"

    return re.sub(r"(<)?(?:([a-z]+)=)?([A-Za-z_]+)>?", expand, re.sub(r"\((?!\?)", "(?:", _RULES[rule]))


@lru_cache
def _compiled(rule: str) -> re.Pattern[str]:
    return re.compile(_expanded(rule), re.VERBOSE)


@lru_cache(maxsize=1 << 14)
def match(rule: str, letters: str) -> dict[str, slice] | None:
    """Return the tokens of each reported part that is there, or None if the tokens do not fit the rule."""
    found = _compiled(rule).fullmatch(letters)
    if found is None:
        return None
    return {part: slice(*found.span(part)) for part, text in found.groupdict().items() if text}
