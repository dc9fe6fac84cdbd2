"""The lines of a text file of any size."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import chain

from populator.errors import InputError
from populator.tables import decode_text
from populator.text.documents.document import MAX_DOCUMENT_BYTES, Source


def lines_of(source: Source) -> Iterator[str]:
    """Yield lines with their ends. A file too large to decode at once is streamed, and must be UTF-8."""
    head = source.stream.read(MAX_DOCUMENT_BYTES)
    if len(head) < MAX_DOCUMENT_BYTES:
        yield from io.StringIO(decode_text(head, source.path))
        return
    next_line = partial(source.stream.readline, MAX_DOCUMENT_BYTES + 1)
    for number, line in enumerate(chain(io.BytesIO(head + next_line()), iter(next_line, b"")), 1):
        if len(line) > MAX_DOCUMENT_BYTES:
            raise source.too_large(number)
        try:
            yield line.decode().removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            message = "is not UTF-8, which a file this large must be. Convert it, with iconv for example."
            raise InputError(message, source.path, number) from error
