"""The classes of food. A class may have several parents."""

from functools import cache

from populator.ontology.labels import class_labels
from populator.ontology.model import Ontology, OntologyClass

# Each class, its parents, and the WordNet senses under which a word that the gazetteer lacks belongs to it.
_CLASSES = {
    "Food": ("", "food.n.01 food.n.02"),
    "AnimalProduct": ("Food", ""),
    "PlantFood": ("Food", ""),
    "Fat": ("Food", "edible_fat.n.01"),
    "Drink": ("Food", "beverage.n.01"),
    "Seasoning": ("Food", "flavorer.n.01"),
    "Sweetener": ("Food", "sweetening.n.01"),
    "Condiment": ("Food", "condiment.n.01"),
    "Sweet": ("Food", "sweet.n.03 dessert.n.01"),
    "BakedGood": ("Food", "baked_goods.n.01"),
    "BakingAid": ("Food", "leaven.n.01"),
    "Soup": ("Food", "soup.n.01"),
    "Stock": ("Food", "broth.n.01"),
    "Meat": ("AnimalProduct", "meat.n.01"),
    "Poultry": ("Meat", "bird.n.02"),
    "Chicken": ("Poultry", "chicken.n.01"),
    "Beef": ("Meat", "beef.n.02 veal.n.01"),
    "Pork": ("Meat", "pork.n.01"),
    "Lamb": ("Meat", "lamb.n.05"),
    "Seafood": ("AnimalProduct", "seafood.n.01"),
    "Fish": ("Seafood", "fish.n.02 fish.n.01 saltwater_fish.n.01 freshwater_fish.n.01"),
    "Shellfish": ("Seafood", "shellfish.n.01"),
    "Egg": ("AnimalProduct", "egg.n.02"),
    "Dairy": ("AnimalProduct", "dairy_product.n.01"),
    "Cheese": ("Dairy", "cheese.n.01"),
    "Milk": ("Dairy Drink", "milk.n.01"),
    "Butter": ("Dairy Fat", "butter.n.01"),
    "AnimalFat": ("AnimalProduct Fat", ""),
    "Honey": ("AnimalProduct Sweetener", ""),
    "Oil": ("PlantFood Fat", "vegetable_oil.n.01"),
    "Vegetable": ("PlantFood", "vegetable.n.01"),
    "Mushroom": ("Vegetable", "mushroom.n.05 agaric.n.02"),
    "Legume": ("PlantFood", "legume.n.03"),
    "Fruit": ("PlantFood", "edible_fruit.n.01"),
    "Nut": ("PlantFood", "edible_nut.n.01"),
    "Seed": ("PlantFood", "edible_seed.n.01"),
    "Cereal": ("PlantFood", "grain.n.02 cereal.n.03"),
    "Flour": ("PlantFood", "flour.n.01"),
    "Pasta": ("Cereal", "pasta.n.02"),
    "Bread": ("BakedGood Cereal", "bread.n.01"),
    "Herb": ("PlantFood Seasoning", "herb.n.02"),
    "Spice": ("PlantFood Seasoning", "spice.n.02"),
    "Substitute": ("PlantFood", ""),
    "Sauce": ("Condiment", "sauce.n.01"),
    "Vinegar": ("Condiment", "vinegar.n.01"),
    "AlcoholicDrink": ("Drink", "alcohol.n.01"),
}

FOOD_CLASSES = Ontology(
    {
        name: OntologyClass(name, class_labels(name), subclass_of=tuple(parents.split()))
        for name, (parents, _) in _CLASSES.items()
    }
)
CLASS_OF_SENSE = {sense: name for name, (_, senses) in _CLASSES.items() for sense in senses.split()}


@cache
def with_ancestors(*classes: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(above for name in classes for above in FOOD_CLASSES.ancestors(name)))
