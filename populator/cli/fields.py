"""`populator fields`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo

from populator.cli.options import AsCsv, AsJson
from populator.cli.streams import data_output, show_frame
from populator.errors import InputError

if TYPE_CHECKING:
    from populator.fields import Record, Schema

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Turn free-text records into rows, learning from a table.",
)

Paragraphs = Annotated[
    bool, Option("--paragraphs", help="Blank lines separate the records. Otherwise each line is one.")
]
Adapt = Annotated[bool, Option(help="A model that has seen no records first adapts to these.")]
_METHOD_HELP = "adaptive, published, voted-trigram, trigram, unigram, exact or majority."


@app.command()
def learn(
    table: Annotated[Path, Argument(metavar="TABLE", help="Finished records: CSV, TSV, xlsx, xls or ods.")],
    out: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    unlabelled: Annotated[
        Path | None, Option(metavar="TXT", help="Records to learn the order and delimiters from.")
    ] = None,
    corrected: Annotated[
        Path | None, Option(metavar="FILE", help="Output of `apply` that you have checked.")
    ] = None,
    method: Annotated[str, Option(metavar="NAME", help=_METHOD_HELP)] = "adaptive",
    sheet: Annotated[str | None, Option(metavar="NAME", help="Default: the fullest.")] = None,
    paragraphs: Paragraphs = False,
) -> None:
    """Learn what each column holds."""
    from populator import fields
    from populator.fields.model import is_field_model
    from populator.files import check_replaceable

    check_replaceable(out, "field model", is_field_model)
    records = fields.read_records(unlabelled, paragraphs=paragraphs) if unlabelled else None
    model = fields.learn(table, records, corrected, method=method, sheet=sheet)
    model.save(out)
    adapted = f", and adapted to {model.unlabelled:,} records" if model.unlabelled else ""
    echo(f"Learned {len(model.columns)} columns{adapted}. The model is in {out}.", err=True)


@app.command()
def apply(
    model: Annotated[Path, Argument(metavar="MODEL", help="Written by `learn`.")],
    text: Annotated[Path, Argument(metavar="TXT", help="The records.")],
    format: Annotated[Literal["csv", "jsonl"], Option(help="What to print.")] = "csv",
    offsets: Annotated[
        bool, Option("--offsets", help="Add each column's offsets and confidence to the CSV.")
    ] = False,
    review: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the least certain records to a new CSV file.")
    ] = None,
    review_size: Annotated[int, Option(metavar="N", min=1, help="How many.")] = 20,
    into: Annotated[Path | None, Option(metavar="KB", help="Add facts to a knowledge base instead.")] = None,
    record_class: Annotated[
        str | None, Option("--class", metavar="NAME", help="With --into: what a record is. Default: Record.")
    ] = None,
    key: Annotated[
        str | None, Option(metavar="COLUMN", help="With --into: what names a record. Default: its text.")
    ] = None,
    renamed: Annotated[
        list[str] | None, Option("--map", metavar="COLUMN=PROPERTY", help="With --into. Repeat it for more.")
    ] = None,
    ontology: Annotated[
        Path | None, Option(metavar="FILE", help="With --into: a task or RDF file that declares properties.")
    ] = None,
    paragraphs: Paragraphs = False,
    adapt: Adapt = True,
) -> None:
    """Cut records into the table's columns."""
    from itertools import chain

    from populator import fields
    from populator.fields.output import Review, write_csv, write_jsonl
    from populator.files import replacing

    if (record_class or key or renamed or ontology) and not into:
        raise InputError("--class, --key, --map and --ontology go with --into.")
    if into and (offsets or format != "csv"):
        raise InputError("--into prints nothing. Leave out either it, or --format and --offsets.")
    if review and review.exists():
        raise InputError("exists, and may hold your corrections. Give --review another name.", review)
    learned, doubtful = fields.load(model), Review(review_size)
    schema = fields.Schema(learned.columns, record_class or "Record", key, _pairs(renamed or []), ontology)
    found = doubtful.watching(learned.apply(fields.read_records(text, paragraphs=paragraphs), adapt=adapt))
    if (first := next(found, None)) is None:
        raise InputError("holds no records.", text)
    records = chain([first], found)
    if into:
        _add(records, into, schema, text)
    elif format == "jsonl":
        write_jsonl(records, data_output())
    else:
        write_csv(records, data_output(), learned.columns, offsets)
    if review:
        with replacing(review) as stream:
            write_csv(doubtful.records, stream, learned.columns)
        echo(f"Correct {review}, and learn again with --corrected {review}.", err=True)


def _pairs(renamed: list[str]) -> dict[str, str]:
    if wrong := [pair for pair in renamed if "=" not in pair]:
        raise InputError(f"--map takes COLUMN=PROPERTY, not '{wrong[0]}'.")
    return {column.strip(): name.strip() for column, name in (pair.rsplit("=", 1) for pair in renamed)}


def _add(records: Iterable["Record"], into: Path, schema: "Schema", text: Path) -> None:
    from populator.fields import add_records
    from populator.text.documents.files import DocumentFile

    file = DocumentFile(text, "text")
    added = add_records(records, into, schema, title=file.title, url=file.address)
    echo(f"Added {added.facts:,} facts and {added.passages:,} passages to {into}.", err=True)


@app.command()
def evaluate(
    models: Annotated[list[Path], Argument(metavar="MODEL...", help="Written by `learn`.")],
    gold: Annotated[
        Path, Option(metavar="FILE", help="Checked output of `apply`, or a .txt file with inline tags.")
    ],
    by_column: Annotated[bool, Option("--by-column", help="Score the segments of each column.")] = False,
    adapt: Adapt = True,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Score models on records whose fields are known."""
    import pandas as pd

    from populator import fields

    rows: list[dict[str, object]] = []
    for path in models:
        result = fields.evaluate(fields.load(path), gold, adapt=adapt)
        if by_column:
            scored = [{"column": name, **scores._asdict()} for name, scores in result.by_column.items()]
        else:
            scored = [result.summary()]
        rows += [{"model": str(path)} | row for row in scored]
    show_frame(pd.DataFrame(rows), as_csv=as_csv, as_json=as_json)
