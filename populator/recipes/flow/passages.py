"""A recipe or a treebank's sentence, with as much annotation as is known."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from populator.errors import InputError
from populator.learning.features import Column
from populator.recipes.flow.words import look_up, word_columns
from populator.text.spans import Span

MAX_WORDS = 3000
OUTSIDE = "O"
FOOD, TOOL, DURATION, QUANTITY = "F", "T", "D", "Q"
ACTION, FOOD_ACTION, TOOL_ACTION, ACTION_PART = "Ac", "Af", "At", "Ac2"
FOOD_STATE, TOOL_STATE = "Sf", "St"

_SENTENCE_ENDS = frozenset(".!?。．！？")
_OPEN_ENDS = ("word.article", "word.and", "word.place", "word.until", "number.about")


class Head(NamedTuple):
    word: int
    label: str | None
    probability: float = 1.0


class Entity(NamedTuple):
    start: int
    end: int
    """In words."""
    type: str


@dataclass(frozen=True)
class Passage:
    """In `tags` and `heads`, None means not annotated."""

    text: str
    spans: list[Span]
    """Where each word is in the text."""
    tags: list[str | None]
    """BIO tags. In a treebank each word is an entity, and its part of speech is the type."""
    heads: list[tuple[Head, ...] | None]
    """Where edges lead from each word. An entity's edges are on its first word."""
    treebank: bool = False
    source: str = ""
    lines: list[str] = field(default_factory=list)
    """The CoNLL-U that it was read from, if any."""

    def __post_init__(self) -> None:
        if len(self.spans) > MAX_WORDS:
            raise InputError(
                f"a recipe has {len(self.spans):,} words, and the limit is {MAX_WORDS:,}. "
                "Give each recipe its own file, or its own block of CoNLL-U.",
                self.source,
            )

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    @cached_property
    def columns(self) -> dict[str, Column]:
        return word_columns(self.words)

    @cached_property
    def sentences(self) -> Column:
        """The number of each word's sentence. A line ends one too, unless it seems only to be wrapped."""
        ends = [word in _SENTENCE_ENDS for word in self.words[:-1]]
        has_stops = not _SENTENCE_ENDS.isdisjoint(self.words)
        for at, ((_, end), (start, _)) in enumerate(pairwise(self.spans)):
            if breaks := self.text.count("\n", end, start):
                word = self.words[at]
                is_open = word == "," or any(name in _OPEN_ENDS for name in look_up(word).classes)
                ends[at] |= breaks > 1 or not (is_open or (has_stops and self.text[start].islower()))
        return np.cumsum([0, *ends])[: len(self.spans)]

    @cached_property
    def entities(self) -> list[Entity]:
        """An I tag that continues nothing begins an entity."""
        found: list[Entity] = []
        for at, tag in enumerate(self.tags):
            if tag and tag != OUTSIDE:
                if tag[0] == "I" and found and found[-1][1:] == (at, tag[2:]):
                    found[-1] = found[-1]._replace(end=at + 1)
                else:
                    found.append(Entity(at, at + 1, tag[2:]))
        return found

    def entity_heads(self) -> list[list[Head] | None]:
        """Each entity's edges, leading to the numbers of entities instead of words."""
        holder = {
            at: number for number, (start, end, _) in enumerate(self.entities) for at in range(start, end)
        }
        found: list[list[Head] | None] = []
        for number, entity in enumerate(self.entities):
            heads = self.heads[entity.start]
            usable = [
                head._replace(word=holder[head.word])
                for head in heads or ()
                if holder.get(head.word, number) != number
            ]
            found.append(usable if usable or heads == () else None)
        return found

    def span(self, start: int, end: int) -> Span:
        """Where a run of words is in the text."""
        return self.spans[start][0], self.spans[end - 1][1]

    def phrase(self, start: int, end: int) -> str:
        return " ".join(self.text[slice(*self.span(start, end))].split())
