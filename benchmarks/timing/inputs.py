"""Seeded, model-written inputs. Each function fills the working folder for one group of cases.

python -m benchmarks.timing.inputs GROUP SIZE SEED
"""

import csv
import json
import sys
from pathlib import Path
from random import Random

from benchmarks.fields.generated import accession, generate
from benchmarks.knowledge_base import ONTOLOGY, made_up_facts
from populator.knowledge.adding import add_to
from populator.lexicon.wordnet import load_wordnet

STATEMENTS = [
    "{town} is a town in {land}.",
    "The town of {town} lies in the {adj} part of {land}.",
    "Its {noun} goes to towns such as {town} and {other}.",
    "A {adj} {noun} was built in {town}, {land}, in {year}.",
    "Provinces like {land} and its neighbours sell {noun} to {third}.",
    *["In {year} {stranger} found the {adj} {noun} near a {thing}."] * 3,
    *["The {thing} is {adj}, and its {noun} dates from {year}."] * 3,
]
NOTICES = [
    "Guide: <guide>{stranger} {other}</guide>\nThe {adj} {noun} walk leaves <place>{town} Hall</place>.",
    "Meet at <place>{town} Gate</place> to see a {thing}. <guide>{stranger}</guide> leads, not {third}.",
    "Since {year}, {other} has kept a {noun}.\nWhere: <place>{town}</place>\nWith <guide>{stranger}</guide>",
]
FOODS = "onions,rice,butter,plain flour,lentils,cod fillets,carrots,milk,sugar,spinach,beef,olive oil,leeks"
STEPS = [
    "Chop the {0} and fry with the {1} in a large pan for {2} minutes.",
    "Stir in the {0}, cover and simmer until tender.",
    "Whisk the {0} and {1} in a bowl, then pour over the mixture.",
    "Bake for {2} minutes, or until golden, and serve with the {0}.",
]


def words(category):
    return sorted(word for word in load_wordnet().vocabulary(category) if word.isalpha() and len(word) > 3)


def name(random):
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(4)).title()


def filler(random, towns):
    """Return a function that fills a template's slots, except those that it is given."""
    nouns, adjectives = words("noun"), words("adjective")
    stocks = {"noun": nouns, "thing": nouns, "adj": adjectives, "year": range(1500, 2000)}
    stocks |= dict.fromkeys(("town", "other", "third"), towns)

    def fill(template, **given):
        drawn = {slot: random.choice(stock) for slot, stock in stocks.items()}
        return template.format_map(drawn | {"stranger": name(random)} | given)

    return fill


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def population(size, random):
    """A page of 20 sentences on each town, and a task to find the towns and their provinces."""
    lands = [name(random) for _ in range(max(size // 20, 5))]
    world = {name(random): random.choice(lands) for _ in range(size)}
    fill = filler(random, list(world))
    pages = {
        town: " ".join(fill(template, town=town, land=land) for template in random.choices(STATEMENTS, k=20))
        for town, land in world.items()
    }
    write("corpus.jsonl", (json.dumps({"title": town, "text": text}) for town, text in pages.items()))
    relation = {"domain": "Town", "range": "Province", "functional": True, "pairs": list(world.items())[:5]}
    task = {"classes": {"Town": {}, "Province": {}}, "relations": {"lies_in": relation}}
    write("towns.yaml", [json.dumps(task)])
    write("gold.csv", ["subject,predicate,object", *(f"{t},lies_in,{land}" for t, land in world.items())])
    grid = {"tasks": [{"task": "towns.yaml", "gold": "gold.csv"}], "search": "local:index", "budget": 100}
    write("grid.yaml", [json.dumps(grid | {"min_confidence": [0.3, 0.5, 0.7]})])


def knowledge(size, random):
    add_to("kb.db", "benchmark", ONTOLOGY, made_up_facts(size))
    known = random.sample(range(size), size // 2)  # half of them were not found
    write("gold.csv", ["subject,predicate,object", *(f"Person {n},born_in,Town {n % 5000}" for n in known)])


def lexicon(size, random):
    nouns, fill = words("noun"), filler(random, [name(random)])
    write("words.tsv", ("\t".join(random.sample(nouns, 2)) for _ in range(size)))
    pair = "A {adj} {noun} is standing near the {thing} in {town}\tThe {noun} is {negation}near a {other}"
    negations = random.choices(["", "not "], k=size)
    write("texts.tsv", (fill(pair, negation=word, other=random.choice(nouns)) for word in negations))


def rules(size, random):
    fill = filler(random, [name(random) for _ in range(size + 3)])
    for folder in ("tagged", "plain"):
        Path(folder).mkdir()
        for number in range(size):
            lines = list(map(fill, [*random.choices(STATEMENTS[5:], k=8), random.choice(NOTICES)]))
            text = "\n".join(random.sample(lines, len(lines)))
            for tag in ("guide", "place") if folder == "plain" else ():
                text = text.replace(f"<{tag}>", "").replace(f"</{tag}>", "")
            write(f"{folder}/{number}.txt", [text])


def fields(size, random):
    made = generate(accession, 2 * size, random.random())
    with Path("table.csv").open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, sorted({column for _, row in made[:size] for column in row}))
        table.writeheader()
        table.writerows(row for _, row in made[:size])
    write("records.txt", (record.source for record, _ in made[size:]))


def recipes(size, random):
    """Each has eight ingredients and five steps."""
    units, notes = ["g", "cups", "tbsp", "oz", "large"], ["", ", finely chopped", " (optional)", ", to serve"]
    lines, book = [], []
    for _ in range(size):
        foods = random.sample(FOODS.split(","), 8)
        listed = [f"{random.randint(1, 500)} {random.choice(units)} {f}{random.choice(notes)}" for f in foods]
        steps = [
            s.format(*random.sample(foods, 2), random.randint(2, 60)) for s in random.choices(STEPS, k=5)
        ]
        lines += listed
        book += [f"{name(random)} stew", "", *listed, "", *steps, ""]
    write("ingredients.txt", lines)
    write("book.txt", book)


if __name__ == "__main__":
    group, size, seed = sys.argv[1:]
    add_to("kb.db", "benchmark", ONTOLOGY, [])  # the workbench needs one to start
    globals()[group](int(size), Random(f"{seed} {size}"))
