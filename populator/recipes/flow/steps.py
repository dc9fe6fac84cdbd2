"""Predicate-argument structures: boil(object: water, 400 cc; in: pot)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from itertools import groupby
from typing import NamedTuple

from populator.recipes.flow.passages import FOOD, TOOL
from populator.recipes.flow.words import look_up
from populator.text.spans import Span

UNTIL, WHEN = "until", "when"
ANAPHORS = frozenset({"it", "them", "they", "everything", "mixture"})
_MOST_FOODS_NAMED = 5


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
        return bool(self.foods) and not self.sources and self.role not in (UNTIL, WHEN)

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


def with_omissions_filled(stated: Iterable[Step]) -> list[Step]:
    """Say what each omitted argument is, and what each step holds, from the steps that lead into it."""
    steps: dict[int, Step] = {}
    latest_source = 0
    for step in stated:
        # A step that says "it" and has no source follows the one before, unless that could close a cycle.
        if steps and not step.sources and latest_source < step.number:
            step = replace(
                step, arguments=tuple(_following(each, step.number - 1) for each in step.arguments)
            )
        steps[step.number], latest_source = step, max([latest_source, *step.sources])
    for number in TopologicalSorter({n: step.sources for n, step in steps.items()}).static_order():
        arguments = _merged(steps[number].arguments, steps)
        flowing = [argument for argument in arguments if argument.role != UNTIL]
        holds = [food for each in flowing for source in each.sources for food in steps[source].holds]
        holds += [food.text.lower() for each in flowing if each.is_new_food for food in each.foods]
        filled = (each if each.span else _described(each, steps[each.sources[0]]) for each in arguments)
        steps[number] = replace(steps[number], arguments=tuple(filled), holds=tuple(dict.fromkeys(holds)))
    return list(steps.values())


def _following(argument: Argument, source: int) -> Argument:
    return replace(argument, sources=(source,)) if argument.text.lower() in ANAPHORS else argument


def _merged(arguments: Sequence[Argument], steps: Mapping[int, Step]) -> list[Argument]:
    """An argument is not omitted if the step says "it" or names a food that the earlier step holds."""
    stated = [argument for argument in arguments if argument.span]
    omitted = []
    for argument in (argument for argument in arguments if not argument.span):
        held = {_key_word(food) for food in steps[argument.sources[0]].holds}
        for at, other in enumerate(stated):
            is_open = other.type == FOOD and other.role != UNTIL and not other.quantity
            if is_open and held and _key_word(other.text) in (ANAPHORS if other.sources else held | ANAPHORS):
                stated[at] = replace(other, sources=tuple(sorted({*other.sources, *argument.sources})))
                break
        else:
            omitted.append(argument)
    order = list(dict.fromkeys(["subject", "object", *(argument.role for argument in stated + omitted)]))
    return sorted(omitted + stated, key=lambda argument: order.index(argument.role))


def _key_word(phrase: str) -> str:
    return look_up(phrase.split()[-1]).lemma


def _described(omitted: Argument, source: Step) -> Argument:
    tools = [argument.text for argument in source.arguments if argument.type == TOOL]
    if not source.holds:
        return replace(omitted, text=(tools or [f"step {source.number}"])[0], type=TOOL if tools else FOOD)
    more = ", …" * (len(source.holds) > _MOST_FOODS_NAMED)
    return replace(omitted, text=", ".join(source.holds[:_MOST_FOODS_NAMED]) + more)
