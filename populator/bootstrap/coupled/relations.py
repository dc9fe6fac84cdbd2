"""Growing one relation."""

from collections.abc import Iterator, Sequence

import numpy as np

from populator.bootstrap.coupled.adjectives import Adjectives
from populator.bootstrap.coupled.assertions import Assertions
from populator.bootstrap.coupled.belief import REPORTED_FROM, Belief, exemplars_among, trusted
from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.cooccurrences import Cooccurrences, Slot
from populator.bootstrap.coupled.evidence import PairEvidence
from populator.bootstrap.coupled.keywords import keyword_forms, keywords_of
from populator.bootstrap.coupled.matches import Matches, pair_keys
from populator.bootstrap.coupled.pair_signals import Arguments, PairSignals
from populator.bootstrap.coupled.patterns import PatternMaker
from populator.bootstrap.coupled.precision import PatternPrecision
from populator.bootstrap.coupled.scoring import Signals, scorer
from populator.bootstrap.coupled.state import Shared
from populator.knowledge.records import Grounds, PatternRecord
from populator.learning.arrays import (
    Floats,
    Ints,
    distinct,
    first_by,
    look_up,
    strongest,
    sum_by,
    unpack,
)
from populator.ontology.model import Ontology

_LIKELY = 0.3
_POSSIBLE = 0.012
_PATTERNS_SHOWN = 60


