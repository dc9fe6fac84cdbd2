"""Spans as facts with evidence."""

from collections.abc import Iterable, Iterator

from populator.knowledge.records import Evidence, Stated, stated
from populator.ontology.labels import class_labels, words_of
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation
from populator.rules.annotations import Span
from populator.text.documents.document import Document

SOURCE = "rules"
_DOCUMENT = "Document"
_CONTEXT = 120


def ontology_of(tags: Iterable[str]) -> Ontology:
    """A class for each tag, and a relation from a document to what it holds of that class."""
    classes = {name: OntologyClass(name, class_labels(name)) for name in (_DOCUMENT, *tags)}
    relations = [Relation(f"has_{tag}", _DOCUMENT, tag, (f"has {words_of(tag)}",)) for tag in tags]
    return Ontology(classes, {relation.name: relation for relation in relations})


def facts_of(document: Document, spans: Iterable[Span]) -> Iterator[Stated]:
    """A document is known by its address, or else its title. One with neither only gives instances."""
    text, title, url = document
    for span in spans:
        name = " ".join(span.text.split())
        start, end = _passage(text, span)
        snippet, place = text[start:end].replace("\n", " "), (span.start - start, span.end - start)
        evidence = Evidence(snippet, place, None, title, url, span.rule)
        yield stated((name, MEMBERSHIP, span.tag), evidence, span.confidence)
        if subject := url or title:
            evidence = Evidence(snippet, None, place, title, url, span.rule)
            yield stated((subject, f"has_{span.tag}", name), evidence, span.confidence)


def _passage(text: str, span: Span) -> tuple[int, int]:
    """Return the span's lines, cut between words where they are long."""
    start, end = max(span.start - _CONTEXT, 0), span.end + _CONTEXT
    before, after = text[start : span.start], text[span.end : end]
    before = before.rpartition("\n")[2] if "\n" in before or start == 0 else before.partition(" ")[2]
    after = after.partition("\n")[0] if "\n" in after or end >= len(text) else after.rpartition(" ")[0]
    return span.start - len(before.lstrip()), span.end + len(after.rstrip())
