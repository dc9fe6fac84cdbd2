"""What every engine promises. OpenSearch and MediaWiki are the real servers; the others are stand-ins."""

import json
from contextlib import closing
from itertools import count

import httpx
import pytest
from filelock import FileLock

from benchmarks.search.loopback import searxng
from populator.search.engine import MAX_PAGE_SIZE, HoldsConnections, Query
from populator.search.matching import holds
from populator.search.opensearch.loading import load_documents
from populator.search.registry import open_engine
from tests.search import stand_ins
from tests.search.corpus import AWKWARD_NAMES, DOCUMENTS, LANTERNS

STAND_INS = {
    "searxng:{}": searxng,
    "brave:{}/res/v1/web/search": stand_ins.brave,
    "serper:{}/search": stand_ins.serper,
    "mediawiki:{}/w/api.php": stand_ins.cirrus_search,
    "infinigram:{}/small": lambda _: stand_ins.Infinigram(DOCUMENTS),
}


@pytest.fixture(scope="session")
def local_index(local_folder):
    return f"local:{local_folder}"


@pytest.fixture(scope="session")
def opensearch_loaded(cluster):
    spec = cluster.spec(cluster.new_name())
    load_documents(DOCUMENTS, spec, shards=3)
    return spec


@pytest.fixture(scope="session")
def opensearch_existing(cluster):
    name = cluster.new_name()
    records = ({"body": text, "title": title, "link": url} for text, title, url in DOCUMENTS)
    lines = "".join(f'{{"index":{{}}}}\n{json.dumps(record)}\n' for record in records)
    headers = {"Content-Type": "application/x-ndjson"}
    assert not cluster.post(f"/{name}/_bulk?refresh=true", content=lines, headers=headers).json()["errors"]
    return f"{cluster.spec(name)}?field=body&url=link"


@pytest.fixture(scope="session")
def mediawiki_real(mediawiki_api, tmp_path_factory):
    with FileLock(tmp_path_factory.getbasetemp().parent / "wiki.lock"), httpx.Client(timeout=60) as client:
        listing = {"action": "query", "list": "allpages", "aplimit": 500, "format": "json"}
        written = {
            page["title"] for page in client.get(mediawiki_api, params=listing).json()["query"]["allpages"]
        }
        for text, title, _ in (document for document in DOCUMENTS if document.title not in written):
            edit = {"action": "edit", "title": title, "text": text, "token": "+\\", "format": "json"}
            assert client.post(mediawiki_api, data=edit).json()["edit"]["result"] == "Success"
    return f"mediawiki:{mediawiki_api}"


@pytest.fixture(
    params=["local_index", "opensearch_loaded", "opensearch_existing", "mediawiki_real", *STAND_INS]
)
def spec(request, serve, local):
    if request.param in STAND_INS:
        return request.param.format(serve(STAND_INS[request.param](local)).url)
    return request.getfixturevalue(request.param)


@pytest.fixture
def opener(spec, resources):
    def open_it():
        engine = open_engine(spec)
        return resources.enter_context(closing(engine)) if isinstance(engine, HoldsConnections) else engine

    return open_it


@pytest.fixture
def engine(opener):
    return opener()


def test_a_phrase_finds_plain_snippets_with_their_sources(engine):
    reply = engine.search(Query(("cities such as",)))
    by_title = {snippet.title: snippet for snippet in reply.snippets}
    assert sorted(by_title) == ["Trade", "Travel"]
    assert "Tourists like cities such as Lima and Quito" in by_title["Travel"].text
    assert by_title["Trade"].text.lstrip("… ").startswith("Ships call at cities such as Callao, which")
    assert len({snippet.url for snippet in reply.snippets if snippet.url.startswith("http")}) == 2
    assert not reply.more


def test_counts_are_exact_or_declared_absent(engine):
    for phrase, expected in [("cities such as", 2), ("paper lantern", LANTERNS), ("such as cities", 0)]:
        counts = {engine.search(Query((phrase,), count_only=only)).count for only in (True, False)}
        assert counts == {expected if engine.capabilities.counts else None}


def test_all_phrases_must_match(engine):
    assert [snippet.title for snippet in engine.search(Query(("such as", "Callao"))).snippets] == ["Trade"]
    assert not engine.search(Query(("paper lantern", "Callao"))).snippets


@pytest.mark.parametrize("phrases", [("no page says this",), ("",), ("!?",), (), ("long " * 400,)], ids=len)
def test_finding_nothing_is_an_empty_last_page(engine, phrases):
    reply = engine.search(Query(phrases))
    assert (reply.snippets, reply.more) == ((), False)
    assert not reply.count


def test_paging_shows_every_match_once_and_ends(engine):
    titles = []
    for page in count():
        reply = engine.search(Query(("paper lantern",), page))
        assert 0 < len(reply.snippets) <= min(engine.capabilities.page_size, MAX_PAGE_SIZE)
        titles += [snippet.title for snippet in reply.snippets]
        if not reply.more:
            break
    assert sorted(titles) == sorted(f"Lamp {number}" for number in range(LANTERNS))
    for beyond in (page + 1, 5000):
        reply = engine.search(Query(("paper lantern",), beyond))
        assert (reply.snippets, reply.more) == ((), False)


def test_names_are_literal_text(engine):
    for number, name in enumerate(AWKWARD_NAMES):
        for phrases in [(name,), (f"said {name} in",), (name, "sign")]:
            reply = engine.search(Query(phrases))
            assert [snippet.title for snippet in reply.snippets] == [f"Sign {number}"], phrases
            assert name in reply.snippets[0].text
            assert reply.count in (1, None), phrases


def test_letters_beyond_ascii_survive(engine):
    (snippet,) = engine.search(Query(("São Tomé",))).snippets
    assert "on São Tomé all" in snippet.text
    assert holds(snippet.text, ["sao tome"]) == [True]


def test_opening_again_gives_the_same_fingerprint_and_replies(opener):
    first, second = opener(), opener()
    assert first.fingerprint == second.fingerprint
    assert first.search(Query(("paper lantern",), 1)) == second.search(Query(("paper lantern",), 1))
    assert stand_ins.KEY not in first.fingerprint + first.description
