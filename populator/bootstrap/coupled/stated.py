"""How far what the text says a term is agrees with a class: its own label against rival kinds."""

import numpy as np

from populator.bootstrap.coupled.arrays import Floats, Mask, max_by, pack, sum_by, unpack
from populator.bootstrap.coupled.mentions import Statements


class StatedKinds:
    """Counts of sentences, per term. They rest on the label and the seeds alone, so they cannot drift."""

    def __init__(self, statements: Statements, is_own_kind: Mask, is_seed: Mask, is_present: Mask) -> None:
        size = len(is_seed)
        sentences, sentence_of = np.unique(pack(statements.term, statements.sentence), return_inverse=True)
        terms = unpack(sentences)[0]
        is_own = is_own_kind[statements.kind]
        says_own = sum_by(sentence_of, is_own, len(sentences)) > 0
        defines = sum_by(sentence_of, statements.is_definition, len(sentences)) > 0
        self.own = sum_by(terms, says_own, size)
        self.other = sum_by(terms, ~says_own, size)
        self.defined_as_own = sum_by(terms, says_own & defines, size)
        self.definitions = sum_by(terms, defines, size)

        friendliness = self._friendliness(statements, len(is_own_kind), is_seed, is_present)
        by_sentence = max_by(sentence_of, np.where(is_own, 1.0, friendliness), len(sentences))
        self.agreement = np.minimum(
            1.3 * sum_by(terms, by_sentence, size) / np.maximum(self.own + self.other, 1), 1
        )
        """From 0 to 1: the share of a term's statements that name the class or a kind that goes with it."""

    def _friendliness(self, statements: Statements, kinds: int, is_seed: Mask, is_present: Mask) -> Floats:
        """How often other terms of each statement's kind bear the label too: high for "republic" among
        countries, low for "region"."""
        is_one = np.where(is_seed, 3.0, self.own / (self.own + 0.2 * self.other + 0.2))
        # A term with one statement cannot show which kinds go together.
        weight = np.clip((self.own + self.other - 1) / 3, 0, 1) * is_present
        holders, held = unpack(np.unique(pack(statements.term, statements.kind)))
        good, total = (sum_by(held, values[holders], kinds) for values in (is_one * weight, weight))
        term, kind = statements.term, statements.kind
        others = np.maximum(good[kind] - is_one[term] * weight[term], 0)
        return np.minimum(1.2 * others / (total[kind] - weight[term] + 1), 1)
