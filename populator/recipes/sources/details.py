"""Times, yields, nutrients and credits, as labelled in text."""

import re
from collections.abc import Iterator

from populator.recipes.numbers import NUMBER, value_of
from populator.recipes.units import convert

NUTRIENTS = {
    "calories": "calories|energy|kcal",
    "saturated_fat_grams": "saturated fat|saturates",
    "fat_grams": "(?<!saturated )(?<!trans )(?:total )?fats?",
    "carbohydrate_grams": "(?:total )?(?:carbohydrates?|carbs?)",
    "sugar_grams": "sugars?",
    "fiber_grams": "(?:dietary )?fib(?:er|re)",
    "protein_grams": "proteins?",
    "cholesterol_milligrams": "cholesterol",
    "sodium_milligrams": "sodium",
}
# Also what a recipe may weigh out, so that "Sugar: 50 g" alone is an ingredient.
_ALSO_FOODS = ("sugar_grams",)

_KILOJOULES_IN_A_CALORIE = 4.184
_MINUTES_IN = {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}
_SPAN = (
    rf"({NUMBER}|\ban?\b)(?: ?(?:-|–|to) ?({NUMBER}))?[ -]?"
    r"(days?|h(?:ou)?rs?|h|min(?:ute)?s?|m|sec(?:ond)?s?)(?![a-z])\.?"
)
_CLOCK = r"(\d\d?)(?::| ?h(?:(?:ou)?rs?)? ?)([0-5]\d)\b(?! ?[a-z]|[-–/])"  # 1:30 or 1h30
_DURATION = rf"(?:about |approx\.? )?(?:{_CLOCK}|(?:{_SPAN},? ?(?:and )?){{1,3}})"
_ISO_DURATION = re.compile(
    r"(?i)P(?:0Y)?(?:0M(?=.*[DT]))?(?:([\d.]+)D)?T?(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?"
)
_COUNT = rf"(?:about |approx\.? )?{NUMBER}(?: ?(?:-|–|to|or) ?\d+)?"
_WEIGHT = r"\d[\d.,]* ?(?:kcal|kj|cal\w*|mg|g|grams?|milligrams?)?\b"
_GAP = r"\s?[:=–-]?\s{0,2}"

_TIMES = {
    "prep_minutes": r"(?:prep(?:aration)?\.?|active|hands-on)(?:[ _]time)?",
    "cook_minutes": r"(?:cook|bake|cooking|baking)[ _]time|cook(?:ing)?|bake(?=:)",
    "total_minutes": r"total(?:[ _]time)?|ready in|(?<!\w )time|takes",
}
_YIELD = (
    rf"(?:serves|servings?|portions|feeds|makes|yields?){_GAP}{_COUNT}"
    r"(?: (?!prep|cook|total|(?:as|for|with)\b)[a-z]+)?"
    rf"|{_COUNT} (?:servings|portions|people|persons)\b(?! of| \w+ \w)"
)
_LABELLED = {
    **{name: rf"(?:{labels}){_GAP}(?P<value>{_DURATION})" for name, labels in _TIMES.items()},
    **{name: rf"(?:{labels}){_GAP}(?P<value>{_WEIGHT})" for name, labels in NUTRIENTS.items()},
    "yields": rf"(?P<value>{_YIELD})",
    "author": r"(?:(?:recipe |posted )?by:?|author:) (?P<value>(?-i:[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,3}))",
    "cuisine": r"cuisine:\s(?P<value>[^\n|]{1,40})",
    "course": r"(?:course|category):\s(?P<value>[^\n|]{1,40})",
}
_PATTERNS = {name: re.compile(rf"(?i)\b{pattern}") for name, pattern in _LABELLED.items()}
_OPENING_DETAIL = re.compile(
    "|".join(
        pattern.replace("P<value>", ":") for name, pattern in _LABELLED.items() if name not in _ALSO_FOODS
    ),
    re.IGNORECASE,
)
_BARE_VALUE = re.compile(
    rf"(?i)(?:{_DURATION}|\d+ ?(?:k?cal|calories)\b.*)"
    r"|(?:[\d.]+ ?m?g (?:fat|protein|carbs?|carbohydrates?|fib(?:er|re)|sodium))"
    r"|(?:source|difficulty|tags|url|from|keywords?|rating|notes?|tips?|serving size): .*|https?://\S+"
    r"|(?:nutrition[\w ()]{0,30}|per (?:serving|portion)): .*"
)
_CALORIES = re.compile(r"(?i)(?P<value>\d[\d,]*) ?(?:kcal|calories)\b")
_VALUE_FIRST = {"calories": _CALORIES} | {
    name: re.compile(rf"(?im)(?P<value>\d[\d.]* ?m?g) (?:of )?(?:{labels})(?= ?[,;.|()]|$| and)")
    for name, labels in NUTRIENTS.items()
    if name not in ("calories", *_ALSO_FOODS)
}
_NUMBER = re.compile(NUMBER)
_ONE_SPAN = re.compile(_SPAN, re.IGNORECASE)


def is_detail(line: str) -> bool:
    is_step = line.endswith(".") and line.lower().startswith("cook ") and ":" not in line
    return bool(_BARE_VALUE.fullmatch(line) or (not is_step and _OPENING_DETAIL.match(line.lstrip("(["))))


def details_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield each field that the text states, and the match whose group `value` gives it."""
    for name, pattern in _PATTERNS.items():
        if found := pattern.search(text) or (name in _VALUE_FIRST and _VALUE_FIRST[name].search(text)):
            yield name, found


def minutes_in(duration: str) -> float | None:
    """Read "PT1H30M", "1 hour 30 minutes", "1:30" or "90". Of a range, take the upper end."""
    if iso := _ISO_DURATION.fullmatch(duration):
        spans = [(number, unit) for number, unit in zip(iso.groups(), _MINUTES_IN, strict=True) if number]
    elif clock := re.search(_CLOCK, duration, re.IGNORECASE):
        spans = [(clock[1], "h"), (clock[2], "m")]
    elif duration.isdecimal():
        spans = [(duration[:9], "m")]
    else:
        spans = [(most or least, unit[0].lower()) for least, most, unit in _ONE_SPAN.findall(duration)]
    amounts = ((1 if number.lower() in ("a", "an") else first_number(number), unit) for number, unit in spans)
    return round(sum((amount or 0) * _MINUTES_IN[unit] for amount, unit in amounts), 2) or None


def first_number(text: str) -> float | None:
    found = _NUMBER.search(text)
    return value_of(found[0]) if found else None


def servings_in(yields: str) -> float | None:
    """A yield of "24 cookies" says nothing of servings."""
    is_count = re.fullmatch(rf"(?i)(?:yields?:? )?{_COUNT}", yields)
    names_people = re.search(r"(?i)serv|portion|people|person|feeds", yields)
    return first_number(yields) if is_count or names_people else None


def nutrient_in(text: str, name: str) -> float | None:
    """Return the amount in the unit that ends the nutrient's name."""
    amount, text = first_number(text), text.lower()
    if amount is None:
        return None
    if name == "calories":
        stated = _CALORIES.search(text)
        if stated:
            return first_number(stated[0])
        return round(amount / _KILOJOULES_IN_A_CALORIE) if "kj" in text else amount
    given = re.search(r"mg|milligram|g\b|gram", text)
    return round(convert(amount, given[0], name.rpartition("_")[2]), 6) if given else amount
