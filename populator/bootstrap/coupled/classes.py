"""Growing one class."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from populator.bootstrap.coupled.belief import REPORTED_FROM, Belief, exemplars_among, trusted
from populator.bootstrap.coupled.checks import Checks
from populator.bootstrap.coupled.evidence import MembershipEvidence
from populator.bootstrap.coupled.finder import NUMBER, forms_of
from populator.bootstrap.coupled.membership import MembershipSignals
from populator.bootstrap.coupled.numbers import Magnitudes
from populator.bootstrap.coupled.planner import Proposal
from populator.bootstrap.coupled.profiles import usual
from populator.bootstrap.coupled.qualifiers import Qualifiers
from populator.bootstrap.coupled.scoring import Signals, scorer
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.survey import Survey
from populator.bootstrap.passes import FilterPasses
from populator.knowledge.records import Grounds, PatternRecord
from populator.learning.arrays import Floats, Ints, Mask, first_by, padded, strongest, sum_by
from populator.ontology.model import Ontology
from populator.search.engine import Query

_OPENING_PHRASES = ("{class} such as", "and other {class}", "{class} including", "is a {class}", "{class}")
_OPENING_SEEDS = 8
_PROPOSED_TERMS = 1500
# The power to which a confidence is raised before it teaches. The second step hears only the surest members,
# or a larger class that merely looks alike would outvote the seeds.
_CAUTION = {1: 8, 2: 2}
_NO_DRIFT: Signals = {
    "by the seeds alone": 0.0,
    "contexts like the seeds'": 0.0,
    "members, by the seeds alone": 1.0,
    "members gained": 0.0,
}


class ClassLearner:
    def __init__(self, shared: Shared, name: str) -> None:
        ontology, terms = shared.ontology, shared.reader.terms
        self._shared = shared
        self.name = name
        self.definition = ontology.classes[name]
        family = [ontology.classes[below] for below in ontology.descendants(name)]
        seeds = [seed for a_class in family for seed in a_class.instances]
        self.seeds: Ints = np.array(list(dict.fromkeys(map(terms.add_seed, seeds))), int)
        relatives = [seed for above in ontology.ancestors(name) for seed in ontology.classes[above].instances]
        self.forms = forms_of(seeds or relatives)
        self._labels = list(dict.fromkeys(label for a_class in family for label in a_class.labels))
        self._label_terms = [terms.number(label) for label in self._labels]
        self._counterexamples = [terms.number(name) for name in self.definition.counterexamples]
        self._passes = FilterPasses(ontology, name, shared.settings.passes)
        self._verdicts_of_passes: dict[int, str | None] = {}
        self.checks = Checks(shared, self.forms, self.definition.labels[0])
        self._qualifiers = Qualifiers(shared, [] if "qualifiers" in shared.without else self._labels)
        self._magnitudes = Magnitudes() if self.forms == NUMBER else None
        self.belief = Belief(np.zeros(len(terms)), self.seeds)
        self._exemplars = self.seeds
        self.fit: Floats = np.zeros(0)
        self._is_argument = any(name in (one.domain, one.range) for one in ontology.relations.values())

    def anchor_to(self, task: Ontology) -> None:
        names = (seed for below in task.descendants(self.name) for seed in task.classes[below].instances)
        is_given = np.isin(self.seeds, list(map(self._shared.reader.terms.number, names)))
        given_first = self.seeds[np.argsort(~is_given, kind="stable")]
        self._exemplars = given_first[: exemplars_among(len(self.seeds), is_given.sum())]

    def release(self) -> None:
        del self.survey, self._measures, self.signals, self._by_the_seeds, self._evidence

    def observe(self, survey: Survey) -> None:
        """Take in a new round's pool. All but the seeds is forgotten, so no early mistake lives on."""
        size = len(survey.mention_count)
        self.survey = survey
        self._measures = MembershipSignals(self._shared, survey, self.name, self._labels, self._exemplars)
        self.checks.collect(size)
        self.previous_confidence = padded(self.belief.confidence, size)
        self.previous_fit = padded(self.fit, size)
        self.belief = Belief(np.zeros(size), self.seeds)
        self.members = Belief(np.zeros(size), self._exemplars).confidence
        """The weight with which each term teaches."""
        self._qualified = self._qualifiers.signals(survey.rows, self.members)
        self._evidence: MembershipEvidence | None = None

    def promote(self, step: int, as_argument: Floats) -> None:
        """Learn next from what is now believed, and from the arguments of believed pairs."""
        self.members = trusted(np.maximum(self.belief.confidence, as_argument * self.fit)) ** _CAUTION[step]

    def measure(self, step: int, rivals: Floats) -> None:
        """Measure every term against the members as they stand, and against those of disjoint classes."""
        rivals = rivals.copy()
        rivals[self._counterexamples] = 1
        self.signals: Signals = self._measures.measure(self.members, rivals) | self._qualified
        self.uniformity = 1.0 if self._magnitudes else self._measures.uniformity
        if "checks" not in self._shared.without:
            self.signals |= self.checks.signals(self.members)
        self.signals |= {"first step": float(step == 0), "is argument": float(self._is_argument)}
        self.signals |= self._drift() if step else _NO_DRIFT

    def _drift(self) -> Signals:
        """Keep in view what the seeds alone said, so that a class cannot wander away from them."""
        score, contexts = self._by_the_seeds
        return {
            "by the seeds alone": np.log(score + 0.002),
            "contexts like the seeds'": contexts,
            "members, by the seeds alone": usual(score, self.members),
            "members gained": float(np.log((self.members.sum() + 3) / (score[score > 0.5].sum() + 3))),
        }

    def judge(self, step: int) -> None:
        is_possible = (self.survey.mention_count > 0) & (not self.definition.complete)
        is_possible[self._label_terms] = False
        is_labelled = is_possible & self._measures.labelling.is_well_labelled
        self.belief = Belief(scorer("class").probability(self.signals, is_possible), self.seeds, is_labelled)
        if step == 0:
            self._by_the_seeds = self.belief.score, self.signals.get("contexts like members'", 0.0)
        as_argument = (
            scorer("argument").probability(self.signals, self.survey.is_present) if self._is_argument else 0.0
        )
        self.fit = np.maximum(as_argument, self.belief.score)
        """How likely each term is a member, given that a relation's pattern puts it in this class's slot."""
        if self._magnitudes:
            by_size = self._magnitudes.fit(self._shared.reader.terms, self.seeds, len(self.fit))
            self.fit = np.maximum(self.fit, by_size)
        if self.definition.complete:
            self.belief.reject(~self.belief.is_seed, "complete class")
        given = self._shared.settings.threshold
        # A pair's pattern may speak for an argument that is seldom named with its class's label.
        derived = 0.0 if self._is_argument else self.checks.threshold(self.members)
        self._threshold = derived if given is None else given
        self.belief.reject(self.checks.hits < self._threshold, "hit count")
        self.apply_passes(np.append(self.belief.candidates(), self._counterexamples).astype(int))

    def apply_passes(self, terms: Ints) -> None:
        """Put terms through the counterexamples and the stopword and gazetteer passes."""
        verdicts = self._verdicts_of_passes
        for term in terms.tolist():
            if term not in verdicts:
                verdicts[term] = self._passes.rejection(self.spelling(term))
        failed: dict[str, list[int]] = {"counterexample": list(self._counterexamples)}
        for term in terms.tolist():
            if reason := verdicts[term]:
                failed.setdefault(reason, []).append(term)
        for reason, rejected in failed.items():
            self.belief.reject(self._among(rejected), reason)

    def require_counts(self, exempt: Mask) -> None:
        """A threshold that the user set is met only by a count, or by a pair that implies membership."""
        if self._shared.settings.threshold:
            self.belief.reject((self.checks.searched_with_label == 0) & ~exempt, "hit count")

    def _among(self, terms: list[int]) -> Mask:
        mask = np.zeros(len(self.members), bool)
        mask[terms] = True
        return mask

    def spelling(self, term: int) -> str:
        return self._shared.reader.terms.spelling(term, self.forms)

    def _support(self) -> tuple[Ints, Floats]:
        """Return the mentions that speak for membership, and how strongly: label patterns, then lists."""
        mentions, labelling = self._shared.mentions, self._measures.labelling
        listed, neighbour = self.survey.listed_with
        by_member = self.members[mentions.term[neighbour]]
        beside = np.flatnonzero(by_member)
        in_list = np.where(mentions.list_size[listed[beside]] > 2, 0.6, 0.3) * by_member[beside]
        return np.concatenate([labelling.rows, listed[beside]]), np.concatenate(
            [labelling.strength(), in_list]
        )

    def credit(self, requests: int) -> Floats:
        """Share out the facts believed so far among the requests that first supported them."""
        mentions, confidence = self._shared.mentions, self.belief.confidence
        rows, strength = self._support()
        rows = rows[strength >= 0.25]
        first = first_by(mentions.term[rows], mentions.request[rows], len(confidence))
        found = (first >= 0) & (confidence >= 0.2)
        return sum_by(first[found], confidence[found], requests)

    def opening_queries(self) -> list[Query]:
        seeds = [] if self.definition.complete else self.seeds[:_OPENING_SEEDS].tolist()
        queries = [
            query for seed in seeds for query in (self.checks.alone(seed), self.checks.with_label(seed))
        ]
        return queries or [proposal.query for proposal in self._phrase_proposals()]

    def _phrase_proposals(self) -> Iterator[Proposal]:
        given = [text.replace("{classes}", "{class}") for text in self._shared.given_patterns[self.name]]
        phrases = [side.strip() for text in given for side in text.split("{x}") if "{class}" in side]
        for phrase in dict.fromkeys([] if self.definition.complete else [*phrases, *_OPENING_PHRASES]):
            for label in self.definition.labels:
                if not any(mark in phrase.replace("{class}", "") for mark in ("{", "<", "...")):
                    yield Proposal(
                        Query((phrase.replace("{class}", label),)), (self.name, phrase, label), 1.0
                    )

    def proposals(self, worth: float, stakes: Floats) -> Iterator[Proposal]:
        """`worth` is what a member counts for, and `stakes` how many pairs hang on each term."""
        yield from self._phrase_proposals()
        if self.definition.complete:
            return
        settings, checks = self._shared.settings, self.checks
        confidence = self.belief.confidence
        at_stake = worth * _doubt(confidence) + np.minimum(stakes, 3) * _doubt(self.fit)
        if "checks" in self._shared.without:
            at_stake[:] = 0
        if settings.threshold:
            at_stake = np.maximum(at_stake, self.belief.score >= max(settings.min_confidence, REPORTED_FROM))
        for term in strongest(worth * confidence + at_stake, 0.01, _PROPOSED_TERMS).tolist():
            promise, settles = float(confidence[term]), float(at_stake[term])
            yield Proposal(checks.with_label(term), (self.name, 0), promise, settles)
            yield Proposal(checks.alone(term), (self.name, "alone"), promise, 0.8 * settles)
            for query in checks.missing_counts(term):
                yield Proposal(query, "count", 0.0, settles)
            for place, label in enumerate(self.definition.labels[1:] if promise > 0.5 else (), 1):
                yield Proposal(Query((checks.phrase(term), label)), (self.name, place), promise)

    def patterns(self) -> Iterator[PatternRecord]:
        return self._measures.labelling.records()

    def grounds(self, term: int) -> Grounds:
        if self._evidence is None:
            self._evidence = MembershipEvidence(
                self._shared, self.survey, self._measures.labelling, *self._support()
            )
            self._reasons = scorer("class").reasons(self.signals, self.belief.candidates())
        counts = {
            "hits": self.checks.hits[term],
            "hits alone": self.checks.count[term],
            "threshold": self._threshold,
        }
        known = {name: float(value) for name, value in counts.items() if not np.isnan(value)}
        grounds = self._reasons.grounds(term, known, self._evidence.of(term))
        return replace(grounds, aliases=tuple(map(self.spelling, self._evidence.aliases.get(term, ()))))


def _doubt(probability: Floats) -> Floats:
    """Return the chance of deciding wrongly. Even a sure member is worth a look if requests are to spare."""
    return np.asarray(np.minimum(probability, 1.05 - probability))
