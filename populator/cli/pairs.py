"""The commands that compare pairs: `similarity` and `entail`."""

import logging
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

import populator
from populator.cli.streams import as_text, read_input, show_json
from populator.errors import InputError

if TYPE_CHECKING:
    from populator.lexicon.pair_files import Pair

_log = logging.getLogger(__name__)
_WORDS_NAMED = 10

PairsFile = Annotated[
    Path | None, Option("--pairs", metavar="TSV", help="A pair a line, tab-separated. - is standard input.")
]


def similarity(
    words: Annotated[
        list[str] | None, Argument(metavar="[WORD WORD]", help="Words, phrases or senses such as dog.n.01.")
    ] = None,
    pairs: PairsFile = None,
    measure: Annotated[str, Option(metavar="NAME", help="path, lch, wup, resnik, lin or jcn.")] = "lin",
    category: Annotated[
        str | None, Option(metavar="NAME", help="noun or verb. Default: noun, if both words can be.")
    ] = None,
    counts: Annotated[
        str, Option(metavar="NAME|FILE", help="A shipped corpus, or a file from `lexicon count`.")
    ] = "brown",
) -> None:
    """Print how alike two words are, one score a line. An unknown word gives nan."""
    given = [(pair.first, pair.second) for pair in _given_pairs(words, pairs, "two words")]
    scores = populator.similarities(given, measure, category=category, counts=counts)
    echo("".join(f"{round(score, 6)}\n" for score in scores), nl=False)
    _explain_missing([pair for pair, score in zip(given, scores, strict=True) if math.isnan(score)], category)


def _explain_missing(pairs: list[tuple[str, str]], category: str | None) -> None:
    unknown = {word: None for pair in pairs for word in pair if not populator.look_up(word)}
    unlike = {f"{a} / {b}": None for a, b in pairs if a not in unknown and b not in unknown}
    not_comparable = f"not both {category}s" if category else "neither both nouns nor both verbs"
    for problem, names in (("unknown to WordNet", list(unknown)), (not_comparable, list(unlike))):
        if names:
            more = f" and {len(names) - _WORDS_NAMED:,} more" if names[_WORDS_NAMED:] else ""
            shown = ", ".join(repr(name[:60]) for name in names[:_WORDS_NAMED])
            _log.warning("%s: %s%s", problem, shown, more)


def entail(
    sentences: Annotated[
        list[str] | None, Argument(metavar="[TEXT HYPOTHESIS]", help="Each in quotes.")
    ] = None,
    pairs: PairsFile = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON lines, with the alignment.")] = False,
) -> None:
    """Print whether a text entails a hypothesis.

    Each line has entailment, neutral or contradiction, a tab and a score.
    """
    records = []
    for number, text, hypothesis in _given_pairs(sentences, pairs, "a text and a hypothesis, each in quotes"):
        try:
            result = populator.entail(text, hypothesis)
        except InputError as error:
            raise InputError(str(error), pairs, number) from error
        # Rounded down, so that only an entailment shows 0.5 or more.
        score = math.floor(round(result.score * 1000, 6)) / 1000
        alignment = [link._asdict() for link in result.alignment]
        records.append({"label": result.label, "score": score, "alignment": alignment})
    if as_json:
        show_json(*records)
    else:
        echo("".join("{label}\t{score:.3f}\n".format_map(record) for record in records), nl=False)


def _given_pairs(arguments: list[str] | None, path: Path | None, expected: str) -> list["Pair"]:
    from populator.lexicon.pair_files import Pair, parse_pairs

    if path and not arguments:
        return parse_pairs(read_input(path), path)
    if path or not arguments or len(arguments) != 2:
        raise InputError(f"give either {expected}, or --pairs FILE.")
    return [Pair(1, *map(as_text, arguments))]
