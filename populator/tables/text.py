"""Text files in the encodings that people save them in."""

import re
import unicodedata
from os import PathLike
from pathlib import Path

from populator.errors import InputError

FilePath = str | PathLike[str]

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A short list of names is too little text to tell one legacy code page from another.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Colour codes, padding and marks that come along when text is copied from a terminal or a page.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def read_bytes(path: FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error


def read_text(path: FilePath) -> str:
    """Return a file that a person saved, with "\\n" for line ends and its accents composed."""
    return decode_text(read_bytes(path), path)


def decode_text(content: bytes, path: FilePath) -> str:
    """As `read_text`, for bytes that came from `path`."""
    import chardet

    if content.startswith(WORKBOOK_SIGNATURES):
        raise InputError("is a workbook or an archive, not text. Save it as CSV (UTF-8).", path)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    try:
        return normalised(content.decode(encoding or "utf-8"))
    except UnicodeError as error:
        raise InputError("is not text in a known encoding. Save it as UTF-8.", path) from error


def normalised(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))
