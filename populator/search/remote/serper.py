"""Serper, which resells Google's results: web snippets without counts."""

from typing import Any

from populator.search.engine import Capabilities, Query, Reply
from populator.search.remote.engine import KeyedEngine
from populator.search.remote.http import Policy
from populator.search.remote.snippets import WEB_PAGE_SIZE, quoted, web_page, web_snippet

_POLICY = Policy(
    "Serper",
    per_second=50,
    first_pause=1,
    advice={
        400: "Check the account's credits; a free account may refuse quoted phrases",
        403: "Check SERPER_API_KEY",
    },
)


class SerperEngine(KeyedEngine):
    capabilities = Capabilities(
        counts=False,
        exact_phrases=False,
        page_size=WEB_PAGE_SIZE,
        concurrency=4,
        default_budget=1000,
        notice="Serper charges about $1 per 1,000 requests.",
    )
    _address = "https://google.serper.dev/search"
    _key_header = "X-API-KEY"
    _policy = _POLICY

    def _fetch(self, query: Query) -> Reply:
        request = {
            "q": quoted(query.phrases),
            "num": WEB_PAGE_SIZE,
            "page": query.page + 1,
            "hl": "en",
            "autocorrect": False,
        }
        return self._service.call("POST", _read, json=request)


def _read(body: Any) -> Reply:
    return web_page(
        [web_snippet(hit.get("snippet"), hit.get("title"), hit["link"]) for hit in body["organic"]]
    )
