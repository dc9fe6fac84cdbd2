"""Information content: how surprising a sense is, given how often it and all below it occur in a corpus.

Counts are stored in the format of WordNet::Similarity's files, which NLTK reads too.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from populator.errors import InputError, unknown_name
from populator.files import replacing
from populator.lexicon.stopwords import STOPWORDS
from populator.lexicon.taxonomy import HIERARCHIES, ancestors, parents
from populator.lexicon.wordnet import LETTER_OF_CATEGORY, Category, Sense, installed_data, load_wordnet
from populator.lexicon.words import inflections, readings
from populator.tables import FilePath, read_text

FORMAT_VERSION = 1
SHIPPED_CORPORA = ("bnc", "brown", "semcor", "shaks", "treebank")
DEFAULT_CORPUS = "brown"

_HEADER = re.compile(r"wnver::(?:populator-counts-(\d+))?")
# What an unseen sense is taken to count, so that it is very surprising and not infinitely so.
_UNSEEN = 0.5
_SENSES_CHECKED = 200


@dataclass(frozen=True, eq=False)
class InformationContent:
    counts: dict[str, float]
    """By offset and category letter, as in "1740n". A sense's count includes those of the senses below it."""
    roots: frozenset[str]

    def __post_init__(self) -> None:
        if not any(self.counts[root] for root in self.roots):
            raise InputError("no English noun or verb was counted.")

    def of(self, sense: Sense) -> float:
        """Return -ln p(sense)."""
        count = self.counts.get(_key(sense)) or self._unseen
        return math.log(max(self._totals[sense.category] / count, 1))

    @cached_property
    def _totals(self) -> dict[Category, float]:
        return {
            category: sum(
                self.counts[root] for root in self.roots if root[-1] == LETTER_OF_CATEGORY[category]
            )
            for category in HIERARCHIES
        }

    @cached_property
    def _unseen(self) -> float:
        return _UNSEEN * min(filter(None, self.counts.values()))

    def save(self, path: FilePath) -> None:
        rows = (f"{key} {count:.8g}{' ROOT' * (key in self.roots)}\n" for key, count in self.counts.items())
        with replacing(Path(path)) as stream:
            stream.write(f"wnver::populator-counts-{FORMAT_VERSION}\n{''.join(rows)}")


def _key(sense: Sense) -> str:
    return f"{sense.offset}{LETTER_OF_CATEGORY[sense.category]}"


def count_senses(occurrences: Callable[[str], int]) -> InformationContent:
    """Count senses in a corpus, given how often any word or phrase occurs in it.

    As in Resnik (1995), each occurrence is shared equally among the senses that it could have.
    """
    wordnet = load_wordnet()
    own: dict[Sense, float] = defaultdict(float)
    for form in _forms():
        if count := occurrences(form.replace("_", " ")):
            senses = [sense for reading in readings(form) for sense in wordnet.senses(*reading)]
            for sense in senses:
                own[sense] += count / len(senses)
    total: dict[Sense, float] = defaultdict(float)
    for sense, share in own.items():
        for above in ancestors(sense) if sense.category in HIERARCHIES else ():
            total[above] += share
    roots = frozenset(_key(sense) for sense in total if not parents(sense))
    return InformationContent({_key(sense): count for sense, count in total.items()}, roots)


def _forms() -> list[str]:
    """Every noun and verb with its inflections, but not "a", "in" or "was", which WordNet also lists."""
    forms: set[str] = set()
    for category in HIERARCHIES:
        for lemma in load_wordnet().vocabulary(category):
            forms |= inflections(lemma, category) if lemma.isalpha() or category == "noun" else {lemma}
    return sorted(form for form in forms - STOPWORDS if len(form) > 1)


def load_information(source: FilePath = DEFAULT_CORPUS) -> InformationContent:
    """Return the counts of a shipped corpus, by its name, or those in a file."""
    if isinstance(source, str) and source in SHIPPED_CORPORA:
        return _shipped(source)
    if not Path(source).exists():
        problem = unknown_name("corpus", str(source), SHIPPED_CORPORA)
        raise InputError(f"{problem} There is no file of that name either.")
    return _parse(read_text(source), source)


@cache
def _shipped(corpus: str) -> InformationContent:
    path = installed_data() / "wordnet_ic" / f"ic-{corpus}.dat"
    return _parse(path.read_text(encoding="ascii"), path)


def _parse(text: str, path: FilePath) -> InformationContent:
    first_line, _, body = text.lstrip().partition("\n")
    header = _HEADER.match(first_line)
    if not header:
        raise InputError("is not a file of sense counts. Make one with: populator lexicon count", path)
    if int(header[1] or 0) > FORMAT_VERSION:
        raise InputError(f"has format {header[1]}, which needs a later Populator.", path)
    parts = body.split("ROOT")
    cells = "".join(parts).split()
    try:
        counts = dict(zip(cells[::2], map(float, cells[1::2]), strict=True))
        roots = frozenset(part.rsplit(None, 2)[-2] for part in parts[:-1])
        sample = [(int(key[:-1]), key[-1]) for key in cells[:: 2 * (len(counts) // _SENSES_CHECKED + 1)]]
        is_sound = math.isfinite(sum(counts.values())) and min(counts.values()) >= 0
        if not (is_sound and roots and roots <= counts.keys()):
            raise ValueError
    except (ValueError, IndexError) as error:
        raise InputError(
            "is damaged: each line must hold a sense, such as 1740n, and a count.", path
        ) from error
    if not all(load_wordnet().has_sense("noun", offset) for offset, letter in sample if letter == "n"):
        advice = "Count again with: populator lexicon count"
        raise InputError(f"was counted for another WordNet than {load_wordnet().folder}. {advice}", path)
    return InformationContent(counts, roots)
