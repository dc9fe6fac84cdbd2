"""Typed cells as text. Run as a script, this turns a workbook on standard input into JSON."""

import io
import sys
from datetime import datetime, time

Sheets = dict[str, list[tuple[int, list[str]]]]
"""For each visible sheet, the number and the cells of each row that holds something."""

MAX_MEMORY = 2 << 30
LOCKED = 3
"""The exit status for a workbook that has a password."""


def cell_text(value: object) -> str:
    """A spreadsheet stores 1968 as 1968.0, and a day as its midnight."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()


def _convert() -> int:
    import orjson
    from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    sheets: Sheets = {}
    try:
        workbook = load_workbook(io.BytesIO(sys.stdin.buffer.read()))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                found = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = enumerate(found.to_python(), (found.start or (0, 0))[0] + 1)
                sheets[sheet.name] = [
                    (n, list(map(cell_text, row))) for n, row in rows if row.count("") < len(row)
                ]
    except PasswordError:
        return LOCKED
    sys.stdout.buffer.write(orjson.dumps(sheets))
    return 0


if __name__ == "__main__":
    sys.exit(_convert())
