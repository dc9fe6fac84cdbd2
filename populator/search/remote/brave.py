"""The Brave Search API: web snippets without counts, which may not be stored."""

from typing import Any

from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply
from populator.search.remote.engine import KeyedEngine
from populator.search.remote.http import Policy
from populator.search.remote.snippets import quoted, web_snippet

_RESULTS_A_PAGE = 20
_LAST_PAGE = 9
_MAX_CHARACTERS, _MAX_WORDS = 400, 50
_POLICY = Policy(
    "Brave",
    per_second=50,
    first_pause=1,
    advice={
        422: "Check BRAVE_API_KEY",
        429: "Check the plan's quota; POPULATOR_RATE=1 suits a key that allows one request a second",
    },
)
_NOTICE = (
    "Brave charges about $5 per 1,000 requests. Its terms forbid storing results, so replies are not cached: "
    "--offline cannot replay this run, and resuming it pays for its requests again. The knowledge base will "
    "keep the queries, facts and patterns, and for each fact its evidence: a few sentences with title and "
    "URL. Check that your agreement with Brave allows that."
)


class BraveEngine(KeyedEngine):
    capabilities = Capabilities(
        counts=False,
        exact_phrases=False,
        may_store_replies=False,
        page_size=_RESULTS_A_PAGE,
        concurrency=4,
        default_budget=500,
        notice=_NOTICE,
    )
    _address = "https://api.search.brave.com/res/v1/web/search"
    _key_header = "X-Subscription-Token"
    _policy = _POLICY

    def _fetch(self, query: Query) -> Reply:
        text = quoted(query.phrases)
        if query.page > _LAST_PAGE or len(text) > _MAX_CHARACTERS or len(text.split()) > _MAX_WORDS:
            return Reply()
        parameters = {
            "q": text,
            "count": _RESULTS_A_PAGE,
            "offset": query.page,
            "spellcheck": False,
            "text_decorations": False,
            "extra_snippets": True,
            "result_filter": "web",
        }
        reply = self._service.call("GET", _read, params=parameters)
        return reply._replace(more=reply.more and query.page < _LAST_PAGE)


def _read(body: Any) -> Reply:
    snippets = [
        web_snippet(text, hit.get("title"), hit["url"])
        for hit in (body.get("web") or {}).get("results", [])
        for text in [hit.get("description"), *(hit.get("extra_snippets") or [])]
    ]
    return Reply(tuple(snippets[:MAX_PAGE_SIZE]), more=bool(body["query"].get("more_results_available")))
