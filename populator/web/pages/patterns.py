"""The patterns, and switching them off."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from populator.knowledge.store import Store
from populator.web.workbench import Here

router = APIRouter()


@router.get("/patterns")
def patterns(here: Here, target: str = "") -> Response:
    # Not `patterns()`, which loads WordNet to group paraphrases.
    with Store(here.knowledge.path) as store:
        learned, off = store.patterns(), store.switched_off()
    targets = list(dict.fromkeys([*(pattern.predicate for pattern in learned), *off]))
    relations = here.knowledge.ontology().relations
    targets.sort(key=lambda name: name not in relations)
    target = target or next(iter(targets), "")
    rows = dict.fromkeys(off.get(target, ())) | {one.text: one for one in learned if one.predicate == target}
    return here.page(
        "patterns",
        targets=targets,
        target=target,
        rows=rows,
        off=off.get(target, []),
        status=here.knowledge.status(),
        has_unused_edits=here.knowledge.has_unused_edits(),
    )


@router.post("/patterns/switch")
def switch(
    here: Here, target: Annotated[str, Form()], pattern: Annotated[str, Form()], on: Annotated[bool, Form()]
) -> Response:
    return here.back(here.knowledge.switch_pattern(target, pattern, on=on))
