"""A table spells its dates one way, and the people who wrote the records spelled them in many."""

import re
from datetime import date

_MONTHS = "January February March April May June July August September October November December".split()
_ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()
MONTH_NUMBERS = {"sept": 9} | {
    name[:length].lower(): number for number, name in enumerate(_MONTHS, 1) for length in (3, None)
}
_MONTH_OR_NUMERAL = MONTH_NUMBERS | {numeral.lower(): number for number, numeral in enumerate(_ROMAN, 1)}

_PART = r"(\d{1,4}|[a-z]{1,9})(?:st|nd|rd|th)?"
_DATE = re.compile(rf"{_PART}[-/. ]+{_PART}[-/., ]+(\d{{1,4}})(?:[ t]00:00(?::00)?)?")
_SPELLINGS = (
    "{d} {month} {y}",
    "{d} {mon} {y}",
    "{d} {mon}. {y}",
    "{d}{th} {month} {y}",
    "{d}-{mon}-{yy}",
    "{month} {d}, {y}",
    "{mon}. {d}, {y}",
    "{d}-{roman}-{y}",
    "{d}.{roman}.{y}",
    "{roman}-{d}-{yy}",
    "{d}/{m}/{y}",
    "{d:02}/{m:02}/{yy}",
    "{d:02}.{m:02}.{y}",
    "{d}-{m}-{y}",
    "{m}/{d}/{y}",
    "{y}-{m:02}-{d:02}",
    "{month} {y}",
)


def readings(text: str) -> list[date]:
    """The days that a text can mean: two for 01/02/2024, and none if it is not a whole date."""
    if not (match := _DATE.fullmatch(text.lower())):
        return []
    first, second, third = match.groups()
    if len(first) == 4 and first.isdigit():
        orders = [(first, second, third)]
    elif len(third) in (2, 4):
        year = third if len(third) == 4 else f"19{third}"
        orders = [(year, second, first), (year, first, second)]
    else:
        return []
    days = []
    for year, month, day in orders:
        try:
            days.append(date(int(year), _MONTH_OR_NUMERAL.get(month) or int(month), int(day)))
        except ValueError:
            continue
    return days


def spellings(day: date) -> list[str]:
    month = _MONTHS[day.month - 1]
    parts = {
        "d": day.day,
        "th": {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 if day.day // 10 != 1 else 0, "th"),
        "m": day.month,
        "mon": month[:3],
        "month": month,
        "roman": _ROMAN[day.month - 1],
        "y": day.year,
        "yy": f"{day.year % 100:02}",
    }
    return [spelling.format_map(parts) for spelling in _SPELLINGS]
