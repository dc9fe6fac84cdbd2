"""One page at a time, within limits of size and time, and as robots.txt allows."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

import httpcore
import httpx
from protego import Protego
from resiliparse.parse.encoding import bytes_to_str, map_encoding_to_html5

from populator.errors import InputError
from populator.search.pages.guard import Access, GuardedNetwork
from populator.search.remote.http import user_agent
from populator.tables.text import decode_text, normalised

MAX_PAGE_BYTES = 8 * 2**20
_MAX_RULE_BYTES = 500 * 2**10  # what RFC 9309 asks a crawler to read at least
_MAX_REDIRECTS = 8
_ROBOT = "populator"
_HTML = ("text/html", "application/xhtml+xml")
_OTHER_TEXT = ("text/plain", "text/markdown", "application/json", "application/ld+json")
_NETWORK_FAULTS = (httpcore.NetworkError, httpcore.ProtocolError, OSError, UnicodeError, zlib.error)


class Page(NamedTuple):
    url: str
    """Where it was found, after any redirects."""
    text: str
    """As it was sent, markup included."""
    media_type: str

    @property
    def is_html(self) -> bool:
        return self.media_type in _HTML


class PageFetcher:
    """Uses no proxy and no cookies: a proxy would resolve names where the guard cannot see."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._network = GuardedNetwork(access)
        self._pool = httpcore.ConnectionPool(httpx.create_ssl_context(), network_backend=self._network)
        self._rules: dict[httpx.URL, Protego] = {}

    def page(self, url: httpx.URL) -> Page:
        self._network.restart_clock()
        found, head, content = self._follow(url, self._check_robots)
        if not head.is_success:
            raise InputError(f"answered HTTP {head.status_code} {head.reason_phrase}.", str(found))
        media_type = head.headers.get("Content-Type", "text/html").partition(";")[0].strip().lower()
        if media_type not in _HTML + _OTHER_TEXT:
            raise InputError(f"is not a web page or text, but {media_type!r}.", str(found))
        charset = map_encoding_to_html5(head.charset_encoding or "", fallback_utf8=False)
        text = normalised(bytes_to_str(content, charset)) if charset else decode_text(content, str(found))
        return Page(str(found), text, media_type)

    def allows(self, url: httpx.URL) -> bool:
        return bool(self._rules_for(url).can_fetch(str(url), _ROBOT))

    def pause(self, url: httpx.URL) -> float:
        return max(self._access.pause, self._rules_for(url).crawl_delay(_ROBOT) or 0)

    def close(self) -> None:
        self._pool.close()

    def _check_robots(self, url: httpx.URL) -> None:
        if not self.allows(url):
            raise InputError("the site's robots.txt forbids fetching it. Save the page as a file.", str(url))

    def _rules_for(self, url: httpx.URL) -> Protego:
        """By RFC 9309, a missing file allows everything, and a server error nothing."""
        place = url.join("/robots.txt")
        if place not in self._rules:
            _, head, content = self._follow(place, lambda _: None)
            if head.is_server_error:
                raise InputError(f"answered HTTP {head.status_code}. Try again later.", str(place))
            self._rules[place] = Protego.parse(content[:_MAX_RULE_BYTES].decode("utf-8-sig", "replace"))
        return self._rules[place]

    def _follow(
        self, url: httpx.URL, check: Callable[[httpx.URL], None]
    ) -> tuple[httpx.URL, httpx.Response, bytes]:
        for _ in range(_MAX_REDIRECTS + 1):
            check(url)
            head, content = self._exchange(url)
            if not head.has_redirect_location:
                return url, head, content
            url = web_address(head.headers["Location"], url)
        raise InputError(f"redirects more than {_MAX_REDIRECTS} times.", str(url))

    def _exchange(self, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        headers = {
            "Host": url.netloc.decode(),
            "User-Agent": user_agent(),
            "Accept": "text/html, */*;q=0.5",
            "Accept-Encoding": "gzip",
        }
        try:
            with self._pool.stream("GET", target, headers=list(headers.items())) as reply:
                head = httpx.Response(reply.status, headers=reply.headers, stream=httpx.ByteStream(b""))
                return head, _content(reply, head.headers, url) if head.is_success else b""
        except httpcore.TimeoutException:
            raise InputError(f"did not answer within {self._access.seconds:g} seconds.", str(url)) from None
        except _NETWORK_FAULTS as error:
            raise InputError(f"cannot be fetched: {str(error).rstrip('.')}.", str(url)) from None


def web_address(text: str, base: httpx.URL | None = None) -> httpx.URL:
    """Read an address, or a link on the page at `base`. No message repeats it: it may hold a password."""
    text = text.strip()
    try:
        url = base.join(text) if base else httpx.URL(text if "://" in text else f"https://{text}")
        is_usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16
    except (httpx.InvalidURL, ValueError):
        is_usable = False
    if not is_usable or "%" in url.host:
        raise InputError("Only http and https addresses are fetched, such as https://example.com/page.")
    if url.userinfo:
        raise InputError("An address is stored with its facts, so it must not hold a user name or password.")
    return url.copy_with(raw_path=url.raw_path, fragment=None)


def _content(reply: httpcore.Response, headers: httpx.Headers, url: httpx.URL) -> bytes:
    """The limit holds before and after unpacking."""
    content = bytearray()
    for chunk in reply.iter_stream():
        content += chunk
        _check_size(content, url)
    if headers.get("Content-Encoding", "").lower() != "gzip":
        return bytes(content)
    unpacked = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, MAX_PAGE_BYTES + 1)
    _check_size(unpacked, url)
    return unpacked


def _check_size(content: bytes | bytearray, url: httpx.URL) -> None:
    if len(content) > MAX_PAGE_BYTES:
        raise InputError(f"is over the limit of {MAX_PAGE_BYTES // 2**20} MB for one page.", str(url))
