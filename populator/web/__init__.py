"""The workbench: a thin shell over the public API, for a browser."""
