"""Predicate-argument structures, read off the graph: boil(object: water, 400 cc; in: pot)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from itertools import groupby
from typing import NamedTuple

from populator.recipes.flow import passages as kinds
from populator.recipes.flow.passages import Head, Passage, Span
from populator.recipes.flow.words import look_up

UNTIL = "until"
_ROLES = {"t": "object", "a": "subject", "d": "to", "s": "from", "f-comp": "with", "t-comp": "with"}
_CONDITIONS = {"v": UNTIL, "v-tm": UNTIL}
_ROLES_OF_TYPES = {kinds.DURATION: "duration", kinds.QUANTITY: "quantity", kinds.TOOL_STATE: "setting"}
_MODIFYING = (*_CONDITIONS, "o")
_WIDEST_GAP = 3
_NO_INGREDIENTS = {
    "mixture",
    "it",
    "them",
    "they",
    "everything",
    "ingredient",
    "top",
    "side",
    "bottom",
    "edge",
}


class Mention(NamedTuple):
    text: str
    span: Span
    """In characters of the recipe's text."""


@dataclass(frozen=True)
class Argument:
    role: str
    text: str
    """As written, or for an omitted argument what the earlier step holds."""
    type: str
    confidence: float
    span: Span | None = None
    """None if the text omits the argument."""
    quantity: str | None = None
    sources: tuple[int, ...] = ()
    """The numbers of the steps that it comes from."""
    foods: tuple[Mention, ...] = ()
    """The foods that it names."""

    @property
    def is_new_food(self) -> bool:
        return bool(self.foods) and not self.sources and self.role != UNTIL

    def __str__(self) -> str:
        if self.span is None:
            return f"[{self.text}]"
        return f"{self.text}, {self.quantity}" if self.quantity else self.text


@dataclass(frozen=True)
class Step:
    number: int
    """From 1, in the order of the text."""
    predicate: str
    span: Span
    arguments: tuple[Argument, ...]
    holds: tuple[str, ...] = ()
    """The foods that have gone into its result."""

    @property
    def sources(self) -> list[int]:
        return sorted({source for argument in self.arguments for source in argument.sources})

    def __str__(self) -> str:
        roles = groupby(self.arguments, lambda argument: argument.role)
        parts = (f"{role}: {' + '.join(map(str, arguments))}" for role, arguments in roles)
        return f"{self.predicate}({'; '.join(parts)})"


def steps_of(passage: Passage) -> list[Step]:
    """The passage must be fully annotated, with no cycles."""
    steps = {step.number: step for step in _Reader(passage).steps()}
    for number in TopologicalSorter({n: step.sources for n, step in steps.items()}).static_order():
        steps[number] = _filled(steps[number], steps)
    return list(steps.values())


