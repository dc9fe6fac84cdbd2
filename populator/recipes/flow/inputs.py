"""From files and text to passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from typing import Any, Literal

from populator.errors import InputError
from populator.recipes.flow.conllu import is_conllu, read_conllu
from populator.recipes.flow.gaps import Gaps, read_gaps
from populator.recipes.flow.model import FlowModel
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.texts import plain_passage
from populator.recipes.reading import recipes_in
from populator.tables import FilePath, read_text
from populator.text.sentences import split_sentences

Files = FilePath | Iterable[FilePath]
Stage = Literal["words", "entities", "edges"]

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
        return [("", passage_of(sentence, model, source)) for sentence in sentences]
    return [(title, passage_of(steps, model, source)) for title, steps in _instructions(text, source)]


def _instructions(text: str, source: str) -> list[tuple[str, str]]:
    """A text without a list of ingredients is all instructions."""
    recipes = recipes_in(text, source)
    found = [(recipe.title, "\n".join(recipe.steps)) for recipe in recipes if recipe.steps]
    if not found and (recipes or text.lstrip().startswith("<")):
        raise InputError("holds no recipe with instructions.", source)
    return found or [("", text)]


def passage_of(text: str, model: FlowModel, source: str = "") -> Passage:
    passage = plain_passage(text, model.segmenter, source)
    return replace(keeping(passage, "words"), treebank=True) if model.treebank else passage
