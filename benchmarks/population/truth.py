"""Which names and pairs are right, for fitting the weights. None means that the gold cannot say."""

from collections.abc import Callable
from functools import cache

from benchmarks.population.suites import gold, score
from populator.lexicon.wordnet import load_wordnet
from populator.lexicon.words import is_common_word, noun_senses

Truth = Callable[[str], bool | None]
fold = cache(score.fold)

# A class that only serves a relation is judged by the task that lists its members.
_CLASS_TASKS = {
    "Country": "countries",
    "Element": "elements",
    "Language": "languages",
    "River": "rivers",
    "State": "us_states",
}
# WordNet's lexicographer files.
_LOCATION, _OBJECT, _PERSON = 15, 17, 18
PARTLY_KNOWN = frozenset({"Person", "Author", "Director", "Musician", "Book", "Film", "Band", "Battle"})
"""Classes with no list at all. They teach the argument model only."""


@cache
def class_truth(task: str, name: str) -> Truth:
    if gold(task).classes or name in _CLASS_TASKS:
        listed = gold(task if gold(task).classes else _CLASS_TASKS[name])
        (class_name,) = listed.classes
        return lambda term: {"wrong": False, "skip": None}.get(listed.judge(fold(term), class_name)[0], True)
    match name:
        case "City":
            return _named_in(gold("cities"), side=0)
        case "GreekGod" | "Unit":
            return _named_in(gold(task), side=0)
        case "Battle":
            return lambda term: (
                True if "battle of" in fold(term) else None if "siege" in fold(term) else False
            )
        case "Band":
            return lambda term: _named_in(gold(task), side=1)(term) or _is_no_work(term)
        case "Year":
            return _is_year
        case "Person" | "Author" | "Director" | "Musician":
            return _is_person
        case "Book" | "Film":
            return lambda term: True if fold(term) in gold(task).subjects else _is_no_work(term)
    return _named_in(gold(task), side=1)


def pair_truth(task: str, pair: tuple[str, ...]) -> bool | None:
    return {"wrong": False, "skip": None}.get(gold(task).judge(*map(fold, pair))[0], True)


def is_ill_typed(task: str, classes: tuple[str, str], pair: tuple[str, ...]) -> bool:
    """A gold of listed subjects lets any other subject pass, even one that is plainly of the wrong type."""
    return gold(task).listed_subjects_only and any(
        class_truth(task, name)(term) is False for name, term in zip(classes, pair, strict=True)
    )


@cache
def _named_in(listed: score.Gold, side: int) -> Truth:
    right = {fact[side] for fact in listed.expected | listed.correct | listed.seeds}
    disputed = {fact[side] for fact in listed.disputed}

    def truth(term: str) -> bool | None:
        names = listed.names(fold(term))
        return True if right.intersection(names) else None if disputed.intersection(names) else False

    return truth


def _is_year(term: str) -> bool | None:
    number = int(term) if term.isdecimal() else 0
    return True if 1100 < number < 2020 else None if 100 < number < 2100 else False


def _category(sense: int) -> int:
    return load_wordnet().sense("noun", sense).file_number


def _is_person(term: str) -> bool | None:
    categories = [_category(sense) for sense in noun_senses(term)]
    words = term.lower().split()
    if categories and _PERSON not in categories:
        return False
    if len(words) == 1:
        return None
    if not is_common_word(words[-1]):
        return True
    return False if not categories and all(map(is_common_word, words)) else None


def _is_no_work(term: str) -> bool | None:
    senses = noun_senses(term)
    return False if senses and " " in term and _category(senses[0]) in (_LOCATION, _OBJECT, _PERSON) else None