class RelationLearner:
    def __init__(self, shared: Shared, name: str, domain: ClassLearner, range_: ClassLearner) -> None:
        self._shared, self.name, self.domain, self.range = shared, name, domain, range_
        self.definition = relation = shared.ontology.relations[name]
        self.seed_terms = self._terms_of(relation.pairs)
        self._exemplars = len(relation.pairs)
        self._counterexamples = self._terms_of(relation.counterexamples)
        self.keywords = [] if "keywords" in shared.without else keywords_of(relation)
        self._keyword_forms = self.keywords if "synonyms" in shared.without else keyword_forms(self.keywords)
        self._given = [shared.reader.symbols.of_words(text.split()) for text in shared.given_patterns[name]]
        self._found = Cooccurrences(relation, domain.forms, range_.forms, "titles" not in shared.without)
        self._assertions = None if "factuality" in shared.without else Assertions(shared)
        self.adjectives = Adjectives(shared)
        is_unique = [relation.functional, relation.inverse_functional]
        if relation.symmetric:
            is_unique = [any(is_unique)] * 2
        self._is_unique = [side and "competition" not in shared.without for side in is_unique]
        self.believed_keys: Ints = np.zeros(0, np.int64)

    def anchor_to(self, task: Ontology) -> None:
        self._exemplars = exemplars_among(len(self.seed_terms), len(task.relations[self.name].pairs))

    def _terms_of(self, pairs: Sequence[tuple[str, str]]) -> Ints:
        number = self._shared.reader.terms.number
        return np.array([(number(subject), number(object_)) for subject, object_ in pairs], int).reshape(
            -1, 2
        )

    def _keys(self, subjects: Ints, objects: Ints) -> Ints:
        canonical = self._shared.canonical
        return pair_keys(canonical[subjects], canonical[objects], self.definition.symmetric)

    def sides(self) -> tuple[tuple[ClassLearner, Ints, bool], ...]:
        """For subjects, then objects: the class, each pair's term, and whether a term has only one pair."""
        return (
            (self.domain, self.matches.subjects, self._is_unique[0]),
            (self.range, self.matches.objects, self._is_unique[1]),
        )

    def release(self) -> None:
        del self.matches, self.precision, self.measures, self.signals, self._evidence

    def observe(self) -> None:
        """Take in a new round's pool. The last round's pairs say where to look, but vouch for nothing."""
        shared, symbols = self._shared, self._shared.reader.symbols
        keywords = symbols.among(self._keyword_forms)
        maker = PatternMaker(symbols, shared.mentions.symbols, keywords, "gaps" not in shared.without)
        seed_keys = self._keys(*self.seed_terms.T)
        known = distinct(np.append(self._keys(*unpack(self.believed_keys)), seed_keys))
        slots = self._slot(0, known, seed_keys), self._slot(1, known, seed_keys)
        self._found.extend(shared.mentions, maker, *slots)
        if switched_off := shared.switched_off_symbols(self.name):
            self._found.drop(list(map(maker.hash_of, switched_off)))
        given = np.array([maker.hash_of(symbols) for symbols in self._given], np.int32)
        self.matches = Matches(self._found, shared.mentions, maker, slots, known, given)
        self._seeds = look_up(self.matches.keys, seed_keys)
        refuted = look_up(self.matches.keys, self._keys(*self._counterexamples.T))
        self._refuted = refuted[refuted >= 0]
        unique_sides = [terms for _, terms, is_unique in self.sides() if is_unique]
        self.precision = PatternPrecision(self.matches, unique_sides, self._refuted)
        self.belief = Belief(np.zeros(len(self.matches.keys)), self._seeds)
        self.measures = PairSignals(
            self.matches, self.precision, self._assertions, self.belief.is_seed, shared.without
        )
        self._members = Belief(np.zeros(len(self.matches.keys)), self._seeds[: self._exemplars]).confidence
        self._evidence: PairEvidence | None = None

    def _slot(self, place: int, known: Ints, seed_keys: Ints) -> Slot:
        side = (self.domain, self.range)[place]
        confidence = np.maximum(side.previous_confidence, side.belief.confidence)
        is_likely = confidence >= _LIKELY
        is_likely[unpack(known)[place]] = True
        has_sure_value = np.zeros(len(confidence), bool)
        has_sure_value[unpack(seed_keys)[place]] = self._is_unique[place]
        is_possible = is_likely | (np.maximum(side.fit, side.previous_fit) >= _POSSIBLE)
        return Slot(self.adjectives.terms_for(confidence), is_likely, is_possible, has_sure_value)

    def promote(self) -> None:
        self._members = trusted(self.belief.confidence) ** 2

    def measure(self) -> None:
        sides = (
            Arguments(
                np.ones(len(terms)) if "types" in self._shared.without else side.fit[terms],
                side.belief.score[terms],
                side.survey.mention_count[terms],
                side.survey.outer_words[terms],
                side.uniformity,
            )
            for side, terms, _ in self.sides()
        )
        self.signals: Signals = self.measures.measure(self._members, *sides)

    def judge(self) -> None:
        score = scorer("relation").probability(self.signals, self.measures.best_pattern > 0)
        self.belief = Belief(score, self._seeds)
        self.belief.reject(np.isin(np.arange(len(self.matches.keys)), self._refuted), "counterexample")
        for side, terms, _ in self.sides():
            side.apply_passes(distinct(terms[self.belief.score >= REPORTED_FROM]))
        self.check_types()
        if any(self._is_unique):
            self._keep_one_value()
        self.believed_keys = self.matches.keys[self.belief.confidence >= 0.4]

    def check_types(self) -> None:
        for side, terms, _ in self.sides():
            self.belief.reject(side.belief.is_rejected[terms], "argument type")

    def _keep_one_value(self) -> None:
        """Of the pairs that share a term which may have only one, all but the most believed are rejected."""
        order = np.argsort(-self.belief.confidence, kind="stable")
        rank = np.argsort(order)
        size = len(self._shared.canonical)
        for (_, terms, is_unique), reason in zip(
            self.sides(), ("functional", "inverse functional"), strict=True
        ):
            if is_unique:
                standing = np.where(self.belief.is_rejected, len(rank) - 1, rank)
                sides = self.matches.sides if self.definition.symmetric else (terms,)
                best = first_by(np.concatenate(sides), np.tile(standing, len(sides)), size)[terms]
                winner = self.belief.confidence[order[best]]
                self.belief.reject(rank > best, reason, ceiling=np.minimum(1 - winner, winner))

    def credit(self, requests: int) -> Floats:
        """Share out the pairs believed so far among the requests that first supported them."""
        matches, confidence = self.matches, self.belief.confidence
        strong = self.measures.strength >= 0.7 * self.measures.best_pattern[matches.link_pair]
        asked = self._shared.mentions.request[matches.subject_rows[strong]]
        first = first_by(matches.link_pair[strong], asked, len(confidence))
        found = (first >= 0) & (confidence >= 0.2)
        return sum_by(first[found], confidence[found], requests)

    def patterns(self) -> Iterator[PatternRecord]:
        support, precision = self.precision.support, self.precision.of_pattern
        score = support * precision**3 * ~self.matches.is_catch_all
        top = strongest(score, 0.2, _PATTERNS_SHOWN)
        texts, examples = self.matches.texts(top)
        numbers = self._shared.mentions.sentence[self.matches.subject_rows[examples]]
        for pattern, text, number in zip(top, texts, numbers, strict=True):
            example = self._shared.reader.pool.sentences[number].text
            measures = (round(support[pattern]), float(precision[pattern]), float(score[pattern]))
            yield PatternRecord(self.name, text, *measures, examples=(example,))

    def grounds(self, pair: int) -> Grounds:
        if self._evidence is None:
            wanted = (self.belief.score[self.matches.link_pair] >= REPORTED_FROM) & self.measures.is_asserted
            self._evidence = PairEvidence(
                self._shared, self.matches, self.precision, self.measures.strength, wanted
            )
            self._reasons = scorer("relation").reasons(self.signals, self.belief.candidates())
        return self._reasons.grounds(pair, {}, self._evidence.of(pair))
