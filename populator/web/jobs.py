"""The one long task at a time that writes to the knowledge base: a run, or adding pages."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from populator.errors import InputError, PopulatorError
from populator.processes import Worker

_NOTES_KEPT = 8


class Step(NamedTuple):
    """What a job reports as it goes."""

    text: str
    share: float | None = None


class Job:
    """It works in another process, so pages stay quick and Stop takes effect at once."""

    def __init__(self, title: str, function: Callable[..., str], *arguments: object) -> None:
        self.title = title
        self.state = "running"
        """Later "done", "stopped" or "failed"."""
        self.step = Step("Starting…")
        self.notes: deque[str] = deque(maxlen=_NOTES_KEPT)
        self._is_stopping = False
        self._worker = Worker()
        self._thread = threading.Thread(target=self._work, args=(function, arguments), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._is_stopping = True
        self._worker.kill()
        self._thread.join()

    def _work(self, function: Callable[..., str], arguments: tuple[object, ...]) -> None:
        with self._worker:
            try:
                state, text = "done", self._worker.call(function, *arguments, on_report=self._hear)
            except PopulatorError as error:
                state, text = "failed", str(error)
        if self._is_stopping and state == "failed":
            state, text = "stopped", "Stopped. What was stored until then is kept."
        self.step, self.state = Step(text), state

    def _hear(self, report: Step | str) -> None:
        if isinstance(report, Step):
            self.step = report
        else:
            self.notes.append(report)


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()

    def start(self, title: str, function: Callable[..., str], *arguments: object) -> None:
        with self._lock:
            if self.latest and self.latest.state == "running":
                raise InputError(f"Wait for the work under way, or stop it: {self.latest.title}.")
            self.latest = Job(title, function, *arguments)

    def stop(self) -> None:
        """Stop a running job, or forget one that has ended."""
        with self._lock:
            if self.latest and self.latest.state == "running":
                self.latest.stop()
            else:
                self.latest = None
