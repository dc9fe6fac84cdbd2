"""What it means for text, or a title, to match a phrase."""

import re
import unicodedata

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from populator.text.names import fold

# Read by Rust for a local index and by Java for a cluster. Trailing signs keep "C++" and "C#" apart from "C".
TERM_PATTERN = r"[\p{L}\p{N}\p{M}]+[+#]*"

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.regex(TERM_PATTERN))
    .filter(Filter.ascii_fold())
    .filter(Filter.lowercase())
    .build()
)

_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")


def terms(text: str) -> list[str]:
    """Return the words of the text without case, accents or punctuation."""
    return ANALYZER.analyze(unicodedata.normalize("NFC", text))


def topic(title: str) -> str:
    """Return the folded name that a document is about: "Georgia (country)" is about "georgia"."""
    return fold(_QUALIFIER.sub("", title))
