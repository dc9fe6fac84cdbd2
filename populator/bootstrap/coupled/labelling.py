"""Patterns that tie a name to a class's label: "{class} such as {x}", "{x} is a small {class}"."""

import re
from collections.abc import Iterator

import numpy as np

from populator.bootstrap.coupled.patterns import LONGEST_LITERAL, Links, PatternMaker, untouched_by
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.symbols import CLASS, END, START, X
from populator.knowledge.records import Evidence, PatternRecord
from populator.learning.arrays import Floats, Ints, max_by, pack, spread, sum_by, unpack
from populator.text.tokens import tokenize

_SHOWN = 30
_GOOD_PATTERN = 0.6
_CORE = re.compile(r"\{(?:class|x)\}.*\{(?:class|x)\}")


class Labelling:
    """Where one round's names stand near a class's labels, and how precise each pattern between them is."""

    def __init__(self, shared: Shared, name: str, labels: list[str], rows: Ints) -> None:
        self._shared, self._name = shared, name
        mentions, symbols = shared.mentions, shared.reader.symbols
        label_symbols = [symbols.of_words(tokenize(label.lower())) for label in labels]
        self._label = re.compile(
            "|".join(map(re.escape, sorted(labels, key=len, reverse=True))), re.IGNORECASE
        )
        # Only what stands between the label and the name is matched.
        cores = (_CORE.search(text.replace("{classes}", "{class}")) for text in shared.given_patterns[name])
        given = [symbols.of_words(core[0].split()) for core in cores if core]
        self._maker = PatternMaker(symbols, mentions.symbols, symbols.among(()), with_gaps=False)
        self.rows, self._links = _links(shared, rows, *_occurrences(mentions.symbols, label_symbols))
        order, hashes = self._maker.hashes(self._links, literal_only=True)
        if switched_off := shared.switched_off_symbols(name):
            kept = untouched_by(list(map(self._maker.hash_of, switched_off)), order, hashes)
            order, hashes = order[kept], hashes[kept]
        self.rows, self._links = self.rows[order], self._links.select(order)
        self._hashes, self._examples, patterns = np.unique(hashes, return_index=True, return_inverse=True)
        entries, self._entry = np.unique(pack(mentions.term[self.rows], patterns), return_inverse=True)
        self._terms, self._patterns = unpack(entries)
        self._reach = np.bincount(self._patterns, minlength=len(self._hashes))
        self._hope = np.where(np.isin(self._hashes, [self._maker.hash_of(row) for row in given]), 2.0, 0.0)
        self._support: Floats = np.zeros(len(self._hashes))
        self._precision = np.zeros(len(entries))
        self._texts: list[str] | None = None

    def learn(self, members: Floats) -> Floats:
        """Return the precision of each term's best pattern, beside that of the typical member's."""
        own = members[self._terms]
        self._support = sum_by(self._patterns, own, len(self._hashes))
        hope = self._hope[self._patterns]
        self._precision = (self._support[self._patterns] - own + hope) / (
            self._reach[self._patterns] + 2 + hope
        )
        best = max_by(self._terms, self._precision, len(members))
        typical = max(float(np.median(best[members > 0])), 0.1) if members.any() else 1.0
        self._precision = np.minimum(self._precision / typical, 1.2)
        self.is_well_labelled = (
            sum_by(self._terms, (self._precision >= _GOOD_PATTERN) | (hope > 0), len(members)) > 0
        )
        return np.asarray(np.minimum(best / typical, 1.2))

    def table(self) -> tuple[Ints, Ints]:
        """Return the term and the pattern of each of `rows`."""
        return self._terms[self._entry], self._patterns[self._entry]

    def strength(self) -> Floats:
        """Return how strongly each of `rows` speaks for membership."""
        return self._precision[self._entry]

    def text(self, link: int) -> str:
        if self._texts is None:
            self._texts = self._maker.texts(self._links.select(self._examples), self._hashes)
        return self._texts[int(self._patterns[self._entry[link]])]

    def label_span(self, evidence: Evidence) -> tuple[int, int] | None:
        """Return where the label stands that is nearest to the name, on the side that the pattern has it."""
        start, end = evidence.subject_span or (0, 0)
        if evidence.pattern.startswith("{class}"):
            return max(
                (label.span() for label in self._label.finditer(evidence.snippet, 0, start)), default=None
            )
        label = self._label.search(evidence.snippet, end)
        return label.span() if label else None

    def records(self) -> Iterator[PatternRecord]:
        score = self._support**2 / (self._reach + 2)
        for pattern in np.argsort(-score, kind="stable")[:_SHOWN]:
            if self._support[pattern] > 1:
                example = self._examples[pattern]
                sentence = self._shared.reader.pool.sentences[
                    self._shared.mentions.sentence[self.rows[example]]
                ]
                precision = self._support[pattern] / self._reach[pattern]
                yield PatternRecord(
                    *(
                        self._name,
                        self.text(example),
                        round(self._support[pattern]),
                        precision,
                        score[pattern],
                    ),
                    examples=(sentence.text,),
                )


def _occurrences(stream: Ints, labels: list[list[int]]) -> tuple[Ints, Ints]:
    """Return where labels start and end; the longest wins where they overlap."""
    start_by_end: dict[int, int] = {}
    for label in sorted(labels, key=len):
        ends = np.flatnonzero(stream == label[-1]) + 1
        for distance, symbol in enumerate(reversed(label), 1):
            ends = ends[stream[ends - distance] == symbol]
        start_by_end.update(zip(ends.tolist(), (ends - len(label)).tolist(), strict=True))
    return np.array(list(start_by_end.values()), int), np.array(list(start_by_end), int)


def _links(shared: Shared, rows: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Links]:
    mentions = shared.mentions
    left, right = mentions.list_left[rows], mentions.list_right[rows]
    after, label_first = spread(
        np.searchsorted(left, ends), np.searchsorted(left, ends + LONGEST_LITERAL, "right")
    )
    before, label_last = spread(
        np.searchsorted(right, starts - LONGEST_LITERAL), np.searchsorted(right, starts, "right")
    )
    is_label_first = np.arange(len(after) + len(before)) < len(after)
    links = Links(
        np.concatenate([starts[label_first], left[before]]),
        np.concatenate([ends[label_first], right[before]]),
        np.concatenate([left[after], starts[label_last]]),
        np.concatenate([right[after], ends[label_last]]),
        np.where(is_label_first, CLASS, X),
        np.where(is_label_first, X, CLASS),
    )
    places, owners = spread(links.first_right, links.second_left)
    crosses = sum_by(owners, np.isin(mentions.symbols[places], (START, END)), len(is_label_first))
    kept = np.flatnonzero(crosses == 0)
    return rows[np.concatenate([after, before])][kept], links.select(kept)
