import pytest

from populator.lexicon import words


def test_category_is_the_likeliest():
    found = [words.category(word) for word in ("violins", "born", "northern", "quickly", "building", "xqzt")]
    assert found == ["noun", "verb", "adjective", "adverb", "noun", None]


def test_can_be_noun():
    assert all(map(words.can_be_noun, ("run", "mice")))
    assert not any(map(words.can_be_noun, ("quickly", "was", "in", "xqzt")))


@pytest.mark.parametrize(
    ("plural", "singular"),
    [("violins", "violin"), ("mice", "mouse"), ("elements", "element"), ("amino acids", "amino acid")],
)
def test_singular(plural, singular):
    assert words.singular(plural) == singular


@pytest.mark.parametrize("word", "gas measles glass physics species wales was xqzts".split())
def test_what_only_looks_plural_is_kept(word):
    assert words.singular(word) == word


def test_common_words_are_told_from_names():
    assert all(map(words.is_common_word, ("northern", "born", "iron", "the")))
    assert not any(map(words.is_common_word, ("france", "china", "john", "xqzt")))


def test_same_thing():
    assert words.same_thing("USA", "United States")
    assert words.same_thing("U.S.", "the United States")
    assert not words.same_thing("Austria", "Australia")
    assert not words.same_thing("Xqzt", "Xqzt")


@pytest.mark.parametrize(
    ("word", "related", "unrelated"),
    [
        ("borders", "border bordered bordering borders", "margin frame"),
        ("died", "die dies dying death", "fail dice dieing"),
        ("wrote", "write written writing writer", "writed spell"),
        ("currency", "currencies", "currencys"),
        ("xqzt", "xqzt", "xqzts"),
    ],
)
def test_related_words(word, related, unrelated):
    assert words.related_words(word) >= set(related.split())
    assert words.related_words(word).isdisjoint(unrelated.split())


def test_a_stopword_is_not_widened():
    assert words.related_words("in") == {"in"}
