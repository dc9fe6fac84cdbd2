"""The distinct names met in a run."""

from collections import Counter

from populator.bootstrap.coupled.finder import CAPITALISED, LOWER_CASE, form_of, key_of
from populator.lexicon.shapes import shape_of
from populator.text.tokens import tokenize


class Terms:
    """Numbers every name; spellings that differ in case, accents, punctuation or plural share a number."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.first_spellings: list[str] = []
        self._numbers: dict[str, int] = {}
        self._seeds: dict[int, str] = {}
        self._spellings: dict[int, Counter[tuple[str, int]]] = {}
        """Kept only for the few terms that are written in more than one way."""
        self._first_counts: list[int] = []
        self._first_forms: list[int] = []

    def __len__(self) -> int:
        return len(self.keys)

    def meet(self, spelling: str, form: int, count: int = 1) -> int:
        """Count a mention of a name and return its number."""
        key = key_of(spelling, form)
        term = self._numbers.setdefault(key, len(self.keys))
        if term == len(self.keys):
            self.keys.append(key)
            self.first_spellings.append(spelling)
            self._first_forms.append(form)
            self._first_counts.append(count)
        elif spelling == self.first_spellings[term] and form == self._first_forms[term]:
            self._first_counts[term] += count
        elif term in self._spellings:
            self._spellings[term][spelling, form] += count
        else:
            self._spellings[term] = Counter({(spelling, form): count})
        return term

    def number(self, name: str) -> int:
        """Return the number of a name that the user typed."""
        return self.meet(name, form_of(shape_of(tokenize(name))))

    def add_seed(self, name: str) -> int:
        term = self.number(name)
        self._seeds.setdefault(term, name)
        # A user may type an acronym in any case.
        for key in (self.keys[term].lower(), self.keys[term].upper()):
            self._numbers.setdefault(key, term)
        return term

    def find(self, key: str) -> int | None:
        return self._numbers.get(key)

    def is_seed(self, term: int) -> bool:
        return term in self._seeds

    def frequency(self, term: int) -> int:
        return self._first_counts[term] + (self._spellings[term].total() if term in self._spellings else 0)

    def spelling(self, term: int, forms: int) -> str:
        """Return the user's spelling, or else the usual one among those of the given forms."""
        if term in self._seeds:
            return self._seeds[term]
        if term not in self._spellings and forms & CAPITALISED:
            return self.first_spellings[term]
        counts = {(self.first_spellings[term], self._first_forms[term]): self._first_counts[term]}
        counts.update(self._spellings.get(term, ()))
        key = self.keys[term]

        def merit(entry: tuple[str, int]) -> tuple[bool, bool, bool, int]:
            spelling, form = entry
            is_singular = key_of(spelling, CAPITALISED) == key
            return bool(form & forms), is_singular, form != CAPITALISED | LOWER_CASE, counts[entry]

        spelling, form = max(counts, key=merit)
        if form == CAPITALISED | LOWER_CASE and not forms & CAPITALISED and spelling[1:].islower():
            return spelling.lower()
        return spelling
