import random

import pytest

from populator import rules

FIRST = "Ada Bruno Chidi Dagny Emeka Farah Goran Hana Ines Joao Kiri Lucan".split()
LAST = "Abara Brandt Costa Dvorak Eze Falk Gruber Haddad Ibsen Joshi Kovac Lindqvist".split()
BIRDS = ["heron", "barn owl", "kingfisher", "reed warbler", "swift", "marsh harrier", "curlew"]
SIGHTING = "<sighting><count>{n}</count> <bird>{bird}</bird></sighting>"
FORMS = [
    "Observer: <observer>{name}</observer>\nSeen: " + SIGHTING + "\n",
    "<observer>{name}</observer> counted " + SIGHTING + " at dawn.\n",
    "Wind < {n} knots & dry. Write to <desk@example.org> about hide {n}.\n",
]


@pytest.fixture(scope="session")
def notes():
    """Model-written field notes with nested tags, several answers to a document, and stray marks."""
    choice = random.Random(0).choice

    def line(form):
        return form.format(name=f"{choice(FIRST)} {choice(LAST)}", n=choice(range(2, 40)), bird=choice(BIRDS))

    return ["".join(line(choice(FORMS)) for _ in range(4)) for _ in range(40)]


@pytest.fixture(scope="session")
def learned(notes):
    return rules.learn(rules.parse_tagged(notes[:30]))


@pytest.fixture
def written(tmp_path):
    """Load a rules file with these statements."""

    def load(*statements):
        path = tmp_path / "written.rules"
        path.write_text("\n".join(["populator rules format 1", *statements]), encoding="utf-8")
        return rules.load(path)

    return load
