"""How large an ontology a run can search. The methods compare every class with every other."""

from populator.errors import InputError
from populator.ontology.model import Ontology

MAX_TARGETS = 1000
MAX_ANCESTORS = 100


def check_searchable(ontology: Ontology, task: str) -> None:
    if (size := len(ontology.classes) + len(ontology.relations)) > MAX_TARGETS:
        raise InputError(
            f"has {size:,} classes and relations to search, and the limit is {MAX_TARGETS:,}. "
            "Give seeds to just those that you want filled, and the rest of an RDF file is passed over.",
            task,
        )
    for name in ontology.classes:
        if (above := len(ontology.ancestors(name)) - 1) > MAX_ANCESTORS:
            raise InputError(f"{name} has {above} classes above it, and the limit is {MAX_ANCESTORS}.", task)
