"""Execute notebooks in place: those named, or all in this folder."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    # Without timings, a notebook changes only when its results do.
    NotebookClient(notebook, record_timing=False).execute(cwd=str(path.parent))
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for notebook_path in map(Path, sys.argv[1:] or sorted(Path(__file__).parent.glob("*.ipynb"))):
        print(notebook_path.name, flush=True)
        refresh(notebook_path)
