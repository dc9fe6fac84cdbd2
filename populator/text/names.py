"""When two spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻ`´", "'"))
_SILENT = re.compile(r"['\u0300-\u036f]|\.(?!\d)|(?<!\d)\.|(?<=\d),(?=\d{3})")
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~‐-‧«»]+(?:\.\d+)?[+#]*")


def identity(name: str) -> str:
    """Ignore case, apostrophe style, Unicode form and spacing only. This is how seeds are told apart."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


@lru_cache(maxsize=1 << 17)
def fold(name: str) -> str:
    """Also ignore accents, punctuation and a leading "the". This is how names in text are matched.

    "São Tomé" is "Sao Tome" and "U.S." is "US", but "C++" is not "C".
    """
    plain = identity(name)
    words = _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFD", plain)))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return " ".join("saint" if word == "st" else word for word in words) or plain
