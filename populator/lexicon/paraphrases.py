"""Grouping patterns that say the same thing in other words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from populator.lexicon.clauses import COPULAS, is_content_word, word_at
from populator.lexicon.factuality import unasserted
from populator.lexicon.lookup import find_senses
from populator.lexicon.stopwords import PREPOSITIONS
from populator.lexicon.taxonomy import parents
from populator.lexicon.wordnet import HYPONYM
from populator.lexicon.words import category, related_words

_SLOT = re.compile(r"\{([xy])(?::title)?\}")
_EXEMPLIFYING = re.compile(
    r"\b(?:such as|including|includes?|for example|for instance|e\.g\.|especially|notably)(?!\w)"
)
_POSSESSIVES = frozenset({"'s", "’s", "whose", "its", "his", "her", "their"})
_LINKS = PREPOSITIONS | {"other", "and", "or"}


class _Gist(NamedTuple):
    frame: tuple[object, ...]
    """What paraphrases must have in common apart from their keywords."""
    keywords: tuple[str, ...]


def group_patterns(patterns: Iterable[str]) -> list[list[str]]:
    """Group patterns, as a pattern file has them, in their order. Each joins the first one that it restates.

    Patterns restate each other when their keywords are related, the same slot plays the same part, and both
    assert, deny or plan.
    """
    groups: list[list[str]] = []
    # Each group's first pattern, under every word that a paraphrase's first keyword could be.
    leaders: dict[tuple[object, str], list[tuple[int, _Gist]]] = {}
    for pattern in dict.fromkeys(patterns):
        gist = _gist(pattern)
        candidates = leaders.get((gist.frame, word_at(gist.keywords, 0)), ())
        number = next((number for number, leader in candidates if _restates(gist, leader)), len(groups))
        if number == len(groups):
            groups.append([])
            words = frozenset().union(*map(_family, gist.keywords))
            for word in words or {""}:
                leaders.setdefault((gist.frame, word), []).append((number, gist))
        groups[number].append(pattern)
    return groups


@lru_cache(maxsize=1 << 12)
def _family(word: str) -> frozenset[str]:
    """Related words, and theirs: "author" reaches "wrote" through "writer"."""
    return frozenset().union(*map(related_words, related_words(word)))


def _restates(one: _Gist, other: _Gist) -> bool:
    def covers(leader: Sequence[str], follower: Sequence[str]) -> bool:
        return all(any(a in _family(b) or b in _family(a) for a in leader) for b in follower)

    return covers(one.keywords, other.keywords) and covers(other.keywords, one.keywords)


def _gist(pattern: str) -> _Gist:
    words = (
        _SLOT.sub(r"{\1}", _EXEMPLIFYING.sub("like", pattern.lower())).replace("{classes}", "{class}").split()
    )
    slots = [at for at, word in enumerate(words) if word in ("{x}", "{y}", "{class}")]
    keywords = [
        at
        for at, word in enumerate(words)
        if is_content_word(word) and not _is_redundant(word_at(words, at - 1), word)
    ]
    as_sentence = [word.strip("{}") for word in words]
    standing = unasserted(as_sentence, slots[0], slots[-1]) if slots else None
    if standing == "past":  # "former" and "formerly" have had their say
        keywords = [at for at in keywords if category(words[at]) not in ("adjective", "adverb")]
    order = tuple(words[at] for at in slots)
    if keywords and "{y}" in order:
        form: tuple[object, ...] = (_complement(words, keywords[0], slots),)
    else:
        # With so little to go on, the small words are the meaning.
        inner = words[slots[0] : slots[-1]] if len(slots) > 1 else words
        links = tuple("is" if word in COPULAS else word for word in inner if word in _LINKS | COPULAS)
        marks = tuple(word for word in inner if word not in ("^", "$") and not word.isalpha())
        form = (order, links or marks)
    return _Gist((standing, *form), tuple(words[at] for at in keywords))


@lru_cache(maxsize=1 << 12)
def _is_redundant(before: str, noun: str) -> bool:
    """Whether a noun only spells out what the one before it often is: "capital city"."""
    if not (is_content_word(before) and category(before) == category(noun) == "noun"):
        return False
    kinds = (kind for sense in find_senses(before, "noun") for kind in sense.linked(HYPONYM))
    general = find_senses(noun, "noun")
    return any(parent in general for kind in kinds for parent in parents(kind))


def _complement(words: Sequence[str], keyword: int, slots: Sequence[int]) -> str:
    """Return the slot that completes the keyword: {y} in "wrote {y}", "author of {y}", "{y} 's author"."""
    before = [words[at] for at in slots if at < keyword]
    following = next((at for at in slots if at > keyword), None)
    if following is None or (before and not _POSSESSIVES.isdisjoint(words[:keyword])):
        return before[-1]
    between = set(words[keyword + 1 : following])
    is_named = category(words[keyword]) == "noun" and word_at(words, keyword - 1) in ("the", "a", "an")
    is_subject = "by" in between or (
        between.isdisjoint(PREPOSITIONS) and (is_named or between & {",", *COPULAS})
    )
    return {"{x}": "{y}", "{y}": "{x}"}.get(words[following], "") if is_subject else words[following]
