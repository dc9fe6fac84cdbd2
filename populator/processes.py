"""Calling functions in a process of their own, which can be killed and does not slow this one down."""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Self, TypeVar, cast

from populator.collector import collect_rarely_until_exit
from populator.errors import PopulatorError

T = TypeVar("T")


class WorkerStoppedError(PopulatorError):
    """The process was killed, or ended by itself, before it answered."""


class Worker:
    """Takes one call at a time. Unlike `multiprocessing`, it does not run the caller's script again."""

    def __init__(self, *, quiet: bool = False) -> None:
        """A `quiet` worker shows nothing when it crashes."""
        start = "from populator.processes import _serve; _serve()"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self,
        function: Callable[..., T],
        *arguments: object,
        seconds: float | None = None,
        on_report: Callable[[Any], None] = lambda _: None,
    ) -> T:
        """Return the function's result, or raise its `PopulatorError`; after `seconds`, `TimeoutError`.

        `on_report` gets what the function passes to `report`, and the text of each warning that it logs.
        """
        timer = threading.Timer(threading.TIMEOUT_MAX if seconds is None else seconds, self.kill)
        timer.daemon = True
        timer.start()
        try:
            _send(self._calls, (function, arguments))
            while (reply := pickle.load(self._replies))[0] == "report":
                on_report(reply[1])
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self._process.wait()
            timer.join(0.1)
            if not timer.is_alive():
                raise TimeoutError from None
            raise WorkerStoppedError("The work was stopped before it finished.") from None
        finally:
            timer.cancel()
        if reply[0] == "error":
            raise reply[1]
        return cast(T, reply[1])

    def kill(self) -> None:
        """Safe to call from any thread."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def report(value: object) -> None:
    """In a worker: pass a value to the caller's `on_report`."""
    _send(cast(IO[bytes], sys.__stdout__ and sys.__stdout__.buffer), ("report", value))


_sending = threading.Lock()


def _send(stream: IO[bytes], message: object) -> None:
    with _sending:
        stream.write(pickle.dumps(message))
        stream.flush()


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        report(record.getMessage())


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash is reported, and leaves no file
    collect_rarely_until_exit()
    logging.getLogger("populator").addHandler(_Warnings())
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        """The pipe closes when the parent ends, however it ends."""
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        except EOFError:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, arguments = calls.get()
        try:
            _send(replies, ("result", function(*arguments)))
        except PopulatorError as error:
            _send(replies, ("error", error))
        except OSError as error:
            _send(replies, ("error", PopulatorError(str(error))))
