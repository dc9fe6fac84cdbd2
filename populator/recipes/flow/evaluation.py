"""Scoring a model against annotated files. Places that are not annotated do not count."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import TYPE_CHECKING

from populator.errors import InputError
from populator.learning.metrics import scores
from populator.recipes.flow.gaps import Gaps, is_unspaced
from populator.recipes.flow.inputs import Files, keeping, read_annotation
from populator.recipes.flow.model import FlowModel, ModelSource, load_flow_model
from populator.recipes.flow.passages import Entity, Passage
from populator.recipes.flow.segmenter import Segmenter
from populator.text.spans import Span

if TYPE_CHECKING:
    from pandas import DataFrame

_Answers = Set[tuple[object, ...]]
_Row = tuple[str, float, float, float, int]


def evaluate_flow(files: Files, model: ModelSource = None) -> "DataFrame":
    """A row for each measure that both the files and the model allow, with precision, recall and F1."""
    from pandas import DataFrame

    model = load_flow_model(model)
    passages, gaps = read_annotation(files)
    if any(passage.treebank != model.treebank for passage in passages) and model.tagger:
        kinds = ("recipes", "a treebank")
        raise InputError(
            f"the model is for {kinds[model.treebank]}, and the files hold {kinds[not model.treebank]}."
        )
    gaps += [Gaps.of(passage) for passage in passages if is_unspaced(passage.text)]
    rows = [word_scores(model.segmenter, gaps)] if model.segmenter else []
    rows = [row for row in (*rows, *_graph_scores(model, passages)) if row[-1]]
    if not rows:
        raise InputError("the files have no annotation that this model can be scored against.")
    return DataFrame(rows, columns=["measure", "precision", "recall", "f1", "expected"]).set_index("measure")


def word_scores(segmenter: Segmenter, gold: Sequence[Gaps]) -> _Row:
    def words(gaps: Gaps, spans: Sequence[Span]) -> _Answers:
        return {span for span in spans if gaps.covers(*span) and not gaps.text[span[0]].isspace()}

    return _row(
        "words",
        [(words(gaps, gaps.whole_words()), words(gaps, segmenter.segment(gaps.text))) for gaps in gold],
    )


def _graph_scores(model: FlowModel, gold: Sequence[Passage]) -> Iterator[_Row]:
    def compare(name: str, found: Sequence[Passage], answers: Callable[[Passage, Passage], _Answers]) -> _Row:
        pairs = zip(gold, found, strict=True)
        return _row(name, [(answers(right, right), answers(guess, right)) for right, guess in pairs])

    if not model.tagger:
        return
    things = "parts of speech" if model.treebank else "entities"
    from_words = [model.complete(keeping(passage, "words")) for passage in gold]
    yield compare(things, from_words, _entities)
    if model.parser:
        from_entities = [model.complete(keeping(passage, "entities")) for passage in gold]
        yield compare(f"edges, given {things}", from_entities, _edges)
        yield compare(f"unlabelled edges, given {things}", from_entities, _unlabelled_edges)
        yield compare("edges, from words", from_words, _edges)
        yield compare(f"edges and their {things}, from words", from_words, _whole_edges)


def _entities(passage: Passage, gold: Passage) -> set[Entity]:
    return {entity for entity in passage.entities if None not in gold.tags[entity.start : entity.end]}


def _edges(passage: Passage, gold: Passage) -> set[tuple[int, int, str | None]]:
    """An edge joins the first words of two entities. In a treebank, being the root counts as one."""
    found = set()
    for at, (heads, right) in enumerate(zip(passage.heads, gold.heads, strict=True)):
        if right is not None and heads is not None:
            labelled = all(head.label for head in right)
            found |= {(at, head.word, head.label if labelled else None) for head in heads}
            found |= {(at, at, None)} if gold.treebank and not heads else set()
    return found


def _unlabelled_edges(passage: Passage, gold: Passage) -> _Answers:
    return {edge[:2] for edge in _edges(passage, gold)}


def _whole_edges(passage: Passage, gold: Passage) -> _Answers:
    entities = {entity.start: entity for entity in _entities(passage, gold)}
    return {
        (entities.get(at, at), entities.get(head, head), label) for at, head, label in _edges(passage, gold)
    }


def _row(name: str, pairs: Sequence[tuple[_Answers, _Answers]]) -> _Row:
    expected = sum(len(right) for right, _ in pairs)
    right = sum(len(right & found) for right, found in pairs)
    answered = sum(len(found) for _, found in pairs)
    return name, *scores(right=right, found=answered, expected=expected), expected
