"""The methods of `KnowledgeBase` that read a few facts at a time, and so are quick at any size."""

from collections.abc import Sequence
from pathlib import Path

from populator.knowledge.browsing import dossier, finding
from populator.knowledge.browsing.listing import Listing
from populator.knowledge.browsing.selection import Selection, browse
from populator.knowledge.store import Store, Tally
from populator.ontology.model import Ontology


class Browsing:
    path: Path

    def ontology(self) -> Ontology:
        """The classes and relations, with their seeds."""
        with Store(self.path) as store:
            return store.ontology()

    def tallies(self) -> list[Tally]:
        """How many candidates of each class and relation are seeds, accepted, or rejected for each cause."""
        with Store(self.path) as store:
            return store.tallies()

    def browse(
        self,
        target: str = "",
        *,
        status: str = "accepted",
        rejected_by: str = "",
        search: str = "",
        anywhere: bool = True,
        pattern: str = "",
        sort: str = "confidence",
        page: int = 1,
        size: int = 50,
    ) -> Listing:
        """One page of the facts of a class or relation, or of all.

        `status` is accepted, rejected, judged or all. `search` holds words to find in the names; unless
        `anywhere`, the start of a name. `sort` is confidence, subject or object, and a "-" reverses it.
        """
        selection = Selection(target, status, rejected_by, search, pattern, anywhere)
        with Store(self.path) as store:
            return browse(store, selection, sort, page, size)

    def fact(self, subject: str, predicate: str, object: str) -> dossier.Dossier:
        """One candidate with its evidence, scores, patterns, passes and related facts."""
        with Store(self.path) as store:
            return dossier.dossier(store, (str(subject), predicate, str(object)))

    def find(
        self,
        class_name: str = "",
        name: str = "",
        *,
        having: Sequence[finding.Condition] = (),
        lacking: Sequence[finding.Condition] = (),
        limit: int = 100,
    ) -> Listing:
        """The things of a class that have, and lack, pairs of relation and value.

        A value is words, a class, or a comparison such as "< 30". An empty text stands for anything.
        """
        with Store(self.path) as store:
            return finding.find(store, class_name, name, having, lacking, limit)
