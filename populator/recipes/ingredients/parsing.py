"""From the parts that the grammar finds to an `Ingredient`."""

import re

from populator.recipes.ingredients.amounts import amounts_in, combined, regrouped, unit_named
from populator.recipes.ingredients.grammar import LETTERS, match
from populator.recipes.ingredients.lexer import Tokens, lex
from populator.recipes.ingredients.remarks import remarks_in
from populator.recipes.ingredients.vocabulary import BULLETS, COOKING_VERBS
from populator.recipes.numbers import FRACTION_SIGNS
from populator.recipes.records import Amount, Ingredient
from populator.recipes.units import find_unit
from populator.text.spans import Span

MAX_LINE_LENGTH = 1000

_BULLET = re.compile(rf"\s*(?:[-–—*+>{BULLETS}]+\s*|\[[ x]?\]\s*|\d\d?[.)]\s+(?=[\d{FRACTION_SIGNS}A-Z]))*")
_HEADING = re.compile(r"(?i)(?:for the|#+) .*|.*:|ingredients?|directions|instructions|method")
_ASIDE = re.compile(r"\s*[(\[{].*?(?:[)\]}]+|$)")
# Units that may follow the food, as in "2 garlic cloves". A cinnamon stick or a bay leaf is the food itself.
_UNIT_AFTER_NAME = re.compile(
    r"(?i)(?:(?<=garlic )clove|(?<=celery )(?:rib|stick)|(?<=\w )(?:sprig|stalk|slice|bulb|head|rasher))s?$"
)
_INSTRUCTION = re.compile(
    r"(?i)(\w+) (?!of )(?:.* )?(?:the|an?|it|them|until|together|well|oven|into|minutes)\b"
)
_SIZE = LETTERS["SIZE"]
_ACTIONS = {LETTERS[name] for name in ("DONE", "PARTICIPLE", "GROUND", "TEMPERATURE", "LENGTH")}
_MOST_IN_A_RANGE = 4
"""Beyond this ratio "1-14 oz can" is a count and a size."""


def parse_ingredient(line: str) -> Ingredient:
    """Read one line. One that does not fit the grammar comes back with `parsed` false."""
    if len(line) > MAX_LINE_LENGTH:
        return Ingredient(line, parsed=False)
    bullet = _BULLET.match(line)
    start, end = bullet.end() if bullet else 0, len(line.rstrip())
    tokens, asides = lex(line, start, end)
    parts = match("line", tokens.letters)
    if not (parts and "quantity" in parts) and _is_heading_or_step(line[start:end]):
        return Ingredient(line, parsed=False)
    if not (parts and ("quantity" in parts or "unit" in parts)):
        parts = match("name_first", tokens.letters) or parts or match("loose", tokens.letters)
    return _Reading(line, tokens, parts).ingredient(asides) if parts else Ingredient(line, parsed=False)


def _is_heading_or_step(text: str) -> bool:
    instruction = _INSTRUCTION.match(text)
    return bool(_HEADING.fullmatch(text) or (instruction and instruction[1].lower() in COOKING_VERBS))


