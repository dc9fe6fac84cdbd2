import pytest

from populator.errors import InputError

HEADER = "subject,predicate,object,status\n"


def counts(evaluation, *names):
    return tuple(evaluation.summary()[name] for name in names or ("true", "accepted", "expected"))


def test_two_spellings_are_one_fact_and_another_relation_is_wrong(score):
    gold = HEADER + "KFC|Kentucky Fried Chicken,operates_in,Japan,expected"
    facts = "KFC/operates_in/Japan", "Kentucky Fried Chicken/operates_in/Japan", "KFC/founded_in/Japan"
    evaluation = score(gold, *facts, "Wimpy/founded_in/Chad")
    assert counts(evaluation, "true", "accepted", "repeats") == (1, 2, 1)
    assert evaluation.false_positives()["predicate"].tolist() == ["founded_in"]
    assert evaluation.by_target()["precision"].tolist() == [1, 0]
    assert score(gold, *facts, target="operates_in").precision == 1


def test_statuses_seeds_and_wildcards(score):
    gold = HEADER + (
        "Subway,operates_in,Peru,expected\nKFC,operates_in,Peru,\nKFC,operates_in,Chad,Expected\n"
        "Wimpy,operates_in,Chad,correct\n*,operates_in,Zaire,disputed\nMolly's,operates_in,*,disputed"
    )
    pairs = ["SUBWAY/Peru", "K.F.C./Peru", "Wimpy/Chad", "KFC/Zaire", "Molly’s/Peru", "KFC/Japan"]
    evaluation = score(gold, *(pair.replace("/", "/operates_in/") for pair in pairs))
    assert counts(evaluation, "true", "accepted", "expected", "missed", "unjudged") == (2, 3, 2, 1, 2)


def test_an_alias_may_belong_to_several_names(score):
    gold = "subject,predicate,object\nTaco Town|Taco,operates_in,Peru\nTaco Barn|Taco,operates_in,Chad"
    assert counts(score(gold, "Taco/operates_in/Peru", "Taco/operates_in/Chad")) == (2, 2, 2)


def test_a_symmetric_pair_counts_once_in_either_order(score):
    gold = HEADER + "Chile,borders,Peru,\nPeru,borders,Brazil,"
    assert counts(score(gold, "Brazil/borders/Peru", "Peru/borders/Brazil", "Chile/borders/Peru")) == (
        1,
        1,
        1,
    )


def test_listed_only_leaves_other_subjects_unjudged(score):
    facts = "KFC/operates_in/Chad", "Wimpy/operates_in/Peru"
    evaluation = score(HEADER + "KFC,operates_in,Peru,", *facts, listed_only=True)
    assert counts(evaluation, "accepted", "unjudged") == (1, 1)


def test_symbols_tell_names_apart(score):
    assert counts(score("Subway\nC++\n", "C/type/Restaurant", "c++/type/Restaurant")) == (1, 2, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("gold.txt", "Subway\nKFC\nCafé Rio|Rio, Inc.\n"),
        ("gold.csv", "Subway\nKFC\nCafé Rio|Rio, Inc.\n"),
        ("gold.csv", "Restaurants\nKFC\nCafé Rio\n"),
        ("gold.txt", "Restaurants\nKFC\nCafé Rio\n"),
        ("gold.csv", "subject\nSubway\nKFC\nCafé Rio\n"),
        ("gold.csv", "subject,note\nSubway,a seed\nKFC,\nCafé Rio,small\n"),
        ("gold.txt", "KFC\nCafé Rio\n"),
        ("gold.csv", "subject,aliases\nKentucky Fried Chicken,KFC\nCafé Rio,\n"),
        ("gold.csv", "subject,predicate\nSubway,type\nKFC,type\nCafé Rio,type\n"),
        ("gold.csv", "subject,object\nKFC,Restaurant\nCafé Rio,restaurant\n"),
        ("gold.txt", "subject\tpredicate\tobject\nKFC\ttype\tRestaurant\nCafé Rio\trdf:type\tRestaurant\n"),
        ("gold.txt", "My gold\n\nsubject,note\nSubway,\nKFC,big\nCafé Rio,\n"),
        ("gold.csv", "My gold\n\nObject;Subject;Predicate\nRestaurant;KFC;Type\nRestaurant;Café Rio;type\n"),
    ],
)
def test_a_list_of_instances_in_any_form(score, name, text):
    evaluation = score(text, "KFC/type/Restaurant", "Bank/type/Restaurant", "Chad/type/Country", name=name)
    assert counts(evaluation) == (1, 2, 2)


@pytest.mark.parametrize(
    "text",
    [
        "subject,object\nSubway,Peru\nKFC,Peru\n",
        "Country,Restaurant\nPeru,Subway\nPeru,KFC\n",
        "subject,predicate,object\nKFC,Operates In,Peru\n",
    ],
)
def test_a_table_of_pairs_in_any_form(score, text):
    assert counts(score(text, "KFC/operates_in/Peru")) == (1, 1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            HEADER + "KFC,operate_in,Peru,",
            "line 2: unknown predicate 'operate_in'. Did you mean 'operates_in'",
        ),
        (HEADER + "KFC,type,Resturant,", "line 2: unknown class 'Resturant'"),
        (HEADER + "KFC,operates_in,Peru,maybe", "line 2: unknown status 'maybe'"),
        (HEADER + "KFC,operates_in,,", "line 2: a subject or an object is missing"),
        (HEADER + "*,operates_in,Peru,", "line 2: .*disputed rows only"),
        ("KFC,Peru\nWimpy,Chad", "cannot tell what the columns hold"),
        ("Restaurant,Nation\nSubway,Peru\nKFC,Peru", "cannot tell what the columns hold"),
        ("Subway\nPeru", "does not say which of Restaurant, Country"),
        (HEADER, "holds no facts"),
        ("", "holds no facts"),
    ],
)
def test_a_gold_file_that_cannot_be_used_names_the_cause(score, text, message):
    with pytest.raises(InputError, match=message):
        score(text)
