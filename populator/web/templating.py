"""The templates, which escape all text, and the few functions that they call."""

import re
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request

from populator.knowledge.editing import can_be_switched
from populator.knowledge.rows import Fact
from populator.ontology.model import MEMBERSHIP

_WEB_ADDRESS = re.compile(r"https?://[^\x00-\x1f]+", re.IGNORECASE)


def link(path: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{path}?{query}" if query else path


def fact_link(fact: Fact) -> str:
    """By its names, because a run renumbers the rows."""
    return link("/fact", subject=fact.subject, predicate=fact.predicate, object=fact.object)


def verb(fact: Fact) -> str:
    """Return what stands between a fact's two names."""
    if fact.predicate != MEMBERSHIP:
        return fact.predicate
    return "is an" if fact.object[:1] in "AEIOaeio" else "is a"


def changed(request: Request, **parameters: object) -> str:
    """Return this page's address with some parameters changed. Any change leads to the first page."""
    return link(request.url.path, **{**request.query_params, "page": None, **parameters})


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(link=link, fact_link=fact_link, verb=verb, changed=changed)
TEMPLATES.filters.update(count="{:,}".format, share="{:.2f}".format, percent="{:.0%}".format)
TEMPLATES.tests.update(web_address=_WEB_ADDRESS.fullmatch, switchable=can_be_switched)
