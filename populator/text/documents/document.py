"""What every reader yields."""

from typing import NamedTuple


class Document(NamedTuple):
    """Plain text in which a line break ends a sentence."""

    text: str
    title: str = ""
    url: str = ""
