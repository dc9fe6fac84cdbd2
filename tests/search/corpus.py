"""A small model-written collection that every engine is tested on."""

from populator.text.documents import Document

AWKWARD_NAMES = ["C++", "Yahoo!", "AT&T", "HOTEL OR", "THIS AND THAT", 'a "b" c', "back\\slash", "x !wp y*"]
LANTERNS = 115

DOCUMENTS = [
    Document(text, title, f"https://example.org/{number}")
    for number, (title, text) in enumerate(
        [
            ("Peru (country)", "Peru lies in South America. It borders Chile.\nIts capital is Lima."),
            ("Chile", "Chile borders Peru in the north. Its capital is Santiago."),
            ("Travel", "Tourists like cities such as Lima and Quito. Such cities as these are rare."),
            ("Trade", "Ships call at cities such as Callao, which the U.S. once guarded."),
            ("Islands", "Cocoa grows on São Tomé all year."),
            ("Letters", "Many kernels are written in C and some are not. A HOTEL is no language."),
            *((f"Sign {n}", f"The sign said {name} in red.") for n, name in enumerate(AWKWARD_NAMES)),
            *((f"Lamp {n}", f"One paper lantern hangs at gate {n} tonight.") for n in range(LANTERNS)),
        ]
    )
]

COUNTRIES = (
    "Peru Chile Kenya Ghana Nepal Japan Norway Poland Canada Mexico Brazil Egypt Spain Italy Sweden Cuba"
).split()
TASK = f"""
classes:
  Country:
    instances: {COUNTRIES[:5]}
"""


def atlas():
    """Enough text about countries for a whole run to find some."""
    sentences = [
        "Rice is grown in countries such as {0}, {1} and {2}.",
        "Tea is sold to countries including {0} and {2}.",
        "Tourists visit countries like {0} and {1} in summer.",
        "{0} is a country with a long history.",
        "The government of {0} signed a treaty with {2}.",
    ]
    for number, name in enumerate(COUNTRIES):
        others = [COUNTRIES[(number + step) % len(COUNTRIES)] for step in (1, 5)]
        text = " ".join(sentence.format(name, *others) for sentence in sentences)
        yield Document(text, name, f"https://example.org/{name}")
