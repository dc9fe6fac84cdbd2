"""A page, or the pages of a site."""

import logging
import mimetypes
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice

import httpx

from populator.errors import InputError
from populator.search.pages.fetcher import Page, PageFetcher, web_address
from populator.search.pages.guard import Access
from populator.text.html_tags import parse_html

MAX_PAGES = 500
_LINKS_READ = 2000
_LONGEST_PAUSE = 30
_DEFAULT_ACCESS = Access()

_log = logging.getLogger(__name__)


def fetch_page(address: str, access: Access = _DEFAULT_ACCESS) -> Page:
    """Fetch one page. Whatever prevents that is an `InputError`."""
    with closing(PageFetcher(access)) as fetcher:
        return fetcher.page(web_address(address))


def fetch_site(address: str, pages: int, access: Access = _DEFAULT_ACCESS) -> Iterator[Page]:
    """Yield the page at an address, then those that it leads to on the same site, trying `pages` in all.

    Pages below the first one's folder come first. A fault in the first page is raised; in others, logged.
    """
    if not 1 <= pages <= MAX_PAGES:
        raise InputError(f"The number of pages must be from 1 to {MAX_PAGES}, not {pages}.")
    with closing(PageFetcher(access)) as fetcher:
        first = fetcher.page(web_address(address))
        yield first
        home = httpx.URL(first.url)
        frontier, fetched, pause = _Frontier(home), {first.url}, fetcher.pause(home)
        if pages > 1 and pause > _LONGEST_PAUSE:
            _log.warning("%s asks for %g seconds between pages, so only one was read.", home.host, pause)
            return
        frontier.add_links(first)
        for url in islice(filter(fetcher.allows, frontier), pages - 1):
            time.sleep(pause)
            try:
                page = fetcher.page(url)
            except InputError as fault:
                _log.warning("Skipped: %s", fault)
                continue
            if page.url not in fetched and frontier.is_on_site(httpx.URL(page.url)):
                fetched.add(page.url)
                frontier.add_links(page)
                yield page


class _Frontier:
    """The links not yet followed, breadth first."""

    def __init__(self, home: httpx.URL) -> None:
        self._home = home
        self._folder = home.path.rpartition("/")[0] + "/"
        self._seen = {home}
        self._near: deque[httpx.URL] = deque()
        self._far: deque[httpx.URL] = deque()

    def __iter__(self) -> Iterator[httpx.URL]:
        while queue := self._near or self._far:
            yield queue.popleft()

    def is_on_site(self, url: httpx.URL) -> bool:
        return (url.scheme, url.netloc) == (self._home.scheme, self._home.netloc)

    def add_links(self, page: Page) -> None:
        for url in _links(page) if page.is_html else ():
            if url not in self._seen and self.is_on_site(url) and not _is_media(url):
                self._seen.add(url)
                (self._near if url.path.startswith(self._folder) else self._far).append(url)


def _links(page: Page) -> Iterator[httpx.URL]:
    base = httpx.URL(page.url)
    try:
        body = parse_html(page.text, page.url).body
    except InputError as fault:
        _log.warning("Its links are not followed: %s", fault)
        return
    links = body.query_selector_all("a[href]:not([rel~=nofollow])").values() if body else ()
    for link in islice(links, _LINKS_READ):
        with suppress(InputError):
            yield web_address(link["href"], base)


def _is_media(url: httpx.URL) -> bool:
    guess = mimetypes.guess_type(url.path)[0] or ""
    return guess.startswith(("image/", "audio/", "video/", "application/pdf", "application/zip"))
