"""What a draft of the whole graph says about each candidate edge."""

import numpy as np

from populator.learning.arrays import Floats, Ints
from populator.learning.features import Column, codes
from populator.recipes.flow.columns import at_places, rough
from populator.recipes.flow.edges.pairs import SAME_KEY_WORD, Nodes
from populator.recipes.flow.edges.trees import reachable

_CONTENTS = codes(["food.staple", "food.dairy", "food.meat", "food.plant", "food.liquid"])
_SHARES = [0.003, 0.01, 0.03, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95]
_COARSE_SHARES = [0.05, 0.3, 0.7]


def context_columns(
    entities: Nodes, nodes: Ints, heads: Ints, shares: Floats, draft: Ints
) -> dict[str, Column]:
    """`shares[node, head]` is an edge's probability in the draft, and `draft` has each node's head."""
    every, types = np.arange(entities.size), entities.columns["type"]
    reach = reachable(draft)
    depths = reach.sum(axis=1)
    chosen = draft[nodes] == heads

    def others_into(marked: Column, targets: Ints) -> Column:
        """The probability that marked nodes, other than the pair's dependent, lead to each target."""
        inflow = shares * marked[:, None]
        np.fill_diagonal(inflow, 0)
        return np.asarray(np.digitize(inflow.sum(axis=0)[targets] - inflow[nodes, targets], _COARSE_SHARES))

    # What has gone into a node, by the draft: the foods and tools upstream of it.
    upstream = reach.T.astype(np.float32)
    holds = upstream @ (entities.likeness >= SAME_KEY_WORD) > 0
    holds_part = upstream @ (entities.likeness > 0) > 0
    clause_holds = holds.astype(np.float32) @ (entities.clauses[:, None] == every) > 0
    foods, tools = upstream @ entities.foods, upstream @ entities.tools
    # The last action before the head that the dependent flows into, and the last of all that holds its like.
    earlier = np.where(reach & entities.verbs, every, -1)
    last_holder = np.where(
        holds & entities.verbs[:, None] & (every[:, None] < entities.clauses), every[:, None], -1
    )
    carried = np.maximum.accumulate(earlier, axis=1)[nodes, np.maximum(entities.clauses[heads] - 1, 0)]
    low, high = np.minimum(every, draft), np.maximum(every, draft)
    start, end = np.minimum(nodes, heads)[:, None], np.maximum(nodes, heads)[:, None]
    crossed = ((low < start) & (start < high) & (high < end)) | ((start < low) & (low < end) & (end < high))
    # The sum of its children's marks stands for which types of children a node has.
    marks = types % 1009 + 1
    children = np.bincount(draft, marks, entities.size).astype(np.int64)
    last_child = np.full(entities.size, -1)
    last_child[draft] = every
    nouns = entities.columns["noun"][:, None] == _CONTENTS
    contents = (upstream @ nouns > 0) @ (1 << np.arange(len(_CONTENTS)))
    sent = np.where(entities.verbs[:, None], shares, 0)
    np.fill_diagonal(sent, 0)
    return {
        "d.contents": contents[nodes],
        "named": (upstream @ entities.named > 0)[nodes, heads],
        "favourite": np.sign(sent.argmax(axis=0)[heads] - nodes),
        "holds_own": np.minimum(upstream @ (entities.likeness > 0), 2).astype(int)[heads, heads],
        "target_verb": entities.columns["class"][draft][nodes],
        "share": np.digitize(shares[nodes, heads], _SHARES),
        "chosen": chosen,
        "best": np.digitize(shares.max(axis=1), _COARSE_SHARES)[nodes],
        "d.target": types[draft][nodes],
        "d.reach": rough(draft - every)[nodes],
        "from_target": rough(heads - draft[nodes]),
        "h.target": types[draft][heads],
        "h.target_word": entities.columns["word"][draft][heads],
        "h.side": np.sign(draft - every)[heads],
        "above": np.where(
            reach[nodes, heads], np.minimum(depths[nodes] - depths[heads], 5), -1 * reach[heads, nodes]
        ),
        "joins": np.where(
            reach[nodes, draft[heads]], np.minimum(depths[nodes] - depths[draft[heads]], 5), -1
        ),
        "rival_actions": others_into(entities.verbs, heads),
        "rival_foods": others_into(entities.foods, heads),
        "rival_tools": others_into(entities.tools, heads),
        "rivals_beyond": others_into(entities.verbs, draft[heads]),
        "fed_clause": others_into(entities.verbs, entities.clauses[heads]),
        "holds": holds[nodes, heads] + holds_part[nodes, heads].astype(int),
        "clause_holds": clause_holds[nodes, entities.clauses[heads]],
        "last_holder": np.sign(last_holder.max(axis=0)[heads] - nodes),
        "carried": carried > nodes,
        "d.foods": np.digitize(foods, [1, 2, 4, 8])[nodes],
        "d.tools": np.minimum(tools, 2).astype(int)[nodes],
        "h.foods": np.digitize(foods, [1, 2, 4, 8])[heads],
        "d.children": children[nodes],
        "h.children": children[heads] - chosen * marks[nodes],
        "d.marker": at_places(entities.columns["word"], last_child)[nodes],
        "h.marker": at_places(entities.columns["word"], last_child)[heads],
        "crossed": np.minimum(crossed.sum(axis=1), 3),
    }
