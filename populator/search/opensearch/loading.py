"""Bulk-loading documents into a cluster, an entry for each sentence.

The name that the user gives is an alias. A load fills a new index and then moves the alias in one step, so a
failed or interrupted load leaves the old index as it was.
"""

import re
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice
from operator import itemgetter
from typing import Any

from populator.errors import InputError, SearchError
from populator.search.matching import CLUSTER_TERM_PATTERN, topic
from populator.search.opensearch.cluster import FORMAT_VERSION, Cluster
from populator.search.ordering import Contents, Layout
from populator.search.remote.http import RefusalError, TransientError
from populator.text.documents import Document

_SENTENCES_A_CALL = 4000
_CALLS_AT_ONCE = 3
_FAILURES_SHOWN = 5
_SLOW_STEP = 20
_ANALYSIS = {
    "tokenizer": {"terms": {"type": "pattern", "pattern": CLUSTER_TERM_PATTERN, "group": 0}},
    "analyzer": {"terms": {"tokenizer": "terms", "filter": ["asciifolding", "lowercase"]}},
}
_FIELDS = {
    "text": {"type": "text", "analyzer": "terms", "norms": False},
    "topic": {"type": "keyword", "doc_values": False},
    "title": {"type": "keyword", "index": False, "doc_values": False},
    "url": {"type": "keyword", "index": False, "doc_values": False},
    "rank": {"type": "long", "index": False},
    "place": {"type": "long", "index": False},
}

_Entry = dict[str, Any]


def load_documents(documents: Iterable[Document], target: str, shards: int = 1) -> Contents:
    """Load documents into `opensearch:URL/INDEX`, replacing what Populator loaded there before."""
    engine, _, address = target.partition(":")
    if engine != "opensearch":
        raise InputError("Name the cluster and index as in opensearch:https://localhost:9200/INDEX")
    with closing(Cluster(address)) as cluster:
        if not all(cluster.indexes(cluster.index).values()):
            raise InputError(
                f"The index '{cluster.index}' exists and was not loaded by Populator. Choose another name."
            )
        generation = f"{cluster.index}-populator-{uuid.uuid4().hex[:12]}"
        _create(cluster, generation, shards)
        try:
            contents = _fill(cluster, generation, documents)
        except BaseException:
            with suppress(SearchError):
                cluster.call("DELETE", dict, f"/{generation}")
            raise
        _publish(cluster, generation)
        return contents


def _create(cluster: Cluster, generation: str, shards: int) -> None:
    settings = {
        "number_of_shards": shards,
        "auto_expand_replicas": "0-1",
        "refresh_interval": -1,
        "max_result_window": 2**31 - 1,
        "analysis": _ANALYSIS,
    }
    mappings = {"dynamic": "strict", "properties": _FIELDS}
    definition = {"settings": settings, "mappings": mappings}
    cluster.call("PUT", itemgetter("acknowledged"), f"/{generation}", json=definition, patience=_SLOW_STEP)


def _fill(cluster: Cluster, generation: str, documents: Iterable[Document]) -> Contents:
    layout = Layout()
    entries = _entries(documents, layout)
    with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
        sending: deque[Future[None]] = deque()
        while batch := list(islice(entries, _SENTENCES_A_CALL)):
            if len(sending) == _CALLS_AT_ONCE:
                sending.popleft().result()
            sending.append(pool.submit(_send, cluster, generation, batch))
        for call in sending:
            call.result()
    contents = layout.contents()
    cluster.call("POST", dict, f"/{generation}/_refresh", patience=_SLOW_STEP)
    stored = cluster.call("GET", itemgetter("count"), f"/{generation}/_count")
    if stored != contents.sentences:
        raise SearchError(f"{cluster.name} holds {stored:,} of {contents.sentences:,} sentences. Load again.")
    note = {"_meta": {"populator": {"format": FORMAT_VERSION, **contents._asdict()}}}
    cluster.call("PUT", itemgetter("acknowledged"), f"/{generation}/_mapping", json=note)
    return contents


def _entries(documents: Iterable[Document], layout: Layout) -> Iterator[_Entry]:
    for document in documents:
        title, url = (" ".join(text.split()) for text in (document.title, document.url))
        about = topic(document.title) or None
        for text, rank, place in layout.add(document)[0]:
            yield {"text": text, "rank": rank, "place": place, "topic": about, "title": title, "url": url}


def _send(cluster: Cluster, generation: str, batch: list[_Entry]) -> None:
    def check(body: Any) -> None:
        if not body["errors"]:
            return
        outcomes = zip(batch, (item["index"] for item in body["items"]), strict=True)
        failures = [(entry, outcome) for entry, outcome in outcomes if "error" in outcome]
        reasons = dict.fromkeys(
            f"{entry['url']}: {outcome['error']['reason']:.200}" for entry, outcome in failures
        )
        report = "\n  ".join([f"rejected {len(failures)} sentences:", *islice(reasons, _FAILURES_SHOWN)])
        is_overloaded = all(outcome["status"] in (429, 503) for _, outcome in failures)
        raise TransientError(report) if is_overloaded else RefusalError(report)

    # With ids of our own, sending a batch again adds nothing twice.
    lines = (line for entry in batch for line in ({"index": {"_id": f"{entry['rank']:x}"}}, entry))
    cluster.post_lines(f"/{generation}/_bulk", lines, check)


def _publish(cluster: Cluster, generation: str) -> None:
    """Move the alias, and drop earlier generations, including those that killed loads left."""
    ours = re.compile(rf"{re.escape(cluster.index)}-populator-[0-9a-f]{{12}}")
    earlier = {name for name in cluster.indexes(f"{cluster.index}-populator-*") if ours.fullmatch(name)}
    others_behind_alias = cluster.indexes(cluster.index).keys() - earlier
    actions = [
        {"add": {"index": generation, "alias": cluster.index}},
        *({"remove": {"index": name, "alias": cluster.index}} for name in sorted(others_behind_alias)),
        *({"remove_index": {"index": name}} for name in sorted(earlier - {generation})),
    ]
    cluster.call("POST", itemgetter("acknowledged"), "/_aliases", json={"actions": actions})
