"""What can be said of a candidate span as a whole. Each cue has one value for each candidate."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from populator.learning.arrays import Floats, Ints, max_of_others
from populator.rules.candidates import Proposals, Stretches, propose
from populator.rules.corpus import Column, Corpus
from populator.rules.lookup import mark_entries

_STRENGTHS = (0, 0.01, 0.3, 0.5, 0.7, 0.85, 0.95)
_COUNTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 32, 48, 64, 128, 256)
_FEW = (0, 1, 2, 3, 5, 8)
_STRONG = 0.6
_MAX_SHAPE = 8
_LETTERS = dict(zip("lower title upper initial mixed uncased break".split(), "xTUITx/", strict=True))

# Each token near a tag: whether that is the closing tag, the offset from it, and the attributes that count.
_FAR = ("word", "case")
_NEAR = (*_FAR, "category", "gazetteer", "part", "meaning", "space")
_NEIGHBOURS = {
    "before3": (False, -3, _FAR),
    "before2": (False, -2, _NEAR),
    "before1": (False, -1, (*_NEAR, "line")),
    "first": (False, 0, (*_NEAR, "line", "lemma")),
    "last": (True, -1, (*_NEAR, "lemma")),
    "after1": (True, 0, _NEAR),
    "after2": (True, 1, (*_NEAR, "line")),
    "after3": (True, 2, _FAR),
}
INSIDE = {f"inside.{name}": name for name in ("word", "case", "category", "part", "meaning")}


class Cues(NamedTuple):
    spans: Stretches
    prior: Floats
    """The log-odds that the rules alone give each span."""
    columns: dict[str, Column]


class Scene:
    """A corpus, with what the rules of all tags propose in it."""

    def __init__(self, corpus: Corpus, proposals: Mapping[str, Proposals]) -> None:
        self.corpus = corpus
        self.proposals = proposals
        word, case = corpus.columns["word"], corpus.columns["case"]
        self._letters = _joined(case, word).mapped(_letter)
        self._shapes = "".join(self._letters.cells())
        hashes = np.random.default_rng(0).integers(1 << 62, size=len(word.values))
        self._hashes = hashes[word.codes] * ~corpus.is_break
        self._same_word = np.unique(self._hashes + corpus.document, return_inverse=True)[1]
        self._occurrences = np.bincount(self._same_word)
        self._leaders = [
            _Leaders({tag: sides[side].tagging.strength for tag, sides in proposals.items()}, corpus.size)
            for side in (0, 1)
        ]

    def cues(self, tag: str, spans: Stretches) -> Cues:
        columns = dict(
            chain(
                self._of_tokens(spans),
                self._of_whole_spans(spans),
                self._of_rules(tag, spans),
                self._of_other_tags(tag, spans),
                self._of_repeats(tag, spans),
            )
        )
        opening, closing = self.proposals[tag]
        chance = np.sqrt(opening.strength[spans.opening] * closing.strength[spans.closing], dtype=float)
        chance = chance.clip(0.01, 0.99)
        return Cues(spans, np.log(chance / (1 - chance)), columns)

    def _of_tokens(self, spans: Stretches) -> Iterator[tuple[str, Column]]:
        columns, (starts, ends) = self.corpus.columns, spans
        for position, (closing, offset, names) in _NEIGHBOURS.items():
            for name in names:
                yield f"{position}.{name}", columns[name].at(spans[closing] + offset)
        word, case = columns["word"], columns["case"]
        yield "before.words", _joined(word.at(starts - 2), word.at(starts - 1))
        yield "after.words", _joined(word.at(ends), word.at(ends + 1))
        yield "opening.word", _joined(word.at(starts - 1), case.at(starts))
        yield "closing.word", _joined(case.at(ends - 1), word.at(ends))
        for name in ("category", "meaning"):
            yield f"opening.{name}", _joined(columns[name].at(starts - 1), columns[name].at(starts))
            yield f"closing.{name}", _joined(columns[name].at(ends - 1), columns[name].at(ends))
        for name in ("category", "meaning", "word"):
            yield f"ends.{name}", _joined(columns[name].at(starts), columns[name].at(ends - 1))

    def _of_whole_spans(self, spans: Stretches) -> Iterator[tuple[str, Column]]:
        starts, ends = spans
        yield "any", Column(np.zeros_like(starts), ["span"])
        yield "length", _binned(ends - starts, _COUNTS)
        yield "breaks", _binned(_sums(self.corpus.is_break, starts, ends), _FEW)
        yield "position", _binned(starts - self.corpus.firsts[self.corpus.document[starts]], _COUNTS)
        shapes, bounds = self._shapes, zip(starts.tolist(), ends.tolist(), strict=True)
        yield "shape", Column.of(shapes[i:j] if j - i <= _MAX_SHAPE else "long" for i, j in bounds)
        for name, places in zip(("opening", "closing"), spans, strict=True):
            distinct, rows = np.unique(places, return_inverse=True)
            yield f"{name}.shape", Column.of(shapes[at - 2 : at + 2] for at in distinct.tolist()).at(rows)
        yield "outer.shape", _joined(self._letters.at(starts - 1), self._letters.at(ends))
        concept = self.corpus.columns["gazetteer"]
        changes = concept.codes != np.roll(concept.codes, 1)
        is_entry = changes[starts] & changes[ends] & (_sums(changes, starts, ends) == 1)
        yield "entry", Column(np.where(is_entry, concept.codes[starts] + 1, 0), ["", *concept.values])

    def _of_rules(self, tag: str, spans: Stretches) -> Iterator[tuple[str, Column]]:
        starts, ends = spans
        for name, side, places in zip(("opening", "closing"), self.proposals[tag], spans, strict=True):
            yield f"{name}.tagging", _binned(side.tagging.strength[places], _STRENGTHS)
            yield f"{name}.contextual", _binned(side.contextual.strength[places], _STRENGTHS)
            yield f"{name}.votes", _binned(side.tagging.votes[places], _FEW)
            yield f"{name}.skipped", _binned(_sums(side.tagging.strength > _STRONG, starts + 1, ends), _FEW)
            yield f"{name}.passed", _binned(_sums(side.strength > _STRONG, starts + 1, ends), _FEW)

    def _of_other_tags(self, tag: str, spans: Stretches) -> Iterator[tuple[str, Column]]:
        """The strong tags that stand next to the span, and those that compete with it."""
        document, (starts, ends) = self.corpus.document, spans
        for name, leaders, places in zip(("opening", "closing"), self._leaders, spans, strict=True):
            is_own = leaders.tag.codes == leaders.tag.code(tag)
            rival = np.where(is_own, leaders.runner_up, leaders.strength)
            yield f"{name}.rival", _binned(rival[places], _STRENGTHS)
            yield f"{name}.rivals_inside", _binned(_sums(rival > _STRONG, starts + 1, ends), _FEW)
        openings, closings = self._leaders
        previous = closings.strong[closings.strong.searchsorted(starts, side="right") - 1]
        following = openings.strong[openings.strong.searchsorted(ends)]
        for name, leaders, near, own in (
            ("previous", closings, previous, starts),
            ("next", openings, following, ends),
        ):
            near = np.where(document[near] == document[starts], near, 0)
            yield name, _joined(leaders.tag.at(near), _binned(abs(own - near), (0, 1, 4)))

    def _of_repeats(self, tag: str, spans: Stretches) -> Iterator[tuple[str, Column]]:
        """A name that is clear in one place of a document is likely to be the same thing in another."""
        opening, closing = (side.tagging.strength for side in self.proposals[tag])
        starts, ends = spans
        strength, document = (opening[starts] + closing[ends]) / 2, self.corpus.document[starts]
        same_words = _sums(self._hashes, starts, ends) + document
        yield "repeat", _binned(_best_of_others(same_words, strength), _STRENGTHS)
        yield "best_other", _binned(_best_of_others(document, strength) - strength + 0.5, _STRENGTHS)
        for name, strengths, tokens in (("first", opening, starts), ("last", np.roll(closing, -1), ends - 1)):
            yield f"{name}.count", _binned(self._occurrences[self._same_word[tokens]], _FEW)
            rows = np.union1d(tokens, strengths.nonzero()[0])
            elsewhere = _best_of_others(self._same_word[rows], strengths[rows])
            yield f"{name}.repeat", _binned(elsewhere[rows.searchsorted(tokens)], _STRENGTHS)


@cache
def cue_names() -> frozenset[str]:
    corpus, nowhere = Corpus([""]), np.zeros(0, np.intp)
    mark_entries(corpus, [])
    scene = Scene(corpus, {"": propose([], corpus)})
    return frozenset({*scene.cues("", Stretches(nowhere, nowhere)).columns, *INSIDE})


class _Leaders:
    """At each place, the tag with the strongest tagging rule for one side."""

    def __init__(self, strengths: Mapping[str, Floats], size: int) -> None:
        self.strength, self.runner_up, leader = np.zeros(size), np.zeros(size), np.zeros(size, np.intp)
        for number, strength in enumerate(strengths.values(), 1):
            self.runner_up = np.maximum(self.runner_up, np.minimum(self.strength, strength))
            leader[strength > self.strength] = number
            self.strength = np.maximum(self.strength, strength)
        self.tag = Column(leader, ["", *strengths])
        # With the corpus's two ends, every place has one before it and one after it.
        self.strong = np.concatenate([[0], np.flatnonzero(self.strength > _STRONG), [size - 1]])


def _letter(case_and_word: str) -> str:
    """A token's part of a shape, such as "Tx9" or "I.T". A mark stands for itself."""
    case, _, word = case_and_word.partition(" ")
    return word[0] if case == "mark" else _LETTERS.get(case, "9")


def _binned(numbers: ArrayLike, floors: tuple[float, ...]) -> Column:
    """Name each number by the greatest of the floors that it reaches."""
    return Column(np.searchsorted(floors[1:], numbers, side="right"), [f"{floor:g}" for floor in floors])


def _sums(numbers: ArrayLike, starts: Ints, ends: Ints) -> Ints:
    totals: Ints = np.concatenate([[0], np.cumsum(numbers)])
    return totals.take(ends) - totals.take(starts)


def _joined(first: Column, second: Column) -> Column:
    pairs, codes = np.unique(first.codes * len(second.values) + second.codes, return_inverse=True)
    ones, others = np.divmod(pairs, len(second.values))
    halves = zip(Column(ones, first.values).cells(), Column(others, second.values).cells(), strict=True)
    return Column(codes, list(map(" ".join, halves)))


def _best_of_others(groups: Ints, numbers: Floats) -> Floats:
    """Return for each row the greatest number among the other rows of its group, or 0."""
    distinct, numbered = np.unique(groups, return_inverse=True)
    return max_of_others(numbered, numbers.astype(float), len(distinct))
