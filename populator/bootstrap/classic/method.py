"""The classic method's rounds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from populator.bootstrap.classic.extraction import extract
from populator.bootstrap.classic.instances import Instances
from populator.bootstrap.classic.learning import mine_examples, read_probes, sample_examples, score_patterns
from populator.bootstrap.classic.mining import Occurrence
from populator.bootstrap.classic.patterns import OBJECT, Probe, is_literal
from populator.bootstrap.classic.reading import Reader
from populator.bootstrap.classic.scoring import PatternScore, best_patterns
from populator.bootstrap.classic.targets import ClassTarget, Example, RelationTarget, Target
from populator.bootstrap.pattern_files import is_for_relations, patterns_for, read_patterns
from populator.bootstrap.settings import Settings
from populator.errors import InputError
from populator.knowledge.records import Candidate, Grounds, PatternRecord
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.resources import shipped
from populator.search.engine import Query, Searcher
from populator.text.names import fold

_TRIED_PER_PATTERN_KEPT = 3


class ClassicMethod:
    """A round searches every unused combination of pattern and known name, and judges what it finds."""

    def __init__(self, ontology: Ontology, searcher: Searcher, settings: Settings) -> None:
        self._settings = settings
        self._reader = Reader(searcher, settings.snippets)
        self._acceptance = _acceptance_patterns(
            settings.acceptance_file or shipped("patterns") / "acceptance.txt"
        )
        self._classes = {name: Instances(ontology, name, settings) for name in ontology.classes}
        given = {
            name: list(filter(is_literal, patterns))
            for name, patterns in patterns_for(ontology, settings.pattern_file).items()
        }
        self._relations = {
            name: RelationTarget(
                relation,
                self._classes[relation.domain],
                self._classes[relation.range],
                given[name],
                settings.min_confidence,
            )
            for name, relation in ontology.relations.items()
        }
        # A complete class has nothing to find, but its hyponym patterns may be what the task is for.
        growing = [
            side for side in self._classes.values() if not (side.declared.complete and self._relations)
        ]
        self._targets: list[Target] = [
            *self._relations.values(),
            *(ClassTarget(side, given[side.declared.name]) for side in growing),
        ]
        self._iterations = 0
        self._is_seen: dict[str, bool] = {}

    def switch_off(self, patterns: Mapping[str, Sequence[str]]) -> None:
        for target in self._targets:
            target.switched_off = set(patterns.get(target.name, ()))

    def run_round(self, earlier: Sequence[Query]) -> str | None:
        """The plan depends only on the replies, so a repeated round asks what it did `earlier` by itself."""
        work = {target: target.take_unused_probes() for target in self._targets} if self._iterations else {}
        if any(work.values()):
            for target, probes in work.items():
                self._extract(target, probes)
            return None
        if self._iterations == self._settings.iterations:
            return "every pattern has been searched with every known name"
        self._iterations += 1
        has_searched = False
        for target in self._targets:
            self._learn(target)
            probes = target.take_unused_probes()
            self._extract(target, probes)
            has_searched |= bool(probes)
        return None if has_searched else "no new pattern was learned"

    def _learn(self, target: Target) -> None:
        known = target.examples()
        if len(known) == target.learned_from:
            return
        target.learned_from = len(known)
        examples = sample_examples(known, self._settings.seed)
        by_example = mine_examples(self._reader, target, examples)
        by_example = {
            example: [found for found in occurrences if found.pattern not in target.switched_off]
            for example, occurrences in by_example.items()
        }
        mined = list(chain.from_iterable(by_example.values()))
        if self._settings.recogniser == "memory" and mined:
            _train_recognisers(target, mined)
        kept = self._settings.patterns
        scores = score_patterns(self._reader, target, examples, mined, _TRIED_PER_PATTERN_KEPT * kept)
        target.scores |= scores
        best = best_patterns(scores, kept, target.share_of_best_precision)
        target.patterns = [
            one for one in dict.fromkeys([*best, *target.given]) if one not in target.switched_off
        ]
        seeds = [example for example in examples if example.is_seed]
        for found in chain.from_iterable(by_example[seed] for seed in seeds):
            target.record(found)
        self._check_seeds(target, seeds)

    def _extract(self, target: Target, probes: Sequence[Probe]) -> None:
        # Judging after each batch means that a budget is never spent on searches alone.
        for batch in read_probes(self._reader, probes):
            for probe, lines in batch:
                for line in lines:
                    for found in extract(line, probe, target.sides[probe.open_slot].recogniser):
                        target.record(found)
            for side in target.sides.values():
                side.judge_new_terms(self._reader, self._acceptance)

    def _check_seeds(self, target: Target, examples: Sequence[Example]) -> None:
        """Search for each seed that mining did not meet, by itself."""
        unmet = [
            name
            for example in examples
            for name, side in zip(example[:2], target.sides.values(), strict=False)
            if name not in self._is_seen and not side.terms[fold(name)].support.sentences
        ]
        for (name,), sentences in self._reader.read([(name,) for name in unmet], max_pages=1).items():
            self._is_seen[name] = bool(sentences)

    def candidates(self) -> Iterator[Candidate]:
        for name, side in self._classes.items():
            for term in side.terms.values():
                if not term.is_inherited:
                    yield Candidate(term.name, MEMBERSHIP, name, term.confidence, term.hits, term.rejected_by)
        for name, relation in self._relations.items():
            for pair in relation.pairs.values():
                confidence, rejected_by = relation.judge(pair)
                sentences = len(pair.support.sentences)
                yield Candidate(pair.subject.name, name, pair.object.name, confidence, sentences, rejected_by)

    def grounds(self, candidate: Candidate) -> Grounds:
        if candidate.predicate != MEMBERSHIP:
            pair = self._relations[candidate.predicate].find(candidate.subject, candidate.object)
            names = {"subject": pair.subject, "object": pair.object}
            hits = {f"hits of the {role}": term.hits for role, term in names.items() if not term.is_seed}
            return Grounds({"sentences": len(pair.support.sentences), **hits}, evidence=pair.support.evidence)
        side = self._classes[candidate.object]
        term = side.terms[fold(candidate.subject)]
        scores: dict[str, float] = {"sentences": len(term.support.sentences)}
        if not term.is_seed and side.threshold is not None:
            scores = {"hits": term.hits, "threshold": side.threshold, **scores}
        aliases = tuple(spelling for spelling, _ in term.spellings.most_common() if spelling != term.name)
        return Grounds(scores, evidence=term.support.evidence, aliases=aliases)

    def patterns(self) -> Iterator[PatternRecord]:
        for target in self._targets:
            for pattern in dict.fromkeys([*target.scores, *target.given]):
                figures = target.scores.get(pattern, PatternScore(0, 0.0, 0))
                yield PatternRecord(
                    target.name,
                    pattern,
                    figures.frequency,
                    figures.precision,
                    figures.score,
                    used=pattern in target.used,
                    scores={"spread": figures.spread},
                )

    def unseen_seeds(self) -> list[str]:
        return [name for name, is_seen in self._is_seen.items() if not is_seen]


def _acceptance_patterns(path: Path) -> list[str]:
    patterns = [pattern for section in read_patterns(path).values() for pattern in section]
    if not patterns or any(is_for_relations(pattern) or not is_literal(pattern) for pattern in patterns):
        raise InputError("acceptance phrases hold words, {classes} and {x}: {classes} like {x} and", path)
    return patterns


def _train_recognisers(target: Target, mined: Sequence[Occurrence]) -> None:
    from populator.bootstrap.classic.memory import MemoryRecogniser

    for slot, side in target.sides.items():
        if not side.declared.regex:
            mentions = [(found.line, found.other if slot == OBJECT else found.subject) for found in mined]
            side.recognise_with(MemoryRecogniser(mentions))