def _filled(step: Step, steps: dict[int, Step]) -> Step:
    """Say what the omitted arguments are, and what the step holds, from the steps that lead into it."""
    arguments, holds = [], []
    for argument in step.arguments:
        if argument.role != UNTIL:
            holds += [food for source in argument.sources for food in steps[source].holds]
            holds += [food.text.lower() for food in argument.foods if argument.is_new_food]
        if argument.span is None:
            source = steps[argument.sources[0]]
            tools = [other.text for other in source.arguments if other.type == kinds.TOOL]
            argument = replace(
                argument,
                text=", ".join(source.holds or tools[:1]) or f"step {source.number}",
                type=kinds.TOOL if tools and not source.holds else kinds.FOOD,
            )
        arguments.append(argument)
    return replace(step, arguments=tuple(arguments), holds=tuple(dict.fromkeys(holds)))


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.entities = passage, passage.entities
        self.heads = [heads or [] for heads in passage.entity_heads()]
        self.inputs: list[list[Head]] = [[] for _ in self.entities]
        for node, heads in enumerate(self.heads):
            for head in heads:
                self.inputs[head.word].append(head._replace(word=node))
        # The entities that make up each predicate: "bring" and "to the boil", or "allow" and "cool".
        self.predicates: list[list[int]] = []
        self.numbers: dict[int, int] = {}
        for node in range(len(self.entities)):
            if self._continues_predicate(node):
                self.predicates[-1].append(node)
            elif self._is_predicate(node):
                self.predicates.append([node])
            else:
                continue
            self.numbers[node] = len(self.predicates)

    def _continues_predicate(self, node: int) -> bool:
        heads = self.heads[self.predicates[-1][-1]] if self.predicates else []
        if len(heads) != 1 or heads[0].word != node:
            return False
        kind = self.entities[node].type
        return kind == kinds.ACTION_PART or (
            kind in (kinds.ACTION, kinds.FOOD_ACTION) and heads[0].label == "a"
        )

    def _is_predicate(self, node: int) -> bool:
        """A participle describes a food, and "until it melts" or "stirring" another action."""
        start, _, kind = self.entities[node]
        ending = look_up(self.passage.words[start]).ending
        modifies = any(head.label in _MODIFYING for head in self.heads[node][:1])
        if kind == kinds.FOOD_ACTION:
            return not modifies and not ending
        return kind == kinds.ACTION and ending != "ed" and not (modifies and ending == "ing")

    def steps(self) -> Iterator[Step]:
        for number, (verb, *parts) in enumerate(self.predicates, 1):
            start, end, _ = self.entities[verb]
            first = look_up(self.passage.words[start])
            words = [self.passage.phrase(*self.entities[node][:2]).lower() for node in (verb, *parts)]
            if first.ending == "ing" and first.classes:
                words[0] = words[0].replace(first.plain, first.lemma, 1)
            edges = [edge for node in (verb, *parts) for edge in self.inputs[node]]
            arguments = [
                self._argument(edge, verb) for edge in edges if self.numbers.get(edge.word) != number
            ]
            order = list(dict.fromkeys(["subject", "object", *(argument.role for argument in arguments)]))
            arguments.sort(key=lambda argument: order.index(argument.role))
            yield Step(
                number, " ".join(words), self.passage.span(start, end), tuple(dict.fromkeys(arguments))
            )

    def _argument(self, edge: Head, verb: int) -> Argument:
        if edge.word in self.numbers:
            role = _ROLES.get(edge.label or "", "object")
            return Argument(role, "", kinds.FOOD, edge.probability, sources=(self.numbers[edge.word],))
        upstream, sources = self._upstream(edge.word)
        phrase = self._phrase(edge.word, upstream)
        amounts = [node for node in phrase if self.entities[node].type == kinds.QUANTITY]
        named = [node for node in phrase if node not in amounts] or phrase
        start, end = self.entities[named[0]].start, self.entities[named[-1]].end
        things = [self.entities[n].type for n in named if self.entities[n].type in (kinds.FOOD, kinds.TOOL)]
        kind = things[0] if things and edge.label not in _CONDITIONS else self.entities[edge.word].type
        outside = [self._mention(node).text for node in amounts if not named[0] <= node <= named[-1]]
        foods = [self._mention(node) for node in named if self.entities[node].type == kinds.FOOD]
        return Argument(
            self._role(edge.label or "", kind, self.entities[phrase[0]].start, verb),
            self.passage.phrase(start, end),
            kind,
            edge.probability,
            self.passage.span(start, end),
            " ".join(outside) or None,
            tuple(sorted(sources)),
            tuple(food for food in foods if look_up(food.text.split()[-1]).lemma not in _NO_INGREDIENTS),
        )

    def _mention(self, node: int) -> Mention:
        start, end, _ = self.entities[node]
        return Mention(self.passage.phrase(start, end), self.passage.span(start, end))

    def _upstream(self, node: int) -> tuple[set[int], set[int]]:
        """The entities that lead to a node through no step, and the steps that lead to those."""
        found, sources, waiting = {node}, set(), [node]
        while waiting:
            for earlier, _, _ in self.inputs[waiting.pop()]:
                if earlier in self.numbers:
                    sources.add(self.numbers[earlier])
                elif earlier not in found:
                    found.add(earlier)
                    waiting.append(earlier)
        return found, sources

    def _phrase(self, node: int, upstream: set[int]) -> list[int]:
        """The unbroken run of upstream entities around a node, such as "bottom of a large tin"."""

        def joined(left: int) -> bool:
            end, start = self.entities[left].end, self.entities[left + 1].start
            return (
                start - end <= _WIDEST_GAP
                and self.passage.sentences[end - 1] == self.passage.sentences[start]
            )

        first = last = node
        while first - 1 in upstream and joined(first - 1):
            first -= 1
        while last + 1 in upstream and joined(last):
            last += 1
        return list(range(first, last + 1))

    def _role(self, label: str, kind: str, start: int, verb: int) -> str:
        if role := _CONDITIONS.get(label) or _ROLES_OF_TYPES.get(kind):
            return role
        if label in ("t", "a"):
            return _ROLES[label]
        after_verb = self.entities[verb].end
        for at in range(start - 1, -1, -1):
            word = look_up(self.passage.words[at])
            if at == after_verb - 1 or self.passage.sentences[at] != self.passage.sentences[start]:
                break
            if word.plain == UNTIL or ("word.place" in word.classes and word.plain != "of"):
                return word.plain
        return "object" if label == "d" and kind == kinds.FOOD else _ROLES.get(label, "manner")
