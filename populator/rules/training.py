"""Learning a model from annotated documents.

A rule looks better on the text that it came from than on new text. So the weights and the correction rules
are learned from what rules propose in text that they have not seen, by cross-validation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from populator.learning.arrays import Ints, Mask
from populator.lexicon.gazetteer_files import Concepts, merged
from populator.rules.annotations import Annotated
from populator.rules.candidates import Proposals, Side, Stretches, pair, propose
from populator.rules.corpus import Corpus
from populator.rules.cues import Scene
from populator.rules.induction import Demands, Windows
from populator.rules.lookup import MAX_ENTRY_TOKENS, Lookup, mark_entries
from populator.rules.patterns import KINDS, Firings, Rule
from populator.rules.tagging import Found, TagModel, choose, likely
from populator.rules.weights import first_guess, fit

_FOLDS = 3
_PARTS = 3 * _FOLDS
# Below this, a rule may rest on one example.
_FEW_EXAMPLES = 6
# Generous, because a span that no rule proposes is lost, and a wrong one can still be weighed down.
_TAGGING_ERROR = 0.8
_CONTEXTUAL_ERROR = 0.7
_CONTEXTUAL_WINDOW = 2
_REDUNDANCY = 4
# Where names recur, rules that know them cover every example, and would leave none for a new name.
_CONTEXT_ALONE = Demands(min_support=2, max_error=0.1, redundancy=1, max_seeds=20, context_only=True)
_MIN_EXAMPLES_FOR_WEIGHTS = 3
# Strict, because nothing checks a correction afterwards.
_CORRECTION = Demands(min_support=4, max_error=0.02, redundancy=1)
_MAX_CANDIDATES = 200_000
_BLOCK = 2_000
_MAX_SHIFT = 3
_OVERSHOOT = 3
_MIN_NESTED_SHARE = 0.02


class Trainer:
    def __init__(self, documents: Sequence[Annotated], given: Concepts, window: int) -> None:
        self._corpus = corpus = Corpus([document.text for document in documents])
        self._window = window
        marked = [
            (span, *corpus.tokens_of(number, span.start, span.end))
            for number, document in enumerate(documents)
            for span in document.spans
        ]
        marked = [(span, opening, closing) for span, opening, closing in marked if opening < closing]
        places: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for span, opening, closing in marked:
            places[span.tag].add((opening, closing))
        self._gold = {tag: Stretches(*np.array(sorted(places[tag])).T) for tag in sorted(places)}
        self._part = _parts(corpus)
        grown: list[Concepts] = [{} for _ in range(_PARTS)]
        for span, opening, closing in marked:
            if closing - opening <= MAX_ENTRY_TOKENS:
                grown[self._part[opening]].setdefault(span.tag, Counter())[" ".join(span.text.split())] += 1
        self.gazetteer = merged([given, *grown])
        # A part is looked up without its own annotations, as new text will be. One part in each fold goes
        # without any, so that even a closed vocabulary leaves weights for names never seen.
        others = [
            Lookup(merged([given, *grown[:part], *grown[part + 1 :]]) if part >= _FOLDS else given)
            for part in range(_PARTS)
        ]
        mark_entries(corpus, [(others[part], np.flatnonzero(self._part == part)) for part in range(_PARTS)])

    def train(self) -> dict[str, TagModel]:
        corpus, within = self._corpus, _nesting(self._gold)
        rules = self._induce(np.ones(corpus.size, bool))
        tags = {
            tag: TagModel(rules[tag], longest=_longest(spans), within=within[tag])
            for tag, spans in self._gold.items()
        }
        scene = Scene(corpus, self._held_out_proposals())
        candidates: list[Found] = []
        for tag, model in tags.items():
            cues = scene.cues(tag, _thinned(pair(scene.proposals[tag], corpus, model.longest)))
            candidates += likely(tag, model, cues, scene)
            if (examples := len(self._gold[tag].opening)) >= _MIN_EXAMPLES_FOR_WEIGHTS:
                model.threshold = _threshold(examples)
                model.weights = fit(cues, np.isin(cues.spans.keys(), self._gold[tag].keys()), corpus)
            else:
                model.weights = first_guess(examples)
        chosen = choose(candidates, tags)
        for tag, model in tags.items():
            model.rules += self._corrections(tag, [span for span in chosen if span.tag == tag])
            model.rules.sort(key=lambda rule: (KINDS.index(rule.kind), rule.closing, -rule.strength))
        return tags

    def _induce(self, used: Mask) -> dict[str, list[Rule]]:
        """Learn the tagging and contextual rules of every tag from the tokens that are `used`."""
        corpus = self._corpus
        rules: dict[str, list[Rule]] = {tag: [] for tag in self._gold}
        for closing in (False, True):
            possible = corpus.places(closing) & np.roll(used, int(closing))
            everywhere = Windows(corpus, np.flatnonzero(possible), closing, self._window)
            for tag, spans in self._gold.items():
                right = spans[closing][possible[spans[closing]]]
                support = 1 if len(right) < _FEW_EXAMPLES else 2
                found = everywhere.induce(right, Demands(support, _TAGGING_ERROR, _REDUNDANCY))
                found += everywhere.induce(right, _CONTEXT_ALONE._replace(min_support=support))
                rules[tag] += [Rule("tagging", tag, closing, *rule) for rule in dict.fromkeys(found)]
                in_reach = np.flatnonzero(possible & _reach(spans, closing, corpus.size))
                near = Windows(corpus, in_reach, closing, min(self._window, _CONTEXTUAL_WINDOW))
                found = near.induce(right, Demands(support, _CONTEXTUAL_ERROR, _REDUNDANCY))
                rules[tag] += [Rule("contextual", tag, closing, *rule) for rule in found]
        return rules

    def _held_out_proposals(self) -> dict[str, Proposals]:
        """Return what is proposed in each fold by the rules of the other folds."""
        fold = self._part % _FOLDS
        learned = [self._induce(fold != held_out) for held_out in range(_FOLDS)]
        proposals = {}
        for tag in self._gold:
            each = [propose(rules[tag], self._corpus) for rules in learned]
            opening, closing = ([proposed[side] for proposed in each] for side in (0, 1))
            proposals[tag] = Proposals(_spliced(opening, fold), _spliced(closing, np.roll(fold, 1)))
        return proposals

    def _corrections(self, tag: str, found: list[Found]) -> Iterator[Rule]:
        """Learn to move a tag from the spans that would be right if that tag alone were moved."""
        spans = Stretches(*np.array([span[1:3] for span in found], np.intp).reshape(-1, 2).T)
        for closing in (False, True):
            # To move any true tag is an error, found or not.
            true = self._gold[tag][closing]
            windows = Windows(self._corpus, np.union1d(spans[closing], true), closing, self._window)
            for shift in (*range(-_MAX_SHIFT, 0), *range(1, _MAX_SHIFT + 1)):
                moved = Stretches(spans.opening + shift * (not closing), spans.closing + shift * closing)
                mended = spans[closing][np.isin(moved.keys(), self._gold[tag].keys())]
                for rule in windows.induce(np.setdiff1d(mended, true), _CORRECTION):
                    yield Rule("correction", tag, closing, *rule, shift=shift)


def _longest(spans: Stretches) -> int:
    """New text may hold longer spans than any that was annotated, and more so the fewer those are."""
    lengths = spans.closing - spans.opening
    return int(lengths.max()) * 3 // 2 + (8 if len(lengths) < _FEW_EXAMPLES else 2)


def _threshold(examples: int) -> float:
    """F1 is best at a threshold of about half of itself, and it is low while examples are few."""
    return round(0.38 * examples / (examples + 20), 2)


def _thinned(spans: Stretches) -> Stretches:
    """Bound the memory that the weights need, by keeping the candidates of evenly spread blocks of text."""
    share = _MAX_CANDIDATES / max(len(spans.opening), 1)
    kept = spans.opening // _BLOCK * share % 1 < share
    return Stretches(spans.opening[kept], spans.closing[kept])


def _parts(corpus: Corpus) -> Ints:
    """Deal the tokens into parts: by document or, where one is most of the text, by runs of lines."""
    if 2 * np.diff(corpus.firsts).max() < corpus.size:
        units = corpus.document
    else:
        line = np.cumsum(np.roll(corpus.is_break, 1) & ~corpus.is_break)
        units = line // max(int(line[-1]) // (4 * _PARTS), 1)
    # Dealt in turn, kinds of document or line that recur in turn would each fill a fold of their own.
    return np.random.default_rng(0).permutation(int(units.max()) + 1)[units] % _PARTS


def _spliced(sides: list[Side], fold: Ints) -> Side:
    """Take each place from the side that has the number of its fold."""
    kinds = zip(*sides, strict=True)
    return Side(*(Firings(*(fold.choose(arrays) for arrays in zip(*kind, strict=True))) for kind in kinds))


def _reach(spans: Stretches, closing: bool, size: int) -> Mask:
    """Where a contextual rule is tried: from the partner of the missing tag to a little beyond that tag."""
    first = spans.opening + 1 if closing else spans.opening - _OVERSHOOT
    stop = spans.closing + _OVERSHOOT + 1 if closing else spans.closing
    return (np.bincount(first, minlength=size) - np.bincount(stop, minlength=size)).cumsum() > 0


def _nesting(gold: Mapping[str, Stretches]) -> dict[str, tuple[str, ...]]:
    """Return the tags that each tag lies inside, more often than a slip would explain."""

    def share_inside(inner: Stretches, outer: Stretches) -> float:
        furthest = np.append(0, np.maximum.accumulate(outer.closing))
        started = outer.opening.searchsorted(inner.opening, side="left" if inner is outer else "right")
        return float(np.mean(furthest[started] >= inner.closing))

    return {
        tag: tuple(other for other in gold if share_inside(spans, gold[other]) >= _MIN_NESTED_SHARE)
        for tag, spans in gold.items()
    }
