"""Edges: pointwise scores, a maximum spanning tree, then the further edges that keep the graph acyclic.

A quick model drafts a tree and shortlists heads. Slower ones score the shortlist again in the light of the
draft, which shows what has flowed into each step so far.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from populator.learning.arrays import Floats, Ints
from populator.learning.features import Column, Keys
from populator.learning.linear import LinearModel, Training, fit, log_softmax
from populator.recipes.flow.edges.context import context_columns
from populator.recipes.flow.edges.pairs import Nodes
from populator.recipes.flow.edges.templates import CONTEXT, DRAFT, PAIR
from populator.recipes.flow.edges.trees import spanning_tree, without_cycles
from populator.recipes.flow.passages import Head, Passage
from populator.recipes.flow.stacking import held_out_scores

_NEAR, _FAR = 8, 100
"""How many entities away a head may be: for any edge, and for the kinds that can be long."""
_LEAST_SHARE_OF_LONG_EDGES = 1 / 200
_SHORTLIST = 8
_IMPLAUSIBLE, _UNLISTED, _ANNOTATED = -6, -50, 1000
"""Scores of edges, as logarithms."""
_NO_EDGE, _NOT_ANNOTATED = -1, -2
_ANY_LABEL = "dep"
_FURTHER_EDGE = 0.38
"""The least probability of an edge outside the tree."""
_DRAFTING = Training(epochs=4, rate=0.06, dropout=0.2, min_count=4, batch=32, l1=0.01)
_RANKING = Training(epochs=8, rate=0.02, dropout=0.4, min_count=3, batch=32, l1=0.01)
_LABELLING = Training(epochs=6, rate=0.025, dropout=0.4, min_count=5, batch=256, l1=0.015)


class Pairs(NamedTuple):
    """Candidate edges, in the order of their dependents. A node paired with itself is the root."""

    nodes: Ints
    heads: Ints

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.nodes)

    def table(self, values: Column, default: float) -> Floats:
        table = np.full((self.nodes[-1] + 1,) * 2, default, np.float32)
        table[self] = values.ravel()
        return table


@dataclass(frozen=True)
class Parser:
    labels: Sequence[str]
    distant: Sequence[tuple[str, str, int]]
    """The dependent type, head type and direction of the edges that can be long."""
    drafter: LinearModel
    ranker: LinearModel
    labeller: LinearModel
    """Its classes are no edge, each label, and an edge with no label."""

    @classmethod
    def train(cls, passages: Sequence[Passage]) -> Self:
        """Learn from the entities whose heads are annotated. Every word must have its tag."""
        known = [passage.entity_heads() for passage in passages]
        seen = {head.label for each in known for heads in each for head in heads or () if head.label}
        labels = tuple(sorted(seen or {_ANY_LABEL}))
        distant = _distant_kinds(passages)
        entities = [Nodes(passage) for passage in passages]
        gold = [_gold_table(each, labels) for each in known]
        pairs = [_candidates(passage, distant) for passage in passages]
        drafter, drafts = held_out_scores(
            [DRAFT.keys(nodes.pair_columns(*each)) for nodes, each in zip(entities, pairs, strict=True)],
            [(table[each] >= 0)[:, None] for table, each in zip(gold, pairs, strict=True)],
            _DRAFTING,
            [each.sizes for each in pairs],
        )
        shortlists = [_shortlist(*each) for each in zip(entities, pairs, drafts, strict=True)]
        keys = np.concatenate([keys for _, keys in shortlists])
        sizes = np.concatenate([listed.sizes for listed, _ in shortlists])
        answers = np.vstack([table[each[0]][:, None] for table, each in zip(gold, shortlists, strict=True)])
        return cls(
            labels,
            distant,
            drafter,
            ranker=fit(keys, answers >= 0, _RANKING, sizes),
            labeller=fit(keys, answers == np.arange(_NO_EDGE, len(labels) + 1), _LABELLING),
        )

    def complete(self, passage: Passage) -> Passage:
        """Connect the entities into one acyclic graph, which has the annotated edges as far as it can."""
        heads: list[tuple[Head, ...]] = [()] * len(passage.spans)
        if passage.entities:
            scores, chances, guesses = self._tables(passage)
            given = {}
            for node, known in enumerate(passage.entity_heads()):
                if known is not None:
                    scores[node, known[0].word if known else node], chances[node] = _ANNOTATED, 0
                    for head in known:
                        chances[node, head.word], given[node, head.word] = 1, head.label
            starts = [entity.start for entity in passage.entities]
            for edge in _choose(scores, chances, further=not passage.treebank):
                label = given.get(edge) or self.labels[int(guesses[edge])]
                heads[starts[edge[0]]] += (Head(starts[edge[1]], label, float(chances[edge])),)
        return replace(passage, heads=list(heads))

    def _tables(self, passage: Passage) -> tuple[Floats, Floats, Floats]:
        """For each node and head: its score in the tree, its probability alone, and its label's number."""
        entities, pairs = Nodes(passage), _candidates(passage, self.distant)
        draft = self.drafter.log_probabilities(DRAFT.keys(entities.pair_columns(*pairs)), pairs.sizes)
        listed, keys = _shortlist(entities, pairs, draft)
        classes = self.labeller.log_probabilities(keys)
        alone = classes[:, 1:].max(axis=1, keepdims=True)
        return (
            listed.table(log_softmax(self.ranker.scores(keys) + alone, listed.sizes), _UNLISTED),
            listed.table(np.exp(alone), 0),
            listed.table(classes[:, 1:-1].argmax(axis=1), 0),
        )


