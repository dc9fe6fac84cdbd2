"""Keeping Python's garbage collector from walking millions of long-lived objects again and again."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def collect_rarely_until_exit() -> None:
    """For a process that is Populator's own. It also skips the last collection, which only delays the end."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """For a long call in the user's process."""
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
