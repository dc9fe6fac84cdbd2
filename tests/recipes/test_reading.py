import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.recipes.pages import score
from populator.errors import InputError
from populator.recipes import read_recipes, reading, recipes_in

LINES = ["2 cups flour", "2 eggs, beaten", "1½ cups milk", "salt"]
STEPS = ["Whisk everything together.", "Fry in a hot pan until golden."]
SOUP = ["1 kg tomatoes", "2 onions", "olive oil"]


def outline(content):
    return [
        (recipe.title, [line.source for line in recipe.ingredients], list(recipe.steps))
        for recipe in recipes_in(content)
    ]


def each(template, items):
    return "".join(template.format(item, n=number) for number, item in enumerate(items, 1))


def json_ld(data):
    return f'<html><script type="application/ld+json">{data}</script>'


TEXTS = {
    "headed": lambda title, lines, steps: (
        f"{title}\nServes 4\n\nIngredients:\n{each('- {}' + chr(10), lines)}\n"
        f"Directions:\n{each('{n}. {}' + chr(10), steps)}\n"
    ),
    "bare": lambda title, lines, steps: "\n".join([title, "", *lines, "", *steps, "", ""]),
    "tight": lambda title, lines, steps: "\n".join([title, *lines, *steps, ""]),
    "tight and headed": lambda title, lines, steps: "\n".join(
        [title, "INGREDIENTS", *lines, "METHOD", *steps, ""]
    ),
    "double-spaced": lambda title, lines, steps: "\n\n".join([title, *lines, *steps, ""]),
    "ruled": lambda title, lines, steps: "\n".join([title, "=======", "", *lines, "", *steps, "-----", ""]),
    "markdown": lambda title, lines, steps: (
        f"## {title}\nA dish that we all like.\n### Ingredients\n{each('* {}' + chr(10), lines)}"
        + "\n".join(["**Method**", *steps, "### Notes", "It keeps for a day.", ""])
    ),
    "numbered table": lambda title, lines, steps: (
        f"## 1. {title} (serves 4)\n\n| Food | Note |\n|:--|---|\n{each('| *{}* | |' + chr(10), lines)}\n"
        + each("{n}. [{}](https://example.org)\n", steps)
    ),
    "front matter": lambda title, lines, steps: "\n".join(
        ["---", f'title: "{title}"', "tags: [easy]", "---", "", "We all like it.", "", *lines, "", *steps, ""]
    ),
    "letter": lambda title, lines, steps: "\n".join(
        [title, "", *lines, "", *steps, "", "Love,", "Jo", "", ""]
    ),
    "run in": lambda title, lines, steps: (
        f"Title: {title}\nIngredients: {', '.join(lines)}\nMethod: {each('{n}. {} ', steps)}\n\n"
    ),
}


@pytest.mark.parametrize("style", TEXTS)
@pytest.mark.parametrize("second", ["Tomato soup", "Roast Tomato Soup", "3 Onion Soup"])
def test_text_holds_several_recipes(style, second):
    recipes = [("Pancakes", LINES, STEPS), (second, SOUP, ["Simmer for 20 minutes.", "Blend."])]
    text = "".join(TEXTS[style](*recipe) for recipe in recipes)
    assert outline(text) == recipes
    assert outline(text.replace("\n", "\r\n").encode("utf-16")) == recipes


def test_a_stray_tag_does_not_make_text_a_page():
    text = '<p align="center"><img src="x.png"></p>\n\n' + TEXTS["markdown"]("Pancakes", LINES, STEPS)
    assert outline(text) == [("Pancakes", LINES, STEPS)]


