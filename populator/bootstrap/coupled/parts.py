"""The parts of the method, for ablations."""

from collections.abc import Sequence

from populator.errors import InputError, unknown_name

PARTS = {
    "lists": "who a name is listed with",
    "kinds": "rival classes found in the text",
    "contexts": "the words around a name",
    "pages": "the pages that a name is on, and its own",
    "qualifiers": "the words that narrow a class's label",
    "spelling": "the words and letters of a name",
    "checks": "a search for each candidate, and hit counts",
    "boundaries": "names with words like 'of' inside",
    "aliases": "merging the spellings of one thing",
    "adjectives": "an adjective for its noun, as 'Peruvian' for 'Peru'",
    "titles": "a page's title as an argument",
    "gaps": "patterns with gaps",
    "keywords": "the relation's name and labels",
    "synonyms": "other forms and synonyms of those words",
    "types": "argument types",
    "competition": "rival values under functional relations",
    "company": "how a pair stands among the others of its names",
    "narrowness": "telling a narrow relation from a broad association",
    "factuality": "ignoring what is denied, planned or past",
    "growth": "learning from found facts as well as from the seeds",
}
"""What `--set without=...` can switch off."""


def check_parts(names: Sequence[str]) -> frozenset[str]:
    for name in names:
        if name not in PARTS:
            raise InputError(unknown_name("part of the method", name, PARTS))
    return frozenset(names)
