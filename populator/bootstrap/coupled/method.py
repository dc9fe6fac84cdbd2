"""One round: search, read, judge, and plan the next searches."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from populator.bootstrap.coupled import pair_queries
from populator.bootstrap.coupled.aliases import Aliases
from populator.bootstrap.coupled.belief import Belief
from populator.bootstrap.coupled.coupling import Learners
from populator.bootstrap.coupled.parts import check_parts
from populator.bootstrap.coupled.planner import Planner, Proposal
from populator.bootstrap.coupled.reader import Reader
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.pattern_files import patterns_for
from populator.bootstrap.settings import Settings
from populator.knowledge.records import Candidate, Grounds, PatternRecord
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.search.engine import Query, Searcher
from populator.text.names import fold

_FIRST_BATCH = 25
_BATCH_GROWTH = 0.45
_LEAST_YIELD = 0.04
"""Facts a request, under which searching is not worth it."""
_YIELD_PER_FACT = 1 / 4000
"""A large result raises that bar: 40 more requests should add a hundredth to it."""
_AMPLE_YIELD = 1.0
"""Facts a request that are always worth it."""
_WORTH_OF_ARGUMENT = 0.15
_SMALL_BATCH = 0.03
_STALL_AFTER = 600
_STALL_SHARE = 0.25


class CoupledMethod:
    def __init__(self, ontology: Ontology, searcher: Searcher, settings: Settings) -> None:
        without = check_parts(settings.without)
        reader = Reader(ontology, learns_boundaries="boundaries" not in without)
        planner = Planner(searcher.capabilities)
        self.shared = Shared(
            ontology, settings, without, reader, planner, patterns_for(ontology, settings.pattern_file)
        )
        self.learners = Learners(self.shared)
        self._searcher = searcher
        self._aliases = Aliases(reader)
        self._entries: dict[tuple[str, str, str], int] = {}
        self._progress: list[tuple[int, float, float]] = []
        """After each round: the requests, the sureness of the result, and the least yield worth a request."""
        self._rounds = self._small_batches = 0
        opening = [
            query for one in self.learners.relations.values() for query in pair_queries.opening_queries(one)
        ]
        opening += [query for one in self.learners.classes.values() for query in one.opening_queries()]
        self._plan = list(dict.fromkeys(opening))

    def switch_off(self, patterns: Mapping[str, Sequence[str]]) -> None:
        self.shared.switched_off = patterns

    def anchor_to(self, task: Ontology) -> None:
        for learner in self.learners.classes.values():
            learner.anchor_to(task)
        for relation in self.learners.relations.values():
            relation.anchor_to(task)

    def run_round(self, earlier: Sequence[Query]) -> str | None:
        shared, planner = self.shared, self.shared.planner
        if self._rounds:
            self.learners.release()
        self._rounds += 1
        asked = [query for query in earlier or self._plan if query not in planner.outcomes]
        for query, reply in self._searcher.ask(asked).items():
            planner.record(query, reply, shared.reader.add(len(planner.outcomes), query, reply))
        shared.reader.revise_boundaries()
        shared.refresh(self._aliases.canonical())
        self.learners.learn()
        if "aliases" not in shared.without:
            for learner in self.learners.classes.values():
                self._aliases.find(learner, self.learners.stakes(learner) > 0)
        self._plan = self._next_queries()
        self._small_batches += len(self._plan) < _SMALL_BATCH * len(planner.outcomes)
        if not shared.reader.pool.sentences and not self._plan:
            return "no search matched any text"
        if not self._plan or self._small_batches > 2 or self._has_stalled():
            return "no search that is left is expected to add much"
        return None

    def _has_stalled(self) -> bool:
        """Whether the later half of all requests, however promising, has added next to nothing."""
        requests, sureness, floor = self._progress[-1]
        before, earlier, _ = max(
            (one for one in self._progress if 2 * one[0] <= requests), default=self._progress[-1]
        )
        return requests - before >= _STALL_AFTER and sureness - earlier < _STALL_SHARE * floor * (
            requests - before
        )

    def _next_queries(self) -> list[Query]:
        shared, learners = self.shared, self.learners
        requests = len(shared.planner.outcomes)
        credit = np.zeros(requests)
        facts = sureness = 0.0
        proposals: list[Proposal] = []
        for name, relation in learners.relations.items():
            credit += relation.credit(requests)
            facts += np.count_nonzero(relation.belief.confidence > 0.5)
            sureness += relation.belief.sureness()
            proposals += pair_queries.proposals(relation, shared.given_patterns[name])
        for learner in learners.classes.values():
            members = np.count_nonzero(learner.belief.confidence > 0.5)
            pairs = [np.count_nonzero(one.belief.confidence > 0.5) for one, _ in learners.roles(learner)]
            # A class that serves a relation counts, as a whole, for a part of that relation.
            worth = _WORTH_OF_ARGUMENT * min((max(pairs) + 50) / (members + 1), 1) if pairs else 1.0
            credit += worth * learner.credit(requests)
            facts += worth * members
            sureness += worth * learner.belief.sureness()
            proposals += learner.proposals(worth, learners.stakes(learner))
        floor = max(_LEAST_YIELD, min(facts * _YIELD_PER_FACT, _AMPLE_YIELD))
        self._progress.append((requests, sureness, floor))
        return shared.planner.choose(
            proposals, credit, floor, limit=int(_FIRST_BATCH + _BATCH_GROWTH * requests)
        )

    def candidates(self) -> Iterator[Candidate]:
        self._entries = {}
        taken: set[tuple[str, str, str]] = set()
        for belief, entry, fact in self._named_entries():
            # Two terms can come out alike, as a plural does with and without a capital; the likelier stays.
            folded = (fold(fact[0]), fact[1], fold(fact[2]))
            if folded not in taken:
                taken.add(folded)
                self._entries[fact] = entry
                rejection = belief.rejection(entry, self.shared.settings.min_confidence)
                yield Candidate(*fact, belief.confidence.item(entry), belief.score.item(entry), rejection)

    def _named_entries(self) -> Iterator[tuple[Belief, int, tuple[str, str, str]]]:
        spelling = {learner: cache(learner.spelling) for learner in self.learners.classes.values()}
        for name, learner in self.learners.classes.items():
            for term in learner.belief.ranked():
                yield learner.belief, term, (spelling[learner](term), MEMBERSHIP, name)
        for name, relation in self.learners.relations.items():
            pairs = relation.belief.ranked()
            subjects = map(spelling[relation.domain], relation.matches.subjects[pairs].tolist())
            objects = map(spelling[relation.range], relation.matches.objects[pairs].tolist())
            for pair, subject, object_ in zip(pairs, subjects, objects, strict=True):
                yield relation.belief, pair, (subject, name, object_)

    def grounds(self, candidate: Candidate) -> Grounds:
        entry = self._entries[candidate.subject, candidate.predicate, candidate.object]
        if candidate.predicate == MEMBERSHIP:
            return self.learners.classes[candidate.object].grounds(entry)
        return self.learners.relations[candidate.predicate].grounds(entry)

    def patterns(self) -> Iterator[PatternRecord]:
        for relation in self.learners.relations.values():
            yield from relation.patterns()
        for learner in self.learners.classes.values():
            yield from learner.patterns()

    def unseen_seeds(self) -> list[str]:
        outcomes = self.shared.planner.outcomes
        seeds = dict.fromkeys(seed for one in self.shared.ontology.classes.values() for seed in one.instances)
        return [seed for seed in seeds if (outcome := outcomes.get(Query((seed,)))) and not outcome.sentences]
