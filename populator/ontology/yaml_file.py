"""YAML in which every value stays text until a schema says otherwise, and every error has a line."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from populator.errors import InputError, unknown_name
from populator.files import user_path
from populator.tables import FilePath, read_text

MAX_DEPTH = 20
MAX_VALUES = 300_000
"""Counted after aliases are expanded, since a few lines of them can stand for billions of values."""

Place = tuple[str | int, ...]
"""The keys and positions that lead to a value."""

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CURLY_QUOTED = re.compile("“[^”]*”?|‘.*’")
_QUOTE_HINT = "Put quotes around a name that contains ': ' or ' #', or starts with punctuation."
_EXPECTED = {
    "string_type": f"expected one name. {_QUOTE_HINT}",
    "list_type": "expected a list, such as [first, second].",
    "dict_type": "expected indented 'name:' entries.",
    "model_type": "expected indented 'key: value' entries.",
    "bool_parsing": "expected true or false.",
    "missing": "this key is required.",
}

_Item = TypeVar("_Item")
OneOrMore = Annotated[
    list[_Item], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
]


class _UnknownKeyError(ValueError):
    def __init__(self, key: str, valid: list[str]) -> None:
        super().__init__(unknown_name("key", key, valid))
        self.key = key


class Section(BaseModel):
    """A mapping with fixed keys. A key with no value is as good as absent."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, entries: Any) -> Any:
        if not isinstance(entries, dict):
            return {} if entries is None else entries
        for key in entries.keys() - cls.model_fields.keys():
            raise _UnknownKeyError(key, list(cls.model_fields))
        return {key: value for key, value in entries.items() if value is not None}


_Schema = TypeVar("_Schema", bound=BaseModel)


def first_fault(error: ValidationError) -> tuple[Place, str]:
    """Return where a validation failed, and why in plain words."""
    fault = error.errors()[0]
    cause = fault.get("ctx", {}).get("error")
    place = (*fault["loc"], cause.key) if isinstance(cause, _UnknownKeyError) else fault["loc"]
    message = str(cause) if cause else _EXPECTED.get(fault["type"], fault["msg"] + ".")
    keys = ".".join(key for key in fault["loc"] if isinstance(key, str))
    return place, f"{keys}: {message}" if keys else message


def path_from(folder: Path, written: FilePath) -> Path:
    """Return a path as a file in `folder` gives it: perhaps relative, with `~`, or typed on Windows."""
    return folder / user_path(str(written).replace("\\", "/"))


class YamlFile:
    def __init__(self, path: FilePath) -> None:
        self.path = path
        self._lines: dict[Place, int] = {}
        text = read_text(path)
        try:
            self._check_nesting(text)
            root = yaml.compose(text, Loader=_LOADER)
        except yaml.YAMLError as error:
            raise self._syntax_error(error, text) from error
        self._content = None if root is None else self._value(root, ())

    def parse(self, schema: type[_Schema]) -> _Schema:
        try:
            return schema.model_validate(self._content)
        except ValidationError as error:
            place, message = first_fault(error)
            raise self.error(message, *place) from error

    def error(self, message: str, *place: str | int) -> InputError:
        """Return an error at the line of a value, or else of the nearest value around it."""
        while place and place not in self._lines:
            place = place[:-1]
        return InputError(message, self.path, self._lines.get(place))

    def _check_nesting(self, text: str) -> None:
        """The composer recurses without a limit, so depth is measured on the flat stream of events."""
        depth = 0
        for event in yaml.parse(text, Loader=_LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise InputError(f"is nested more than {MAX_DEPTH} levels deep.", self.path)

    def _syntax_error(self, error: yaml.YAMLError, text: str) -> InputError:
        if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
            return InputError(f"is not valid YAML: {str(error).splitlines()[0]}.", self.path)
        line = error.problem_mark.line
        hint = f"Check the indentation and the brackets. {_QUOTE_HINT}"
        if "\t" in "".join(text.split("\n")[line : line + 1]):
            hint = "Indent with spaces, not tabs."
        elif error.context_mark and error.context_mark.line != line:
            hint = f"It continues what starts on line {error.context_mark.line + 1}. {hint}"
        return InputError(f"is not valid YAML: {error.problem}. {hint}", self.path, line + 1)

    def _value(self, node: yaml.Node, place: Place) -> Any:
        self._lines.setdefault(place, node.start_mark.line + 1)
        if len(place) > MAX_DEPTH or len(self._lines) > MAX_VALUES:
            raise InputError(
                f"holds over {MAX_VALUES:,} values or {MAX_DEPTH} levels. Move long lists to files.",
                self.path,
            )
        if node.tag and not node.tag.startswith("tag:yaml.org"):
            raise self.error(f"'{node.tag}' reads as a YAML tag. {_QUOTE_HINT}", *place)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        assert isinstance(node, yaml.ScalarNode)
        if not node.style and _CURLY_QUOTED.fullmatch(node.value):
            raise self.error(
                f"YAML would keep the curly quotes of {node.value}. Use straight quotes.", *place
            )
        return node.value.strip()

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                raise InputError(f"a key must be a name. {_QUOTE_HINT}", self.path, line)
            key = key_node.value
            if key in entries:
                first = self._lines[(*place, key)]
                raise InputError(f"'{key}' is already given on line {first}. Merge the two.", self.path, line)
            self._lines[(*place, key)] = line
            value = self._value(value_node, (*place, key))
            entries[key] = None if value in ("", "~", "null") and not value_node.style else value
        return entries
