"""The methods of `KnowledgeBase` that correct it. Each edit returns a sentence that says what it did."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from populator.files import user_path
from populator.knowledge import editing
from populator.knowledge.browsing import queue
from populator.knowledge.browsing.listing import Listing
from populator.knowledge.store import Store
from populator.tables import FilePath

if TYPE_CHECKING:
    from populator.bootstrap.progress import Progress


class Curating:
    path: Path

    def review_queue(self, size: int = 20, *, target: str = "", sampled: bool = False) -> Listing:
        """The facts whose verdicts would put most right. With `sampled`, those left to judge of `sample`."""
        with Store(self.path) as store:
            return queue.sample_queue(store, size) if sampled else queue.review_queue(store, size, target)

    def accept(self, subject: str, predicate: str, object: str, note: str = "") -> str:
        """Say that a fact is correct. A run takes it as a seed."""
        with Store(self.path) as store:
            return editing.judge_fact(store, (str(subject), predicate, str(object)), True, note)

    def reject(self, subject: str, predicate: str, object: str, note: str = "") -> str:
        """Say that a fact is wrong. A run takes it as a counterexample."""
        with Store(self.path) as store:
            return editing.judge_fact(store, (str(subject), predicate, str(object)), False, note)

    def withdraw(self, subject: str, predicate: str, object: str) -> str:
        """Take back the verdict on a fact."""
        with Store(self.path) as store:
            return editing.judge_fact(store, (str(subject), predicate, str(object)), None)

    def rename(self, name: str, new_name: str, class_name: str | None = None) -> str:
        """Give a thing another name in all its facts, present and future; with `class_name`, only there."""
        with Store(self.path) as store:
            return editing.rename(store, name, new_name, class_name)

    def merge(self, name: str, into: str, class_name: str | None = None) -> str:
        """Say that two names are one thing. Their facts and evidence join under the second."""
        with Store(self.path) as store:
            return editing.rename(store, name, into, class_name, must_exist=True)

    def switch_pattern(self, target: str, pattern: str, *, on: bool) -> str:
        """Switch a pattern of a class or relation off, or on again. It counts when the run continues."""
        with Store(self.path) as store:
            return editing.switch_pattern(store, target, pattern, on)

    def switched_off(self) -> dict[str, list[str]]:
        """The patterns that are switched off, by class or relation."""
        with Store(self.path) as store:
            return store.switched_off()

    def edits(self, limit: int = 10) -> list[str]:
        """The latest edits, newest first."""
        with Store(self.path) as store:
            return editing.recent_edits(store, limit)

    def undo(self) -> str | None:
        """Take back the latest edit, and return what it was; None if there is none."""
        with Store(self.path) as store:
            return editing.undo(store)

    def has_unused_edits(self) -> bool:
        """Whether verdicts or patterns have changed since the run last took them into account."""
        from populator.bootstrap.curation import Curation

        with Store(self.path) as store:
            run = store.run()
            return run is not None and run.verdict_digest != Curation.read(store).digest

    def resume(
        self,
        *,
        budget: int | None = None,
        rounds: int | None = None,
        search: str | None = None,
        counts: str | None = None,
        cache: FilePath | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        """Continue the run with its stored task, settings, engine and budget, and the verdicts given since.

        An engine that has an address must be named again in `search`: a file's word is not enough.
        """
        from populator.bootstrap.resuming import stored_run
        from populator.bootstrap.run import run_task

        with Store(self.path) as store:
            task, stored = stored_run(store, search, counts)
        options = replace(
            stored,
            budget=stored.budget if budget is None else budget,
            rounds=rounds,
            cache=user_path(cache) if cache else stored.cache,
        )
        run_task(task, self.path, options, progress)
