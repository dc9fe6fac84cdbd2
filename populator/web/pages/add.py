"""Adding a page, a site or files."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response

from populator.errors import InputError
from populator.search.pages import MAX_PAGES
from populator.web import adding
from populator.web.guard import MAX_BODY_BYTES
from populator.web.models import Model
from populator.web.workbench import Here, Visit

router = APIRouter()

Reader = Annotated[int, Form(ge=0)]
"""A place in the list that the page offers. A browser never names a file on the server."""


@router.get("/add")
def add(here: Here) -> Response:
    has_recipes = any(tally.target == "Recipe" for tally in here.knowledge.tallies())
    return here.page(
        "add",
        readers=here.bench.models,
        max_pages=MAX_PAGES,
        max_megabytes=MAX_BODY_BYTES >> 20,
        allow_private=here.bench.options.allow_private,
        recipes=here.knowledge.browse("Recipe", sort="subject", size=30) if has_recipes else None,
    )


@router.post("/add/site")
def add_site(
    here: Here,
    address: Annotated[str, Form()],
    pages: Annotated[int, Form(ge=1, le=MAX_PAGES)] = 1,
    reader: Reader = 0,
) -> Response:
    arguments = here.knowledge.path, _reader(here, reader), address, pages, here.bench.options.allow_private
    here.bench.jobs.start("Adding pages", adding.add_site, *arguments)
    return here.back()


@router.post("/add/files")
def add_files(here: Here, files: list[UploadFile], reader: Reader = 0) -> Response:
    names = (PurePath(file.filename or "upload") for file in files)
    contents = [
        adding.Content(name.name, name.suffix.lower(), file.file.read())
        for name, file in zip(names, files, strict=True)
    ]
    here.bench.jobs.start(
        "Adding files", adding.add_files, here.knowledge.path, _reader(here, reader), contents
    )
    return here.back()


def _reader(here: Visit, number: int) -> Model:
    if number >= len(here.bench.models):
        raise InputError("That model is no longer offered. Load the page again.")
    return here.bench.models[number]
