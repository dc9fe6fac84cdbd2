"""Learning a set of rules, and what can be done with one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from populator.errors import InputError, unknown_name
from populator.files import replacing
from populator.lexicon.gazetteer_files import Concepts, merged
from populator.rules.annotations import Annotated, Span, insert_tags, remove_tags
from populator.rules.corpus import MAX_WINDOW, Corpus
from populator.rules.lookup import Lookup, mark_entries
from populator.rules.notation import format_pattern
from populator.rules.rules_file import Model, format_model, parse_model
from populator.rules.tagging import find_spans
from populator.rules.training import Trainer
from populator.tables import FilePath, read_text
from populator.text.documents.document import Document

if TYPE_CHECKING:
    import pandas as pd

    from populator.knowledge.adding import Added

MAX_TAGS = 200
_SECTION_LENGTH = 200_000


def learn(
    documents: Sequence[Annotated],
    *,
    tags: Collection[str] = (),
    gazetteer: Concepts | None = None,
    window: int = 4,
) -> RuleSet:
    """Learn rules for these `tags`, or for all. A rule looks at `window` tokens on each side of its tag."""
    if not 1 <= window <= MAX_WINDOW:
        raise InputError(f"the window must be from 1 to {MAX_WINDOW} tokens.")
    wanted = chosen_tags(documents, tags)
    if len(wanted) > MAX_TAGS:
        raise InputError(
            f"there are {len(wanted)} tags, and the limit is {MAX_TAGS}. Choose some with --tag."
        )
    markup = {span.tag for document in documents for span in document.spans} - wanted
    kept = [doc._replace(spans=[span for span in doc.spans if span.tag in wanted]) for doc in documents]
    trainer = Trainer(kept, gazetteer or {}, window)
    return RuleSet(Model(trainer.train(), trainer.gazetteer, tuple(sorted(markup))))


def load(path: FilePath) -> RuleSet:
    """Read a rules file. A fault in it is an `InputError` that names the line."""
    return RuleSet(parse_model(read_text(path), path))


def grow_gazetteer(
    documents: Sequence[Annotated], *, tags: Collection[str] = (), start: Concepts | None = None
) -> Concepts:
    """Count what the documents annotate with these `tags`, or with all, on top of the gazetteer `start`."""
    grown: Concepts = {tag: Counter() for tag in sorted(chosen_tags(documents, tags))}
    for span in (span for document in documents for span in document.spans if span.tag in grown):
        grown[span.tag][span.text] += 1
    return merged([start or {}, grown])


def chosen_tags(documents: Sequence[Annotated], tags: Collection[str]) -> set[str]:
    """Return the documents' own spellings of these tags, or all their tags if none is named."""
    present = {span.tag.casefold(): span.tag for document in documents for span in document.spans}
    if not present:
        raise InputError("the documents hold no annotation. Mark examples as in <name>some words</name>.")
    for tag in tags:
        if tag.casefold() not in present:
            raise InputError(unknown_name("tag", tag, present.values()))
    return {present[tag.casefold()] for tag in tags or present}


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

    def untagged(self, text: str) -> str:
        """Return the text without the tags that the training documents had. Offsets count in this."""
        return remove_tags(text, [*self._model.tags, *self._model.markup])

    def apply(self, text: str) -> list[Span]:
        """Return the spans in a text, in its order."""
        return next(self.apply_all([text]))

    def tag(self, text: str) -> str:
        """Return the text with its spans in inline tags."""
        return insert_tags(self.untagged(text), self.apply(text))

    def apply_all(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        """Yield the spans of each text. This is much quicker than one `apply` after another."""
        found = (pair for batch in _batches(map(self.untagged, texts)) for pair in self._find(batch))
        for _, sections in groupby(found, key=lambda pair: pair[0].document):
            yield [span for _, spans in sections for span in spans]

    def add(self, knowledge_base: FilePath, documents: Iterable[Document]) -> Added:
        """Add the documents' spans to a knowledge base, new or not, as facts with evidence."""
        from populator.knowledge.adding import add_to
        from populator.rules.facts import SOURCE, facts_of, ontology_of

        plain, read = tee(document._replace(text=self.untagged(document.text)) for document in documents)
        found = zip(plain, self.apply_all(document.text for document in read), strict=True)
        facts = (fact for document, spans in found for fact in facts_of(document, spans))
        return add_to(knowledge_base, SOURCE, ontology_of(self.tags), facts)

    def _find(self, batch: list[_Section]) -> Iterator[tuple[_Section, list[Span]]]:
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


class _Section(NamedTuple):
    document: int
    offset: int
    text: str


def _batches(texts: Iterable[str]) -> Iterator[list[_Section]]:
    """Gather short texts and cut long ones, so that memory does not grow with the input."""
    batch, length = [], 0
    for number, text in enumerate(texts):
        for start, end in _cuts(text):
            batch.append(_Section(number, start, text[start:end]))
            length += end - start + MAX_WINDOW
            if length >= _SECTION_LENGTH:
                yield batch
                batch, length = [], 0
    if batch:
        yield batch


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while (limit := start + _SECTION_LENGTH) < len(text):
        gaps = (text.rfind(gap, limit - _SECTION_LENGTH // 2, limit) for gap in ("\n\n", "\n", " "))
        end = next((gap for gap in gaps if gap > 0), limit)
        yield start, end
        start = end
    yield start, len(text)
