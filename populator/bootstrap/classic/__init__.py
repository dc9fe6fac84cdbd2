"""The classic method: Geleijnse and Korst, "Learning Effective Surface Text Patterns for Information
Extraction", 2006. Mine patterns, score them, extract, accept by hit count, filter, iterate."""

from populator.bootstrap.classic.method import ClassicMethod

__all__ = ["ClassicMethod"]