class _Reading:
    """Gathers the values of one line that fits the grammar."""

    def __init__(self, line: str, tokens: Tokens, parts: dict[str, slice]) -> None:
        self._line, self._tokens, self._parts = line, tokens, parts
        self._spans = {name: tokens.span_of(part) for name, part in parts.items()}
        self._remarks: list[tuple[int, str, bool]] = []
        self._equivalents: list[Amount] = []
        self._amount: Amount | None = None
        self._each: Amount | None = None
        self._unit: str | None = None
        self._size: str | None = None

    def ingredient(self, asides: list[Span]) -> Ingredient:
        self._read_unit()
        self._read_amounts()
        self._read_modifiers()
        for span in asides:
            self._read_aside(*span)
        self._remarks.sort(key=lambda remark: remark[0])
        amount = self._amount
        return Ingredient(
            source=self._line,
            quantity=amount and amount.quantity,
            quantity_max=amount and amount.quantity_max,
            unit=self._unit,
            name=self._text("name").rstrip(". "),
            preparation=", ".join([text for _, text, is_step in self._remarks if is_step]) or None,
            comment=", ".join([text for _, text, is_step in self._remarks if not is_step]) or None,
            size=self._size,
            each=self._each,
            equivalents=tuple(self._equivalents),
            spans={part: self._spans[part] for part in ("quantity", "unit", "name") if part in self._spans},
        )

    def _text(self, part: str) -> str:
        start, end = self._spans[part]
        return " ".join(_ASIDE.sub("", self._line[start:end]).split())

    def _remark(self, part: str, *, is_step: bool = False) -> None:
        if part in self._spans:
            text = self._text(part).removesuffix(" of").removeprefix("x").strip(",:/-× ")
            self._remarks.append((self._spans[part][0], text, is_step))

    def _read_unit(self) -> None:
        start, end = self._spans["name"]
        is_counted = "quantity" in self._parts and "unit" not in self._parts
        if is_counted and (last := _UNIT_AFTER_NAME.search(self._line, start + 2, end)):
            self._spans |= {"unit": last.span(), "name": (start, last.start() - 1)}
        if "unit" in self._spans and (unit := unit_named(self._text("unit"))):
            self._unit = unit.name

    def _read_amounts(self) -> None:
        line, tokens, parts = self._line, self._tokens, self._parts
        if "quantity" in parts:
            (amount,) = amounts_in(line, tokens, parts["quantity"]) or [Amount(1.0, None, None)]
            self._amount = regrouped(amount._replace(unit=self._unit), line[slice(*self._spans["quantity"])])
        if "each" in parts:
            self._each = amounts_in(line, tokens, parts["each"])[0]
            self._remark("each")
        elif "packing" in parts and self._amount:
            least, most, unit = self._amount
            if most and most > _MOST_IN_A_RANGE * least and (container := find_unit(self._text("packing"))):
                self._spans["unit"] = self._spans.pop("packing")
                self._unit, self._each = container.name, Amount(most, None, unit)
                self._amount = Amount(least, None, self._unit)
        if "further" in parts and self._amount:
            self._equivalents = amounts_in(line, tokens, parts["further"])
            if whole := combined(self._amount, tokens.letters[parts["further"].start], self._equivalents[0]):
                self._amount = whole
                del self._equivalents[0]
            else:
                self._remark("further")

    def _read_modifiers(self) -> None:
        self._remark("part", is_step=True)
        for part in ("hedge", "margin", "state", "packing", "rival"):
            self._remark(part)
        if "size" in self._parts:
            self._size = self._text("size").rstrip(",")
        if "lead" in self._parts:
            letters = self._tokens.letters[self._parts["lead"]]
            if letters[0] == letters[-1] == _SIZE and not self._size:
                self._size = self._text("lead")
            else:
                self._remark("lead", is_step=not _ACTIONS.isdisjoint(letters))
        if "tail" in self._parts:
            start = self._spans["tail"][0]
            self._remarks += [(start, *remark) for remark in remarks_in(self._text("tail"))]

    def _read_aside(self, start: int, end: int) -> None:
        """Brackets hold a remark, which may give the amount, another measure of it, or a package's size."""
        text = self._line[start:end].strip("() ")
        self._remarks += [(start, *remark) for remark in remarks_in(text)]
        tokens, _ = lex(self._line, start, end)
        parts = match("aside", tokens.letters)
        if not parts:
            return
        last = parts.get("further") or parts["unit"]
        amounts = amounts_in(self._line, tokens, slice(parts["quantity"].start, last.stop))
        if not amounts:
            return
        if not self._amount and not self._unit and "each" not in parts:
            self._amount, self._unit = amounts[0], amounts[0].unit
            for part in ("quantity", "unit"):
                self._spans[part] = tokens.span_of(parts[part])
        elif LETTERS["EACH"] in tokens.letters or self._sizes_one_piece(start):
            self._each = self._each or amounts[0]
        else:
            self._equivalents += amounts

    def _sizes_one_piece(self, position: int) -> bool:
        """So it is in "2 (6 oz) steaks" and "2 cans (14 oz) beans", but not in "2 sticks (225 g) butter"."""
        unit = find_unit(self._unit or "")
        if unit and unit.kind == "container":
            return True
        return not (unit and unit.size) and position < self._spans.get("unit", self._spans["name"])[0]
