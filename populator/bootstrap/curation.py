"""What a curator has told a run: verdicts, and patterns that are switched off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from populator.bootstrap.method import Anchored, Method
from populator.json_text import digest_of
from populator.knowledge.rows import Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import with_verdicts
from populator.ontology.model import Ontology


@dataclass(frozen=True)
class Curation:
    verdicts: Sequence[Verdict] = ()
    switched_off: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, store: Store) -> Self:
        return cls(store.verdicts(), store.switched_off())

    @property
    def digest(self) -> str:
        return digest_of([*sorted(verdict[:4] for verdict in self.verdicts), *self.switched_off.items()])

    def inform(self, method: Method, task: Ontology) -> None:
        """Tell a method what its ontology cannot say."""
        if self.switched_off:
            method.switch_off(self.switched_off)
        if self.verdicts and isinstance(method, Anchored):
            method.anchor_to(
                with_verdicts(task, [verdict for verdict in self.verdicts if not verdict.correct])
            )
