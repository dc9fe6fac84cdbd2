"""Finding where a row's values stand in its record."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from populator.fields import dates
from populator.fields.records import Field, Record
from populator.fields.words import Words, is_word, plain


def locate(source: str, values: Iterable[tuple[str, str]]) -> tuple[Record, list[tuple[str, str]]]:
    """Place each column's value on whole words, and return the values that have no place as well.

    Case, accents, punctuation and the spelling of a date may differ. Long values choose first, so that
    "York" is not found inside "New York Botanical Garden".
    """
    words = Words([source])
    letters = [_letters(word) for word in words.written]
    word_at = {offset: number for number, offset in enumerate(accumulate(map(len, letters), initial=0))}
    text, taken = "".join(letters), set[int]()
    fields, missing = [], []

    def places(value: str) -> Iterator[range]:
        respelled = [spelling for day in dates.readings(value) for spelling in dates.spellings(day)]
        for wanted in filter(None, map(_letters, [value, *respelled])):
            at = -1
            while (at := text.find(wanted, at + 1)) >= 0:
                if at in word_at and at + len(wanted) in word_at:
                    yield range(word_at[at], word_at[at + len(wanted)])

    def place(column: str, value: str) -> bool:
        if found := next(filter(taken.isdisjoint, places(value)), None):
            taken.update(found)
            start, end = words.spans[found[0]][0], words.spans[found[-1]][1]
            fields.append(Field(column, source[start:end], start, end))
        return bool(found)

    for column, value in sorted(values, key=lambda pair: -len(pair[1])):
        if _letters(value) and not place(column, value):
            parts = sorted(value.split(";"), key=len, reverse=True)
            missing += [
                (column, part.strip()) for part in parts if _letters(part) and not place(column, part)
            ]
    return Record(source, tuple(sorted(fields, key=lambda field: field.start))), missing


def _letters(text: str) -> str:
    return "".join(filter(is_word, plain(text)))
