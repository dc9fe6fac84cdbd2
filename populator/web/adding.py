"""Reading pages and uploads into the knowledge base, in another process."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from populator import recipes
from populator.api import KnowledgeBase
from populator.errors import InputError
from populator.processes import report
from populator.recipes.flow import load_flow_model
from populator.search.pages import Access, fetch_site
from populator.text.documents import Document, read_documents
from populator.web.jobs import Step
from populator.web.models import Model

_log = logging.getLogger(__name__)


class Content(NamedTuple):
    """A page or a file, not yet read."""

    source: str
    """Its address or name."""
    suffix: str
    data: bytes


def add_site(path: Path, model: Model, address: str, pages: int, allow_private: bool) -> str:
    fetched = fetch_site(address, pages, Access(allow_private))
    contents = (
        Content(page.url, ".html" if page.is_html else ".txt", page.text.encode()) for page in fetched
    )
    return add_contents(path, model, contents, pages)


def add_contents(path: Path, model: Model, contents: Iterable[Content], expected: int) -> str:
    """Each is stored as soon as it is read."""
    knowledge, add = KnowledgeBase(path), _adder(path, model)
    before, read, faults = knowledge.status().accepted, 0, []
    for read, content in enumerate(contents, 1):
        report(Step(f"Reading {content.source}", read / expected))
        try:
            add(content)
        except InputError as fault:
            faults.append(fault)
            if expected > 1:
                _log.warning("Skipped: %s", fault)
    if len(faults) == read:
        raise faults[0]
    return f"Read {read - len(faults):,} of {read:,}. New facts: {knowledge.status().accepted - before:,}."


def _adder(path: Path, model: Model) -> Callable[[Content], object]:
    if model.kind == "recipes" or model.path is None:
        flow_model = load_flow_model(model.path)
        return lambda content: recipes.add(_recipes_in(content), path, model=flow_model)
    if model.kind == "rules":
        from populator import rules

        rule_set = rules.load(model.path)
        return lambda content: rule_set.add(path, [rules.Document(*one) for one in _documents(content)])
    from populator import fields

    reader = fields.load(model.path)
    return lambda content: [
        reader.add_text(one.text, path, title=one.title, url=one.url) for one in _documents(content)
    ]


def _recipes_in(content: Content) -> list[recipes.Recipe]:
    found = recipes.recipes_in(content.data, content.source)
    if not found:
        raise InputError("holds no recipe.", content.source)
    return found


def _documents(content: Content) -> Iterator[Document]:
    # An upload's own name never reaches the disk, and nothing is unpacked.
    suffix = content.suffix if content.suffix in (".html", ".htm", ".xhtml", ".md") else ".txt"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"content{suffix}")
        file.write_bytes(content.data)
        try:
            for text, title, _ in read_documents([file]):
                yield Document(text, content.source if title == file.stem else title, content.source)
        except InputError as fault:
            cause = str(fault.__cause__ or fault).replace(str(file), content.source)
            raise InputError(cause) from fault
