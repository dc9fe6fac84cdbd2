"""Growing one relation."""

from collections.abc import Iterator, Sequence

import numpy as np

from populator.bootstrap.coupled.assertions import Assertions
from populator.bootstrap.coupled.belief import REPORTED_FROM, Belief, exemplars_among, trusted
from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.cooccurrences import Cooccurrences
from populator.bootstrap.coupled.evidence import PairEvidence
from populator.bootstrap.coupled.matches import Matches, pair_keys
from populator.bootstrap.coupled.pair_signals import PairSignals
from populator.bootstrap.coupled.patterns import PatternMaker
from populator.bootstrap.coupled.precision import PatternPrecision
from populator.bootstrap.coupled.scoring import Scorer, Signals
from populator.bootstrap.coupled.state import Shared
from populator.knowledge.records import Grounds, PatternRecord
from populator.learning.arrays import (
    Floats,
    Ints,
    first_by,
    look_up,
    strongest,
    sum_by,
    unpack,
)
from populator.lexicon.stopwords import is_stopword
from populator.lexicon.words import related_words
from populator.ontology.model import Ontology
from populator.text.tokens import tokenize

_LIKELY = 0.3
_PATTERNS_SHOWN = 60


class RelationLearner:
    def __init__(self, shared: Shared, name: str, domain: ClassLearner, range_: ClassLearner) -> None:
        self._shared, self.name, self.domain, self.range = shared, name, domain, range_
        self.definition = relation = shared.ontology.relations[name]
        self.seed_terms = self._terms_of(relation.pairs)
        self._exemplars = len(relation.pairs)
        self._counterexamples = self._terms_of(relation.counterexamples)
        words = [
            word for label in relation.labels for word in tokenize(label.lower()) if not is_stopword(word)
        ]
        self.keywords = [] if "keywords" in shared.without else list(dict.fromkeys(words))
        related = related_words if "synonyms" not in shared.without else lambda word: {word}
        self._keyword_forms = sorted({form for word in self.keywords for form in related(word)})
        self._given = [shared.reader.symbols.of_words(text.split()) for text in shared.given_patterns[name]]
        self._found = Cooccurrences(
            domain.forms, range_.forms, relation.symmetric, "titles" not in shared.without
        )
        self._assertions = None if "factuality" in shared.without else Assertions(shared)
        self.scorer = Scorer("relation")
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
        known = np.union1d(self._keys(*unpack(self.believed_keys)), seed_keys)
        anchors = [
            np.maximum(side.previous_confidence, side.belief.confidence) >= _LIKELY
            for side in (self.domain, self.range)
        ]
        for is_anchor, terms in zip(anchors, unpack(known), strict=True):
            is_anchor[terms] = True
        self._found.extend(shared.mentions, maker, *anchors)
        if switched_off := shared.switched_off_symbols(self.name):
            self._found.drop(list(map(maker.hash_of, switched_off)))
        given = np.array([maker.hash_of(symbols) for symbols in self._given], np.int32)
        tested = np.zeros((2, len(shared.canonical)), bool)
        for side, terms in enumerate(unpack(seed_keys)):
            tested[side, terms] = self._is_unique[side]
        self.matches = Matches(self._found, shared.mentions, maker, known, given, tested)
        self._seeds = look_up(self.matches.keys, seed_keys)
        refuted = look_up(self.matches.keys, self._keys(*self._counterexamples.T))
        self._refuted = refuted[refuted >= 0]
        unique_sides = [terms for _, terms, is_unique in self.sides() if is_unique]
        self.precision = PatternPrecision(self.matches, unique_sides, self._refuted)
        self.belief = Belief(np.zeros(len(self.matches.keys)), self._seeds)
        self.measures = PairSignals(self.matches, self.precision, self._assertions, self.belief.is_seed)
        self._members = Belief(np.zeros(len(self.matches.keys)), self._seeds[: self._exemplars]).confidence
        self._evidence: PairEvidence | None = None

    def promote(self) -> None:
        self._members = trusted(self.belief.confidence) ** 2

    def measure(self, step: int) -> None:
        typed: Floats = np.ones(len(self.matches.keys))
        if "types" not in self._shared.without:
            typed = self.domain.fit[self.matches.subjects] * self.range.fit[self.matches.objects]
        mixed = 1 - min(self.domain.uniformity, self.range.uniformity)
        self.signals: Signals = self.measures.measure(self._members, typed, mixed)
        if step == 0:
            self._by_the_seeds = self.measures.best_pattern
        else:
            self.signals["best pattern, by the seeds"] = self._by_the_seeds

    def judge(self, step: int) -> None:
        self.belief = Belief(
            self.scorer.probability(self.signals, step) * (self.measures.best_pattern > 0), self._seeds
        )
        self.belief.reject(np.isin(np.arange(len(self.matches.keys)), self._refuted), "counterexample")
        for side, terms, _ in self.sides():
            side.apply_passes(np.unique(terms[self.belief.score >= REPORTED_FROM]))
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
                sides = (
                    (self.matches.subjects, self.matches.objects) if self.definition.symmetric else (terms,)
                )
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
        score = support * precision**3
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
        return self.scorer.grounds(self.signals, pair, {}, self._evidence.of(pair))
