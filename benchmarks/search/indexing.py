"""Time `populator index` against a bare loop that decompresses, splits sentences and feeds tantivy.

python -m benchmarks.search.indexing CORPUS.jsonl.xz... [--out DIR]
"""

import argparse
import lzma
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import orjson
import tantivy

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


def measure(name: str, arguments: list[str], out: str) -> tuple[float, float]:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", *arguments, "--out", out])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    size = sum(path.stat().st_size for path in Path(out).rglob("*")) / 1e6
    print(
        f"{name}: {wall:.1f} s, {cpu:.1f} s CPU, {usage.ru_maxrss // 1024} MB memory, {size:.0f} MB on disk"
    )
    return wall, cpu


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
    print(f"ratio: {ours[0] / bare[0]:.2f} in time, {ours[1] / bare[1]:.2f} in CPU")


if __name__ == "__main__":
    main()
