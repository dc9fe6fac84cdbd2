"""LP2's covering algorithm: take an example that no rule covers, and keep its best generalisations.

The window around the example is its most specific rule. Subsets of the window's conditions are searched
from the general to the specific, with a beam. Which places meet a condition is held as a row of bits.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from populator.learning.arrays import Ints, Mask
from populator.rules.corpus import ATTRIBUTES, Corpus
from populator.rules.patterns import Condition

Bits = NDArray[np.uint64]

_SURFACE = ("word", "case", "line", "space")
_BEAM = 3
_MAX_CONDITIONS = 4
_CACHED_BITS = 1 << 29
# The surest rule is judged as if it had made this many more errors.
_CAUTION = 4


class Generalisation(NamedTuple):
    conditions: tuple[Condition, ...]
    support: int
    error: float

    @property
    def sureness(self) -> float:
        return self.support / (self.support / (1 - self.error) + _CAUTION)


class Demands(NamedTuple):
    min_support: int
    max_error: float
    redundancy: int
    """A rule is dropped if this many surer ones cover each of its examples."""
    max_seeds: int = 150
    """Examples are taken in a random order, so the rules for all common cases come long before this."""
    context_only: bool = False
    """Look only at the wording and layout outside the span."""


class Windows:
    """The windows around some places, in which rules are sought and counted."""

    def __init__(self, corpus: Corpus, places: Ints, closing: bool, width: int) -> None:
        self.places = places
        self._corpus = corpus
        # Ties go to the earlier slot: context before content, the nearer token, the more general attribute.
        offsets = sorted(range(-width, width), key=lambda at: ((at < 0) == closing, abs(at + 0.5)))
        self._slots = [
            (offset, name)
            for offset in offsets
            for name in ATTRIBUTES
            if offset in (-1, 0) or name not in ("line", "space", "meaning", "lemma")
        ]
        self._is_context = np.array([(at < 0) != closing and name in _SURFACE for at, name in self._slots])
        codes = {name: column.codes.astype(np.int32) for name, column in corpus.columns.items()}
        self._codes = np.stack([codes[name][places + offset] for offset, name in self._slots])
        self._meeting = lru_cache(_CACHED_BITS // (len(places) + 1000))(self._find_meeting)

    def induce(self, right: Ints, demands: Demands) -> list[Generalisation]:
        """Return rules that hold at the `right` places, and at few of the others."""
        examples = self._codes[:, np.isin(self.places, right)]
        pending = np.ones(examples.shape[1], bool)
        found: dict[Generalisation, Mask] = {}
        order = np.random.default_rng(0).permutation(len(pending)).tolist()
        for seed in islice((seed for seed in order if pending[seed]), demands.max_seeds):
            window = examples[:, seed]
            agrees = examples == window[:, None]
            if demands.context_only:
                agrees[~self._is_context] = False
            for slots, support, firings in self._search(window, agrees, demands):
                conditions = tuple(sorted(self._condition(slot, window[slot]) for slot in slots))
                covered = agrees[slots].all(axis=0)
                rule = Generalisation(conditions, support, round(1 - support / firings, 3))
                if firings < 2 * support:
                    pending &= ~covered
                found[rule] = covered
        return list(_without_subsumed(found, demands.redundancy))

    def _search(
        self, window: NDArray[np.int32], agrees: Mask, demands: Demands
    ) -> Iterator[tuple[list[int], int, int]]:
        """Yield the slots, support and firings of the surest rule, and of the widest that will do."""
        usable = np.flatnonzero(agrees.sum(axis=1) >= demands.min_support)
        if not len(usable):
            return
        meeting = np.stack(
            [self._meeting(*pair) for pair in zip(usable.tolist(), window[usable].tolist(), strict=True)]
        )
        tried = list(_beam_search(_packed(agrees[usable]), meeting, agrees.shape[1] / len(self.places)))
        support, firings = (np.concatenate([step[part] for step in tried]) for part in (1, 2))
        allowed = (support >= demands.min_support) & (support >= (1 - demands.max_error) * firings)
        if not allowed.any():
            return
        surest = support / (firings + _CAUTION)
        widest = support * support / np.maximum(firings, 1)
        for best in dict.fromkeys(int((merit * allowed).argmax()) for merit in (surest, widest)):
            step, added = divmod(best, len(usable))
            yield usable[[*tried[step][0], added]].tolist(), int(support[best]), int(firings[best])

    def _find_meeting(self, slot: int, code: int) -> Bits:
        return _packed(self._codes[slot] == code)

    def _condition(self, slot: int, code: int) -> Condition:
        offset, name = self._slots[slot]
        return Condition(offset, name, self._corpus.columns[name].values[code])


def _without_subsumed(found: dict[Generalisation, Mask], redundancy: int) -> Iterator[Generalisation]:
    known = np.zeros(1, int)
    for rule, covered in sorted(found.items(), key=lambda pair: -pair[0].sureness):
        if (covered & (known < redundancy)).any():
            known = known + covered
            yield rule


def _beam_search(right: Bits, meeting: Bits, prior: float) -> Iterator[tuple[tuple[int, ...], Ints, Ints]]:
    """Yield sets of conditions, each with the support and the firings that one more condition would give.

    `right` and `meeting` have a row for each condition: the examples, and all the places, that meet it.
    """
    beam: list[tuple[int, ...]] = [()]
    seen = set()
    for _ in range(_MAX_CONDITIONS):
        support = np.array([_count_with_each(right, chosen) for chosen in beam])
        firings = np.array([_count_with_each(meeting, chosen) for chosen in beam])
        yield from zip(beam, support, firings, strict=True)
        # FOIL's gain. A rule without errors cannot be improved.
        gain = np.sqrt(support) * np.log((support + 1e-9) / (firings + 1) / prior) * (firings > support)
        parents, beam = beam, []
        for best in np.argsort(-gain, axis=None, kind="stable").tolist():
            parent, added = divmod(best, len(right))
            if len(beam) == _BEAM or not gain[parent, added]:
                break
            # Equal counts nearly always mean the same places, as with a word and its lemma.
            if (counts := (support[parent, added], firings[parent, added])) not in seen:
                seen.add(counts)
                beam.append((*parents[parent], added))
        if not beam:
            return


def _count_with_each(rows: Bits, chosen: tuple[int, ...]) -> Ints:
    if chosen:
        common = np.bitwise_and.reduce(rows[list(chosen)])
        filled = common.nonzero()[0]
        rows = rows.take(filled, axis=1) & common[filled] if 3 * len(filled) < len(common) else rows & common
    counts: Ints = np.bitwise_count(rows).sum(axis=1, dtype=np.uint32).astype(np.intp)
    return counts


def _packed(flags: Mask) -> Bits:
    packed = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64) * 8), np.uint8)
    packed[..., : -(-flags.shape[-1] // 8)] = np.packbits(flags, axis=-1)
    return packed.view(np.uint64)
