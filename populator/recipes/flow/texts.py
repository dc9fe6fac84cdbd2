"""Plain text as a passage."""

import re

from populator.errors import InputError
from populator.recipes.flow.gaps import is_unspaced
from populator.recipes.flow.passages import OUTSIDE, Passage
from populator.recipes.flow.segmenter import Segmenter
from populator.recipes.flow.words import look_up
from populator.text.spans import Span
from populator.text.tokens import token_offsets

MAX_CHARACTERS = 30_000

_NUMBER_JOINT = re.compile(r"(?<=\d)[-–/](?=\d)")
_ABBREVIATION = re.compile(
    r"""(?ix) (?<![a-z]) (?P<word> tb(?:s|l|sp)? | tsp | oz | lbs? | pkg | [pq]t | [cfgt] | ml | cm | fl | med
    | mins? | hrs? | secs? | approx | temp) \. (?=[ ]*+ (?P<next> \w+ | [,;]))"""
)
_STEP_MARK = re.compile(r"^[ \t]*(?:step \d+[.:)]?|\d+[.:)](?!\d)|[-*•#]+)", re.IGNORECASE | re.MULTILINE)


def word_spans(text: str) -> list[Span]:
    """The tokeniser's words, except that 2-3, 1/2 and "tbsp." within a sentence are one word each."""
    joints = {edge for joint in _NUMBER_JOINT.finditer(text) for edge in joint.span()}
    joints |= {
        stop.end() - 1 for stop in _ABBREVIATION.finditer(text) if _goes_on(stop["word"], stop["next"])
    }
    spans: list[Span] = []
    for start, end in token_offsets(text):
        spans.append((spans.pop()[0] if start in joints else start, end))
    return spans


def _goes_on(abbreviation: str, following: str) -> bool:
    """Whether a sentence goes on after "tbsp." or "min.". Not everyone starts a new one with a capital."""
    kinds = {name.partition(".")[0] for name in look_up(following).classes}
    if following[0].isupper():
        return "food" in kinds and "unit.amount" in look_up(abbreviation).classes
    return kinds != {"verb"}


def plain_passage(text: str, segmenter: Segmenter | None, source: str = "") -> Passage:
    """Split text into words. The numbers and bullets of steps are tagged as no entities."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"a recipe has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give each recipe its own file.",
            source,
        )
    if segmenter and any(map(is_unspaced, set(text))):
        spans = segmenter.segment(text)
    elif not is_unspaced(text):
        spans = word_spans(text)
    else:
        advice = "Train a model on that language with `populator recipes train`, and give it as --model."
        raise InputError(
            f"the text has no spaces between words, and this model cannot part them. {advice}", source
        )
    marks = {at for mark in _STEP_MARK.finditer(text) for at in range(*mark.span())}
    tags = [OUTSIDE if start in marks else None for start, _ in spans]
    return Passage(text, spans, tags, [None] * len(spans), source=source)
