"""A line of a page or a file, and what kind of line it is."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from populator.recipes.foods.naming import names_a_listed_food
from populator.recipes.ingredients import parse_ingredient
from populator.recipes.ingredients.vocabulary import COOKING_VERBS
from populator.recipes.records import Ingredient
from populator.recipes.sources import headings
from populator.recipes.sources.details import is_detail


class Kind(Enum):
    INGREDIENTS = auto()
    """The heading of an ingredient list."""
    STEPS = auto()
    """The heading of the steps."""
    BREAK = auto()
    """A rule, or the heading of something else, such as notes or comments."""
    LABEL = auto()
    """Any other heading, such as "For the sauce:"."""
    DETAIL = auto()
    """A time, a yield, a nutrient or a credit."""
    MEASURED = auto()
    """A food with an amount."""
    COUNTED = auto()
    """A number of something that is not a known food."""
    FOOD = auto()
    """A food without an amount."""
    PHRASE = auto()
    PROSE = auto()


AMOUNTS = (Kind.MEASURED, Kind.COUNTED)
FOODS = (*AMOUNTS, Kind.FOOD)
SECTIONS = (Kind.INGREDIENTS, Kind.STEPS)
BOLD = 7
"""The level of a line in bold, which ranks below every heading."""

_SENTENCES = re.compile(r"[a-z)]{3}[.!?] +[A-Z]|[!?]$")
_FIRST_WORD = re.compile(r"(?i)(?:(?:then|now|next|first|meanwhile|\w+ly),? )?(\w+)[ ,.](?!of\b)")
_OPENER = re.compile(r"(?i)(?:in|on|once|when|while|after|using|if|this|it|we|i|you|these) ")
_STEP_NUMBER = re.compile(r"(?i)(?:step ?\d{1,2}\b[.):]?|\d{1,2}[.):](?!\d)|\d{1,2}$)\s*[-–]?\s*")
LONGEST_ITEM = 300
_MOST_WORDS_IN_A_PHRASE, _MOST_WORDS_IN_A_FOOD, _MOST_WORDS_BEFORE_A_STOP = 10, 7, 5


@dataclass(frozen=True)
class Line:
    text: str
    offset: int
    """Where in the source it starts."""
    block: int = -1
    is_item: bool = False
    level: int = 0
    """From 1 to 6 for a heading, or `BOLD`."""
    path: str = ""
    """The tags around it."""
    hint: Kind | None = None
    """The section that the names of the elements around it suggest."""

    @property
    def group(self) -> tuple[int, bool]:
        """Lines of one list or one paragraph share this."""
        return self.block, self.is_item

    @property
    def is_heading(self) -> bool:
        return 0 < self.level < BOLD

    @cached_property
    def ingredient(self) -> Ingredient:
        return parse_ingredient(self.text)

    @cached_property
    def kind(self) -> Kind:
        text = self.text
        if len(text) > LONGEST_ITEM:
            return Kind.PROSE
        if heading := headings.SECTION.fullmatch(text):
            return Kind[heading.lastgroup or ""]
        if headings.RULE.fullmatch(text):
            return Kind.BREAK
        if is_detail(text):
            return Kind.DETAIL
        kind = _kind_of_content(self.ingredient)
        is_label = is_component(text) or (text.endswith(":") and kind is not Kind.MEASURED)
        return Kind.LABEL if is_label or self._is_set_off(kind) else kind

    def _is_set_off(self, kind: Kind) -> bool:
        """Sites also use bold type and heading tags to style ingredients."""
        if self.level == BOLD:
            is_listed_food = self.is_item and kind is Kind.FOOD and not self.text.istitle()
            return kind not in (*AMOUNTS, Kind.PROSE) and not is_listed_food
        is_in_a_list = self.is_item or self.hint is Kind.INGREDIENTS
        return self.level > 0 and not (kind is Kind.MEASURED and is_in_a_list)


Draft = dict[str, list[Line]]
"""The lines that give each field of a `Recipe`, and each nutrient."""


def without_number(step: str) -> str:
    number = _STEP_NUMBER.match(step)
    return step[number.end() :] if number else step


def is_component(text: str) -> bool:
    """Whether a line names a part of a recipe, as "For the sauce" does."""
    return bool(headings.COMPONENT.fullmatch(text.rstrip(":")))


def is_instruction(text: str) -> bool:
    text = without_number(text)
    first = _FIRST_WORD.match(text)
    return bool(_OPENER.match(text) or (first and first[1].lower() in COOKING_VERBS))


def is_in_title_case(text: str) -> bool:
    return all(word[0].isupper() for word in text.split() if len(word) > 4 and word[0].isalpha())


def _kind_of_content(ingredient: Ingredient) -> Kind:
    text, name, spans = ingredient.source, ingredient.name or "", ingredient.spans
    is_food = names_a_listed_food(name)
    has_amount = ingredient.unit or (ingredient.quantity and not text.lower().startswith(("a ", "an ")))
    leads = has_amount and min(spans.values()) != spans["name"]
    is_sentence = text.endswith(".") and not (leads and ingredient.quantity)  # "Slice" is a unit too
    if is_instruction(text) and (is_sentence or not (leads or _is_name(text, is_food))):
        return Kind.PROSE
    if leads and not ingredient.unit and headings.NUMBERED_DISH.fullmatch(text):
        return Kind.PHRASE
    if has_amount and (ingredient.unit or is_food):
        return Kind.MEASURED
    if leads:
        return Kind.PROSE if is_instruction(name) else Kind.COUNTED
    words = len(text.split())
    if _SENTENCES.search(text) or (text.endswith(".") and words > _MOST_WORDS_BEFORE_A_STOP):
        return Kind.PROSE
    if is_food and len(name.split()) <= _MOST_WORDS_IN_A_FOOD:
        return Kind.FOOD
    return Kind.PROSE if words > _MOST_WORDS_IN_A_PHRASE else Kind.PHRASE


def _is_name(text: str, is_food: bool) -> bool:
    """Titles such as "Roast chicken" and "Stir Fry with Tofu" only look like instructions."""
    words = text.split()
    return (is_food and len(words) == 2) or (words[-1][0].isupper() and is_in_title_case(text))
