import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from populator import rules
from populator.errors import InputError
from populator.rules import batching
from populator.rules.corpus import Corpus
from populator.rules.induction import Demands, Windows
from populator.rules.lookup import mark_entries
from populator.rules.patterns import Rule


def test_the_public_names():
    assert rules.__all__ == (
        "Annotated Document RuleSet Span cross_validate evaluate grow_gazetteer learn load parse_tagged "
        "read_gazetteer read_tagged write_list write_melita".split()
    )


def test_nested_tags_are_found_for_names_never_seen(learned):
    assert learned.tag("Wind < 9 knots & dry.\nZofia Wrona counted 51 sand martin at dawn.") == (
        "Wind < 9 knots & dry.\n<observer>Zofia Wrona</observer> counted "
        "<sighting><count>51</count> <bird>sand martin</bird></sighting> at dawn."
    )


def test_held_out_documents_are_scored(learned, notes):
    table = rules.evaluate(learned, rules.parse_tagged(notes[30:])).set_index("tag")
    assert table.expected["bird"] == "".join(notes[30:]).count("<bird>")
    assert table.f1["(all)"] == 1


def test_one_answer_a_document_is_right_if_it_is_any_of_the_annotations(written):
    rule_set = written("tag n", "tagging <n> [category=number]", "tagging [category=number] </n>")
    documents = rules.parse_tagged(["1 or <n>1</n> or <n>2</n>", "3", "<n>x</n>"])
    counts = ["expected", "found", "right"]
    assert rules.evaluate(rule_set, documents)[counts].iloc[0].tolist() == [3, 4, 2]
    assert rules.evaluate(rule_set, documents, one_per_document=True)[counts].iloc[0].tolist() == [2, 2, 1]


@pytest.mark.parametrize("examples", [1, 2, 3, 5])
def test_a_few_examples_of_a_form_are_enough(examples):
    names = ["Ada Eze", "Bruno Falk", "Hana Costa", "Kiri Joshi", "Ines Ibsen"]
    form = "Report\nOwner: <owner>{}</owner>\nSite: <site>North Marsh</site>\nStatus: open"
    learned = rules.learn(rules.parse_tagged(map(form.format, names[:examples])))
    for name in ("Zofia Wrona", "Dr. J. O'Neil", "Omar al-Rashid"):
        assert learned.tag(form.format(name)) == form.format(name)


def test_forms_that_come_in_turn_and_repeat_their_names_still_serve_new_names():
    forms = [
        "Customer: <name>{}</name>\nCompany: <firm>{}</firm>\nStatus: open",
        "Yesterday <name>{}</name> from <firm>{}</firm> ordered a lamp.",
        "Dear <name>{}</name>,\nyour parcel has left.\nRegards,\n<firm>{}</firm>\n",
    ]
    known = product(
        ["Ada Eze", "Cher", "Kiri Joshi", "H. Costa"], ["Acme Ltd", "Initech", "Wonka & Sons", "IBM"]
    )
    learned = rules.learn(rules.parse_tagged(form.format(*pair) for pair in known for form in forms))
    for form in forms:
        new = form.format("Wim van der Berg", "Black Mesa Research")
        assert learned.tag(new) == new


def test_one_file_of_many_lines_is_a_corpus(notes):
    learned = rules.learn(rules.parse_tagged(["".join(notes[:30])]))
    assert rules.evaluate(learned, rules.parse_tagged(notes[30:])).f1.min() > 0.95


def test_a_tag_may_fall_inside_a_word():
    learned = rules.learn(rules.parse_tagged(f"Fat: <n>{n}</n><unit>g</unit> each" for n in range(5, 25)))
    assert learned.tag("Fat: 77g each") == "Fat: <n>77</n><unit>g</unit> each"


def test_a_given_gazetteer_finds_what_context_cannot():
    words = [f"{a}{b}ex" for a in "bdfgklmn" for b in "aeiou"]
    drugs = set(words[::2])
    texts = [
        f"we saw <drug>{word}</drug> there" if word in drugs else f"we saw {word} there" for word in words
    ]
    known = {"medicine": dict.fromkeys([*drugs, "zyxor"], 0)}
    learned = rules.learn(rules.parse_tagged(texts), gazetteer=known)
    assert [len(learned.apply(f"we saw {word} there")) for word in ("zyxor", "qwopor")] == [1, 0]


def test_support_and_error_are_what_a_rule_does_in_training(notes):
    documents = rules.parse_tagged(notes)
    corpus = Corpus([document.text for document in documents])
    mark_entries(corpus, [])
    spans = [(n, span) for n, document in enumerate(documents) for span in document.spans[n % 3 :]]
    right = np.unique([corpus.tokens_of(n, span.start, span.end)[0] for n, span in spans])
    found = Windows(corpus, np.flatnonzero(corpus.places(False)), False, 3).induce(right, Demands(2, 0.8, 2))
    assert any(rule.error for rule in found)
    for rule in found:
        hits = np.isin(Rule("tagging", "any", False, *rule).places(corpus), right)
        assert (rule.support, rule.error) == (hits.sum(), pytest.approx(1 - hits.mean(), abs=0.001))


def test_a_long_text_is_cut_without_moving_a_span(learned, notes, monkeypatch):
    text = "\n".join(document.text for document in rules.parse_tagged(notes))
    whole = [span[:4] for span in learned.apply(text)]
    monkeypatch.setattr(batching, "_SECTION_LENGTH", 1500)
    assert [[span[:4] for span in spans] for spans in learned.apply_all(["", text, " "])] == [[], whole, []]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["Observer:", "Ada Eze", "counted", "7", "heron", "\n"]) | st.text(max_size=4))
)
def test_spans_are_stretches_of_any_text(learned, pieces):
    text = " ".join(pieces)
    for span in learned.apply(text):
        assert text[span.start : span.end] == span.text == span.text.strip()
        assert 0 < span.confidence <= 1


def test_another_process_learns_the_same_file(learned, notes, tmp_path):
    for number, text in enumerate(notes[:30]):
        (tmp_path / f"{number:02}.txt").write_text(text)
    command = [sys.executable, "-m", "populator", "rules", "learn", tmp_path, "--out", tmp_path / "there"]
    subprocess.run(command, check=True, capture_output=True)
    learned.save(tmp_path / "here")
    assert (tmp_path / "here").read_text() == (tmp_path / "there").read_text()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("no tags <here>", {}, "no annotation"),
        ("<name>x</name>", {"tags": ["nmae"]}, "Did you mean 'name'"),
        ("<name>x</name>", {"window": 9}, "from 1 to 8"),
        ("".join(f"<t{n}>x</t{n}>" for n in range(201)), {}, "limit is 200"),
    ],
)
def test_what_cannot_be_learned_is_refused(text, options, message):
    with pytest.raises(InputError, match=message):
        rules.learn(rules.parse_tagged([text]), **options)


def test_seminars_pass_the_published_figure(public_data):
    documents = rules.read_tagged(public_data / "data" / "cmu_seminars" / "train")
    learned = rules.learn(documents, tags=["stime", "etime", "location", "speaker"])
    test = rules.read_tagged(public_data / "data" / "cmu_seminars" / "test")
    assert rules.evaluate(learned, test, one_per_document=True).f1[:-1].mean() > 0.892
    assert set(learned.rules().kind) == {"tagging", "contextual", "correction"}
