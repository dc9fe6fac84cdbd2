"""Extraction: the names that stand in a probe's open slot."""

import re
from collections.abc import Iterator

from populator.bootstrap.classic.mining import Occurrence
from populator.bootstrap.classic.patterns import OBJECT, SUBJECT, Probe
from populator.bootstrap.classic.reading import Line
from populator.bootstrap.classic.recognition import Recogniser
from populator.text.lists import group_lists
from populator.text.spans import Span

_SEPARATOR = re.compile(r",&?|&")
_SEPARATOR_AT_END = re.compile(r"(?:,&?|&)t?$")


def extract(line: Line, probe: Probe, recogniser: Recogniser) -> Iterator[Occurrence]:
    """Yield each match of the probe. A class's pattern takes a whole list: "such as A, B and C"."""
    is_pair = OBJECT in (probe.slot, probe.open_slot)
    for place in probe.openings(line):
        if probe.before:
            names = _names_from(line, place, recogniser, whole_list=not is_pair and not probe.after)
        else:
            names = _names_up_to(line, place, recogniser, whole_list=not is_pair)
        if not names:
            continue
        end = names[-1][1]
        anchor = probe.anchor_span(place, end)
        if line.words[end : end + len(probe.after)] != probe.after or (is_pair and not line.is_whole(anchor)):
            continue
        for name in names:
            if not line.is_cut(name):
                spans = (name, anchor) if probe.open_slot == SUBJECT else (anchor, name)
                yield Occurrence(probe.pattern, line, *spans)


def _names_from(line: Line, start: int, recogniser: Recogniser, *, whole_list: bool) -> list[Span]:
    names: list[Span] = []
    while name := _starting_at(line, start, recogniser):
        names.append(name)
        separator = _SEPARATOR.match(line.shape, name[1])
        if not whole_list or not separator:
            break
        start = separator.end()
    return group_lists(line.shape, names)[0] if names else []


def _starting_at(line: Line, start: int, recogniser: Recogniser) -> Span | None:
    name = recogniser.starting_at(line, start)
    if name is None and line.words[start : start + 1] == ("the",):
        return recogniser.starting_at(line, start + 1)
    return name


def _names_up_to(line: Line, end: int, recogniser: Recogniser, *, whole_list: bool) -> list[Span]:
    names: list[Span] = []
    while name := recogniser.ending_at(line, end):
        names.insert(0, name)
        separator = _SEPARATOR_AT_END.search(line.shape, 0, name[0])
        if not whole_list or not separator:
            break
        end = separator.start()
    return group_lists(line.shape, names)[-1] if names else []
