"""MediaWiki XML dumps: the last revision of each article, without its markup."""

import re
from collections.abc import Iterator
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError, iterparse

from populator.errors import InputError
from populator.text.documents.document import MAX_DOCUMENT_BYTES, Document, Source
from populator.text.documents.wikitext import HIDDEN_LINKS, prose_of

_ARTICLES = "0"
_MEDIA_AND_CATEGORIES = {"-2", "6", "14"}


def read_mediawiki(source: Source) -> Iterator[Document | InputError]:
    try:
        yield from _articles(source)
    except ParseError as error:
        reason = str(error).partition(":")[0]
        raise InputError(f"is not well-formed XML ({reason}).", source.path, error.position[0]) from error


def _articles(source: Source) -> Iterator[Document | InputError]:
    bounded = _Bounded(source)
    events = iterparse(bounded, ("start", "end"))
    try:
        _, root = next(events)
    except (LookupError, ValueError) as error:
        raise InputError(f"cannot be decoded ({error}). Save it as UTF-8.", source.path) from error
    if _name(root) != "mediawiki":
        raise InputError("is XML, but not a MediaWiki dump. Convert it to text or JSON Lines.", source.path)
    site, wikitext, hidden_links = "", "", set(HIDDEN_LINKS)
    for element in (element for event, element in events if event == "end"):
        match _name(element):
            case "base":
                site = re.sub(r"[^/=]*$", "", element.text or "")
            case "namespace" if element.get("key") in _MEDIA_AND_CATEGORIES:
                hidden_links.add((element.text or "").lower())
            case "revision":
                wikitext = element.findtext("{*}text", "")
                element.clear()
                bounded.length = 0
            case "page":
                if element.findtext("{*}ns", _ARTICLES) == _ARTICLES and element.find("{*}redirect") is None:
                    title = element.findtext("{*}title", "")
                    url = site and site + quote(title.replace(" ", "_"))
                    try:
                        yield source.document(prose_of(wikitext, hidden_links), title, url)
                    except InputError as fault:
                        yield InputError(f"the page '{title}' {fault}", source.path)
                wikitext = ""
                root.clear()
                bounded.length = 0


class _Bounded:
    """The parser holds a whole revision, so reading stops inside one that is too long."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.length = 0

    def read(self, size: int = -1) -> bytes:
        block = self._source.stream.read(size)
        self.length += len(block)
        if self.length > MAX_DOCUMENT_BYTES:
            raise self._source.too_large()
        return block


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
