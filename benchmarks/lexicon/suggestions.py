#!/usr/bin/env python3
"""Measure the grouping of patterns and the placing of classes, each against a plain baseline."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from populator import group_patterns, place_classes
from populator.bootstrap.pattern_files import read_patterns
from populator.evaluation.gold import read_gold
from populator.lexicon.clauses import is_content_word
from populator.lexicon.lookup import find_senses
from populator.lexicon.taxonomy import ancestors
from populator.ontology.loading import load_ontology
from populator.ontology.model import MEMBERSHIP

HERE = Path(__file__).parent
TASKS = HERE.parent / "population" / "dev"
MIN_KNOWN_INSTANCES = 5


def pairs_in(groups: Iterable[list[str]]) -> set[frozenset[str]]:
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def measure_groups() -> None:
    meanings = list(read_patterns(HERE / "paraphrases.txt").values())
    patterns = [pattern for group in meanings for pattern in group]
    by_words = defaultdict(list)
    for pattern in patterns:
        by_words[frozenset(filter(is_content_word, pattern.split()))].append(pattern)
    print(f"Pairs of paraphrases among {len(patterns)} patterns with {len(meanings)} meanings")
    for name, groups in (("same content words", by_words.values()), ("grouped", group_patterns(patterns))):
        found, true = pairs_in(groups), pairs_in(meanings)
        right = len(found & true)
        print(f"    {name}: precision {right / len(found):.2f}, recall {right / len(true):.2f}")


def measure_placement() -> None:
    """A good sense for a class has under it the true instances that were not given as seeds."""
    shares = defaultdict(list)
    for task in sorted((TASKS / "tasks").glob("*.yaml")):
        ontology = load_ontology(task)
        members = defaultdict(set)
        for fact in read_gold(TASKS / "gold" / f"{task.stem}.csv", ontology):
            triple = (fact.subject[0], fact.predicate, fact.object[0])
            if fact.status == "expected":
                for name, _, kind in (
                    [triple] if fact.predicate == MEMBERSHIP else ontology.memberships(*triple)
                ):
                    members[kind].add(name)
        for placement in place_classes(ontology.classes):
            described = ontology.classes[placement.name]
            unseen = members[placement.name] - set(described.instances)
            known = list(filter(None, (find_senses(name, "noun") for name in unseen)))
            if len(known) >= MIN_KNOWN_INSTANCES:
                commonest = next(iter(find_senses(described.labels[0], "noun")), None)
                for name, sense in (("label's commonest sense", commonest), ("placed", placement.sense)):
                    shares[name].append(
                        sum(any(sense in ancestors(s) for s in own) for own in known) / len(known)
                    )
    print(f"Mean share of unseen instances under the sense, over {len(shares['placed'])} classes")
    for name, values in shares.items():
        print(f"    {name}: {sum(values) / len(values):.2f}")


if __name__ == "__main__":
    measure_groups()
    measure_placement()
