import pytest

from populator.errors import InputError
from populator.lexicon.gazetteers import gazetteer_names, load_gazetteer

CHAINS = """Outback Steakhouse, Burger King, Starbucks, Red Lobster, Pizza Hut, Taco Bell, Subway, Denny’s,
Long John Silver’s, Wendy’s, Outback, California Pizza Kitchen, Dunkin Donuts, Roy, Kentucky Fried Chicken"""


def test_places_and_nationalities_reject_cuisines_and_no_chain():
    places, nationalities = load_gazetteer("places"), load_gazetteer("nationalities")
    assert all(name in nationalities for name in ("Chinese", "Japanese", "French", "Italians", "Frenchmen"))
    assert all(name in places for name in ("Vienna", "Montana", "BRAZIL", "Sao Paulo", "U.S.A.", "Europe"))
    assert [name for name in CHAINS.split(",") if name in places or name in nationalities] == []


def test_a_file_is_matched_in_any_spelling(tmp_path):
    path = tmp_path / "towns.txt"
    path.write_text("# towns\nSão Tomé\n\nSt. Louis\n", encoding="utf-16", newline="\r\n")
    towns = load_gazetteer(str(path))
    assert [name in towns for name in ("sao tome", "Saint Louis", "towns", "")] == [True, True, False, False]


def test_a_plug_in_registers_a_gazetteer(tmp_path, monkeypatch):
    (tmp_path / "moon_names.py").write_text("def names():\n    return ['Io', 'Europa']\n")
    (metadata := tmp_path / "moon_names-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: moon-names\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[populator.gazetteers]\nmoons = moon_names:names\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "moons" in gazetteer_names()
    assert "europa" in load_gazetteer("moons")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'places'"):
        load_gazetteer("place")
