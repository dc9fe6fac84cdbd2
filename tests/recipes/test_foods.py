import pytest

from populator.lexicon.wordnet import load_wordnet
from populator.recipes import foods_in
from populator.recipes.foods.classes import CLASS_OF_SENSE


def holds(food, class_name):
    return food.is_a(class_name) or any(holds(source, class_name) for source in food.made_from)


@pytest.mark.parametrize(
    ("class_name", "members", "made_from_it", "free_of_it"),
    [
        (
            "Dairy",
            "unsalted butter|buttermilk|goat's milk|Gruyère|garlic butter"
            "|pistachio ice cream|half & half|limburger",
            "cream of mushroom soup|milk chocolate chips|cheese tortellini|pesto",
            "coconut milk|creamy peanut butter|butter beans|butternut squash|cream of tartar|vegan butter"
            "|dairy-free cream cheese|almond or soy milk|almond milk yogurt|cocoa butter|butter lettuce",
        ),
        (
            "Chicken",
            "boneless chicken thighs|chicken sausage|breast of chicken|chicken or firm tofu",
            "chicken stock|chicken or vegetable broth|chicken bouillon cubes",
            "chickpeas|vegetarian chicken strips|chicken of the woods|poultry seasoning|turkey breast",
        ),
        (
            "Meat",
            "turkey bacon|pepper steak",
            "beef stock",
            "goat cheese|kidney beans|hamburger buns|tuna steak",
        ),
        ("Seafood", "sturgeon|tuna in olive oil", "oyster sauce|Worcestershire sauce", "oyster mushrooms"),
        ("Egg", "duck eggs|egg yolks", "mayonnaise|egg noodles", "eggplant|egg-free mayonnaise"),
    ],
)
def test_what_a_food_is_and_what_it_is_made_from(class_name, members, made_from_it, free_of_it):
    for names, expected in (
        (members, (True, True)),
        (made_from_it, (False, True)),
        (free_of_it, (False, False)),
    ):
        for name in names.split("|"):
            foods = foods_in(name)
            found = (
                any(food.is_a(class_name) for food in foods),
                any(holds(food, class_name) for food in foods),
            )
            assert found == expected, name


@pytest.mark.parametrize(
    ("name", "foods"),
    [
        ("salt and pepper", ["salt", "pepper"]),
        ("butter or olive oil", ["butter", "olive oil"]),
        ("lemon or lime juice", ["lemon juice", "lime juice"]),
        ("red or white wine", ["red wine", "white wine"]),
        ("Courgettes", ["zucchini"]),
        ("zorbs", ["zorb"]),
    ],
)
def test_a_name_gives_its_foods(name, foods):
    assert [food.name for food in foods_in(name)] == foods


def test_a_class_may_have_several_parents():
    assert {"Dairy", "Fat", "AnimalProduct", "Food"} < set(foods_in("ghee")[0].classes)


def test_the_senses_that_stand_for_classes_are_in_wordnet():
    for label in CLASS_OF_SENSE:
        assert label in [sense.label for sense in load_wordnet().senses(label.split(".")[0], "noun")]
