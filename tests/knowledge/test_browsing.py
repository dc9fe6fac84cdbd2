import random

import pytest

from populator.errors import InputError
from populator.knowledge.browsing import selection
from populator.knowledge.browsing.selection import SORTS
from populator.text.names import fold

TASK = """
classes: {City: {}, Place: {}, Country: {subclass_of: Place}, Year: {}}
relations:
  capital_of: {domain: City, range: Country, functional: true, pairs: [[Lima, Peru]]}
  founded: {domain: City, range: Year}
"""
FOUND = [
    *((city, "type", "City", 0.9) for city in ("São Paulo", "Oslo", "Boise", "Austin")),
    ("Norway", "type", "Country", 0.99),
    ("Idaho", "type", "Country", 0.6),
    ("The", "type", "Country", 0.7, "stopword"),
    ("Oslo", "capital_of", "Norway", 0.8),
    ("Oslo", "capital_of", "Sweden", 0.3, "functional"),
    ("Boise", "capital_of", "Idaho", 0.7),
    ("Austin", "capital_of", "Texas", 0.45, "confidence"),
    ("Oslo", "founded", "1040", 0.95),
    ("Boise", "founded", "1863", 0.95),
]


@pytest.fixture
def kb(knowledge):
    return knowledge(TASK, FOUND)


def subjects(listing):
    return [entry.fact.subject for entry in listing]


def test_pages_in_any_order_add_up_to_the_whole_list(knowledge):
    draw = random.Random(0)
    fates = [(), ("confidence",), ("stopword",)]
    kinds = [("type", "City"), ("type", "Country"), ("capital_of", "Chad"), ("capital_of", "Mali")]
    kb = knowledge(TASK, [(f"N{n}", *draw.choice(kinds), n % 7 / 7, *draw.choice(fates)) for n in range(60)])
    kb.reject("Lima", "type", "City")
    everything = kb.facts(all=True)
    for status in ("accepted", "rejected", "all"):
        wanted = everything if status == "all" else everything[everything.status == status]
        for sort in SORTS:
            pages = [kb.browse(status=status, sort=sort, page=page, size=9) for page in range(1, 9)]
            facts = [entry.fact for page in pages for entry in page]
            assert sorted(fact.triple for fact in facts) == sorted(map(tuple, wanted.iloc[:, :3].values))
            values = [getattr(fact, sort.lstrip("-")) for fact in facts]
            keys = [-value if "confidence" in sort else fold(value) for value in values]
            assert keys == sorted(keys, reverse=sort[0] == "-") and pages[0].total == len(wanted)


def test_filters_and_search(kb):
    assert subjects(kb.browse("Country")) == ["Peru", "Norway", "Idaho"]
    assert subjects(kb.browse(rejected_by="stopword")) == ["The"]
    assert subjects(kb.browse(search="PAUL")) == subjects(kb.browse(search="sampa")) == ["São Paulo"]
    assert kb.browse(search="sweden osl", status="all").frame().object.tolist() == ["Sweden"]
    assert [kb.browse(search=text).total for text in ("*", "[", "?", "%", "'", "\x00zz")] == [0] * 6
    assert [kb.browse(search=text, anywhere=False).total for text in ("sao p", "norw", "paulo")] == [1, 2, 0]
    assert kb.browse("capital_of", search="sl", status="rejected").frame().object.tolist() == ["Sweden"]
    kb.accept("Austin", "capital_of", "Texas")
    assert subjects(kb.browse(status="judged")) == ["Austin"]


def test_a_search_that_matches_too_much_keeps_whole_names(knowledge, monkeypatch):
    monkeypatch.setattr(selection, "MAX_MATCHES", 5)
    kb = knowledge(TASK, [(name, "type", "City", 0.9) for name in [*(f"{n} Rome" for n in range(9)), "Rome"]])
    listing = kb.browse(search="rome")
    assert listing.is_partial and "Rome" in subjects(listing)


def test_a_fact_comes_with_its_rivals_and_what_rejected_it(kb):
    dossier = kb.fact("oslo", "capital_of", "Sweden")
    assert dossier.checks == (("functional", False),)
    assert ("Oslo", "capital_of", "Norway") in [fact.triple for fact in dossier.related]
    assert dossier.names == (("Oslo", "City"), ("Sweden", "Country"))


def test_questions_in_words(kb):
    assert subjects(kb.find("City", having=[("capital_of", "norw")])) == ["Oslo"]
    assert subjects(kb.find(having=[("", "orway")])) == []
    assert subjects(kb.find(having=[("founded", "< 1500")])) == ["Oslo"]
    assert subjects(kb.find(having=[("capital_of", "places")], lacking=[("founded", "")])) == ["Lima"]
    assert subjects(kb.find("Place")) == ["Idaho", "Norway", "Peru"]
    assert kb.find(name="boi").frame().object.tolist() == ["City", "1863", "Idaho"]
    assert kb.find("City", limit=2).is_partial
    with pytest.raises(InputError, match="Did you mean 'founded'"):
        kb.find(having=[("fonded", "")])


def test_the_queue_starts_with_doubt_and_drops_what_verdicts_settle(kb):
    def asked():
        return [entry.fact.triple for entry in kb.review_queue(99)]

    assert asked()[:2] == [("Oslo", "capital_of", "Sweden"), ("Austin", "capital_of", "Texas")]
    assert not {("The", "type", "Country"), ("Lima", "capital_of", "Peru")} & set(asked())
    before = set(asked())
    kb.reject("Idaho", "type", "Country")
    kb.accept("Oslo", "capital_of", "Norway")
    assert {fact[0] for fact in before - set(asked())} == {"Idaho", "Boise", "Oslo", "Norway"}
    assert ("Oslo", "capital_of", "Sweden") not in asked()


def test_the_queue_turns_to_the_side_of_the_cut_where_errors_are_found(knowledge):
    kept = [(f"Kept {n}", "type", "Place", 0.6) for n in range(9)]
    kb = knowledge(TASK, [*kept, ("Dropped", "type", "Place", 0.45, "confidence")])
    assert subjects(kb.review_queue(1)) == ["Dropped"]
    for fact in kept[:3]:
        kb.reject(*fact[:3])
    assert subjects(kb.review_queue(1))[0].startswith("Kept")


def test_a_name_that_many_pairs_hang_on_is_asked_first(knowledge):
    pairs = [(f"Town {n}", "capital_of", "Ohio", 0.55) for n in range(20)]
    first, *_ = knowledge(TASK, [("Ohio", "type", "Country", 0.8), *pairs]).review_queue()
    assert first.fact.subject == "Ohio" and "20" in first.reason
