import sqlite3
from contextlib import closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import populator
from populator import recipes
from populator.errors import InputError
from tests.manual import DOCS, run_examples

BOOK = {
    "Thai Curry": ["500 g chicken thighs", "1 can coconut milk", "2 tbsp peanut butter"],
    "Butter Chicken": ["1 lb chicken breast", "50 g butter"],
    "Pesto Chicken": ["1 chicken", "3 tbsp pesto"],
    "Risotto": ["300 g rice", "1 l chicken stock", "2 cloves garlic", "3 cloves"],
}


def text_of(book):
    return "".join(
        "\n".join([title, "Serves 4", "", *lines, "", "Cook it all.", "", ""])
        for title, lines in book.items()
    )


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def answer(path, sparql):
    return sorted(populator.open(path).query(sparql).values.tolist())


@pytest.fixture
def kb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text(text_of(BOOK))
    recipes.add("book.txt", "kb.db")
    return "kb.db"


def test_chicken_and_no_dairy(kb):
    query = (
        "SELECT DISTINCT ?t {{ ?r :title ?t ; :{}/a :Chicken FILTER NOT EXISTS {{ ?r :contains/a :Dairy }} }}"
    )
    assert answer(kb, query.format("uses")) == [["Thai Curry"]]
    assert answer(kb, query.format("contains")) == [["Risotto"], ["Thai Curry"]]


def test_a_unit_and_a_food_of_one_name_are_two_things(kb):
    assert answer(kb, "SELECT (COUNT(?x) AS ?n) { ?x rdfs:label 'clove' }") == [[2]]
    assert answer(kb, "ASK { ?x a :Food, :Measure }") == [[False]]


def test_flow_graphs_are_added(kb):
    assert answer(kb, "SELECT DISTINCT ?verb { ?r :hasAction/:verb ?verb }") == [["cook"]]


def test_a_value_keeps_its_place(kb):
    passage = populator.open(kb).evidence().query("predicate == 'quantity' and object == '50'").iloc[0]
    assert passage.snippet[passage.object_start : passage.object_end] == "50"
    assert (passage.url, passage.pattern) == (str(Path("book.txt").resolve()), "line 14, column 1")


def test_a_recipe_comes_back_as_it_was_read(kb):
    assert recipes.stored_names(kb) == list(BOOK)
    for recipe in recipes.read_recipes("book.txt"):
        stored = recipes.stored_recipe(kb, recipe.title.lower())
        assert (stored, stored.places) == (recipe, recipe.places)
    with pytest.raises(InputError, match="Did you mean 'Risotto'"):
        recipes.stored_recipe(kb, "Risoto")


def test_adding_twice_changes_nothing(kb):
    before = dump(kb)
    Path("copy.txt").write_text(text_of(BOOK))
    assert {added.outcome for added in recipes.add(["book.txt", "copy.txt", "book.txt"], kb)} == {"unchanged"}
    assert dump(kb) == before


def test_a_changed_recipe_replaces_itself_and_a_namesake_does_not(kb):
    Path("book.txt").write_text(text_of(BOOK | {"Butter Chicken": ["1 lb tofu", "50 g margarine"]}))
    Path("other.txt").write_text(text_of({"Risotto": ["1 cup rice", "2 cups milk"]}))
    results = {added.name: added.outcome for added in recipes.add(["book.txt", "other.txt"], kb)}
    assert results == dict.fromkeys(BOOK, "unchanged") | {"Butter Chicken": "updated", "Risotto (2)": "added"}
    used = "SELECT ?food { ?r :title 'Butter Chicken' ; :uses/rdfs:label ?food }"
    assert answer(kb, used) == [["margarine"], ["tofu"]]


def test_uploads_of_one_name_do_not_replace_each_other(tmp_path):
    for lines in (["1 cup rice", "2 cups milk"], ["1 cup oats", "2 cups milk"]):
        recipes.add(
            recipes.recipes_in(text_of({"Pudding": lines}), "upload.txt"), tmp_path / "kb.db", flow=False
        )
    assert recipes.stored_names(tmp_path / "kb.db") == ["Pudding", "Pudding (2)"]


def test_one_bad_file_adds_nothing(kb, cli):
    before = dump(kb)
    Path("new.txt").write_text(text_of({"Rice": ["1 cup rice", "2 cups water"]}))
    Path("letter.txt").write_text("Dear Ann")
    result = cli("recipes", "add", "new.txt", "letter.txt", "--into", kb)
    assert (result.code, "letter.txt: holds no recipe" in result.err) == (1, True)
    assert dump(kb) == before


def test_a_private_address_is_fetched_only_if_allowed(kb, cli):
    Path("rice.html").write_text("<h1>Rice</h1><h2>Ingredients</h2><ul><li>1 cup rice<li>2 cups water</ul>")
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}/rice.html"
        try:
            refused = cli("recipes", "add", address, "--into", kb)
            allowed = cli("recipes", "add", address, "--into", kb, "--allow-private")
        finally:
            server.shutdown()
    assert (refused.code, "--allow-private" in refused.err, allowed.code) == (1, True, 0)
    assert recipes.stored_recipe(kb, "Rice").source == address


def test_a_joined_table_is_replaced_when_it_changes(kb):
    energy = "SELECT ?t ?kcal { ?r :title ?t ; :hasIngredient/:food/:kcal_100_g ?kcal }"
    Path("kcal.csv").write_text(
        "My table\n\nkcal/100 g;Food\n717,5;Butter\n700;salted butter\n1.360;RICE\nn/a;eel\n"
    )
    assert recipes.join("kcal.csv", kb) == (4, 2, ["kcal_100_g"])
    assert answer(kb, energy) == [["Butter Chicken", 717.5], ["Risotto", 1360]]
    Path("kcal.csv").write_text('food,kcal/100 g\nrice,"1,300"\n')
    recipes.join("kcal.csv", kb)
    assert answer(kb, energy) == [["Risotto", 1300]]


def test_a_table_may_class_foods_and_describe_recipes(kb):
    Path("classes.csv").write_text("food,class\nrice,dairy\n")
    Path("wines.csv").write_text(
        "recipe,wine,type\nrisotto,Soave,white\nRisotto,Gavi,white\nStew,Rioja,red\n"
    )
    recipes.join("classes.csv", kb)
    assert recipes.join("wines.csv", kb) == (3, 2, ["wine", "recipe_type"])
    assert answer(kb, "SELECT ?wine { ?r :wine ?wine ; :uses/a :Dairy }") == [["Gavi"], ["Soave"]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "needs a header"),
        ("a,b\n1,2\n", "needs a header"),
        ("food,fat\nrice,1\neel,2\nham,lots\n", "line 4: 'lots' is not a number"),
        ("food,class\nrice,Diary\n", "Did you mean 'Dairy'"),
    ],
)
def test_a_bad_table_is_refused(kb, table, message):
    Path("table.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        recipes.join("table.csv", kb)


def test_every_public_name_is_in_the_manual():
    manual = (DOCS / "recipes.md").read_text(encoding="utf-8")
    assert [name for name in recipes.__all__ if not (getattr(recipes, name) and name in manual)] == []


def test_the_manuals_examples_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples("recipes.md", cli)
    assert recipes.stored_names("kitchen.db") == ["Thai curry", "Risotto"]
