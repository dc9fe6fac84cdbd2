"""Gazetteer files: Melita's XML, which has occurrence counts, and plain lists."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree

from populator.errors import InputError
from populator.tables import FilePath, heading_key, names_in, read_text
from populator.text.escaping import xml_escaped
from populator.text.names import identity

Concepts = dict[str, Counter[str]]
"""For each concept, its entries and how often each occurred."""

_XML_START = re.compile(r"\s*<(\?xml|xml\b|!--|!doctype|concept\b)", re.IGNORECASE)
_DECLARATION = re.compile(r"<\?xml[^<>]*>")
_STRAY_MARK = re.compile(r"&(?!#?\w+;)|<(?![\w/!?])|<(?=\d)")
_NOT_IN_LIST = re.compile(r"\[.+\]$|#([ #]|$)|```|'+ ?[-=+@]")
_HEADING = re.compile(r"\[(.+)\]")


def merged(gazetteers: Iterable[Concepts]) -> Concepts:
    """Add up the counts. Entries that differ in case or spacing alone take their commonest spelling."""
    spellings: dict[str, dict[str, Counter[str]]] = {}
    for gazetteer in gazetteers:
        for concept, counts in gazetteer.items():
            entries = spellings.setdefault(concept, {})
            for name, count in counts.items():
                entries.setdefault(identity(name), Counter())[" ".join(name.split())] += count
    return {
        concept: Counter({max(ways, key=ways.__getitem__): ways.total() for ways in entries.values()})
        for concept, entries in spellings.items()
    }


def read_gazetteer(path: FilePath, headings: Iterable[str] = ()) -> Concepts:
    """Read either format. A list without `[concept]` lines is one concept, named after the file.

    A list's first line is skipped if it is among `headings`.
    """
    text = read_text(path)
    if _XML_START.match(text):
        return merged([_from_melita(text, path)])
    names = names_in(text, headings)
    if not (names and _HEADING.fullmatch(names[0])):
        return {Path(path).stem: Counter(dict.fromkeys(names, 0))}
    concepts: Concepts = {}
    for name in names:
        if heading := _HEADING.fullmatch(name):
            entries = concepts.setdefault(heading[1], Counter())
        else:
            entries[name] = 0
    return concepts


def could_be_gazetteer(path: FilePath) -> bool:
    """Any text could be a list, unless it has tags."""
    try:
        text = read_text(path)
        return "</" not in text or bool(_from_melita(text, path))
    except InputError:
        return False


def read_concept(path: FilePath, names: Sequence[str], headings: Iterable[str] = ()) -> list[str]:
    """Return the entries of the concept that has one of these names, or else of the only concept."""
    concepts = read_gazetteer(path, headings)
    keys = {heading_key(concept): concept for concept in concepts}
    filled = [concept for concept, entries in concepts.items() if entries]
    chosen = [keys[key] for key in map(heading_key, names) if key in keys] or filled[:1] * (len(filled) == 1)
    if filled and not chosen:
        raise InputError(
            f"has no concept '{names[0]}'. Give the class one of these as its name or a label: "
            f"{', '.join(filled)}.",
            path,
        )
    return list(concepts[chosen[0]]) if chosen else []


def write_melita(stream: TextIO, concepts: Concepts) -> None:
    stream.write('<xml version="Melita">\n')
    for concept, counts in concepts.items():
        stream.write(f'<concept name="{xml_escaped(concept)}">\n')
        for name, count in counts.most_common():
            # Melita's own spelling of the attribute.
            stream.write(f'<element occurence="{count}">{xml_escaped(name)}</element>\n')
        stream.write("</concept>\n")
    stream.write("</xml>\n")


def write_list(stream: TextIO, concepts: Concepts) -> None:
    """Write one entry a line, commonest first. Several concepts each get a `[concept]` line."""
    for concept, counts in concepts.items():
        if len(concepts) > 1:
            stream.write(f"[{concept}]\n")
        for name, _ in counts.most_common():
            if _NOT_IN_LIST.match(name):
                raise InputError(f"a plain list would misread the entry '{name}'. Use the melita format.")
            # The reader takes these marks at a line's ends for a spreadsheet's.
            needs_quotes = name.strip('",;') != name
            stream.write(('"' + name.replace('"', '""') + '"' if needs_quotes else name) + "\n")


def _from_melita(text: str, path: FilePath) -> Concepts:
    """People edit these files and paste them together, so several roots and a bare `&` are let through."""
    if "<![CDATA[" not in text:
        text = _STRAY_MARK.sub(lambda mark: escape(mark[0]), text)
    try:
        root = ElementTree.fromstring(f"<file>{_DECLARATION.sub('', text).rstrip()}</file>")
    except ElementTree.ParseError as error:
        problem = str(error).partition(":")[0]
        raise InputError(
            f"is not well-formed XML, or is cut short ({problem}).", path, error.position[0]
        ) from None
    concepts: Concepts = {}
    for concept in root.iter("concept"):
        if not (name := concept.get("name", "").strip()):
            raise InputError('a concept has no name. Write <concept name="NAME">.', path)
        counts = concepts.setdefault(name, Counter())
        for element in concept.findall("element"):
            entry = "".join(element.itertext()).strip()
            count = element.get("occurence", element.get("occurrence", "0")).strip()
            if not re.fullmatch(r"\d{1,15}", count):
                raise InputError(f"the count of '{entry}' is '{count}', which is not a whole number.", path)
            if entry:
                counts[entry] += int(count)
    if not concepts:
        raise InputError("is XML without a <concept>, so it is not a Melita gazetteer.", path)
    return concepts