def test_text_with_parts_wrapped_lines_and_details():
    text = """My Recipes

Apple Pie
by Ann Other
Prep time: 1 hr 15 mins | Cook time: 45 minutes
Makes 8 servings

For the crust:
300 g flour
150 g butter, cold and cut
  into cubes

FILLING
6 apples
Sugar: 50 g

Rub the butter into the flour, and then bind it with about
2 tablespoons of water. Chill the dough for half an hour.

Fill and bake for 45 minutes.

Calories: 410
Sodium: 0.2 g
"""
    (pie,) = recipes_in(text)
    assert outline(text)[0][:2] == (
        "Apple Pie",
        ["300 g flour", "150 g butter, cold and cut into cubes", "6 apples", "Sugar: 50 g"],
    )
    assert [step[:4] for step in pie.steps] == ["Rub ", "Fill"]
    assert (pie.author, pie.prep_minutes, pie.cook_minutes, pie.servings) == ("Ann Other", 75, 45, 8)
    assert pie.nutrition == {"calories": 410, "sodium_milligrams": 200}
    assert pie.places["ingredient 3"] == ("6 apples", 14, 1)


def test_a_list_in_two_columns():
    text = "Muffins\n\n  1 c  Cornmeal        2 ts Baking powder\n  2    Eggs\t1 c  Milk\n\nMix it all."
    assert outline(text)[0][1] == ["1 c Cornmeal", "2 ts Baking powder", "2 Eggs", "1 c Milk"]


def test_the_steps_may_come_first():
    text = "\n".join(["Pancakes", "", "Method:", *STEPS, "", "Ingredients:", *LINES])
    assert outline(text) == [("Pancakes", LINES, STEPS)]


def test_one_ingredient_under_a_heading_is_a_recipe():
    text = TEXTS["markdown"]("Pancakes", LINES, STEPS) + "## Toast\n- 2 slices bread\n\nToast the bread."
    assert outline(text)[1] == ("Toast", ["2 slices bread"], ["Toast the bread."])


def test_each_part_of_a_recipe_may_have_its_own_steps():
    text = """Chocolate Cake\nPrep: 1h30\nCook time: 1:15\n\nCake\n200 g flour\n3 eggs\n\nMix and bake.\n
    Ganache\n200 ml cream\n200 g chocolate\n\nMelt them.\n\nPer serving: 450 kcal, 25 g fat, 6 g protein"""
    (cake,) = recipes_in(text)
    assert (len(cake.ingredients), cake.steps) == (4, ("Mix and bake.", "Melt them."))
    assert (cake.prep_minutes, cake.cook_minutes) == (90, 75)
    assert cake.nutrition == {"calories": 450, "fat_grams": 25, "protein_grams": 6}


PAGES = {
    "list": f"<h2>Ingredients</h2><ul>{each('<li>{}', LINES)}</ul>"
    f"<h2>Method</h2><ol>{each('<li>{}', STEPS)}</ol>",
    "no headings": f"<ul>{each('<li>{}', LINES)}</ul>{each('<p>{}', STEPS)}",
    "corrected": f"<ul>{each('<li><del>7</del> {}', LINES)}</ul>{each('<p>{}', STEPS)}",
    "breaks": f"<p><b>You will need</b><br>{each('{}<br>', LINES)}</p><p>{each('{}<br>', STEPS)}</p>",
    "paragraphs": f"<p><strong>Ingredients:</strong>{each('<p>{}', LINES)}"
    f"<p>Directions{each('<p>{n}. {}', STEPS)}",
    "preformatted": "<pre>" + "\n".join([*LINES, "", *STEPS]) + "</pre>",
    "table": "<h3>Ingredients</h3><table><tr><td>2 cups<td>flour<tr><td>2<td>eggs, beaten"
    f"<tr><td>1½<td>cups<td>milk<tr><td><td>salt</table>{each('<p>{}', STEPS)}",
    "boxes": "<div class=ingredients><div><div>2 cups</div><div>flour</div></div>"
    "<div><b>2</b><p>eggs, beaten</div>"
    "<div><span class=q>1½</span><span class=u>cups</span> milk<button>Buy</button></div>"
    "<div>salt</div></div>"
    f"<div class=steps>{each('<h4>Step {n}</h4><p>{}</p>', STEPS)}</div>",
    "tabs": f"<div><a>Ingredients</a></div><div><a>Method</a></div><ul>{each('<li>{}', LINES)}</ul>"
    f"<ol>{each('<li>{}', STEPS)}</ol>",
    "printed twice": 2
    * f"<h2>Ingredients</h2><ul>{each('<li>{}', LINES)}</ul><h2>Steps</h2>{each('<p>{}', STEPS)}",
    "microdata": '<div itemscope itemtype="https://schema.org/Recipe">'
    '<p itemprop=review itemscope itemtype="https://schema.org/Review"><b itemprop=name>Great</b></p>'
    f"{each('<p itemprop=recipeIngredient>{}</p>', LINES)}"
    f"<div itemprop=recipeInstructions>{each('<p>{}', STEPS)}",
    "named steps": each("<p itemprop=recipeIngredient>{}</p>", LINES)
    + each(
        "<p itemprop=instructions itemtype=HowToStep><b itemprop=name>Go</b><i itemprop=text>{}</i></p>",
        STEPS,
    ),
    "RDFa": f"<div typeof=schema:Recipe>{each('<p property=schema:ingredients>{}</p>', LINES)}"
    f"{each('<p property=schema:recipeInstructions>{}</p>', STEPS)}</div>",
}


