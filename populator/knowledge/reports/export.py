"""Facts as rows of CSV and JSON Lines, which both stream, and as counts for a gazetteer."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TextIO

from populator.json_text import to_json
from populator.knowledge.store import RANKING, Store
from populator.tables import write_table

_COLUMNS = {
    **{name: name for name in ("subject", "predicate", "object", "confidence", "status", "seed", "score")},
    **{name: name for name in ("rejected_by", "round", "accepted_round", "verdict", "source")},
    "aliases": "iif(aliases IS NULL, NULL, (SELECT group_concat(value, '|') FROM json_each(aliases)))",
    "evidence": "snippet",
    "title": "title",
    "url": "url",
}
FACT_COLUMNS = tuple(_COLUMNS)


def fact_rows(store: Store, *, all: bool = False) -> Iterator[tuple[Any, ...]]:
    """Stream the ranked facts under `FACT_COLUMNS`, each with its strongest evidence."""
    return store.connection.execute(
        f"""SELECT {", ".join(_COLUMNS.values())} FROM facts LEFT JOIN evidence ON fact = id AND rank = 0
        WHERE ? OR status = 'accepted' ORDER BY {RANKING}""",
        [all],
    )


def instance_counts(store: Store) -> dict[str, Counter[str]]:
    """Return the accepted instances of each class, each with the number of its passages."""
    counts: dict[str, Counter[str]] = {}
    for class_name, instance, passages in store.connection.execute(
        f"""SELECT object, subject, (SELECT count(*) FROM evidence WHERE fact = facts.id) FROM facts
        WHERE predicate = 'type' AND status = 'accepted' ORDER BY object, {RANKING}"""
    ):
        counts.setdefault(class_name, Counter())[instance] += passages
    return counts


def write_csv(store: Store, stream: TextIO, *, all: bool = False) -> None:
    write_table(stream, FACT_COLUMNS, fact_rows(store, all=all))


def write_json_lines(store: Store, stream: TextIO, *, all: bool = False) -> None:
    """Write one object a line, with the fact's scores and all its evidence."""
    for fact in store.facts(all=all):
        grounds = store.grounds(fact)
        record = fact._asdict() | {"scores": grounds.scores, "evidence": grounds.evidence}
        del record["id"]
        stream.write(to_json(record) + "\n")
