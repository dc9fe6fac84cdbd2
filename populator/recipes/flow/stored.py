"""Drawing a recipe's flow graph from its facts, so that the picture follows the user's verdicts."""

from collections import defaultdict

from populator.json_text import to_json
from populator.knowledge.rows import Fact
from populator.knowledge.store import Store
from populator.recipes.flow.drawing.svg import Card, draw
from populator.recipes.flow.facts import DETAILS
from populator.recipes.flow.steps import UNTIL
from populator.text.names import fold


def stored_flow_svg(store: Store, recipe: str) -> str | None:
    """Return None if the knowledge base has no actions for a recipe of this name."""
    actions = [fact.object for fact in _facts_of(store, [recipe]) if fact.predicate == "hasAction"]
    stated: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in _facts_of(store, actions):
        stated[fact.subject, fact.predicate].append(fact)
    numbers = {action: number for number, action in enumerate(actions, 1)}
    makers = {fact.object: numbers[action] for action in actions for fact in stated[action, "output"]}

    def card(action: str) -> Card:
        verbs, inputs = stated[action, "verb"], stated[action, "input"]
        details = [f"{UNTIL} " * (name == UNTIL) + f.object for name in DETAILS for f in stated[action, name]]
        foods = [_as_written(store, f) for f in inputs if not f.object.startswith(f"{recipe} / result ")]
        sources = [makers[fact.object] for fact in inputs if fact.object in makers]
        return Card(numbers[action], ", ".join(fact.object for fact in verbs), details, foods, sources)

    return draw([("", list(map(card, actions)))]) if actions else None


def _facts_of(store: Store, subjects: list[str]) -> list[Fact]:
    condition = "status = 'accepted' AND subject_key IN (SELECT value FROM json_each(?))"
    found = store.select(condition, [to_json(list(map(fold, subjects)))])
    return sorted((fact for fact in found if fact.subject in subjects), key=lambda fact: fact.id)


def _as_written(store: Store, fact: Fact) -> str:
    if (passage := store.best_passage(fact)) and passage.object_span:
        return passage.snippet[slice(*passage.object_span)]
    return fact.object.rpartition(" / ")[2]
