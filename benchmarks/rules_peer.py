"""A linear-chain CRF, which `rules.py --crf` measures. It needs python-crfsuite."""

import tempfile
from collections.abc import Callable, Sequence

import pycrfsuite

from populator.lexicon.categories import categorise, semantic_class
from populator.rules import Annotated, Span
from populator.text.tokens import token_offsets


def crf_features(text: str) -> list[list[str]]:
    """The usual ones, with the same lexicon as the rules, for three tokens on each side."""
    offsets = token_offsets(text)
    tokens, own, done = [text[start:end] for start, end in offsets], [], 0
    for token, (start, end), (lemma, category) in zip(tokens, offsets, categorise(tokens), strict=True):
        shape = "".join(
            "X" if c.isupper() else "x" if c.islower() else "9" if c.isdigit() else c for c in token
        )
        first = "\n" in text[done:start]
        values = (token.lower(), shape[:5], first, category, lemma, semantic_class(token), token[-3:])
        own.append([f"{number}={value}" for number, value in enumerate(values)])
        done = end
    return [
        [
            f"{at - i}:{feature}"
            for at in range(max(i - 3, 0), min(i + 4, len(own)))
            for feature in own[at][: None if abs(at - i) < 2 else 4]
        ]
        for i in range(len(own))
    ]


def learn_crf(documents: Sequence[Annotated]) -> Callable[[list[str]], list[list[Span]]]:
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
    for text, spans, _ in documents:
        labels = []
        for start, end in token_offsets(text):
            span = next((span for span in spans if span.start < end and start < span.end), None)
            labels.append("O" if span is None else ("B" if start <= span.start else "I") + span.tag)
        trainer.append(crf_features(text), labels)
    tagger = pycrfsuite.Tagger()
    with tempfile.NamedTemporaryFile() as file:
        trainer.train(file.name)
        tagger.open(file.name)

    def spans_in(text: str) -> list[Span]:
        spans: list[Span] = []
        for at, (label, (start, end)) in enumerate(
            zip(tagger.tag(crf_features(text)), token_offsets(text), strict=True)
        ):
            if label != "O":
                confidence = tagger.marginal(label, at)
                if label[0] == "I" and spans and spans[-1].tag == label[1:]:
                    earlier = spans.pop()
                    start, confidence = earlier.start, min(confidence, earlier.confidence)
                spans.append(Span(label[1:], start, end, text[start:end], confidence))
        return spans

    return lambda texts: list(map(spans_in, texts))
