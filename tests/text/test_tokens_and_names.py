import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.text.names import fold, identity
from populator.text.sentences import MAX_SENTENCE_LENGTH, split_sentences
from populator.text.tokens import token_offsets, tokenize

PROSE = st.text(alphabet="abcSMTé東 019.,!?'’\"()-&+#\n\u0301", max_size=60)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Denny’s and C++, AT&T", ["Denny", "’s", "and", "C++", ",", "AT&T"]),
        ("the U.S. (1756-1791)", ["the", "U.S.", "(", "1756", "-", "1791", ")"]),
        ("Côte d'Ivoire, 1,285.2 km...", ["Côte", "d'Ivoire", ",", "1,285.2", "km", "..."]),
        ("Port-au-Prince", ["Port-au-Prince"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


@given(PROSE | st.text(max_size=40))
def test_tokens_cover_the_text_and_offsets_agree(text):
    assert "".join(tokenize(text)) == "".join(text.split())
    assert [text[start:end] for start, end in token_offsets(text)] == tokenize(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [("São Tomé", "Sao Tome"), ("U.S.", "US"), ("St. Louis", "Saint Louis"), ("The Gambia", "Gambia")],
)
def test_text_spellings_fold_together_but_stay_distinct_seeds(one, other):
    assert fold(one) == fold(other)
    assert identity(one) != identity(other)


@pytest.mark.parametrize(("one", "other"), [("C++", "C"), ("C#", "C"), ("1.5", "15"), ("!!!", "???")])
def test_different_names_stay_apart(one, other):
    assert fold(one) != fold(other)


@given(PROSE)
def test_case_apostrophe_and_unicode_form_never_matter(name):
    respelt = unicodedata.normalize("NFD", name.upper().replace("'", "’"))
    assert identity(respelt) == identity(name)
    assert fold(respelt) == fold(name)


def test_sentences_end_at_stops_and_lines_but_not_at_abbreviations():
    text = 'John F. Kennedy left St. Louis. He said "Go." Then he left\nfor the U.S. Senate.'
    assert split_sentences(text) == [
        "John F. Kennedy left St. Louis.",
        'He said "Go."',
        "Then he left",
        "for the U.S. Senate.",
    ]


@given(PROSE, st.integers(1, 80))
def test_splitting_loses_no_text_and_bounds_length(text, copies):
    sentences = split_sentences(text * copies)
    assert "".join("".join(sentences).split()) == "".join((text * copies).split())
    assert all(0 < len(sentence) <= MAX_SENTENCE_LENGTH for sentence in sentences)
