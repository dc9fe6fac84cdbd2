"""Read an ontology from whichever kind of file holds it."""

from pathlib import Path

from populator.ontology.model import Ontology
from populator.ontology.task_file import read_task
from populator.tables import FilePath


def load_ontology(path: FilePath) -> Ontology:
    """Read a task with its seed files. Raises `InputError`, with the line where there is one."""
    return read_task(Path(path))
