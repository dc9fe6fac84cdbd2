"""The rules file: plain text with one statement a line, for people to read and edit."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from populator.errors import InputError, check_known, unknown_name
from populator.learning.model_files import check_version
from populator.lexicon.gazetteer_files import Concepts
from populator.rules.annotations import TAG_NAME
from populator.rules.cues import cue_names
from populator.rules.lookup import NO_CONCEPT
from populator.rules.notation import (
    STRING,
    VALUE,
    format_pattern,
    format_setting,
    parse_pattern,
    parse_settings,
    quoted,
    unquoted,
)
from populator.rules.patterns import KINDS, Kind, Rule
from populator.rules.tagging import TagModel
from populator.tables import FilePath, read_text

SIGNATURE = "populator rules format"
VERSION = 1

_GUIDE = """\
# Edit freely: delete a rule that is wrong, or add your own. A rule without figures is always trusted.
#   tagging       inserts one tag where its pattern matches
#   contextual    supplies the partner of a tag that a tagging rule inserted
#   correction    moves a tag to the ^
#   support       how often the rule was right in training;  error: the share of its matches that were wrong
#   "word"        a word, in any letter case
#   [case=title]  a token that has these attributes;  []: any token"""
_CODE = re.compile(rf"(?:{STRING}|[^#])*+")
_ENTRY = re.compile(rf"({VALUE})\s+(?:(\d{{1,15}})\s+)?({STRING})")
_WEIGHT = re.compile(rf"(\S+)\s+(\S+)\s+([\w.]+)\s*=\s*({VALUE})")
_STATEMENTS = ("tag", "markup", *KINDS, "entry", "weight")
_LARGEST, _HEAVIEST = 1e9, 1e3


@dataclass
class Model:
    tags: dict[str, TagModel] = field(default_factory=dict)
    gazetteer: Concepts = field(default_factory=dict)
    markup: tuple[str, ...] = ()
    """Tags of the training documents that were not learned. They are not part of the text either."""


def is_rules_file(path: FilePath) -> bool:
    """Whether a file was meant as one, however broken it is now."""
    try:
        return bool(re.search(rf"^\s*{SIGNATURE}", read_text(path), re.IGNORECASE | re.MULTILINE))
    except InputError:
        return False


def format_model(model: Model) -> Iterator[str]:
    yield from (f"{SIGNATURE} {VERSION}", _GUIDE)
    if model.markup:
        yield from ("", f"markup {' '.join(model.markup)}")
    for tag, known in model.tags.items():
        within = f" within={','.join(known.within)}" if known.within else ""
        yield from ("", f"tag {tag} longest={known.longest} threshold={known.threshold}{within}")
        for rule in known.rules:
            figures = "" if rule.support is None else f"support={rule.support:<5} error={rule.error:.3f}"
            yield f"{rule.kind:<10}  {figures:<25}  {format_pattern(rule)}"
    yield from ("", "# The gazetteer: a concept, how often the entry was annotated, and the entry.")
    for concept, counts in model.gazetteer.items():
        name = concept if re.fullmatch(TAG_NAME, concept) else quoted(concept)
        yield from (f"entry {name} {count} {quoted(entry)}" for entry, count in counts.most_common())
    yield from ("", "# What each cue adds to the log-odds of a span that the rules propose.")
    for tag, known in model.tags.items():
        weights = [(weight, cue, value) for cue, of in known.weights.items() for value, weight in of.items()]
        for weight, cue, value in sorted(weights, key=lambda row: (-abs(row[0]), row)):
            yield f"weight {tag} {weight:+.2f} {format_setting(cue, value)}"


def parse_model(text: str, path: FilePath) -> Model:
    lines = ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1))
    statements = [(number, line) for number, line in lines if line and line[0] != "#"]
    version = re.fullmatch(rf"{SIGNATURE} (\d{{1,9}})", statements[0][1], re.I) if statements else None
    if not version:
        raise InputError(f"is not a rules file, whose first line is '{SIGNATURE} {VERSION}'.", path)
    check_version(int(version[1]), VERSION, path)
    reader = _Reader()
    try:
        for reader.line, statement in statements[1:]:
            reader.read(statement)
        reader.check_references()
    except InputError as error:
        raise InputError(str(error), path, reader.line) from None
    if not reader.model.tags:
        raise InputError("declares no tag. Add a line such as: tag finder", path)
    return reader.model


