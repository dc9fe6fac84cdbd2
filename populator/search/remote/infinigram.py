"""infini-gram: exact, case-sensitive counts of occurrences in trillions of tokens of web text."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any, TypeVar

from populator.search.engine import Capabilities, Query, Reply, Snippet
from populator.search.remote.configuration import plain_address
from populator.search.remote.engine import RemoteEngine
from populator.search.remote.http import Policy, RefusalError, Service
from populator.search.remote.snippets import printable, with_cuts

T = TypeVar("T")

_ADDRESS = "https://api.infini-gram.io/"
_DEFAULT_INDEX = "v4_dclm-baseline_llama"
_HOSTED = Policy("infini-gram", per_second=2, first_pause=1, throttles_with=frozenset({403}))
_PAGE_SIZE = 10
_MAX_PHRASES = 4
# The service takes 500 tokens, and a token is at least a byte.
_MAX_BYTES = 480
_TOKENS_APART = 30
_TOKENS_SHOWN = 100
_BEFORE_OPERATOR = re.compile(r" (?=(?:AND|OR)(?: |$))")
_OPERATOR = re.compile(r"\b(?:AND|OR)\b")
_NOTICE = (
    "infini-gram is case-sensitive, and a page of 10 snippets takes 11 calls at 2 a second. "
    "It is quickest as the second engine: --counts infinigram."
)


class InfinigramEngine(RemoteEngine):
    def __init__(self, argument: str = "") -> None:
        """`argument` is an index's name, or URL/INDEX for a server of one's own."""
        address, _, index = argument.rpartition("/")
        url = plain_address(f"{address}/" if address else _ADDRESS, "infinigram:http://localhost:5000/INDEX")
        self._index = index or _DEFAULT_INDEX
        self.capabilities = Capabilities(page_size=_PAGE_SIZE, concurrency=2, notice=_NOTICE)
        self.fingerprint = f"infinigram:1:{url}{self._index}"
        self.description = f"infini-gram's index {self._index}"
        self._service = Service(url, _HOSTED if url == _ADDRESS else Policy(_HOSTED.name))

    def _fetch(self, query: Query) -> Reply:
        if len(query.phrases) > _MAX_PHRASES or len(" ".join(query.phrases).encode()) > _MAX_BYTES:
            return Reply()
        literal = self._literal(query.phrases)
        is_single = len(query.phrases) == 1
        nearness = {} if is_single else {"max_diff_tokens": _TOKENS_APART}
        if query.count_only:
            return Reply(count=self._ask("count", lambda body: _count(body, "count"), **literal, **nearness))
        count, shards = self._ask("find" if is_single else "find_cnf", _read_places, **literal, **nearness)
        key = "rank" if is_single else "ptr"
        snippets = [
            self._ask(
                f"get_doc_by_{key}", _snippet, **literal, **{key: at}, s=shard, max_disp_len=_TOKENS_SHOWN
            )
            for shard, at in _spread(shards, query.page)
        ]
        return Reply(tuple(snippets), count, sum(map(len, shards)) > (query.page + 1) * _PAGE_SIZE)

    def _literal(self, phrases: tuple[str, ...]) -> dict[str, Any]:
        """Write the query. AND and OR cannot be escaped in text, so phrases with them go as token ids."""
        phrases = tuple(" ".join(phrase.split()) for phrase in phrases)
        if not any(map(_OPERATOR.search, phrases)):
            return {"query": " AND ".join(phrases)}
        token_ids = [self._token_ids(phrase) for phrase in phrases]
        return {"query_ids": token_ids[0] if len(phrases) == 1 else [[ids] for ids in token_ids]}

    def _token_ids(self, phrase: str) -> list[int]:
        pieces = _BEFORE_OPERATOR.split(phrase)
        return [id for piece in pieces for id in self._ask("count", itemgetter("token_ids"), query=piece)]

    def _ask(self, query_type: str, read: Callable[[Any], T], **fields: Any) -> T:
        def read_unless_error(body: Any) -> T:
            if "error" in body:
                raise RefusalError(f"reports an error: {body['error']}")
            return read(body)

        request = {"index": self._index, "query_type": query_type, **fields}
        return self._service.call("POST", read_unless_error, json=request)


def _count(body: Any, key: str) -> int | None:
    # A sampled search can miss every match.
    return None if body.get("approx") and not body[key] else int(body[key])


def _read_places(body: Any) -> tuple[int | None, list[Sequence[int]]]:
    """Return the count, and where the matches are in each shard."""
    if "ptrs_by_shard" in body:
        return _count(body, "cnt"), body["ptrs_by_shard"]
    return _count(body, "cnt"), [range(low, high) for low, high in body["segment_by_shard"]]


def _spread(shards: list[Sequence[int]], page: int) -> Iterator[tuple[int, int]]:
    """Yield a page of places. Neighbours share the words that follow, so visit each once in long strides."""
    total = sum(map(len, shards))
    stride = int(total * 0.618) or 1
    while math.gcd(stride, total) > 1:
        stride += 1
    for turn in range(page * _PAGE_SIZE, min(total, (page + 1) * _PAGE_SIZE)):
        number, shard = turn * stride % total, 0
        while number >= len(shards[shard]):
            number -= len(shards[shard])
            shard += 1
        yield shard, shards[shard][number]


def _snippet(body: Any) -> Snippet:
    if body.get("blocked"):
        return Snippet("")
    text = ""
    for span, _ in body["spans"]:
        # Spans are decoded one by one, which loses the space in front of each.
        needs_space = text and not text[-1].isspace() and (span[:1].isalnum() or span[:1] == "(")
        text += f" {span}" if needs_space else span
    is_part = body["disp_len"] < body["doc_len"]
    metadata = None
    with suppress(ValueError, TypeError):
        metadata = json.loads(body.get("metadata"))
    text = with_cuts(printable(text).strip(), start=is_part, end=is_part)
    return Snippet(text, _find(metadata, "title"), _find(metadata, "url") or f"infinigram:{body['doc_ix']}")


def _find(metadata: object, key: str) -> str:
    """Look for a field at any depth, since each index nests its metadata differently."""
    if not isinstance(metadata, dict):
        return ""
    if isinstance(value := metadata.get(key), str):
        return printable(value)
    return next(filter(None, (_find(inner, key) for inner in metadata.values())), "")
