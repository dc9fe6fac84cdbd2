import shutil
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest

import populator
from populator.knowledge.adding import add_to
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.ontology.model import Ontology
from populator.search.indexing import index_documents
from populator.text.documents import Document
from populator.web.options import Options
from populator.web.server import Server
from tests.web.samples import HOSTILE, SENTENCES, TASK


@pytest.fixture(scope="session")
def finished_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    pages = [Document(text, f"Page {n}", f"https://example.com/{n}") for n, text in enumerate(SENTENCES)]
    index_documents(pages, folder / "index")
    (folder / "capitals.yaml").write_text(TASK, encoding="utf-8")
    places = {"search": f"local:{folder / 'index'}", "cache": folder / "cache", "out": folder / "kb.db"}
    path = populator.populate(folder / "capitals.yaml", method="classic", **places).path
    passage = Evidence(
        f"{HOSTILE} is here.", (0, len(HOSTILE)), None, HOSTILE, "javascript:alert(1)", HOSTILE
    )
    fact = Candidate(HOSTILE, "type", "City", 0.99, 1), Grounds({HOSTILE: 1}, {}, (passage,), (HOSTILE,))
    add_to(path, "rules", Ontology({}), [fact])
    return path


@pytest.fixture
def kb(finished_run, tmp_path):
    return populator.open(shutil.copy(finished_run, tmp_path))


@contextmanager
def serving(knowledge, **options):
    server = Server(knowledge, Options(**options), "127.0.0.1", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    origin = server.address.rpartition("/")[0]
    try:
        with httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=60) as client:
            client.finish_job = lambda: finish_job(client)
            yield client
    finally:
        server.stop()
        thread.join()


def finish_job(client):
    while 'data-state="running"' in (text := client.get("/job").text):
        time.sleep(0.05)
    return text


@pytest.fixture
def serve(kb):
    """Start a workbench on `kb` with some options, and return a client that acts as its own pages do."""
    with ExitStack() as servers:
        yield lambda **options: servers.enter_context(serving(kb, **options))