class _Reader:
    def __init__(self) -> None:
        self.model = Model()
        self.line = 0
        self._references: list[tuple[int, str, str]] = []
        """Tags and concepts that may be declared further down."""

    def read(self, statement: str) -> None:
        if "#" in statement and (code := _CODE.match(statement)):
            statement = code[0].rstrip()
        word, rest = [*statement.split(maxsplit=1), ""][:2]
        match word.lower():
            case "weight":
                self._weight(rest)
            case "entry":
                self._entry(rest)
            case "tag":
                self._tag(rest)
            case "markup":
                self.model.markup += tuple(rest.split())
            case kind if kind in KINDS:
                self._rule(kind, rest)
            case _:
                raise InputError(unknown_name("statement", word[:40], _STATEMENTS))

    def check_references(self) -> None:
        known = {"tag": {*self.model.tags}, "concept": {*self.model.tags, *self.model.gazetteer, NO_CONCEPT}}
        for line, kind, name in self._references:
            self.line = line
            check_known(kind, name, known[kind])

    def _tag(self, text: str) -> None:
        name, rest = [*text.split(maxsplit=1), "", ""][:2]
        settings, rest = parse_settings(rest, ("longest", "threshold", "within"))
        if rest or not re.fullmatch(TAG_NAME, name):
            raise InputError("write a tag as in: tag finder longest=10 threshold=0.35 within=sentence,title")
        if name in self.model.tags:
            raise InputError(f"the tag '{name}' is declared twice.")
        known = self.model.tags[name] = TagModel()
        known.longest = int(_number(settings.get("longest", known.longest), "longest", 1, _LARGEST))
        known.threshold = _number(settings.get("threshold", known.threshold), "threshold", 0, 1)
        known.within = tuple(filter(None, settings.get("within", "").split(",")))
        self._references += [(self.line, "tag", outer) for outer in known.within]

    def _rule(self, kind: Kind, text: str) -> None:
        figures, rest = parse_settings(text, ("support", "error"))
        tag, closing, conditions, shift = parse_pattern(rest)
        if bool(shift) != (kind == "correction"):
            raise InputError("a correction rule, and no other, has a ^ where its tag should move to.")
        if len(figures) == 1:
            raise InputError("give both support and error, or neither for a rule that is to be trusted.")
        support = int(_number(figures["support"], "support", 0, _LARGEST)) if figures else None
        error = _number(figures.get("error", 0), "error", 0, 1)
        self._declared(tag).rules.append(Rule(kind, tag, closing, conditions, support, error, shift))
        self._references += [
            (self.line, "concept", value) for _, name, value in conditions if name in ("gazetteer", "part")
        ]

    def _entry(self, text: str) -> None:
        if not (match := _ENTRY.fullmatch(text)):
            raise InputError('write an entry as in: entry site 3 "North Marsh"')
        concept, count, entry = match.groups("0")
        self.model.gazetteer.setdefault(unquoted(concept), Counter())[unquoted(entry)] += int(count)

    def _weight(self, text: str) -> None:
        if not (match := _WEIGHT.fullmatch(text)):
            raise InputError("write a weight as in: weight finder +1.50 before1.word=by")
        tag, weight, cue, value = match.groups()
        check_known("cue", cue, cue_names())
        of_cue = self._declared(tag).weights.setdefault(cue, {})
        of_cue[unquoted(value)] = _number(weight, "a weight", -_HEAVIEST, _HEAVIEST)

    def _declared(self, tag: str) -> TagModel:
        if tag not in self.model.tags:
            raise InputError(
                f"{unknown_name('tag', tag, self.model.tags)} To add one, write above: tag {tag}"
            )
        return self.model.tags[tag]


def _number(written: str | float, name: str, least: float, most: float) -> float:
    try:
        number = float(str(written).replace(",", "."))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{name} must be a number from {least:,.0f} to {most:,.0f}, and '{written}' is not.")
    return number
