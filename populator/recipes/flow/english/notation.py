"""The bracket notation of recipes.txt, which is quicker to write and check than CoNLL-U.

An entity is `[words TYPE EDGE...]`; with no edge, it gets the usual one for its type. An edge is a label, a
direction and a target:

    t<          to the nearest verb before: an action, but no participle such as in "chopped onion"
    d>>         to the second verb after
    a>1         to the next entity
    o>T         to the next tool
    eq>dough    to the next entity with this word, other than the action's own arguments

`eq`, `part` and `with` become f-eq, t-part-of, f-comp and so on, by the types that they join. An `eq` that
points back is reversed. An edge from an action into its own "until" clause leaves from the action before,
and an action that is left with no edge leads to the next verb.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from populator.recipes.flow.passages import ACTION, ACTION_PART, FOOD, OUTSIDE, TOOL, Head, Passage
from populator.recipes.flow.texts import word_spans
from populator.recipes.flow.words import look_up
from populator.text.spans import Span

_PIECE = re.compile(r"\[([^]]+?) (Ac2|Ac|Af|At|F|T|D|Q|Sf|St)((?: [a-z-]+[<>]+\w*)*)\]|([^[]+)")
_EDGE = re.compile(r"([a-z-]+)([<>]+)(\w*)")
_USUAL = {"Ac": "t>", "F": "t<", "T": "d<", "D": "o<", "Q": "o>F", "St": "o>T", "Ac2": ""}
_LETTERS = {TOOL: "t", ACTION: "a"}


class _Edge(NamedTuple):
    node: int
    head: int
    label: str


def read_notation(text: str) -> list[Passage]:
    return [_passage(block) for block in text.strip().split("\n\n") if not block.startswith("#")]


def _passage(marked: str) -> Passage:
    text, notes = "", []
    spans: list[Span] = []
    tags: list[str | None] = []
    for words, kind, note, plain in _PIECE.findall(marked):
        added = [(len(text) + start, len(text) + end) for start, end in word_spans(words or plain)]
        tags += [f"{'I' if n else 'B'}-{kind}" if kind else OUTSIDE for n in range(len(added))]
        text, spans = text + (words or plain), spans + added
        notes += [note] if kind else []
    passage = Passage(text, spans, tags, [()] * len(spans))
    heads: list[tuple[Head, ...]] = [()] * len(spans)
    for node, head, label in _Resolver(passage, notes).edges:
        heads[passage.entities[node].start] += (Head(passage.entities[head].start, label),)
    return replace(passage, heads=list(heads))


class _Resolver:
    def __init__(self, passage: Passage, notes: list[str]) -> None:
        self.types = [entity.type for entity in passage.entities]
        self.words = [passage.phrase(start, end).lower().split() for start, end, _ in passage.entities]
        starts = {entity.start for entity in passage.entities}
        self.participles = [
            kind == ACTION and end in starts and look_up(passage.words[start]).ending == "ed"
            for start, end, kind in passage.entities
        ]
        self.edges: list[_Edge] = []
        written = [
            (node, label, arrows, target)
            for node, note in enumerate(notes)
            for label, arrows, target in _EDGE.findall(note or self._usual(node))
        ]
        # An action's references come last, since they depend on what its own arguments are.
        written.sort(key=lambda edge: edge[1] in ("eq", "part") and self.types[edge[0]] == ACTION)
        for node, label, arrows, target in written:
            fitting = [head for head in self._find(node, arrows, target) if self._may_join(node, head, label)]
            if fitting:
                self._add(node, fitting[0], label)
            elif notes[node] or self.types[node] != ACTION:
                raise ValueError(f"{self.words[node]} has no {arrows}{target} in: {passage.text[:50]}")
        for node in sorted(set(range(len(notes))) - {edge.node for edge in self.edges}):
            if self.types[node] == ACTION and (following := self._find(node, ">", "")):
                self._add(node, following[0], "t")
        self._lead_through_parts()

    def _usual(self, node: int) -> str:
        if self.participles[node] or self.participles[node - 1]:
            return "t<" if self.participles[node] else "t<1"
        return _USUAL.get(self.types[node], "until<")

    def _find(self, node: int, arrows: str, target: str) -> list[int]:
        others = range(node + 1, len(self.types)) if arrows[0] == ">" else range(node - 1, -1, -1)
        return [
            other
            for other in others
            if target in ("1", self.types[other], *self.words[other])
            or (not target and self.types[other] == ACTION and not self.participles[other])
        ][len(arrows) - 1 :]

    def _leads(self, node: int, goal: int, *, conditions: bool = True) -> bool:
        return node == goal or any(
            self._leads(edge.head, goal, conditions=conditions)
            for edge in self.edges
            if edge.node == node and (conditions or edge.label != "v-tm")
        )

    def _may_join(self, node: int, head: int, label: str) -> bool:
        if label not in ("eq", "part") or head < node:
            return True
        is_verb = self.types[head] == ACTION and not self.participles[head]
        return not is_verb and not self._leads(head, node, conditions=False)

    def _add(self, node: int, head: int, label: str) -> None:
        if label == "eq" and head < node:
            node, head = head, node
        if label in ("eq", "part") and self._leads(head, node):
            inputs = [
                edge.node for edge in self.edges if edge.head == node and not self._leads(head, edge.node)
            ]
            node = max(
                inputs, key=lambda other: (other < node and self.types[other] == ACTION, -abs(other - node))
            )
        letter = _LETTERS.get(self.types[head], "f")
        complement = "f-comp" if self.types[node + self.participles[node]] == FOOD else "t-comp"
        full = {"eq": f"{letter}-eq", "part": f"{letter}-part-of", "with": complement, "until": "v-tm"}
        self.edges.append(_Edge(node, head, full.get(label, label)))

    def _lead_through_parts(self) -> None:
        """In "bring it to the boil", the verb leads to its second part, and that to what comes next."""
        for part in (node for node, kind in enumerate(self.types) if kind == ACTION_PART):
            verb = self._find(part, "<", "")[0]
            moved = (edge._replace(node=part) if edge.node == verb else edge for edge in self.edges)
            self.edges = [*dict.fromkeys(moved), _Edge(verb, part, "t")]
