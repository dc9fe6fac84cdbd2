"""What holds for the seeds of any ontology, whatever file it came from."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from populator.ontology.model import Ontology
from populator.text.names import identity


def with_seeds_settled(ontology: Ontology) -> Ontology:
    """Let pairs seed their classes, and keep each seed once, in the spelling that came first."""
    spellings: dict[str, dict[str, str]] = {name: {} for name in ontology.classes}

    def seed(class_name: str, name: str) -> str:
        return spellings[class_name].setdefault(identity(name), " ".join(name.split()))

    for name, declared in ontology.classes.items():
        for instance in declared.instances:
            seed(name, instance)
    relations = {}
    for name, relation in ontology.relations.items():
        pairs: dict[tuple[str, ...], tuple[str, str]] = {}
        for x, y in relation.pairs:
            spelled = seed(relation.domain, x), seed(relation.range, y)
            pairs.setdefault(ontology.fact_key(x, name, y), spelled)
        relations[name] = replace(relation, pairs=tuple(pairs.values()))
    classes = {
        name: replace(declared, instances=tuple(spellings[name].values()))
        for name, declared in ontology.classes.items()
    }
    return replace(ontology, classes=classes, relations=relations)


def contradictions(ontology: Ontology) -> Iterator[tuple[str, str]]:
    """Yield each class or relation whose declaration cannot hold, with the reason."""
    for name in ontology.classes:
        line = {above: ontology.classes[above] for above in ontology.ancestors(name)}
        clashes = ((one, other) for one in line for other in line[one].disjoint_with if other in line)
        for first, second in islice(clashes, 1):
            yield name, f"{name} can have no instances: {first} is disjoint with {second}."
        refused = {identity(example) for above in line.values() for example in above.counterexamples}
        for instance in ontology.classes[name].instances:
            if identity(instance) in refused:
                yield name, f"'{instance}' is both a seed and a counterexample of {name}. Remove one."
    for name, relation in ontology.relations.items():
        refused_pairs = {ontology.fact_key(x, name, y) for x, y in relation.counterexamples}
        for x, y in relation.pairs:
            if ontology.fact_key(x, name, y) in refused_pairs:
                yield name, f"[{x}, {y}] is both a seed and a counterexample of {name}. Remove one."
