"""What it means for text, or a title, to match a phrase."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from populator.text.documents import Document
from populator.text.names import fold
from populator.text.sentences import split_sentences

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.ascii_fold()).filter(Filter.lowercase()).build()
)

# That tokeniser is twice as fast as a regular expression but keeps only letters and digits. To tell "C++" and
# "C#" from "C", the signs that end a word are written as letters that look like them.
_SIGN_LETTERS = "ǂǁ"
_SIGNS_AS_LETTERS = str.maketrans("+#", _SIGN_LETTERS)
_ENDING_SIGNS = re.compile(r"(?<=[^\W_])[+#]++(?![^\W_])")

CLUSTER_TERM_PATTERN = r"[\p{IsAlphabetic}\p{N}]+(?:[+#]++(?![\p{IsAlphabetic}\p{N}]))?"
"""The same terms, for Java."""

_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")


def for_analyzer(text: str) -> str:
    if "+" in text or "#" in text:
        return _ENDING_SIGNS.sub(lambda signs: signs[0].translate(_SIGNS_AS_LETTERS), text)
    return text


def terms(text: str) -> list[str]:
    """Return the words of the text without case, accents or punctuation."""
    return ANALYZER.analyze(for_analyzer(unicodedata.normalize("NFC", text)))


def holds(text: str, phrases: Iterable[str]) -> list[bool]:
    """Return, for each phrase, whether its terms stand together in the text."""
    spaced = f" {' '.join(terms(text))} "
    return [f" {' '.join(terms(phrase))} " in spaced for phrase in phrases]


def matching_sentences(document: Document, phrases: Sequence[str]) -> Iterator[str]:
    """Yield the sentences that hold the phrases, where one of several may be the title instead."""
    needed = [phrase for phrase in phrases if fold(phrase) != topic(document.title)] or phrases
    return (sentence for sentence in split_sentences(document.text) if all(holds(sentence, needed)))


def has_signs(phrases: Iterable[str]) -> bool:
    """Whether an engine that drops all punctuation would count something else, such as "C" for "C++"."""
    return any(term[-1] in _SIGN_LETTERS for phrase in phrases for term in terms(phrase))


def topic(title: str) -> str:
    """Return the folded name that a document is about: "Georgia (country)" is about "georgia"."""
    return fold(_QUALIFIER.sub("", title))
