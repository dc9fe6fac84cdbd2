"""Everything that Populator raises on purpose.

PopulatorError
├── InputError              a file, name or setting that the user gave
├── SearchError             an engine or an index
├── KnowledgeBaseError      a knowledge base that cannot be opened, written or continued
└── MissingExtraError       an optional dependency is not installed
"""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from os import PathLike

_KEPT_AT_EACH_END = 500


class PopulatorError(Exception):
    """The message says what is wrong and what to do."""


class InputError(PopulatorError):
    """A file, name or setting cannot be used."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        if len(message) > 2 * _KEPT_AT_EACH_END:  # it quotes input, which can be of any length
            message = f"{message[:_KEPT_AT_EACH_END]} … {message[-_KEPT_AT_EACH_END:]}"
        place = f"{path}, line {line}" if path and line else path
        super().__init__(f"{place}: {message}" if place else message)
        self.path = path
        self.line = line


class SearchError(PopulatorError):
    """An engine cannot be opened or did not answer."""


class KnowledgeBaseError(PopulatorError):
    """A knowledge base cannot be opened, written or continued."""


class MissingExtraError(PopulatorError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f'{feature} needs the "{extra}" extra. In a checkout: pip install ".[{extra}]"')


def check_known(kind: str, name: str, valid: Collection[str]) -> None:
    if name not in valid:
        raise InputError(unknown_name(kind, name, valid))


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, with the nearest valid name and all the others."""
    choices = sorted(valid)
    folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(name.casefold(), folded, n=1)
    hint = f" Did you mean '{folded[nearest[0]]}'?" if nearest else ""
    return f"unknown {kind} '{name}'.{hint} Valid: {', '.join(choices) or 'none'}."
