"""The filter passes. They can only reject a candidate, and never see a seed."""

from collections.abc import Sequence

from populator.lexicon.gazetteers import load_gazetteer
from populator.lexicon.stopwords import is_made_of_stopwords
from populator.ontology.model import Ontology
from populator.text.names import fold

_LONGEST_CODE = 2
_WORDS_OF_A_TITLE = 4
"""So many stopwords in one name are no accident: "As You Like It"."""


class FilterPasses:
    """The passes that a new instance of one class must get through, with what it inherits from above."""

    def __init__(self, ontology: Ontology, class_name: str, enabled: Sequence[str]) -> None:
        lineage = [ontology.classes[name] for name in ontology.ancestors(class_name)]
        self._counterexamples = {fold(name) for above in lineage for name in above.counterexamples}
        seeds = ontology.classes[class_name].instances
        # Among codes such as "Fe" and "Cu", "He" is no pronoun.
        are_codes = bool(seeds) and all(len(seed) <= _LONGEST_CODE and seed[0].isupper() for seed in seeds)
        self._checks_stopwords = "stopword" in enabled and not are_codes
        sources = [source for above in lineage for source in above.exclude] if "gazetteer" in enabled else []
        self._gazetteers = [load_gazetteer(source) for source in sources]

    def rejection(self, name: str) -> str | None:
        """Return the first pass that rejects the name."""
        if fold(name) in self._counterexamples:
            return "counterexample"
        if self._checks_stopwords and name.count(" ") < _WORDS_OF_A_TITLE - 1 and is_made_of_stopwords(name):
            return "stopword"
        if any(name in gazetteer for gazetteer in self._gazetteers):
            return "gazetteer"
        return None
