"""Applying a model to a corpus: propose tags, pair them, weigh the spans, choose among them, correct."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from populator.learning.arrays import Floats, Mask
from populator.rules.candidates import Proposals, Stretches, pair, propose
from populator.rules.corpus import Corpus
from populator.rules.cues import Cues, Scene
from populator.rules.patterns import TRUSTED, Rule
from populator.rules.weights import Weights, confidences

THRESHOLD = 0.35


@dataclass
class TagModel:
    """All that is known of one tag."""

    rules: list[Rule] = field(default_factory=list)
    weights: Weights = field(default_factory=dict)
    longest: int = 20
    """The most tokens in a span."""
    threshold: float = THRESHOLD
    """The least confidence of a span."""
    within: tuple[str, ...] = ()
    """The tags that it can lie inside."""


class Found(NamedTuple):
    tag: str
    opening: int
    closing: int
    confidence: float
    rule: int
    """The position of its strongest tagging rule among the tag's rules."""


def find_spans(tags: Mapping[str, TagModel], corpus: Corpus) -> list[Found]:
    scene = Scene(corpus, {tag: propose(model.rules, corpus) for tag, model in tags.items()})
    candidates: list[Found] = []
    for tag, model in tags.items():
        cues = scene.cues(tag, pair(scene.proposals[tag], corpus, model.longest))
        candidates += likely(tag, model, cues, scene)
    return choose(_corrected(choose(candidates, tags), tags, corpus), tags)


def likely(tag: str, model: TagModel, cues: Cues, scene: Scene) -> Iterator[Found]:
    """Yield the candidates that reach the tag's threshold."""
    (starts, ends), (opening, closing) = cues.spans, scene.proposals[tag]
    confidence = confidences(model.weights, cues, scene.corpus).round(4)
    confidence[_demanded(scene.proposals[tag], cues.spans, confidence)] = 1.0
    by_opening = opening.tagging.strength[starts] >= closing.tagging.strength[ends]
    rule = np.where(by_opening, opening.tagging.rule[starts], closing.tagging.rule[ends])
    kept = confidence >= model.threshold
    for row in zip(*(column[kept].tolist() for column in (starts, ends, confidence, rule)), strict=True):
        yield Found(tag, *row)


def _demanded(proposals: Proposals, spans: Stretches, confidence: Floats) -> Mask:
    """A tag from a person's rule is kept, with the nearest partner from such a rule or else the likeliest."""
    demanded = np.zeros(len(confidence), bool)
    for own, other in ((0, 1), (1, 0)):
        rows = np.flatnonzero(proposals[own].tagging.strength[spans[own]] == TRUSTED)
        trusted = proposals[other].strength[spans[other][rows]] == TRUSTED
        rank = np.where(trusted, (spans.closing - spans.opening)[rows], -confidence[rows])
        rows = rows[np.lexsort((rank, ~trusted))]
        demanded[rows[np.unique(spans[own][rows], return_index=True)[1]]] = True
    return demanded


def choose(candidates: Iterable[Found], tags: Mapping[str, TagModel]) -> list[Found]:
    """Keep the likeliest spans that overlap only as the tags may nest, in the order of the text."""

    def can_hold(outer: Found, inner: Found) -> bool:
        fits = outer.opening <= inner.opening and inner.closing <= outer.closing
        return fits and outer.tag in tags[inner.tag].within and outer[:3] != inner[:3]

    kept = []
    covering: dict[int, list[Found]] = defaultdict(list)
    for span in sorted(candidates, key=lambda span: (-span.confidence, span.closing - span.opening)):
        tokens = range(span.opening, span.closing)
        if all(can_hold(span, other) or can_hold(other, span) for at in tokens for other in covering[at]):
            kept.append(span)
            for token in tokens:
                covering[token].append(span)
    return sorted(kept, key=lambda span: (span.opening, -span.closing))


def _corrected(spans: list[Found], tags: Mapping[str, TagModel], corpus: Corpus) -> Iterator[Found]:
    shifts: dict[tuple[str, bool, int], int] = {}
    corrections = [rule for model in tags.values() for rule in model.rules if rule.kind == "correction"]
    for rule in sorted(corrections, key=lambda rule: rule.strength):
        places = rule.places(corpus)
        places = places[~corpus.is_break[places + rule.shift - rule.closing]]
        shifts |= {(rule.tag, rule.closing, place): rule.shift for place in places.tolist()}
    for span in spans:
        opening = span.opening + shifts.get((span.tag, False, span.opening), 0)
        closing = span.closing + shifts.get((span.tag, True, span.closing), 0)
        yield span._replace(opening=opening, closing=closing) if opening < closing else span
