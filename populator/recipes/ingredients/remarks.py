"""Sorting what follows an ingredient's name into preparation and comment."""

import re
from collections.abc import Iterator

_CLAUSE_END = re.compile(
    r""",(?!\d) | ; | \ [-–—]+\ | \.\ (?=[A-Z])
    | \ (?=(?:plus|to\ taste|to\ serve|to\ garnish|(?:as|if)\ (?:needed|desired|necessary|required)|optional
            |for\ (?!\d|a\ few|at\ least|about|an?\ hour))\b)(?<!\bor\ )(?<!more\ )(?<!plus\ )(?<!extra\ )""",
    re.VERBOSE,
)
_COMMENT = re.compile(
    r"""(?ix) (?:or|plus|for|to|as|if|such|like|from|about|approx\w*|preferably|ideally|optional|divided|see
        |available|use|I|we|you|e\.g|more|depending|any|store|homemade|packed|dried|canned|salted|unsalted
        |smoked|sold|also)\b"""
)
_ACTION = re.compile(
    r"(?i)\b(?:\w{2,}[^e\W]ed|pur[eé]ed|saut[eé]ed|cut|torn|beaten|broken|ground|split|left|slit|temperature)\b"
)
_EDGE = " \t,;:.-–—*"


def remarks_in(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each clause, and whether it says how to prepare the food."""
    for clause in _CLAUSE_END.split(text):
        if clause := clause.strip(_EDGE):
            yield clause, not _COMMENT.match(clause) and bool(_ACTION.search(clause))
