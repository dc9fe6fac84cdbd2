"""The stages together: training them, storing them and running them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from populator.errors import InputError
from populator.learning.linear import LinearModel
from populator.learning.model_files import is_model, reading_model, write_model
from populator.recipes.flow.edges.parser import Parser
from populator.recipes.flow.gaps import Gaps, is_unspaced
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.segmenter import Segmenter
from populator.recipes.flow.tagger import Tagger
from populator.tables import FilePath

ENGLISH_MODEL = Path(__file__).parent / "english" / "flow.model"
_KIND = "recipe flow"
_VERSION = 1
"""A change to the templates, their columns or english/words.txt changes what stored weights mean."""
_STAGES: dict[str, Any] = {"segmenter": Segmenter, "tagger": Tagger, "parser": Parser}
_WEIGHT_STEP = 1 / 32


@dataclass(frozen=True)
class FlowModel:
    """A stage is None if the training text had no annotation for it."""

    segmenter: Segmenter | None
    tagger: Tagger | None
    parser: Parser | None
    treebank: bool = False
    is_default: bool = False

    @classmethod
    def train(cls, passages: Sequence[Passage], gaps: Sequence[Gaps] = ()) -> Self:
        if len({passage.treebank for passage in passages}) > 1:
            raise InputError("the files mix a treebank with recipes. Train a model on each.")
        gaps = [*gaps, *(Gaps.of(passage) for passage in passages if is_unspaced(passage.text))]
        segmenter = _rounded(Segmenter.train(gaps)) if any(each.is_annotated for each in gaps) else None
        tagger = parser = None
        if any(passage.entities for passage in passages):
            tagger = _rounded(Tagger.train(passages))
            tagged = [tagger.complete(passage) for passage in passages if any(passage.heads)]
            linked = [passage for passage in tagged if any(passage.entity_heads())]
            parser = _rounded(Parser.train(linked)) if linked else None
        elif not segmenter:
            raise InputError("nothing is annotated. Put entity tags, such as B-F, in column 5.")
        return cls(segmenter, tagger, parser, any(passage.treebank for passage in passages))

    def complete(self, passage: Passage) -> Passage:
        """Fill in what is not annotated, as far as there are stages for it."""
        for stage in (self.tagger, self.parser):
            passage = stage.complete(passage) if stage and passage.spans else passage
        return passage

    def save(self, path: FilePath) -> None:
        data: dict[str, Any] = {"treebank": self.treebank}
        arrays: dict[str, Any] = {}
        for name in filter(vars(self).get, _STAGES):
            plain, learned = _parts(getattr(self, name))
            data[name] = {"plain": plain, "learned": list(learned)}
            for part, model in learned.items():
                arrays |= model.arrays(f"{name}.{part}")
        write_model(path, _KIND, _VERSION, data, arrays)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        with reading_model(path, _KIND, _VERSION) as (data, arrays):
            stages = dict.fromkeys(_STAGES)
            for name in data.keys() & _STAGES:
                learned = {
                    part: LinearModel.from_arrays(arrays, f"{name}.{part}") for part in data[name]["learned"]
                }
                stages[name] = _STAGES[name](**data[name]["plain"], **learned)
            return cls(stages["segmenter"], stages["tagger"], stages["parser"], data["treebank"])


ModelSource = FlowModel | FilePath | None


def load_flow_model(model: ModelSource = None) -> FlowModel:
    """Open a model file, or by default the English model. A model that is open is returned as it is."""
    if isinstance(model, FlowModel):
        return model
    return _english() if model is None else FlowModel.load(model)


def is_flow_model(path: FilePath) -> bool:
    return is_model(path, _KIND, _VERSION)


@cache
def _english() -> FlowModel:
    return replace(FlowModel.load(ENGLISH_MODEL), is_default=True)


def _parts(stage: Any) -> tuple[dict[str, Any], dict[str, LinearModel]]:
    fields = {name: getattr(stage, name) for name in stage.__dataclass_fields__}
    learned = {name: value for name, value in fields.items() if isinstance(value, LinearModel)}
    return {name: value for name, value in fields.items() if name not in learned}, learned


def _rounded(stage: Any) -> Any:
    """Round at once, so that a model behaves the same before and after it is saved."""
    return replace(stage, **{name: model.rounded(_WEIGHT_STEP) for name, model in _parts(stage)[1].items()})
