"""The words by which a relation's labels name it."""

from collections.abc import Iterable

from populator.lexicon.stopwords import is_stopword
from populator.lexicon.words import related_words
from populator.ontology.model import Relation
from populator.text.tokens import tokenize


def keywords_of(relation: Relation) -> list[str]:
    words = (word for label in relation.labels for word in tokenize(label.lower()))
    return list(dict.fromkeys(word for word in words if not is_stopword(word)))


def keyword_forms(keywords: Iterable[str]) -> list[str]:
    return sorted({form for word in keywords for form in related_words(word)})
