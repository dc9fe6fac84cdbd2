"""How a pair stands among the other pairs of its subject and of its object."""

import numpy as np

from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.profiles import usual
from populator.bootstrap.coupled.scoring import Signals
from populator.learning.arrays import Floats, Ints, Mask, max_by, max_of_others, sum_by

_WEIGHT_OF_SEED = 10


class Company:
    """One step's comparison."""

    def __init__(
        self, matches: Matches, is_seed: Mask, typed: Floats, best_pattern: Floats, pages: Floats
    ) -> None:
        """`pages` counts those that state each pair, each by its best pattern."""
        self._matches, self._typed = matches, typed
        self._merit = best_pattern * np.sqrt(typed)
        self._weight = pages * (typed + 0.01) + _WEIGHT_OF_SEED * is_seed

    def share_against_rivals(self, unique_sides: list[Ints]) -> Floats:
        shares = [
            (self._weight + 0.003) / (self._total(self._weight, terms) + 0.003) for terms in unique_sides
        ]
        return np.asarray(np.min([np.ones(len(self._weight)), *shares], axis=0))

    def rivals(self, unique_sides: list[Ints]) -> Signals:
        """Compare each pair with those that it excludes."""
        rivals = [max_of_others(terms, self._merit, self._matches.terms) for terms in unique_sides]
        rival = np.max(rivals, axis=0) if rivals else 0.0
        return {
            "better the other way round": self._behind_reverse(),
            "functional": float(bool(rivals)),
            "one to one": float(len(rivals) == 2),
            "rival pattern": rival,
            "better pattern than rivals": np.clip(5 * (self._merit - rival), -1, 1) if rivals else 0.0,
        }

    def siblings(self, members: Floats, seeds: Floats) -> Signals:
        """Compare each pair with those that share a name with it, which may all be right."""
        matches, typed = self._matches, self._typed
        company = matches.together * (typed + 0.02)
        shares = [np.log(company / (self._total(company, terms) + 1) + 0.02) for terms in matches.sides]
        behind = [
            np.maximum(5 * (self._merit - self._most(self._merit, terms)), -2) for terms in matches.sides
        ]
        if matches.symmetric:
            shares, behind = ([np.maximum(*both), np.minimum(*both)] for both in (shares, behind))
        partners = np.log1p(np.minimum(*(self._total(typed, terms) for terms in matches.sides)))
        values = np.log1p(np.maximum(self._total(members, matches.subjects) - members, 0))
        strongest = self._most(self._weight, matches.subjects)
        return {
            "sentences together": np.log1p(matches.together),
            "share of the subject's company": shares[0],
            "share of the object's company": shares[1],
            "seeds' larger share of company": usual(np.maximum(*shares), seeds),
            "seeds' smaller share of company": usual(np.minimum(*shares), seeds),
            "well-typed partners": partners,
            "seeds' well-typed partners": usual(partners, seeds),
            "subject's other values": values,
            "members' other values": usual(values, members),
            "against the subject's best pattern": behind[0],
            "against the object's best pattern": behind[1],
            "against the subject's best pair": np.log((self._weight + 0.1) / (strongest + 0.1)),
        }

    def _behind_reverse(self) -> Floats | float:
        if self._matches.symmetric:
            return 0.0
        reverse: Floats = np.append(self._merit, -1)[self._matches.reverse]
        return np.clip(5 * (reverse - self._merit) + 1, 0, 2)

    def _most(self, values: Floats, terms: Ints) -> Floats:
        return max_by(terms, values, self._matches.terms)[terms]

    def _total(self, values: Floats, terms: Ints) -> Floats:
        """Sum over the pairs that share a term."""
        matches = self._matches
        sides = matches.sides if matches.symmetric else (terms,)
        return sum_by(np.concatenate(sides), np.tile(values, len(sides)), matches.terms)[terms]
