"""The sheets of an xlsx, xls or ods workbook, as text."""

import io
import sys
import zipfile
from datetime import datetime, time

from populator.errors import InputError
from populator.tables.text import FilePath

Sheets = dict[str, list[tuple[int, list[str]]]]
"""For each visible sheet, the number and the cells of each row that holds something."""

MAX_UNPACKED_BYTES = 1 << 30
MAX_MEMORY = 2 << 30


def read_sheets(content: bytes, path: FilePath) -> Sheets:
    """Calamine aborts on a damaged or absurdly sparse workbook, so it gets a process of its own."""
    from populator.processes import Worker, WorkerStoppedError

    try:
        with Worker(quiet=True) as worker:
            return worker.call(_sheets, content, str(path))
    except WorkerStoppedError:
        raise InputError(
            f"is not a workbook, is damaged, or needs more than {MAX_MEMORY >> 30} GB of memory, "
            "as cells far from the table do. Save it as CSV (UTF-8).",
            path,
        ) from None


def cell_text(value: object) -> str:
    """A spreadsheet stores 1968 as 1968.0, and a day as its midnight."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()


def _sheets(content: bytes, path: str) -> Sheets:
    from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    _limit_memory()
    members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else ()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB, the limit for a workbook.", path
        )
    sheets: Sheets = {}
    try:
        workbook = load_workbook(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                found = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = enumerate(found.to_python(), (found.start or (0, 0))[0] + 1)
                sheets[sheet.name] = [
                    (n, list(map(cell_text, row))) for n, row in rows if row.count("") < len(row)
                ]
    except PasswordError:
        raise InputError("is protected by a password. Save it without one.", path) from None
    return sheets


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        if not 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
