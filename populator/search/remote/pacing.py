"""When the next call to a service may start."""

import threading
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from populator.errors import SearchError


class Pacer:
    """Spaces out the calls of all threads, and holds them all back when the service asks for a pause."""

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next_start = 0.0
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def wait_for_turn(self) -> None:
        while delay := self._claim_turn():
            self.sleep(delay)

    def hold(self, seconds: float) -> None:
        with self._lock:
            self._next_start = max(self._next_start, time.monotonic() + seconds)

    def sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise SearchError("The search was stopped.")

    def stop(self) -> None:
        """End every wait, now and from now on."""
        self._stopped.set()

    def _claim_turn(self) -> float:
        """Take the turn and return 0, or return how long it is until the next one."""
        with self._lock:
            now = time.monotonic()
            if now < self._next_start:
                return self._next_start - now
            self._next_start = now + self._interval
            return 0


def retry_after(header: str | None) -> float:
    """Return the seconds that a Retry-After header asks for, as a number or a date; 0 if it says nothing."""
    try:
        return max(0.0, float(header or 0))
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(header or "")
    except ValueError:
        return 0
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
