"""Wikipedia and other MediaWiki sites: a snippet for each page, and counts of pages."""

import re
from typing import Any

from populator.errors import InputError
from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply, Snippet
from populator.search.matching import has_signs
from populator.search.remote.configuration import header_setting, plain_address
from populator.search.remote.engine import RemoteEngine
from populator.search.remote.http import Policy, RefusalError, Service, TransientError, user_agent
from populator.search.remote.snippets import CUT, plain_text, printable, quoted, with_cuts

_MAX_CHARACTERS = 300
_MAX_DEPTH = 10_000
_MAX_LAG = 5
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
        if _WIKIMEDIA.search(url.host):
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
        parameters = {
            "action": "query",
            "list": "search",
            "srsearch": text,
            "srwhat": "text",
            "srinfo": "totalhits",
            "srprop": "" if query.count_only else "snippet",
            "srlimit": 1 if query.count_only else MAX_PAGE_SIZE,
            "sroffset": offset,
            "maxlag": _MAX_LAG,
            "format": "json",
            "formatversion": 2,
        }
        snippets, count, more = self._service.call("GET", self._read, params=parameters)
        more = more and offset + MAX_PAGE_SIZE < _MAX_DEPTH
        return Reply(snippets, None if has_signs(query.phrases) else count, more)

    def _read(self, body: Any) -> Reply:
        if "error" in body:
            code, explanation = body["error"]["code"], body["error"].get("info", "")
            kind = TransientError if _TRANSIENT_ERRORS.match(code) else RefusalError
            raise kind(f"reports the error {code}: {explanation}")
        if _PARTIAL_RESULTS.search(str(body.get("warnings", ""))):
            raise TransientError("timed out and sent partial results")
        hits = body["query"]["search"]
        count = body["query"].get("searchinfo", {}).get("totalhits")
        if count is not None and count < len(hits):
            count = None
        return Reply(tuple(map(self._snippet, hits)), count, "continue" in body)

    def _snippet(self, hit: Any) -> Snippet:
        title = printable(hit["title"])
        text = plain_text(hit.get("snippet", "").strip().replace("\n", CUT))
        # MediaWiki does not mark its cuts. An article's opening is known by its title.
        text = with_cuts(text, start=not text.startswith(title), end=True)
        return Snippet(text, title, f"{self._page_address}{hit['pageid']}")


def _require(contact: str) -> None:
    if not _CONTACT.search(contact):
        raise InputError(
            "Wikimedia asks who is sending the requests. Put your email address or web page in the "
            "environment variable POPULATOR_CONTACT, as in: export POPULATOR_CONTACT=you@example.org. "
            "It is sent to the wiki in the User-Agent header."
        )
