"""A few facts to show, each with its strongest passage."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from populator.knowledge.records import Evidence
from populator.knowledge.rows import Fact
from populator.knowledge.store import Store

if TYPE_CHECKING:
    import pandas as pd


class Entry(NamedTuple):
    fact: Fact
    passage: Evidence | None
    reason: str = ""
    """In the review queue: why it is asked about."""


@dataclass(frozen=True)
class Listing:
    """A page of a longer list. It yields its entries, and `frame()` is the same as a table."""

    entries: list[Entry]
    total: int
    page: int = 1
    size: int = 50
    is_partial: bool = False
    """Whether more match than `total`."""

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        rows = [(*fact[1:6], passage.snippet if passage else "", why) for fact, passage, why in self]
        frame = pd.DataFrame(rows, columns=[*Fact._fields[1:6], "evidence", "reason"])
        return frame if frame["reason"].any() else frame.drop(columns="reason")

    def _repr_html_(self) -> str:
        return self.frame().to_html(index=False, float_format="{:.2f}".format, border=0)


def entries_of(store: Store, ids: Sequence[int]) -> list[Entry]:
    return [Entry(fact, store.best_passage(fact)) for fact in store.by_ids(ids)]
