"""Score pairs with NLTK, for similarity.py. Runs in an environment of its own: nltk_peer.py PAIRS MEASURE."""

import sys
from functools import cache
from pathlib import Path

from nltk.corpus import wordnet, wordnet_ic

pairs, measure = sys.argv[1:]
method = {"resnik": "res"}.get(measure, measure) + "_similarity"
extra = [wordnet_ic.ic("ic-brown.dat")] if measure in ("resnik", "lin", "jcn") else []
senses = cache(lambda word: wordnet.synsets(word, "n"))


def score(a, b):
    try:
        return getattr(a, method)(b, *extra)
    except ZeroDivisionError:  # Lin's measure of the root with itself
        return 1.0


for line in Path(pairs).read_text().splitlines():
    first, second = line.split("\t")[:2]
    print(max((score(a, b) for a in senses(first) for b in senses(second)), default=float("nan")))
