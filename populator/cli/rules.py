"""`populator rules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo

from populator.cli.options import AsCsv, AsJson
from populator.cli.streams import data_output, show_frame, show_json
from populator.errors import InputError

if TYPE_CHECKING:
    from populator.lexicon.gazetteer_files import Concepts

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Learn tagging rules from annotated documents, and apply them.",
)

TaggedFiles = Annotated[
    list[Path], Argument(metavar="FILE...", help="Documents with inline tags, or folders.")
]
ModelPath = Annotated[Path, Argument(metavar="MODEL", help="A rules file.")]
Tags = Annotated[list[str] | None, Option("--tag", metavar="NAME", help="Only this tag. Repeat it for more.")]
Gazetteers = Annotated[
    list[Path] | None,
    Option("--gazetteer", metavar="FILE", help="Known names to start from: Melita's XML or a list."),
]
Window = Annotated[int, Option(metavar="N", help="The tokens that a rule may look at on each side.")]
OnePerDocument = Annotated[
    bool, Option("--one-per-document", help="Score only each tag's likeliest span in a document.")
]


@app.command()
def learn(
    files: TaggedFiles,
    out: Annotated[Path, Option(metavar="MODEL", help="The rules file to write.")],
    tags: Tags = None,
    gazetteers: Gazetteers = None,
    window: Window = 4,
) -> None:
    """Learn rules from annotated documents."""
    from populator import rules
    from populator.files import check_replaceable
    from populator.rules.reading import list_files
    from populator.rules.rules_file import is_rules_file

    check_replaceable(out, "rules file", is_rules_file)
    documents = rules.read_tagged(*(file for file in list_files(files) if file.resolve() != out.resolve()))
    learned = rules.learn(documents, tags=tags or (), gazetteer=_known_names(gazetteers), window=window)
    learned.save(out)
    echo(f"Learned {learned} from {len(documents):,} documents. They are in {out}.", err=True)


@app.command()
def apply(
    model: ModelPath,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Text files, or folders.")],
    format: Annotated[
        Literal["spans", "tagged"], Option(help="JSON lines, or the text with tags.")
    ] = "spans",
    into: Annotated[Path | None, Option(metavar="KB", help="Add facts to a knowledge base instead.")] = None,
) -> None:
    """Find spans in documents."""
    from populator import rules
    from populator.rules.reading import list_files
    from populator.tables import read_text
    from populator.text.documents.files import DocumentFile

    if into and format == "tagged":
        raise InputError("--into prints nothing. Leave out either it or --format tagged.")
    rule_set, paths = rules.load(model), list_files(files)
    names = [DocumentFile(path, "text").address for path in paths]
    texts = (read_text(path, exact=not into) for path in paths)
    if into:
        added = rule_set.add(into, map(rules.Document, texts, (Path(name).name for name in names), names))
        echo(f"Added {added.facts:,} facts and {added.passages:,} passages to {into}.", err=True)
    elif format == "tagged":
        data_output().writelines(text.removesuffix("\n") + "\n" for text in rule_set.tag_all(texts))
    else:
        for name, spans in zip(names, rule_set.apply_all(texts), strict=True):
            show_json(*({"file": name, **span._asdict()} for span in spans))


@app.command()
def evaluate(
    model: ModelPath,
    files: TaggedFiles,
    one_per_document: OnePerDocument = False,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Score rules on annotated documents that they were not learned from."""
    from populator import rules

    table = rules.evaluate(rules.load(model), rules.read_tagged(*files), one_per_document=one_per_document)
    show_frame(table, as_csv=as_csv, as_json=as_json)


@app.command()
def cross_validate(
    files: TaggedFiles,
    tags: Tags = None,
    gazetteers: Gazetteers = None,
    window: Window = 4,
    splits: Annotated[int, Option(metavar="N", help="How many random splits to average.")] = 10,
    one_per_document: OnePerDocument = False,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Learn from half of the documents and score on the rest, several times."""
    from populator import rules

    table = rules.cross_validate(
        rules.read_tagged(*files),
        tags=tags or (),
        splits=splits,
        one_per_document=one_per_document,
        gazetteer=_known_names(gazetteers),
        window=window,
    )
    show_frame(table, as_csv=as_csv, as_json=as_json)


@app.command()
def gazetteer(
    files: TaggedFiles,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
    format: Annotated[
        Literal["melita", "list"] | None,
        Option(help="Default: list if FILE ends in .txt, and otherwise melita."),
    ] = None,
    tags: Tags = None,
    gazetteers: Gazetteers = None,
) -> None:
    """List what the documents annotate, with counts."""
    from contextlib import nullcontext

    from populator import rules
    from populator.files import check_replaceable, replacing
    from populator.lexicon.gazetteer_files import could_be_gazetteer
    from populator.rules.reading import list_files

    if out and out.resolve() in map(Path.resolve, list_files(files)):
        raise InputError("is one of the documents. Give --out another name.", out)
    if out:
        check_replaceable(out, "gazetteer", could_be_gazetteer)
    grown = rules.grow_gazetteer(rules.read_tagged(*files), tags=tags or (), start=_known_names(gazetteers))
    as_list = format == "list" if format else bool(out and out.suffix.lower() == ".txt")
    with replacing(out) if out else nullcontext(data_output()) as stream:
        (rules.write_list if as_list else rules.write_melita)(stream, grown)


def _known_names(paths: list[Path] | None) -> "Concepts":
    from populator.lexicon.gazetteer_files import merged, read_gazetteer

    read = {path: read_gazetteer(path) for path in paths or ()}
    for path, concepts in read.items():
        if not any(concepts.values()):
            raise InputError("this gazetteer has no entries.", path)
    return merged(read.values())
