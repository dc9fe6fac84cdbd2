import json
import re
from graphlib import TopologicalSorter
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.recipes.flow import FlowGraph, FlowModel, flow_graph, load_flow_model
from populator.recipes.flow.conllu import read_conllu
from populator.recipes.flow.drawing.layout import Extent, lay_out
from populator.recipes.flow.drawing.svg import Card, draw

SVG = "{http://www.w3.org/2000/svg}"
PHRASES = """Heat|the oil|in a large pan|.|,|and|Add|it|chopped onion|until golden|for 5 minutes|\n
|bring|to the boil|the mixture|allow|to cool|stirring|2 tbsp|preheated oven|when it boils|(|flour""".split(
    "|"
)
TEXTS = st.lists(st.sampled_from(PHRASES) | st.text("aé1-/<&_#\t\x01", max_size=2), max_size=60).map(
    lambda phrases: " ".join(["Stir the stew well", *phrases])
)
SOUP = (
    "[Boil Ac d>] [400 cc Q] of [water F] in a [pot T]. [Add Ac] the [soup powder F] and [simmer Ac] for "
    "[5 minutes D], until [thick Sf]. [Allow Ac a>1] to [cool Af]."
)


def assert_rooted_and_acyclic(graph):
    targets = {entity.id: [] for entity in graph.entities}
    for edge in graph.edges:
        targets[edge.source].append(edge.target)
    TopologicalSorter(targets).prepare()
    # With no cycle and one end, every path leads to that end, so the graph is connected.
    assert sum(not heads for heads in targets.values()) == min(len(targets), 1)


@given(TEXTS)
def test_every_graph_is_connected_and_acyclic_and_can_be_written(text):
    graph = flow_graph(text)
    assert_rooted_and_acyclic(graph)
    record = json.loads(graph.to_json())
    assert all(text[e["start"] : e["end"]].split() == e["text"].split() for e in record["entities"])
    assert ElementTree.fromstring(graph.to_svg()).tag == f"{SVG}svg"
    (again,) = read_conllu(graph.to_conllu(), "graph")
    assert (again.words, again.tags) == (graph.words, graph.passage.tags)
    assert [[h[:2] for h in heads] for heads in again.heads] == [
        [h[:2] for h in heads] for heads in graph.passage.heads
    ]


def test_the_shipped_recipes_are_well_formed(recipes):
    for passage in recipes:
        assert "[" not in passage.text
        assert_rooted_and_acyclic(FlowGraph(passage))


def test_the_english_model_is_what_its_sources_build(recipes):
    """After a change to the features or to english/, run `python -m populator.recipes.flow.english`."""
    built, shipped = FlowModel.train(recipes), load_flow_model()
    for new, old in [
        (built.tagger.second, shipped.tagger.second),
        (built.parser.ranker, shipped.parser.ranker),
    ]:
        # Rounding differs a little between processors.
        keys = old.vocabulary.known[:, None]
        assert abs(new.scores(keys) - old.scores(keys)).mean() < 0.1 * abs(old.scores(keys)).mean()
        assert len(new.vocabulary) == pytest.approx(len(old.vocabulary), rel=0.02)


def test_omitted_arguments_come_from_earlier_steps(annotated):
    assert list(map(str, annotated(SOUP).steps)) == [
        "boil(object: water, 400 cc; in: pot)",
        "add(object: soup powder; to: [water])",
        "simmer(object: [water, soup powder]; duration: 5 minutes; until: thick)",
        "allow to cool(object: [water, soup powder])",
    ]


def test_a_pronoun_or_a_repeated_food_is_no_new_ingredient(annotated):
    steps = annotated("[Rinse Ac] the [rice F]. [Boil Ac] the [rice F] and [drain Ac] [it F].").steps
    assert [(str(step), step.sources, step.holds) for step in steps[1:]] == [
        ("boil(object: rice)", [1], ("rice",)),
        ("drain(object: it)", [2], ("rice",)),
    ]


def test_the_english_model_joins_separate_preparations():
    graph = flow_graph(
        [
            "1. Preheat the oven to 200C.",
            "2. Whisk the miso and honey in a small bowl.",
            "3. Brush the miso mixture over the mackerel and bake in the oven for 10-12 minutes.",
        ]
    )
    assert [(step.predicate, step.sources) for step in graph.steps] == [
        ("preheat", []),
        ("whisk", []),
        ("brush", [2]),
        ("bake", [1, 3]),
    ]
    assert ("D", "10-12 minutes") in [entity[1:3] for entity in graph.entities]


def test_wrapped_lines_change_nothing():
    text = (
        "Fry the sliced leeks in the butter for about 5 minutes. Add the white wine and simmer until thick."
    )
    assert str(flow_graph(text.replace("the ", "the\n").replace("white ", "white\n"))) == str(
        flow_graph(text)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Add 2 tbsp. butter and 1 tsp. Parmesan to the pan. Cook 5 min., then add approx. 2 cups stock.",
        "boil the pasta\ndrain\nadd 2 tbsp. pesto and 1 c. peas\nserve",
    ],
)
def test_the_stop_of_an_abbreviation_changes_nothing(text):
    plain = re.sub(r"(tbsp|tsp|min|approx|c)\.", r"\1", text)
    assert str(flow_graph(text)).replace(".", "") == str(flow_graph(plain)).replace(".", "")


def test_an_abbreviation_may_end_a_sentence():
    assert flow_graph("Boil 5 min. Drain. fry 2 min. serve").words.count(".") == 3


def test_a_text_without_actions_gives_an_empty_graph():
    assert flow_graph("").steps == []
    assert "No actions" in flow_graph("...").to_svg()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Stir. " * 1600, "limit is 3,000"), ("x" * 40_000, "limit is 30,000"), ("水を鍋で煮る。", "no spaces")],
    ids=["words", "characters", "unspaced"],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        flow_graph(text)


def test_text_in_a_picture_stays_text():
    root = ElementTree.fromstring(draw([("<b>\x00", [Card(1, "</text><script>", ['"&'], ["]]>"], [])])]))
    assert [node.text for node in root.iter(f"{SVG}text")] == ["<b> ", "1. </text><script>", '"&', "]]>"]
    assert {node.tag.removeprefix(SVG) for node in root.iter()} == {"svg", "rect", "g", "text", "path"}
    assert not any("style" in node.attrib for node in root.iter())


@given(st.lists(st.tuples(st.integers(1, 200), st.sets(st.integers(0, 11), max_size=3)), max_size=12))
def test_boxes_never_overlap_and_edges_run_down(nodes):
    extents = {n: Extent(width, 30, width / 2) for n, (width, _) in enumerate(nodes)}
    spots, routes = lay_out(
        extents, {n: [s for s in sources if s < n] for n, (_, sources) in enumerate(nodes)}
    )
    for a, b in combinations({*spots.values(), *(spot for route in routes for spot in route)}, 2):
        left, right = sorted((a, b), key=lambda spot: spot.x)
        assert a.row != b.row or left.x + left.extent.right < right.x - right.extent.left
    assert all(route[0].bottom < route[-1].top for route in routes)
