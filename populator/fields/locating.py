"""Finding where a row's values stand in its record."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from populator.fields import dates
from populator.fields.records import Field, Record
from populator.fields.words import Words, is_word, plain


def locate(source: str, values: Iterable[tuple[str, str]]) -> tuple[Record, list[tuple[str, str]]]:
    """Place each column's value on whole words, and return the values that have no place as well.

    Case, accents, punctuation and the spelling of a date may differ, and a value may stand in several
    pieces. Long values choose first, so that "York" is not found inside "New York Botanical Garden".
    """
    text = _Text(source)
    unplaced = sorted((pair for pair in values if _letters(pair[1])), key=lambda pair: -len(pair[1]))
    unplaced = [pair for pair in unplaced if not text.place_whole(*pair)]
    parts = [
        (column, part.strip()) for column, value in unplaced for part in value.split(";") if _letters(part)
    ]
    unplaced = [pair for pair in parts if not text.place_whole(*pair)]
    unplaced = [pair for pair in unplaced if not text.place_pieces(*pair)]
    return Record(source, tuple(sorted(text.fields, key=lambda field: field.start))), unplaced


class _Text:
    def __init__(self, source: str) -> None:
        self.fields: list[Field] = []
        self._source, self._words = source, Words([source])
        self._free: list[str | None] = [_letters(word) for word in self._words.written]
        offsets = accumulate((len(word or "") for word in self._free), initial=0)
        self._word_at = {offset: number for number, offset in enumerate(offsets)}
        self._letters = "".join(filter(None, self._free))

    def place_whole(self, column: str, value: str) -> bool:
        for first, stop in self._places(value):
            if first < stop and None not in self._free[first:stop]:
                self._take(column, first, stop)
                return True
        return False

    def place_pieces(self, column: str, value: str) -> bool:
        """One word alone could match by chance, so a piece has two or more."""
        wanted = [_letters(word) for word in Words([value]).written]
        blocks = SequenceMatcher(None, self._free, wanted, autojunk=False).get_matching_blocks()
        pieces = [(first, first + size) for first, _, size in blocks if size > 1]
        for piece in pieces:
            self._take(column, *piece)
        return bool(pieces)

    def _places(self, value: str) -> Iterator[tuple[int, int]]:
        respelled = [spelling for day in dates.readings(value) for spelling in dates.spellings(day)]
        for wanted in map(_letters, [value, *respelled]):
            at = -1
            while (at := self._letters.find(wanted, at + 1)) >= 0:
                if at in self._word_at and at + len(wanted) in self._word_at:
                    yield self._word_at[at], self._word_at[at + len(wanted)]

    def _take(self, column: str, first: int, stop: int) -> None:
        self._free[first:stop] = [None] * (stop - first)
        start, end = self._words.spans[first][0], self._words.spans[stop - 1][1]
        self.fields.append(Field(column, self._source[start:end], start, end))


def _letters(text: str) -> str:
    return "".join(filter(is_word, plain(text)))
