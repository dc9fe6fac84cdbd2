import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.lexicon.entailment.decision import Link, entail
from populator.lexicon.entailment.quantities import find_quantities

ONE_WAY = [
    ("A dog is running.", "An animal is running."),
    ("I am going home.", "I am going."),
    ("The man is snoring.", "The man is sleeping."),
    ("She bought a red car.", "She bought a vehicle."),
    ("She lives in Paris.", "She lives in France."),
    ("No animal is barking.", "No dog is barking."),
    ("The man is not running.", "The man is not running quickly."),
    ("All animals breathe.", "All dogs breathe."),
    ("All dogs bark.", "Some dogs bark."),
    ("Eighty people came.", "More than 50 people came."),
    ("The soup is cold.", "The soup is not hot."),
    ("A woman is slicing an onion.", "Someone is cutting a vegetable."),
]


@pytest.mark.parametrize(("text", "hypothesis"), ONE_WAY)
def test_entailment_has_a_direction(text, hypothesis):
    assert entail(text, hypothesis).label == "entailment"
    assert entail(hypothesis, text).label == "neutral"


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("He bought a car.", "He purchased an automobile."),
        ("He is not happy.", "He is unhappy."),
        ("The dog chased the cat.", "The cat was chased by the dog."),
        ("It cost 2.5 million dollars.", "It cost 2,500,000 dollars."),
        ("Twenty-five ships sank.", "25 ships sank."),
        ("He moved to the U.S.A.", "He moved to the United States."),
        ("They met Schwarzeneger.", "They met Schwarzenegger."),
        ("The man is not singing, but the woman is dancing.", "The woman is dancing."),
        ("It did not rain. The dog barked.", "The dog barked."),
        ("She not only sings but also dances.", "She sings."),
        ("KFC plans to open in Iceland.", "KFC plans to open."),
        ("It is.", "It is."),
        ("The price was lifted.", "The price rose."),
        ("A man in a hat is smoking.", "A man is wearing a hat and smoking."),
        pytest.param("It rained all day. " * 200 + "A dog barked.", "An animal barked.", id="long"),
    ],
)
def test_entailed(text, hypothesis):
    result = entail(text, hypothesis)
    assert result.label == "entailment"
    assert 0.5 <= result.score <= 1


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("A man is playing a guitar.", "There is no man playing a guitar."),
        ("Nobody is playing a guitar.", "A man is playing a guitar."),
        ("The dog isn’t barking.", "The dog is barking."),
        ("A dog is barking.", "No animal is barking."),
        ("KFC has no outlets in Iceland.", "KFC has outlets in Iceland."),
        ("The door is open.", "The door is closed."),
        ("Prices rose.", "Prices fell."),
        ("The team won the match.", "The team lost the match."),
        ("He is happy.", "He is unhappy."),
        ("Three dogs are running.", "Two dogs are running."),
        ("Mozart was born in 1756.", "Mozart was born in 1765."),
        ("More than 100 people died.", "Fewer than 50 people died."),
        ("She failed to win the race.", "She won the race."),
    ],
)
def test_contradicted(text, hypothesis):
    result = entail(text, hypothesis)
    assert (result.label, result.score) == ("contradiction", 0)


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("A dog is running.", "A cat is running."),
        ("A dog is not running.", "A cat is running."),
        ("The dog chased the cat.", "The cat chased the dog."),
        ("Google bought YouTube.", "YouTube bought Google."),
        ("A white cat and a black dog play.", "A white dog plays."),
        ("The man is not writing with a pencil.", "The man is writing."),
        ("KFC plans to open in Iceland.", "KFC opened in Iceland."),
        ("Lima is the capital of Peru.", "Lima is the capital of Chile."),
        ("The blorf is running.", "The quux is running."),
        ("A man in blue jeans stands by a stone house.", "A woman in blue jeans stands by a stone house."),
        ("Cusco was once the capital of Peru.", "Cusco is the capital of Peru."),
        ("He eats an apple.", "She eats an apple."),
        ("It is.", "It is not."),
        ("John loves Mary.", "Mary loves John."),
        ("A man is dropping a hat.", "A man is wearing a hat."),
        ("The shop sells meat.", "The shop does not sell fish."),
        pytest.param(
            "Lima is large. " + "It rained all day. " * 9 + "Chile is long.", "Lima is in Chile.", id="far"
        ),
    ],
)
def test_not_entailed(text, hypothesis):
    result = entail(text, hypothesis)
    assert result.label == "neutral"
    assert result.score < 0.5


def test_the_alignment_names_each_relation():
    assert entail("The poodle is not snoring", "A big dog sleeps").alignment == (
        Link("big", None, "none", False),
        Link("dog", "poodle", "hypernym", False),
        Link("sleeps", "snoring", "entailed", True),
    )


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("two hundred and five", [205]),
        ("three million two hundred thousand", [3_200_000]),
        ("27.5 billion in 2004", [27.5e9, 2004]),
        ("one two", [1, 2]),
        ("a dozen", [12]),
        ("the 3rd of 1,200", [3, 1200]),
    ],
)
def test_numbers_are_read(words, values):
    assert [quantity.value for quantity in find_quantities(words.split())] == values


def test_empty_and_huge_inputs_are_refused():
    with pytest.raises(InputError, match="hypothesis is empty"):
        entail("A dog runs.", " ")
    with pytest.raises(InputError, match="limit is 20,000"):
        entail("dog " * 6000, "A dog runs.")


WORDS = "no not one dog cat is by chased the , . 0 3 million and over all white up Paris ½ - without ("
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=10).map(" ".join)


@given(sentences | st.text(min_size=1).filter(str.strip), sentences)
def test_the_score_agrees_with_the_label_and_a_text_entails_itself(text, hypothesis):
    result = entail(text, hypothesis)
    assert 0 <= result.score <= 1
    assert (result.score >= 0.5) == (result.label == "entailment")
    assert entail(text, text).label == "entailment"
