"""The signals that a pair belongs to a relation, each measured against the pairs believed so far."""

import re
from typing import NamedTuple

import numpy as np

from populator.bootstrap.coupled import narrowness
from populator.bootstrap.coupled.assertions import Assertions
from populator.bootstrap.coupled.company import Company
from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.precision import PatternPrecision
from populator.bootstrap.coupled.profiles import Profiles, relative, usual
from populator.bootstrap.coupled.scoring import Signals
from populator.learning.arrays import Floats, Ints, Mask, max_by, sum_by, sum_of_others

_RELATIVE = re.compile(r"\b(members|seeds|believed)\b")


class Arguments(NamedTuple):
    """What a class knows of the name that each pair has on its side."""

    fit: Floats
    membership: Floats
    mentions: Ints
    outer_words: Ints
    uniformity: float


class PairSignals:
    """Built once a round for a relation, and asked at every step."""

    def __init__(
        self,
        matches: Matches,
        precision: PatternPrecision,
        assertions: Assertions | None,
        is_seed: Mask,
        without: frozenset[str],
    ) -> None:
        self._matches, self._precision, self._without = matches, precision, without
        self._assertions, self._is_seed = assertions, is_seed
        self.strength: Floats = np.zeros(len(matches.links))
        """How strongly each link states its pair."""
        self.is_asserted: Mask = np.ones(len(matches.links), bool)
        self._exemplars: Floats | None = None
        """The first step's members: the task's own seeds, without the pairs that a curator confirmed."""
        self._by_the_seeds: Signals = {}
        """What the first step found. Later ones keep it in view, so that a relation cannot wander off."""

    def measure(self, members: Floats, subjects: Arguments, objects: Arguments) -> Signals:
        matches, precision, pairs = self._matches, self._precision, len(members)
        if self._exemplars is None:
            self._exemplars = members
        typed = subjects.fit * objects.fit
        precision.learn(members, typed, self.strength)
        counts = self._weigh_links(typed)
        self.best_pattern = max_by(matches.link_pair, self.strength, pairs)
        is_stated = max_by(matches.match_entry, counts[matches.match_link], len(matches.entry_pair))
        stated = precision.of_entry * is_stated
        by_page = max_by(matches.link_page, self.strength, len(matches.page_pair))
        pages = sum_by(matches.page_pair, by_page**3, pairs)
        company = Company(matches, self._is_seed, typed, self.best_pattern, pages)
        self.share_against_rivals = company.share_against_rivals(precision.unique_sides)
        keyword = sum_by(matches.link_pair, matches.link_has_keyword * counts * (self.strength + 0.3), pairs)
        shares_a_word = (subjects.outer_words == objects.outer_words).any(axis=1)
        signals: Signals = {
            "first step": float(not self._by_the_seeds),
            "believed pairs": float(np.log1p(members.sum())),
            "pattern lift": max_by(matches.entry_pair, precision.believed_share * is_stated, pairs),
            "pages": np.log(0.05 + pages),
            "pages of members": usual(np.log(0.05 + pages), members),
            "keyword": np.minimum(np.log1p(keyword), 2),
            "names share a word": shares_a_word * max(1 - 3 * usual(shares_a_word, self._exemplars), 0),
            "share against rivals": np.log(self.share_against_rivals + 0.01),
        }
        signals |= self._patterns(members, typed, stated) | _types(subjects, objects, matches.together)
        signals |= company.rivals(precision.unique_sides)
        if "company" not in self._without:
            signals |= company.siblings(members, self._exemplars)
        if not members @ matches.together:
            # With no sentence for any known pair, there is nothing to measure against.
            return {name: values for name, values in signals.items() if not _RELATIVE.search(name)}
        self._by_the_seeds = self._by_the_seeds or self._anchors(members, typed, stated)
        if (rates := self._by_the_seeds.get("keyword rate")) is not None:
            signals["keyword rate of members"] = usual(np.asarray(rates), members)
        return signals | self._by_the_seeds

    def _weigh_links(self, typed: Floats) -> Floats:
        """Set each link's strength, and return how far it counts at all."""
        matches, precision = self._matches, self._precision
        strength = matches.best_by_link(precision.of_entry)
        if self._assertions:
            matters = (strength >= 0.2) & (typed[matches.link_pair] >= 0.05)
            seed_support = strength * self._is_seed[matches.link_pair]
            self.is_asserted = self._assertions.are_asserted(matches, matters, seed_support)
        counts = self.is_asserted * 1.0
        if precision.unique_sides:
            # A contrary pattern overrules the others at its place, except those that name the relation.
            names_it = (
                matches.has_keyword[matches.entry_pattern] * precision.of_entry * (1 - precision.contrary)
            )
            spared = matches.best_by_link(names_it) / np.maximum(strength, 0.5)
            counts *= np.maximum(1 - matches.best_by_link(precision.contrary), spared**2)
        self.strength = strength * counts
        return counts

    def _patterns(self, members: Floats, typed: Floats, stated: Floats) -> Signals:
        """`stated` is how strongly each entry's pattern states its pair."""
        matches, pairs = self._matches, len(members)
        pair, pattern = matches.entry_pair, matches.entry_pattern
        patterns = np.log(0.2 + sum_by(pair, stated * stated * stated, pairs))
        share = sum_by(matches.link_pair, self.strength**2, pairs) / (matches.together + 0.5)
        # A pattern whose other matches are all well typed vouches for the types of this one.
        purity = sum_of_others(pattern, typed[pair]) / (np.bincount(pattern)[pattern] + 1)
        is_strong = self.best_pattern**8 * (self.best_pattern > 0.7)
        return {
            "best pattern": self.best_pattern,
            "best literal pattern": max_by(pair, stated * ~matches.has_gap[pattern], pairs),
            "best pattern that implies types": max_by(pair, stated * purity, pairs),
            "types under good patterns": float(np.log(0.02 + usual(typed, is_strong))),
            "patterns": patterns,
            "patterns of members": usual(patterns, members),
            "share of support": share,
            "members' share of support": usual(share, members),
        }

    def _anchors(self, seeds: Floats, typed: Floats, stated: Floats) -> Signals:
        matches = self._matches
        wording = Profiles(*matches.words_between(), len(seeds)).similarity(seeds)
        signals: Signals = {
            "worded like the seeds": relative(wording, seeds, 0.02),
            "best pattern, by the seeds": self.best_pattern,
        }
        if "narrowness" not in self._without:
            signals |= narrowness.beside_the_seeds(matches, seeds, typed)
            signals |= narrowness.keyword_rates(matches, seeds, typed, stated)
        return signals


def _types(subjects: Arguments, objects: Arguments, together: Ints) -> Signals:
    """Which side is in doubt makes no difference, so the signals speak of the weaker and the surer one."""
    is_subject_weaker = subjects.fit < objects.fit

    def weaker(of_subjects: Floats | Ints | float, of_objects: Floats | Ints | float) -> Floats:
        return np.where(is_subject_weaker, of_subjects, of_objects)

    rarer = np.maximum(np.minimum(subjects.mentions, objects.mentions), together)
    return {
        "argument types": subjects.fit * objects.fit,
        "weaker argument's type": np.log(weaker(subjects.fit, objects.fit) + 0.003),
        "weaker argument is sure": weaker(subjects.fit, objects.fit),
        "weaker argument as a member": np.log(weaker(subjects.membership, objects.membership) + 0.003),
        "weaker argument's mentions": np.log1p(weaker(subjects.mentions, objects.mentions)),
        "weaker argument's class is uniform": weaker(subjects.uniformity, objects.uniformity),
        "surer argument's mentions": np.log1p(weaker(objects.mentions, subjects.mentions)),
        "share of the rarer name's mentions": np.log((together + 0.1) / (rarer + 1)),
    }