@pytest.mark.parametrize("style", PAGES)
def test_a_page_without_json_ld(style):
    page = f"""<title>Pancakes | A site</title><header><h1>A site</h1><ul><li>Chicken<li>Pasta</ul></header>
    <main><h1>Pancakes</h1>{PAGES[style]}</div></div></main>
    <section><h2>2 comments</h2><div><p>I used 3 cups of flour, and it was good.</div></section>"""
    assert outline(page) == [("Pancakes", LINES, STEPS)]


@pytest.mark.parametrize(
    "template",
    [
        "<h2>{}</h2><h3>Ingredients</h3><ul>{}</ul><h3>Method</h3><p>Cook it all.",
        "<div itemscope itemtype=Recipe><h2 itemprop=name>{}</h2>{}<p itemprop=instructions>Cook it all.</p>",
    ],
    ids=["layout", "unclosed microdata"],
)
def test_a_page_holds_several_recipes(template):
    item = "<li itemprop=ingredients>{}</li>" if "itemprop" in template else "<li>{}"
    page = template.format("Pancakes", each(item, LINES)) + template.format("Soup", each(item, SOUP))
    assert outline(page) == [("Pancakes", LINES, ["Cook it all."]), ("Soup", SOUP, ["Cook it all."])]


RECIPE = {"@type": "Recipe", "name": "Pancakes", "recipeIngredient": LINES, "recipeInstructions": STEPS}


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(
            {"@graph": [{"@type": "WebPage", "mainEntity": RECIPE | {"@type": ["Recipe", "Article"]}}]}
        ),
        json.dumps([RECIPE, RECIPE, {"@type": "Recipe", "name": "A link to another"}]),
        f"//<![CDATA[\n{json.dumps(RECIPE).replace(']', ',]')};\n//]]>",
        json.dumps(RECIPE | {"recipeIngredient": "<br>".join(LINES).replace("½", "&amp;frac12;")}),
        json.dumps(RECIPE | {"recipeIngredient": ", ".join(LINES)}),
        json.dumps(RECIPE | {"recipeInstructions": "".join(STEPS)}),
        json.dumps(
            RECIPE | {"recipeInstructions": [{"name": "A", "itemListElement": [{"text": s} for s in STEPS]}]}
        ),
    ],
)
def test_json_ld_as_sites_write_it(data):
    assert outline(json_ld(data)) == [("Pancakes", LINES, STEPS)]


