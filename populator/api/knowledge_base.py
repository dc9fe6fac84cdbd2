"""The object through which users read, score and export a knowledge base."""

from __future__ import annotations

from contextlib import closing, nullcontext
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, TextIO, cast

from populator.api.browsing import Browsing
from populator.api.curating import Curating
from populator.api.exporting import choose_format, write_export
from populator.errors import InputError
from populator.files import replacing, user_path
from populator.knowledge.browsing.listing import Entry, Listing
from populator.knowledge.database import is_database
from populator.knowledge.reports import explanation
from populator.knowledge.reports.status import Status, read_status
from populator.knowledge.store import Store
from populator.tables import FilePath

if TYPE_CHECKING:
    import pandas as pd

    from populator.evaluation.analysis import Evaluation
    from populator.evaluation.verdict_files import Judged

_FACTS_DISPLAYED = 10


def open(path: FilePath) -> KnowledgeBase:
    """Open a knowledge base, even while a run is writing to it."""
    return KnowledgeBase(path)


class KnowledgeBase(Browsing, Curating):
    """The facts in one file. Each call reads the file as it then stands, so there is nothing to close."""

    def __init__(self, path: FilePath) -> None:
        with Store(user_path(path)) as store:
            self.path = store.path.absolute()

    def facts(self, *, all: bool = False) -> pd.DataFrame:
        """The seeds and accepted facts, ranked, with the CSV export's columns. `all` adds the rejected."""
        from populator.knowledge.reports.frames import facts_frame

        with Store(self.path) as store:
            return facts_frame(store, all=all)

    def evidence(self, *, all: bool = False) -> pd.DataFrame:
        """Every passage that supports one of `facts()`, with the offsets of the names."""
        from populator.knowledge.reports.frames import evidence_frame

        with Store(self.path) as store:
            return evidence_frame(store, all=all)

    def patterns(self) -> pd.DataFrame:
        """The learned patterns and their scores."""
        from populator.knowledge.reports.frames import patterns_frame

        with Store(self.path) as store:
            return patterns_frame(store)

    def rounds(self) -> pd.DataFrame:
        """Requests spent and facts accepted by the end of each round."""
        from populator.knowledge.reports.frames import rounds_frame

        with Store(self.path) as store:
            return rounds_frame(store)

    def history(self) -> pd.DataFrame:
        """Each acceptance and withdrawal, in order."""
        from populator.knowledge.reports.frames import history_frame

        with Store(self.path) as store:
            return history_frame(store)

    def status(self) -> Status:
        """Counts, cost, and why the run stopped."""
        with Store(self.path) as store:
            return read_status(store)

    def explain(self, name: str, other: str | None = None) -> explanation.Explanation:
        """Why a name, or a pair of names, was accepted, rejected or never seen."""
        with Store(self.path) as store:
            return explanation.explain(store, str(name), None if other is None else str(other))

    def export(
        self,
        output: FilePath | TextIO,
        format: str | None = None,
        *,
        all: bool = False,
        confidence: bool = False,
        provenance: bool = False,
        namespace: str | None = None,
    ) -> None:
        """Write to a file or a text stream, as csv, jsonl, ttl, nt, rdfxml, jsonld, patterns, melita or list.

        The format defaults to the file's extension. `all` adds the rejected candidates. In RDF, `confidence`
        and `provenance` annotate each new fact, and new IRIs start with `namespace`.
        """
        path = user_path(output) if isinstance(output, str | PathLike) else None
        if path and path.exists() and path.samefile(self.path):
            raise InputError("is the knowledge base itself. Export to another file.", path)
        if path and is_database(path):
            raise InputError("is a knowledge base or another database. Export to another file.", path)
        format = choose_format(format, path)
        with (
            Store(self.path) as store,
            replacing(path) if path else nullcontext(cast(TextIO, output)) as stream,
        ):
            write_export(
                store,
                stream,
                format,
                all=all,
                confidence=confidence,
                provenance=provenance,
                namespace=namespace,
            )

    def query(
        self, sparql: str, *, confidence: bool = False, provenance: bool = False, seconds: float | None = None
    ) -> pd.DataFrame:
        """Run SPARQL, for up to `seconds`, on the graph of an RDF export with the same options."""
        import pandas as pd

        from populator.knowledge.rdf.query_process import QueryProcess
        from populator.knowledge.rdf.sparql import run_query

        if seconds is None:
            with Store(self.path) as store:
                answer = run_query(store, sparql, confidence=confidence, provenance=provenance)
        else:
            with closing(QueryProcess(self.path, seconds)) as process:
                answer = process.answer(sparql, confidence=confidence, provenance=provenance)
        return pd.DataFrame(answer.rows, columns=answer.columns)

    def evaluate(self, gold: FilePath, *, target: str | None = None, listed_only: bool = False) -> Evaluation:
        """Score the facts against a gold file; with `target`, only those of one class or relation."""
        from populator.evaluation.analysis import evaluate_store

        return evaluate_store(self.path, gold, target=target, listed_only=listed_only)

    def diff(self, later: KnowledgeBase | FilePath, gold: FilePath | None = None) -> pd.DataFrame:
        """The facts that another run gained and lost, and with `gold` whether each is right."""
        from populator.evaluation.diff import diff_runs

        return diff_runs(
            self.path, later.path if isinstance(later, KnowledgeBase) else user_path(later), gold
        )

    def sample(
        self, size: int = 50, *, target: str | None = None, seed: int = 0, output: FilePath | None = None
    ) -> pd.DataFrame:
        """Draw accepted facts at random for a person to judge, and save them as CSV if `output` is given."""
        from populator.evaluation.sampling import draw_sample

        with Store(self.path) as store:
            return draw_sample(store, size, target, seed, user_path(output) if output else None)

    def judge(self, verdicts: FilePath | pd.DataFrame, *, allow_new: bool = False) -> Judged:
        """Store the verdicts of a filled-in sample. They outrank the method, and the run can continue."""
        from populator.evaluation.verdict_files import store_verdicts

        with Store(self.path) as store:
            return store_verdicts(store, verdicts, allow_new=allow_new)

    def estimate_precision(self, level: float = 0.95) -> pd.DataFrame:
        """Precision with an interval, from the verdicts on what `sample` drew."""
        from populator.evaluation.sampling import estimate_precision

        with Store(self.path) as store:
            return estimate_precision(store, level)

    def __repr__(self) -> str:
        status = self.status()
        return f"<KnowledgeBase {self.path.name}: {status.found:,} facts found from {status.seeds:,} seeds>"

    def _repr_html_(self) -> str:
        """The summary, the best new facts with their evidence, and any advice."""
        with Store(self.path) as store:
            best = store.select("status = 'accepted' AND NOT seed", limit=_FACTS_DISPLAYED)
            entries = [Entry(fact, store.best_passage(fact)) for fact in best]
        notes = "".join(f"<p>{escape(note)}</p>" for note in (repr(self).strip("<>"), *self.status().advice))
        return notes + Listing(entries, len(entries))._repr_html_()
