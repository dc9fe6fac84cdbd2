"""Inputs that break tools of this kind, end to end and for both methods. The text is model-written."""

import csv
import io
import json
import re
import unicodedata

import pytest

from populator.bootstrap.pattern_files import read_patterns
from populator.resources import shipped
from populator.text.names import fold

SEEDS = ["Burger Barn", "Noodle House", "Pasta Point", "Curry Corner", "Salad Stop"]


def task(seeds=SEEDS, more=""):
    return f"classes:\n  Chain:\n    instances: {json.dumps(seeds, ensure_ascii=False)}\n{more}"


def about(names, beside=SEEDS):
    """Say of each name, in several ways, that it is a chain."""
    sentences = []
    for place, name in enumerate(names):
        first, second, third = (beside[(place + step) % len(beside)] for step in (1, 2, 3))
        sentences += [
            f"Diners favour chains such as {name} and {first}.",
            f"The mall has room for chains like {name} and {second}.",
            f"Prices rose at chains including {name} and {third}.",
            f"We ate at {first}, {name} and other chains.",
            f"Critics say {name} is a chain with a loyal following.",
        ]
    return sentences


BACKGROUND = about(SEEDS)


@pytest.fixture(params=["classic", "coupled"])
def run(request, populate_from):
    def start(sentences, stated=None, **options):
        return populate_from(sentences, stated or task(), method=request.param, **options)

    return start


def found(kb, all=False):
    return set(kb.facts(all=all).query("not seed").subject)


def passages(kb, name):
    return kb.evidence(all=True).query("subject == @name")


def test_a_seed_that_matches_no_text_is_named(run):
    status = run([*BACKGROUND, *about(["Taco Town"])], task([*SEEDS, "Zzyzx Grill"])).status()
    assert status.unseen_seeds == ["Zzyzx Grill"]
    assert "'Zzyzx Grill'" in status.advice[0] and "spelling" in status.advice[0]


@pytest.mark.parametrize(
    ("sentences", "settings", "stage"),
    [
        ([f"{seed} opened." for seed in SEEDS], {}, "no pattern was learned"),
        (BACKGROUND, {}, "extracted no new candidate"),
        ([*BACKGROUND, *about(["Taco Town"])], {"threshold": 99}, "every candidate was rejected .*hit count"),
    ],
    ids=["patterns", "candidates", "acceptance"],
)
def test_a_run_that_finds_nothing_names_the_stage(run, sentences, settings, stage):
    status = run(sentences, settings=settings).status()
    assert status.found == 0
    assert re.search(stage, " ".join(status.advice))


def test_seeds_are_searched_as_literal_text(run):
    seeds = ["C++", "Yahoo!", "AT&T", "HOTEL OR", 'a "b" c', "back\\slash"]
    kb = run([*about(seeds, seeds), *about(["Taco Town"], seeds)], task(seeds))
    assert set(kb.facts().query("seed").subject) == set(seeds)
    assert kb.status().unseen_seeds == []
    assert "Taco Town" in found(kb)


def test_c_is_no_evidence_for_c_plus_plus(run):
    kb = run([*BACKGROUND, *about(["C"])], task([*SEEDS, "C++"]))
    assert kb.status().unseen_seeds == ["C++"]
    assert passages(kb, "C++").empty


def test_spellings_of_one_name_are_one_instance_in_its_usual_spelling(run):
    decomposed = unicodedata.normalize("NFD", "Café Rouge")
    rare = [
        f"Tourists like chains such as {name} and Salad Stop." for name in ("Denny’s", "SUBWAY", decomposed)
    ]
    kb = run([*rare, *BACKGROUND, *about(["Denny's", "Subway", "Café Rouge"])])
    assert found(kb) == {"Denny's", "Subway", "Café Rouge"}
    for row in kb.evidence().itertuples():
        assert fold(row.snippet[row.subject_start : row.subject_end]) == fold(row.subject)


