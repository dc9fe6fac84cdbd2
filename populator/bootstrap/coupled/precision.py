"""How precise each pattern of a relation is, with no labelled errors to go by.

The ontology supplies the errors: a second value under a functional relation, a reversed pair, a
counterexample. Without such a trait, a well-typed pair that is not believed counts as a fraction of one.
"""

import numpy as np

from populator.bootstrap.coupled.matches import Matches
from populator.learning.arrays import Floats, Ints, max_by, pack, sum_by

IMAGINED_ERRORS = 1.5
_HOPE_IF_GIVEN, HOPE_WITH_KEYWORD = 2.0, 0.7
_UNBELIEVED_AS_ERROR = 0.3
_OWN_FINDING = 0.3
_RIGHT_OUTWEIGHS = 20
_SURE_PAIR = 0.6


class PatternPrecision:
    def __init__(self, matches: Matches, unique_sides: list[Ints], counterexamples: Ints) -> None:
        """`unique_sides` holds the subjects under `functional`, the objects under `inverse_functional`."""
        self._matches, self._counterexamples = matches, counterexamples
        self.unique_sides = unique_sides
        self._same_term_and_pattern = [
            np.unique(pack(terms[matches.entry_pair], matches.entry_pattern), return_inverse=True)[1]
            for terms in unique_sides
        ]
        self._hope = np.where(matches.is_given, _HOPE_IF_GIVEN, HOPE_WITH_KEYWORD * matches.has_keyword)
        self.contrary: Floats = np.zeros(len(matches.entry_pair))
        """Per entry: how surely the pattern states another relation, as "born" does among years of death."""

    def learn(self, members: Floats, typed: Floats, link_strength: Floats) -> None:
        """Estimate from the believed pairs. A pair never vouches for the patterns that are to judge it.

        `link_strength` is what made each link count at the step before.
        """
        matches, patterns = self._matches, len(self._hope)
        pair, pattern = matches.entry_pair, matches.entry_pattern
        believed, wrong, reach = members[pair], self._errors(members, typed), np.maximum(typed, members)[pair]
        right = believed * self._independence(members, link_strength) if self.unique_sides else believed
        self.support, agreed, wrongs, reaches = (
            sum_by(pattern, values, patterns) for values in (believed, right, wrong, reach)
        )
        rights = agreed + self._hope
        other_rights = np.maximum(rights[pattern] - right, 0)
        precision = other_rights / (other_rights + wrongs[pattern] - wrong + IMAGINED_ERRORS)
        other_believed = np.maximum((self.support + self._hope)[pattern] - believed, 0)
        share = other_believed / ((reaches + self._hope)[pattern] - reach + IMAGINED_ERRORS)
        if self.unique_sides:
            # What the seeds have contradicted stays so, however many found pairs come to agree with it.
            self.contrary = np.maximum(self.contrary, self._contrary(rights))

        # While few pairs are known every estimate is low, so the believed pairs set the scale.
        def usual(values: Floats, floor: float) -> float:
            best = max_by(pair, values, len(members))[members > _SURE_PAIR]
            return max(float(np.quantile(best, 0.75)), floor) if len(best) else 1.0

        scale = min(usual(precision, 0.3) / 0.9, 1.0)
        self.of_pattern = np.minimum(rights / (rights + wrongs + IMAGINED_ERRORS) / scale, 0.98)
        self.of_entry = np.clip(precision / scale, 0, 0.98)
        self.believed_share = np.clip(share / usual(share, 0.1), 0, 1.2)
        """Per entry: how many of the pattern's other well-typed pairs are believed. This is its lift."""

    def _independence(self, members: Floats, link_strength: Floats) -> Floats:
        """Return how far each entry's pair is known from places that its pattern does not match.

        Only such a pair tests the pattern; one that it found by itself could never have disagreed.
        """
        matches = self._matches
        in_all = sum_by(matches.link_pair, link_strength**2, len(members))[matches.entry_pair]
        by_this = sum_by(matches.match_entry, link_strength[matches.match_link] ** 2, len(in_all))
        return np.where(members[matches.entry_pair] == 1, 1, np.clip(2 * (in_all - by_this), _OWN_FINDING, 1))

    def _contrary(self, rights: Floats) -> Floats:
        pattern = self._matches.entry_pattern
        conflicts = sum_by(pattern, self._conflict, len(rights))[pattern] - self._conflict
        says_something = ~self._matches.is_catch_all[pattern]
        return np.asarray(says_something * conflicts / (conflicts + _RIGHT_OUTWEIGHS * rights[pattern] + 2))

    def _errors(self, members: Floats, typed: Floats) -> Floats:
        """Return how far each entry counts as an error of its pattern."""
        matches, pair = self._matches, self._matches.entry_pair
        against, crowded = np.zeros(len(members)), np.zeros(len(pair))
        for terms, groups in zip(self.unique_sides, self._same_term_and_pattern, strict=True):
            against = np.maximum(
                against, np.minimum(sum_by(terms, members, matches.terms)[terms] - members, 1)
            )
            # A pattern that gives one term several values is wrong, whichever of them is right.
            values = sum_by(groups, typed[pair], len(pair))[groups]
            crowded = np.maximum(crowded, _UNBELIEVED_AS_ERROR * (1 - 1 / np.maximum(values, 1)))
        if not self.unique_sides:
            sides = (matches.subjects, matches.objects)[: 1 + matches.symmetric]
            is_studied = np.max([max_by(terms, members, matches.terms) for terms in sides], axis=0)
            against = _UNBELIEVED_AS_ERROR * np.max([is_studied[terms] for terms in sides], axis=0)
        if not matches.symmetric:
            against = np.maximum(against, np.pad(members, (0, 1))[matches.reverse])
        against[self._counterexamples] = 1
        self._conflict = (against * typed * (1 - members))[pair]
        # The type check deals with an ill-typed pair, so the pattern is hardly blamed for it.
        blame = np.maximum(against[pair], crowded) * np.maximum(typed, 0.05)[pair] + 0.003
        return np.asarray(blame * (1 - members[pair]))
