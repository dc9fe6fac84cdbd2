"""Text files in the encodings that people save them in."""

import re
import unicodedata
from os import PathLike

from populator.errors import InputError
from populator.files import user_path

FilePath = str | PathLike[str]

MAX_BYTES = 256 * 2**20
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A short list of names is too little text to tell one legacy code page from another.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DECLARATION = re.compile(rb"<(meta[^<>]*charset|\?xml[^<>]*encoding)\s*=", re.IGNORECASE)
# Colour codes, padding and marks that come along when text is copied from a terminal or a page.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def read_bytes(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    try:
        if user_path(path).stat().st_size > limit:
            raise InputError(f"is over the limit of {limit >> 20} MB for such a file. Split it.", path)
        return user_path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error


def read_text(path: FilePath, *, exact: bool = False) -> str:
    """Return a file that a person saved, with "\\n" for line ends and its accents composed.

    With `exact`, every other character stays as it is, so that offsets count the file's own.
    """
    return decode_text(read_bytes(path), path, exact=exact)


def decode_text(content: bytes, path: FilePath, *, exact: bool = False) -> str:
    """As `read_text`, for bytes that came from `path`."""
    import chardet

    if content.startswith(WORKBOOK_SIGNATURES):
        raise InputError("is a workbook or an archive, not text. Save it as CSV (UTF-8).", path)
    allowed = None if _DECLARATION.search(content, endpos=4096) else _ENCODINGS  # a page may name any
    # As in browsers, a page that says Latin-1 is taken to mean Windows-1252.
    encoding = chardet.detect(
        content, include_encodings=allowed, prefer_superset=True, max_bytes=len(content) + 1
    )["encoding"]
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeError as error:
        raise InputError("is not text in a known encoding. Save it as UTF-8.", path) from error
    return _with_line_feeds(text).removeprefix("\ufeff") if exact else normalised(text)


def normalised(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _with_line_feeds(text)).replace("\xa0", " "))


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
