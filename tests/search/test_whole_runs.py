"""Runs through a web-like engine that fails, disappears, or sees its client killed."""

import random
import signal
import subprocess
import sys
import threading
from collections import Counter

import pytest

from benchmarks.search.loopback import Response, Server, searxng, unreliable
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from tests.search import stand_ins
from tests.search.corpus import COUNTRIES, TASK, atlas


@pytest.fixture(scope="module")
def atlas_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlas")
    index_documents(atlas(), folder)
    return folder


@pytest.fixture
def web(atlas_folder):
    return searxng(LocalEngine(atlas_folder))


@pytest.fixture
def command(tmp_path):
    (tmp_path / "task.yaml").write_text(TASK)

    def arguments(name, spec, *options):
        places = "--out", tmp_path / f"{name}.db", "--cache", tmp_path / "cache"
        return ["run", tmp_path / "task.yaml", "--search", spec, "--budget", "120", *places, *options]

    return arguments


@pytest.fixture
def facts(cli, command, tmp_path):
    """Finish a run and return all its candidates, as exported."""

    def run(name, spec, *options):
        result = cli(*command(name, spec, *options))
        assert result.code == 0, result.err
        return cli("export", tmp_path / f"{name}.db", "--format", "csv", "--all").out

    return run


def accepted(export):
    return {line.split(",")[0] for line in export.splitlines()[1:] if ",accepted" in line}


@pytest.mark.parametrize("method", ["coupled", "classic"])
def test_a_run_without_counts_finds_facts_and_replays_offline(web, facts, method):
    with Server(web) as server:
        online = facts("online", f"searxng:{server.url}", "--method", method, "--concurrency", "8")
    assert set(COUNTRIES[:5]) < accepted(online) <= set(COUNTRIES)
    assert facts("offline", f"searxng:{server.url}", "--method", method, "--offline") == online


def test_a_run_takes_counts_from_a_second_engine(serve, web, facts, atlas_folder):
    found = facts("run", f"searxng:{serve(web).url}", "--counts", f"local:{atlas_folder}")
    assert set(COUNTRIES[:5]) < accepted(found) <= set(COUNTRIES)


def test_an_outage_stops_a_run_with_the_cause_and_it_resumes(serve, web, facts, cli, command, pauses):
    server = serve(*[web] * 12, Response(b"Down for repairs", 503))
    stopped = cli(*command("run", f"searxng:{server.url}"))
    assert stopped.code == 1
    assert "HTTP 503: Down for repairs" in stopped.err
    server.respond = web
    assert facts("run", f"searxng:{server.url}") == facts("calm", f"searxng:{serve(web).url}")


def test_failures_and_kills_change_no_fact_and_repeat_no_finished_request(serve, web, facts, command):
    calm_server = serve(web)
    calm = facts("calm", f"searxng:{calm_server.url}")
    total = len(calm_server.requests)
    fatal = set(random.Random(1).sample(range(1, total), 3))
    served = Counter()

    def respond(request):
        # The client asks one at a time, so by now it has stored every reply that it was sent.
        if len(served) in fatal:
            fatal.remove(len(served))
            process.kill()
            process.wait()
        else:
            served[request.fields["q"], request.fields["pageno"]] += 1
        return web(request)

    spec = f"searxng:{serve(unreliable(respond, failures=0.1)).url}"
    statuses = []
    for _ in range(4):
        arguments = command("stormy", spec, "--concurrency", "1")
        process = subprocess.Popen([sys.executable, "-m", "populator", *arguments], stdout=subprocess.DEVNULL)
        statuses.append(process.wait(120))
    assert statuses == [-signal.SIGKILL] * 3 + [0]
    assert facts("stormy", spec) == calm
    assert served.total() == len(served) == total


def test_ctrl_c_does_not_sit_out_a_long_pause(serve, web, command):
    def throttle(_):
        throttled.set()
        return Response(b"", 429, {"Retry-After": "280"})

    def heed_ctrl_c():  # a background job inherits an ignored SIGINT
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    throttled = threading.Event()
    arguments = command("run", f"searxng:{serve(web, web, throttle).url}")
    with subprocess.Popen(
        [sys.executable, "-m", "populator", *arguments], stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as process:
        assert throttled.wait(60)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode


def test_a_paid_run_shows_its_budget_first_and_keeps_no_key(serve, atlas_folder, cli, command, tmp_path):
    result = cli(*command("paid", f"serper:{serve(stand_ins.serper(LocalEngine(atlas_folder))).url}"))
    assert result.err.index("The budget is 120 requests") < result.err.index("Round 1")
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert stand_ins.KEY not in result.out + result.err + written.decode(errors="ignore")