def _choose(scores: Floats, chances: Floats, *, further: bool) -> list[tuple[int, int]]:
    tree = spanning_tree(scores)
    edges = [(node, head) for node, head in enumerate(tree.tolist()) if node != head]
    likely = np.argwhere((chances > _FURTHER_EDGE) & further)
    return edges + without_cycles(tree, likely[np.argsort(-chances[*likely.T], kind="stable")].tolist())


def _gold_table(known: list[list[Head] | None], labels: Sequence[str]) -> Column:
    """The number of each edge's label; one past the last for the root and for an edge without a label."""
    table = np.full((len(known), len(known)), _NOT_ANNOTATED, np.int16)
    for node, heads in enumerate(known):
        if heads is not None:
            table[node] = _NO_EDGE
            for head in heads or [Head(node, None)]:
                table[node, head.word] = labels.index(head.label) if head.label else len(labels)
    return table


def _distant_kinds(passages: Sequence[Passage]) -> tuple[tuple[str, str, int], ...]:
    kinds = Counter(
        (passage.entities[node].type, passage.entities[head.word].type, 1 if head.word > node else -1)
        for passage in passages
        for node, heads in enumerate(passage.entity_heads())
        for head in heads or ()
        if abs(head.word - node) > _NEAR
    )
    least = _LEAST_SHARE_OF_LONG_EDGES * kinds.total()
    return tuple(sorted(kind for kind, count in kinds.items() if count >= least))


def _candidates(passage: Passage, distant: Sequence[tuple[str, str, int]]) -> Pairs:
    types = np.array([entity.type for entity in passage.entities])
    offsets = np.arange(len(types)) - np.arange(len(types))[:, None]
    allowed = np.abs(offsets) <= _NEAR
    sides = {side: (side * offsets > 0) & (side * offsets <= _FAR) for side in (1, -1)}
    for node, head, side in distant:
        allowed |= (types == node)[:, None] & (types == head) & sides[side]
    return Pairs(*np.nonzero(allowed))


def _shortlist(entities: Nodes, pairs: Pairs, draft: Floats) -> tuple[Pairs, Keys]:
    scores = pairs.table(draft, _UNLISTED)
    tree = spanning_tree(scores)
    floors = np.sort(scores, axis=1)[:, -min(_SHORTLIST, len(scores))]
    is_in_tree = tree[pairs.nodes] == pairs.heads
    kept = is_in_tree | (scores[pairs] >= np.maximum(floors[pairs.nodes], _IMPLAUSIBLE))
    listed = Pairs(pairs.nodes[kept], pairs.heads[kept])
    columns = entities.pair_columns(*listed) | context_columns(entities, *listed, np.exp(scores), tree)
    return listed, np.hstack([templates.keys(columns) for templates in (DRAFT, PAIR, CONTEXT)])
