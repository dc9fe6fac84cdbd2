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
    from populator.lexicon.entailment.decision import entail as entail
    from populator.lexicon.entailment.decision import entailments as entailments
    from populator.lexicon.lookup import look_up as look_up
    from populator.lexicon.measures import similarities as similarities
    from populator.lexicon.measures import similarity as similarity
    from populator.lexicon.paraphrases import group_patterns as group_patterns
    from populator.lexicon.placement import place_classes as place_classes
    from populator.search.sense_counts import count_senses_in as count_senses_in
    from populator.workspace import init as init

# Each public name and its module, which is imported on first use.
_HOMES = {
    "KnowledgeBase": "api",
    "PopulatorError": "errors",
    "evaluate_facts": "evaluation.analysis",
    "experiment": "evaluation.experiments.experiment",
    "init": "workspace",
    "open": "api",
    "populate": "api",
    "summarise": "evaluation.experiments.comparison",
    "count_senses_in": "search.sense_counts",
    "entail": "lexicon.entailment.decision",
    "entailments": "lexicon.entailment.decision",
    "group_patterns": "lexicon.paraphrases",
    "look_up": "lexicon.lookup",
    "place_classes": "lexicon.placement",
    "similarities": "lexicon.measures",
    "similarity": "lexicon.measures",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'populator' has no attribute '{name}'")
    return getattr(import_module(f"populator.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
