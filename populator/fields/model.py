"""A learned model: applying, saving and loading it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Protocol, Self

from numpy.typing import NDArray
from scipy.sparse import csr_array

from populator.fields.adaptive import Adaptive
from populator.fields.baselines import Exact, Majority, Trigram, Unigram, VotedTrigram
from populator.fields.counts import Counts, Tally
from populator.fields.cutting import Punctuation, cut
from populator.fields.examples import Examples
from populator.fields.facts import Schema, add_records
from populator.fields.output import Layout
from populator.fields.published import Published
from populator.fields.records import Labelling, Record
from populator.fields.sources import Texts, batches, sample, split_records, texts_of
from populator.fields.words import Words
from populator.knowledge.adding import Added
from populator.learning.model_files import is_model, reading_model, write_model
from populator.tables import FilePath

if TYPE_CHECKING:
    import pandas as pd

_KIND, _VERSION = "field", 1
_FEWEST_TO_ADAPT_TO = 10
_LOOK_AHEAD = 20_000
_PARTS = "keys", "counts", "labels", "ends"
"""The arrays that a `Counts` is stored as."""


class Method(Protocol):
    """A frozen dataclass whose fields are `tallies` and then arrays, which is all that a model file holds."""

    @property
    def tallies(self) -> list[Tally]: ...

    @classmethod
    def learn(cls, examples: Examples) -> Self: ...

    def adapted(self, texts: Sequence[str], columns: Sequence[str]) -> Self:
        """Learn what can be learned from unlabelled records."""

    def label(self, words: Words) -> Labelling: ...


METHODS: dict[str, type[Method]] = {
    "adaptive": Adaptive,
    "published": Published,
    "voted-trigram": VotedTrigram,
    "trigram": Trigram,
    "unigram": Unigram,
    "exact": Exact,
    "majority": Majority,
}


@dataclass(frozen=True, repr=False)
class Model:
    """Cuts records into the columns of the table that it was learned from."""

    columns: list[str]
    """The table's, in its order."""
    method: str
    unlabelled: int
    """How many records it has adapted to."""
    _labels: list[str]
    """The columns that hold something."""
    _punctuation: list[Punctuation]
    _learned: Method

    def __repr__(self) -> str:
        return f"<{self.method} field model: {', '.join(self.columns)}>"

    def adapted(self, records: Texts) -> "Model":
        """Return a model that knows the order, delimiters and wording of these unlabelled records."""
        if len(texts := sample(texts_of(records))) < _FEWEST_TO_ADAPT_TO:
            return self
        return replace(self, unlabelled=len(texts), _learned=self._learned.adapted(texts, self._labels))

    def apply(self, records: Texts, *, adapt: bool = True) -> Iterator[Record]:
        """Stream the records, cut into fields. A model that has seen no records first adapts to these."""
        texts, model = texts_of(records), self
        if adapt and not self.unlabelled:
            ahead = list(islice(texts, _LOOK_AHEAD))
            texts, model = chain(ahead, texts), self.adapted(ahead)
        for words in map(Words, batches(texts)):
            yield from cut(words, model._learned.label(words), self._labels, self._punctuation)

    def frame(self, records: Texts, *, adapt: bool = True, offsets: bool = False) -> "pd.DataFrame":
        """As `apply`, with the columns of the CSV output."""
        import pandas as pd

        layout = Layout(self.columns, offsets)
        return pd.DataFrame(map(layout.row, self.apply(records, adapt=adapt)), columns=layout.header)

    def add_text(self, text: str, into: FilePath, *, title: str = "", url: str = "") -> Added:
        """Cut each line of `text`, and add the results to a knowledge base."""
        records = self.apply(split_records(text.split("\n"), url or title))
        return add_records(records, into, Schema(self.columns), title=title, url=url)

    def save(self, path: FilePath) -> None:
        arrays = {name: value for name, value in vars(self._learned).items() if name != "tallies"}
        widths = []
        for number, tally in enumerate(self._learned.tallies):
            widths.append({name: counts.rows.shape[1] for name, counts in tally.items()})
            for name, (keys, rows) in tally.items():
                parts = zip(_PARTS, (keys, rows.data, rows.indices, rows.indptr), strict=True)
                arrays |= {f"{number}/{name}/{part}": array for part, array in parts}
        data = {
            "columns": self.columns,
            "method": self.method,
            "unlabelled": self.unlabelled,
            "labels": self._labels,
            "punctuation": list(map(list, self._punctuation)),
            "tallies": widths,
        }
        write_model(path, _KIND, _VERSION, data, arrays)


def load(path: FilePath) -> Model:
    """Open a file that `Model.save` or `populator fields learn` wrote."""
    with reading_model(path, _KIND, _VERSION) as (data, arrays):
        tallies = [
            {name: _counts(arrays, f"{number}/{name}", width) for name, width in widths.items()}
            for number, widths in enumerate(data["tallies"])
        ]
        method: Any = METHODS[data["method"]]
        learned = method(tallies, **{name: array for name, array in arrays.items() if "/" not in name})
        punctuation = [Punctuation(*marks) for marks in data["punctuation"]]
        return Model(
            data["columns"], data["method"], data["unlabelled"], data["labels"], punctuation, learned
        )


def is_field_model(path: FilePath) -> bool:
    return is_model(path, _KIND, _VERSION)


def _counts(arrays: Mapping[str, NDArray[Any]], name: str, width: int) -> Counts:
    keys, counts, labels, ends = (arrays[f"{name}/{part}"] for part in _PARTS)
    rows = csr_array((counts, labels, ends), (len(keys), width))
    rows.check_format()
    return Counts(keys, rows)
