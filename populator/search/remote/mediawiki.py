"""Wikipedia and other MediaWiki sites: a snippet for each page, and counts of pages."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from populator.errors import InputError
from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply, Snippet
from populator.search.matching import has_signs, matching_sentences
from populator.search.remote.configuration import header_setting, plain_address
from populator.search.remote.engine import RemoteEngine
from populator.search.remote.http import Policy, RefusalError, Service, TransientError, user_agent
from populator.search.remote.snippets import CUT, plain_text, printable, quoted, with_cuts
from populator.text.documents import Document
from populator.text.documents.wikitext import prose_of

T = TypeVar("T")

_MAX_CHARACTERS = 300
_MAX_DEPTH = 10_000
_MAX_LAG = 5
_PAGES_A_CALL = 10
_UNFIT = re.compile(r"^$|\[\[|\]\]|\{\{|\}\}|''|<ref")
_WIKIMEDIA_PER_SECOND = 200 / 60
_WIKIMEDIA = re.compile(
    r"(^|\.)(wiki(pedia|media|books|data|news|quote|source|versity|voyage)|wiktionary|mediawiki)\.org$"
)
_CONTACT = re.compile(r"\S@\S+\.\S|https?://\S")
_TRANSIENT_ERRORS = re.compile(r"maxlag|ratelimited|cirrussearch-(too-busy|backend)-error|internal_api_error")
_PARTIAL_RESULTS = re.compile(r"timed out|partial", re.IGNORECASE)


def open_wikipedia(language: str = "") -> "MediaWikiEngine":
    if not re.fullmatch(r"[a-z-]*", language):
        raise InputError("Write wikipedia, or add a language's code as in wikipedia:simple")
    return MediaWikiEngine(f"https://{language or 'en'}.wikipedia.org/w/api.php")


class MediaWikiEngine(RemoteEngine):
    def __init__(self, address: str) -> None:
        example = "mediawiki:https://wiki.example.org/w/api.php"
        url = plain_address(address, example)
        self.fingerprint = f"mediawiki:1:{url}"
        self.description = f"the wiki at {url.netloc.decode()}"
        self._page_address = f"{url.join('index.php')}?curid="
        contact = header_setting("POPULATOR_CONTACT")
        self._is_wikimedia = bool(_WIKIMEDIA.search(url.host))
        if self._is_wikimedia:
            _require(contact)
            self.capabilities = Capabilities(notice="Wikimedia allows 200 requests a minute.")
            policy = Policy(self.description, _WIKIMEDIA_PER_SECOND, first_pause=1)
        else:
            self.capabilities = Capabilities(concurrency=4)
            policy = Policy(self.description, advice={404: f"Name its API, as in {example}"})
        self._service = Service(url, policy, {"User-Agent": user_agent(contact)})

    def _fetch(self, query: Query) -> Reply:
        text, offset = quoted(query.phrases), query.page * MAX_PAGE_SIZE
        if len(text) > _MAX_CHARACTERS or offset >= _MAX_DEPTH:
            return Reply()
        hits, count, more = self._ask(
            _read_results,
            list="search",
            srsearch=text,
            srwhat="text",
            srinfo="totalhits",
            srprop="" if query.count_only else "snippet",
            srlimit=1 if query.count_only else MAX_PAGE_SIZE,
            sroffset=offset,
        )
        snippets = () if query.count_only else self._snippets(hits, query)
        more = more and offset + MAX_PAGE_SIZE < _MAX_DEPTH
        return Reply(snippets, None if has_signs(query.phrases) else count, more)

    def _snippets(self, hits: list["_Hit"], query: Query) -> tuple[Snippet, ...]:
        """Use the wiki's snippets, or the page itself where they are empty or raw markup.

        That is what a wiki without CirrusSearch sends: its snippet is empty whenever a phrase has an accent.
        """
        unfit = [] if self._is_wikimedia else [hit.page for hit in hits if _UNFIT.search(hit.text)]
        sources: dict[int, str] = {}
        for start in range(0, len(unfit), _PAGES_A_CALL):
            pages = "|".join(map(str, unfit[start : start + _PAGES_A_CALL]))
            sources |= self._ask(
                _read_sources, prop="revisions", rvprop="content", rvslots="main", pageids=pages
            )
        return tuple(
            Snippet(
                _best_text(hit, sources.get(hit.page), query), hit.title, f"{self._page_address}{hit.page}"
            )
            for hit in hits
        )

    def _ask(self, read: Callable[[Any], T], **parameters: str | int) -> T:
        parameters |= {"action": "query", "maxlag": _MAX_LAG, "format": "json", "formatversion": 2}
        return self._service.call("GET", lambda body: read(_unless_busy(body)), params=parameters)


class _Hit(NamedTuple):
    page: int
    title: str
    text: str


def _unless_busy(body: Any) -> Any:
    if "error" in body and _TRANSIENT_ERRORS.match(body["error"]["code"]):
        raise TransientError(_complaint(body))
    if _PARTIAL_RESULTS.search(str(body.get("warnings", ""))):
        raise TransientError("timed out and sent partial results")
    return body


def _complaint(body: Any) -> str:
    return f"reports the error {body['error']['code']}: {body['error'].get('info', '')}"


def _read_results(body: Any) -> tuple[list[_Hit], int | None, bool]:
    if "error" in body:
        raise RefusalError(_complaint(body))
    hits = [
        _Hit(
            hit["pageid"],
            printable(hit["title"]),
            plain_text(hit.get("snippet", "").strip().replace("\n", CUT)),
        )
        for hit in body["query"]["search"]
    ]
    count = body["query"].get("searchinfo", {}).get("totalhits")
    return hits, count if count is not None and count >= len(hits) else None, "continue" in body


def _read_sources(body: Any) -> dict[int, str]:
    """Return the markup of each page that the wiki lets us read."""
    pages = [] if "error" in body else body["query"].get("pages", [])
    return {
        page["pageid"]: revision["slots"]["main"].get("content", "")
        for page in pages
        for revision in page.get("revisions", [])
    }


def _best_text(hit: _Hit, source: str | None, query: Query) -> str:
    if source is None:
        # MediaWiki does not mark its cuts. An article's opening is known by its title.
        return with_cuts(hit.text, start=not hit.text.startswith(hit.title), end=True)
    page = Document(printable(prose_of(source)), hit.title)
    return next(matching_sentences(page, query.phrases), "")


def _require(contact: str) -> None:
    if not _CONTACT.search(contact):
        raise InputError(
            "Wikimedia asks who is sending the requests. Put your email address or web page in the "
            "environment variable POPULATOR_CONTACT, as in: export POPULATOR_CONTACT=you@example.org. "
            "It is sent to the wiki in the User-Agent header."
        )