def test_offsets_point_at_the_name_as_written(run):
    text = [f"Straße İİ 🙂 {sentence}" for sentence in about(["CAFE ROUGE"])]
    kb = run([*BACKGROUND, *text], task([*SEEDS, "Café Rouge"]))
    written = {
        row.snippet[row.subject_start : row.subject_end] for row in passages(kb, "Café Rouge").itertuples()
    }
    assert written == {"CAFE ROUGE"}


def test_a_list_gives_whole_names(run):
    sentence = "We like chains such as Blue Harbor Pizza Kitchen, Taco Town and Molly's"
    assert found(run([*BACKGROUND, sentence]), all=True) == {
        "Blue Harbor Pizza Kitchen",
        "Taco Town",
        "Molly's",
    }


def test_stopwords_are_filtered_by_name_but_a_seed_survives(run):
    text = [*BACKGROUND, *about(["It", "The Who"]), "In brief, It is a chain."]
    kb = run(text, task([*SEEDS, "The Who"]))
    facts = kb.facts(all=True).set_index("subject")
    assert facts.rejected_by["It"] == "stopword"
    assert "rejected by stopword" in str(kb.explain("It"))
    assert facts.status["The Who"] == "accepted"
    assert not passages(kb, "The Who").empty


def test_a_long_title_may_be_all_stopwords(run):
    assert found(run([*BACKGROUND, *about(["As You Were Before"])])) == {"As You Were Before"}


def test_among_short_codes_a_stopword_is_a_code(run):
    seeds = ["Fe", "Cu", "Na", "Au", "O"]
    assert found(run([*about(seeds, seeds), *about(["He"], seeds)], task(seeds))) == {"He"}


def test_gazetteers_and_counterexamples_reject(run):
    more = "    exclude: [places]\n    counterexamples: [Food Court]\n"
    kb = run([*BACKGROUND, *about(["Vienna", "Food Court", "Taco Town"])], task(more=more))
    rejected = kb.facts(all=True).query("status == 'rejected'").set_index("subject").rejected_by
    assert (rejected["Vienna"], rejected["Food Court"]) == ("gazetteer", "counterexample")
    assert found(kb) == {"Taco Town"}


def test_every_shipped_pattern_fills_the_right_slots(run):
    for file in sorted(shipped("patterns").glob("*.txt")):
        patterns = read_patterns(file)[""]
        written = {
            f"Diner {chr(ord('A') + place)}ville": pattern.replace(" ,", ",")
            for place, pattern in enumerate(patterns)
        }
        sentences = [
            f"We saw {pattern.format(x=name, classes='chains')} so on." for name, pattern in written.items()
        ]
        kb = run([*BACKGROUND, *sentences], settings={"pattern_file": file, "patterns": 0})
        assert found(kb, all=True) == set(written)
        for name in written:
            (row,) = passages(kb, name).itertuples()
            assert row.snippet[row.subject_start : row.subject_end] == name
            assert row.snippet[row.object_start : row.object_end] == "chains"


def test_mirror_pages_are_one_piece_of_evidence(run):
    copied = "Locals love chains such as Taco Town and Salad Stop."
    kb = run([*BACKGROUND, *[copied] * 50, copied.replace("Locals ", "LOCALS  ").replace(".", "!")])
    assert len(passages(kb, "Taco Town")) == 1


def test_a_cut_snippet_gives_no_fragment(run):
    cut = ["Locals love chains such as Taco ...", "They dislike chains such as ... Main Street was shut."]
    assert found(run([*BACKGROUND, *cut]), all=True) == set()


def test_names_stay_text_in_a_spreadsheet_and_on_a_page(run):
    text = [f"<script>x</script> {sentence}" for sentence in about(["Taco Town"])]
    kb = run([*BACKGROUND, *text], task([*SEEDS, "=1+1", "<b>x</b>"]))
    exported = io.StringIO()
    kb.export(exported)
    assert {"'=1+1", "<b>x</b>"} <= {
        row["subject"] for row in csv.DictReader(io.StringIO(exported.getvalue()))
    }
    pages = "".join(shown._repr_html_() for shown in (kb, kb.explain("<b>x</b>"), kb.explain("Taco Town")))
    assert "&lt;b&gt;x" in pages and "&lt;script&gt;" in pages
    assert "<b>" not in pages and "<script>" not in pages
