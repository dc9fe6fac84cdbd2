"""Read an ontology from whichever kind of file holds it."""

from populator.files import user_path
from populator.ontology.model import Ontology
from populator.ontology.task_file import read_task
from populator.tables import FilePath, read_text

# The last four are not RDF, but the RDF reader can say what they are.
_RDF_SUFFIXES = ".ttl .turtle .nt .n3 .rdf .rdfs .rdfxml .owl .xml .jsonld .ofn .omn .owx .obo".split()


def load_ontology(path: FilePath) -> Ontology:
    """Read a task with its seed files. Raises `InputError`, with the line where there is one."""
    path = user_path(path)
    suffix = path.suffix.lower()
    if suffix in _RDF_SUFFIXES or (suffix == ".json" and '"@id"' in read_text(path)):
        from populator.ontology.rdf_task import read_rdf_task

        return read_rdf_task(path)
    return read_task(path)
