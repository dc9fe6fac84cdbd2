"""What is learned from annotated documents: rules, and gazetteers."""

from collections import Counter
from collections.abc import Collection, Sequence

from populator.errors import InputError, unknown_name
from populator.lexicon.gazetteer_files import Concepts, merged
from populator.rules.annotations import Annotated
from populator.rules.corpus import MAX_WINDOW
from populator.rules.rule_set import RuleSet
from populator.rules.rules_file import Model
from populator.rules.training import Trainer

MAX_TAGS = 200
WINDOW = 4


def learn(
    documents: Sequence[Annotated],
    *,
    tags: Collection[str] = (),
    gazetteer: Concepts | None = None,
    window: int = WINDOW,
) -> RuleSet:
    """Learn rules for these `tags`, or for all. A rule looks at `window` tokens on each side of its tag."""
    if not 1 <= window <= MAX_WINDOW:
        raise InputError(f"the window must be from 1 to {MAX_WINDOW} tokens.")
    wanted = chosen_tags(documents, tags)
    if len(wanted) > MAX_TAGS:
        raise InputError(
            f"there are {len(wanted)} tags, and the limit is {MAX_TAGS}. Choose some with --tag."
        )
    markup = {span.tag for document in documents for span in document.spans} - wanted
    kept = [doc._replace(spans=[span for span in doc.spans if span.tag in wanted]) for doc in documents]
    trainer = Trainer(kept, gazetteer or {}, window)
    return RuleSet(Model(trainer.train(), trainer.gazetteer, tuple(sorted(markup))))


def grow_gazetteer(
    documents: Sequence[Annotated], *, tags: Collection[str] = (), start: Concepts | None = None
) -> Concepts:
    """Count what the documents annotate with these `tags`, or with all, on top of the gazetteer `start`."""
    grown: Concepts = {tag: Counter() for tag in sorted(chosen_tags(documents, tags))}
    for span in (span for document in documents for span in document.spans if span.tag in grown):
        grown[span.tag][span.text] += 1
    return merged([start or {}, grown])


def chosen_tags(documents: Sequence[Annotated], tags: Collection[str]) -> set[str]:
    """Return the documents' own spellings of these tags, or all their tags if none is named."""
    present = {span.tag.casefold(): span.tag for document in documents for span in document.spans}
    if not present:
        raise InputError("the documents hold no annotation. Mark examples as in <name>some words</name>.")
    for tag in tags:
        if tag.casefold() not in present:
            raise InputError(unknown_name("tag", tag, present.values()))
    return {present[tag.casefold()] for tag in tags or present}
