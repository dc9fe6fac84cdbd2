"""A recipe's flow as facts: actions with their inputs and outputs, linked to the list of ingredients."""

import logging
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from populator.errors import InputError
from populator.knowledge.records import Evidence, Stated, stated
from populator.knowledge.rows import Triple
from populator.ontology.merging import TEXT
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation
from populator.recipes.flow.linking import IngredientLinker, is_particular_food
from populator.recipes.flow.model import ModelSource, load_flow_model
from populator.recipes.flow.passages import FOOD, TOOL
from populator.recipes.flow.running import NOT_ENGLISH, flow_graph
from populator.recipes.flow.steps import UNTIL, Argument, Step
from populator.recipes.flow.words import is_kitchen_english
from populator.recipes.records import Recipe
from populator.recipes.storing.ontology import POSITION
from populator.text.spans import Span

DETAILS = ("tool", "setting", "duration", UNTIL, "manner")

_CLASSES = [
    OntologyClass("Recipe", ("recipe",)),
    OntologyClass("Step", ("step",)),
    OntologyClass("Action", ("action",)),
    OntologyClass("Material", ("material",)),
    OntologyClass("IngredientDescription", ("ingredient description",), subclass_of=("Material",)),
    OntologyClass("UnlistedIngredient", ("unlisted ingredient",), subclass_of=("Material",)),
    OntologyClass("Result", ("result",), subclass_of=("Material",)),
    POSITION,
    TEXT,
]
_RELATIONS = [
    Relation("hasAction", "Recipe", "Action", ("has action",), inverse_functional=True),
    Relation("statedIn", "Action", "Step", ("stated in",), functional=True),
    Relation("order", "Action", "Position", ("order",), functional=True),
    Relation("verb", "Action", TEXT.name, ("verb",), functional=True),
    Relation("input", "Action", "Material", ("input",)),
    Relation("output", "Action", "Result", ("output",), functional=True),
    Relation("called", "Material", TEXT.name, ("called",)),
    *(Relation(detail, "Action", TEXT.name, (detail,)) for detail in DETAILS),
]
FLOW_ONTOLOGY = Ontology({each.name: each for each in _CLASSES}, {each.name: each for each in _RELATIONS})

_log = logging.getLogger(__name__)


def flow_facts(name: str, recipe: Recipe, model: ModelSource = None) -> Iterator[Stated]:
    """`name` is the recipe's name in the knowledge base, and begins the name of each of its parts.

    Instructions that the model cannot read give a warning and no facts, so that the rest can be stored.
    """
    model = load_flow_model(model)
    if model.treebank or not model.parser:
        raise InputError("the model has not learned the edges of recipes, so it makes no flow graph.")
    try:
        graph = flow_graph(recipe.steps, model)
        if model.is_default and not is_kitchen_english(graph.words):
            raise InputError(NOT_ENGLISH)
    except InputError as error:
        _log.warning("%s has no flow graph: %s", name, error)
        return
    writer = _Writer(name, recipe)
    for step in graph.steps:
        yield from writer.action(step)


class _Writer:
    def __init__(self, name: str, recipe: Recipe) -> None:
        self.name, self.recipe = name, recipe
        self.starts = [0, *accumulate(len(text) + 1 for text in recipe.steps)]
        self.linker = IngredientLinker(recipe.ingredients)

    def action(self, step: Step) -> Iterator[Stated]:
        action, result = (f"{self.name} / {part} {step.number}" for part in ("action", "result"))
        for triple in [
            (action, MEMBERSHIP, "Action"),
            (self.name, "hasAction", action),
            (action, "statedIn", f"{self.name} / step {bisect_right(self.starts, step.span[0])}"),
            (action, "order", str(step.number)),
            (action, "verb", step.predicate),
            (action, "output", result),
            (result, MEMBERSHIP, "Result"),
        ]:
            yield self._fact(triple, step)
        for argument in step.arguments:
            for triple, span in self._statements(action, argument):
                yield self._fact(triple, step, span, argument.confidence)

    def _statements(self, action: str, argument: Argument) -> Iterator[tuple[Triple, Span | None]]:
        for source in argument.sources:
            result = f"{self.name} / result {source}"
            yield (action, "input", result), argument.span
            if argument.span and argument.type == FOOD and argument.role != UNTIL:
                yield (result, "called", argument.text), argument.span
        for food in argument.foods if argument.role != UNTIL else ():
            if number := self.linker.link(food.text, is_new=argument.is_new_food or bool(argument.quantity)):
                yield (action, "input", f"{self.name} / ingredient {number}"), food.span
            elif argument.is_new_food and is_particular_food(food.text):
                unlisted = f"{self.name} / unlisted {food.text.lower()}"
                yield (unlisted, MEMBERSHIP, "UnlistedIngredient"), food.span
                yield (unlisted, "called", food.text.lower()), food.span
                yield (action, "input", unlisted), food.span
        if argument.span and (argument.type != FOOD or argument.role == UNTIL):
            detail = argument.role if argument.role in DETAILS else "manner"
            yield (action, "tool" if argument.type == TOOL else detail, argument.text), argument.span

    def _fact(self, triple: Triple, step: Step, span: Span | None = None, confidence: float = 1) -> Stated:
        """The evidence is the instruction that holds the action, with its verb and argument marked."""
        number = bisect_right(self.starts, step.span[0]) - 1
        start, text = self.starts[number], self.recipe.steps[number]

        def local(place: Span | None) -> Span | None:
            if place and start <= place[0] and place[1] <= start + len(text):
                return place[0] - start, place[1] - start
            return None

        evidence = Evidence(
            text, local(step.span), local(span), self.recipe.title, self.recipe.source, "flow graph"
        )
        return stated(triple, evidence, confidence)
