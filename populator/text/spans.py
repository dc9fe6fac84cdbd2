"""Where names start and end in a sentence.

A sentence is first written as a *shape*: one letter a token. Names and lists are then regular expressions
over that string, which keeps the grammar short and fast.

    C capitalised word    S capitalised stopword    p particle (de, van)    9 number
    n noun    a adjective    b adjective or noun    v verb or noun    x any other word
    t article    i preposition    & and, or    s any other stopword    ' possessive
    " quotation mark    , ; : ( ) . themselves    - any other mark
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from populator.text.tokens import POSSESSIVES

Span = tuple[int, int]

_PARTICLES = frozenset(
    "al bin da das de del della den der des di dos du el es ibn la las le los van von y".split()
)
_MARKS = (
    {mark: mark for mark in ",;:()."}
    | dict.fromkeys('"“”«»', '"')
    | dict.fromkeys(POSSESSIVES, "'")
    | dict.fromkeys(("and", "or", "&"), "&")
    | dict.fromkeys(("a", "an", "the"), "t")
    | dict.fromkeys(_PARTICLES, "p")
)

# A stopword that opens a sentence is capitalised for that reason alone. A possessive that owns nothing
# ("Molly's, Taco Town and ...") is part of the name.
CAPITALISED = r"""(?:C|(?<=[^":.-])S)(?:[CS]|\.C|pp?C)*(?:'(?![CSnabvx9"]))?"""
QUOTED_TITLE = r"""(?<=")[CS][CSti&'9]{1,8}C(?=[,.]?")"""
NUMBER = "9"
# A word that is usually a verb counts as a noun where no verb can stand: "tin and lead", "the drum".
LOWER_CASE = r"(?:C')?(?:(?<=[t,&i(])v(?=[nb]))?[abn]*(?:[bn]|(?<=[t,&iab(])v|(?<=n)v(?=[,.)]))"

_CAPITALISED = re.compile(CAPITALISED)


def letter_by_form(token: str) -> str | None:
    """Return the shape letter that a token's spelling settles, or None for an ordinary lower-case word."""
    if token in _MARKS:
        return _MARKS[token]
    if not token[0].isalnum():
        return "-"
    if token[0].isdigit() and not any(map(str.isupper, token)):
        return "x" if any(map(str.isalpha, token)) else "9"
    # Scripts without case count as capitalised, and so do "d'Ivoire" and "iPod".
    return None if token.islower() else "C"


def capitalised_spans(shape: str) -> list[Span]:
    """Return the longest runs of capitalised words, given the sentence's shape."""
    return [match.span() for match in _CAPITALISED.finditer(shape)]


class Trie:
    """Known names, each a sequence of words, to be found in sentences."""

    def __init__(self, names: Iterable[Sequence[str]] = ()) -> None:
        self._root: dict[str | None, Any] = {}
        for name in names:
            self.add(name)

    def add(self, name: Sequence[str]) -> None:
        self._node(name)[None] = True

    def discard(self, name: Sequence[str]) -> None:
        self._node(name).pop(None, None)

    def _node(self, name: Sequence[str]) -> dict[str | None, Any]:
        node = self._root
        for word in name:
            node = node.setdefault(word, {})
        return node

    def find(self, words: Sequence[str]) -> Iterator[Span]:
        """Yield the longest name at each place, left to right and without overlaps."""
        free_from = 0
        for start in [place for place, word in enumerate(words) if word in self._root]:
            if start < free_from:
                continue
            node, end = self._root, start
            for place in range(start, len(words)):
                if words[place] not in node:
                    break
                node = node[words[place]]
                if None in node:
                    end = place + 1
            if end > start:
                free_from = end
                yield start, end
