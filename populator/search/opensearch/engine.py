"""Searching a cluster: an index that Populator loaded, or one that the user already has."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from populator.errors import InputError, SearchError, unknown_name
from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply, Snippet
from populator.search.matching import has_signs, matching_sentences
from populator.search.opensearch.cluster import FORMAT_VERSION, Cluster
from populator.search.ordering import TITLED_FIRST, ranks_on_page, window
from populator.search.remote.http import RefusalError, TransientError
from populator.search.remote.snippets import printable
from populator.text.documents import Document
from populator.text.documents.plain import unwrap
from populator.text.names import fold

_Json = dict[str, Any]

_DOCUMENTS_A_PAGE = 25
_DEFAULT_RESULT_WINDOW = 10_000


def open_opensearch(address: str) -> "OpenSearchEngine":
    cluster = Cluster(address)
    try:
        indexes = cluster.indexes(cluster.index)
        if not indexes:
            raise SearchError(
                f"{cluster.name} has no index '{cluster.index}'. Load it with: populator index FILE... --into"
            )
        (name, note), *others = indexes.items()
        return SentenceIndex(cluster, name, note) if note and not others else DocumentIndex(cluster)
    except BaseException:
        cluster.close()
        raise


class OpenSearchEngine(ABC):
    capabilities: Capabilities
    fingerprint: str

    def __init__(self, cluster: Cluster, index: str) -> None:
        self.description = f"the index {cluster.index} of {cluster.name}"
        self._cluster = cluster
        self._index = index

    def search(self, query: Query) -> Reply:
        return self.search_many([query])[0]

    def search_many(self, queries: Sequence[Query]) -> list[Reply]:
        plans = [self._searches(query) for query in queries]

        def read(body: Any) -> list[Reply]:
            responses = map(_complete, body["responses"])
            return [
                self._reply(query, *(response["hits"] for response in islice(responses, len(plan))))
                for query, plan in zip(queries, plans, strict=True)
            ]

        # One preference means the same replicas, and so the same order of ties, on every page.
        header = {"preference": "populator"}
        lines = (line for plan in plans for search in plan for line in (header, search))
        return self._cluster.post_lines(f"/{self._index}/_msearch", lines, read)

    def close(self) -> None:
        self._cluster.close()

    @abstractmethod
    def _searches(self, query: Query) -> list[_Json]: ...

    @abstractmethod
    def _reply(self, query: Query, *results: _Json) -> Reply:
        """Make one reply from the results of `_searches(query)`."""


class SentenceIndex(OpenSearchEngine):
    """An index that Populator loaded. It answers as a local index of the same documents does."""

    capabilities = Capabilities(concurrency=2, batch_size=20)

    def __init__(self, cluster: Cluster, index: str, note: _Json) -> None:
        super().__init__(cluster, index)
        if note["format"] > FORMAT_VERSION:
            raise SearchError(
                f"The index '{cluster.index}' is from a newer Populator. Upgrade, or reload it."
            )
        self.fingerprint = f"opensearch:{note['format']}:{note['digest']}"
        self._sentences = note["sentences"]

    def _searches(self, query: Query) -> list[_Json]:
        in_text = [_phrase("text", phrase) for phrase in query.phrases]
        in_title = [{"term": {"topic": fold(phrase)}} for phrase in query.phrases]
        either = [{"bool": {"should": [*ways]}} for ways in zip(in_text, in_title, strict=True)]
        matches = _all_of(in_text if len(in_text) == 1 else either)
        wanted = window(query.page)
        if query.count_only or wanted.start >= self._sentences:
            return [_counting(matches)]
        shown = {"_source": ["text", "title", "url", "rank"]}
        titled = _all_of([matches, {"bool": {"should": in_title}}])
        return [
            {**_counting(matches), **shown, "sort": "rank", "from": wanted.start, "size": len(wanted)},
            {"query": titled, **shown, "sort": "place", "size": TITLED_FIRST},
        ]

    def _reply(self, query: Query, *results: _Json) -> Reply:
        count = results[0]["total"]["value"]
        if len(results) == 1:
            return Reply(count=count)
        sampled, titled = (
            {hit["_source"]["rank"]: hit["_source"] for hit in each["hits"]} for each in results
        )
        entries = map((sampled | titled).__getitem__, ranks_on_page(query.page, [*titled], [*sampled]))
        snippets = tuple(Snippet(entry["text"], entry["title"], entry["url"]) for entry in entries)
        return Reply(snippets, count, more=count > (query.page + 1) * MAX_PAGE_SIZE)


class DocumentIndex(OpenSearchEngine):
    """The user's own index. It counts documents, and its snippets are their matching sentences."""

    capabilities = Capabilities(exact_phrases=False, page_size=_DOCUMENTS_A_PAGE, concurrency=2, batch_size=4)

    def __init__(self, cluster: Cluster) -> None:
        super().__init__(cluster, cluster.index)
        defaults = {"field": "text", "title": "title", "url": "url"}
        self._fields = [cluster.options.get(option, default) for option, default in defaults.items()]
        self._check_fields()
        self.fingerprint = f"opensearch:documents:{self._state()}:{self._fields}"

    def _check_fields(self) -> None:
        kinds = self._cluster.call(
            "GET", lambda body: body["fields"], f"/{self._index}/_field_caps", params={"fields": "*"}
        )
        text_fields = [name for name in kinds if kinds[name].keys() & {"text", "match_only_text"}]
        if self._fields[0] not in text_fields:
            advice = "Name it by ending the address with ?field=NAME"
            raise InputError(f"{unknown_name('text field', self._fields[0], text_fields)} {advice}")
        for name in self._cluster.options.values():
            if name not in kinds:
                raise InputError(unknown_name("field", name, (name for name in kinds if name[0] != "_")))

    def _state(self) -> str:
        """Return what changes with every write: the sum of the sequence numbers, among other things."""

        def read_writes(body: Any) -> tuple[int, float]:
            return _complete(body)["hits"]["total"]["value"], body["aggregations"]["writes"]["value"]

        def read_ids(body: Any) -> list[str]:
            return sorted(index["settings"]["index"]["uuid"] for index in body.values())

        search = {**_counting({"match_all": {}}), "aggs": {"writes": {"sum": {"field": "_seq_no"}}}}
        writes = self._cluster.call("POST", read_writes, f"/{self._index}/_search", json=search, patience=4)
        ids = self._cluster.call("GET", read_ids, f"/{self._index}/_settings/index.uuid")
        return f"{self._index}:{ids}:{writes}"

    def _searches(self, query: Query) -> list[_Json]:
        phrases = [_phrase(self._fields[0], phrase) for phrase in query.phrases]
        search = _counting({"bool": {"must": phrases or [{"match_none": {}}]}})
        start = query.page * _DOCUMENTS_A_PAGE
        if not query.count_only and start < _DEFAULT_RESULT_WINDOW:
            search |= {"from": start, "size": _DOCUMENTS_A_PAGE, "_source": False, "fields": self._fields}
        return [search]

    def _reply(self, query: Query, *results: _Json) -> Reply:
        count, hits = results[0]["total"]["value"], results[0]["hits"]
        share = MAX_PAGE_SIZE // _DOCUMENTS_A_PAGE
        snippets = tuple(snippet for hit in hits for snippet in islice(self._snippets(query, hit), share))
        more = bool(snippets) and (query.page + 1) * _DOCUMENTS_A_PAGE < min(count, _DEFAULT_RESULT_WINDOW)
        return Reply(snippets, None if has_signs(query.phrases) else count, more)

    def _snippets(self, query: Query, hit: _Json) -> Iterator[Snippet]:
        values = (hit.get("fields", {}).get(name, []) for name in self._fields)
        text, title, url = (printable("\n\n".join(map(str, value))) for value in values)
        for sentence in matching_sentences(Document(unwrap(text), title), query.phrases):
            yield Snippet(sentence, title, url or f"{hit['_index']}/{hit['_id']}")


def _phrase(field: str, phrase: str) -> _Json:
    return {"match_phrase": {field: unicodedata.normalize("NFC", phrase)}}


def _all_of(clauses: list[_Json]) -> _Json:
    return {"bool": {"filter": clauses or [{"match_none": {}}]}}


def _counting(matches: _Json) -> _Json:
    return {"query": matches, "track_total_hits": True, "size": 0}


def _complete(response: Any) -> Any:
    """Refuse a failed or partial result. Each search of a batch fails on its own, under HTTP 200."""
    if error := response.get("error"):
        kind = TransientError if response["status"] == 429 or response["status"] >= 500 else RefusalError
        raise kind(f"reports the error {error['type']}: {error['reason']}")
    if response["timed_out"] or response["_shards"]["failed"]:
        raise TransientError("sent partial results: a shard failed or timed out")
    return response
