"""Pages from the web, fetched so that an address cannot be turned against the user's own network."""

from populator.search.pages.crawling import MAX_PAGES, fetch_page, fetch_site
from populator.search.pages.fetcher import Page
from populator.search.pages.guard import Access

__all__ = ["MAX_PAGES", "Access", "Page", "fetch_page", "fetch_site"]
