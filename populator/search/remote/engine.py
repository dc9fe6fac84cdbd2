"""What all engines behind HTTP do alike."""

from abc import ABC, abstractmethod
from typing import ClassVar

from populator.search.engine import Capabilities, Query, Reply
from populator.search.matching import has_signs, holds, terms
from populator.search.remote.configuration import plain_address, required_key
from populator.search.remote.http import Policy, Service


class RemoteEngine(ABC):
    capabilities: Capabilities
    fingerprint: str
    description: str
    _service: Service

    def search(self, query: Query) -> Reply:
        if not query.phrases or not all(map(terms, query.phrases)):
            return Reply(count=0 if self.capabilities.counts else None)
        return checked(query, self._fetch(query))

    def close(self) -> None:
        self._service.close()

    @abstractmethod
    def _fetch(self, query: Query) -> Reply:
        """Return what the service says; an empty reply with no count if the query is beyond its limits."""


class KeyedEngine(RemoteEngine):
    """A hosted API that takes a key in a header. The user may name another address for it."""

    _address: ClassVar[str]
    _key_header: ClassVar[str]
    _policy: ClassVar[Policy]

    def __init__(self, address: str = "") -> None:
        name = self._policy.name
        url = plain_address(address or self._address, f"{name.lower()}:{self._address}")
        key = required_key(f"{name.upper()}_API_KEY", name)
        self.fingerprint = f"{name.lower()}:1:{url}"
        self.description = f"the web through {name}"
        self._service = Service(url, self._policy, {self._key_header: key}, (key,))


def checked(query: Query, reply: Reply) -> Reply:
    """Drop loose matches and repeats, and a count that the results belie. An empty page is the last."""
    # A page can match "C++" by holding "C", so such a phrase must be in the snippet itself.
    signed = [phrase for phrase in query.phrases if has_signs([phrase])]
    snippets = tuple(
        snippet
        for snippet in dict.fromkeys(reply.snippets)
        if any(holds(snippet.text, query.phrases))
        and (not signed or all(holds(f"{snippet.title} {snippet.text}", signed)))
    )
    pages = len({snippet.url for snippet in snippets})
    count = reply.count if reply.count is not None and reply.count >= pages else None
    return Reply(snippets, count, reply.more and bool(snippets))
