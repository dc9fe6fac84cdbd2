"""Serve a local index on loopback the way the web looks, with SearXNG's protocol.

There are no hit counts, a page has 10 results, and snippets are cut to 160 characters around the match.

    python -m benchmarks.search.loopback INDEX [--port 8888] [--latency SECONDS] [--failures SHARE]
"""

import argparse
import json
import random
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from populator.search.engine import MAX_PAGE_SIZE, Query, Snippet
from populator.search.local import LocalEngine

SNIPPET_LENGTH = 160
PAGE_SIZE = 10


class Request(NamedTuple):
    path: str
    fields: dict[str, Any]
    """From the query string and a JSON body."""
    headers: Message


class Response(NamedTuple):
    body: Any
    """Bytes, or a value to send as JSON."""
    status: int = 200
    headers: dict[str, str] | None = None


RESET = Response(b"", status=0)
FAILURES = [
    Response(b"<h1>Too many requests</h1>", 429),
    Response(b"", 429, {"Retry-After": "0"}),
    Response(b"", 202),
    Response(b"Service unavailable", 503),
    Response(b"<html><title>Are you a robot?</title></html>"),
    Response({"error": "search error"}),
    Response(b'{"results": [{"url": "cut of'),
    RESET,
]

Responder = Callable[[Request], Response]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        fields: dict[str, Any] = dict(parse_qsl(url.query, keep_blank_values=True))
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get("Content-Type") == "application/json":
            fields |= json.loads(content)
        response = self.server.respond(Request(url.path, fields, self.headers))
        if response is RESET:
            self.close_connection = True
            return
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {"Content-Length": str(len(body)), **(response.headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_DELETE = do_GET  # noqa: N815

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Answers with a function, in the background while used as a context manager."""

    request_queue_size = 128

    def __init__(self, respond: Responder, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.respond = respond
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


def unreliable(respond: Responder, latency: float = 0, failures: float = 0) -> Responder:
    """Delay every reply, and fail a share of the requests in mixed ways."""
    chance = random.Random(0)

    def respond_unreliably(request: Request) -> Response:
        time.sleep(latency)
        return chance.choice(FAILURES) if chance.random() < failures else respond(request)

    return respond_unreliably


def web_results(engine: LocalEngine, text: str, start: int, size: int) -> tuple[list[Snippet], int]:
    """Return cut snippets for a query of quoted phrases, and how many there are in all."""
    phrases = tuple(re.findall(r'"([^"]*)"', text))
    page, offset = divmod(start, MAX_PAGE_SIZE)
    reply = engine.search(Query(phrases, page))
    hits = reply.snippets[offset : offset + size]
    return [hit._replace(text=cut(hit.text, phrases)) for hit in hits], reply.count or 0


def cut(text: str, phrases: tuple[str, ...]) -> str:
    """Keep the whole words in a window around the matches, or around the first if they lie far apart."""
    if len(text) <= SNIPPET_LENGTH:
        return text
    patterns = (r"\W+".join(re.findall(r"\w+", phrase)) for phrase in phrases)
    spans = [found.span() for pattern in patterns if (found := re.search(rf"(?i)\b{pattern}\b", text))] or [
        (0, 0)
    ]
    first, last = min(spans)[0], max(end for _, end in spans)
    if last - first > SNIPPET_LENGTH:
        first, last = spans[0]
    start = max(0, min((first + last - SNIPPET_LENGTH) // 2, len(text) - SNIPPET_LENGTH))
    end = start + SNIPPET_LENGTH
    kept = text[start:end]
    if start:
        kept = "... " + (kept if text[start - 1] == " " else kept.partition(" ")[2])
    if end < len(text):
        kept = (kept if text[end] == " " else kept.rpartition(" ")[0]) + " ..."
    return kept


def searxng(engine: LocalEngine) -> Responder:
    def respond(request: Request) -> Response:
        if request.path != "/search" or request.fields.get("format") != "json":
            return Response(b"<h1>Forbidden</h1>", 403)
        start = (int(request.fields.get("pageno", 1)) - 1) * PAGE_SIZE
        hits, _ = web_results(engine, request.fields["q"], start, PAGE_SIZE)
        results = [{"url": hit.url, "title": hit.title, "content": hit.text} for hit in hits]
        return Response({"query": request.fields["q"], "results": results, "unresponsive_engines": []})

    return respond


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--port", type=int, default=8888)
    parser.add_argument("--latency", type=float, default=0, metavar="SECONDS")
    parser.add_argument("--failures", type=float, default=0, metavar="SHARE")
    options = parser.parse_args()
    respond = unreliable(searxng(LocalEngine(options.index)), options.latency, options.failures)
    server = Server(respond, options.port)
    print(f"--search searxng:{server.url}", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
