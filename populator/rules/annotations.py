"""Text with inline tags, which need not be XML: reading the tags out, and writing them in."""

import logging
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from populator.errors import InputError

MAX_DEPTH = 50
TAG_NAME = r"[^\W\d][\w.:-]{0,99}"
_TAG = re.compile(
    rf"""<(?P<closes>/?)(?P<name>{TAG_NAME})(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))*+ *>"""
)

_log = logging.getLogger(__name__)


class Span(NamedTuple):
    """A tagged stretch of a document: `text` is the document's text from `start` to `end`."""

    tag: str
    start: int
    end: int
    text: str
    confidence: float = 1.0
    rule: str = ""
    """The rule that found it, as in the rules file."""


class Annotated(NamedTuple):
    """A document's text without its tags, and where they were."""

    text: str
    spans: Sequence[Span] = ()
    source: str = ""


def parse_tagged(texts: Iterable[str], sources: Sequence[str] = ()) -> list[Annotated]:
    """Take the inline tags out of documents.

    A name is a tag if the documents both open and close it somewhere, in any letter case. All else in
    angle brackets, such as an address, is text. A tag without its partner is dropped with a warning.
    """
    texts = list(texts)
    names = _paired_names(texts)
    documents, unpaired = [], []
    for number, text in enumerate(texts):
        source = sources[number] if sources else f"document {number + 1}"
        plain, spans, dropped = _take_out(text, names, source)
        documents.append(Annotated(plain, spans, source))
        unpaired += [(source, text, match) for match in dropped]
    if unpaired:
        source, text, match = unpaired[0]
        line = text.count("\n", 0, match.start()) + 1
        _log.warning(
            "Tags left out for want of a partner: %d. The first is <%s%s> in %s, line %d.",
            *(len(unpaired), match["closes"], match["name"], source, line),
        )
    return documents


class Untagged:
    """A text without some of its tags, and the way back to the offsets that it had with them."""

    def __init__(self, original: str, tags: Collection[str]) -> None:
        known = {tag.casefold() for tag in tags}
        pieces, done = [], 0
        self._gaps: list[int] = []
        self._removed = [0]
        for match in _TAG.finditer(original):
            if match["name"].casefold() in known:
                pieces.append(original[done : match.start()])
                done = match.end()
                self._gaps.append(match.start() - self._removed[-1])
                self._removed.append(done - self._gaps[-1])
        self.text = "".join([*pieces, original[done:]])

    def restored(self, span: Span) -> Span:
        if not self._gaps:
            return span
        return span._replace(
            start=span.start + self._removed[bisect_right(self._gaps, span.start)],
            end=span.end + self._removed[bisect_left(self._gaps, span.end)],
        )


def insert_tags(text: str, spans: Iterable[Span]) -> str:
    """Return the text with a pair of tags around each span. Nothing else changes, so `<` stays `<`."""
    outermost_first = sorted(spans, key=lambda span: (span.start, -span.end))
    marks = [(span.start, 1, rank, f"<{span.tag}>") for rank, span in enumerate(outermost_first)]
    marks += [(span.end, 0, -rank, f"</{span.tag}>") for rank, span in enumerate(outermost_first)]
    pieces, done = [], 0
    for offset, _, _, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    return "".join([*pieces, text[done:]])


def _paired_names(texts: list[str]) -> dict[str, str]:
    """Map each tag's case-folded name to the way it is first written."""
    opened: dict[str, str] = {}
    closed = set()
    for text in texts:
        for closes, name in _TAG.findall(text):
            if closes:
                closed.add(name.casefold())
            else:
                opened.setdefault(name.casefold(), name)
    return {key: name for key, name in opened.items() if key in closed}


def _take_out(text: str, names: dict[str, str], source: str) -> tuple[str, list[Span], list[re.Match[str]]]:
    """Each name is paired on its own, so tags may nest or cross."""
    waiting: dict[str, list[tuple[int, re.Match[str]]]] = defaultdict(list)
    pieces, pairs, unpaired = [], [], []
    done = length = 0
    for match in _TAG.finditer(text):
        if (tag := names.get(match["name"].casefold())) is None:
            continue
        pieces.append(text[done : match.start()])
        length += match.start() - done
        done = match.end()
        if not match["closes"]:
            waiting[tag].append((length, match))
        elif waiting[tag]:
            pairs.append((tag, waiting[tag].pop()[0], length))
        else:
            unpaired.append(match)
    plain = "".join([*pieces, text[done:]])
    if sum(end - start for _, start, end in pairs) > MAX_DEPTH * len(plain):
        raise InputError(f"its tags are nested more than {MAX_DEPTH} deep, which is the limit.", source)
    unpaired += [match for stack in waiting.values() for _, match in stack]
    spans = {span for pair in pairs if (span := _trimmed(plain, *pair)).text}
    ordered = sorted(spans, key=lambda span: (span.start, -span.end, span.tag))
    return plain, ordered, sorted(unpaired, key=re.Match.start)


def _trimmed(text: str, tag: str, start: int, end: int) -> Span:
    content = text[start:end].lstrip()
    start = end - len(content)
    content = content.rstrip()
    return Span(tag, start, start + len(content), content)
