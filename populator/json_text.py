"""To and from JSON."""

import hashlib
from typing import Any

import orjson


def to_json(value: object) -> str:
    """A named tuple is written as a list."""
    return orjson.dumps(value, default=tuple, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def digest_of(value: object) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()


def with_tuples(value: Any) -> Any:
    """Turn the lists that JSON gives back into the tuples that they were."""
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value
