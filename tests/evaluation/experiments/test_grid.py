import pytest

from populator.errors import InputError
from populator.evaluation.cuts import Cut
from populator.evaluation.experiments.grid import Grid
from populator.evaluation.experiments.seed_samples import with_sampled_seeds
from populator.evaluation.gold import read_gold
from populator.ontology.loading import load_ontology
from populator.resources import shipped


@pytest.fixture
def grid(write, task, gold):
    return lambda text: Grid(write("grid.yaml", "tasks: {task: task.yaml, gold: chains.txt}\n" + text))


def test_cells_that_differ_after_the_search_share_it(grid):
    cells = grid(
        "budget: [100, none]\nthreshold: [1, 5, default]\npasses: [none, [stopword, gazetteer]]"
    ).cells
    assert len(cells) == 12
    assert {cell.search.budget for cell in cells} == {100, None}
    assert len({cell.search for cell in cells}) == 2
    assert (cells[0].cut, cells[-1].cut) == (Cut(1, None, ()), Cut(None, None, ("stopword", "gazetteer")))


def test_settings_and_paths_come_from_the_grid(grid, tmp_path):
    text = "search: local:index\nset: {patterns: [5, 9]}\nvariants:\n  plain:\n  own: {pattern_file: a+b.txt}"
    search = grid(text).cells[-1].search
    assert search.engine == f"local:{tmp_path / 'index'}"
    assert (search.settings.patterns, search.settings.pattern_file) == (9, tmp_path / "a+b.txt")


def test_the_baseline_is_the_first_configuration_unless_named(grid):
    axes = "method: [classic, coupled]\nthreshold: [1, 5]\nsample: [1, 2]\n"
    assert grid(axes).baseline == {"method": "classic", "threshold": 1}
    assert grid(axes + "baseline: {threshold: 5}").baseline == {"threshold": 5}


def test_gold_is_found_beside_the_task():
    (task,) = Grid({"tasks": shipped("seeds") / "capitals.yaml"}).tasks.values()
    assert task.gold == shipped("seeds").resolve() / "gold" / "capitals.csv"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold: [1]", "line 2: unknown key 'treshold'. Did you mean 'threshold'"),
        ("method: [clasic]", "line 2: .*clasic"),
        ("budget:\n- 10\n- lots", "line 4: budget: .*integer"),
        ("min_confidence: [0,5]", "line 2: min_confidence: .*less than or equal to 1"),
        ("passes: [stopwords]", "line 2: unknown filter pass"),
        ("set:\n  paterns: 3", "line 3: unknown setting 'paterns'"),
        ("threshold: []", "line 2: 'threshold' lists nothing"),
        ("method: classic\nset: {method: coupled}", "line 3: 'method' is set twice"),
        ("method: classic\nbaseline: {method: coupled}", "line 3: unknown method 'coupled'"),
        (f"budget: {list(range(200))}\nrounds: {list(range(200))}", "40,000 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_with_its_line(grid, text, message):
    with pytest.raises(InputError, match=message):
        grid(text)


def test_a_seed_sample_replaces_the_pairs_and_what_they_seeded():
    ontology = load_ontology(shipped("seeds") / "capitals.yaml")
    gold = read_gold(shipped("seeds") / "gold" / "capitals.csv", ontology)
    first, again, second = (with_sampled_seeds(ontology, gold, sample, 3) for sample in (1, 1, 2))
    assert first == again != second
    cities = tuple(city for city, _ in first.relations["capital_of"].pairs)
    assert first.classes["City"].instances == cities
    assert len(cities) == 3
    assert with_sampled_seeds(ontology, gold, 0, 3) == ontology
    with pytest.raises(InputError, match="nothing to find"):
        with_sampled_seeds(ontology, gold, 1, 1000)
