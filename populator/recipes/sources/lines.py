"""A line of a page or a file, and what kind of line it is."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from populator.recipes.foods.naming import names_a_listed_food
from populator.recipes.ingredients import parse_ingredient
from populator.recipes.ingredients.vocabulary import COOKING_VERBS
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


_HEADINGS = {
    Kind.INGREDIENTS: r"""(?:(?:the|recipe|main|list\ of)\ )?ingredients?(?:\ (?:list|needed|checklist|for\ .{1,50}))?
        | (?:what\ )?you(?:.ll|\ will)?\ need | shopping\ list
        | zutaten(?:\ für\ .{1,30})? | ingr[eé]dient(?:s|es|i|ën|en) | ingredienser""",
    Kind.STEPS: r"""(?:(?:the|recipe|cooking|baking)\ )?
          (?:directions?|instructions?|method|steps|preparation|procedure)(?:\ (?:method|steps|instructions))?
        | how\ to\ (?:make|cook|prepare|do)\b.{0,50} | what\ to\ do | make\ it | step\ by\ step
        | zubereitung | préparation | preparación | preparazione | bereiding(?:swijze)? | instrucciones""",
    Kind.BREAK: r"""(?:(?:recipe|cook.?s|chef.?s|top|special|kitchen)\ )?
          (?:notes?|tips?|equipment|tools|utensils|variations?|video|tags|categories|storage)(?:\ (?:and|&)\ \w+)?
        | nutrition(?:al)?(?:\ \w+){0,3} | (?:\d+\ )?(?:comments?|reviews?|responses?|replies)(?:\ (?:to|on)\ .*)?
        | (?:related|similar|more|other|popular|recent)\ (?:\w+\ )?(?:recipes|posts) | share(?:\ this.*)?
        | leave\ a\ (?:reply|comment|review).* | you\ (?:may|might)\ also.*""",
}
_HEADING = re.compile(
    r"(?ix)\W*(?:"
    + "|".join(f"(?P<{kind.name}>{words})" for kind, words in _HEADINGS.items())
    + r")\ ?(?:\(.*\))?\W*"
)
_RULE = re.compile(r"(?:[-=_*~#—] ?){3,}|MMMMM.*")
_COMPONENT = re.compile(
    r"""(?ix) (?:for\ the|to\ make|for(?=\ \w+$))\ [^,\d]{1,40} | to\ (?:serve|finish|garnish|assemble)
    | (?:the\ )?(?:sauce|dressing|toppings?|filling|crust|dough|glaze|frosting|icing|marinade|garnish(?:es)?
       |batter|base|assembly|salad|cake|optional|(?:wet|dry)\ ingredients)"""
)
_SENTENCES = re.compile(r"[a-z)]{3}[.!?] +[A-Z]|[!?]$")
_FIRST_WORD = re.compile(r"(?:(?:then|now|next|first|finally|meanwhile|\w+ly),? )?(\w+)[ ,.](?!of\b)", re.I)
_OPENER = re.compile(r"(?i)(?:in|on|once|when|while|after|using|if|this|it|we|i|you|these) ")
_STEP_NUMBER = re.compile(r"(?i)(?:step ?\d{1,2}\b[.):]?|\d{1,2}[.):](?!\d)|\d{1,2}$)\s*[-–]?\s*")
_LONGEST_INGREDIENT = 300
_MOST_WORDS_IN_A_PHRASE = 10


@dataclass(frozen=True)
class Line:
    text: str
    offset: int
    """Where in the source it starts."""
    block: int = -1
    """Lines of one list or one paragraph share this."""
    is_item: bool = False
    level: int = 0
    """From 1 to 6 for a heading, and 7 for a line in bold."""
    path: str = ""
    """The tags around it."""
    hint: Kind | None = None
    """The section that the names of the elements around it suggest."""

    @cached_property
    def kind(self) -> Kind:
        text = self.text
        if len(text) > _LONGEST_INGREDIENT:
            return Kind.PROSE
        if heading := _HEADING.fullmatch(text):
            return Kind[heading.lastgroup or ""]
        if _RULE.fullmatch(text):
            return Kind.BREAK
        if is_detail(text):
            return Kind.DETAIL
        kind = _kind_of_content(text)
        is_set_off = 0 < self.level < 7 or (
            self.level and kind not in (Kind.MEASURED, Kind.COUNTED, Kind.PROSE)
        )
        return (
            Kind.LABEL
            if is_set_off or is_component(text) or (text.endswith(":") and kind is not Kind.MEASURED)
            else kind
        )


Draft = dict[str, list[Line]]
"""The lines that give each field of a `Recipe`, and each nutrient."""


def without_number(step: str) -> str:
    number = _STEP_NUMBER.match(step)
    return step[number.end() :] if number else step


def is_component(text: str) -> bool:
    """Whether a line names a part of a recipe, as "For the sauce" does."""
    return bool(_COMPONENT.fullmatch(text.rstrip(":")))


def is_instruction(text: str) -> bool:
    text = without_number(text)
    first = _FIRST_WORD.match(text)
    return bool(_OPENER.match(text) or (first and first[1].lower() in COOKING_VERBS))


def _kind_of_content(text: str) -> Kind:
    ingredient = parse_ingredient(text)
    is_food = bool(ingredient.name and names_a_listed_food(ingredient.name))
    has_amount = ingredient.unit or (
        ingredient.quantity is not None and not text.lower().startswith(("a ", "an "))
    )
    leads = has_amount and min(ingredient.spans, key=ingredient.spans.__getitem__) != "name"
    if not leads and (is_instruction(text) and (text.endswith(".") or not text.istitle())):
        return Kind.PROSE
    if has_amount and (leads or is_food or ingredient.unit):
        if ingredient.unit or is_food:
            return Kind.MEASURED
        return Kind.PROSE if is_instruction(ingredient.name or "") else Kind.COUNTED
    words = len(text.split())
    is_sentence = _SENTENCES.search(text) or (text.endswith(".") and words > 5)
    if is_food and not is_sentence and len((ingredient.name or "").split()) < 8:
        return Kind.FOOD
    return Kind.PROSE if is_sentence or words > _MOST_WORDS_IN_A_PHRASE else Kind.PHRASE