def test_json_ld_values_keep_their_places():
    details = {
        "totalTime": "P0DT1H30M",
        "recipeYield": [4],
        "author": {"@id": "#a"},
        "nutrition": {"@id": "#n"},
    }
    named = [{"@id": "#a", "@type": "Person", "name": "Ann"}, {"@id": "#n", "fatContent": "8,3 g"}]
    page = json_ld(json.dumps([RECIPE | details, *named], indent=1))
    (recipe,) = recipes_in(page)
    assert (recipe.total_minutes, recipe.servings, recipe.author) == (90, 4, "Ann")
    assert recipe.nutrition == {"fat_grams": 8.3}
    for key in ("title", "ingredient 2", "ingredient 4", "step 2", "total_minutes", "servings", "fat_grams"):
        text, line, column = recipe.places[key]
        assert page.split("\n")[line - 1][column - 1 :].startswith(text), key


@pytest.mark.parametrize(
    "content",
    [
        "",
        "Dear Ann,\n\nWe walked 3 miles and ate 2 apples.\n\n2 days later we left.",
        "Slice bread in half lengthways.\nDrizzle oil over it.\nToast it.",
        "Boil 2 cups of water.\nAdd 1 cup of rice.",
        "<h1>Shop</h1><ul><li>Chicken<li>Pasta<li>Cheese</ul><p>12 items",
        json_ld('{"@type": "Recipe", "name": "Cut sh'),
        json_ld("[{" * 50_000),
        json_ld('{"a":' * 50_000),
        "<div>" * 1500 + "deep",
    ],
    ids=range(9),
)
def test_other_content_holds_no_recipe(tmp_path, content):
    (tmp_path / "x").write_text(content)
    with pytest.raises(InputError, match="holds no recipe"):
        read_recipes(tmp_path / "x")


def test_long_chains_in_json_ld_are_followed():
    terms = {f"t{n}": f"t{n + 1}:x" for n in range(100_000)}
    links = [{"@id": f"#{n}", "item": {"@id": f"#{n + 1}"}} for n in range(5000)]
    nodes = [RECIPE | {"@context": terms, "author": {"@id": "#0"}}, *links, {"@id": "#5000", "name": "Ann"}]
    assert [recipe.author for recipe in recipes_in(json_ld(json.dumps(nodes)))] == ["Ann"]


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("<div>" * 100_000, "more than 2,000 deep"),
        ("<span></x>" * 100_000, "more than 2,000 deep"),
        (f"<div {each('a{n}=1 ', range(100_000))}>", "more than 1,000 attributes"),
    ],
    ids=["nested", "unclosed", "attributes"],
)
def test_markup_past_a_limit_is_refused_but_not_in_a_script_or_a_value(markup, message):
    page = json_ld(json.dumps(RECIPE))
    with pytest.raises(InputError, match=message):
        recipes_in(page + markup)
    assert recipes_in(f'{page}<script>{markup}</script><!--{markup}--><p title="{markup}">')


def test_the_limit_of_size(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        recipes_in("x" * 2_000_000)


PIECES = [
    *LINES,
    *STEPS,
    "Ingredients",
    "Method:",
    "Soup",
    "# ",
    "- ",
    "2",
    "-----",
    "Serves 2",
    "\n",
    "\n",
    "\n\n",
    "  ",
]
TAGS = ["<ul>", "<li>", "</ul>", "<p>", "<br>", "<h2>", "<b>", "<tr>", "<div itemprop=ingredients>", "</div>"]


@given(st.lists(st.sampled_from(PIECES), max_size=40) | st.lists(st.sampled_from(PIECES + TAGS), max_size=40))
def test_whatever_is_read_has_a_place(pieces):
    content = "".join(pieces)
    for recipe in recipes_in(content):
        assert recipe.ingredients
        for number, ingredient in enumerate(recipe.ingredients, 1):
            text, line, column = recipe.places[f"ingredient {number}"]
            assert text == ingredient.source
            assert column <= len(content.split("\n")[line - 1]) + 1


def test_public_pages(public_data):
    totals = score(public_data / "data" / "recipe_pages")
    marked = totals["json-ld"] + totals["microdata"]
    assert marked["right"] >= 0.98 * marked["expected"]
    assert totals["none"]["right"] >= 0.9 * totals["none"]["expected"]
