"""The instances of one class: those that are known, the candidates, and how they are judged."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from populator.bootstrap.classic.acceptance import confidence, count_hits, derive_threshold
from populator.bootstrap.classic.mining import Occurrence
from populator.bootstrap.classic.reading import Reader
from populator.bootstrap.classic.recognition import (
    Either,
    KnownNames,
    Recogniser,
    RegexRecogniser,
    RuleRecogniser,
)
from populator.bootstrap.classic.support import Support
from populator.bootstrap.passes import FilterPasses
from populator.bootstrap.settings import Settings
from populator.lexicon.words import singular
from populator.ontology.labels import class_labels
from populator.ontology.model import Ontology
from populator.text.names import fold
from populator.text.spans import Span

_SEEDS_COUNTED = 20


@dataclass(slots=True, eq=False)
class Term:
    name: str
    """A seed's spelling, or the usual one in the text."""
    is_seed: bool = False
    is_inherited: bool = False
    """A seed of a subclass: known here, but no fact of its own."""
    rejected_by: str | None = None
    hits: int = 0
    confidence: float = 1.0
    spellings: Counter[str] = field(default_factory=Counter)
    support: Support = field(default_factory=Support)


class Instances:
    def __init__(self, ontology: Ontology, name: str, settings: Settings) -> None:
        self.declared = ontology.classes[name]
        self.plural_label = _plural(self.declared.labels)
        self.terms: dict[str, Term] = {}
        self.accepted: list[Term] = []
        self.threshold = settings.threshold
        self._min_confidence = settings.min_confidence
        self._passes = FilterPasses(ontology, name, settings.passes)
        self.known = KnownNames()
        self._unjudged: list[Term] = []
        self._seeds_of_rivals = {
            fold(seed)
            for rival in ontology.classes.values()
            if ontology.are_disjoint(name, rival.name)
            for seed in rival.instances
        }
        for below in dict.fromkeys([name, *ontology.descendants(name)]):
            for seed in ontology.classes[below].instances:
                self.known.add(seed, in_any_case=True)
                if fold(seed) not in self.terms:
                    self.terms[fold(seed)] = Term(seed, is_seed=True, is_inherited=below != name)
                    self.accepted.append(self.terms[fold(seed)])
        rule = RuleRecogniser([term.name for term in self.accepted])
        self.holds_values = bool(rule.finds_numbers or self.declared.regex or self.declared.datatype)
        """Nobody writes "years such as 1756 and": a value is accepted by its form."""
        self.recognise_with(RegexRecogniser(self.declared.regex) if self.declared.regex else rule)

    def recognise_with(self, recogniser: Recogniser) -> None:
        self.recogniser: Recogniser = self.known if self.declared.complete else Either(self.known, recogniser)

    def note(self, found: Occurrence, span: Span, label: Span | None = None, strength: float = 0.0) -> Term:
        """Record a mention, and return its term."""
        spelling = unicodedata.normalize("NFC", " ".join(found.line.text(span).split()))
        term = self.terms.get(fold(spelling))
        if term is None:
            term = self.terms[fold(spelling)] = Term(spelling, rejected_by="budget", confidence=0.0)
            self._unjudged.append(term)
        if term.support.add(found, span, label, strength):
            term.spellings[spelling] += 1
            if not term.is_seed:
                term.name = max(term.spellings, key=lambda name: (term.spellings[name], not name.isupper()))
        return term

    def judge_new_terms(self, reader: Reader, acceptance_patterns: Sequence[str]) -> None:
        """Accept or reject the terms noted since the last call, the best supported first."""
        terms = sorted(self._unjudged, key=lambda term: -len(term.support.sentences))
        self._unjudged = []

        def hits_of(counted: Iterable[Term]) -> dict[str, int]:
            names = [term.name for term in counted]
            return count_hits(reader, acceptance_patterns, self.declared.labels[0], self.plural_label, names)

        if self.holds_values:
            self.threshold, hits = 0, {term.name: 0 for term in terms}
        else:
            if terms and self.threshold is None:
                self.threshold = derive_threshold(list(hits_of(self.accepted[:_SEEDS_COUNTED]).values()))
            hits = hits_of(terms) if terms else {}
        for term in terms:
            if term.name in hits:
                self._judge(term, hits[term.name], self.threshold or 0)

    def _judge(self, term: Term, hits: int, threshold: float) -> None:
        term.hits, term.confidence = hits, confidence(hits, threshold)
        is_rivals = fold(term.name) in self._seeds_of_rivals
        if hits < threshold:
            term.rejected_by = "hit count"
        elif filtered := self._passes.rejection(term.name) or ("disjointness" if is_rivals else None):
            term.rejected_by, term.confidence = filtered, 0.0
        elif term.confidence < self._min_confidence:
            term.rejected_by = "confidence"
        else:
            term.rejected_by = None
            self.accepted.append(term)
            self.known.add(term.name, in_any_case=term.name.islower())


def _plural(labels: Sequence[str]) -> str:
    stated = (label for label in labels if any(singular(word) != word for word in label.lower().split()))
    return next(stated, None) or class_labels(labels[0])[-1]
