"""Memory-based recognition: a stretch of text is a name if its nearest remembered examples were."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from populator.bootstrap.classic.reading import Line
from populator.bootstrap.classic.recognition import WindowRecogniser
from populator.text.spans import Span

_MAX_MENTIONS = 300
_Features = tuple[str, ...]


class MemoryRecogniser(WindowRecogniser):
    """Nearest neighbours by overlap of form and context, each feature weighted by its gain ratio.

    The mentions of known instances are the positive examples. The stretches that overlap or touch them are
    the negative ones: nothing else in the text is known not to be an instance.
    """

    def __init__(self, mentions: Iterable[tuple[Line, Span]]) -> None:
        examples: Counter[tuple[_Features, bool]] = Counter()
        for line, name in islice(mentions, _MAX_MENTIONS):
            examples.update((_features(line, span), span == name) for span in self._around(line, name))
        self._codes: dict[str, int] = {}
        self._memory = np.array(
            [
                [self._codes.setdefault(value, len(self._codes)) for value in features]
                for features, _ in examples
            ]
        ).T
        self._is_name = np.array([is_name for _, is_name in examples])
        self._counts = np.array(list(examples.values()))
        self._weights = np.array([gain_ratio(values, self._is_name, self._counts) for values in self._memory])
        self._merits: dict[tuple[int, ...], float] = {}

    def merit(self, line: Line, span: Span) -> float:
        codes = tuple(self._codes.get(value, -1) for value in _features(line, span))
        if codes not in self._merits:
            distances = (self._weights @ (self._memory != np.array(codes)[:, None])).round(9)
            nearest = distances == distances.min()
            self._merits[codes] = (
                float(np.average(self._is_name[nearest], weights=self._counts[nearest])) - 0.5
            )
        return self._merits[codes]

    def _around(self, line: Line, name: Span) -> Iterator[Span]:
        """Yield the name, and the stretches that start or end at one of its edges."""
        spans = {name: None}
        for edge in name:
            for length in range(1, self.max_tokens + 1):
                spans |= dict.fromkeys([(edge, edge + length), (edge - length, edge)])
        return (span for span in spans if span[0] >= 0 and span[1] <= len(line.words))


def gain_ratio(values: NDArray[np.int64], labels: NDArray[np.bool_], counts: NDArray[np.int64]) -> float:
    """What a feature tells about the label, as a share of the feature's own entropy."""
    of_values = _entropy(values, counts)
    gain = of_values + _entropy(labels.astype(np.int64), counts) - _entropy(2 * values + labels, counts)
    return gain / of_values if of_values else 0.0


def _entropy(values: NDArray[np.int64], counts: NDArray[np.int64]) -> float:
    shares = np.bincount(values, counts) / counts.sum()
    shares = shares[shares > 0]
    return float(-(shares * np.log2(shares)).sum())


def _features(line: Line, span: Span) -> _Features:
    start, end = span
    shape = line.shape[start:end]
    before, after = slice(max(start - 1, 0), start), slice(end, end + 1)
    return (
        shape,
        shape[0],
        shape[-1],
        "".join(sorted(set(shape))),
        line.words[end - 1][-2:],
        line.shape[before],
        line.shape[after],
        "".join(line.words[before]),
        "".join(line.words[after]),
    )
