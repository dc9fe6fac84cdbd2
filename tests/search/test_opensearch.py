from base64 import b64encode

import pytest

from benchmarks.search.loopback import Response
from populator.errors import InputError, SearchError
from populator.search.engine import Query, Reply
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from populator.search.opensearch.loading import load_documents
from populator.text.documents import Document
from tests.search.corpus import AWKWARD_NAMES, DOCUMENTS

NOTE = {"format": 1, "documents": 1, "sentences": 1, "digest": "0"}
MAPPING = Response({"docs-1": {"mappings": {"_meta": {"populator": NOTE}}}})
COUNTED = {"timed_out": False, "_shards": {"failed": 0}, "hits": {"total": {"value": 5}, "hits": []}}
COUNT = Query(("text",), count_only=True)


def texts(engine, phrase):
    return [snippet.text for snippet in engine.search(Query((phrase,))).snippets]


def test_three_shards_answer_exactly_as_a_local_index_does(cluster, connect, tmp_path):
    documents = [*DOCUMENTS, Document("\n".join(f"Tin sample {n}." for n in range(10_250)), "Tin (metal)")]
    name = cluster.new_name()
    assert load_documents(documents, cluster.spec(name), shards=3) == index_documents(documents, tmp_path)
    assert cluster.get(f"/{name}/_count").json()["_shards"]["total"] == 3
    phrases = [
        ("Peru", "borders"),
        ("sao tome",),
        ("U.S.",),
        ("C",),
        ("tin",),
        *zip(AWKWARD_NAMES, strict=True),
    ]
    queries = [Query(each, page) for each in phrases for page in (0, 1, 102, 200)]
    assert connect(cluster.spec(name)).search_many(queries) == list(
        map(LocalEngine(tmp_path).search, queries)
    )


def test_a_load_replaces_the_last_one_only_if_it_succeeds(cluster, connect):
    name = cluster.new_name()
    spec = cluster.spec(name)
    load_documents([Document("Old text.")], spec)
    old = connect(spec)
    unindexable = Document("New text.", "x" * 40_000, "https://example.org/long-title")
    with pytest.raises(
        SearchError, match=r"rejected 1 sentences:\n +https://example.org/long-title: .*immense"
    ):
        load_documents([Document("New text."), unindexable], spec)
    assert texts(connect(spec), "text") == ["Old text."]

    load_documents([Document("New text.")], spec)
    assert texts(connect(spec), "text") == ["New text."]
    assert connect(spec).fingerprint != old.fingerprint
    assert len(cluster.get(f"/{name}*").json()) == 1
    with pytest.raises(SearchError, match="no such index"):
        texts(old, "text")  # rather than new replies under the old fingerprint


def test_the_users_own_index_is_searched_but_never_replaced(cluster, connect):
    name = cluster.new_name()
    spec = cluster.spec(name)
    with pytest.raises(SearchError, match="has no index"):
        connect(spec)
    cluster.put(f"/{name}/_doc/1?refresh=true", json={"page": {"body": "Old text. Other words."}})
    with pytest.raises(InputError, match="not loaded by Populator"):
        load_documents([Document("New text.")], spec)
    with pytest.raises(InputError, match=r"Valid: page.body. .*\?field=NAME"):
        connect(spec)
    before = connect(f"{spec}?field=page.body")
    assert texts(before, "text") == ["Old text."]
    cluster.put(f"/{name}/_doc/1?refresh=true", json={"page": {"body": "Edited text."}})
    assert connect(f"{spec}?field=page.body").fingerprint != before.fingerprint


@pytest.mark.parametrize(
    "failure",
    [
        {**COUNTED, "timed_out": True},
        {**COUNTED, "_shards": {"failed": 1}},
        {"status": 429, "error": {"type": "rejected_execution_exception", "reason": "queue is full"}},
    ],
)
def test_a_batch_is_one_call_and_a_partial_result_is_asked_for_again(serve, connect, pauses, failure):
    server = serve(
        MAPPING, Response({"responses": [COUNTED, failure]}), Response({"responses": [COUNTED] * 2})
    )
    assert connect(f"opensearch:{server.url}/proxy/docs").search_many([COUNT] * 2) == [Reply(count=5)] * 2
    assert [request.path for request in server.requests[1:]] == ["/proxy/docs-1/_msearch"] * 2


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({"USER": "reader", "PASSWORD": "pä:ss"}, "Basic " + b64encode("reader:pä:ss".encode()).decode()),
        ({"API_KEY": "c2VjcmV0"}, "ApiKey c2VjcmV0"),
        ({}, None),
    ],
)
def test_credentials_come_from_the_environment(serve, connect, monkeypatch, variables, header):
    for name, value in variables.items():
        monkeypatch.setenv(f"OPENSEARCH_{name}", value)
    server = serve(Response(b"Unauthorized", 401))
    with pytest.raises(SearchError, match=r"401.*OPENSEARCH_PASSWORD"):
        connect(f"opensearch:{server.url}/docs")
    assert server.requests[0].headers["Authorization"] == header


def test_an_index_from_a_newer_release_is_refused(serve, connect):
    server = serve(Response({"docs-1": {"mappings": {"_meta": {"populator": {**NOTE, "format": 2}}}}}))
    with pytest.raises(SearchError, match="newer Populator"):
        connect(f"opensearch:{server.url}/docs")
