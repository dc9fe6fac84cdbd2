"""Listening for browsers."""

import re
import secrets
import socket
from dataclasses import replace

import uvicorn

from populator.api import KnowledgeBase
from populator.errors import InputError
from populator.web.app import create_app
from populator.web.options import Options

_NEED_NO_TOKEN = ("localhost", "127.0.0.1", "::1")
_TOKEN = re.compile(r"[\w-]{16,}", re.ASCII)
_SECONDS_TO_FINISH = 3


def token_for(host: str, given: str | None) -> str | None:
    """Any address that other machines may reach gets a token, given or not."""
    if given and not _TOKEN.fullmatch(given):
        raise InputError("A token needs at least 16 characters, all of them letters, digits, - or _.")
    return given or (None if host in _NEED_NO_TOKEN else secrets.token_urlsafe(24))


class Server:
    """It listens from the moment it is made, so `address` can be opened before `run` is called."""

    def __init__(self, knowledge: KnowledgeBase, options: Options, host: str, port: int) -> None:
        token = token_for(host, options.token)
        app = create_app(knowledge, replace(options, token=token))
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port.") from error
        # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.address = f"http://{name}:{self._socket.getsockname()[1]}/" + (
            f"?token={token}" if token else ""
        )
        self._server = uvicorn.Server(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            )
        )

    def run(self) -> None:
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
