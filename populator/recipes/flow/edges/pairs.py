"""What can be seen of an entity, and of a pair of entities, before any edge is known."""

import numpy as np

from populator.learning.arrays import Ints
from populator.learning.features import Column, code, codes, shifted
from populator.recipes.flow.columns import at_places, latest, next_place, next_value, previous_place, rough
from populator.recipes.flow.passages import ACTION, FOOD, TOOL, Passage

_ACTIONS, _FOODS, _TOOLS = codes([ACTION, "VERB"]), codes([FOOD, "NOUN"]), codes([TOOL, "PROPN"])
_PAUSES = codes([",", ";", "、", "(", ")"])
_JOINERS = codes([",", "and", "or", "/", "(", ")"])
_WEAK = codes(["word.article", "word.and", "number.share", "number.about"])
_UNTIL, _ADVERB = code("word.until"), code("ly")
_SHORT_GAP = 4
SAME_KEY_WORD, SAME_WORDS = 2, 3
"""How alike two entities are. Any shared word gives 1."""
# A rare type borrows from a common one that behaves like it.
_FAMILIES = {"Ac2": ACTION, "Af": ACTION, "At": ACTION, TOOL: FOOD, "St": "Sf"}


def _among(values: Column, wanted: Column) -> Column:
    """As `np.isin`, which is slower on arrays as short as these."""
    return np.asarray((values[:, None] == wanted).any(axis=1))


