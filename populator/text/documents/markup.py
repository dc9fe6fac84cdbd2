"""HTML, and Markdown by way of HTML."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from populator.tables import decode_text
from populator.text.documents.document import Document, Source
from populator.text.html_tags import parse_html

_NOT_PROSE = ["nav", "body > footer", "[role=navigation]", "pre > code", "sup.reference"]
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TITLE_SETTING = re.compile(r"^title:(.*)", re.MULTILINE)


def read_html(source: Source) -> Iterator[Document]:
    tree = parse_html(decode_text(source.whole(), source.path), source.path)
    canonical = tree.head and tree.head.query_selector("link[rel=canonical][href]")
    yield source.document(_prose(tree), tree.title or _heading(tree), canonical["href"] if canonical else "")


def read_markdown(source: Source) -> Iterator[Document]:
    text, title = decode_text(source.whole(), source.path), ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if setting := _TITLE_SETTING.search(front_matter[1]):
            title = setting[1].strip().strip("\"'")
    tree = parse_html(_MARKDOWN.render(text), source.path)
    yield source.document(_prose(tree), title or _heading(tree))


def _heading(tree: HTMLTree) -> str:
    heading = tree.body and tree.body.query_selector("h1")
    return (heading and heading.text) or ""


def _prose(tree: HTMLTree) -> str:
    # Cells would otherwise run together into one name.
    return extract_plain_text(tree, list_bullets=False, alt_texts=False, skip_elements=_NOT_PROSE).replace(
        "\t\t", " | "
    )
