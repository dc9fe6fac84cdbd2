"""Questions in text boxes, SPARQL, and downloads."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Query
from fastapi.responses import FileResponse, Response
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from populator.api.exporting import FORMATS, choose_format
from populator.errors import InputError
from populator.processes import Worker
from populator.tables import write_table
from populator.web import work
from populator.web.examples import example_queries
from populator.web.workbench import Here, Visit

router = APIRouter()

_CONDITIONS_OFFERED = 3
_ROWS_SHOWN = 500
_ROWS_DOWNLOADED = 100_000
_LONGEST_QUERY = 20_000
_EXTENSIONS = {"rdfxml": "rdf", "patterns": "patterns.txt", "melita": "xml", "list": "txt"}


class Question(BaseModel):
    kind: str = ""
    name: str = ""
    mode: list[str] = []
    relation: list[str] = []
    value: list[str] = []

    def conditions(self) -> list[tuple[str, str, str]]:
        return [row for row in zip(self.mode, self.relation, self.value, strict=False) if any(row[1:])]


class Sparql(BaseModel):
    sparql: str = Field(default="", max_length=_LONGEST_QUERY)
    annotated: bool = False
    download: bool = False


@router.get("/query")
def query(here: Here, question: Annotated[Question, Query()]) -> Response:
    having, lacking = (
        [row[1:] for row in question.conditions() if row[0] == mode] for mode in ("with", "without")
    )
    is_asked = bool(here.request.query_params)
    found = (
        here.knowledge.find(question.kind, question.name, having=having, lacking=lacking)
        if is_asked
        else None
    )
    return _page(here, question, Sparql(), found=found)


@router.post("/query")
def sparql(here: Here, form: Annotated[Sparql, Form()]) -> Response:
    """A POST, so that a link on another site cannot start a query."""
    limit = _ROWS_DOWNLOADED if form.download else _ROWS_SHOWN
    try:
        answer = here.bench.queries.answer(
            form.sparql, confidence=form.annotated, provenance=form.annotated, max_rows=limit + 1
        )
        if form.download and len(answer.rows) > limit:
            raise InputError(f"a download holds at most {limit:,} rows. `populator query` has no limit.")
    except InputError as error:
        return _page(here, Question(), form, problem=str(error))
    if not form.download:
        return _page(here, Question(), form, answer=answer, limit=limit)
    table = io.StringIO()
    write_table(table, answer.columns, answer.rows)
    headers = {"Content-Disposition": 'attachment; filename="answer.csv"'}
    return Response(table.getvalue(), media_type="text/csv", headers=headers)


@router.get("/export")
def export(
    here: Here, format: str, all: bool = False, confidence: bool = False, provenance: bool = False
) -> Response:
    path, format = here.knowledge.path, choose_format(format, None)
    folder = tempfile.mkdtemp(prefix="populator-")
    output = Path(folder, f"{path.stem}.{_EXTENSIONS.get(format, format)}")
    choices = {"all": all, "confidence": confidence, "provenance": provenance}
    try:
        with Worker() as worker:
            worker.call(work.export, path, output, format, choices)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(output, filename=output.name, background=BackgroundTask(shutil.rmtree, folder))


def _page(here: Visit, question: Question, form: Sparql, **results: object) -> Response:
    ontology, tallies = here.knowledge.ontology(), here.knowledge.tallies()
    filled = {tally.target for tally in tallies}
    filled |= {above for name in filled if name in ontology.classes for above in ontology.ancestors(name)}
    conditions = question.conditions()
    conditions += [("with", "", "")] * max(_CONDITIONS_OFFERED - len(conditions), 1)
    return here.page(
        "query",
        question=question,
        conditions=conditions,
        form=form,
        classes=[name for name, known in ontology.classes.items() if name in filled and not known.datatype],
        relations=[name for name in ontology.relations if name in filled],
        examples=example_queries(ontology, tallies),
        formats=FORMATS,
        **{"found": None, "answer": None, "problem": ""} | results,
    )
