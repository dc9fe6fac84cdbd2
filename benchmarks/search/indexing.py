"""Time `populator index` against a bare loop that decompresses, splits sentences and feeds tantivy.

python -m benchmarks.search.indexing CORPUS.jsonl.xz... [--out DIR]
"""

import argparse
import lzma
import sys
import tempfile
from pathlib import Path

import orjson
import tantivy

from benchmarks.commands import cost_of
from populator.text.sentences import split_sentences


def bare_loop(corpora: list[str], out: str) -> None:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", stored=True)
    writer = tantivy.Index(builder.build(), out).writer(200_000_000, 1)
    for corpus in corpora:
        with lzma.open(corpus) as lines:
            for line in lines:
                for sentence in split_sentences(orjson.loads(line)["text"]):
                    entry = tantivy.Document()
                    entry.add_text("text", sentence)
                    writer.add_document(entry)
    writer.commit()
    writer.wait_merging_threads()


def measure(name: str, arguments: list[str], out: str) -> float:
    seconds, megabytes = cost_of(sys.executable, "-m", *arguments, "--out", out)
    size = sum(path.stat().st_size for path in Path(out).rglob("*")) / 1e6
    print(f"{name}: {seconds:.1f} CPU s, {megabytes} MB memory, {size:.0f} MB on disk")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--out", help="keep Populator's index here")
    parser.add_argument("--bare", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.bare:
        bare_loop(options.corpora, options.out)
        return
    with tempfile.TemporaryDirectory() as bare_out, tempfile.TemporaryDirectory() as out:
        ours = measure("populator index", ["populator", "index", *options.corpora], options.out or out)
        bare = measure("bare loop", [__spec__.name, "--bare", *options.corpora], bare_out)
    print(f"ratio: {ours / bare:.2f}")


if __name__ == "__main__":
    main()
