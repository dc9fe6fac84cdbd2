"""The places most worth annotating next: those where the model is in doubt, and that recur."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, get_args

import numpy as np

from populator.errors import InputError, check_known
from populator.recipes.flow.conllu import is_conllu
from populator.recipes.flow.gaps import UNKNOWN, Gaps, has_gap_marks, read_gaps
from populator.recipes.flow.inputs import Files, Stage, passages_in, texts_of
from populator.recipes.flow.model import FlowModel, ModelSource, load_flow_model
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.segmenter import Segmenter
from populator.text.spans import Span

if TYPE_CHECKING:
    from pandas import DataFrame

_CONTEXT = 36
_LEAST_DOUBT = 0.02


class Place(NamedTuple):
    file: str
    passage: int
    """The recipe, sentence or line of the file, from 1."""
    position: int
    """The word, or the character before the gap, from 1."""
    left: str
    text: str
    right: str
    guess: str
    doubt: float
    """The probability that the guess is wrong."""


def suggest_annotations(
    files: Files, model: ModelSource = None, *, stage: Stage = "entities", top: int = 20
) -> "DataFrame":
    """Rank the places that are not annotated yet. Each text is listed once, where it is most in doubt."""
    from pandas import DataFrame

    check_known("stage", stage, get_args(Stage))
    model = load_flow_model(model)
    if not {"words": model.segmenter, "entities": model.tagger, "edges": model.parser}[stage]:
        raise InputError(f"this model has not learned {stage}. Train one on a few annotated {stage} first.")
    places = (place for text, source in texts_of(files) for place in _places(text, source, model, stage))
    rows = [(*place, count, worth) for place, count, worth in rank_places(places)[:top]]
    return DataFrame(rows, columns=[*Place._fields, "occurrences", "worth"]).round(2)


def rank_places(places: Iterable[Place]) -> list[tuple[Place, int, float]]:
    """Each text's most doubtful place, its doubtful occurrences, and the errors expected among them."""
    groups: dict[str, list[Place]] = {}
    for place in places:
        groups.setdefault(place.text.lower(), []).append(place)
    ranked = [
        (max(group, key=lambda place: place.doubt), len(group), sum(place.doubt for place in group))
        for group in groups.values()
    ]
    return sorted(ranked, key=lambda row: -row[2])


def _places(text: str, source: str, model: FlowModel, stage: Stage) -> Iterator[Place]:
    if stage == "words":
        assert model.segmenter
        if not is_conllu(text):
            plain = (Gaps(line, np.full(len(line), UNKNOWN)) for line in text.split("\n") if line.strip())
            lines = read_gaps(text, source) if has_gap_marks(text) else list(plain)
            yield from doubtful_gaps(model.segmenter, lines, source)
        return
    doubts = _doubtful_tags if stage == "entities" else _doubtful_heads
    for number, (_, passage) in enumerate(passages_in(text, source, model), 1):
        for start, end, guess, doubt in doubts(model, passage):
            if doubt >= _LEAST_DOUBT:
                context = _in_context(passage.text, passage.span(start, end))
                yield Place(source, number, start + 1, *context, guess, doubt)


def doubtful_gaps(segmenter: Segmenter, lines: Sequence[Gaps], source: str = "") -> Iterator[Place]:
    for number, (text, marks) in enumerate(lines, 1):
        parted = segmenter.probabilities(text)[:-1]
        doubts = np.minimum(parted, 1 - parted)
        for at in np.flatnonzero((marks[:-1] == UNKNOWN) & (doubts >= _LEAST_DOUBT)).tolist():
            guess = ("|" if parted[at] > 0.5 else "-").join(text[at : at + 2])
            yield Place(source, number, at + 1, *_in_context(text, (at, at + 2)), guess, float(doubts[at]))


def _doubtful_tags(model: FlowModel, passage: Passage) -> Iterator[tuple[int, int, str, float]]:
    assert model.tagger
    for at, shares in enumerate(np.exp(model.tagger.log_probabilities(passage))):
        if passage.tags[at] is None:
            yield at, at + 1, model.tagger.tags[shares.argmax()], 1 - float(shares.max())


def _doubtful_heads(model: FlowModel, passage: Passage) -> Iterator[tuple[int, int, str, float]]:
    complete = model.complete(passage)
    phrases = {start: complete.phrase(start, end) for start, end, _ in complete.entities}
    for start, end, _ in complete.entities:
        if passage.heads[start] is None and (heads := complete.heads[start]):
            word, label, probability = heads[0]
            yield start, end, f"{label} → {phrases[word]} ({word + 1})", 1 - probability


def _in_context(text: str, span: Span) -> tuple[str, str, str]:
    start, end = span
    pieces = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    left, middle, right = (" ".join(piece.split()) for piece in pieces)
    return left, middle, right
