"""A SearXNG instance: web snippets without counts."""

from typing import Any

from populator.search.engine import Capabilities, Query, Reply
from populator.search.remote.configuration import plain_address
from populator.search.remote.engine import RemoteEngine
from populator.search.remote.http import Policy, Service, TransientError
from populator.search.remote.snippets import WEB_PAGE_SIZE, quoted, web_page, web_snippet

_ADVICE = {
    403: "List json under search.formats in its settings.yml",
    429: "If its limiter is on, let this client pass in limiter.toml",
}


class SearxngEngine(RemoteEngine):
    capabilities = Capabilities(counts=False, exact_phrases=False, page_size=WEB_PAGE_SIZE, concurrency=4)

    def __init__(self, address: str) -> None:
        url = plain_address(address, "searxng:http://localhost:8888")
        url = url.copy_with(path=url.path.rstrip("/").removesuffix("/search") + "/search")
        self.fingerprint = f"searxng:1:{url}"
        self.description = f"SearXNG at {url.netloc.decode()}"
        self._service = Service(url, Policy(self.description, advice=_ADVICE))

    def _fetch(self, query: Query) -> Reply:
        parameters = {"q": quoted(query.phrases), "format": "json", "pageno": query.page + 1}
        return self._service.call("GET", _read, params=parameters)


def _read(body: Any) -> Reply:
    results = body["results"]
    if not results and (failed := body.get("unresponsive_engines")):
        causes = ", ".join(f"{name}: {reason}" for name, reason, *_ in failed)
        raise TransientError(
            f"found nothing while some of its engines failed ({causes}). "
            "Disable any that always fail in its settings.yml"
        )
    return web_page(
        [web_snippet(hit.get("content"), hit.get("title"), hit.get("url") or "") for hit in results]
    )
