"""Read a task written in YAML."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, WrapValidator

from populator.errors import InputError, unknown_name
from populator.ontology.labels import class_labels, words_of
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation
from populator.ontology.seed_files import read_instances, read_pairs
from populator.ontology.seeds import contradictions, with_seeds_settled
from populator.ontology.yaml_file import OneOrMore, Section, YamlFile, path_from

_DATATYPES = ("string", "integer", "decimal", "double", "date", "gYear")


def _tidy_name(name: str) -> str:
    if not name.strip():
        raise ValueError("a name is empty. Put quotes around one that starts with '&' or '#'.")
    return " ".join(name.split())


def _two_names(pair: Any) -> Any:
    if not isinstance(pair, list) or len(pair) != 2:
        raise ValueError("a pair is written [subject, object]. Put quotes around a name that has a comma.")
    return pair


def _valid_regex(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}.") from error
    return pattern


def _datatype_iri(name: str) -> str:
    local = name.removeprefix("xsd:")
    if local not in _DATATYPES:
        raise ValueError(unknown_name("datatype", name, _DATATYPES))
    return f"http://www.w3.org/2001/XMLSchema#{local}"


def _valid_namespace(iri: str) -> str:
    if not re.fullmatch(r'[A-Za-z][\w+.-]*:[^\s<>"{}|\\^`]*[/#:]', iri):
        raise ValueError("expected an IRI that ends in / or #, such as https://example.org/places#.")
    return iri


class _FileName(str):
    """A lone string where a list of seeds is expected."""


def _list_or_file(value: Any, validate: Any) -> Any:
    return _FileName(value) if isinstance(value, str) else validate(value)


_Entry = TypeVar("_Entry")
_Name = Annotated[str, AfterValidator(_tidy_name)]
_Names = Annotated[list[_Name], WrapValidator(_list_or_file)]
_Pairs = Annotated[
    list[Annotated[tuple[_Name, _Name], BeforeValidator(_two_names)]], WrapValidator(_list_or_file)
]


class _ClassSection(Section):
    labels: OneOrMore[_Name] = Field(default_factory=list)
    instances: _Names = Field(default_factory=list)
    counterexamples: _Names = Field(default_factory=list)
    exclude: OneOrMore[_Name] = Field(default_factory=list)
    complete: bool = False
    subclass_of: OneOrMore[_Name] = Field(default_factory=list)
    disjoint_with: OneOrMore[_Name] = Field(default_factory=list)
    regex: Annotated[str, AfterValidator(_valid_regex)] | None = None
    datatype: Annotated[str, AfterValidator(_datatype_iri)] | None = None


class _RelationSection(Section):
    domain: _Name
    range: _Name
    labels: OneOrMore[_Name] = Field(default_factory=list)
    pairs: _Pairs = Field(default_factory=list)
    counterexamples: _Pairs = Field(default_factory=list)
    functional: bool = False
    inverse_functional: bool = False
    symmetric: bool = False


class _Task(Section):
    classes: dict[_Name, _ClassSection] = Field(min_length=1)
    relations: dict[_Name, _RelationSection] = Field(default_factory=dict)
    namespace: Annotated[str, AfterValidator(_valid_namespace)] | None = None


def read_task(path: Path) -> Ontology:
    return _TaskReader(path).ontology()


def _not_empty(entries: list[_Entry], path: Path, key: str) -> tuple[_Entry, ...]:
    if not entries and key != "counterexamples":
        raise InputError(f"holds no {key}. Fill it, or remove '{key}' from the task.", path)
    return tuple(entries)


class _TaskReader:
    def __init__(self, path: Path) -> None:
        self._folder = path.parent
        self._file = YamlFile(path)
        self._task = self._file.parse(_Task)

    def ontology(self) -> Ontology:
        classes = {name: self._class(name, section) for name, section in self._task.classes.items()}
        relations = {name: self._relation(name, section) for name, section in self._task.relations.items()}
        ontology = with_seeds_settled(Ontology(classes, relations, namespace=self._task.namespace))
        for name, message in contradictions(ontology):
            raise self._file.error(message, "classes" if name in classes else "relations", name)
        return ontology

    def _class(self, name: str, section: _ClassSection) -> OntologyClass:
        place = ("classes", name)
        return OntologyClass(
            name=name,
            labels=self._labels(name),
            instances=self._names(name, "instances", section.instances),
            counterexamples=self._names(name, "counterexamples", section.counterexamples),
            exclude=tuple(self._gazetteer(source, *place, "exclude") for source in section.exclude),
            complete=section.complete,
            subclass_of=self._declared(section.subclass_of, *place, "subclass_of"),
            disjoint_with=self._declared(section.disjoint_with, *place, "disjoint_with"),
            regex=section.regex,
            datatype=section.datatype,
        )

    def _relation(self, name: str, section: _RelationSection) -> Relation:
        place = ("relations", name)
        if name == MEMBERSHIP or name in self._task.classes:
            raise self._file.error(f"'{name}' already names a class or membership in one. Rename it.", *place)
        self._declared([section.domain], *place, "domain")
        self._declared([section.range], *place, "range")
        return Relation(
            name=name,
            domain=section.domain,
            range=section.range,
            labels=tuple(section.labels) or (words_of(name),),
            pairs=self._pairs(name, "pairs", section.pairs),
            counterexamples=self._pairs(name, "counterexamples", section.counterexamples),
            functional=section.functional,
            inverse_functional=section.inverse_functional,
            symmetric=section.symmetric,
        )

    def _labels(self, class_name: str) -> tuple[str, ...]:
        return tuple(self._task.classes[class_name].labels) or class_labels(class_name)

    def _headings(self, class_name: str) -> tuple[str, ...]:
        return (class_name, *self._labels(class_name))

    def _declared(self, class_names: Iterable[str], *place: str) -> tuple[str, ...]:
        for name in class_names:
            if name not in self._task.classes:
                raise self._file.error(unknown_name("class", name, self._task.classes), *place)
        return tuple(class_names)

    def _names(self, class_name: str, key: str, given: list[str] | _FileName) -> tuple[str, ...]:
        if isinstance(given, _FileName):
            path = self._existing(given, "classes", class_name, key)
            return _not_empty(read_instances(path, (*self._headings(class_name), key)), path, key)
        return tuple(given)

    def _pairs(
        self, relation: str, key: str, given: list[tuple[str, str]] | _FileName
    ) -> tuple[tuple[str, str], ...]:
        if isinstance(given, _FileName):
            section = self._task.relations[relation]
            path = self._existing(given, "relations", relation, key)
            pairs = read_pairs(path, self._headings(section.domain), self._headings(section.range))
            return _not_empty(pairs, path, key)
        return tuple(given)

    def _gazetteer(self, source: str, *place: str) -> str:
        """A bare word that names no file is left for the lexicon to look up."""
        if re.fullmatch(r"[\w-]+", source) and not (self._folder / source).is_file():
            return source
        return str(self._existing(source, *place))

    def _existing(self, file_name: str, *place: str) -> Path:
        path = path_from(self._folder, file_name)
        if len(file_name) > 255 or not path.is_file():
            raise self._file.error(
                f"there is no file {path}. Paths are relative to the task file, "
                "and names go in a list, such as [first, second].",
                *place,
            )
        return path.resolve()
