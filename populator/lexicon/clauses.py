"""How far a word's force reaches in a sentence of lower-cased tokens, judged without a parser."""

from collections.abc import Sequence

from populator.lexicon.stopwords import AUXILIARIES, STOPWORDS
from populator.lexicon.words import category, is_common_word, readings

COORDINATORS = frozenset({"and", "or", "nor"})
COPULAS = frozenset({"is", "are", "was", "were"})
CLAUSE_BREAKS = frozenset(
    """. ; ! ? ) ] — … ... but although though while whilst whereas because since which who whom whose where
    when whenever after before despite so""".split()
)
_FINITE_AUXILIARIES = COPULAS | {"has", "had", "does", "did"}
_INSIDE_NOUN_PHRASE = frozenset({"of", "the", "a", "an", "'s", "’s"})
# Keeps the work for one cue constant, whatever is passed in as a sentence.
MAX_REACH = 60


def word_at(words: Sequence[str], position: int) -> str:
    """Return the word, or "" outside the sentence."""
    return words[position] if 0 <= position < len(words) else ""


def is_content_word(word: str) -> bool:
    return word[:1].isalnum() and word not in STOPWORDS


def is_verb_form(word: str) -> bool:
    """Whether the word is an auxiliary or most likely an inflected verb."""
    return word in AUXILIARIES or (category(word) == "verb" and readings(word)[0][0] != word)


def can_be_infinitive(word: str) -> bool:
    return (word, "verb") in readings(word)


def rest_of_clause(words: Sequence[str], cue: int) -> list[int]:
    """Return the positions after `cue` that are in its clause: whole lists, but nothing in brackets."""
    found: list[int] = []
    start = _after_aside(words, cue + 1)
    has_verb = _follows_verb(words, cue)
    in_brackets = False
    for position in range(start, min(len(words), start + MAX_REACH)):
        word = words[position]
        if in_brackets or word in ("(", "["):
            in_brackets = word not in (")", "]")
            continue
        if word in CLAUSE_BREAKS and not _ends_abbreviation(words, position):
            break
        if word in (",", ":", "and") and not _list_goes_on(words, position):
            break
        if word in _FINITE_AUXILIARIES and has_verb and position > start:
            break
        has_verb = word != "that" and (has_verb or word in _FINITE_AUXILIARIES)
        found.append(position)
    return found


def rest_of_noun_phrase(words: Sequence[str], cue: int) -> list[int]:
    """Return the positions of the noun phrase after `cue`, with any "of" phrase."""
    end = cue + 1
    while end <= cue + MAX_REACH and _is_in_noun_phrase(words, end):
        end += 1
    return list(range(cue + 1, end))


def _is_in_noun_phrase(words: Sequence[str], position: int) -> bool:
    word = word_at(words, position)
    if word in _INSIDE_NOUN_PHRASE:
        return True
    # After a determiner a participle is a modifier: "the United States".
    return is_content_word(word) and (not is_verb_form(word) or words[position - 1] in _INSIDE_NOUN_PHRASE)


def _after_aside(words: Sequence[str], position: int) -> int:
    """Skip the aside in "is not, however, the capital"."""
    if word_at(words, position) == "," and "," in (ahead := words[position + 1 : position + 5]):
        return position + ahead.index(",") + 2
    return position


def _follows_verb(words: Sequence[str], position: int) -> bool:
    return words[position].endswith(("n't", "n’t")) or is_verb_form(word_at(words, position - 1))


def _ends_abbreviation(words: Sequence[str], position: int) -> bool:
    """The full stops in "St. Louis" and "John F. Kennedy"."""
    return words[position] == "." and len(words[position - 1]) <= 2 and position + 1 < len(words)


def _list_goes_on(words: Sequence[str], separator: int) -> bool:
    """Whether a comma or "and" leads to a further item, rather than to a clause or an apposition."""
    position = separator
    while position < separator + MAX_REACH:
        if words[position] == "," and word_at(words, position + 1) in COORDINATORS:
            position += 1
        end = _item_end(words, position + 1)
        if end is None:
            return False
        following = word_at(words, end)
        if words[position] in COORDINATORS:
            return not is_verb_form(following)
        if following != "," and following not in COORDINATORS:
            return False
        position = end
    return True


def _item_end(words: Sequence[str], start: int) -> int | None:
    """Return where a list item ends, or None if no item starts here."""
    has_article = word_at(words, start) == "the"
    end = start + has_article
    first = word_at(words, end)
    if not is_content_word(first) or (is_verb_form(first) and not has_article):
        return None
    end += 1
    while end < start + MAX_REACH and is_content_word(word := word_at(words, end)) and not is_verb_form(word):
        end += 1
    # "and borders Peru" is a predicate, although "borders" is more often a noun.
    can_be_predicate = first.endswith("s") and is_common_word(first) and can_be_infinitive(first[:-1])
    return None if can_be_predicate and word_at(words, start + 1)[:1].isalnum() else end
