"""To and from JSON."""

from typing import Any

import orjson


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def with_tuples(value: Any) -> Any:
    """Turn the lists that JSON gives back into the tuples that they were."""
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value
