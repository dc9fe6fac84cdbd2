"""From phrases to a web query, and from a web result to plain text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from populator.search.engine import MAX_PAGE_SIZE, Reply, Snippet

CUT = "…"
WEB_PAGE_SIZE = 10
_LIKELY_CUT_LENGTH = 140

# What ends a quotation or works as an operator inside one, on some engine. None of them indexes these marks.
_OPERATORS = re.compile(r'["“”„«»\\*?~|:<>]|(?<![^\s"“”„«»\\*?~|:<>])!+')
_HIGHLIGHT = re.compile(r"</?(?:b|strong|em|i|mark|span|wbr)\b[^<>]*>", re.IGNORECASE)
_GAP = re.compile(r"(?: ?(?:\.{3,}|\. \. \.|…|<br ?/?>| · ) ?)+")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_YEAR = r"(?:199|20\d)\d"
_DATE = rf"{_MONTH} \d\d?, {_YEAR}|\d\d? {_MONTH},? {_YEAR}|{_YEAR}-\d\d-\d\d|\d+ [a-z]+ ago"
_DATE_IN_FRONT = re.compile(rf"^(?:{_DATE}) ?(?:[—–·-] (?!{_DATE})|(?=\.{{3}}|…))")
_WHOLE_END = re.compile(r"""[.!?…]["'”’)\]]*$""")


def quoted(phrases: Iterable[str]) -> str:
    """Write a query in which every phrase is literal text."""
    return " ".join(f'"{" ".join(_OPERATORS.sub(" ", phrase).split())}"' for phrase in phrases)


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def plain_text(markup: str) -> str:
    """Drop highlights and entities."""
    return " ".join(printable(html.unescape(_HIGHLIGHT.sub("", markup))).split())


def with_cuts(text: str, *, start: bool, end: bool) -> str:
    """Write every cut as "…", adding one at each end that may have been cut without a mark."""
    end = end and not _WHOLE_END.search(text)
    return _GAP.sub(f" {CUT} ", f"{CUT * start}{text}{CUT * end}").strip()


def web_page(snippets: Sequence[Snippet]) -> Reply:
    """For an engine that does not say whether there is more. Even a full page is often a few short."""
    return Reply(tuple(snippets[:MAX_PAGE_SIZE]), more=len(snippets) > WEB_PAGE_SIZE // 2)


def web_snippet(markup: str | None, title: str | None, url: str) -> Snippet:
    """Clean a web engine's snippet. Such engines mark most of their cuts, but not all."""
    text = _DATE_IN_FRONT.sub("", plain_text(markup or ""))
    may_be_cut = len(text) >= _LIKELY_CUT_LENGTH
    text = with_cuts(text, start=may_be_cut and text[0].islower(), end=may_be_cut)
    return Snippet(text, plain_text(title or ""), printable(url))
