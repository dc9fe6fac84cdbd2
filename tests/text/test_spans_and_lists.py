from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.lexicon.shapes import shape_of
from populator.text.lists import group_lists
from populator.text.spans import Trie, capitalised_spans
from populator.text.tokens import tokenize


def lists_in(sentence):
    tokens = tokenize(sentence)
    shape = shape_of(tokens)
    groups = group_lists(shape, capitalised_spans(shape))
    return [[" ".join(tokens[start:end]) for start, end in group] for group in groups]


@pytest.mark.parametrize(
    ("sentence", "lists"),
    [
        ("In Dar es Salaam lived Ludwig van Beethoven.", [["Dar es Salaam"], ["Ludwig van Beethoven"]]),
        ("We saw Peru's coast.", [["Peru"]]),
        ("We ate at Taco Town and Molly's.", [["Taco Town", "Molly 's"]]),
        ("He left Lyon, France.", [["Lyon"], ["France"]]),
        ("It has Mali (1960), the Gambia, or Chad.", [["Mali", "Gambia", "Chad"]]),
        ("It borders Peru to the north and east, and Chile to the south.", [["Peru", "Chile"]]),
    ],
)
def test_names_and_lists(sentence, lists):
    assert lists_in(sentence) == lists


@given(st.text(alphabet="CSp9nabvxti&s'\",;:().-", max_size=80))
def test_lists_hold_every_name_once_and_in_order(shape):
    spans = capitalised_spans(shape)
    assert list(chain.from_iterable(group_lists(shape, spans))) == spans


def test_a_trie_finds_the_longest_names_without_overlap():
    trie = Trie([("new", "york"), ("new", "york", "city"), ("city", "hall"), ("york",)])
    words = "new york city hall in york".split()
    assert list(trie.find(words)) == [(0, 3), (5, 6)]
    trie.discard(("new", "york", "city"))
    assert list(trie.find(words)) == [(0, 2), (2, 4), (5, 6)]
