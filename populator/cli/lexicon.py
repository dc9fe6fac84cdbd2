"""`populator lexicon`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

import populator
from populator.cli.options import AsJson
from populator.cli.streams import show_json
from populator.errors import InputError

app = Typer(no_args_is_help=True, help="Look up words, group patterns, place classes and count senses.")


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
        show_json({**lists, "senses": senses})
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
    echo(f"Wrote the counts of {len(information.counts):,} senses to {out}", err=True)


@app.command()
def groups(
    path: Annotated[Path, Argument(metavar="KB|FILE", help="A knowledge base or a pattern file.")],
    as_json: AsJson = False,
) -> None:
    """Show the patterns of each class and relation, with paraphrases indented under the first of them."""
    from populator.cli.terminal import printable

    grouped = {target: populator.group_patterns(texts) for target, texts in _patterns_in(path).items()}
    if as_json:
        show_json(grouped)
        return
    for target, found in grouped.items():
        lines = [f"[{target}]"] * bool(target) + ["\n    ".join(group) for group in found]
        echo(printable("\n".join(lines)))


def _patterns_in(path: Path) -> dict[str, list[str]]:
    from populator.bootstrap.pattern_files import by_target, read_patterns
    from populator.knowledge.database import is_database
    from populator.knowledge.store import Store

    if not is_database(path):
        return read_patterns(path)
    with Store(path) as store:
        return by_target(store.patterns())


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
        show_json(rows)
    else:
        echo(printable("\n".join(map(str, placements))))
