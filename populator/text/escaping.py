"""Text inside XML."""

import re
from html import escape

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""What XML 1.0 cannot hold, even as a character reference."""


def xml_escaped(text: str) -> str:
    """For an element's content or a double-quoted attribute. A forbidden character becomes a space."""
    return escape(NOT_IN_XML.sub(" ", text), quote=False).replace('"', "&quot;")
