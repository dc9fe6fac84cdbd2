import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from populator.recipes.flow import FlowModel, evaluate_flow, flow_graph, suggest_annotations, train_flow
from populator.recipes.flow.conllu import read_conllu, write_conllu

FOODS, TOOLS, VERBS = ["水", "玉ねぎ", "スープ", "人参"], ["鍋", "フライパン"], ["煮る", "炒める", "温める"]


def conllu(rows):
    """From rows of word, part of speech, tag, head and label."""
    lines = (
        f"{n}\t{w}\t_\t{pos}\t{tag}\t_\t{h}\t{label}\t_\t_\n"
        for n, (w, pos, tag, h, label) in enumerate(rows, 1)
    )
    return "".join(lines) + "\n"


def japanese(treebank):
    blocks = []
    for food, tool, verb in product(FOODS, TOOLS, VERBS):
        words = [food, "を", tool, "で", verb, "。"]
        if treebank:
            columns = [
                "NOUN ADP NOUN ADP VERB PUNCT",
                "_ " * 6,
                "5 1 5 3 0 5",
                "obj case obl case root punct",
            ]
        else:
            columns = ["_ " * 6, "B-F O B-T O B-Ac O", "5 0 5 0 0 0", "t root t-comp root root root"]
        blocks.append(conllu(zip(words, *map(str.split, columns), strict=True)))
    return "".join(blocks)


def test_a_language_without_spaces_goes_from_characters_to_steps(write):
    model = train_flow(write("ja.conllu", japanese(treebank=False)))
    assert str(flow_graph("トマトを鍋で炒める。", model)) == "1. 炒める(object: トマト; with: 鍋)\n"


def test_a_treebank_gives_word_dependencies(cli, write, tmp_path):
    cli("recipes", "train", write("ja.conllu", japanese(treebank=True)), "--out", tmp_path / "m")
    text = write("text.txt", "トマトを鍋で煮る。水をフライパンで温める。")
    result = cli("recipes", "flow", text, "--model", tmp_path / "m", "--format", "conllu")
    first, second = read_conllu(result.out, "output")
    assert first.words == ["トマト", "を", "鍋", "で", "煮る", "。"]
    assert [heads[0][:2] for heads in second.heads[:4]] == [(4, "obj"), (0, "case"), (4, "obl"), (2, "case")]
    assert second.tags[4] == "B-VERB"
    assert evaluate_flow(tmp_path / "ja.conllu", tmp_path / "m").f1["edges, from words"] == 1


def test_word_boundaries_are_learned_from_a_few_gaps(cli, write, tmp_path):
    marked = "".join(
        f"{'-'.join(food)}|を|{' '.join(tool)} で\n{tool[-1]}|で|{'-'.join(verb)}\n"
        for food, tool, verb in product(FOODS, TOOLS, VERBS)
    )
    assert "Learned words." in cli("recipes", "train", write("gaps.txt", marked), "--out", tmp_path / "m").err
    assert flow_graph("スープを鍋で温める", tmp_path / "m").words == ["スープ", "を", "鍋", "で", "温める"]
    places = suggest_annotations(tmp_path / "gaps.txt", tmp_path / "m", stage="words")
    assert set(places.text) <= {"フラ", "ライ", "イパ", "パン", "ンで", "鍋で"} and len(places)
    assert "no edges" in cli("recipes", "flow", tmp_path / "gaps.txt", "--model", tmp_path / "m").err


def test_entities_and_edges_are_learned_from_every_third_word(recipes, write):
    def thinned(values):
        return [value if at % 3 == 0 else None for at, value in enumerate(values)]

    partial = "".join(
        write_conllu(replace(p, tags=thinned(p.tags), heads=thinned(p.heads))) for p in recipes[10:60]
    )
    model = train_flow(write("partial.conllu", partial))
    scores = evaluate_flow(write("gold.conllu", "".join(map(write_conllu, recipes[:10]))), model).f1
    assert scores["entities"] > 0.8
    assert scores["edges, given entities"] > 0.65


def test_the_same_files_give_the_same_model_and_it_survives_saving(recipes, tmp_path):
    for name in "ab":
        model = FlowModel.train(recipes[:3])
        model.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert (
        flow_graph(recipes[4].text, tmp_path / "a").to_json() == flow_graph(recipes[4].text, model).to_json()
    )


def test_a_model_of_format_1_still_reads():
    """It was trained on `japanese(treebank=False)`."""
    graph = flow_graph("人参を鍋で煮る。", Path(__file__).with_name("format-1.model"))
    assert str(graph) == "1. 煮る(object: 人参; with: 鍋)\n"


def test_one_recipe_is_enough_to_train_on(write):
    model = train_flow(
        write("one.conllu", conllu([("Boil", "_", "B-Ac", 0, "_"), ("rice", "_", "B-F", 1, "_")]))
    )
    assert [edge.label for edge in flow_graph("Boil rice", model).edges] == ["dep"]


def test_scores_count_only_annotated_places(cli, write):
    rows = [("Boil", "_", "B-Ac", 0, "root"), ("the", "_", "B-Q", "_", "_"), ("rice", "_", "_", "_", "_")]
    scores = json.loads(cli("recipes", "evaluate", write("gold.conllu", conllu(rows)), "--json").out)
    assert scores == {"entities": {"precision": 1, "recall": 0.5, "f1": 0.6667, "expected": 2}}


@pytest.mark.parametrize("stage", ["entities", "edges"])
def test_suggestions_are_ranked_and_skip_what_is_annotated(stage, recipes, write):
    text = write("new.txt", "Nixtamalize the hominy. Nixtamalize again, then spatchcock over the zhoug.")
    places = suggest_annotations(text, stage=stage)
    assert places.worth.is_monotonic_decreasing
    assert "Nixtamalize" in set(places.text) or stage == "edges"
    assert places.text.str.lower().is_unique and len(places)
    assert suggest_annotations(write("done.conllu", write_conllu(recipes[0])), stage=stage).empty
