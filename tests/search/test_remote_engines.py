"""What is particular to each service. Hosted ones are opened here but never called."""

import pytest

from benchmarks.search.loopback import Response
from populator.errors import InputError, SearchError
from populator.search.engine import Query, Reply, Snippet
from populator.search.registry import open_engine
from tests.search import stand_ins

QUERY = Query(("such as",))


def wiki_reply(snippets, **search_info):
    hits = [{"title": "Peru", "pageid": n, "snippet": text} for n, text in enumerate(snippets)]
    return Response({"query": {"searchinfo": search_info, "search": hits}})


def searxng_reply(*texts, **more):
    return Response({"results": [{"url": "https://example.org", "content": text} for text in texts], **more})


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("wikipdia", "Did you mean 'wikipedia'"),
        ("local", "local:DIR"),
        ("searxng", "needs an http or https address"),
        ("searxng:localhost:8888", "needs an http or https address"),
        ("searxng:http://127.0.0.1:99999", "needs an http or https address"),
        ("mediawiki:http://127.0.0.1/api.php?key=hunter2", "Leave out"),
        ("opensearch:http://admin:hunter2@127.0.0.1/index", "OPENSEARCH_PASSWORD"),
        ("opensearch:http://127.0.0.1", "index's name"),
        ("opensearch:http://127.0.0.1/logs-*", "index's name"),
        ("opensearch:http://127.0.0.1/_all", "index's name"),
        ("opensearch:http://127.0.0.1/docs?feld=body", "Did you mean 'field'"),
        ("wikipedia:example.org/", "language's code"),
    ],
)
def test_a_wrong_name_is_explained_without_repeating_secrets(spec, message):
    with pytest.raises(InputError, match=message) as caught:
        open_engine(spec)
    assert "hunter2" not in str(caught.value)


def test_a_plug_in_registers_an_engine(tmp_path, monkeypatch):
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text(
        "[populator.engines]\nmine = my_engine:open_it\n"
    )
    (tmp_path / "my_engine.py").write_text("def open_it(argument): return f'opened {argument}'")
    monkeypatch.syspath_prepend(tmp_path)
    assert open_engine("mine:shelf") == "opened shelf"


@pytest.mark.parametrize("name", ["brave", "serper"])
def test_a_missing_garbled_or_wrong_key_is_named(name, monkeypatch, serve, connect, local):
    variable = f"{name.upper()}_API_KEY"
    spec = f"{name}:{serve(getattr(stand_ins, name)(local)).url}"
    for key, error in [("", InputError), ("hunter2\nx", InputError), ("hunter2", SearchError)]:
        monkeypatch.setenv(variable, key)
        with pytest.raises(error, match=variable) as caught:
            connect(spec).search(QUERY)
        assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "spec", ["wikipedia", "wikipedia:simple", "mediawiki:https://en.wiktionary.org/w/api.php"]
)
def test_wikimedia_needs_a_contact_and_gets_one_request_at_a_time(spec, monkeypatch, connect):
    with pytest.raises(InputError, match="export POPULATOR_CONTACT="):
        open_engine(spec)
    monkeypatch.setenv("POPULATOR_CONTACT", "operator@example.org")
    assert connect(spec).capabilities.concurrency == 1


def test_a_wiki_is_told_the_contact_and_asked_for_text(serve, connect, monkeypatch):
    monkeypatch.setenv("POPULATOR_CONTACT", "operator@example.org")
    server = serve(wiki_reply(["Town, <span class='searchmatch'>such as</span> Blue Har"], totalhits=1))
    reply = connect(f"mediawiki:{server.url}/w/api.php").search(QUERY)
    assert reply.snippets == (
        Snippet("… Town, such as Blue Har …", "Peru", f"{server.url}/w/index.php?curid=0"),
    )
    assert " (operator@example.org) httpx/" in server.requests[0].headers["User-Agent"]
    assert server.requests[0].fields["srwhat"] == "text"


@pytest.mark.parametrize(
    "failure",
    [
        Response({"error": {"code": "maxlag", "info": "Waiting"}}, 200, {"Retry-After": "5"}),
        Response({"error": {"code": "cirrussearch-too-busy-error"}}),
        Response(
            {**wiki_reply([], totalhits=0).body, "warnings": {"search": {"warnings": "The search timed out"}}}
        ),
    ],
)
def test_a_busy_wiki_is_asked_again(serve, connect, pauses, failure):
    server = serve(failure, wiki_reply(["Peru, such as it is."], totalhits=7))
    assert connect(f"mediawiki:{server.url}").search(QUERY).count == 7
    assert (sum(pauses) >= 5) == bool(failure.headers)


