"""Entities: pointwise tag probabilities, decoded to the best valid BIO sequence.

A second pass classifies each word again, knowing what the first made of the words around it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from populator.learning.arrays import Floats, Mask
from populator.learning.decoding import Chain, best_paths, bio_chain
from populator.learning.features import Column, Keys, Templates, code, codes, shifted
from populator.learning.linear import LinearModel, Training, fit
from populator.recipes.flow.columns import latest, next_value
from populator.recipes.flow.passages import ACTION, OUTSIDE, Passage
from populator.recipes.flow.stacking import held_out_scores

_TRAINING = Training(epochs=12, rate=0.06, dropout=0.4, min_count=2, l1=0.01)
_AFFINITY_WEIGHT = 0.35
_RULED_OUT = -1e4  # finite, so that annotation which contradicts itself still has a best path
_NONE = code("")
_LINKS = codes(["word.place", "word.until", "word.if", "word.then", "word.be"])
_MOODS = codes(["word.until", "word.if", "word.person", "word.may", "word.not"])

_WORDS = Templates("""
    word lemma classes roles verb+ending noun state other shape prefix initial end1 end2 end3 ending
    first+roles word[-1] word[1] word[-2] word[2] classes[-1] classes[1] roles[-2] roles[2]
    shape[-1]+shape shape+shape[1]
    end2[-1] end2[1] word[-1]+word word+word[1] word[-2]+word[-1] word[1]+word[2] word[-1]+word[1]
    roles[-1]+word word+roles[1] word[-1]+roles roles+word[1] classes[-1]+classes classes+classes[1]
    roles[-1]+roles roles+roles[1] roles[-1]+roles+roles[1] roles[-2]+roles[-1]+roles roles+roles[1]+roles[2]
    noun[-1]+noun noun+noun[1] state+noun[1] other+other[1] other[-1]+other other+other[2] roles+other[3]
    link+roles link+word mood+roles mood+ending+verb action+word action+roles action+link next_noun+roles
    next_noun+word category categories field category[-1] category[1] category+ending category+category[1]
    categories+ending+roles[-1] category[-1]+category field+roles[1] field+roles[-1] category+roles[1]
    categories+word[-1] field+field[1] field[-1]+field category[-1]+category+category[1]
""")
_GUESSES = Templates("""
    tag+sure tag+second tag[-1] tag[1] tag[-1]+tag tag+tag[1] tag[-1]+tag+tag[1] tag[-2]+tag[-1] tag[1]+tag[2]
    tag[-1]+sure[-1] tag[1]+sure[1] tag[-1]+word tag[1]+word tag[-1]+roles tag[1]+roles tag[-1]+word[-1]
    before+tag after+tag before+after+tag before+word after+word before+link+tag verb_before+word
    verb_before+before+tag elsewhere+tag acted+tag density+tag
""")


@dataclass(frozen=True)
class Tagger:
    types: Sequence[str]
    affinities: Sequence[Sequence[float]]
    """How much likelier than chance the column's tag is after the row's, as a logarithm."""
    first: LinearModel
    second: LinearModel

    @classmethod
    def train(cls, passages: Sequence[Passage]) -> Self:
        types = tuple(sorted({entity.type for passage in passages for entity in passage.entities}))
        columns = [_word_columns(passage) for passage in passages]
        keys = [_WORDS.keys(each) for each in columns]
        right = [np.array(passage.tags, object)[:, None] == _tags(types) for passage in passages]
        first, guesses = held_out_scores(keys, right, _TRAINING)
        keys = [_second_keys(*each, types) for each in zip(passages, columns, keys, guesses, strict=True)]
        answers = np.concatenate(right)
        return cls(types, _affinities(answers), first, fit(np.concatenate(keys), answers, _TRAINING))

    @cached_property
    def tags(self) -> list[str]:
        return _tags(self.types)

    @cached_property
    def _chain(self) -> Chain:
        chain = bio_chain(len(self.types))
        return chain._replace(transitions=chain.transitions + _AFFINITY_WEIGHT * np.array(self.affinities))

    def log_probabilities(self, passage: Passage) -> Floats:
        """A row for each word, and a column for each of `tags`."""
        columns = _word_columns(passage)
        keys = _WORDS.keys(columns)
        guesses = self.first.log_probabilities(keys)
        return self.second.log_probabilities(_second_keys(passage, columns, keys, guesses, self.types))

    def complete(self, passage: Passage) -> Passage:
        """Tag the words that have no tag, in agreement with the tags and edges that are annotated."""
        if None not in passage.tags:
            return passage
        scores = self.log_probabilities(passage) + _RULED_OUT * ~self._allowed(passage)
        path = best_paths(scores, np.bincount(passage.sentences), self._chain)
        return replace(passage, tags=[tag or self.tags[n] for tag, n in zip(passage.tags, path, strict=True)])

    def _allowed(self, passage: Passage) -> Mask:
        begins = np.arange(len(self.tags)) % 2 == 1
        allowed = np.ones((len(passage.tags), len(self.tags)), bool)
        for at, (tag, heads) in enumerate(zip(passage.tags, passage.heads, strict=True)):
            if tag in self.tags:
                allowed[at] &= np.equal(self.tags, tag)
            if heads:
                allowed[[at, *(head.word for head in heads)]] &= begins
        return allowed & begins if passage.treebank else allowed


def _tags(types: Sequence[str]) -> list[str]:
    return [OUTSIDE, *(f"{place}-{name}" for name in types for place in "BI")]


def _affinities(answers: Mask) -> list[list[float]]:
    """Counted wherever two neighbours are both annotated."""
    seen = answers[:-1].T.astype(np.float32) @ answers[1:]
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / max(seen.sum(), 1)
    return list(np.log((seen + 1) / (expected + 1), dtype=np.float64).round(2).tolist())


def _word_columns(passage: Passage) -> dict[str, Column]:
    words, sentences = passage.columns, passage.sentences
    return words | {
        "first": sentences != shifted(sentences, -1),
        "link": latest(words["word"], np.isin(words["other"], _LINKS), sentences),
        "mood": latest(words["other"], np.isin(words["other"], _MOODS), sentences),
        "action": latest(words["lemma"], (words["verb"] != _NONE) & (words["noun"] == _NONE), sentences),
        "next_noun": next_value(words["noun"], words["noun"] != _NONE, sentences),
    }


def _second_keys(
    passage: Passage, columns: dict[str, Column], keys: Keys, guesses: Floats, types: Sequence[str]
) -> Keys:
    ranking = np.argsort(-guesses, axis=1, kind="stable")
    tag, sentences = ranking[:, 0], passage.sentences
    kind, begins = (tag + 1) // 2, tag % 2 == 1
    acts = kind == (types.index(ACTION) + 1 if ACTION in types else -1)
    shares = np.exp(guesses)
    _, same = np.unique(columns["word"], return_inverse=True)
    totals = np.zeros_like(shares)
    np.add.at(totals, same, shares)
    context = {
        "tag": tag,
        "second": ranking[:, 1],
        "sure": np.digitize(shares.max(axis=1), [0.5, 0.7, 0.9, 0.98]),
        "before": latest(kind, begins, sentences),
        "after": next_value(kind, begins, sentences),
        "verb_before": latest(columns["lemma"], acts & begins, sentences),
        "acted": latest(kind, acts, sentences),
        "elsewhere": np.where(np.bincount(same)[same] > 1, (totals[same] - shares).argmax(axis=1), -1),
        "density": (6 * np.bincount(sentences, tag > 0) // np.bincount(sentences))[sentences],
    }
    return np.hstack([keys, _GUESSES.keys(columns | context)])
