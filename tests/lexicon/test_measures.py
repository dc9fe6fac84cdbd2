import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from populator import look_up, similarities, similarity
from populator.lexicon.similarity.measures import MEASURES

WORDS = st.sampled_from("dog cat bank line head entity person Paris violin set water idea".split())
VERBS = st.sampled_from("run eat be think restrain inhibit snore give".split())


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("path", 0.2), ("lch", 2.028), ("wup", 0.857), ("resnik", 7.912), ("lin", 0.877), ("jcn", 0.310)],
)
def test_dog_and_cat_score_as_in_nltk(measure, expected):
    assert similarity("dog.n.01", "cat.n.01", measure) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("measure", MEASURES)
@given(st.tuples(WORDS, WORDS, st.just("noun")) | st.tuples(VERBS, VERBS, st.just("verb")))
def test_words_score_as_their_best_senses_either_way_round(measure, case):
    a, b, category = case
    senses = [(one, other) for one in look_up(a, category).senses for other in look_up(b, category).senses]
    there, back, itself = similarities([(a, b), (b, a), (a, a)], measure, category=category)
    assert there == back == pytest.approx(max(similarities(senses, measure)))
    assert 0 <= there <= itself


@pytest.mark.parametrize("measure", MEASURES)
def test_unknown_and_incomparable_words_are_not_zero(measure):
    assert all(map(math.isnan, similarities([("car", "xqzt"), ("happy", "sad"), ("sofa", "eat")], measure)))


def test_verbs_are_compared_when_nouns_cannot_be_or_on_request():
    assert similarity("reveal", "discover", "path") == 1
    assert similarity("dog", "chase", "path") < similarity("dog", "chase", "path", category="verb") == 1


def test_a_sense_that_the_corpus_lacks_still_resembles_its_kin():
    assert similarity("okapi", "giraffe") > similarity("okapi", "spoon") > 0


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("name", ["rg", "simlex"])
def test_agrees_with_the_published_scores(public_data, name, measure):
    folder = public_data / "data" / "word_similarity"
    rows = [line.split() for line in (folder / f"nouns/noun_{name}.txt").read_text().strip().splitlines()]
    reference = folder / f"sematch_scores/noun_{name}-{measure.replace('resnik', 'res')}.txt"
    published, *expected = map(float, reference.read_text().split())
    scores = similarities([row[:2] for row in rows], measure)
    assert spearmanr(scores, [float(row[2]) for row in rows])[0] == pytest.approx(published, abs=0.02)
    assert measure == "wup" or scores == pytest.approx(expected, abs=0.0011)
