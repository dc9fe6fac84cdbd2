"""Time and memory of the commands that read a knowledge base, on made-up facts.

Usage: python benchmarks/knowledge_base.py [--facts N]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from populator.knowledge.adding import add_facts
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.knowledge.store import Store
from populator.knowledge.writing import write_meta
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


def made_up_facts(count: int) -> Iterator[tuple[Candidate, Grounds]]:
    """Half are memberships and half are pairs. Each has one sentence of evidence."""
    for number in range(count // 2):
        person, town, confidence = f"Person {number}", f"Town {number % 5000}", 0.5 + number % 499 / 1000
        passage = Evidence(f"{person} was born in {town} and lived there.", (0, len(person)), title=person)
        for predicate, value in (("type", "Person"), ("born_in", town)):
            yield Candidate(person, predicate, value, confidence, 1), Grounds({"hits": 3}, {}, (passage,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=1_000_000)
    count = parser.parse_args().facts
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kb.db")
        start = time.process_time()
        with Store(path, create=True) as store:
            write_meta(store, "ontology", ONTOLOGY)
            add_facts(store, "benchmark", made_up_facts(count))
        seconds = time.process_time() - start
        print(f"{count:,} facts written in {seconds:.1f} CPU s: {path.stat().st_size >> 20} MB")
        for name, *options in COMMANDS:
            command = [sys.executable, "-m", "populator", name, str(path), *options]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            if status:
                sys.exit(f"{name} failed")
            cost = f"{usage.ru_utime + usage.ru_stime:6.1f} CPU s {usage.ru_maxrss >> 10:5} MB"
            print(f"{' '.join([name, *options])[:40]:40}{cost}", flush=True)


if __name__ == "__main__":
    main()
