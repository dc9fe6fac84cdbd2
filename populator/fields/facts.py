"""Records as facts: each is an instance, and its fields are the values of its properties."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from populator.errors import InputError, check_known
from populator.fields.output import REMAINDER
from populator.fields.records import Record
from populator.knowledge.adding import Added, add_to
from populator.knowledge.records import Evidence, Stated, stated
from populator.knowledge.store import Store
from populator.ontology.labels import class_labels, words_of
from populator.ontology.merging import TEXT, merge
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation
from populator.tables import FilePath

_SOURCE = "fields"


@dataclass(frozen=True)
class Schema:
    """How a table's columns become an ontology."""

    columns: Sequence[str]
    record_class: str = "Record"
    key: str | None = None
    """The column that names a record. Without a value there, its text does."""
    properties: Mapping[str, str] = field(default_factory=dict)
    """For the columns whose property has another name than they."""
    ontology: FilePath | None = None
    """A task or RDF file that declares some of those properties. The others have text as their value."""

    def __post_init__(self) -> None:
        for column in filter(None, [self.key, *self.properties]):
            check_known("column", column, self.columns)
        if not all(name.strip() for name in [self.record_class, *self.properties.values()]):
            raise InputError("The name of a class or property cannot be empty.")

    def property_of(self, column: str | None) -> str:
        name = REMAINDER if column is None else self.properties.get(column, column)
        return f"has_{name}" if name == MEMBERSHIP else name


def add_records(
    records: Iterable[Record], into: FilePath, schema: Schema, *, title: str = "", url: str = ""
) -> Added:
    """Create or extend a knowledge base. `title` and `url` say where the records are from."""
    ontology = _declared(schema, into)
    facts = (fact for record in records for fact in _facts(record, schema, ontology, title, url))
    return add_to(into, _SOURCE, ontology, facts)


def _declared(schema: Schema, into: FilePath) -> Ontology:
    """A property that the user or the knowledge base has declared keeps its range."""
    from populator.ontology.loading import load_ontology

    known = given = load_ontology(schema.ontology) if schema.ontology else Ontology({})
    if Path(into).is_file() and Path(into).stat().st_size:
        with Store(into) as store:
            known = merge(known, store.ontology())
    name, relations = schema.record_class, {}
    for predicate in map(schema.property_of, [*schema.columns, None]):
        of_text = Relation(predicate, name, TEXT.name, (words_of(predicate),))
        relation = known.relations.get(predicate, of_text)
        is_in_domain = name in known.classes and relation.domain in known.ancestors(name)
        relations[predicate] = relation if is_in_domain else replace(relation, domain=name)
    classes = {name: OntologyClass(name, class_labels(name)), TEXT.name: TEXT} | known.classes
    return replace(known, classes=classes, relations=given.relations | relations)


def _facts(record: Record, schema: Schema, ontology: Ontology, title: str, url: str) -> Iterator[Stated]:
    key = next((field for field in record.fields if field.column == schema.key), None)
    subject = " ".join((key.text if key else record.source).split())
    whole = Evidence(record.source, (key.start, key.end) if key else None, None, title, url)
    sure = key.confidence if key else 1.0
    yield stated((subject, MEMBERSHIP, schema.record_class), whole, sure)
    for column, text, start, end, confidence in record.fields + record.remainder:
        predicate, value, span = schema.property_of(column), " ".join(text.split()), (start, end)
        yield stated((subject, predicate, value), replace(whole, object_span=span), min(sure, confidence))
        if not (range_ := ontology.classes[ontology.relations[predicate].range]).datatype:
            yield stated((value, MEMBERSHIP, range_.name), replace(whole, subject_span=span), confidence)
