"""A set of rules, and what can be done with one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, tee
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from populator.files import replacing
from populator.rules.annotations import Span, Untagged, insert_tags
from populator.rules.batching import Section, batches
from populator.rules.corpus import Corpus
from populator.rules.lookup import Lookup, mark_entries
from populator.rules.notation import format_pattern
from populator.rules.rules_file import Model, format_model, parse_model
from populator.rules.tagging import find_spans
from populator.tables import FilePath, read_text
from populator.text.documents.document import Document

if TYPE_CHECKING:
    import pandas as pd

    from populator.knowledge.adding import Added


def load(path: FilePath) -> RuleSet:
    """Read a rules file. A fault in it is an `InputError` that names the line."""
    return RuleSet(parse_model(read_text(path), path))


class RuleSet:
    """Rules for some tags. Its methods can be called from any thread."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._lookup = Lookup(model.gazetteer)
        self._patterns = {tag: list(map(format_pattern, known.rules)) for tag, known in model.tags.items()}

    @property
    def tags(self) -> list[str]:
        return list(self._model.tags)

    def save(self, path: FilePath) -> None:
        with replacing(Path(path)) as stream:
            stream.writelines(line + "\n" for line in format_model(self._model))

    def rules(self) -> pd.DataFrame:
        """One row a rule: `tag`, `kind`, `pattern`, `support` and `error`."""
        import pandas as pd

        rows = [
            (tag, rule.kind, pattern, rule.support, rule.error)
            for tag, known in self._model.tags.items()
            for rule, pattern in zip(known.rules, self._patterns[tag], strict=True)
        ]
        return pd.DataFrame(rows, columns=["tag", "kind", "pattern", "support", "error"])

    def apply(self, text: str) -> list[Span]:
        """Return the spans in a text, in its order. Tags that it has from annotation are read past."""
        return next(self.apply_all([text]))

    def apply_all(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        """Yield the spans of each text. This is much quicker than one `apply` after another."""
        return (list(map(plain.restored, spans)) for plain, spans in self._search(texts))

    def tag(self, text: str) -> str:
        """Return the text with its spans in inline tags, in place of any that it had."""
        return next(self.tag_all([text]))

    def tag_all(self, texts: Iterable[str]) -> Iterator[str]:
        return (insert_tags(plain.text, spans) for plain, spans in self._search(texts))

    def add(self, knowledge_base: FilePath, documents: Iterable[Document]) -> Added:
        """Add the documents' spans to a knowledge base, new or not, as facts with evidence."""
        from populator.knowledge.adding import add_to
        from populator.rules.facts import SOURCE, facts_of, ontology_of

        named, read = tee(documents)
        found = zip(named, self._search(document.text for document in read), strict=True)
        facts = (facts_of(document._replace(text=plain.text), spans) for document, (plain, spans) in found)
        return add_to(knowledge_base, SOURCE, ontology_of(self.tags), chain.from_iterable(facts))

    def _search(self, texts: Iterable[str]) -> Iterator[tuple[Untagged, list[Span]]]:
        kept, read = tee(Untagged(text, [*self.tags, *self._model.markup]) for text in texts)
        found = chain.from_iterable(map(self._find, batches(plain.text for plain in read)))
        for _, sections in groupby(found, key=lambda pair: pair[0].document):
            yield next(kept), [span for _, spans in sections for span in spans]

    def _find(self, batch: list[Section]) -> Iterator[tuple[Section, list[Span]]]:
        corpus = Corpus([section.text for section in batch])
        mark_entries(corpus, [(self._lookup, np.arange(corpus.size))])
        spans: list[list[Span]] = [[] for _ in batch]
        for tag, opening, closing, confidence, rule in find_spans(self._model.tags, corpus):
            number = corpus.document[opening]
            _, offset, text = batch[number]
            start, end = int(corpus.starts[opening]), int(corpus.ends[closing - 1])
            pattern = self._patterns[tag][rule]
            spans[number].append(
                Span(tag, offset + start, offset + end, text[start:end], confidence, pattern)
            )
        return zip(batch, spans, strict=True)

    def __str__(self) -> str:
        return f"{sum(map(len, self._patterns.values())):,} rules for {', '.join(self.tags)}"

    def __repr__(self) -> str:
        return f"<RuleSet: {self}>"
