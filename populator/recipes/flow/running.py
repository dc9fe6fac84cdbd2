"""Training a model, and making graphs with one."""

import logging
from collections.abc import Iterator, Sequence
from typing import get_args

from populator.errors import check_known
from populator.recipes.flow.english import english_recipes
from populator.recipes.flow.graphs import FlowGraph
from populator.recipes.flow.inputs import (
    Files,
    Stage,
    keeping,
    passage_of,
    passages_in,
    read_annotation,
    texts_of,
)
from populator.recipes.flow.model import FlowModel, ModelSource, load_flow_model
from populator.recipes.flow.words import is_kitchen_english

NOT_ENGLISH = "the text is not an English recipe, and the default model knows no other kind."

_log = logging.getLogger(__name__)


def train_flow(files: Files, *, with_english: bool = False) -> FlowModel:
    """Learn from fully or partly annotated files; `with_english` adds the recipes of the English model."""
    passages, gaps = read_annotation(files)
    return FlowModel.train(passages + (english_recipes() if with_english else []), gaps)


def flow_graph(text: str | Sequence[str], model: ModelSource = None) -> FlowGraph:
    """Analyse the instructions of one recipe, given as a text or as a list of steps."""
    model = load_flow_model(model)
    return FlowGraph(model.complete(passage_of(text if isinstance(text, str) else "\n".join(text), model)))


def flow_graphs(files: Files, model: ModelSource = None, *, keep: Stage = "entities") -> Iterator[FlowGraph]:
    """Analyse each recipe in files of text, HTML or CoNLL-U. Annotation is kept up to the level `keep`."""
    check_known("level", keep, get_args(Stage))
    model = load_flow_model(model)
    for text, source in texts_of(files):
        for title, passage in passages_in(text, source, model):
            if model.is_default and not is_kitchen_english(passage.words):
                _log.warning("%s: %s", source, NOT_ENGLISH)
            yield FlowGraph(model.complete(keeping(passage, keep) if passage.lines else passage), title)
