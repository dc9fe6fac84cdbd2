from hypothesis import given, settings
from hypothesis import strategies as st

from populator.lexicon.categories import LEXICAL_CATEGORIES, categorise
from populator.text.tokens import tokenize


def test_a_sentence_gets_lemmas_and_categories():
    assert categorise(tokenize("Okonkwo was slicing 3 onions in the US.")) == [
        ("okonkwo", "name"),
        ("be", "auxiliary"),
        ("slice", "verb"),
        ("3", "number"),
        ("onion", "noun"),
        ("in", "preposition"),
        ("the", "determiner"),
        ("us", "name"),
        (".", "punctuation"),
    ]


def test_the_word_before_settles_noun_or_verb():
    assert categorise(["the", "talk"])[1].category == "noun"
    assert categorise(["will", "water"])[1].category == "verb"


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text(max_size=6), max_size=5))
def test_every_token_has_one_known_category(tokens):
    found = categorise(tokens)
    assert len(found) == len(tokens)
    assert {reading.category for reading in found} <= set(LEXICAL_CATEGORIES)
