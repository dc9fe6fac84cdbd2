"""The signals that a pair belongs to a relation, each measured against the pairs believed so far."""

import numpy as np

from populator.bootstrap.coupled.assertions import Assertions
from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.precision import PatternPrecision
from populator.bootstrap.coupled.scoring import FAMILIARITY, Signals
from populator.learning.arrays import (
    Floats,
    Ints,
    Mask,
    max_by,
    max_of_others,
    sum_by,
    weighted_median,
)

# These weigh more when there is no rival value to compare a pair with.
_UNRIVALLED = ("pattern lift", "keyword")
_WEIGHT_OF_SEED = 10


class PairSignals:
    """Built once a round for a relation, and asked at every step."""

    def __init__(
        self, matches: Matches, precision: PatternPrecision, assertions: Assertions | None, is_seed: Mask
    ) -> None:
        self._matches, self._precision = matches, precision
        self._assertions, self._is_seed = assertions, is_seed
        self.strength: Floats = np.zeros(len(matches.links))
        """How strongly each link states its pair."""
        self.is_asserted: Mask = np.ones(len(matches.links), bool)

    def measure(self, members: Floats, typed: Floats, mixed: float) -> Signals:
        """`typed` is how well each pair's names fit their classes; `mixed`, how varied those classes are."""
        matches, precision, pairs = self._matches, self._precision, len(members)
        precision.learn(members, typed, self.strength)
        counts = self._weigh_links(typed)
        self.best_pattern = best = max_by(matches.link_pair, self.strength, pairs)
        is_stated = max_by(matches.match_entry, counts[matches.match_link], len(matches.entry_pair))
        patterns = np.log(0.2 + sum_by(matches.entry_pair, (precision.of_entry * is_stated) ** 3, pairs))
        teachers = members > 0
        usual = weighted_median(patterns[teachers], members[teachers]) if teachers.any() else 0.0
        keyword = sum_by(matches.link_pair, matches.link_has_keyword * counts * (self.strength + 0.3), pairs)
        signals: Signals = {
            FAMILIARITY: np.minimum(np.log(np.maximum(matches.together, 1)) / 3.5, 1),
            "best pattern": best,
            "near-certain pattern": best**4,
            # Members of a mixed class, such as people, are hard to recognise, so a good pattern must do.
            "pattern in place of types": -(best**4) * np.log(typed + 0.05) * mixed,
            "patterns": patterns,
            # Where believed pairs have many patterns each, a pair with few is suspect.
            "patterns that are usual": np.full(pairs, usual),
            "pattern lift": max_by(matches.entry_pair, precision.believed_share * is_stated, pairs),
            "share of support": sum_by(matches.link_pair, self.strength**2, pairs) / (matches.together + 0.5),
            "keyword": np.minimum(np.log1p(keyword), 2),
            "argument types": np.log(typed + 0.003),
            "sure argument types": typed,
        }
        by_page = max_by(matches.link_page, self.strength, len(matches.page_pair))
        weight = (
            sum_by(matches.page_pair, by_page**3, pairs) * (typed + 0.01) + _WEIGHT_OF_SEED * self._is_seed
        )
        merit = best * np.sqrt(typed)
        self.share_against_rivals: Floats = np.ones(pairs)
        if precision.unique_sides:
            return signals | self._against_rivals(weight, merit)
        signals |= self._among_siblings(weight, merit, company=matches.together * (typed + 0.02))
        return (
            signals
            | {f"{name}, unrivalled": signals[name] for name in _UNRIVALLED}
            | {"unrivalled": np.ones(pairs)}
        )

    def _weigh_links(self, typed: Floats) -> Floats:
        """Set each link's strength, and return how far it counts at all."""
        matches, precision = self._matches, self._precision
        strength = matches.best_by_link(precision.of_entry)
        if self._assertions:
            matters = (strength >= 0.2) & (typed[matches.link_pair] >= 0.05)
            seed_support = strength * self._is_seed[matches.link_pair]
            self.is_asserted = self._assertions.are_asserted(matches, matters, seed_support)
        # A contrary pattern overrules the others at its place, except those that name the relation.
        names_it = matches.has_keyword[matches.entry_pattern] * precision.of_entry * (1 - precision.contrary)
        spared = matches.best_by_link(names_it) / np.maximum(strength, 0.5)
        counts = self.is_asserted * np.maximum(1 - matches.best_by_link(precision.contrary), spared**2)
        self.strength = strength * counts
        return np.asarray(counts)

    def _against_rivals(self, weight: Floats, merit: Floats) -> Signals:
        """Compare each pair with those that it excludes."""
        sides = self._precision.unique_sides
        self.share_against_rivals = np.min(
            [(weight + 0.003) / (self._total(weight, terms) + 0.003) for terms in sides], axis=0
        )
        rival = np.max([max_of_others(terms, merit, self._matches.terms) for terms in sides], axis=0)
        return {
            "share against rivals": np.log(self.share_against_rivals + 0.01),
            "rival pattern": rival,
            "better pattern than rivals": np.clip(5 * (merit - rival), -1, 1),
        }

    def _among_siblings(self, weight: Floats, merit: Floats, company: Floats) -> Signals:
        """Compare each pair with the others of its subject, which may all be right."""
        matches, subjects = self._matches, self._matches.subjects
        sides = (subjects, matches.objects)[: 1 + matches.symmetric]
        share = np.max([company / (self._total(company, terms) + 1) for terms in sides], axis=0)
        best_weight, best_merit = (
            max_by(subjects, values, matches.terms)[subjects] for values in (weight, merit)
        )
        return {
            "against the subject's best pattern": np.maximum(5 * (merit - best_merit), -2),
            "share of company": np.log(share + 0.02),
            "against the subject's best": np.log((weight + 0.1) / (best_weight + 0.1)),
        }

    def _total(self, values: Floats, terms: Ints) -> Floats:
        """Sum over the pairs that share a term."""
        matches = self._matches
        sides = (matches.subjects, matches.objects) if matches.symmetric else (terms,)
        return sum_by(np.concatenate(sides), np.tile(values, len(sides)), matches.terms)[terms]
