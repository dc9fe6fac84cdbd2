"""JSON Lines: an object a line, with `text` and optionally `title` and `url`."""

from collections.abc import Iterator

import orjson

from populator.errors import InputError
from populator.text.documents.document import Document, Source
from populator.text.documents.lines import lines_of
from populator.text.documents.plain import unwrap

_TEXT_FIELDS = ("text", "contents", "content", "body")
_SHAPE = 'Each line must be one object like {"text": "...", "title": "...", "url": "..."}'


def read_json_lines(source: Source) -> Iterator[Document | InputError]:
    for number, line in enumerate(lines_of(source), 1):
        if line.isspace():
            continue
        try:
            yield _document(orjson.loads(line), f"{source.address}#{number}")
        except orjson.JSONDecodeError as error:
            message = f"is not valid JSON ({error.msg}, column {error.colno}). {_SHAPE}."
            yield InputError(message, source.path, number)
        except ValueError as error:
            yield InputError(f"{error}. {_SHAPE}.", source.path, number)


def _document(record: object, place: str) -> Document:
    if not isinstance(record, dict):
        raise ValueError("is not a JSON object")
    fields = {key.strip().lower(): value for key, value in record.items()}
    name = next((name for name in _TEXT_FIELDS if name in fields), None)
    if name is None:
        raise ValueError(f"has no text field, only: {', '.join(list(record)[:10]) or 'nothing'}")
    text, title, url = (_text_of(field, fields.get(field)) for field in (name, "title", "url"))
    return Document(unwrap(text), title, url or place)


def _text_of(field: str, value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise ValueError(f"its field '{field}' is not text")
    return "" if value is None else str(value)
