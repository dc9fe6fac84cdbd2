"""Tagging rules, learned from annotated documents, and gazetteers that grow from the same annotations."""

from populator.lexicon.gazetteer_files import read_gazetteer, write_list, write_melita
from populator.rules.annotations import Annotated, Span, parse_tagged
from populator.rules.learning import grow_gazetteer, learn
from populator.rules.reading import read_tagged
from populator.rules.rule_set import RuleSet, load
from populator.rules.scoring import cross_validate, evaluate
from populator.text.documents.document import Document

__all__ = [
    "Annotated",
    "Document",
    "RuleSet",
    "Span",
    "cross_validate",
    "evaluate",
    "grow_gazetteer",
    "learn",
    "load",
    "parse_tagged",
    "read_gazetteer",
    "read_tagged",
    "write_list",
    "write_melita",
]
