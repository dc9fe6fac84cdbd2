"""Time and memory of the commands that read a knowledge base, on made-up facts.

python -m benchmarks.knowledge_base [--facts N]
"""

import argparse
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import POPULATOR, cost_of
from populator.knowledge.adding import add_to
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.ontology.model import Ontology, OntologyClass, Relation

ONTOLOGY = Ontology(
    {name: OntologyClass(name, (name.lower(),)) for name in ("Person", "Town")},
    {"born_in": Relation("born_in", "Person", "Town", ("born in",), functional=True)},
)
COMMANDS = [
    ["status"],
    ["explain", "Person 7"],
    *(["export", "--format", name] for name in ("csv", "jsonl", "ttl", "nt", "rdfxml", "jsonld")),
    ["export", "--format", "ttl", "--provenance"],
    ["query", "SELECT (count(*) AS ?n) { ?person :born_in :Town_7 }"],
]


def made_up_facts(count: int, first: int = 0) -> Iterator[tuple[Candidate, Grounds]]:
    """Half are memberships and half are pairs. Each has one passage, and a tenth are rejected."""
    for number in range(first, first + count // 2):
        person, town, confidence = f"Person {number}", f"Town {number % 5000}", 0.445 + number % 550 / 1000
        sentence, pattern = f"{person} was born in {town} and lived there.", "{x} was born in {y}"
        grounds = Grounds({"hits": 3}, {}, (Evidence(sentence, (0, len(person)), None, person, "", pattern),))
        for predicate, value in (("type", "Person"), ("born_in", town)):
            rejected_by = "confidence" if confidence < 0.5 else None
            yield Candidate(person, predicate, value, confidence, 1, rejected_by), grounds


def write_made_up(path: Path, count: int) -> None:
    start = time.process_time()
    add_to(path, "benchmark", ONTOLOGY, made_up_facts(count))
    print(
        f"{count:,} facts written in {time.process_time() - start:.1f} CPU s: {path.stat().st_size >> 20} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=1_000_000)
    count = parser.parse_args().facts
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kb.db")
        # A command's peak memory would include this process's, so the writing is done in another.
        writer = multiprocessing.Process(target=write_made_up, args=(path, count))
        writer.start()
        writer.join()
        for name, *options in COMMANDS:
            seconds, megabytes = cost_of(*POPULATOR, name, path, *options)
            cost = f"{seconds:6.1f} CPU s {megabytes:5} MB"
            print(f"{' '.join([name, *options])[:40]:40}{cost}", flush=True)


if __name__ == "__main__":
    main()
