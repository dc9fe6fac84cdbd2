"""Pattern files: one pattern a line, under optional `[ClassOrRelation]` headings."""

import logging
import re
from collections.abc import Iterable, Mapping
from typing import TextIO

from populator.errors import InputError, unknown_name
from populator.knowledge.records import PatternRecord
from populator.ontology.model import Ontology
from populator.tables import FilePath, read_text
from populator.text.tokens import tokenize

FORMAT_VERSION = 1
SLOTS = ("{x}", "{y}", "{class}", "{classes}", "{x:title}", "{y:title}", "{kind}", "{member}")
SHAPES = ("<number>", "<name>")
GAP, START, END = "...", "^", "$"

_log = logging.getLogger(__name__)
_SPECIAL = re.compile(r"(\{\s*\w[\w:\s]*\}|<[A-Za-z]+>)")
_HEADING = re.compile(r"\[([^\[\]{}]+)\]")
_VERSION = re.compile(r"#\s*populator patterns,? format (\d+)", re.IGNORECASE)


def read_patterns(path: FilePath) -> dict[str, list[str]]:
    """Return the normalised patterns under each heading. Those before any heading have the key ""."""
    sections: dict[str, dict[str, None]] = {}
    heading = ""
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if (stated := _VERSION.match(line)) and int(stated[1]) > FORMAT_VERSION:
            raise InputError(f"has format {stated[1]}, which needs a later Populator.", path, number)
        if not line or line.startswith("#"):
            continue
        if match := _HEADING.fullmatch(line):
            heading = match[1].strip()
            continue
        try:
            sections.setdefault(heading, {})[normalise(line)] = None
        except InputError as error:
            raise InputError(str(error), path, number) from error
    return {heading: list(patterns) for heading, patterns in sections.items()}


def patterns_for(ontology: Ontology, path: FilePath | None) -> dict[str, list[str]]:
    """Return the patterns that fit each class and relation, from under its name or under no heading."""
    sections = read_patterns(path) if path else {}
    targets = ontology.targets
    unknown = [unknown_name("heading", name, targets) for name in sections if name and name not in targets]
    fitting = {
        name: [
            pattern
            for pattern in dict.fromkeys([*sections.get(name, ()), *sections.get("", ())])
            if is_for_relations(pattern) == (name in ontology.relations)
        ]
        for name in targets
    }
    if path and not any(fitting.values()):
        raise InputError(" ".join(["holds no pattern for this task.", *unknown[:1]]), path)
    for message in unknown:
        _log.warning("%s: %s", path, message)
    return fitting


def write_patterns(stream: TextIO, sections: Mapping[str, Iterable[str]]) -> None:
    stream.write(f"# Populator patterns, format {FORMAT_VERSION}\n")
    for heading in sorted(sections, key=bool):
        stream.write(f"\n[{heading}]\n" if heading else "\n")
        for pattern in sections[heading]:
            stream.write(f"\\{pattern}\n" if pattern.startswith("#") else f"{pattern}\n")


def by_target(patterns: Iterable[PatternRecord]) -> dict[str, list[str]]:
    """Arrange learned patterns as the sections of a file."""
    sections: dict[str, list[str]] = {}
    for pattern in patterns:
        sections.setdefault(pattern.predicate, []).append(pattern.text)
    return sections


def normalise(pattern: str) -> str:
    """Return a pattern as lower-case tokens joined by single spaces."""
    tokens: list[str] = []
    # A backslash lets a pattern start with "#".
    for place, piece in enumerate(_SPECIAL.split(re.sub(r"^\\#", "#", pattern).lower())):
        if place % 2 == 0:
            tokens += tokenize(piece.replace("’", "'").replace("…", GAP))
        elif (special := "".join(piece.split())) in SLOTS + SHAPES:
            tokens.append(special)
        else:
            raise InputError(unknown_name("slot", piece, SLOTS + SHAPES))
    if sum(token in ("{x}", "{x:title}") for token in tokens) != 1:
        raise InputError(f"'{pattern}' needs exactly one {{x}}, as in: {{class}} such as {{x}}")
    if sum(token in ("{y}", "{y:title}") for token in tokens) > 1:
        raise InputError(f"'{pattern}' has more than one {{y}}.")
    return " ".join(tokens)


def is_for_relations(pattern: str) -> bool:
    return "{y}" in pattern or "{y:title}" in pattern
