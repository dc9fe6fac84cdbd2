"""The classes and relations of a task, judged in the light of each other."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations

import numpy as np

from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.relations import RelationLearner
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.survey import Spellings, Survey, page_profiles
from populator.learning.arrays import Floats, Ints, max_by, sum_by

STEPS = 3


class Learners:
    def __init__(self, shared: Shared) -> None:
        ontology = shared.ontology
        self._shared = shared
        self.classes = {name: ClassLearner(shared, name) for name in ontology.classes}
        self.relations = {
            name: RelationLearner(shared, name, self.classes[relation.domain], self.classes[relation.range])
            for name, relation in ontology.relations.items()
        }
        self.spellings = Spellings(shared.reader.terms)
        self._disjoint = [
            (self.classes[one], self.classes[other])
            for one, other in combinations(ontology.classes, 2)
            if ontology.are_disjoint(one, other)
        ]

    def learn(self) -> None:
        """Judge the whole pool afresh: from the seeds, then from what each step before believed."""
        self._observe()
        for step in range(STEPS):
            self.take_step(step)
        self._reconcile()

    def release(self) -> None:
        """Free one round's tables, so that they and the next round's are never held together."""
        for learner in self.classes.values():
            learner.release()
        for relation in self.relations.values():
            relation.release()

    def _observe(self) -> None:
        forms = {learner.forms for learner in self.classes.values()}
        own_pages = page_profiles(self._shared)
        surveys = {form: Survey(self._shared, form, self.spellings, own_pages) for form in sorted(forms)}
        for learner in self.classes.values():
            learner.observe(surveys[learner.forms])

    def take_step(self, step: int) -> None:
        grows = step > 0 and "growth" not in self._shared.without
        for learner in self.classes.values() if grows else ():
            learner.promote(step, self._as_argument(learner))
        for learner in self.classes.values():
            learner.measure(step, self._rivals(learner))
        for learner in self.classes.values():
            learner.judge(step)
        self._apply_hierarchy()
        for learner in self.classes.values():
            learner.fit[learner.belief.is_rejected] = 0
        for relation in self.relations.values():
            if step == 0:
                relation.observe()
            elif grows:
                relation.promote()
            relation.measure()
        for relation in self.relations.values():
            relation.judge()

    def _rivals(self, learner: ClassLearner) -> Floats:
        """Return how far each term is a member of a class that is disjoint with this one."""
        others = [
            one.members for pair in self._disjoint if learner in pair for one in pair if one is not learner
        ]
        return reduce(np.maximum, others, np.zeros(len(learner.members)))

    def _reconcile(self) -> None:
        """Make the result consistent: an accepted pair's arguments are accepted members of their classes."""
        cut = self._shared.settings.min_confidence
        for learner in self.classes.values():
            implied = self._as_argument(learner)
            learner.belief.raise_to(implied * (implied >= cut))
            learner.require_counts(exempt=implied >= cut)
        self._apply_hierarchy()
        for relation in self.relations.values():
            relation.check_types()

    def _apply_hierarchy(self) -> None:
        ontology, cut = self._shared.ontology, self._shared.settings.min_confidence
        lineage = [
            (self.classes[name], self.classes[above])
            for name in self.classes
            for above in ontology.ancestors(name)[1:]
        ]
        for below, above in lineage:
            below.belief.reject(above.belief.is_rejected, "superclass")
        for below, above in lineage:
            above.belief.raise_to(below.belief.confidence)
        for one, other in self._disjoint:
            first, second = one.belief.confidence, other.belief.confidence
            one.belief.reject((second > first) & (second >= cut), "disjoint", ceiling=1 - second)
            other.belief.reject((first >= second) & (first >= cut), "disjoint", ceiling=1 - first)

    def roles(self, learner: ClassLearner) -> Iterator[tuple[RelationLearner, Ints]]:
        """Yield each relation that has the class on a side, with each pair's term on that side."""
        for relation in self.relations.values():
            yield from ((relation, terms) for side, terms, _ in relation.sides() if side is learner)

    def stakes(self, learner: ClassLearner) -> Floats:
        """Return for each term how many pairs would stand if it were surely a member."""
        stakes = np.zeros(len(learner.members))
        for relation, terms in self.roles(learner):
            best, share = relation.measures.best_pattern, relation.measures.share_against_rivals
            stakes += sum_by(terms, best**3 * (best > 0.4) * share, len(stakes))
        return stakes

    def _as_argument(self, learner: ClassLearner) -> Floats:
        size = len(learner.members)
        implied = [
            max_by(terms, relation.belief.confidence * ~relation.belief.is_rejected, size)
            for relation, terms in self.roles(learner)
        ]
        return reduce(np.maximum, implied, np.zeros(size))
