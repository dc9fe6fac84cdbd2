"""The one tokeniser."""

import re

POSSESSIVES = frozenset({"'s", "’s", "'S", "’S"})

_TOKEN = re.compile(
    r"""
      [A-Za-z]++(?=[ ,;:)])                     # most words; spares them the alternatives below
    | \d+(?:[.,]\d+)+(?!\w)                     # 1,285.2
    | \d+(?=-\d)                                # the start of a range: 1756-1791
    | (?:[A-Za-z]\.){2,}                        # U.S.
    | \w[\w\u0300-\u036f]*+                     # a word, with any combining accents,
      (?:(?:[-&]|['’](?![sS]\b))\w[\w\u0300-\u036f]*+)*+    # Port-au-Prince, AT&T, d'Ivoire
      (?:[+\#]++(?!\w))?                        # C++, C#
    | ['’][sS]\b
    | \.{3}
    | \S
    """,
    re.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    """Split text into words, numbers, possessives and single marks, each as written."""
    return _TOKEN.findall(text)


def token_offsets(text: str) -> list[tuple[int, int]]:
    """Return where each token of `tokenize(text)` starts and ends."""
    return [match.span() for match in _TOKEN.finditer(text)]
