import os
import uuid
from contextlib import ExitStack, closing

import httpx
import pytest

from benchmarks.search.loopback import Server
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from populator.search.registry import open_engine
from tests.search.corpus import DOCUMENTS
from tests.search.stand_ins import KEY


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    """Hide the developer's own keys and limits."""
    for name in ("ATTEMPTS", "TIMEOUT", "CONTACT"):
        monkeypatch.delenv(f"POPULATOR_{name}", raising=False)
    for name in ("USER", "PASSWORD", "API_KEY"):
        monkeypatch.delenv(f"OPENSEARCH_{name}", raising=False)
    monkeypatch.setenv("POPULATOR_RATE", "inf")
    monkeypatch.setenv("BRAVE_API_KEY", KEY)
    monkeypatch.setenv("SERPER_API_KEY", KEY)


@pytest.fixture(scope="session")
def local_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    index_documents(DOCUMENTS, folder)
    return folder


@pytest.fixture(scope="session")
def local(local_folder):
    return LocalEngine(local_folder)


@pytest.fixture
def resources():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(resources):
    """Start a loopback server with a function, or with responses of which the last repeats."""

    def start(*answers):
        def respond(request):
            server.requests.append(request)
            answer = answers[min(len(server.requests), len(answers)) - 1]
            return answer(request) if callable(answer) else answer

        server = Server(respond)
        server.requests = []
        return resources.enter_context(server)

    return start


@pytest.fixture
def connect(resources):
    return lambda spec: resources.enter_context(closing(open_engine(spec)))


@pytest.fixture
def pauses(monkeypatch):
    """Run the retries' clock without waiting, and list the pauses."""
    from types import SimpleNamespace

    from populator.search.remote import pacing

    slept = []
    monkeypatch.setattr(pacing.Pacer, "sleep", lambda _, seconds: slept.append(seconds))
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: sum(slept)))
    return slept


def _address_of(service):
    variable = f"POPULATOR_TEST_{service.upper()}"
    return os.environ.get(variable) or pytest.skip(
        f"no {service} at {variable}; .ci/with-services starts one"
    )


@pytest.fixture(scope="session")
def mediawiki_api():
    return _address_of("MediaWiki")


@pytest.fixture(scope="session")
def cluster():
    """A client of the real OpenSearch. `new_name()` gives an index name that is cleaned up afterwards."""
    prefix = f"test-{uuid.uuid4().hex[:8]}"
    with httpx.Client(base_url=_address_of("OpenSearch"), timeout=120) as client:
        client.new_name = lambda: f"{prefix}-{uuid.uuid4().hex[:8]}"
        client.spec = lambda name: f"opensearch:{client.base_url.join(name)}"
        yield client
        client.delete(f"/{prefix}-*")
