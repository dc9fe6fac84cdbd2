"""The one HTTP layer: pooled connections, time-outs, rate limits, retries and a cap on reply size."""

import json
import logging
import math
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any, TypeVar

import httpx
import tenacity

from populator.errors import InputError, SearchError
from populator.search.remote.configuration import number_setting
from populator.search.remote.pacing import Pacer, retry_after

T = TypeVar("T")

MAX_REPLY_BYTES = 32 * 2**20
_LONGEST_PAUSE = 300
_NOTABLE_PAUSE = 4
_TRANSIENT_STATUSES = frozenset({202, 408, 425, 429, 500, 502, 503, 504})
_MARKUP = re.compile(r"<(style|script)\b.*?</\1>|<[^<>]*>", re.DOTALL)

_log = logging.getLogger(__name__)


class TransientError(SearchError):
    """A failure that may pass. The message goes on from the service's name: "is too busy"."""


class RefusalError(SearchError):
    """A failure that another try would repeat. The message goes on from the service's name."""


@dataclass(frozen=True)
class Policy:
    """How to treat one service."""

    name: str
    per_second: float = math.inf
    first_pause: float = 0.25
    """Seconds before the first retry. Each later pause is twice as long."""
    throttles_with: frozenset[int] = frozenset()
    advice: Mapping[int, str] = field(default_factory=dict)
    """What to do about each HTTP status."""


class Service:
    """A JSON service. Safe to call from several threads."""

    def __init__(
        self, url: httpx.URL, policy: Policy, headers: Mapping[str, str] = {}, secrets: tuple[str, ...] = ()
    ) -> None:
        if secrets and url.scheme == "http" and not _is_loopback(url.host):
            raise InputError(f"Credentials are not sent to {url.host} unencrypted. Use an https address.")
        self._url = url
        self._policy = policy
        self._secrets = secrets
        self._timeout = min(number_setting("POPULATOR_TIMEOUT", 30), 86_400)
        self._attempts = number_setting("POPULATOR_ATTEMPTS", 7)
        self._pacer = Pacer(number_setting("POPULATOR_RATE", policy.per_second))
        # Redirects are not followed, because they would carry a key to another host.
        self._client = httpx.Client(
            headers={"User-Agent": user_agent(), "Accept": "application/json", **headers},
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            trust_env=url.scheme == "https" or not _is_loopback(url.host),
        )

    def call(
        self,
        method: str,
        read: Callable[[Any], T],
        path: str = "",
        *,
        patience: float = 1,
        if_missing: object = None,
        **content: Any,
    ) -> T:
        """Send a request until `read` accepts its JSON reply.

        `patience` multiplies the time-out, and `if_missing` stands for the reply when the status is 404.
        """
        url = self._url.copy_with(path=self._url.path.rstrip("/") + path) if path else self._url
        request = self._client.build_request(method, url, timeout=self._timeout * patience, **content)
        pause = self._policy.first_pause
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=lambda state: state.attempt_number >= self._attempts,
            wait=tenacity.wait_exponential(pause, max=60) + tenacity.wait_random(0, pause / 2),
            sleep=self._pacer.sleep,
            before_sleep=self._report_retry,
            reraise=True,
        )
        try:
            return retrying(lambda: self._attempt(request, read, self._timeout * patience, if_missing))
        except TransientError as error:
            problem = f"{error}. Gave up after {self._attempts:g} attempts; try again later"
        except RefusalError as error:
            problem = str(error)
        # Raised out here so that it has no link to an exception that holds the request and its key.
        raise SearchError(self._describe(problem))

    def close(self) -> None:
        self._pacer.stop()
        self._client.close()

    def _attempt(
        self, request: httpx.Request, read: Callable[[Any], T], timeout: float, if_missing: object
    ) -> T:
        self._pacer.wait_for_turn()
        response, body = self._exchange(request, time.monotonic() + timeout)
        if response.status_code == httpx.codes.NOT_FOUND and if_missing is not None:
            return read(if_missing)
        try:
            self._check_status(response, body)
            return read(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TransientError(f"sent something other than results: {self._excerpt(body)}") from None
        except TransientError as error:
            self._honour(retry_after(response.headers.get("Retry-After")), error)
            raise

    def _exchange(self, request: httpx.Request, deadline: float) -> tuple[httpx.Response, bytearray]:
        body = bytearray()
        try:
            response = self._client.send(request, stream=True)
            try:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise RefusalError(f"sent a reply of more than {MAX_REPLY_BYTES // 2**20} MB")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("the reply trickles")
            finally:
                response.close()
        except httpx.TimeoutException:
            raise TransientError("timed out (POPULATOR_TIMEOUT sets the seconds to wait)") from None
        except httpx.RequestError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                advice = "For a private authority, put its certificate's path in SSL_CERT_FILE"
                raise RefusalError(f"has a certificate that cannot be verified: {error}. {advice}") from None
            raise TransientError(f"cannot be reached: {str(error).rstrip('.')}") from None
        return response, body

    def _check_status(self, response: httpx.Response, body: bytearray) -> None:
        status = response.status_code
        if status == httpx.codes.OK:
            return
        if response.has_redirect_location:
            raise RefusalError(f"redirects to {response.headers['Location'].partition('?')[0]}; name that")
        problem = f"answered HTTP {status}: {self._excerpt(body)}"
        if advice := self._policy.advice.get(status):
            problem += f". {advice}"
        if status in _TRANSIENT_STATUSES | self._policy.throttles_with:
            raise TransientError(problem)
        raise RefusalError(problem)

    def _honour(self, pause: float, cause: TransientError) -> None:
        if pause > _LONGEST_PAUSE:
            raise RefusalError(f"{cause}. It asks for a pause of {pause / 60:.0f} minutes; try again then")
        if pause >= _NOTABLE_PAUSE:
            _log.info("%s asks for a pause of %.0f s.", self._policy.name, pause)
        self._pacer.hold(pause)

    def _report_retry(self, state: tenacity.RetryCallState) -> None:
        level = logging.INFO if state.upcoming_sleep >= _NOTABLE_PAUSE else logging.DEBUG
        problem = self._describe(str(state.outcome and state.outcome.exception()))
        _log.log(level, "%s Trying again in %.0f s.", problem, state.upcoming_sleep)

    def _describe(self, problem: str) -> str:
        return self._redacted(f"{self._policy.name} {problem.rstrip('.')}.")

    def _excerpt(self, body: bytearray) -> str:
        text = _MARKUP.sub(" ", self._redacted(body.decode(errors="replace"))[:5000])
        return "".join(filter(str.isprintable, " ".join(text.split())))[:240].rstrip(".") or "(no text)"

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def user_agent(contact: str = "") -> str:
    operator = f" ({contact})" if contact else ""
    return f"populator/{version('populator')}{operator} httpx/{httpx.__version__}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
