import pytest

from populator.knowledge.adding import add_to
from populator.knowledge.store import Store
from populator.recipes.flow.facts import FLOW_ONTOLOGY, flow_facts
from populator.recipes.flow.linking import IngredientLinker, is_particular_food
from populator.recipes.flow.stored import stored_flow_svg
from populator.recipes.records import Ingredient, Recipe


def listed(*names):
    return tuple(Ingredient(name, name=name) for name in names)


MASH = Recipe(
    "Mash",
    listed("floury potatoes", "unsalted butter"),
    ("Boil the potatoes in water for 20 minutes.", "Drain, then add the butter and mash with a fork."),
)


def test_actions_have_inputs_and_outputs_linked_to_the_ingredients():
    facts = {fact.triple: grounds for fact, grounds in flow_facts("Mash", MASH)}
    short = {" ".join(triple).replace("Mash / ", "") for triple in facts}
    assert short >= {
        "action 1 input ingredient 1",
        "action 1 input unlisted water",
        "action 1 duration 20 minutes",
        "action 1 output result 1",
        "action 2 input result 1",
        "action 3 input ingredient 2",
        "action 3 statedIn step 2",
        "action 4 verb mash",
        "action 4 tool fork",
    }
    (evidence,) = facts["Mash / action 3", "input", "Mash / ingredient 2"].evidence
    assert [piece for piece, marked in evidence.pieces() if marked] == ["add", "butter"]
    assert {predicate for _, predicate, _ in facts} <= {"type", *FLOW_ONTOLOGY.relations}


def test_a_stored_recipe_is_drawn_from_its_facts(tmp_path):
    add_to(tmp_path / "kb.db", "recipes", FLOW_ONTOLOGY, flow_facts("Mash", MASH))
    with Store(tmp_path / "kb.db") as store:
        picture = stored_flow_svg(store, "Mash")
        assert stored_flow_svg(store, "Soup") is None
    assert all(f">{text}<" in picture for text in ("1. boil", "potatoes", "20 minutes", "4. mash"))


@pytest.mark.parametrize(
    "step", ["水を鍋で煮る。", "Die Zwiebeln schälen und würfeln. " * 3], ids=["ja", "de"]
)
def test_steps_that_the_model_cannot_read_give_no_facts(step, caplog):
    assert list(flow_facts("Soup", Recipe("Soup", steps=(step,)))) == []
    assert "Soup has no flow graph" in caplog.text


def test_a_mention_means_the_line_that_fits_best_and_is_not_used_yet():
    linker = IngredientLinker(listed("chicken stock", "chicken", "caster sugar", "icing sugar", "potatoes"))
    mentions = ["chicken", "stock", "sugar", "sugar", "potato wedges", "beef stock"]
    assert [linker.link(mention, is_new=True) for mention in mentions] == [2, 1, 3, 4, 5, None]
    assert linker.link("chicken", is_new=False) is None


def test_only_a_particular_food_can_be_an_unlisted_ingredient():
    mentions = ["boiling water", "red onions", "batter", "vegetables", "slices", "door"]
    assert list(filter(is_particular_food, mentions)) == ["boiling water", "red onions"]
