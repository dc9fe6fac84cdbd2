"""The searches that could find or settle the pairs of a relation."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from populator.bootstrap.coupled.planner import Proposal
from populator.bootstrap.coupled.relations import RelationLearner
from populator.learning.arrays import max_by, strongest, sum_by
from populator.lexicon.stopwords import is_stopword
from populator.search.engine import Query

_OPENING_PAIRS = 8
_LEARNED_CUES = 5
_LEARNED_PHRASES = 8
_PROPOSED = 1200


def opening_queries(relation: RelationLearner) -> Iterator[Query]:
    """Each seed pair together, to show patterns, and apart, to show what else they match."""
    for subject, object_ in relation.seed_terms[:_OPENING_PAIRS].tolist():
        yield _together(relation, subject, object_)
        yield relation.domain.checks.alone(subject)
        yield relation.range.checks.alone(object_)


def proposals(relation: RelationLearner, given_patterns: list[str]) -> Iterator[Proposal]:
    texts = [pattern.text for pattern in relation.patterns() if pattern.precision > 0.5]
    phrases = list(dict.fromkeys(_phrases(texts)))
    learned = dict.fromkeys(word for phrase in phrases for word in phrase.split() if not is_stopword(word))
    cues = list(dict.fromkeys(relation.keywords + list(learned)[:_LEARNED_CUES]))
    labels = _phrases(label.lower() for label in relation.definition.labels)
    for phrase in dict.fromkeys([*_phrases(given_patterns), *labels, *phrases[:_LEARNED_PHRASES], *cues]):
        yield Proposal(Query((phrase,)), (relation.name, phrase), 1.0)
    yield from _anchored(relation, cues)
    confidence, matches = relation.belief.confidence, relation.matches
    doubt = np.minimum(confidence, 1 - confidence)
    for pair in strongest(doubt, 0.05, _PROPOSED).tolist():
        query = _together(relation, int(matches.subjects[pair]), int(matches.objects[pair]))
        yield Proposal(query, (relation.name,), 0.2, 0.6 * float(doubt[pair]))


def _anchored(relation: RelationLearner, cues: list[str]) -> Iterator[Proposal]:
    """A likely subject or object, alone or with a word of the relation."""
    confidence = relation.belief.confidence
    for place, (side, terms, is_unique) in enumerate(relation.sides()[: 2 - relation.definition.symmetric]):
        wanted = (relation.range, relation.domain)[place].definition.labels[0]
        size = len(side.belief.confidence)
        settled = max_by(terms, confidence, size)
        promise = np.maximum(side.belief.confidence, settled)
        # A term with its one value needs no more; a term with many values is likely to have more.
        promise *= (
            1.02 - settled
            if is_unique
            else 0.7 + 0.3 * np.sqrt(np.minimum(sum_by(terms, confidence, size), 25))
        )
        for term in strongest(promise, 0.2, _PROPOSED).tolist():
            name = side.checks.phrase(term)
            yield Proposal(Query((name,)), (relation.name, place), float(promise[term]))
            for cue in dict.fromkeys([*cues, wanted]):
                yield Proposal(Query((name, cue)), (relation.name, place, cue), float(promise[term]))
            if term in relation.adjectives.of_noun:
                adjective = side.checks.phrase(relation.adjectives.of_noun[term])
                for cue in dict.fromkeys([*relation.keywords, wanted]):
                    yield Proposal(
                        Query((adjective, cue)),
                        (relation.name, place, "adjective", cue),
                        float(promise[term]),
                    )


def _phrases(patterns: Iterable[str]) -> Iterator[str]:
    """Yield the runs of plain words in patterns that hold more than stopwords."""
    for pattern in patterns:
        for is_plain, run in groupby(pattern.split(), key=lambda token: token[0].isalpha()):
            words = list(run)
            if is_plain and not all(map(is_stopword, words)):
                yield " ".join(words)


def _together(relation: RelationLearner, subject: int, object_: int) -> Query:
    return Query((relation.domain.checks.phrase(subject), relation.range.checks.phrase(object_)))
