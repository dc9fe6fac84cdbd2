"""Replace a task's seeds with a random draw from its gold."""

import random
from collections.abc import Sequence
from dataclasses import replace

from populator.errors import InputError
from populator.evaluation.gold import EXPECTED, GoldFact
from populator.ontology.model import Ontology
from populator.ontology.seeds import with_seeds_settled

_USUAL_SIZE = 5


def with_sampled_seeds(
    ontology: Ontology, gold: Sequence[GoldFact], sample: int, size: int | None
) -> Ontology:
    """Sample 0 is the task as written. Without a `size`, a target gets as many seeds as it had."""
    if sample == 0:
        return ontology
    classes, relations = dict(ontology.classes), dict(ontology.relations)
    for name, relation in ontology.relations.items():
        if drawn := _draw(gold, name, sample, size or len(relation.pairs)):
            relations[name] = replace(relation, pairs=tuple((f.subject[0], f.object[0]) for f in drawn))
            # The old pairs also seeded their classes.
            for side, class_name in enumerate((relation.domain, relation.range)):
                if not classes[class_name].complete:
                    old = {pair[side] for pair in relation.pairs}
                    kept = tuple(seed for seed in classes[class_name].instances if seed not in old)
                    classes[class_name] = replace(classes[class_name], instances=kept)
    for name, declared in ontology.classes.items():
        if not declared.complete and (drawn := _draw(gold, name, sample, size or len(declared.instances))):
            classes[name] = replace(declared, instances=tuple(fact.subject[0] for fact in drawn))
    return with_seeds_settled(replace(ontology, classes=classes, relations=relations))


def _draw(gold: Sequence[GoldFact], target: str, sample: int, size: int) -> list[GoldFact]:
    facts = sorted({fact for fact in gold if fact.target == target and fact.status == EXPECTED})
    size = size or _USUAL_SIZE
    if 0 < len(facts) <= size:
        raise InputError(
            f"the gold expects {len(facts)} facts of {target}, so {size} seeds leave nothing to find. "
            "Lower sample_size."
        )
    random.Random(sample).shuffle(facts)
    return facts[:size]
