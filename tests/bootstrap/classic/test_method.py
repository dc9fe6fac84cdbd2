"""The classic method on small, model-written texts."""

import pytest

from populator.bootstrap.classic.acceptance import derive_threshold
from populator.bootstrap.classic.reading import Reader
from populator.errors import InputError
from populator.search.engine import Capabilities, Reply, Snippet

CAPITALS = """
classes:
  City: {}
  Country: {instances: [Chile, Guinea, Spain], complete: true}
relations:
  capital_of:
    domain: City
    range: Country
    pairs: [[Paris, France], [Lima, Peru]]
    counterexamples: [[Toledo, Spain]]
"""
STATED = [
    ("Paris", "France"),
    ("Lima", "Peru"),
    ("Santiago", "Chile"),
    ("Toledo", "Spain"),
    ("Yesterday", "Spain"),
]
TEXT = [
    *(f"{city} is the capital of {country}." for city, country in STATED),
    "Port Moresby is the capital of Papua New Guinea.",
    *(
        f"We toured cities such as {city} and left."
        for city in ("Santiago", "Toledo", "Port Moresby", "Madrid")
    ),
]


@pytest.fixture
def classic(populate_from):
    return lambda text, task, **settings: populate_from(text, task, method="classic", settings=settings)


def fates(kb, predicate):
    rows = (
        kb.facts(all=True).query("predicate == @predicate and not seed").fillna({"rejected_by": "accepted"})
    )
    return {(row.subject, row.object): row.rejected_by for row in rows.itertuples()}


def test_a_pair_stands_or_falls_with_its_names(classic):
    kb = classic(TEXT, CAPITALS)
    assert fates(kb, "capital_of") == {
        ("Santiago", "Chile"): "accepted",
        ("Yesterday", "Spain"): "hit count",
        ("Toledo", "Spain"): "counterexample",
    }
    (pattern,) = kb.patterns().query("predicate == 'capital_of'").itertuples()
    assert (pattern.pattern, pattern.precision) == ("{x} is the capital of {y}", 1.0)
    assert pattern.group == pattern.pattern
    (row,) = kb.evidence().query("subject == 'Santiago' and object == 'Chile'").itertuples()
    assert (row.subject_start, row.subject_end, row.object_start, row.object_end) == (0, 8, 27, 32)


def test_patterns_are_learned_again_from_new_pairs(classic):
    text = [*TEXT, "Chile is governed from Santiago.", "Spain is governed from Madrid."]
    assert ("Madrid", "Spain") not in fates(classic(text, CAPITALS, iterations=1), "capital_of")
    assert fates(classic(text, CAPITALS), "capital_of")["Madrid", "Spain"] == "accepted"


def test_a_symmetric_pair_is_one_fact(classic):
    task = """
classes: {Country: {instances: [Kenya, Uganda], complete: true}}
relations: {borders: {domain: Country, range: Country, symmetric: true, pairs: [[Peru, Chile]]}}
"""
    kb = classic(["Chile borders Peru.", "Kenya borders Uganda.", "Uganda borders Kenya."], task)
    assert [set(pair) for pair in fates(kb, "borders")] == [{"Kenya", "Uganda"}]
    for row in kb.evidence().itertuples():
        assert row.snippet[row.subject_start : row.subject_end] == row.subject


@pytest.mark.parametrize(
    ("seed", "rule", "new"), [("1756", "", "1770"), ("27 May 1756", r"regex: '\d+ \w+ \d{4}'", "1 June 1770")]
)
def test_values_are_accepted_by_their_form(classic, seed, rule, new):
    task = f"""
classes: {{Person: {{instances: [Ludwig]}}, Time: {{{rule}}}}}
relations: {{born: {{domain: Person, range: Time, pairs: [[Wolfgang, {seed}]]}}}}
"""
    text = [f"Wolfgang was born in {seed}.", f"Ludwig was born in {new} at home.", "Ludwig was born in Bonn."]
    assert fates(classic(text, task), "born") == {("Ludwig", new): "accepted"}


def test_names_take_the_form_of_the_seeds(classic):
    names = ["iron", "zinc", "cobalt", "nickel", "Black Sabbath"]
    text = [f"They mine metals such as {name} and so on." for name in names]
    kb = classic(text, "classes: {Metal: {instances: [iron, zinc]}}")
    assert set(fates(kb, "type")) == {("cobalt", "Metal"), ("nickel", "Metal")}


def test_memory_learns_a_form_that_the_rule_does_not_know(classic):
    text = [f"NASA flew missions such as {name} and more." for name in ("Apollo 11", "Gemini 4", "Voyager 2")]
    task = "classes: {Mission: {instances: [Apollo 11, Gemini 4]}}"
    assert ("Voyager 2", "Mission") not in fates(classic(text, task), "type")
    assert fates(classic(text, task, recogniser="memory"), "type") == {("Voyager 2", "Mission"): "accepted"}


def test_the_seed_of_a_disjoint_class_is_rejected(classic):
    task = "classes: {City: {instances: [Lima], disjoint_with: Country}, Country: {instances: [Peru]}}"
    kb = classic([f"See cities such as {name} and more." for name in ("Lima", "Peru")], task)
    assert fates(kb, "type") == {("Peru", "City"): "disjointness"}


def test_the_seeds_of_a_subclass_teach_its_superclass_but_are_no_new_facts(classic):
    task = "classes: {Place: {}, City: {instances: [Lima], subclass_of: Place}}"
    kb = classic([f"See places such as {name} and more." for name in ("Lima", "Peru")], task)
    assert fates(kb, "type") == {("Peru", "Place"): "accepted"}


def test_the_users_acceptance_phrases_replace_the_shipped_ones(classic, tmp_path):
    phrases = tmp_path / "phrases.txt"
    phrases.write_text("{x} is a big {class}")
    kb = classic([*TEXT, "Yesterday is a big city."], CAPITALS, acceptance_file=phrases)
    assert {pair for pair, fate in fates(kb, "capital_of").items() if fate == "accepted"} == {
        ("Yesterday", "Spain")
    }
    phrases.write_text("{x} ... {y}")
    with pytest.raises(InputError, match=r"phrases\.txt: acceptance phrases"):
        classic(TEXT, CAPITALS, acceptance_file=phrases)


def test_the_threshold_follows_the_engines_scale():
    assert [derive_threshold(hits) for hits in ([], [0, 0], [3, 9], [600, 1400])] == [1, 1, 1, 50]


@pytest.mark.parametrize(
    ("capabilities", "count"),
    [(Capabilities(counts=False), None), (Capabilities(), None), (Capabilities(exact_phrases=False), 900)],
)
def test_without_a_count_to_trust_matching_snippets_are_counted(capabilities, count):
    class Engine:
        def ask(self, queries):
            snippets = (Snippet("Big cities like Lima and Quito"), Snippet("Lima and cities like it"))
            return dict.fromkeys(queries, Reply(snippets, count))

    Engine.capabilities = capabilities
    assert Reader(Engine(), 1000).count(["cities like Lima and"]) == {"cities like Lima and": 1}
