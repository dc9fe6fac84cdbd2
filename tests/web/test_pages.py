import html
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

import populator
from populator import fields, rules
from populator.api.exporting import FORMATS
from populator.knowledge.records import Evidence
from populator.knowledge.store import Store
from populator.web.charts import by_round
from tests.web.conftest import serving
from tests.web.samples import recipe_page

PAGES = ["/", "/facts", "/review", "/review?sampled=true", "/patterns", "/query", "/query?name=a", "/add"]


def test_every_page_opens_on_an_empty_knowledge_base(tmp_path):
    with Store(tmp_path / "kb.db", create=True), serving(populator.open(tmp_path / "kb.db")) as client:
        assert {client.get(page).status_code for page in PAGES} == {200}
        client.post("/continue")
        assert "holds no run to continue" in client.finish_job()


def test_every_link_leads_to_a_page(serve):
    client = serve()
    links = {link for page in PAGES for link in re.findall(r'(?:href|src)="(/[^"]*)"', client.get(page).text)}
    assert len(links) > 40
    assert [link for link in links if client.get(html.unescape(link)).status_code != 200] == []


def test_a_bad_address_gets_a_message(serve):
    client = serve()
    for address, message in {
        "/facts?page=x": "page: Input should be a valid integer",
        "/facts?page=99999999999999999999": "There is no page",
        "/facts?sort=size": "unknown order",
        "/facts?target=Citty": "Did you mean 'City'",
        "/fact?subject=a&predicate=b&object=c": "There is no candidate",
        "/recipe?name=Soup": "Soup",
        "/export?format=pdf": "unknown format",
        "/nowhere": "Not Found",
    }.items():
        reply = client.get(address)
        assert reply.status_code in (400, 404) and message in html.unescape(reply.text)


def test_every_format_downloads(serve, kb, tmp_path):
    client = serve()
    for format in FORMATS:
        kb.export(tmp_path / "expected", format)
        reply = client.get("/export", params={"format": format})
        assert reply.content == (tmp_path / "expected").read_bytes()
        assert reply.headers["Content-Disposition"].startswith("attachment")


def test_every_example_query_has_an_answer_and_sees_new_edits(serve, kb):
    client = serve()
    client.post("/add/files", files={"files": ("soup.html", recipe_page("Leek soup"))})
    assert "Read 1 of 1" in client.finish_job()
    examples = re.findall(r'data-example="([^"]*)" ?(data-annotated)?', client.get("/query").text)
    answers = [
        client.post("/query", data={"sparql": html.unescape(text), "annotated": bool(annotated)}).text
        for text, annotated in examples
    ]
    assert len(answers) == 7 and all(re.search(r"<h2>\d+ rows?</h2>", answer) for answer in answers)
    asking = {"sparql": "ASK { :Accra :capital_of :Ghana }", "download": True}
    assert client.post("/query", data=asking).text.split() == ["answer", "True"]
    kb.reject("Accra", "capital_of", "Ghana")
    assert client.post("/query", data=asking).text.split() == ["answer", "False"]


def test_quality_comes_from_gold_or_from_a_random_sample(serve, kb, tmp_path):
    (tmp_path / "gold.csv").write_text("subject,predicate,object\nAccra,capital_of,Ghana\n")
    client = serve(gold=tmp_path / "gold.csv")
    assert (
        f"{kb.evaluate(tmp_path / 'gold.csv').precision:.2f}</b><br>precision" in client.get("/scores").text
    )
    client.post("/review/sample")
    assert "random sample;" not in client.get("/").text
    for fact, *_ in kb.review_queue(99, sampled=True):
        kb.accept(*fact.triple)
    assert "100%</b> precision" in client.get("/").text


def test_files_are_read_by_learned_models(serve, kb, tmp_path):
    speakers = ["Ann Lee", "Bo Chan", "Cy Diaz", "Di Roy", "Ed Fox", "Flo Kay"]
    talks = rules.parse_tagged(f"Talk today.\nWho: <speaker>{name}</speaker>\nAll come." for name in speakers)
    rules.learn(talks).save(tmp_path / "talks.rules")
    birds = "".join(f"{bird},{n + 2}\n" for n, bird in enumerate("wren robin crow lark swift owl".split()))
    (tmp_path / "birds.csv").write_text(f"bird,count\n{birds}")
    fields.learn(tmp_path / "birds.csv").save(tmp_path / "birds.model")
    client = serve(models=(tmp_path / "talks.rules", tmp_path / "birds.model"))
    uploads = {
        1: ("../talk.html", b"<p>Talk today.<p>Who: Gus Orr<p>All come."),
        2: ("notes.txt", b"heron 4"),
    }
    for reader, upload in uploads.items():
        client.post("/add/files", data={"reader": reader}, files={"files": upload})
        assert "Read 1 of 1" in client.finish_job()
    assert kb.fact("Gus Orr", "type", "speaker").grounds.evidence[0].url == "talk.html"
    assert kb.browse(search="heron").total
    batch = [
        ("files", ("a.txt", b"Talk today.\nWho: Hal Poe\nAll come.")),
        ("files", ("b.txt", bytes(range(256)))),
    ]
    client.post("/add/files", data={"reader": 1}, files=batch)
    assert "Read 1 of 2" in client.finish_job()
    assert kb.browse(search="Hal Poe").total
    assert client.post("/add/files", data={"reader": 3}, files={"files": b"x"}).status_code == 400


def test_one_job_runs_at_a_time_and_can_be_stopped(serve):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = serve(allow_private=True)
        client.post("/add/site", data={"address": f"http://127.0.0.1:{silent.getsockname()[1]}/"})
        assert "Wait for the work under way" in client.post("/continue").text
        client.post("/job/stop")
        assert "Stopped." in client.finish_job()


def test_the_command_serves_and_a_verdict_outlasts_a_kill(kb):
    command = [sys.executable, "-m", "populator", "serve", kb.path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            origin = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            verdict = {"subject": "Accra", "predicate": "type", "object": "City", "verdict": "reject"}
            httpx.post(
                f"{origin}/judge", data=verdict, headers={"Origin": origin}, trust_env=False, timeout=60
            )
        finally:
            server.send_signal(signal.SIGKILL)
    assert kb.undo() == "Rejected Accra (City)"


def test_a_port_in_use_is_one_message(cli, kb):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", kb.path, "--port", taken.getsockname()[1])
    assert result.code == 1 and "Try another --port" in result.err


@pytest.mark.parametrize("values", [[0], [1, 3], [731, 5], list(range(0, 10**7, 10**5))])
def test_a_chart_holds_its_points(values):
    chart = by_round(values)
    assert all(chart.levels[-1][0] <= point.y <= chart.levels[0][0] for point in chart.points)


def test_an_excerpt_keeps_the_names():
    text = "word " * 50 + "Lima" + " word" * 50
    pieces = list(Evidence(text, (250, 254)).excerpt(20))
    assert ("Lima", True) in pieces and len("".join(piece for piece, _ in pieces)) < 55
