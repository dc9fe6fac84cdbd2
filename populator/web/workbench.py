"""What the pages share: the knowledge base, the work under way, and the way to answer."""

import re
from typing import Annotated
from urllib.parse import quote, unquote, urlsplit

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from populator.api import KnowledgeBase
from populator.knowledge.rdf.query_process import QueryProcess
from populator.web.jobs import Jobs
from populator.web.models import RECIPE_READER, identify
from populator.web.options import Options
from populator.web.templating import TEMPLATES

_NOTICE = "populator-notice"
_LONGEST_NOTICE = 300


class Workbench:
    def __init__(self, knowledge: KnowledgeBase, options: Options) -> None:
        self.knowledge = knowledge
        self.options = options
        self.models = [RECIPE_READER, *map(identify, options.models)]
        self.jobs = Jobs()
        self.queries = QueryProcess(knowledge.path, options.query_seconds)

    def close(self) -> None:
        self.jobs.stop()
        self.queries.close()


class Visit:
    """One request to the workbench."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.bench: Workbench = request.app.state.workbench
        self.knowledge = self.bench.knowledge

    def fragment(self, template: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        shared = {"request": self.request, "job": self.bench.jobs.latest, "file": self.knowledge.path.name}
        return HTMLResponse(TEMPLATES.get_template(f"{template}.html").render(shared | values), status_code)

    def page(self, template: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        notice = unquote(self.request.cookies.get(_NOTICE, ""))
        response = self.fragment(template, status_code, notice=notice, **values)
        if notice:
            response.delete_cookie(_NOTICE)
        return response

    def go(self, address: str, notice: str = "") -> RedirectResponse:
        """Send the browser to a page that shows a notice once."""
        response = RedirectResponse(address, 303)
        if notice:
            text = quote(notice[:_LONGEST_NOTICE], safe="")
            response.set_cookie(_NOTICE, text, max_age=30, httponly=True, samesite="strict")
        return response

    def back(self, notice: str = "") -> RedirectResponse:
        return self.go(self.came_from, notice)

    @property
    def came_from(self) -> str:
        """The page that sent the request, as a path, so that it cannot lead to another site."""
        referrer = urlsplit(self.request.headers.get("Referer", ""))
        is_a_page = re.fullmatch("/[a-z]*", referrer.path)
        return f"{referrer.path}?{referrer.query}".rstrip("?") if is_a_page else "/"


Here = Annotated[Visit, Depends()]
