"""Model-written text for the workbench's tests."""

import json

HOSTILE = """<img src=x onerror="document.title='run'">&'"""

TASK = """
classes: {City: {}, Country: {instances: [Peru, Chile, Kenya, Ghana, Norway, Ukraine], complete: true}}
relations: {capital_of: {domain: City, range: Country, pairs: [[Lima, Peru], [Santiago, Chile]]}}
"""
_CAPITALS = "Lima/Peru Santiago/Chile Nairobi/Kenya Accra/Ghana Bergen/Norway Kiev/Ukraine Kyiv/Ukraine"
_PAIRS = [pair.split("/") for pair in _CAPITALS.split()]
SENTENCES = [
    *(f"We know that {city} is the capital of {country} today." for city, country in _PAIRS),
    *(f"We saw cities such as {city} and left." for city, _ in _PAIRS),
    "It is said that Oslo governs Norway now.",
    "It is said that Nairobi governs Kenya now.",
]


def recipe_page(title, link=""):
    recipe = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": title,
        "totalTime": "PT25M",
        "recipeIngredient": ["2 leeks, sliced", "30 g butter", "1 litre chicken stock"],
        "recipeInstructions": ["Melt the butter in a pan.", "Fry the leeks.", "Add the stock and simmer."],
    }
    data = json.dumps(recipe).replace("<", "\\u003c")
    return (
        f'<html><script type="application/ld+json">{data}</script><a href="{link}">More</a></html>'.encode()
    )
