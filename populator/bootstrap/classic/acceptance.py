"""Acceptance by hit count."""

from collections.abc import Sequence
from statistics import median

from populator.bootstrap.classic.patterns import LABEL, PLURAL_LABEL, SUBJECT, as_phrase
from populator.bootstrap.classic.reading import Reader

_SHARE_OF_SEEDS_HITS = 0.05
"""Users choose famous seeds, so most true instances have far fewer hits."""


def count_hits(
    reader: Reader, patterns: Sequence[str], label: str, plural_label: str, terms: Sequence[str]
) -> dict[str, int]:
    """Sum each term's hits over the acceptance phrases. A term that the budget cuts short is left out."""
    labels = {LABEL: label, PLURAL_LABEL: plural_label}
    phrases = {
        term: list(
            dict.fromkeys(as_phrase(pattern.split(), labels | {SUBJECT: term}) for pattern in patterns)
        )
        for term in terms
    }
    hits = reader.count([phrase for of_term in phrases.values() for phrase in of_term])
    return {
        term: sum(hits[phrase] for phrase in of_term)
        for term, of_term in phrases.items()
        if all(phrase in hits for phrase in of_term)
    }


def derive_threshold(hits_of_seeds: Sequence[int]) -> float:
    """Scale the threshold to the engine. It is never below one hit."""
    return max(1, int(_SHARE_OF_SEEDS_HITS * median(hits_of_seeds or [0])))


def confidence(hits: float, threshold: float) -> float:
    """Map hits to 0..1, with one half at the threshold. It ranks terms and is not a probability."""
    return hits / (hits + threshold) if threshold else (hits + 1) / (hits + 2)
