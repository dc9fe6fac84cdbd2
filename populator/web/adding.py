"""Reading pages and uploads into the knowledge base, in another process."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from populator import recipes
from populator.api import KnowledgeBase
from populator.errors import InputError
from populator.processes import report
from populator.search.pages import Access, fetch_site
from populator.text.documents import Document, documents_in
from populator.web.jobs import Step
from populator.web.models import Model

_log = logging.getLogger(__name__)
_BATCH = 100


class Content(NamedTuple):
    """A page or a file, not yet read."""

    source: str
    """Its address or name."""
    suffix: str
    data: bytes

    def documents(self) -> Iterator[Document]:
        return documents_in(self.data, self.source, self.suffix)


Adder = Callable[[list[Content]], object]


def add_site(path: Path, model: Model, address: str, pages: int, allow_private: bool) -> str:
    fetched = fetch_site(address, pages, Access(allow_private))
    contents = (
        Content(page.url, ".html" if page.is_html else ".txt", page.text.encode()) for page in fetched
    )
    return _add_contents(path, model, contents, pages, at_once=1)


def add_files(path: Path, model: Model, contents: list[Content]) -> str:
    """Rules read many documents at once much faster than one by one."""
    return _add_contents(path, model, contents, len(contents), _BATCH if model.kind == "rules" else 1)


def _add_contents(path: Path, model: Model, contents: Iterable[Content], expected: int, at_once: int) -> str:
    """Each batch is stored as soon as it is read."""
    knowledge, add = KnowledgeBase(path), _adder(path, model)
    before, read, faults, remaining = knowledge.status().accepted, 0, [], iter(contents)
    while batch := list(islice(remaining, at_once)):
        read += len(batch)
        report(Step(f"Reading {batch[0].source}", read / expected))
        for fault in _add_what_can_be(add, batch):
            faults.append(fault)
            if expected > 1:
                _log.warning("Skipped: %s", fault)
    if len(faults) == read:
        raise faults[0]
    return f"Read {read - len(faults):,} of {read:,}. New facts: {knowledge.status().accepted - before:,}."


def _add_what_can_be(add: Adder, batch: list[Content]) -> list[InputError]:
    """Return the fault of each page or file that was left out."""
    try:
        add(batch)
    except InputError as fault:
        return (
            [fault] if len(batch) == 1 else [one for part in batch for one in _add_what_can_be(add, [part])]
        )
    return []


def _adder(path: Path, model: Model) -> Adder:
    if model.kind == "recipes" or model.path is None:
        from populator.recipes.flow import load_flow_model

        flow_model = load_flow_model(model.path)
        return lambda batch: [recipes.add(_recipes_in(content), path, model=flow_model) for content in batch]
    if model.kind == "rules":
        from populator import rules

        rule_set = rules.load(model.path)
        return lambda batch: rule_set.add(path, [one for content in batch for one in content.documents()])
    from populator import fields

    reader = fields.load(model.path)
    return lambda batch: [
        reader.add_text(one.text, path, title=one.title, url=one.url)
        for content in batch
        for one in content.documents()
    ]


def _recipes_in(content: Content) -> list[recipes.Recipe]:
    found = recipes.recipes_in(content.data, content.source)
    if not found:
        raise InputError("holds no recipe.", content.source)
    return found
