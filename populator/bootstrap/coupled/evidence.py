"""The sentences shown for a fact, strongest first."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from populator.bootstrap.coupled.labelling import Labelling
from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.precision import PatternPrecision
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.survey import Survey
from populator.knowledge.records import Evidence
from populator.learning.arrays import Floats, Ints, Mask, first_by, padded
from populator.text.tokens import token_offsets

_KEPT = 5
_LIST_PATTERN = "{member} , {x}"
# The members of a list are explained one after another, from the same sentence.
_token_offsets = lru_cache(maxsize=4096)(token_offsets)


class MembershipEvidence:
    """Label patterns and lists where there are any; failing that, the contexts in which the name stands."""

    def __init__(
        self, shared: Shared, survey: Survey, labelling: Labelling, supporting: Ints, strength: Floats
    ) -> None:
        """`supporting` holds the labelling's mentions, then those in lists."""
        self._shared, self._labelling, self._supporting = shared, labelling, len(supporting)
        self._rows = np.concatenate([supporting, survey.rows])
        terms = shared.mentions.term[self._rows]
        self._order = np.lexsort((-padded(strength, len(terms)), terms))
        self._starts = np.searchsorted(terms[self._order], np.arange(len(shared.canonical) + 1))
        self.aliases: dict[int, list[int]] = {}
        for alias in np.flatnonzero(shared.canonical != np.arange(len(shared.canonical))).tolist():
            self.aliases.setdefault(int(shared.canonical[alias]), []).append(alias)

    def of(self, term: int) -> list[Evidence]:
        places = self._order[self._starts[term] : self._starts[term + 1]][: 8 * _KEPT]
        chosen = _one_a_sentence(places.tolist(), self._shared.mentions.sentence[self._rows[places]])
        return list(map(self._evidence, chosen))

    def _evidence(self, place: int) -> Evidence:
        row = self._rows[place]
        if place >= len(self._labelling.rows):
            return _evidence(self._shared, row, None, _LIST_PATTERN if place < self._supporting else "")
        evidence = _evidence(self._shared, row, None, self._labelling.text(place))
        return replace(evidence, object_span=self._labelling.label_span(evidence))


class PairEvidence:
    def __init__(
        self, shared: Shared, matches: Matches, precision: PatternPrecision, strength: Floats, wanted: Mask
    ) -> None:
        """`strength` and `wanted` are per link."""
        self._shared, self._matches = shared, matches
        # Of two patterns that are about as precise, the better attested explains more.
        merit = precision.of_entry + 0.01 * np.log1p(precision.support)[matches.entry_pattern]
        merit *= np.where(matches.is_catch_all, 0.01, 1)[matches.entry_pattern]  # it explains least
        is_best = merit[matches.match_entry] >= matches.best_by_link(merit)[matches.match_link]
        best = first_by(matches.match_link[is_best], matches.match_pattern[is_best], len(matches.links))
        links = np.flatnonzero(wanted)
        self._links = links[np.lexsort((-strength[links], matches.link_pair[links]))]
        self._starts = np.searchsorted(matches.link_pair[self._links], np.arange(len(matches.keys) + 1))
        patterns, self._pattern = np.unique(best[self._links], return_inverse=True)
        self._texts = matches.texts(patterns)[0]

    def of(self, pair: int) -> list[Evidence]:
        matches, mentions = self._matches, self._shared.mentions
        places = np.arange(self._starts[pair], self._starts[pair + 1])[: 2 * _KEPT]
        found = []
        for place in _one_a_sentence(
            places.tolist(), mentions.sentence[matches.subject_rows[self._links[places]]]
        ):
            subject, object_ = (
                matches.subject_rows[self._links[place]],
                matches.object_rows[self._links[place]],
            )
            if matches.is_reversed[self._links[place]]:
                subject, object_ = object_, subject
            found.append(_evidence(self._shared, subject, object_, self._texts[self._pattern[place]]))
        return found


def _one_a_sentence(places: list[int], sentences: Ints) -> Iterable[int]:
    first: dict[int, int] = {}
    for place, sentence in zip(places, sentences.tolist(), strict=True):
        first.setdefault(sentence, place)
    return islice(first.values(), _KEPT)


def _evidence(shared: Shared, subject: int, object_: int | None, pattern: str) -> Evidence:
    """Turn one or two mentions in a sentence into evidence."""
    mentions = shared.mentions
    sentence = shared.reader.pool.sentences[mentions.sentence[subject]]
    offsets = _token_offsets(sentence.text)

    def span(row: int | None) -> tuple[int, int] | None:
        if row is None or mentions.is_title[row]:
            return None
        return offsets[mentions.start[row]][0], offsets[mentions.end[row] - 1][1]

    return Evidence(sentence.text, span(subject), span(object_), sentence.title, sentence.url, pattern)
