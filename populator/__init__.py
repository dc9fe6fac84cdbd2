"""Fill an ontology from text, starting from about five examples."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from populator.api import KnowledgeBase as KnowledgeBase
    from populator.api import open as open
    from populator.api import populate as populate
    from populator.errors import PopulatorError as PopulatorError
    from populator.evaluation.analysis import evaluate_facts as evaluate_facts
    from populator.evaluation.experiments.comparison import summarise as summarise
    from populator.evaluation.experiments.experiment import experiment as experiment

# Each public name and its module, which is imported on first use.
_HOMES = {
    "KnowledgeBase": "api",
    "PopulatorError": "errors",
    "evaluate_facts": "evaluation.analysis",
    "experiment": "evaluation.experiments.experiment",
    "open": "api",
    "populate": "api",
    "summarise": "evaluation.experiments.comparison",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'populator' has no attribute '{name}'")
    return getattr(import_module(f"populator.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
