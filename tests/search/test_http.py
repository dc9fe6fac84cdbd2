import gzip
import logging
import math
import shutil
import ssl
import subprocess
import threading
import traceback
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from benchmarks.search.loopback import FAILURES, RESET, Response, Server
from populator.errors import InputError, SearchError
from populator.search.remote import http
from populator.search.remote.http import Policy, Service
from populator.search.remote.pacing import retry_after

FINE = Response({"results": 1})


def call(url, policy=Policy("The service"), **options):  # noqa: B008
    service = Service(httpx.URL(url), policy, **options)
    try:
        return service.call("GET", lambda body: body["results"])
    finally:
        service.close()


@pytest.mark.parametrize("failure", FAILURES, ids=lambda failure: str(failure.status))
def test_a_passing_failure_is_retried_with_growing_pauses(serve, pauses, failure):
    assert call(serve(failure, failure, failure, FINE).url) == 1
    assert 0.25 <= pauses[0] < pauses[1] < pauses[2] < 1.2


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Response(b"<h1>Slow down</h1>", 429), "HTTP 429: Slow down"),
        (Response(b"", 202), "HTTP 202"),
        (
            Response(b"<style>p{}</style><p>Are you a robot?\x1b[2J"),
            r"other than results: Are you a robot\?\[2J",
        ),
        (Response(b"[" * 100_000), "other than results"),
        (RESET, "cannot be reached"),
    ],
)
def test_a_lasting_failure_stops_with_its_cause(serve, pauses, failure, cause):
    server = serve(failure)
    with pytest.raises(SearchError, match=f"The service .*{cause}.*after 7 attempts"):
        call(server.url)
    assert len(server.requests) == 7


def test_a_time_out_is_retried(serve, pauses, monkeypatch):
    monkeypatch.setenv("POPULATOR_TIMEOUT", "0.2")
    answered = threading.Event()
    server = serve(lambda _: answered.wait(30) and RESET, FINE)
    assert call(server.url) == 1
    answered.set()
    assert len(server.requests) >= 2


def test_retry_after_is_honoured(serve, pauses):
    assert call(serve(Response(b"", 429, {"Retry-After": "39"}), FINE).url) == 1
    assert sum(pauses) == pytest.approx(39)


def test_a_pause_of_hours_stops_at_once(serve, pauses):
    with pytest.raises(SearchError, match="pause of 120 minutes"):
        call(serve(Response(b"", 429, {"Retry-After": "7200"})).url)
    assert not pauses


def test_retry_after_may_be_a_date_or_nonsense():
    in_a_minute = format_datetime(datetime.now(UTC) + timedelta(minutes=1), usegmt=True)
    assert 30 < retry_after(in_a_minute) <= 60
    assert [retry_after(text) for text in (None, "soon", "-1", "nan", "Mon, 01 Jan 2001 00:00:00 GMT")] == [
        0
    ] * 5


@pytest.mark.parametrize(("per_second", "waited"), [(2, 2.0), (math.inf, 0)])
def test_calls_keep_to_the_rate(serve, pauses, monkeypatch, per_second, waited):
    monkeypatch.delenv("POPULATOR_RATE")
    service = Service(httpx.URL(serve(FINE).url), Policy("The service", per_second))
    for _ in range(5):
        service.call("GET", dict)
    service.close()
    assert sum(pauses) == waited


def test_a_refusal_is_not_retried_and_comes_with_advice(serve):
    server = serve(Response(b"No.", 403))
    with pytest.raises(SearchError, match=r"HTTP 403: No\. Check the key\.$"):
        call(server.url, Policy("The service", advice={403: "Check the key"}))
    assert len(server.requests) == 1


def test_a_redirect_is_not_followed(serve):
    elsewhere = serve(FINE)
    with pytest.raises(SearchError, match=f"redirects to {elsewhere.url}"):
        call(serve(Response(b"", 302, {"Location": elsewhere.url})).url)
    assert not elsewhere.requests


def test_reply_size_is_capped_after_decompression(serve, monkeypatch):
    monkeypatch.setattr(http, "MAX_REPLY_BYTES", 2**20)
    with pytest.raises(SearchError, match="more than 1 MB"):
        call(serve(Response(gzip.compress(b" " * 2**21), 200, {"Content-Encoding": "gzip"})).url)


def test_an_echoed_key_reaches_no_message_or_log(serve, pauses, caplog):
    key = "hunter2-hunter2"
    caplog.set_level(logging.DEBUG)
    with pytest.raises(SearchError, match=r"bad key \[hidden\]") as caught:
        call(serve(Response(f"bad key {key}".encode(), 503)).url, headers={"Key": key}, secrets=(key,))
    assert "Trying again" in caplog.text
    assert key not in caplog.text + "".join(traceback.format_exception(caught.value))


def test_credentials_need_encryption_beyond_this_machine():
    with pytest.raises(InputError, match="unencrypted"):
        Service(httpx.URL("http://cluster.invalid"), Policy("The service"), secrets=("key",))


@pytest.mark.parametrize("value", ["soon", "0", "-1", "nan"])
def test_a_bad_limit_is_named(serve, monkeypatch, value):
    monkeypatch.setenv("POPULATOR_TIMEOUT", value)
    with pytest.raises(InputError, match="POPULATOR_TIMEOUT must be a number above 0"):
        call(serve(FINE).url)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_tls_is_verified_and_a_private_authority_can_be_named(tmp_path, monkeypatch):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -days 1 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    server = Server(lambda _: FINE)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with server:
        url = server.url.replace("http", "https")
        with pytest.raises(SearchError, match=r"cannot be verified.*SSL_CERT_FILE"):
            call(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
        assert call(url) == 1
