"""Numbers as recipes spell them."""

import html
import re
import unicodedata
from functools import lru_cache

_WHOLES = dict(
    zip(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety""".split(),
        [*range(1, 20), *range(20, 100, 10)],
        strict=True,
    )
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}
_MULTIPLES = {"dozen": 12, "hundred": 100}

FRACTION_SIGNS = "¼-¾⅐-⅞"
"""For a character class."""

_SLASH = r"\ ?[/⁄∕]\ ?"
_FRACTION = rf"""(?: [{FRACTION_SIGNS}] | &frac\d\d;
    | [\d¹²³⁴-⁹]{{1,2}}{_SLASH}[\d₀-₉]{{1,2}}(?!\d)(?:(?:th|rd)s?\b)? )"""
_WHOLE_WORD = rf"(?:(?:{'|'.join(_WHOLES)})\b)"
_WHOLE_WORDS = rf"(?:(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[\ -])?{_WHOLE_WORD})"
_PART_WORD = rf"(?:(?:{'|'.join(_PARTS)})s?\b)"
_FRACTION_WORDS = rf"(?:(?:an?|{_WHOLE_WORD})[\ -]{_PART_WORD}|(?:half|quarter)\b)"

NUMBER = rf"""(?ix:
    (?: (?:\d{{1,3}}(?:\s?[-&+]\s?(?=1\ ?/|[23]/[348]|[57]/8)|-|\ and\ |\s*(?=[^\d\s])|\s+))?
        {_FRACTION}(?:\ (?:of\ )?an?\b)?                                # ½, 1 1/2, 1-1/2, 1/2 of a
      | [1-9]\d{{0,2}}(?:[,\u2009\u202f]\d{{3}}|\ 000)+(?!\d)           # 1,000, 1 000
      | \d{{1,9}}(?:[.,·]\d{{1,20}})? | \.\d{{1,9}}                     # 2, 1.5, 1,5, .5
      | (?=[aefhnoqst]) (?:
            (?:{_WHOLE_WORD}[\ -]and[\ -])?{_FRACTION_WORDS}(?:\ (?:of\ )?an?\b)?      # one and a half
          | {_WHOLE_WORDS}
          | (?:a\ )?dozen\b | a(?=\ hundred\b) )
    )
    (?:\ and\ a\ half\b)? (?:[\ -](?:dozen\b|hundred\b(?:\ (?:and\ )?{_WHOLE_WORDS})?))?
)"""
"""A pattern for one number, in digits or words."""

_PIECE = re.compile(r"\d+ ?/ ?\d+|\d*\.?\d+|[a-z]+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+")
_FRACTION_START = re.compile(f"(?<![¹²³⁴-⁹])(?=[{FRACTION_SIGNS}¹²³⁴-⁹])")
_LOST_SPACE = re.compile(r"^([1-9])(1/[2348]|2/3|3/[48])\b")  # nobody means eleven halves by 11/2
_PLAIN_MARKS = str.maketrans("⁄∕,·", "//..")


@lru_cache(maxsize=4096)
def value_of(number: str) -> float | None:
    """Return the value of text that `NUMBER` matches, or None if it divides by zero."""
    text = unicodedata.normalize("NFKC", _FRACTION_START.sub(" ", html.unescape(number))).lower()
    if _THOUSANDS.fullmatch(text):
        return float(re.sub("[, ]", "", text))
    total, last = 0.0, 0.0
    for piece in _PIECE.findall(_LOST_SPACE.sub(r"\1 \2", text.translate(_PLAIN_MARKS))):
        if piece == "and":
            total, last = total + last, 0.0
        elif piece.removesuffix("s") in _PARTS:
            last = (last or 1) / _PARTS[piece.removesuffix("s")]
        elif piece in _MULTIPLES:
            total, last = 0.0, (total + last or 1) * _MULTIPLES[piece]
        elif "/" in piece:
            above, below = map(int, piece.split("/"))
            if not below:
                return None
            last += above / below
        else:
            last += _WHOLES.get(piece, 0) if piece.isalpha() else float(piece)
    return total + last
