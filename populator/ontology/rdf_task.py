"""Read a task from an OWL or RDFS ontology. Its individuals are the seeds."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import Literal, NamedNode

from populator.errors import InputError
from populator.ontology.labels import class_labels, words_of
from populator.ontology.limits import pruned
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation, reachable
from populator.ontology.rdf_file import Graph, Node, read_graph
from populator.ontology.rdf_names import iri_of, labels_of, local_name_of, name_of
from populator.ontology.rdf_vocabulary import DEFAULT_NAMESPACE, PREFIXES, split_iri, term
from populator.ontology.seeds import contradictions, with_seeds_settled

_log = logging.getLogger(__name__)
_PROPERTY_KINDS = """owl:ObjectProperty owl:DatatypeProperty rdf:Property owl:FunctionalProperty
    owl:InverseFunctionalProperty owl:SymmetricProperty owl:TransitiveProperty""".split()
_BUILT_IN = tuple(PREFIXES[prefix] for prefix in ("rdf", "rdfs", "owl", "xsd", "prov", "pop"))


def read_rdf_task(path: Path) -> Ontology:
    graph = read_graph(path)
    for _, imported in graph.pairs("owl:imports"):
        _log.warning("%s imports %s, which is not fetched. Merge it into the file to use it.", path, imported)
    ontology = _Interpreter(graph, path).ontology()
    if not ontology.classes:
        raise InputError("declares no class. Add an owl:Class with about five individuals.", path)
    for _, message in contradictions(ontology):
        _log.warning("%s: %s", path, message)
    return ontology


class _Interpreter:
    def __init__(self, graph: Graph, path: Path) -> None:
        self._graph = graph
        self._path = path
        self._taken = {MEMBERSHIP}
        self._classes: dict[str, OntologyClass] = {}
        self._individuals: dict[str, dict[str, str]] = {}
        self._class_names = {node: self._claim(local_name_of(node)) for node in self._class_nodes()}

    def ontology(self) -> Ontology:
        self._read_classes()
        relations = {relation.name: relation for relation in self._relations()}
        ontology = Ontology(
            self._classes,
            relations,
            namespace=self._namespace(),
            prefixes=self._graph.prefixes,
            axioms="".join(f"{triple} .\n" for triple in self._graph.triples),
            individuals=self._individuals,
        )
        return pruned(with_seeds_settled(ontology))

    def _class_nodes(self) -> list[Node]:
        graph = self._graph
        nodes = graph.typed("owl:Class", "rdfs:Class")
        nodes += [node for pair in graph.pairs("rdfs:subClassOf") for node in pair]
        nodes += [node for link in ("rdfs:domain", "rdfs:range", "rdf:type") for _, node in graph.pairs(link)]
        datatypes = set(graph.typed("rdfs:Datatype"))
        return [node for node in dict.fromkeys(nodes) if _is_users(node) and node not in datatypes]

    def _read_classes(self) -> None:
        graph = self._graph
        members = _grouped((kind, node) for node, kind in graph.pairs("rdf:type"))
        above = _grouped(self._subclass_links())
        disjoint = _grouped(self._disjoint_links())
        for node, name in self._class_names.items():
            definitions = [node, *graph.objects(node, "owl:equivalentClass")]
            enumerated = [member for one in definitions for member in graph.listed(one, "owl:oneOf")]
            seeds = (self._seed(member, name) for member in [*members.get(node, ()), *enumerated])
            labels = labels_of(graph, node) or [name]
            self._classes[name] = OntologyClass(
                name=name,
                labels=tuple(dict.fromkeys(form for label in labels for form in class_labels(label))),
                instances=tuple(filter(None, seeds)),
                complete=bool(enumerated),
                subclass_of=self._named(above.get(node, ())),
                disjoint_with=self._named(disjoint.get(node, ())),
                iri=iri_of(node),
            )

    def _subclass_links(self) -> Iterator[tuple[Node, Node]]:
        yield from self._graph.pairs("rdfs:subClassOf")
        for one, other in self._graph.pairs("owl:equivalentClass"):
            yield from ((one, other), (other, one))
            yield from ((one, part) for part in self._graph.listed(other, "owl:intersectionOf"))
        for whole, _ in self._graph.pairs("owl:disjointUnionOf"):
            yield from ((part, whole) for part in self._graph.listed(whole, "owl:disjointUnionOf"))

    def _disjoint_links(self) -> Iterator[tuple[Node, Node]]:
        graph = self._graph
        yield from graph.pairs("owl:disjointWith")
        yield from graph.pairs("owl:complementOf")
        groups = [graph.listed(node, "owl:members") for node in graph.typed("owl:AllDisjointClasses")]
        groups += [
            graph.listed(node, "owl:disjointUnionOf") for node, _ in graph.pairs("owl:disjointUnionOf")
        ]
        yield from ((one, other) for group in groups for one in group for other in group if one != other)

    def _relations(self) -> Iterator[Relation]:
        graph = self._graph
        declared = graph.typed(*_PROPERTY_KINDS) + [node for node, _ in graph.pairs("rdfs:domain")]
        passed_over = set(graph.typed("owl:AnnotationProperty"))
        properties = [node for node in dict.fromkeys(declared) if _is_users(node)]
        # A property and its inverse state the same facts, so only the one with more pairs is searched.
        for node in sorted(properties, key=lambda node: -sum(1 for _ in graph.pairs(node))):
            if node not in passed_over:
                inverses = graph.linked(node, "owl:inverseOf")
                passed_over.update(inverses)
                if relation := self._relation(node, inverses):
                    yield relation

    def _relation(self, node: Node, inverses: list[Node]) -> Relation | None:
        graph = self._graph
        pairs = [*graph.pairs(node), *((y, x) for inverse in inverses for x, y in graph.pairs(inverse))]
        domain = self._side(node, inverses, "rdfs:domain", "rdfs:range", [x for x, _ in pairs])
        range_ = self._side(node, inverses, "rdfs:range", "rdfs:domain", [y for _, y in pairs])
        datatype = None if range_ else self._datatype(node, [y for _, y in pairs])
        if not domain or not (range_ or datatype):
            missing = "range" if domain else "domain"
            _log.warning("%s: %s is not searched: its %s is not one named class.", self._path, node, missing)
            return None
        name = self._claim(local_name_of(node))
        labels = tuple(dict.fromkeys(map(words_of, labels_of(graph, node) or [name])))
        range_ = range_ or self._value_class(name, labels[0], datatype)
        seeds = [(self._seed(x, domain), self._seed(y, range_)) for x, y in pairs]

        def has(kind: str, kind_of_inverse: str) -> bool:
            return term(kind) in graph.objects(node, "rdf:type") or any(
                term(kind_of_inverse) in graph.objects(inverse, "rdf:type") for inverse in inverses
            )

        return Relation(
            name=name,
            domain=domain,
            range=range_,
            labels=labels,
            pairs=tuple((x, y) for x, y in seeds if x and y),
            counterexamples=tuple(self._denied_pairs(node)),
            functional=has("owl:FunctionalProperty", "owl:InverseFunctionalProperty"),
            inverse_functional=has("owl:InverseFunctionalProperty", "owl:FunctionalProperty"),
            symmetric=has("owl:SymmetricProperty", "owl:SymmetricProperty") or node in inverses,
            iri=iri_of(node),
        )

    def _side(
        self, node: Node, inverses: list[Node], link: str, opposite: str, used: list[Node]
    ) -> str | None:
        """Return the declared or inherited class, or else one that all the seeds on this side have."""
        graph = self._graph
        lineage = reachable(node, lambda below: graph.objects(below, "rdfs:subPropertyOf"))
        options = [kind for one in lineage for kind in graph.objects(one, link)]
        options += [kind for inverse in inverses for kind in graph.objects(inverse, opposite)]
        kinds = Counter(kind for one in dict.fromkeys(used) for kind in graph.objects(one, "rdf:type"))
        seeds = len(set(used))
        options += [kind for kind, count in kinds.items() if count == seeds]
        return next(iter(self._named(options)), None)

    def _datatype(self, node: Node, values: list[Node]) -> str | None:
        stated = [
            kind.value
            for kind in self._graph.objects(node, "rdfs:range")
            if isinstance(kind, NamedNode) and kind.value.startswith(PREFIXES["xsd"])
        ]
        stated += [
            value.datatype.value for value in values if isinstance(value, Literal) and not value.language
        ]
        holds_text = any(isinstance(value, Literal) for value in values)
        if holds_text or term("owl:DatatypeProperty") in self._graph.objects(node, "rdf:type"):
            stated.append(term("xsd:string").value)
        return next(iter(stated), None)

    def _value_class(self, relation: str, label: str, datatype: str | None) -> str:
        """The methods grow classes, so the values of a datatype property get one of their own."""
        name = self._claim(f"{relation}_value")
        labels = class_labels(label.removeprefix("has "))
        self._classes[name] = OntologyClass(name, labels, datatype=datatype)
        return name

    def _denied_pairs(self, node: Node) -> Iterator[tuple[str, str]]:
        graph = self._graph
        for denial, denied in graph.pairs("owl:assertionProperty"):
            targets = graph.objects(denial, "owl:targetIndividual") + graph.objects(denial, "owl:targetValue")
            for source in graph.objects(denial, "owl:sourceIndividual") if denied == node else ():
                yield from ((name_of(graph, source), name_of(graph, target)) for target in targets)

    def _seed(self, node: Node, class_name: str) -> str:
        """Return an individual's name, and remember its IRI."""
        name = name_of(self._graph, node)
        if name and isinstance(node, NamedNode):
            self._individuals.setdefault(class_name, {}).setdefault(name, node.value)
        return name

    def _named(self, nodes: Iterable[Node]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._class_names[node] for node in nodes if node in self._class_names))

    def _claim(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name)
        return name

    def _namespace(self) -> str:
        """New individuals belong in the ontology's own namespace, not in one that it borrows from."""
        used = Counter(split_iri(iri_of(node) or "")[0] for node in self._class_names)
        options = [*filter(None, [self._graph.prefixes.get("")]), *(name for name, _ in used.most_common())]
        for own in filter(None, map(iri_of, self._graph.typed("owl:Ontology"))):
            fallback = own if own.endswith(("/", "#")) else own + ("/" if "#" in own else "#")
            return next((option for option in options if option.startswith(own)), fallback)
        return next(iter(options), DEFAULT_NAMESPACE)


def _grouped(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    groups: dict[Node, list[Node]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _is_users(node: Node) -> bool:
    return isinstance(node, NamedNode) and not node.value.startswith(_BUILT_IN)
