"""Frames as files."""

from typing import TextIO

import pandas as pd

from populator.tables import write_table


def write_frame(stream: TextIO, frame: pd.DataFrame) -> None:
    write_table(stream, list(frame.columns), plain_cells(frame.round(6)).itertuples(index=False, name=None))


def plain_cells(frame: pd.DataFrame) -> pd.DataFrame:
    """Return Python values, with None for every kind of missing one."""
    return frame.astype(object).where(frame.notna(), None)
