from populator.recipes.flow.english import english_recipes
from populator.recipes.flow.model import ENGLISH_MODEL, FlowModel

FlowModel.train(english_recipes()).save(ENGLISH_MODEL)
