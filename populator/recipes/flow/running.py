"""From files and text to models and graphs."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Literal, get_args

from populator.errors import InputError, check_known
from populator.recipes.flow.conllu import is_conllu, read_conllu
from populator.recipes.flow.english import english_recipes
from populator.recipes.flow.graphs import FlowGraph
from populator.recipes.flow.model import FlowModel, ModelSource, load_flow_model
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.segmenter import Gaps, read_gaps
from populator.recipes.flow.texts import plain_passage
from populator.recipes.flow.words import is_kitchen_english
from populator.recipes.reading import recipes_in
from populator.tables import FilePath, read_text
from populator.text.sentences import split_sentences

Files = FilePath | Iterable[FilePath]
Stage = Literal["words", "entities", "edges"]

NOT_ENGLISH = "the text is not an English recipe, and the default model knows no other kind."

_log = logging.getLogger(__name__)
_AFTER_WIDE_STOP = re.compile("(?<=[。！？])(?![」』）。！？])")


def texts_of(files: Files) -> Iterator[tuple[str, str]]:
    """Yield the text and the name of each file."""
    for path in [files] if isinstance(files, str | PathLike) else files:
        if not (text := read_text(path)).strip():
            raise InputError("is empty.", path)
        yield text, str(path)


def read_annotation(files: Files) -> tuple[list[Passage], list[Gaps]]:
    passages, gaps = [], []
    for text, source in texts_of(files):
        if is_conllu(text):
            passages += read_conllu(text, source)
        else:
            gaps += read_gaps(text, source)
    return passages, gaps


def train_flow(files: Files, *, with_english: bool = False) -> FlowModel:
    """Learn from fully or partly annotated files; `with_english` adds the recipes of the English model."""
    passages, gaps = read_annotation(files)
    return FlowModel.train(passages + (english_recipes() if with_english else []), gaps)


def flow_graph(text: str | Sequence[str], model: ModelSource = None) -> FlowGraph:
    """Analyse the instructions of one recipe, given as a text or as a list of steps."""
    model = load_flow_model(model)
    return FlowGraph(model.complete(_passage(text if isinstance(text, str) else "\n".join(text), model)))


def flow_graphs(files: Files, model: ModelSource = None, *, keep: Stage = "entities") -> Iterator[FlowGraph]:
    """Analyse each recipe in files of text, HTML or CoNLL-U. Annotation is kept up to the level `keep`."""
    check_known("level", keep, get_args(Stage))
    model = load_flow_model(model)
    for text, source in texts_of(files):
        for title, passage in passages_in(text, source, model):
            if model.is_default and not is_kitchen_english(passage.words):
                _log.warning("%s: %s", source, NOT_ENGLISH)
            yield FlowGraph(model.complete(keeping(passage, keep) if passage.lines else passage), title)


def keeping(passage: Passage, level: Stage) -> Passage:
    unknown: list[Any] = [None] * len(passage.spans)
    # Tags that mark no entity at all can only be placeholders.
    tags = passage.tags if level != "words" and passage.entities else list(unknown)
    return replace(passage, tags=tags, heads=passage.heads if level == "edges" else list(unknown))


def passages_in(text: str, source: str, model: FlowModel) -> list[tuple[str, Passage]]:
    """Each recipe of a file with its title, or for a treebank's model each sentence."""
    if is_conllu(text):
        return [("", passage) for passage in read_conllu(text, source, treebank=model.treebank)]
    if model.treebank:
        sentences = split_sentences(_AFTER_WIDE_STOP.sub("\n", text))
        return [("", _passage(sentence, model, source)) for sentence in sentences]
    return [(title, _passage(steps, model, source)) for title, steps in _instructions(text, source)]


def _instructions(text: str, source: str) -> list[tuple[str, str]]:
    """A text without a list of ingredients is all instructions."""
    recipes = recipes_in(text, source)
    found = [(recipe.title, "\n".join(recipe.steps)) for recipe in recipes if recipe.steps]
    if not found and (recipes or text.lstrip().startswith("<")):
        raise InputError("holds no recipe with instructions.", source)
    return found or [("", text)]


def _passage(text: str, model: FlowModel, source: str = "") -> Passage:
    passage = plain_passage(text, model.segmenter, source)
    return replace(keeping(passage, "words"), treebank=True) if model.treebank else passage
