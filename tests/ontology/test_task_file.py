import pytest

from populator.errors import InputError
from populator.ontology.labels import class_labels
from populator.ontology.loading import load_ontology
from populator.resources import shipped

CAPITALS = """\
classes:
  City:
  Country:
relations:
  capital_of:
    domain: City
    range: Country
    pairs: {pairs}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, **files):
        for name, content in {**files, "task_yaml": text}.items():
            (tmp_path / name.replace("_", ".")).write_text(content, encoding="utf-8")
        return load_ontology(tmp_path / "task.yaml")

    return load


@pytest.mark.parametrize("task", sorted(shipped("seeds").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_shipped_task_has_seeds(task):
    assert all(declared.instances for declared in load_ontology(task).classes.values())


def test_names_stay_as_typed(load):
    ontology = load("classes: {No: {instances: [NO, On, 1756, 007, 1.10, null, 2020-01-01, C++, AT&T]}}")
    assert " ".join(ontology.classes["No"].instances) == "NO On 1756 007 1.10 null 2020-01-01 C++ AT&T"


def test_seeds_merge_only_by_case_apostrophe_and_unicode_form(load):
    ontology = load("classes: {A: {instances: [Denny's, DENNY’S, Dennys, Café, Cafe\u0301, Cafe, C, C++]}}")
    assert ontology.classes["A"].instances == ("Denny's", "Dennys", "Café", "Cafe", "C", "C++")


def test_pairs_seed_their_classes_and_labels_default(load):
    ontology = load(
        CAPITALS.format(pairs="[[Lima, Peru], [LIMA, peru]]\n    counterexamples: [[Cusco, Peru]]")
    )
    relation = ontology.relations["capital_of"]
    assert (relation.labels, relation.pairs) == (("capital of",), (("Lima", "Peru"),))
    assert relation.counterexamples == (("Cusco", "Peru"),)
    assert ontology.classes["City"].instances == ("Lima",)
    assert ontology.classes["Country"].labels == ("country", "countries")


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("ChemicalElement", ("chemical element", "chemical elements")),
        ("USState", ("us state", "us states")),
        ("head_of_state", ("head of state", "heads of state")),
        ("Person", ("person", "people")),
        ("Virus", ("virus", "viruses")),
        ("Human", ("human", "humans")),
        ("Monarch", ("monarch", "monarchs")),
        ("Species", ("species",)),
        ("Cities", ("city", "cities")),
    ],
)
def test_default_labels(name, labels):
    assert class_labels(name) == labels


@pytest.mark.parametrize(
    "table",
    [
        "City,Country\nLima,Peru\n",
        "country;city\nPeru;Lima\n",
        "Countries,Capital\nPeru,Lima\n",
        "note,object,subject\nsure,Peru,Lima\n",
        "Lima,Peru\n",
    ],
)
def test_a_pairs_table_is_matched_by_header(load, table):
    ontology = load(CAPITALS.format(pairs="pairs.csv"), pairs_csv=table)
    assert ontology.relations["capital_of"].pairs == (("Lima", "Peru"),)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,b,c\n1,2,3\n", "Head them 'City' and 'Country'"),
        ("Capital,Nation\nLima,Peru\n", "Head them 'City' and 'Country'"),
        ("City,Country\nLima,Peru\nQuito,\n", "line 3: 'Quito' is only half of a pair"),
    ],
)
def test_an_unclear_pairs_table_is_refused(load, table, message):
    with pytest.raises(InputError, match=message):
        load(CAPITALS.format(pairs="pairs.csv"), pairs_csv=table)


def test_a_task_can_name_its_namespace_and_datatypes(load):
    ontology = load("namespace: https://example.org/people#\nclasses: {Year: {datatype: gYear}}")
    assert ontology.namespace == "https://example.org/people#"
    assert ontology.classes["Year"].datatype == "http://www.w3.org/2001/XMLSchema#gYear"


def test_files_are_found_beside_the_task(load, tmp_path):
    ontology = load(
        "classes: {City: {instances: a.csv, counterexamples: b.txt, exclude: [places, b.txt]}}",
        a_csv="population,city\n9,Lima\n",
        b_txt="Peru\n",
    )
    city = ontology.classes["City"]
    assert (city.instances, city.counterexamples) == (("Lima",), ("Peru",))
    assert city.exclude == ("places", str((tmp_path / "b.txt").resolve()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classes:\n  A:\n    instnces: [x]", "line 3: .*unknown key 'instnces'. Did you mean 'instances'"),
        ("clases:\n  A:", "line 1: unknown key 'clases'. Did you mean 'classes'"),
        ("classes:\n  A:\n  A:", "line 3: 'A' is already given on line 2"),
        ("classes:\n  City:\n  A:\n    subclass_of: Cty", "line 4: unknown class 'Cty'. Did you mean 'City'"),
        ("classes:\n  A:\n    complete: maybe", "line 3: .*true or false"),
        ("classes:\n  A:\n    regex: '('", "line 3: .*not a regular expression"),
        ("classes:\n  A:\n    instances: Peru, Chad", "line 3: there is no file .*names go in a list"),
        ("classes:\n  A:\n    instances:\n    - x\n    - Alien: Covenant", "line 5: .*Put quotes"),
        ("classes:\n  A:\n    instances: [*NSYNC]", "line 3: .*Put quotes"),
        ("classes:\n  A:\n    instances: [x, &pizza ]", "line 3: .*Put quotes"),
        ("classes:\n  A:\n    instances: [!Kung people]", "line 3: .*Put quotes"),
        ("classes:\n  A:\n    instances: [“Lima, Peru”]", "line 3: .*straight quotes"),
        ("classes:\n  A:\n    datatype: year", "line 3: .*Did you mean 'gYear'"),
        ("classes:\n  A:\nnamespace: my places", "line 3: .*expected an IRI"),
        ("classes:\n\tA:", "line 2: .*not tabs"),
        ("classes:\n  A: {instances: [x], counterexamples: [X]}", "line 2: 'x' is both a seed and a counter"),
        ("classes:\n  A:\n  B: {subclass_of: A, disjoint_with: A}", "line 3: B can have no instances"),
        ("classes:\n  A:\nrelations:\n  r:\n    domain: A", "line 4: relations.r.range: .*required"),
        (CAPITALS.format(pairs="[Lima, Peru]"), r"line 8: .*written \[subject, object\]"),
        ("", "classes: this key is required"),
        ("[" * 100_000, "nest"),
        ("classes: &a {A: *a}", "20 levels"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_reported_with_its_line(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_aliases_cannot_expand_without_end(load):
    lines = ["k0: &k0 [x]", *(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]" for n in range(12))]
    with pytest.raises(InputError, match="holds over"):
        load("\n".join(lines))
