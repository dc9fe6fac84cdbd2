"""The commands that ask WordNet: `similarity`, `entail` and the `lexicon` group."""

import logging
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

import populator
from populator.errors import InputError

if TYPE_CHECKING:
    from populator.lexicon.pair_files import Pair

app = Typer(no_args_is_help=True, help="Look up words, group patterns, place classes and count senses.")

_logger = logging.getLogger(__name__)
_WORDS_NAMED = 10

PairsFile = Annotated[
    Path | None, Option("--pairs", metavar="TSV", help="A pair a line, tab-separated. - is standard input.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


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
            _logger.warning("%s: %s%s", problem, shown, more)


def entail(
    sentences: Annotated[
        list[str] | None, Argument(metavar="[TEXT HYPOTHESIS]", help="Each in quotes.")
    ] = None,
    pairs: PairsFile = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON lines, with the alignment.")] = False,
) -> None:
    """Print whether a text entails a hypothesis: entailment, neutral or contradiction, a tab and a score."""
    lines = []
    for number, text, hypothesis in _given_pairs(sentences, pairs, "a text and a hypothesis, each in quotes"):
        try:
            result = populator.entail(text, hypothesis)
        except InputError as error:
            raise InputError(str(error), pairs, number) from error
        # Rounded down, so that only an entailment shows 0.5 or more.
        score = math.floor(round(result.score * 1000, 6)) / 1000
        if as_json:
            alignment = [link._asdict() for link in result.alignment]
            lines.append(_json({"label": result.label, "score": score, "alignment": alignment}))
        else:
            lines.append(f"{result.label}\t{score:.3f}")
    echo("".join(f"{line}\n" for line in lines), nl=False)


def _given_pairs(arguments: list[str] | None, path: Path | None, expected: str) -> list["Pair"]:
    from populator.lexicon.pair_files import Pair, parse_pairs
    from populator.tables import decode_text, read_text

    if path and not arguments:
        return parse_pairs(
            decode_text(sys.stdin.buffer.read(), path) if str(path) == "-" else read_text(path), path
        )
    if path or not arguments or len(arguments) != 2:
        raise InputError(f"give either {expected}, or --pairs FILE.")
    return [Pair(1, *arguments)]


def _json(value: object) -> str:
    import json

    return json.dumps(value, ensure_ascii=False)


@app.command("look-up")
def look_up(
    term: Annotated[str, Argument(help="A word, a phrase or a sense such as dog.n.01.")],
    category: Annotated[str | None, Option(metavar="NAME", help="noun, verb, adjective or adverb.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a term's senses, synonyms, antonyms, hypernyms and verb entailments."""
    entry = populator.look_up(term, category)
    if not entry:
        raise InputError(f"WordNet has no {category or 'word'} {term!r}.")
    lists = {
        name: getattr(entry, name) for name in ("lemmas", "synonyms", "antonyms", "hypernyms", "entailments")
    }
    if as_json:
        senses = [
            {"sense": s.label, "id": s.id, "names": s.names, "definition": s.definition} for s in entry.senses
        ]
        echo(_json({**lists, "senses": senses}))
        return
    for sense in entry.senses:
        echo(f"{sense.label}: {sense.definition}")
    for heading, names in lists.items():
        if names:
            echo(f"{heading.capitalize()}: {', '.join(names)}")


@app.command()
def count(
    engine: Annotated[str, Argument(help="An index on this machine: local:DIR.")],
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the counts.")],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing file.")] = False,
) -> None:
    """Count WordNet's senses in your own index, for `similarity --counts`."""
    if out.exists() and not overwrite:
        raise InputError("exists already. Add --overwrite to replace it.", out)
    if not out.parent.is_dir():
        raise InputError("is not a folder.", out.parent)
    information = populator.count_senses_in(engine)
    information.save(out)
    _logger.info("Wrote the counts of %s senses to %s", f"{len(information.counts):,}", out)


@app.command()
def groups(
    path: Annotated[Path, Argument(metavar="KB|FILE", help="A knowledge base or a pattern file.")],
    as_json: AsJson = False,
) -> None:
    """Show the patterns of each class and relation, with paraphrases indented under the first of them."""
    from populator.cli.terminal import printable

    grouped = {target: populator.group_patterns(texts) for target, texts in _patterns_in(path).items()}
    if as_json:
        echo(_json(grouped))
        return
    for target, found in grouped.items():
        lines = [f"[{target}]"] * bool(target) + ["\n    ".join(group) for group in found]
        echo(printable("\n".join(lines)))


def _patterns_in(path: Path) -> dict[str, list[str]]:
    from populator.bootstrap.pattern_files import read_patterns
    from populator.knowledge.store import Store

    with path.open("rb") as stream:
        if not stream.read(16).startswith(b"SQLite format"):
            return read_patterns(path)
    texts: dict[str, list[str]] = {}
    with Store(path) as store:
        for pattern in store.patterns():
            texts.setdefault(pattern.predicate, []).append(pattern.text)
    return texts


@app.command()
def place(
    task: Annotated[Path, Argument(help="A task file or an ontology.")], as_json: AsJson = False
) -> None:
    """Suggest each class's sense in WordNet, and which of the task's classes lie above it."""
    from populator.cli.terminal import printable
    from populator.ontology.loading import load_ontology

    placements = populator.place_classes(load_ontology(task).classes)
    if as_json:
        rows = [
            vars(p)
            | {"sense": p.sense and p.sense.label, "hypernyms": [above.label for above in p.hypernyms]}
            for p in placements
        ]
        echo(_json(rows))
    else:
        echo(printable("\n".join(map(str, placements))))
