"""A recipe's flow graph, and the formats that it is written in."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from populator.json_text import to_json
from populator.recipes.flow.conllu import write_conllu
from populator.recipes.flow.drawing.svg import Card, draw
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.predicates import steps_of
from populator.recipes.flow.steps import ANAPHORS, Argument, Step

JSON_VERSION = 1
_DIGITS = 3
_UNNAMED_ROLES = ("object", "subject", "duration", "setting", "manner", "quantity")


class Node(NamedTuple):
    id: int
    type: str
    text: str
    start: int
    end: int
    """In characters of the graph's text."""


class Edge(NamedTuple):
    source: int
    target: int
    label: str
    confidence: float


@dataclass(frozen=True, repr=False)
class FlowGraph:
    passage: Passage
    title: str = ""

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def words(self) -> list[str]:
        return self.passage.words

    @cached_property
    def entities(self) -> list[Node]:
        return [
            Node(number, kind, self.passage.phrase(start, end), *self.passage.span(start, end))
            for number, (start, end, kind) in enumerate(self.passage.entities)
        ]

    @cached_property
    def edges(self) -> list[Edge]:
        return [
            Edge(node, head.word, head.label or "", round(head.probability, _DIGITS))
            for node, heads in enumerate(self.passage.entity_heads())
            for head in heads or ()
        ]

    @cached_property
    def steps(self) -> list[Step]:
        return [] if self.passage.treebank else steps_of(self.passage)

    def to_json(self) -> str:
        """One line."""
        steps = [
            {
                "number": step.number,
                "predicate": step.predicate,
                "start": step.span[0],
                "end": step.span[1],
                "structure": str(step),
                "arguments": list(map(_argument_record, step.arguments)),
                "holds": step.holds,
            }
            for step in self.steps
        ]
        record = {
            "version": JSON_VERSION,
            "source": self.passage.source,
            "title": self.title,
            "text": self.text,
            "words": self.words,
            "entities": [entity._asdict() for entity in self.entities],
            "edges": [edge._asdict() for edge in self.edges],
            "steps": steps,
        }
        return to_json(record) + "\n"

    def to_conllu(self) -> str:
        return write_conllu(self.passage)

    def to_svg(self) -> str:
        return draw_graphs([self])

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        return "".join(f"{step.number}. {step}\n" for step in self.steps)

    def __repr__(self) -> str:
        return f"<FlowGraph of {len(self.entities)} entities and {len(self.edges)} edges>"


def draw_graphs(graphs: Iterable[FlowGraph]) -> str:
    return draw((graph.title, _cards(graph)) for graph in graphs)


def _cards(graph: FlowGraph) -> list[Card]:
    if not graph.passage.treebank:
        return list(map(_card_of_step, graph.steps))
    cards = []
    for node in graph.entities:
        dependents = [edge.source + 1 for edge in graph.edges if edge.target == node.id]
        cards.append(Card(node.id + 1, node.text, [node.type], [], dependents))
    return cards


def _card_of_step(step: Step) -> Card:
    foods = [str(argument) for argument in step.arguments if argument.is_new_food]
    others = (
        argument
        for argument in step.arguments
        if argument.span and not argument.is_new_food and argument.text.lower() not in ANAPHORS
    )
    details = [
        ("" if role in _UNNAMED_ROLES else f"{role} ") + ", ".join(map(str, arguments))
        for role, arguments in groupby(others, lambda argument: argument.role)
    ]
    return Card(step.number, step.predicate, details, foods, step.sources)


def _argument_record(argument: Argument) -> dict[str, Any]:
    start, end = argument.span or (None, None)
    return {
        "role": argument.role,
        "text": argument.text,
        "type": argument.type,
        "quantity": argument.quantity,
        "start": start,
        "end": end,
        "omitted": argument.span is None,
        "from_steps": argument.sources,
        "confidence": round(argument.confidence, _DIGITS),
    }
