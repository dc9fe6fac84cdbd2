"""Figures from Geleijnse, "Information Extraction from the Web using a Search Engine", chapter 4."""

import pytest

from populator.bootstrap.classic import ClassicMethod
from populator.bootstrap.classic.scoring import PatternScore, best_patterns, score_pattern
from populator.bootstrap.settings import Settings
from populator.ontology.model import Ontology, OntologyClass
from populator.resources import shipped
from populator.search.engine import Capabilities, Reply, Snippet

TABLE_4_5 = """Outback Steakhouse 1748, HOTEL OR 821, Burger King 506, Starbucks 489, Red Lobster 488,
Pizza Hut 463, Taco Bell 392, Subway 375, Denny's 332, Long John Silver's 302, Chinese 288, Wendy's 240,
This 166, Japanese 149, French 144, Outback 135, California Pizza Kitchen 111, Dunkin Donuts 104, That 103,
Roy 90, These 48, Victoria 47, Kentucky Fried Chicken 46, Greens 30, Friendly 29, It 28, FELIX 25, Friday 25,
Harvest 24, Louis XV 23, Marks 22, Tim Hortons 22, You 21, West 18, New York 17, Bank 12, Vienna 12,
Montana 12, Good 11, Lyons 10, Continental 7, Mark 5, Italia 5, Emperor 4, Cities 3, San Francisco 2, BP 1,
Leo 1, Holywood 0, Keg Steakhouse 0, World 0, Brazil 0, There 0"""
HITS = {name.strip(): int(hits) for name, hits in (row.rsplit(" ", 1) for row in TABLE_4_5.split(","))}


class PublishedCounts:
    """Names every term after one pattern, and spreads each term's hits over two acceptance phrases."""

    capabilities = Capabilities()
    exhausted = False

    def ask(self, queries):
        return {query: self.reply(*query.phrases) for query in queries}

    def reply(self, phrase, *others):
        if phrase == "restaurants such as":
            return Reply(tuple(Snippet(f"Try restaurants such as {name}.") for name in HITS))
        counts = {f"restaurants like {name} and": hits // 2 for name, hits in HITS.items()}
        counts |= {f"restaurants including {name} and": hits - hits // 2 for name, hits in HITS.items()}
        return Reply(count=counts.get(phrase, 0))


def fates(passes):
    labels, seeds = ("restaurant", "restaurants"), ("McDonald's", "KFC")
    restaurant = OntologyClass("Restaurant", labels, seeds, exclude=("places", "nationalities"))
    settings = Settings(threshold=50, passes=passes, pattern_file=shipped("patterns") / "hearst.txt")
    method = ClassicMethod(Ontology({"Restaurant": restaurant}), PublishedCounts(), settings)
    method.run_round([])
    grouped = {}
    for candidate in method.candidates():
        if candidate.subject not in seeds:
            assert candidate.score == HITS[candidate.subject]
            grouped.setdefault(candidate.rejected_by, set()).add(candidate.subject)
    return grouped


def test_twenty_of_the_53_terms_reach_fifty_hits():
    assert {fate: len(names) for fate, names in fates(()).items()} == {None: 20, "hit count": 33}


def test_the_passes_remove_common_words_and_nationalities():
    grouped = fates(("stopword", "gazetteer"))
    assert grouped["stopword"] == {"This", "That"}
    assert grouped["gazetteer"] == {"Chinese", "Japanese", "French"}
    assert len(grouped[None]) == 15


def test_hyponym_patterns_rank_as_published():
    scores = {
        "is a small": PatternScore(142, 0.69, 110),
        "such as": PatternScore(537, 0.54, 126),
        "like": PatternScore(645, 0.66, 134),
    }
    assert best_patterns(scores, 20) == ["like", "such as", "is a small"]
    assert scores["like"].score == pytest.approx(645 * 0.66 * 134)


def test_a_query_with_no_snippets_is_left_out_of_the_mean():
    trials = [[{"peru"}, {"peru", "chile"}, set(), set()], [], [{"peru"}]]
    assert score_pattern(7, trials) == (7, 0.75, 3)