class Nodes:
    """A passage's entities. A *clause* is an action with the entities around it, up to the next action."""

    def __init__(self, passage: Passage) -> None:
        self.size = len(passage.entities)
        self.starts, self.ends = np.array([entity[:2] for entity in passage.entities]).T
        self.types = codes(entity.type for entity in passage.entities)
        self.families = codes(_FAMILIES.get(entity.type, entity.type) for entity in passage.entities)
        self.sentences = passage.sentences[self.starts]
        words = passage.columns
        self.foods, self.tools = _among(self.types, _FOODS), _among(self.types, _TOOLS)
        self.actions = _among(self.types, _ACTIONS)
        touching = np.append(self.ends[:-1] == self.starts[1:], False)
        # A participle, as in "chopped onion", heads no clause.
        self.participles = self.actions & touching & (words["ending"][self.starts] == code("ed"))
        self.verbs = self.actions & ~self.participles
        owners = previous_place(self.verbs, self.sentences)
        owners = np.where(owners < 0, next_place(self.verbs, self.sentences), owners)
        self.clauses = np.where(self.verbs | (owners < 0), np.arange(self.size), owners)

        self._inside = np.zeros(len(passage.spans), bool)
        self._pattern = words["word"].copy()  # the words, with each entity's type in place of its own
        for start, end, kind in zip(self.starts, self.ends, self.types, strict=True):
            self._inside[start:end], self._pattern[start:end] = True, kind
        self.pauses = np.cumsum(_among(words["word"], _PAUSES))[self.starts]
        self.key_words = np.where(self.actions, self.starts, self.ends - 1)
        self.likeness = self._likeness(words["lemma"])
        self.named = self._named(passage)
        self.columns = self._own_columns(passage)
        self.columns |= self._clause_columns(self.columns)

    def _likeness(self, lemmas: Column) -> Column:
        _, numbers = np.unique(lemmas, return_inverse=True)
        bags = np.zeros((self.size, numbers.max() + 1), np.float32)
        for bag, start, end in zip(bags, self.starts, self.ends, strict=True):
            bag[numbers[start:end]] = 1
        shared, keys = bags @ bags.T, lemmas[self.key_words]
        same = (shared == shared.diagonal()) & (shared == shared.diagonal()[:, None])
        likeness = np.where(keys[:, None] == keys, SAME_KEY_WORD, shared > 0).astype(np.int8)
        likeness[same] = SAME_WORDS
        np.fill_diagonal(likeness, 0)
        return likeness

    def _named(self, passage: Passage) -> Column:
        """Whether the column's key word stands loose before the row's clause, as in "For the crust:"."""
        lemmas = passage.columns["lemma"]
        words, nodes = np.nonzero((lemmas[:, None] == lemmas[self.key_words]) & ~self._inside[:, None])
        followers = np.minimum(np.searchsorted(self.starts, words), self.size - 1)
        named = np.zeros((self.size, self.size), bool)
        named[self.clauses[followers], nodes] = True
        return named

    def _own_columns(self, passage: Passage) -> dict[str, Column]:
        words, starts, ends, keys = passage.columns, self.starts, self.ends, self.key_words
        word, pattern = words["word"], self._pattern
        totals = np.append(0, np.cumsum(word))
        weak = _among(words["other"], _WEAK) | _among(word, _JOINERS) | (words["ending"] == _ADVERB)
        links = ~self._inside & ~weak
        links[starts[self.verbs]] = True
        earlier = np.tril(self.likeness)
        return {
            "type": self.types + self.participles,
            "word": words["lemma"][keys],
            "text": totals[ends] - totals[starts],
            "first": word[starts],
            "last": word[ends - 1],
            "class": np.where(self.actions, words["verb"][keys], words["classes"][keys]),
            "noun": words["noun"][keys],
            "ending": words["ending"][keys],
            "field": words["field"][keys],
            "category_right": shifted(words["category"], 1)[ends - 1],
            "category_left": shifted(words["category"], -1)[starts],
            "end": words["end1"][keys],
            "left": shifted(pattern, -1)[starts],
            "left2": shifted(pattern, -2)[starts],
            "right": shifted(pattern, 1)[ends - 1],
            "right2": shifted(pattern, 2)[ends - 1],
            "word_left": shifted(word, -1)[starts],
            "word_right": shifted(word, 1)[ends - 1],
            "word_right2": shifted(word, 2)[ends - 1],
            "link": latest(pattern, links, passage.sentences)[starts],
            "until": latest(word, words["other"] == _UNTIL, passage.sentences)[starts],
            "opener": word[np.searchsorted(passage.sentences, self.sentences)],
            "type_left": shifted(self.types, -1),
            "type_right": shifted(self.types, 1),
            "seen": earlier.max(axis=1),
            "again": earlier.max(axis=0),
            "leads": previous_place(self.verbs, self.sentences) < 0,
            "closes": next_place(self.verbs, self.sentences) < 0,
            "verbs_left": np.minimum(self.verbs.sum() - np.cumsum(self.verbs), 3),
        }

    def _clause_columns(self, own: dict[str, Column]) -> dict[str, Column]:
        def first_in_clause(marked: Column) -> Column:
            places = np.full(self.size, -1)
            found = np.flatnonzero(marked)[::-1]
            places[self.clauses[found]] = found
            return places[self.clauses]

        food, tool = first_in_clause(self.foods), first_in_clause(self.tools)
        direct = own["link"] == _ACTIONS[0]
        later_food = first_in_clause(self.foods & ~direct)
        old_food = first_in_clause(self.foods & (own["seen"] >= SAME_KEY_WORD))
        return {
            "verb": own["word"][self.clauses],
            "verb_class": own["class"][self.clauses],
            "food_link": at_places(own["link"], food),
            "food_noun": at_places(own["noun"], food),
            "food_seen": at_places(own["seen"], food),
            "tool_link": at_places(own["link"], tool),
            "tool_word": at_places(own["word"], tool),
            "tool_seen": at_places(own["seen"], tool),
            "later_link": at_places(own["link"], later_food),
            "old_link": at_places(own["link"], old_food),
            "next_verb": next_value(own["word"], self.verbs),
            "next_class": next_value(own["class"], self.verbs),
            "next_opener": next_value(np.where(own["leads"], own["opener"], 0), self.verbs),
            "next_food": next_value(at_places(own["link"] + own["seen"], food), self.verbs),
            "next_tool": next_value(at_places(own["link"] + own["seen"], tool), self.verbs),
            "last_verb": latest(own["word"], self.verbs),
        }

    def pair_columns(self, nodes: Ints, heads: Ints) -> dict[str, Column]:
        """Columns of the pairs, with those of the dependent as `d.NAME` and of the head as `h.NAME`."""
        low, high = np.minimum(nodes, heads), np.maximum(nodes, heads)
        side = np.sign(heads - nodes)

        def between(marked: Column) -> Column:
            totals = np.cumsum(marked)
            return np.asarray(np.minimum(totals[high] - marked[high] - totals[low], 4) * (side != 0))

        def between_alike(table: Column, ends: Ints) -> Column:
            totals = np.cumsum(table, axis=1, dtype=np.int16)
            return np.asarray(np.minimum(totals[ends, high] - table[ends, high] - totals[ends, low], 3))

        same_type, alike = self.types[:, None] == self.types, self.likeness >= SAME_KEY_WORD
        width = self.starts[high] - self.ends[low]
        totals = np.append(0, np.cumsum(self._pattern))
        members = self.clauses == np.arange(self.size)[:, None]
        mentions = members.astype(np.float32) @ (self.likeness > 0).astype(np.float32) > 0
        is_new_vessel = (self.columns["noun"] == code("tool.vessel")) & (self.columns["left"] == code("a"))
        types, families = self.columns["type"], self.families
        columns = {
            "kind": (types[nodes] * 31 + types[heads]) * 3 + side,
            "family": (families[nodes] * 31 + families[heads]) * 3 + side,
            "head_kind": types[heads] * 3 + side,
            "distance": rough(heads - nodes),
            "width": rough(width),
            "gap": np.where(width <= _SHORT_GAP, totals[self.starts[high]] - totals[self.ends[low]], -1),
            "sentences": np.minimum(self.sentences[high] - self.sentences[low], 4),
            "pauses": np.minimum(self.pauses[high] - self.pauses[low], 3),
            "verbs": between(self.verbs),
            "heats": between(self.verbs & (self.columns["class"] == code("verb.heat"))),
            "vessels": between(self.tools & is_new_vessel),
            "foods": between(self.foods),
            "tools": between(self.tools),
            "like_head": between_alike(same_type, heads),
            "like_node": between_alike(same_type, nodes),
            "repeats": between_alike(alike, heads),
            "likeness": self.likeness[nodes, heads],
            "mentions": mentions[self.clauses[nodes], heads],
            "clause": (self.clauses[nodes] == self.clauses[heads]) + 2 * (self.clauses[nodes] == heads),
        }
        for name, column in self.columns.items():
            columns[f"d.{name}"], columns[f"h.{name}"] = column[nodes], column[heads]
        return columns
