"""Keeps an export consistent when the facts break what the ontology says of a property."""

from collections.abc import Set

from pyoxigraph import Triple

from populator.ontology.model import Relation
from populator.ontology.rdf_vocabulary import term


class Constraints:
    """Sees the pairs of one relation best first, and turns away each that conflicts with an earlier one.

    A reasoner would conclude from two capitals of one country that they are the same city.
    """

    def __init__(self, relation: Relation, kinds: Set[object]) -> None:
        self._is_symmetric = relation.symmetric
        self._is_asymmetric = term("owl:AsymmetricProperty") in kinds
        self._is_irreflexive = self._is_asymmetric or term("owl:IrreflexiveProperty") in kinds
        self._functional = relation.functional
        self._inverse_functional = relation.inverse_functional
        self._values: dict[object, object] = {}
        self._subjects: dict[object, object] = {}
        self._pairs: set[tuple[object, object]] = set()

    def conflict(self, triple: Triple) -> str | None:
        """Return the trait that the pair would break."""
        for subject, value in self._readings(triple):
            if self._values.get(subject, value) != value:
                return "functional"
            if self._subjects.get(value, subject) != subject:
                return "inverse functional"
            if (value, subject) in self._pairs:
                return "asymmetric"
            if self._is_irreflexive and subject == value:
                return "irreflexive"
        return None

    def add(self, triple: Triple) -> None:
        for subject, value in self._readings(triple):
            if self._functional:
                self._values.setdefault(subject, value)
            if self._inverse_functional:
                self._subjects.setdefault(value, subject)
            if self._is_asymmetric:
                self._pairs.add((subject, value))

    def _readings(self, triple: Triple) -> list[tuple[object, object]]:
        pair = triple.subject, triple.object
        return [pair, pair[::-1]] if self._is_symmetric else [pair]
