"""Keeping Python's garbage collector from walking millions of long-lived objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual, *older = gc.get_threshold()
    # Zero means that the caller has switched collection off; a high value, that another run is under way.
    if not 0 < usual < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *older)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)
