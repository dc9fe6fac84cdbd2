"""Reading steps off the graph: which entities are predicates, and which phrases are their arguments."""

from collections.abc import Iterator

from populator.recipes.flow import passages as kinds
from populator.recipes.flow.passages import Head, Passage
from populator.recipes.flow.steps import ANAPHORS, UNTIL, WHEN, Argument, Mention, Step, with_omissions_filled
from populator.recipes.flow.words import look_up

_ROLES = {"t": "object", "a": "subject", "d": "to", "s": "from", "f-comp": "with", "t-comp": "with"}
_CONDITIONS = {"v": UNTIL, "v-tm": UNTIL}
_ROLES_OF_TYPES = {kinds.DURATION: "duration", kinds.QUANTITY: "quantity", kinds.TOOL_STATE: "setting"}
_MODIFYING = (*_CONDITIONS, "o")
_STATES = (kinds.FOOD_STATE, kinds.TOOL_STATE, kinds.FOOD_ACTION, kinds.TOOL_ACTION)
_WIDEST_GAP = 3
_NO_INGREDIENTS = ANAPHORS | set("ingredient top side bottom edge center centre middle surface".split())


def steps_of(passage: Passage) -> list[Step]:
    """The passage must have no cycles."""
    return with_omissions_filled(_Reader(passage).steps())


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.entities = passage, passage.entities
        self.heads = [heads or [] for heads in passage.entity_heads()]
        self.inputs: list[list[Head]] = [[] for _ in self.entities]
        for node, heads in enumerate(self.heads):
            for head in heads:
                self.inputs[head.word].append(head._replace(word=node))
        # The entities that make up each predicate: "bring" and "to the boil", or "allow" and "cool".
        self.predicates: list[list[int]] = []
        self.numbers: dict[int, int] = {}
        for node in range(len(self.entities)):
            if self._continues_predicate(node):
                self.predicates[-1].append(node)
            elif self._is_predicate(node):
                self.predicates.append([node])
            else:
                continue
            self.numbers[node] = len(self.predicates)

    def _continues_predicate(self, node: int) -> bool:
        heads = self.heads[self.predicates[-1][-1]] if self.predicates else []
        if len(heads) != 1 or heads[0].word != node:
            return False
        kind = self.entities[node].type
        return kind == kinds.ACTION_PART or (
            kind in (kinds.ACTION, kinds.FOOD_ACTION) and heads[0].label == "a"
        )

    def _is_predicate(self, node: int) -> bool:
        """A participle describes a food, and "until it melts" or "stirring" another action."""
        start, _, kind = self.entities[node]
        ending = look_up(self.passage.words[start]).ending
        modifies = any(head.label in _MODIFYING for head in self.heads[node][:1])
        if kind == kinds.FOOD_ACTION:
            return not modifies and ending in ("", "s")
        return kind == kinds.ACTION and ending != "ed" and not (modifies and ending == "ing")

    def steps(self) -> Iterator[Step]:
        for number, (verb, *parts) in enumerate(self.predicates, 1):
            start, end, _ = self.entities[verb]
            first = look_up(self.passage.words[start])
            words = [self.passage.phrase(start, end).lower(), *map(self._part, parts)]
            if first.ending in ("ing", "s") and first.classes:
                words[0] = words[0].replace(first.plain, first.lemma, 1)
            edges = [edge for node in (verb, *parts) for edge in self.inputs[node]]
            arguments = [
                self._argument(edge, verb) for edge in edges if self.numbers.get(edge.word) != number
            ]
            yield Step(
                number, " ".join(words), self.passage.span(start, end), tuple(dict.fromkeys(arguments))
            )

    def _part(self, node: int) -> str:
        start, end, _ = self.entities[node]
        return self.passage.phrase(start - (self.passage.words[start - 1] == "to"), end).lower()

    def _argument(self, edge: Head, verb: int) -> Argument:
        if edge.word in self.numbers:
            role = _ROLES.get(edge.label or "", "object")
            return Argument(role, "", kinds.FOOD, edge.probability, sources=(self.numbers[edge.word],))
        upstream, sources = self._upstream(edge.word)
        phrase = self._phrase(edge.word, upstream)
        amounts = [node for node in phrase if self.entities[node].type == kinds.QUANTITY]
        named = [node for node in phrase if node not in amounts] or phrase
        start, end = self.entities[named[0]].start, self.entities[named[-1]].end
        things = [self.entities[n].type for n in named if self.entities[n].type in (kinds.FOOD, kinds.TOOL)]
        kind = self.entities[edge.word].type
        is_clause = kind in _STATES and any(other.label == "a" for other in self.inputs[edge.word])
        condition = _CONDITIONS.get(edge.label or "") or (WHEN if is_clause and edge.word < verb else None)
        kind = things[0] if things and not condition else kind
        outside = [self._mention(node).text for node in amounts if not named[0] <= node <= named[-1]]
        foods = [self._mention(node) for node in named if self.entities[node].type == kinds.FOOD]
        return Argument(
            condition or self._role(edge.label or "", kind, self.entities[phrase[0]].start, verb),
            self.passage.phrase(start, end),
            kind,
            edge.probability,
            self.passage.span(start, end),
            " ".join(outside) or None,
            tuple(sorted(sources)),
            tuple(food for food in foods if look_up(food.text.split()[-1]).lemma not in _NO_INGREDIENTS),
        )

    def _mention(self, node: int) -> Mention:
        start, end, _ = self.entities[node]
        return Mention(self.passage.phrase(start, end), self.passage.span(start, end))

    def _upstream(self, node: int) -> tuple[set[int], set[int]]:
        """The entities that lead to a node through no step, and the steps that lead to those."""
        found, sources, waiting = {node}, set(), [node]
        while waiting:
            for earlier, _, _ in self.inputs[waiting.pop()]:
                if earlier in self.numbers:
                    sources.add(self.numbers[earlier])
                elif earlier not in found:
                    found.add(earlier)
                    waiting.append(earlier)
        return found, sources

    def _phrase(self, node: int, upstream: set[int]) -> list[int]:
        """The unbroken run of upstream entities around a node, such as "bottom of a large tin"."""

        def joined(left: int) -> bool:
            end, start = self.entities[left].end, self.entities[left + 1].start
            return (
                start - end <= _WIDEST_GAP
                and self.passage.sentences[end - 1] == self.passage.sentences[start]
            )

        first = last = node
        while first - 1 in upstream and joined(first - 1):
            first -= 1
        while last + 1 in upstream and joined(last):
            last += 1
        return list(range(first, last + 1))

    def _role(self, label: str, kind: str, start: int, verb: int) -> str:
        if role := _ROLES_OF_TYPES.get(kind):
            return role
        if label in ("t", "a"):
            return _ROLES[label]
        after_verb = self.entities[verb].end
        for at in range(start - 1, -1, -1):
            word = look_up(self.passage.words[at])
            if at == after_verb - 1 or self.passage.sentences[at] != self.passage.sentences[start]:
                break
            if word.plain == UNTIL or ("word.place" in word.classes and word.plain != "of"):
                return word.plain
        return "object" if label == "d" and kind == kinds.FOOD else _ROLES.get(label, "manner")
