import pytest

from populator import look_up
from populator.errors import InputError


def test_the_relations_of_an_inflected_word():
    assert "automobile" in look_up("cars").synonyms
    assert "car" not in look_up("cars").synonyms
    assert look_up("happier").antonyms == ["unhappy"]
    assert "canine" in look_up("dogs", "noun").hypernyms
    assert "sleep" in look_up("snored").entailments


@pytest.mark.parametrize(
    ("term", "lemma"),
    [
        ("geese", "goose"),
        ("  Ice   Creams ", "ice cream"),
        ("ice-cream", "ice cream"),
        ("gave up", "give up"),
        ("courts of law", "court of law"),
        ("N.A.T.O.", "nato"),
        ("café", "cafe"),
        ("Achilles’ heel", "achilles' heel"),
        ("hippopotamos", "hippopotamus"),
        ("acommodation", "accommodation"),
        ("carbon dioxyde", "carbon dioxide"),
    ],
)
def test_variants_are_found(term, lemma):
    assert lemma in look_up(term).lemmas


@pytest.mark.parametrize(
    "term", ["elefant", "strawberri", "carbon 1234", "C#", "", "...", "dog.n.99", "00000001-n", "x" * 10_000]
)
def test_a_tenth_of_the_length_is_too_far(term):
    assert not look_up(term)


def test_one_sense_by_label_or_id():
    (sense,) = look_up("dog.n.01").senses
    assert look_up(sense.id).senses == (sense,)
    assert (sense.id, sense.label) == ("02084071-n", "dog.n.01")
    assert not look_up("dog.n.01", "verb")


def test_an_unknown_category_is_refused():
    with pytest.raises(InputError, match="Did you mean 'noun'"):
        look_up("dog", "nouns")