def test_a_snippet_of_raw_markup_is_replaced_by_the_pages_sentence(serve, connect):
    source = "Intro.\n\nIt has [[city|cities]] such as '''[[Lima]]'''.<ref>Atlas</ref> More."
    pages = [{"pageid": 0, "revisions": [{"slots": {"main": {"content": source}}}]}]
    server = serve(wiki_reply(["ty|cities]] such as '''[[Li"]), Response({"query": {"pages": pages}}))
    (snippet,) = connect(f"mediawiki:{server.url}").search(QUERY).snippets
    assert snippet.text == "It has cities such as Lima."


@pytest.mark.parametrize("search_info", [{}, {"totalhits": 0}])
def test_a_count_that_is_missing_or_below_the_results_is_unknown(serve, connect, search_info):
    server = serve(wiki_reply([f"Peru, such as {n}." for n in range(10)], **search_info))
    reply = connect(f"mediawiki:{server.url}").search(QUERY)
    assert (len(reply.snippets), reply.count) == (10, None)


@pytest.mark.parametrize("name", ["searxng", "brave", "serper", "mediawiki", "infinigram"])
@pytest.mark.parametrize("body", [b"<html>Blocked</html>", {"error": {"code": "no"}}, {}, [], None], ids=repr)
def test_a_block_page_or_error_with_status_200_is_never_zero_hits(serve, connect, pauses, name, body):
    with pytest.raises(SearchError):
        connect(f"{name}:{serve(Response(body)).url}/x").search(QUERY)


def test_loose_matches_are_dropped_and_a_page_of_them_is_the_last(serve, connect):
    loose = ["As such, no."] * 9
    server = serve(searxng_reply("Cities such as Lima.", *loose), searxng_reply(*loose))
    engine = connect(f"searxng:{server.url}/search")
    assert engine.search(QUERY) == Reply(
        (Snippet("Cities such as Lima.", "", "https://example.org"),), None, True
    )
    assert engine.search(QUERY._replace(page=1)) == Reply()
    assert server.requests[0].path == "/search"


def test_searxng_finding_nothing_while_its_engines_fail_is_a_failure(serve, connect, pauses):
    server = serve(searxng_reply(unresponsive_engines=[["google", "CAPTCHA"]], number_of_results=0))
    with pytest.raises(SearchError, match="google: CAPTCHA"):
        connect(f"searxng:{server.url}").search(QUERY)


def test_searxng_without_json_says_how_to_turn_it_on(serve, connect):
    with pytest.raises(SearchError, match=r"search\.formats"):
        connect(f"searxng:{serve(Response(b'', 403)).url}").search(QUERY)


def test_brave_gives_its_extra_snippets(serve, connect):
    hit = {"url": "u", "title": "t", "description": "One such as A.", "extra_snippets": ["Two such as B."]}
    server = serve(Response({"query": {}, "web": {"results": [hit]}}))
    assert len(connect(f"brave:{server.url}").search(QUERY).snippets) == 2
    assert server.requests[0].fields["spellcheck"] == "false"


def test_a_sampled_zero_from_infinigram_is_unknown(serve, connect):
    engine = connect(f"infinigram:{serve(Response({'count': 0, 'approx': True})).url}/index")
    assert engine.search(Query(("the", "of"), count_only=True)).count is None


def test_infinigram_samples_across_the_ranks_and_marks_its_window(serve, connect):
    document = {"doc_ix": 3, "doc_len": 900, "disp_len": 100, "metadata": ""}
    spans = [["ities", None], ["such as", "0"], ["Lima, Qui", None]]
    server = serve(
        Response({"cnt": 1000, "segment_by_shard": [[0, 1000]]}), Response({**document, "spans": spans})
    )
    reply = connect(f"infinigram:{server.url}/index").search(QUERY)
    assert reply == Reply((Snippet("… ities such as Lima, Qui …", "", "infinigram:3"),), 1000, True)
    assert len({request.fields["rank"] // 100 for request in server.requests[1:]}) >= 8
