import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.lexicon.factuality import unasserted
from populator.text.tokens import tokenize


def status(marked):
    """Judge a sentence in which braces mark the stretch from the first argument to the last."""
    before, rest = marked.lower().split("{")
    inside, after = rest.split("}")
    first = len(tokenize(before))
    return unasserted(tokenize(before + inside + after), first, first + len(tokenize(inside)) - 1)


@pytest.mark.parametrize(
    "sentence",
    [
        "{KFC has no outlets in Iceland}.",
        "{KFC has no outlets in Mali, the United States, Chad or Iceland}.",
        "{KFC doesn’t operate in Iceland}.",
        "{KFC, which has never opened in Iceland}, sells chicken.",
        "{KFC has yet to open in Iceland}.",
        "{KFC failed to open in St. Lucia}.",
        "There are no {KFC restaurants in Iceland}.",
        "No {KFC has opened in Iceland}.",
        "It is not true that {Cusco is the capital of Peru}.",
        "Lima, not {Cusco, is the capital of Peru}.",
        "{Cusco is not, however, the capital of Peru}.",
        "Neither {Chile nor Mali borders Spain}.",
        "{Peru borders neither Mali nor Chad}.",
        "{Peru and Mali} do not share a border.",
        "{Brazil borders every country there except Chile}.",
        "{Sydney is often mistakenly called the capital of Australia}.",
        "It does not border {Chile}.",
        "{Cusco} is not the capital.",
    ],
)
def test_denied(sentence):
    assert status(sentence) == "denied"


@pytest.mark.parametrize(
    "sentence",
    [
        "{KFC plans to open in Iceland}.",
        "{KFC announced plans to expand into Mali, Chad and Iceland} next year.",
        "{KFC will soon open in Iceland}.",
        "{KFC may open in Iceland}.",
        "{KFC is expected to enter Iceland}.",
        "{KFC is considering opening in Iceland}.",
        "If {KFC opens in Iceland}, prices will fall.",
        "A {KFC outlet in Iceland} is planned for 2030.",
        "{Nusantara is the future capital of Indonesia}.",
        "The proposed capital of {Indonesia, Nusantara}, lies on Borneo.",
        "{Homer was supposedly born in Smyrna}.",
    ],
)
def test_planned(sentence):
    assert status(sentence) == "planned"


@pytest.mark.parametrize(
    "sentence",
    [
        "{Cusco was once the capital of Peru}.",
        "{Cusco, once the capital of Peru}, lies high.",
        "{Bonn was formerly the capital of Germany}.",
        "{Lagos, the former capital of Nigeria}, is a port.",
        "{Nigeria's former capital, Lagos}, is a port.",
        "The former capital of {Nigeria is Lagos}.",
        "{Lagos was the capital of Nigeria} until 1991.",
        "{Lagos was the capital of Nigeria} until 12 December 1991.",
        "Until 1991, {Lagos was the capital of Nigeria}.",
        "{Lagos was, until 1991, the capital of Nigeria}.",
        "{Bonn was the capital of West Germany} from 1949 to 1990.",
        "From 1949 to 1990 {Bonn served as the capital of West Germany}.",
        "{Lagos is no longer the capital of Nigeria}.",
        "{Lagos used to be the capital of Nigeria}.",
        "{KFC ceased trading in Syria}.",
        "{Lagos} was once the capital.",
    ],
)
def test_past(sentence):
    assert status(sentence) == "past"


@pytest.mark.parametrize(
    "sentence",
    [
        "{Mozart was born in Salzburg}.",
        "{Mozart was born on 5 May 1756} in Salzburg.",
        "{Mozart lived from 1756 to 1791}.",
        "{Mozart was born in Salzburg} and lived there until 1781.",
        "{KFC operates not only in Japan} but also in China.",
        "{KFC has no outlets in Mali but many in Japan}.",
        "{KFC has no fewer than 900 outlets in Japan}.",
        "{KFC did not open in China} until 1987.",
        "{KFC never fails to open in Japan}.",
        "{KFC outlets in Japan} do not sell pork.",
        "{Lima, which is not high, is the capital of Peru}.",
        "{Lima, not Cusco, is the capital of Peru}.",
        "{Lima is the capital of Peru}, not of Chile.",
        "Although it is not high, {Lima is the capital of Peru}.",
        "It does not rain, and {Lima is the capital of Peru}.",
        "He never saw {Lima, the capital of Peru}.",
        "He did not meet {Mozart (1756}–1791).",
        "{Chile is not wide and borders Peru}.",
        "They do not trade with {countries such as Peru}.",
        "{Lima, the capital of Peru}, was ruled by Spain until 1821.",
        "{Myanmar (formerly Burma) borders Laos}.",
        "{Mumbai, formerly known as Bombay, is in India}.",
        "Former president {Obama was born in Hawaii}.",
        "{Tito was born in the former Yugoslavia}.",
        "The {tower was built in Paris} between 1887 and 1889.",
        "{Iron is used to make steel}.",
        "{Lima once again became the capital of Peru}.",
        "{Lima would later become the capital of Peru}.",
        "{Will Smith was born in Philadelphia}.",
        "{Symphony No. 5 was written by Beethoven}.",
    ],
)
def test_asserted(sentence):
    assert status(sentence) is None


VOCABULARY = """not no nor never until from 1990 to and , ( ) . the was is former once used will plans planned
if except rather than of lima peru opened longer that formerly considering ceased between"""


@given(st.lists(st.sampled_from(VOCABULARY.split()), min_size=1, max_size=14))
def test_any_stretch_of_any_words_gets_an_answer(words):
    for first in range(len(words)):
        for last in range(first, len(words)):
            assert unasserted(words, first, last) in ("denied", "planned", "past", None)
