"""The connection to a cluster, and the index that an address names."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import orjson

from populator.errors import InputError, check_known
from populator.search.remote.configuration import header_setting, parse_address
from populator.search.remote.http import Policy, Service

T = TypeVar("T")

FORMAT_VERSION = 1
_EXAMPLE = "opensearch:https://localhost:9200/INDEX"
_OPTIONS = ("field", "title", "url")
_INDEX_NAME = re.compile(r"[^\W_A-Z][^\sA-Z\\/*?\"<>|,#:%]*")
_CREDENTIALS = "Set OPENSEARCH_USER and OPENSEARCH_PASSWORD, or OPENSEARCH_API_KEY"


class Cluster(Service):
    def __init__(self, address: str) -> None:
        url = parse_address(address, _EXAMPLE)
        path, _, self.index = url.path.rstrip("/").rpartition("/")
        if not _INDEX_NAME.fullmatch(self.index):
            raise InputError(f"End the address with one index's name, in lower case, as in {_EXAMPLE}")
        self.options = dict(url.params)
        for option in self.options:
            check_known("option", option, _OPTIONS)
        self.name = f"OpenSearch at {url.netloc.decode()}"
        policy = Policy(self.name, advice={401: _CREDENTIALS, 403: "This user lacks a permission"})
        super().__init__(url.copy_with(path=path, query=None), policy, *_authorization())

    def indexes(self, pattern: str) -> dict[str, dict[str, Any] | None]:
        """Return the indexes behind a name, each with what Populator noted in it, if it loaded it."""

        def read(body: Any) -> dict[str, dict[str, Any] | None]:
            return {name: index["mappings"].get("_meta", {}).get("populator") for name, index in body.items()}

        return self.call("GET", read, f"/{pattern}/_mapping", if_missing={})

    def post_lines(self, path: str, lines: Iterable[object], read: Callable[[Any], T]) -> T:
        content = b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines)
        headers = {"Content-Type": "application/x-ndjson"}
        return self.call("POST", read, path, patience=4, content=content, headers=headers)


def _authorization() -> tuple[dict[str, str], tuple[str, ...]]:
    """Return the headers that identify the user, and the secrets in them."""
    if key := header_setting("OPENSEARCH_API_KEY"):
        return {"Authorization": f"ApiKey {key}"}, (key,)
    user, password = os.environ.get("OPENSEARCH_USER"), os.environ.get("OPENSEARCH_PASSWORD")
    if not (user or password):
        return {}, ()
    if not (user and password):
        raise InputError("Set both OPENSEARCH_USER and OPENSEARCH_PASSWORD, or neither.")
    token = b64encode(f"{user}:{password}".encode()).decode()
    return {"Authorization": f"Basic {token}"}, (token, password)
