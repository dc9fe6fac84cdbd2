"""How text names a class or a relation when the user has not said."""

import re

_WORD_BREAK = re.compile(r"[\s_]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PLURAL_ENDINGS = (
    (r"person$", "people"),
    (r"child$", "children"),
    (r"\b(people|series|species|fish|sheep|deer|\w*craft|\w*ware)$", r"\1"),
    (r"(?<!hu)(?<!ger)(?<!ro)(?<!sha)man$", "men"),
    (r"\bgenus$", "genera"),
    (r"\b(fung|cact|nucle|stimul|alumn)us$", r"\1i"),
    (r"\b(bacteri|medi|strat)um$", r"\1a"),
    (r"\b(phenomen|criteri|tax)on$", r"\1a"),
    (r"\b(lea|wol|shel|kni|wi|li)fe?$", r"\1ves"),
    (r"\b(her|potat|tomat|volcan)o$", r"\1oes"),
    (r"(arch|epoch)(?<!search)$", r"\1s"),
    (r"sis$", "ses"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"$", "s"),
)


def words_of(name: str) -> str:
    """Split a name such as `ChemicalElement`, `capital_of` or `USState` into lower-case words."""
    return " ".join(_WORD_BREAK.sub(" ", name).lower().split()) or name


def class_labels(name: str) -> tuple[str, ...]:
    """Return the singular and the plural: `HeadOfState` gives "head of state" and "heads of state"."""
    head, of, rest = words_of(name).partition(" of ")
    if re.search(r"[^suia]s$", head):
        # The class is named in the plural. Only then is the dictionary worth loading.
        from populator.lexicon.words import singular

        modifiers, space, noun = head.rpartition(" ")
        forms = (modifiers + space + singular(noun), head)
    else:
        forms = (head, _plural(head))
    return tuple(dict.fromkeys(form + of + rest for form in forms))


def _plural(noun: str) -> str:
    ending, plural = next(rule for rule in _PLURAL_ENDINGS if re.search(rule[0], noun))
    return re.sub(ending, plural, noun, count=1)
