"""Model-written generators of four kinds of record, as a check that nothing suits only the public sets.

Each returns one record in pieces: (column, as the record writes it, as the table holds it), or plain text.
"""

from datetime import date, timedelta
from random import Random

from populator.fields.records import Field, Record

_SYLLABLES = """ba ber bro cal cor da del dun el fen gar ha hol is jo ka ken la lin ma mor na nor ol pe ra ros
    sa sel ta tor ul van wes wil""".split()
_ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()


def _pick(random, choices):
    """Earlier choices are commoner, as words are."""
    options = choices.split("|")
    return random.choices(options, [1 / (rank + 2) for rank in range(len(options))])[0]


def _name(random, endings="son|ton|ley|man|er|s|field|berg|ini|ez"):
    """Names come from one long-tailed stock, so people, streets and towns share them."""
    stock = Random(int(random.paretovariate(0.25) * 20))
    return ("".join(stock.choices(_SYLLABLES, k=stock.choice([1, 2, 2]))) + _pick(stock, endings)).title()


def _person(random):
    first = random.choice([_name(random, "a|o|y|ie|n"), f"{_name(random)[0]}.", f"Mrs {_name(random)[0]}."])
    return f"{first} {_name(random)}"


def _town(random):
    return _pick(random, "|||New |Port |East |San ") + _name(random, "ton|ville|burg|ford|a|field")


def _day(random):
    return date(1920, 1, 1) + timedelta(random.randrange(30_000))


def _jostled(random, items, swaps):
    items = list(items)
    for _ in range(swaps):
        items.insert(random.randrange(len(items)), items.pop(random.randrange(len(items))))
    return items


def address(random):
    """Short fields in a fixed order, often with only a space between them, and some in capitals."""
    comma = random.choice([" ", ", "])
    pieces = []
    if random.random() < 0.3:
        pieces += [("recipient", random.choice([_person(random), f"{_name(random)} & Co"])), comma]
    if random.random() < 0.12:
        pieces += [("box", f"{_pick(random, 'PO Box|P.O. Box|Box')} {random.randrange(1, 3000)}"), comma]
    else:
        pieces += [("number", str(int(10 ** random.uniform(0, 4.5)))), " "]
        if random.random() < 0.3:
            pieces += [("direction", _pick(random, "N|S|W|E|North|West|South|East|NW")), " "]
        street = random.choice(
            [_name(random), _town(random), _pick(random, "Main|Park|Oak|2nd|Lake|Mill|5th")]
        )
        pieces += [("street", street), " "]
        pieces += [("street type", _pick(random, "St|Ave|Rd|Street|Dr|Avenue|Road|Blvd|Lane|Ct|Way")), comma]
        if random.random() < 0.25:
            pieces += [("unit", f"{_pick(random, 'Apt|Suite|Unit|Floor')} {random.randrange(1, 400)}"), comma]
    pieces += [("town", _town(random)), comma, ("state", _pick(random, "IL|CA|NY|TX|OH|WA|CT|NE|Ohio|Texas"))]
    if random.random() < 0.85:
        pieces += [" ", ("postcode", f"{random.randrange(1000, 99999):05}")]
    if random.random() < 0.25:
        return [
            piece if isinstance(piece, str) else (piece[0], piece[1].upper(), piece[1]) for piece in pieces
        ]
    return pieces


def accession(random):
    """A museum register: loose order, words that announce a field, and dates that the table normalises."""
    day = _day(random)
    written = random.choice([f"{day.day} {day:%B %Y}", f"{day:%d.%m.%Y}", f"{day:%b} {day.day}, {day.year}"])
    thing = _pick(random, "bowl|vase|figure|mask|coin|brooch|jug|knife|tile|box|comb|lamp|spear|drum|loom")
    detail = _pick(random, "||with lid|with two handles|of a seated woman|in the form of a bird|fragment")
    material = "bronze|earthenware|wood|silver|glass|ivory|iron|painted wood|gilt copper|bone|jade|silk"
    condition = "chipped at rim|good|cracked and repaired|worn|one handle missing|corroded|base restored"
    size = f"{random.randrange(2, 90)} x {random.randrange(2, 60)} {_pick(random, 'cm|mm|in')}"
    parts = [
        (1, "||Acc. no. ", ("accession", f"{day.year}.{random.randrange(1, 300)}.{random.randrange(1, 20)}")),
        (1, "", ("object", f"{thing.title()} {detail}".strip())),
        (
            0.8,
            "",
            ("material", " and ".join({_pick(random, material): 0 for _ in range(random.choice([1, 2]))})),
        ),
        (0.6, "||made by ", ("maker", _person(random))),
        (0.7, "|from |found at ", ("place", _town(random))),
        (0.7, "", ("size", size)),
        (0.8, "Gift of |given by |Bequest of ", ("donor", _person(random))),
        (0.9, "|received ", ("received", written, day.isoformat())),
        (0.4, "|Condition: ", ("condition", _pick(random, condition))),
    ]
    kept = [(_pick(random, cue), field) for share, cue, field in parts if random.random() < share]
    gaps = ", |. |; | "
    return [piece for part in _jostled(random, kept, 1) for piece in (*part, _pick(random, gaps))]


