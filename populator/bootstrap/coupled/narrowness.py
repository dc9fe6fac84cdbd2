"""Whether a relation is a narrow part of a broad association, as capitals are among a country's cities.

Where nothing in the ontology contradicts a wrong pattern, two things still can: the pairs that the seeds' own
names make with others, and the relation's keyword, which true pairs have in some of their sentences.
"""

import numpy as np

from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.precision import HOPE_WITH_KEYWORD, IMAGINED_ERRORS
from populator.bootstrap.coupled.profiles import usual
from populator.bootstrap.coupled.scoring import Signals
from populator.learning.arrays import Floats, max_by, sum_by, sum_of_others

_OFTEN = 8
_ENOUGH_TO_TELL = 3
_IMAGINED_PAIRS = 2


def beside_the_seeds(matches: Matches, seeds: Floats, typed: Floats) -> Signals:
    """Judge patterns only on the pairs that share a name with a seed: how many of those are seeds?"""
    pair, pattern = matches.entry_pair, matches.entry_pattern
    shares_a_name = np.any([np.isin(terms, terms[seeds > 0]) for terms in matches.sides], axis=0)
    reach = shares_a_name * np.maximum(typed, seeds)
    hope = HOPE_WITH_KEYWORD * matches.has_keyword[pattern]
    share = (sum_of_others(pattern, seeds[pair]) + hope) / (
        sum_of_others(pattern, reach[pair]) + IMAGINED_ERRORS + hope
    )
    best = max_by(pair, share, len(seeds))
    scale = max(float(np.median(best[seeds > 0])), 0.05) if seeds.any() else 1.0
    by_chance = min(share[matches.is_catch_all[pattern]].max(initial=0) / scale, 1.2)
    return {
        "best pattern beside the seeds": np.minimum(best / scale, 1.2),
        "seeds' best pattern": float(np.log(scale)),
        "a shared sentence, beside the seeds": float(np.log(0.02 + by_chance)),
    }


def keyword_rates(matches: Matches, seeds: Floats, typed: Floats, stated: Floats) -> Signals:
    """Compare the share of sentences with a keyword to the seeds'. `stated` is each entry's strength."""
    pair, pattern, pairs = matches.entry_pair, matches.entry_pattern, len(seeds)
    together, with_keyword = np.maximum(matches.together, 1), matches.together_with_keyword
    rate = with_keyword / together
    base = usual(rate, typed * np.minimum(together, _ENOUGH_TO_TELL)) + 0.003
    of_seeds = (seeds @ rate + base) / (seeds.sum() + 1)

    # A pattern is tested on the sentences of its pairs that it does not match itself.
    elsewhere = together[pair] - np.bincount(matches.match_entry, minlength=len(pair))
    by_itself = sum_by(matches.match_entry, matches.link_has_keyword[matches.match_link], len(pair))
    weight = typed[pair] * np.minimum(elsewhere / _ENOUGH_TO_TELL, 1)
    found = weight * (with_keyword[pair] - by_itself) / np.maximum(elsewhere, 1)
    of_pattern = (sum_of_others(pattern, found) + _IMAGINED_PAIRS * base) / (
        sum_of_others(pattern, weight) + _IMAGINED_PAIRS
    )
    say = stated * stated * stated
    of_patterns = sum_by(pair, of_pattern * say, pairs) / (sum_by(pair, say, pairs) + 1e-6)
    frequent = typed * (together >= _OFTEN)
    return {
        "keyword rate": np.clip(np.log((with_keyword + 0.3) / (together * of_seeds + 0.3)), -3, 1.5),
        "keyword rate under its patterns": np.log(0.03 + np.minimum(of_patterns / of_seeds, 2)),
        "keyword rate of all pairs": float(np.log(base / of_seeds)),
        "keyword rate of frequent pairs": float(
            np.log(0.03 + usual(np.minimum(rate / of_seeds, 1), frequent))
        ),
    }
