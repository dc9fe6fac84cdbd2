import pytest

from benchmarks.search.loopback import Response, Server
from populator.errors import InputError
from populator.web.guard import MAX_BODY_BYTES
from populator.web.server import token_for
from tests.web.samples import HOSTILE, recipe_page

VERDICT = {"subject": "Accra", "predicate": "capital_of", "object": "Ghana", "verdict": "reject"}
TOKEN = "a-token-for-this-test"


def test_only_names_of_this_machine_are_answered(serve):
    client = serve()
    hosts = [
        "localhost:9",
        "[::1]:9",
        "127.0.0.1",
        "site.test",
        "localhost.site.test",
        "localhost:9@site.test",
    ]
    statuses = [client.get("/facts", headers={"Host": host}).status_code for host in hosts]
    assert statuses == [200, 200, 200, 403, 403, 403]


def test_other_sites_can_neither_write_nor_read(serve, kb):
    client = serve()
    own = client.headers.pop("Origin")
    actions = "/judge /undo /rename /continue /query /add/site".split()
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://site.test"}, {"Origin": own + "0"}):
        assert {client.post(path, data=VERDICT, headers=origin).status_code for path in actions} == {403}
    assert kb.status().verdicts == 0
    embedded = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
    assert client.get("/export?format=csv", headers=embedded).status_code == 403
    assert client.post("/judge", data=VERDICT, headers={"Origin": own}).status_code == 303
    assert kb.status().verdicts == 1


def test_an_address_beyond_loopback_gets_a_token():
    assert token_for("127.0.0.1", None) is None
    assert all(len(token_for(host, None)) >= 32 for host in ("0.0.0.0", "::", "", "server.test"))
    with pytest.raises(InputError, match="at least 16"):
        token_for("0.0.0.0", "short")


def test_with_a_token_nothing_is_answered_without_it(serve):
    client = serve(token=TOKEN)
    for path in ("/", "/static/base.css", "/export?format=csv", "/?token=wrong", "/?token=é"):
        assert client.get(path).status_code == 401
    assert client.post("/undo").status_code == 401
    signing_in = client.get("/", params={"token": TOKEN})
    assert "httponly" in signing_in.headers["Set-Cookie"].lower() and signing_in.headers["Location"] == "/"
    assert client.get("/").status_code == 200
    assert client.post("/undo", headers={"Origin": "http://site.test"}).status_code == 403


def test_stored_text_stays_text_and_links_only_to_the_web(serve):
    client = serve()
    fact = {"subject": HOSTILE, "predicate": "type", "object": "City"}
    pages = [
        client.get("/facts"),
        client.get("/fact", params=fact),
        client.get("/facts", params={"target": HOSTILE}),
        client.get("/query", params={"name": "img"}),
        client.post("/query", data={"sparql": "SELECT * { ?s rdfs:label ?name }"}),
        client.post("/judge", data=fact | {"verdict": "accept", "note": HOSTILE}, follow_redirects=True),
        client.get("/review"),
    ]
    for page in pages:
        assert "&lt;img src=x" in page.text and "<img src=x" not in page.text
        assert 'href="javascript' not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("referrer", ["http://site.test/away", "http://localhost//site.test", "/\\site.test"])
def test_an_action_never_leads_to_another_site(serve, referrer):
    assert serve().post("/undo", headers={"Referer": referrer}).headers["Location"] in ("/", "/away")


def test_uploads_are_limited(serve):
    client = serve()
    assert client.post("/add/files", files={"files": bytes(MAX_BODY_BYTES)}).status_code == 413
    assert client.post("/add/files", content=iter([b"no stated length"])).status_code == 411


def test_a_private_address_is_not_fetched(serve):
    asked = []
    with Server(lambda request: asked.append(request) or Response(recipe_page("Soup"))) as site:
        client = serve()
        client.post("/add/site", data={"address": site.url})
        assert "private network" in client.finish_job()
    assert asked == []


def test_a_slow_query_is_stopped_and_the_next_one_works(serve):
    client = serve(query_seconds=0.5)
    endless = "SELECT (count(*) AS ?n) {" + " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(8)) + "}"
    assert "stopped after 0.5 seconds" in client.post("/query", data={"sparql": endless}).text
    assert "<td>True" in client.post("/query", data={"sparql": "ASK { :Lima :capital_of :Peru }"}).text