def advert(random):
    """Cars for sale: any order, mixed delimiters, and chatter that belongs to no column."""
    price, miles = random.randrange(5, 300) * 50, random.randrange(8, 190) * 1000
    phone = f"{random.randrange(200, 999)}-555-01{random.randrange(100):02}"
    extras = "air con|new tyres|sunroof|leather seats|tow bar|one owner|full history|alloy wheels|new clutch"
    car = [("year", str(random.randrange(1985, 2020))), " "] if random.random() < 0.9 else []
    car += [("make", _pick(random, "Ford|Toyota|Honda|Fiat|Volvo|Land Rover|Audi|Kia|Alfa Romeo|Saab")), " "]
    car += [("model", _name(random, "a|o|is|us") + _pick(random, "||| GT| 1.6| estate| 200"))]
    parts = [
        (0.7, [("colour", _pick(random, "red|black|silver|white|dark blue|green|metallic grey"))]),
        (0.8, [("mileage", random.choice([f"{miles:,}", f"{miles // 1000}k"]), str(miles)), " miles"]),
        (0.7, [("extras", ", ".join({_pick(random, extras): 0 for _ in range(random.randint(1, 3))}))]),
        (0.95, ["$", ("price", f"{price:,}", str(price)), _pick(random, "|| obo| firm")]),
        (0.5, [_pick(random, "|in "), ("town", _town(random))]),
        (0.4, [_pick(random, "ask for |"), ("seller", _name(random, "a|o|y|ie|n"))]),
        (0.9, [_pick(random, "Call |tel. |"), ("phone", phone)]),
        (0.3, [_pick(random, "must sell|no time wasters|first to see will buy|evenings only")]),
    ]
    kept = _jostled(random, [car, *(part for share, part in parts if random.random() < share)], 3)
    return [piece for part in kept for piece in (*part, _pick(random, ", |. | - | |! | / "))]


def field_book(random, collectors=range(40), town=_town, calendar=None):
    """A naturalist's notes: few delimiters, repeated numbers, and dates with Roman months."""
    day, number = _day(calendar or random), random.randrange(10_000, 40_000)
    numbers = [str(number + 2 * step) for step in range(random.choice([1, 1, 1, 2, 3]))]
    males, females = random.randint(1, 4), random.randint(1, 4)
    spot = "bush|leaf litter|pool|tree trunk|creek|rotten log|grass|secondary forest|ditch|rock"
    biotope = f"{_pick(random, 'in|on|near|under')} {_pick(random, spot)}"
    biotope += _pick(random, f"| above water| near {_pick(random, spot)}| {males}0 cm above ground")
    remark = "calling|at night|eating a beetle|tail broken|dead on road|in amplexus|after heavy rain|juvenile"
    place = _pick(random, f"|road to |{males} km N of |Mt. ") + town(random)
    parts = [
        (0.4, [("sex", f"{females}♀ {males}♂", f"{males} male; {females} female")]),
        (0.95, [("place", place)]),
        (0.7, [("biotope", biotope)]),
        (0.4, [("remark", _pick(random, remark))]),
        (0.95, [("date", f"{day.day}-{_ROMAN[day.month - 1]}-{day.year}", f"{day:%d/%m/%Y}")]),
        (0.4, [("altitude", f"{random.randrange(1, 200) * 10} m")]),
        (0.6, [_pick(random, "||leg. "), ("collector", _person(Random(random.choice(collectors))))]),
        (1, ["MUS ", ("number", " ".join(numbers), "; ".join(numbers))]),
    ]
    taxon = [
        ("genus", _name(random, "a|us|is|ops")),
        " ",
        ("species", _name(random, "a|ata|ensis|i").lower()),
    ]
    kept = [taxon, *_jostled(random, [part for share, part in parts if random.random() < share], 2)]
    return [piece for part in kept for piece in (*part, _pick(random, ", | |. |; "))]


def expedition(random):
    """One field book, whose collectors, places and days recur but are new to the table."""
    places = "Overtoom|Las Claritas|Zanderij|Brownsberg Nature Park, trail to Irene Falls"
    return field_book(random, [100, 101], lambda random: _pick(random, places), Random(random.randrange(8)))


def neighbourhood(random):
    """Addresses from a few towns of one state, which the table barely knows."""
    local = {"town": _pick(random, "Springfield|Port Huron|Dalton"), "state": "MI"}
    return [
        (piece[0], local[piece[0]]) if not isinstance(piece, str) and piece[0] in local else piece
        for piece in address(random)
    ]


def generate(kind, count, seed):
    """Return `count` records, each with its row."""
    random, made = Random(seed), []
    for _ in range(count):
        source, fields, row = "", [], {}
        for piece in kind(random):
            if not isinstance(piece, str):
                column, written, *_ = piece
                fields.append(Field(column, written, len(source), len(source) + len(written)))
                row[column], piece = piece[-1], written
            source += piece
        made.append((Record(source.rstrip(" ,;-/"), tuple(fields)), row))
    return made
