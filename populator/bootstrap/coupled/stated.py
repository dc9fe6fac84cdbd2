"""How far what the text says a term is agrees with a class: its own label against rival kinds."""

import numpy as np

from populator.bootstrap.coupled.mentions import Statements
from populator.learning.arrays import Floats, Mask, distinct, look_up, max_by, pack, sum_by, unpack

_SEED_VOUCHES = 0.6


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
        self.is_defined_as_own = sum_by(terms, says_own & defines, size) > 0
        self.definitions = sum_by(terms, defines, size)

        friendliness = self._friendliness(statements, len(is_own_kind), is_seed, is_present)
        by_sentence = max_by(sentence_of, np.where(is_own, 1.0, friendliness), len(sentences))
        self.agreement = sum_by(terms, by_sentence, size) / np.maximum(self.own + self.other, 1)
        """From 0 to 1: the share of a term's statements that name the class or a kind that goes with it."""
        self.best_definition = max_by(terms, by_sentence * defines, size)
        """The same for the definition that agrees best."""
        defining = statements.is_definition & is_present[statements.term]
        self._defined, self._kind = unpack(distinct(pack(statements.term, statements.kind)[defining]))
        self._kinds = len(is_own_kind)

    def uniformity(self, members: Floats) -> float:
        """Return how alike the members are defined: near 1 for rivers, low for people, who are much else."""
        weights = members**2 * (self.definitions > 0)
        return float((weights @ self.best_definition + 0.5) / (weights.sum() + 1))

    def largest_class(self, lookalikes: Floats) -> Floats:
        """Return for each term how many other lookalikes are defined as the commonest of its kinds."""
        return max_by(self._defined, self._among_mates(lookalikes), len(lookalikes))

    def least_believed_class(self, lookalikes: Floats, members: Floats) -> Floats:
        """Return for each term how far the most doubted of its kinds falls short of being all members."""
        mates = self._among_mates(lookalikes)
        doubt = (mates - self._among_mates(lookalikes * members)) / (mates + 1.5)
        return max_by(self._defined, doubt, len(members))

    def _among_mates(self, values: Floats) -> Floats:
        own = values[self._defined]
        return sum_by(self._kind, own, self._kinds)[self._kind] - own

    def _friendliness(self, statements: Statements, kinds: int, is_seed: Mask, is_present: Mask) -> Floats:
        """Return how well each statement's kind goes with the class, by the other terms that it defines:
        "republic" goes with "country" and "region" does not."""
        defining = statements.is_definition & is_present[statements.term]
        keys = pack(statements.term, statements.kind)
        definitions = distinct(keys[defining])
        holders, held = unpack(definitions)
        is_counted = look_up(definitions, keys) >= 0

        def among_others(holds: Mask) -> Floats:
            return sum_by(held, holds[holders], kinds)[statements.kind] - holds[statements.term] * is_counted

        # A term with a single definition cannot show which kinds go together.
        is_telling = self.is_defined_as_own | (self.definitions > 1)
        share = among_others(self.is_defined_as_own) / (among_others(is_telling) + 1)
        return np.minimum(1.2 * share + _SEED_VOUCHES * among_others(is_seed), 1)
