"""Grids of runs, scored and compared."""
