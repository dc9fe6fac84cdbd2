"""Sparse features, made for all rows at once.

A *column* holds one integer for each row: a count, a flag or the `code` of a string. A *template* names the
columns whose values together make a feature. A feature is known by a 32-bit *key*, the same in any process.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
Keys = NDArray[np.uint32]

_REFERENCE = re.compile(r"([\w.]+)(?:\[(-?\d+)\])?")
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93], np.uint64)
_HALF = np.uint64(32)


def code(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def codes(texts: Iterable[str]) -> NDArray[np.int64]:
    return np.fromiter(map(code, texts), np.int64)


def shifted(column: Column, offset: int) -> NDArray[np.int64]:
    """For each row, the value `offset` rows further on, or -1 beyond the ends."""
    moved = np.full(len(column), -1, np.int64)
    if (kept := len(column) - abs(offset)) > 0:
        moved[max(-offset, 0) :][:kept] = column[max(offset, 0) :][:kept]
    return moved


class Templates:
    """Templates parted by white space, such as "word word[-1]+shape": `[-1]` is the row before."""

    def __init__(self, text: str) -> None:
        templates = [template.split("+") for template in text.split()]
        references = sorted({reference for template in templates for reference in template})
        self._sources = [
            (name, int(offset or 0)) for name, offset in _REFERENCE.findall(" ".join(references))
        ]
        self._salts = codes(references).astype(np.uint64)[:, None] << _HALF
        self._members = [[references.index(reference) for reference in template] for template in templates]

    def keys(self, columns: Mapping[str, Column]) -> Keys:
        """A row of keys for each row of the columns, with one key for each template."""
        values = [shifted(columns[name], by) if by else columns[name] for name, by in self._sources]
        mixed = np.array(values, np.int64).view(np.uint64) + self._salts
        for multiplier in _MULTIPLIERS:
            mixed *= multiplier
            mixed ^= mixed >> _HALF
        hashes = list(mixed.astype(np.uint32))
        keys = np.zeros((len(self._members), mixed.shape[1]), np.uint32)
        for row, members in zip(keys, self._members, strict=True):
            for member in members:
                row += hashes[member]
        return np.ascontiguousarray(keys.T)


class Vocabulary:
    """Numbers the known keys, which are in ascending order. Any other key gets the number after the last."""

    def __init__(self, known: Keys) -> None:
        self.known = known
        # Keys are spread evenly, so their first bits lead to the right place or just before it.
        bits = len(known).bit_length() + 1
        self._shift = np.uint32(32 - bits)
        sizes = np.bincount(known >> self._shift, minlength=1 << bits)
        self._starts = (np.cumsum(sizes) - sizes).astype(np.int32)
        self._padded = np.append(known, np.uint32(0xFFFFFFFF))

    @classmethod
    def of(cls, keys: Keys, min_count: int = 1) -> Self:
        distinct, counts = np.unique(keys, return_counts=True)
        return cls(distinct[counts >= min_count])

    def __len__(self) -> int:
        return len(self.known)

    def numbers(self, keys: Keys) -> NDArray[np.int32]:
        wanted = keys.ravel()
        places = self._starts.take(wanted >> self._shift)
        behind = np.flatnonzero(self._padded.take(places) < wanted)
        while len(behind):
            places[behind] += 1
            behind = behind[self._padded.take(places[behind]) < wanted[behind]]
        places[self._padded.take(places) != wanted] = len(self)
        return places.reshape(keys.shape)
