"""Cut free-text records into fields, learning from a table of finished ones. See docs/fields.md."""

from populator.fields.evaluation import Evaluation, evaluate
from populator.fields.facts import Schema, add_records
from populator.fields.learning import learn
from populator.fields.model import METHODS, Model, load
from populator.fields.output import least_certain
from populator.fields.records import Field, Record
from populator.fields.sources import read_records

__all__ = [
    "METHODS",
    "Evaluation",
    "Field",
    "Model",
    "Record",
    "Schema",
    "add_records",
    "evaluate",
    "learn",
    "least_certain",
    "load",
    "read_records",
]
