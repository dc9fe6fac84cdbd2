"""The application: its pages, its guard, and one way to show an error."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from populator.api import KnowledgeBase
from populator.errors import InputError, PopulatorError
from populator.web.guard import Guard
from populator.web.options import Options
from populator.web.pages import add, facts, overview, patterns, query, recipe, review
from populator.web.workbench import Visit, Workbench


def create_app(knowledge: KnowledgeBase, options: Options) -> FastAPI:
    workbench = Workbench(knowledge, options)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # The overview needs pandas, whose import would make the first page slow.
        knowledge.estimate_precision()
        yield
        workbench.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    app.state.workbench = workbench
    for page in (overview, facts, patterns, review, query, add, recipe):
        app.include_router(page.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Guard, token=options.token)
    for kind in (PopulatorError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _show_error)
    return app


def _show_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        status, message = 400, f"{fault['loc'][-1]}: {fault['msg']}."
    elif isinstance(error, HTTPException):
        status, message = error.status_code, f"{error.detail}."
    else:
        status, message = 400 if isinstance(error, InputError) else 409, str(error)
    visit = Visit(request)
    return visit.page("error", status, message=message, came_from=visit.came_from)
