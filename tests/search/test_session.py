import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.search.loopback import Response, searxng
from populator.errors import InputError, SearchError
from populator.search.cache import FILE_NAME, ReplyCache, clear_cache
from populator.search.engine import Query, Reply, Snippet
from populator.search.indexing import index_documents
from populator.search.session import open_session
from populator.text.documents import Document
from tests.search import stand_ins

GATES = [Query((f"gate {number}",)) for number in range(24)]
TEXT = Query(("text",))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def ask(cache):
    def ask_once(spec, queries, **options):
        with open_session(spec, cache_dir=cache, **options) as session:
            return session.ask(queries)

    return ask_once


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_the_budget_counts_distinct_requests_cached_or_not(local_folder, cache):
    a, b, c, d = GATES[:4]
    for fetched in (2, 0):
        with open_session(f"local:{local_folder}", cache_dir=cache, budget=3, paid=[d]) as session:
            assert list(session.ask([b, a, b])) == [b, a]
            assert not session.exhausted
            assert list(session.ask([c, a])) == [a]
            assert (session.exhausted, session.requests, session.fetched) == (True, 3, fetched)
            assert (session.take_asked(), session.take_asked()) == ([b, a], [])


def test_concurrency_is_reached_but_not_passed_and_changes_no_reply(serve, local, tmp_path):
    in_flight, peak, barrier = [], [], threading.Barrier(8, timeout=30)

    def respond_in_eights(request):
        in_flight.append(request)
        peak.append(len(in_flight))
        barrier.wait()
        in_flight.pop()
        return searxng(local)(request)

    answers = []
    for respond, concurrency in [(respond_in_eights, 8), (searxng(local), 1)]:
        with open_session(
            f"searxng:{serve(respond).url}", cache_dir=tmp_path, concurrency=concurrency
        ) as session:
            answers.append(list(session.ask(GATES).items()))
    assert max(peak) == 8
    assert answers[0] == answers[1]


@pytest.mark.parametrize("concurrency", [1, 4])
def test_a_failure_is_not_cached_and_what_had_finished_is(serve, local, ask, pauses, concurrency):
    blocked = {'"gate 9"'}
    server = serve(
        lambda request: Response(b"Blocked") if request.fields["q"] in blocked else searxng(local)(request)
    )
    with pytest.raises(SearchError, match="Blocked"):
        ask(f"searxng:{server.url}", GATES, concurrency=concurrency)
    blocked.clear()
    assert all(reply.snippets for reply in ask(f"searxng:{server.url}", GATES).values())
    others = [request.fields["q"] for request in server.requests if request.fields["q"] != '"gate 9"']
    assert len(others) == len(set(others)) == len(GATES) - 1


def test_paging_ends_when_a_page_repeats(serve, ask):
    server = serve(Response({"results": [{"url": "u", "content": f"Text {n}."} for n in range(10)]}))
    first, second = ask(f"searxng:{server.url}", [TEXT, TEXT._replace(page=1)]).values()
    assert first.more
    assert second == Reply()


def test_a_rebuilt_index_gets_no_stale_reply_even_offline(tmp_path, ask):
    spec = f"local:{tmp_path / 'index'}"
    for text in ("Old text.", "New text."):
        index_documents([Document(text)], tmp_path / "index")
        with pytest.raises(SearchError, match="no reply to 'text'"):
            ask(spec, [TEXT], offline=True)
        assert ask(spec, [TEXT])[TEXT].snippets[0].text == text
    shutil.rmtree(tmp_path / "index")
    assert ask(spec, [TEXT], offline=True)[TEXT].snippets[0].text == "New text."


def test_offline_needs_no_service_and_no_key(serve, local, ask, cache, monkeypatch):
    server = serve(stand_ins.serper(local))
    with pytest.raises(SearchError, match="holds nothing"):
        ask(f"serper:{server.url}", GATES, offline=True)
    online = ask(f"serper:{server.url}", GATES)
    monkeypatch.delenv("SERPER_API_KEY")
    assert ask(f"serper:{server.url}/", GATES, offline=True) == online
    assert len(server.requests) == len(GATES)
    assert stand_ins.KEY.encode() not in stored_bytes(cache)


def test_brave_is_budgeted_and_never_stored(serve, local, ask, cache):
    spec = f"brave:{serve(stand_ins.brave(local)).url}"
    with open_session(spec, cache_dir=cache) as session:
        assert session.budget == 500
        assert "knowledge base will keep" in session.notices[1]
        assert "500 requests" in session.notices[2]
        assert session.ask(GATES) == session.ask(GATES)
        assert session.fetched == len(GATES)
    assert b"gate" not in stored_bytes(cache)
    with pytest.raises(SearchError, match="may not be stored"):
        ask(spec, GATES, offline=True)


def test_with_a_second_engine_all_counts_come_from_it(tmp_path, local_folder, serve, local, ask):
    index_documents([Document("A paper lantern. Another paper lantern.")], tmp_path / "other")
    page, count = Query(("paper lantern",)), Query(("paper lantern",), count_only=True)
    replies = ask(f"local:{local_folder}", [page, count], counts=f"local:{tmp_path / 'other'}")
    assert (len(replies[page].snippets), replies[page].count, replies[count].count) == (100, None, 2)
    with pytest.raises(InputError, match="no hit counts"):
        ask(f"local:{local_folder}", [count], counts=f"searxng:{serve(searxng(local)).url}")


def test_several_processes_share_a_new_cache(cache):
    script = """
import pathlib, sys
from populator.search.cache import Query, Reply, ReplyCache
cache = ReplyCache(pathlib.Path(sys.argv[1]))
for page in range(300):
    query = Query(("text",), page)
    print(cache.put("engine", [(query, Reply(count=int(sys.argv[2])))])[query].count)
"""
    runs = [
        subprocess.Popen([sys.executable, "-c", script, cache, str(n)], stdout=subprocess.PIPE)
        for n in range(3)
    ]
    outputs = {run.communicate()[0] for run in runs}
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert len(outputs) == 1  # whoever stored a reply first, all went on with that one


def test_a_damaged_cache_says_how_to_mend_it(cache, local_folder, ask):
    cache.mkdir()
    (cache / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(SearchError, match="populator cache clear"):
        ask(f"local:{local_folder}", GATES)
    clear_cache(cache)
    assert ask(f"local:{local_folder}", GATES)


def test_a_cache_of_format_1_still_opens_and_a_newer_one_is_refused(cache):
    shutil.copytree(Path(__file__).parent / "fixtures/cache-1", cache)
    with open_session("searxng:http://127.0.0.1:8888", cache_dir=cache, offline=True) as session:
        assert session.ask([TEXT])[TEXT] == Reply(
            (Snippet("Some text.", "Title", "https://example.org"),), None, True
        )
    with closing(sqlite3.connect(cache / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(SearchError, match="newer"):
        ReplyCache(cache)
