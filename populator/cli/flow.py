"""`populator recipes train`, `flow`, `evaluate` and `suggest`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer, echo

from populator.cli.options import AsCsv, AsJson
from populator.cli.streams import data_output
from populator.errors import InputError

app = Typer(rich_markup_mode=None)

Annotation = Annotated[
    list[Path],
    Argument(metavar="CONLLU...", help="Annotated recipes, a treebank, or text with marked word boundaries."),
]
Inputs = Annotated[list[Path], Argument(metavar="FILE...", help="Plain text, a saved page or CoNLL-U.")]
Model = Annotated[
    Path | None, Option("--model", metavar="MODEL", help="From `recipes train`. Default: the English model.")
]
Level = Literal["words", "entities", "edges"]


@app.command()
def train(
    files: Annotation,
    out: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    with_english: Annotated[
        bool, Option("--with-english", help="Also learn from the recipes of the English model.")
    ] = False,
) -> None:
    """Learn words, entities and edges from fully or partly annotated text."""
    from populator.files import check_replaceable
    from populator.recipes.flow import train_flow
    from populator.recipes.flow.model import is_flow_model

    check_replaceable(out, "flow model", is_flow_model)
    model = train_flow(files, with_english=with_english)
    model.save(out)
    things = "parts of speech" if model.treebank else "entities"
    stages = {"words": model.segmenter, things: model.tagger, "edges": model.parser}
    echo(f"Learned {', '.join(filter(stages.get, stages))}. Use it with: --model {out}", err=True)


@app.command()
def flow(
    files: Inputs,
    model: Model = None,
    format: Annotated[
        Literal["json", "svg", "conllu", "text"], Option(help="JSON has a line for each recipe.")
    ] = "json",
    keep: Annotated[Level, Option(help="How much of the annotation in CoNLL-U input to keep.")] = "entities",
) -> None:
    """Turn instructions into a flow graph of foods, tools and actions."""
    from populator.cli.terminal import printable
    from populator.recipes.flow import FlowGraph, flow_graphs, load_flow_model
    from populator.recipes.flow.graphs import draw_graphs

    loaded = load_flow_model(model)
    if not loaded.parser and format != "conllu":
        raise InputError(
            "has learned no edges, so it makes no graph. Use --format conllu for the rest.", model
        )
    if loaded.treebank and format == "text":
        raise InputError("has learned from a treebank, so it finds no steps. Use another --format.", model)
    graphs = flow_graphs(files, loaded, keep=keep)
    if format == "svg":
        data_output().write(draw_graphs(graphs))
    elif format == "text":
        echo(printable("\n".join(f"{graph.title}\n{graph}".lstrip() for graph in graphs)), nl=False)
    else:
        data_output().writelines(map(FlowGraph.to_json if format == "json" else FlowGraph.to_conllu, graphs))


@app.command()
def evaluate(files: Annotation, model: Model = None, as_json: AsJson = False) -> None:
    """Score a flow model against annotated text."""
    from populator.cli.terminal import aligned
    from populator.recipes.flow import evaluate_flow

    table = evaluate_flow(files, model)
    if as_json:
        echo(table.to_json(orient="index", double_precision=4))
        return
    rows = [
        (name, *(f"{100 * share:.1f}" for share in shares), count)
        for name, *shares, count in table.itertuples()
    ]
    echo("\n".join(aligned([("Measure", "Precision", "Recall", "F1", "Expected"), *rows])))


@app.command()
def suggest(
    files: Inputs,
    model: Model = None,
    stage: Annotated[Level, Option(help="What you are going to annotate.")] = "entities",
    top: Annotated[int, Option(metavar="N", min=1, help="How many places to list.")] = 20,
    as_csv: AsCsv = False,
) -> None:
    """List the places most worth annotating next, in context."""
    from populator.cli.terminal import aligned
    from populator.recipes.flow import suggest_annotations
    from populator.tables import write_table

    table = suggest_annotations(files, model, stage=stage, top=top)
    rows = list(table.itertuples(index=False))
    if as_csv:
        write_table(data_output(), list(table.columns), rows)
    elif rows:
        echo("\n".join(aligned([[name.capitalize() for name in table.columns], *rows])))
    else:
        echo("Every place is annotated already, or the model has no doubt of it.", err=True)
