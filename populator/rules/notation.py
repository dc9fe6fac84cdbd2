"""How a rule's pattern is written: `"room" <location> [case=digits4] []`."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from populator.errors import InputError, check_known
from populator.lexicon.categories import GIVEN_NAME, LEXICAL_CATEGORIES, SEMANTIC_CLASSES
from populator.rules.annotations import TAG_NAME
from populator.rules.corpus import ATTRIBUTES, CASES, MAX_WINDOW, SPACES, pieces
from populator.rules.patterns import Condition, Rule

STRING = r'"(?:[^"\\]|\\.)*+"'
VALUE = rf'{STRING}|[^\s"\[\]#]++'
_ITEM = re.compile(rf'\s*+({STRING}|\[(?:{STRING}|[^"\[\]])*+\]|</?{TAG_NAME}>|\^)')
_SETTING = re.compile(rf"\s*+([\w.]++)\s*+=\s*+({VALUE})")
_CLOSED_VALUES: dict[str, Sequence[str]] = {
    "case": CASES,
    "category": LEXICAL_CATEGORIES,
    "meaning": [*SEMANTIC_CLASSES, GIVEN_NAME, "none"],
    "space": SPACES,
}


class Pattern(NamedTuple):
    tag: str
    closing: bool
    conditions: tuple[Condition, ...]
    shift: int


def format_pattern(rule: Rule) -> str:
    offsets = [condition.offset for condition in rule.conditions]
    marks = {rule.shift: "^", 0: f"</{rule.tag}>" if rule.closing else f"<{rule.tag}>"}
    end = max([*marks, *(offset + 1 for offset in offsets)])
    items = []
    for offset in range(min([*marks, *offsets]), end + 1):
        if offset in marks:
            items.append(marks[offset])
        own = {name: value for at, name, value in rule.conditions if at == offset}
        if list(own) == ["word"]:
            items.append(quoted(own["word"]))
        elif offset < end:
            items.append(f"[{' '.join(format_setting(*pair) for pair in own.items())}]")
    return " ".join(items)


def parse_pattern(text: str) -> Pattern:
    tokens: list[dict[str, str]] = []
    tags, arrows, done = [], [], 0
    while match := _ITEM.match(text, done):
        item, done = match[1], match.end()
        if item[0] == '"':
            tokens += [{"word": word} for word in _words(unquoted(item))]
        elif item[0] == "[":
            tokens.append(_token(item[1:-1]))
        elif item == "^":
            arrows.append(len(tokens))
        else:
            tags.append((item, len(tokens)))
    if rest := text[done:].strip():
        raise InputError(
            f"cannot read {rest[:40]}. A pattern has words in straight double quotes, "
            "conditions in square brackets, and one tag."
        )
    if len(tags) != 1 or len(arrows) > 1:
        raise InputError("a rule has exactly one tag, such as <name> or </name>, and at most one ^.")
    tag, place = tags[0]
    if max(place, len(tokens) - place) > MAX_WINDOW:
        raise InputError(f"a rule can look at {MAX_WINDOW} tokens on each side of its tag, and no more.")
    conditions = (Condition(at - place, *pair) for at, token in enumerate(tokens) for pair in token.items())
    return Pattern(
        tag.strip("</>"), tag[1] == "/", tuple(sorted(conditions)), arrows[0] - place if arrows else 0
    )


def format_setting(name: str, value: str) -> str:
    return f"{name}={value if re.fullmatch('[a-zA-Z0-9_.]+', value) else quoted(value)}"


def parse_settings(text: str, names: Sequence[str]) -> tuple[dict[str, str], str]:
    """Return the `name=value` pairs with which the text starts, and the rest of it."""
    settings, done = {}, 0
    while match := _SETTING.match(text, done):
        name, done = match[1].lower(), match.end()
        check_known("name", name, names)
        if name in settings:
            raise InputError(f"'{name}' is given twice.")
        settings[name] = unquoted(match[2])
    return settings, text[done:].strip()


def quoted(value: str) -> str:
    """Escape what an editor would not show, or the file's reader would tidy away."""
    is_plain = value.replace("\n", "").isprintable() and unicodedata.is_normalized("NFC", value)
    return json.dumps(value, ensure_ascii=not is_plain)


def unquoted(value: str) -> str:
    try:
        return str(json.loads(value, strict=False)) if value[0] == '"' else value
    except ValueError:
        raise InputError(f"{value} has a stray backslash. Write \\\\ for one.") from None


def _token(text: str) -> dict[str, str]:
    conditions, rest = parse_settings(text, ATTRIBUTES)
    if rest:
        raise InputError(f"cannot read [{text}]. Write conditions as in [case=title category=noun].")
    for name, value in conditions.items():
        if name in _CLOSED_VALUES:
            conditions[name] = value.lower()
            check_known(name, value.lower(), _CLOSED_VALUES[name])
        elif name in ("word", "line"):
            conditions[name], *more = _words(value)
            if more:
                raise InputError(f"{quoted(value)} is several tokens. Write it outside the square brackets.")
        elif name == "lemma":
            conditions[name] = value.lower()
    return conditions


def _words(text: str) -> list[str]:
    if words := pieces(text):
        return words
    raise InputError("the quotes hold no word. Write [] for any token.")
