"""What the coupled method reads out of single sentences. The text is model-written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.bootstrap.coupled.qualifiers import qualifiers_of
from populator.bootstrap.coupled.reader import Reader
from populator.ontology.model import Ontology, OntologyClass
from populator.search.engine import Query, Reply, Snippet
from populator.text.tokens import tokenize


def read(sentences, seeds=("Peru",), regex=None, title=None):
    ontology = Ontology({"Thing": OntologyClass("Thing", ("element",), tuple(seeds), regex=regex)})
    reader = Reader(ontology, learns_boundaries=True)
    for number, text in enumerate(sentences):
        reader.add(number, Query((text,)), Reply((Snippet(text, title or "", f"page{number}"),)))
    reader.revise_boundaries()
    return reader, reader.readings.columns(np.arange(len(reader.terms)))


def names(*arguments, **options):
    reader, mentions = read(*arguments, **options)
    return [reader.terms.keys[term] for term in mentions.term]


def kinds(sentence, **options):
    reader, mentions = read([sentence], **options)
    stated = mentions.statements
    rows = zip(stated.term, stated.kind, stated.is_definition, strict=True)
    found = [
        (reader.terms.keys[term], reader.symbols.texts[kind], bool(defines)) for term, kind, defines in rows
    ]
    return [row for row in found if " " not in row[1]]


@pytest.mark.parametrize(
    ("seed", "sentence", "expected"),
    [
        (
            "malaria",
            "They fear yellow fever, Crohn’s disease and colds.",
            ["yellow fever", "crohns disease", "cold"],
        ),
        ("iron", "We need the element oxygen, tin and lead.", ["oxygen", "tin", "lead"]),
        ("Treaty of Rome", "We read the Treaty of the Pyrenees.", ["treaty of the pyrenees"]),
        ("1756", "It was in 1879 or 1880.", ["1879", "1880"]),
        ("Apollo 11", "We saw Gemini 4 and Soyuz 1.", ["gemini 4", "soyuz 1"]),
        ("Yahoo!", "We use Yahoo! and C++.", ["yahoo", "c++"]),
        ("Queen", "We heard Guns N' Roses and Mo’ Wax.", ["guns n roses", "mo wax"]),
        ("Fe", "We compared Os with an OS.", ["os", "OS"]),
        ("Emma", 'She wrote "Sense and Sensibility" there.', ["sense and sensibility"]),
    ],
)
def test_names_take_the_forms_of_the_seeds(seed, sentence, expected):
    assert names([sentence], [seed])[-len(expected) :] == expected


def test_a_users_rule_marks_names():
    assert "ab 12 x" in names(["We ordered part ab/12/x today."], regex=r"[a-z]+/\d+/[a-z]")


def test_two_chunks_that_seldom_part_are_one_name_until_they_do():
    together = [f"We {verb} Trinidad and Tobago." for verb in ("saw", "left", "like", "know")]
    assert names(together) == ["trinidad and tobago"] * 4
    apart = [f"We saw {name} on day {day}." for name in ("Trinidad", "Tobago") for day in range(9)]
    assert set(names(together + apart)) == {"trinidad", "tobago"}


def test_a_title_stands_in_for_a_pronoun_or_a_surname():
    assert names(["She lived in Bath.", "Austen lived in Kent."], title="Jane Austen") == [
        *("jane austen", "bath"),
        *("jane austen", "kent"),
    ]


def test_a_nickname_does_not_cut_a_name():
    sentence = 'Margit Elin "Greta" Ekberg lived in Bath.'
    assert read([sentence])[0].terms.first_spellings == ['Margit Elin "Greta" Ekberg', "Bath"]
    assert names([sentence], title="Greta Ekberg") == ["greta ekberg", "bath"]


def test_a_title_is_cut_at_a_comma_and_its_brackets_give_a_kind():
    assert names(["It lies on a river."], title="Austin, Texas") == ["austin"]
    assert kinds("It is small.", title="Pandora (moon)") == [("pandora", "moon", True)]


@pytest.mark.parametrize(
    ("others", "short", "meant"),
    [
        (["Sir Humphry Davy"], "Davy", "sir humphry davy"),
        (["Johann Ekberg", "Anders Ekberg"], "Ekberg", "ekberg"),
        (["the White Nile"], "Nile", "nile"),
        (["the Polish Piast"], "Piast", "piast"),
    ],
)
def test_a_surname_stands_for_the_one_full_name_on_its_page(others, short, meant):
    reader, _ = read([" ".join(f"We saw {name} there." for name in [short, *others])])
    mentions = reader.readings.columns(np.arange(len(reader.terms)), reader.surnames)
    assert reader.terms.keys[mentions.term[0]] == meant


def test_a_surname_on_another_page_stays_as_it_is():
    reader, _ = read(["We saw Ekberg there.", "We saw Anders Ekberg there."])
    mentions = reader.readings.columns(np.arange(len(reader.terms)), reader.surnames)
    assert reader.terms.keys[mentions.term[0]] == "ekberg"


def test_a_name_beside_a_cut_is_dropped():
    assert names(["… States met Peru and the Isle of …"]) == ["peru"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Verdi (1813-1901) was an Italian composer and farmer.",
            [("verdi", "composer", True), ("verdi", "farmer", True)],
        ),
        (
            "We saw provinces such as Ontario and Quebec.",
            [("ontario", "province", False), ("quebec", "province", False)],
        ),
        ("Waterloo, Ontario is a city.", [("waterloo", "city", True)]),
        ("In Europe, the countries are small.", []),
        ("The capital of Peru is a port.", []),
    ],
)
def test_kinds_go_to_the_name_that_they_describe(sentence, expected):
    assert kinds(sentence) == expected


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["river", "rivers"], []),
        (["Shakespeare play", "Shakespeare's plays"], ["Shakespeare"]),
        (["host city", "city", "hosts"], []),
        (["Prime Minister of the Netherlands"], ["Prime", "Netherlands"]),
    ],
)
def test_qualifiers_are_the_words_of_a_label_that_head_none(labels, expected):
    assert qualifiers_of(labels) == expected


WORDS = "The Peru Chile of and the is a , ( ) . \" 's 1879 iron lead such as other".split()
WORDS += "… de İ ß _ <name> {x} $ ^ :".split()


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(" ".join), max_size=4),
    st.text(max_size=12),
)
def test_mentions_lie_inside_their_sentences_in_order(sentences, title):
    reader, mentions = read(sentences, ["Peru", "iron", "1756"], title=title)
    assert np.all(np.diff(mentions.list_left) >= 0) and np.all(np.diff(mentions.list_right) >= 0)
    for sentence, start, end in zip(mentions.sentence, mentions.start, mentions.end, strict=True):
        assert 0 <= start <= end <= len(tokenize(reader.pool.sentences[sentence].text))
