"""The sheets of an xlsx, xls or ods workbook."""

import io
import sys
import zipfile

from populator.errors import InputError
from populator.tables import cells
from populator.tables.text import FilePath

MAX_UNPACKED_BYTES = 1 << 30


def read_sheets(content: bytes, path: FilePath) -> cells.Sheets:
    """Calamine aborts on a damaged or absurdly sparse workbook, so it gets a process of its own."""
    import subprocess

    import orjson

    if _unpacked_size(content) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB, the limit for a workbook.", path
        )
    done = subprocess.run([sys.executable, "-P", cells.__file__], input=content, capture_output=True)
    if done.returncode == cells.LOCKED:
        raise InputError("is protected by a password. Save it without one.", path)
    if done.returncode:
        raise InputError(
            f"is not a workbook, is damaged, or needs more than {cells.MAX_MEMORY >> 30} GB of memory, "
            "as cells far from the table do. Save it as CSV (UTF-8).",
            path,
        )
    sheets: cells.Sheets = orjson.loads(done.stdout)
    return sheets


def _unpacked_size(content: bytes) -> int:
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):  # xls, or damage that calamine will name
        return len(content)
