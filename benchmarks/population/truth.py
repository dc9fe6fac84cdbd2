"""Which names and pairs are right, for fitting the scorers. None means that nothing here can say."""

import csv
from collections.abc import Callable
from functools import cache

from benchmarks.population.suites import SUITES, gold, score

Truth = Callable[[str], bool | None]
fold = cache(score.fold)

# A class that only serves a relation is judged by the task that lists its members.
_CLASS_TASKS = {"Country": "countries", "Language": "languages", "River": "rivers", "State": "us_states"}
_SAME_ARGUMENTS = {"deaths": "births", "siblings": "births"}


def verdict(task: str, subject: str, object_: str) -> tuple[str, tuple[str, str]]:
    """Return `expected`, `correct`, `wrong` or `skip`, and the fact that the names stand for."""
    return gold(task).judge(fold(subject), fold(object_))


def is_right(verdict: str) -> bool | None:
    return None if verdict == "skip" else verdict != "wrong"


def listing_task(task: str, class_name: str) -> str | None:
    return task if gold(task).classes else _CLASS_TASKS.get(class_name)


def member_verdict(listing: str, name: str) -> tuple[str, tuple[str, str]]:
    return verdict(listing, name, *gold(listing).classes)


def is_listed(task: str, subject: str) -> bool:
    return not gold(task).subjects.isdisjoint(gold(task).names(fold(subject)))


@cache
def argument_truth(task: str, class_name: str) -> Truth:
    """Whether a name could fill a slot of the class."""
    file = SUITES["dev"] / "arguments" / f"{_SAME_ARGUMENTS.get(task, task)}.csv"
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines()) if file.exists() else ()
    if labels := {fold(row["name"]): row["fits"] == "yes" for row in rows if row["class"] == class_name}:
        return lambda name: labels.get(fold(name))
    if listing := listing_task(task, class_name):
        return lambda name: is_right(member_verdict(listing, name)[0])
    return {"City": _is_city, "Year": _is_year}.get(class_name, lambda name: None)


def _is_city(name: str) -> bool:
    return not _cities().isdisjoint(gold("cities").names(fold(name)))


@cache
def _cities() -> set[str]:
    listed = gold("cities")
    return {city for city, _ in listed.expected | listed.correct | listed.seeds}


def _is_year(name: str) -> bool | None:
    number = int(name) if name.isdecimal() else 0
    return True if 1100 < number < 2020 else None if 100 < number < 2100 else False
