"""Time phrase counts in a local index against SQLite FTS5 on the same sentences, and time pages of snippets.

python -m benchmarks.search.queries CORPUS...
"""

import argparse
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from populator.search.engine import Query
from populator.search.indexing import build_index
from populator.search.local import LocalEngine
from populator.search.matching import terms
from populator.search.session import open_session
from populator.text.documents import read_documents
from populator.text.sentences import split_sentences

SAMPLE = 300
SEEDS = Path(__file__).parents[2] / "seeds"


def acceptance_phrases() -> list[str]:
    """What a run counts: a class's label, a pattern and a name."""
    names = [name for name in (SEEDS / "countries.txt").read_text("utf-8").splitlines() if name[:1].isalpha()]
    forms = (
        "countries such as {}",
        "countries including {} and",
        "{} and other countries",
        "capital of {}",
        "{}",
    )
    return random.Random(0).sample([form.format(name) for name in names for form in forms], SAMPLE)


def random_phrases(sentences: list[str]) -> list[str]:
    """Runs of two to four words from the text, which are often very common ones."""
    chance, phrases = random.Random(0), []
    while len(phrases) < SAMPLE:
        words, length = terms(chance.choice(sentences)), chance.randint(2, 4)
        if len(words) >= length:
            start = chance.randint(0, len(words) - length)
            phrases.append(" ".join(words[start : start + length]))
    return phrases


def timed(
    function: Callable[[str], object], phrases: list[str], repeats: int = 3
) -> tuple[float, list[object]]:
    """Return the best mean CPU time in milliseconds, and the results."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        results = list(map(function, phrases))
        times.append((time.process_time() - start) * 1000 / len(phrases))
    return min(times), results


def compare_counts(engine: LocalEngine, sentences: list[str], folder: Path) -> None:
    database = sqlite3.connect(folder / "fts5.db")
    with database:
        database.execute("CREATE VIRTUAL TABLE text USING fts5(sentence)")
        database.executemany("INSERT INTO text VALUES (?)", zip(sentences))
        database.execute("INSERT INTO text (text) VALUES ('optimize')")

    def count_in_fts5(phrase: str) -> int:
        return database.execute("SELECT count(*) FROM text WHERE text MATCH ?", (f'"{phrase}"',)).fetchone()[
            0
        ]

    for name, phrases in [("acceptance", acceptance_phrases()), ("random", random_phrases(sentences))]:
        ours, counts = timed(lambda phrase: engine.search(Query((phrase,), count_only=True)).count, phrases)
        theirs, expected = timed(count_in_fts5, phrases)
        same = sum(count == other for count, other in zip(counts, expected, strict=True))
        print(f"{name} phrases: {ours:.3f} ms, FTS5 {theirs:.3f} ms, {theirs / ours:.1f} times; {same} equal")
    database.close()


def time_pages(engine: LocalEngine, folder: Path) -> None:
    phrases = [phrase for phrase in acceptance_phrases() if engine.search(Query((phrase,))).more]
    print(
        f"a page of 100 snippets: {timed(lambda phrase: engine.search(Query((phrase,))), phrases)[0]:.2f} ms"
    )
    with open_session(f"local:{folder / 'index'}", cache_dir=folder) as session:
        for name in ("searched and cached", "from the cache"):
            print(f"  {name}: {timed(lambda phrase: session.ask([Query((phrase,))]), phrases, 1)[0]:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    corpora = parser.parse_args().corpora
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_index(corpora, folder / "index")
        engine = LocalEngine(folder / "index")
        time_pages(engine, folder)
        sentences = [each for document in read_documents(corpora) for each in split_sentences(document.text)]
        compare_counts(engine, sentences, folder)


if __name__ == "__main__":
    main()
