"""The one reader and writer of tables, name lists and text, as people and spreadsheets save them."""

from populator.tables.lists import names_in, read_names
from populator.tables.reading import TABLE_SUFFIXES, Row, Table, heading_key, read_table
from populator.tables.text import FilePath, decode_text, read_bytes, read_text
from populator.tables.workbooks import cell_text
from populator.tables.writing import write_table

__all__ = [
    "TABLE_SUFFIXES",
    "FilePath",
    "Row",
    "Table",
    "cell_text",
    "decode_text",
    "heading_key",
    "names_in",
    "read_bytes",
    "read_names",
    "read_table",
    "read_text",
    "write_table",
]
