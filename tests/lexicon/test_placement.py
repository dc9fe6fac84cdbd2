from populator import place_classes
from populator.ontology.model import OntologyClass


def place(**classes):
    described = {
        name: OntologyClass(name, (label,), tuple(instances)) for name, (label, *instances) in classes.items()
    }
    return {placement.name: placement for placement in place_classes(described)}


def test_the_instances_choose_the_sense():
    assert place(E=["element"])["E"].sense.label == "component.n.01"
    placement = place(E=["element", "oxygen", "iron", "Xqzt"])["E"]
    assert (placement.sense.label, placement.known, placement.covered) == ("chemical_element.n.01", 2, 2)
    assert placement.hypernyms[0].label == "substance.n.01"


def test_only_the_nearest_classes_above_are_suggested():
    placed = place(
        Animal=["animal"],
        Dog=["dog"],
        Rescue=["rescued dog"],
        City=["city", "Paris", "Lima"],
        Capital=["capital", "Paris", "Lima"],
    )
    assert {name: placement.subclass_of for name, placement in placed.items()} == {
        "Animal": (),
        "Dog": ("Animal",),
        "Rescue": ("Dog",),
        "City": (),
        "Capital": ("City",),
    }


def test_an_unknown_label_is_placed_by_its_instances_or_not_at_all():
    placed = place(A=["xqzt", "violin", "cello", "viola"], B=["xqzt", "Xqzt"])
    assert placed["A"].sense.label == "bowed_stringed_instrument.n.01"
    assert placed["B"].sense is None
