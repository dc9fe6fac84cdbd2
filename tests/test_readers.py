"""Every reader, through the command line: files as people save them, broken files, and a full disk."""

import codecs
import json
import random
import shutil
import signal
import unicodedata
from pathlib import Path

import pytest

import populator
from populator.bootstrap.pattern_files import read_patterns
from populator.evaluation.gold import read_gold
from populator.ontology.loading import load_ontology
from tests.test_tables import xlsx

TESTS = Path(__file__).parent
TASK = "classes: {Country: {instances: [Peru, São Tomé]}}\n"
TURTLE = "@prefix : <http://e/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://e/">{}</rdf:RDF>'
WIKI = "<mediawiki><page><title>A</title><revision><text>{}</text></revision></page></mediawiki>"
RECIPE = "Soup\n\n2 leeks\n½ cup crème fraîche\n\nBoil the leeks.\n"
GAZETTEER = '<concept name="a"><element occurence="2">{}</element></concept>'
FORM = "Hyla,Pará\nBufo,Lima\n"

SEEDS = "--search local:index --rounds 0 --out out.db --overwrite; export out.db"
INDEX = "index {} --out new; search local:new Bogotá --json"
READERS = {
    # The file, the commands that read it and show the result, and its content.
    "task.yaml": (f"run {{}} {SEEDS}", TASK),
    "seeds.txt": (f"run from-list.yaml {SEEDS}", "Peru\nSão Tomé\n"),
    "pairs.csv": (f"run from-table.yaml {SEEDS}", "City,Country\nBogotá,Colombia\n"),
    "task.ttl": (f"run {{}} {SEEDS}", TURTLE + ':a a :Country ; rdfs:label "Peru" .'),
    "task.rdf": (f"run {{}} {SEEDS}", RDF.format('<Country rdf:about="http://e/Peru"/>')),
    "task.jsonld": (f"run {{}} {SEEDS}", '{"@id": "http://e/Peru", "@type": "http://e/Country"}'),
    "gold.csv": ("evaluate kb.db --gold {} --table misses --csv", "subject,status\nMéxico,expected\n"),
    "verdicts.csv": (
        "judge kb.db {}; export kb.db",
        "subject,predicate,object,verdict\nSão Tomé,type,Country,wrong\n",
    ),
    "grid.yaml": (
        "experiment {} --csv",
        "tasks: [{task: plain.yaml, gold: plain.txt}]\nsearch: local:index\nrounds: 0\n",
    ),
    "patterns.txt": ("lexicon groups {}", "{x} café {y}\n{x} cafés {y}\n"),
    "words.tsv": ("similarity --measure path --pairs {}", "café\trestaurant\n"),
    "counts.dat": ("similarity dog cat --counts {}", (TESTS / "lexicon/counts-1.dat").read_text()),
    "query.RQ": ("query kb.db {}", 'ASK {\n?a rdfs:label "São Tomé" }'),
    "page.txt": (INDEX, "Bogotá is a city.\n"),
    "page.md": (INDEX, "# A\n\n*Bogotá* is a city.\n"),
    "page.html": (INDEX, "<p>Bogotá is a city.</p>\n"),
    "pages.jsonl": (INDEX, '{"text": "Bogotá is a city."}\n'),
    "dump.xml": (INDEX, WIKI.format("[[Bogotá]] is a city.")),
    "tagged.txt": ("rules gazetteer {}", "In\n<city>Bogotá</city>.\n"),
    "names.xml": ("rules gazetteer marked.txt --gazetteer {}", GAZETTEER.format("Bogotá")),
    "room.rules": ("rules apply {} plain.txt", (TESTS / "rules/fixtures/format-1.rules").read_text()),
    "table.csv": ("fields learn {} --out m; fields apply m plain.txt", "genus,place\n" + FORM),
    "lines.txt": ("recipes ingredients {}", "½ cup crème fraîche\n2 leeks\n"),
    "recipe.txt": ("recipes add {} --into kb.db --no-flow; export kb.db --format list", RECIPE),
    "steps.txt": ("recipes flow {} --format text", RECIPE),
    "foods.csv": ("recipes join {} --into kb.db; export kb.db --format nt", "food,kcal\ncrème,290\n"),
}
BINARY_READERS = {
    "other.db": ("export {}", TESTS / "knowledge/fixtures/format-1.db"),
    "field.model": ("fields apply {} plain.txt", TESTS / "fields/data/format-1.model"),
    "flow.model": ("recipes flow plain.txt --model {}", TESTS / "recipes/flow/format-1.model"),
}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    from populator.search.indexing import build_index

    folder = tmp_path_factory.mktemp("readers")
    files = {
        "plain.yaml": TASK,
        "plain.txt": "Chile is in Hall 7\n",
        "marked.txt": "<a>Lima</a>",
        "from-list.yaml": "classes: {Country: {instances: seeds.txt}}",
        "from-table.yaml": "classes: {City: {}, Country: {}}\n"
        "relations: {lies_in: {domain: City, range: Country, pairs: pairs.csv}}",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    build_index([folder / "plain.txt"], folder / "index")
    places = {"search": f"local:{folder / 'index'}", "cache": folder / "cache", "out": folder / "kb.db"}
    populator.populate(folder / "plain.yaml", rounds=0, **places)
    return folder


@pytest.fixture
def read(template, tmp_path, monkeypatch, cli):
    """Save a file in a new copy of the template, and return the result of the last command that ran."""

    def run(name, content, commands=None):
        monkeypatch.chdir(tmp_path)
        shutil.rmtree("here", ignore_errors=True)
        monkeypatch.chdir(shutil.copytree(template, tmp_path / "here"))
        with Path(name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)  # sparse, so it takes no room
            else:
                file.write(content.encode() if isinstance(content, str) else content)
        for command in (commands or (READERS | BINARY_READERS)[name][0]).format(name).split(";"):
            if (result := cli(*command.split())).code:
                assert result.err.count("Error: ") == 1 and len(result.err) < 2000
                assert Path("kb.db").read_bytes() == (template / "kb.db").read_bytes()
                break
        return result

    return run


@pytest.mark.parametrize("name", READERS)
def test_a_file_from_another_system_reads_the_same(read, name):
    text = READERS[name][1]
    clean = read(name, text)
    assert clean.code == 0 and clean.out
    saved = read(name, codecs.BOM_UTF8 + unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode())
    assert (saved.code, saved.out) == (0, clean.out)


@pytest.mark.parametrize("name", READERS | BINARY_READERS)
def test_a_broken_file_is_refused_or_read_as_far_as_it_goes(read, name):
    whole = BINARY_READERS[name][1].read_bytes() if name in BINARY_READERS else READERS[name][1].encode()
    for refused in (random.Random(0).randbytes(3000), 3 << 30):
        result = read(name, refused)
        assert result.code == 1 and name in result.err
    for cut in (b"", whole[: len(whole) // 2]):
        assert read(name, cut).code in ((1,) if name in BINARY_READERS else (0, 1))


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(10))
ENTITIES = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
DOCTYPE = f'<!DOCTYPE a [<!ENTITY a0 "ha">{ENTITIES}]>'
DEEP = 20_000
SUBCLASSES = TURTLE + "".join(f":C{n} rdfs:subClassOf :C{n + 1} .\n" for n in range(200))
SIBLINGS = TURTLE + "".join(f":C{n} rdfs:subClassOf :Top .\n" for n in range(1100))
PAST_A_LIMIT = [
    ("task.yaml", ALIASES, "300,000 values"),
    ("grid.yaml", "a: " + "[" * 30 + "]" * 30, "20 levels"),
    ("task.yaml", "classes: {A: {regex: '" + "(" * DEEP + "'}}", "not a regular expression"),
    ("task.yaml", "classes: {A: {instances: ~$seeds.xlsx}}", "there is no file"),
    ("task.ttl", TURTLE + ":a :b " + "<<( :a :b " * DEEP + ":c" + " )>>" * DEEP + ".", "100 deep"),
    ("task.jsonld", json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(100_000)}}), "chains"),
    ("task.ttl", SUBCLASSES, "200 classes above"),
    ("task.ttl", SIBLINGS, "1,101 classes"),
    ("task.rdf", DOCTYPE + RDF.format("&a10;"), "amplification"),
    ("names.xml", DOCTYPE + GAZETTEER.format("&a10;"), "not well-formed"),
    ("dump.xml", DOCTYPE + WIKI.format("&a10;"), "amplification"),
    ("dump.xml", WIKI.format("{{" * DEEP + "a" + "}}" * DEEP), "too deeply"),
    ("dump.xml", WIKI.format("{{a|[[b|" * DEEP), "unclosed"),
    ("dump.xml", '<?xml version="1.0" encoding="shift_jis"?><mediawiki/>', "Save it as UTF-8"),
    ("dump.xml", WIKI.format("a " * 9_000_000), "16 MB"),
    ("pages.jsonl", "[" * DEEP, "not valid JSON"),
    ("gold.csv", "a," * DEEP + "\n" + "b\n" * DEEP, "50,000,000 cells"),
    ("patterns.txt", "word " * DEEP, "needs exactly one"),
    ("query.RQ", "ASK { FILTER(" + "1 + " * 100_000 + "1) }", "operators"),
    ("tagged.txt", "<a>" * 60 + "b" + "</a>" * 60, "50 deep"),
    ("recipe.txt", "<html>" + "<div>" * DEEP, "2,000 deep"),
]


@pytest.mark.parametrize(("name", "content", "cause"), PAST_A_LIMIT, ids=[case[2] for case in PAST_A_LIMIT])
def test_input_past_a_limit_is_refused_with_the_cause(read, name, content, cause):
    result = read(name, content)
    assert result.code == 1 and cause in result.err


def test_a_character_that_text_cannot_hold_does_not_stop_indexing(read):
    assert "Bogotá \ufffd" in read("dump.xml", WIKI.format("Bogotá &amp;#xD800; is a city.")).out


@pytest.mark.parametrize(
    ("text", "declared", "saved"),
    [
        ("Москва is a city.", "windows-1251", "cp1251"),
        ("東京 is a city.", "shift_jis", "shift_jis"),
        ("Łódź is a city.", "ISO-8859-2", "iso-8859-2"),
        ("“Bogotá” is a city.", "iso-8859-1", "cp1252"),
        ("Москва is a city.", "windows-1251", "utf-8"),
        ("Bogotá is a city.", "iso-8859-1", "utf-8"),
        ("Bogotá is a city.", "utf-8", "cp1252"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares_unless_saved_in_another(read, text, declared, saved):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(saved)
    assert text in read("page.html", page, "index {} --out new; search local:new city").out


def test_a_table_has_one_decimal_mark(read):
    assert '"1360"' in read("foods.csv", "food;kcal;fat\nlard;1.360;99,5\nleek;61;0,3\n").out


@pytest.mark.parametrize("above", [{}, {"A1": "My list", "B3": "Country"}])
def test_seeds_and_gold_may_be_workbooks(tmp_path, above):
    (tmp_path / "names.xlsx").write_bytes(xlsx({"Names": above | {"B4": "Peru", "B5": 1984}}))
    (tmp_path / "task.yaml").write_text("classes: {Country: {instances: names.xlsx}}")
    task = load_ontology(tmp_path / "task.yaml")
    assert task.classes["Country"].instances == ("Peru", "1984")
    assert [fact.subject for fact in read_gold(tmp_path / "names.xlsx", task)] == [("Peru",), ("1984",)]


def test_a_pattern_file_of_format_1_opens():
    assert read_patterns(TESTS / "bootstrap/format-1.patterns") == {
        "": ["{classes} such as {x}", "# <number> : {x}"],
        "capital_of": ["{x} ... capital of {y:title}"],
    }


@pytest.mark.parametrize("out", ["kb.db", "marked.txt"])
@pytest.mark.parametrize("command", ["rules learn", "rules gazetteer", "fields learn", "recipes train"])
def test_a_model_replaces_only_its_own_kind(read, command, out):
    assert "exists and is not" in read("input.txt", "<a>Peru</a>", f"{command} {{}} --out {out}").err


def files_below(folder):
    by_products = (".lock", "-shm", "-wal")
    files = (path for path in Path(folder).rglob("*") if not path.name.endswith(by_products))
    return {path: path.read_bytes() for path in files if path.is_file()}


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on file size")
@pytest.mark.parametrize(
    "command",
    [
        "index plain.txt --out index",
        "init .",
        "run plain.yaml --search local:index --out kb.db --overwrite",
        "rules learn marked.txt --out room.rules",
        "fields learn table.csv --out field.model",
        "recipes add recipe.txt --into kb.db",
    ],
)
def test_a_full_disk_harms_nothing(read, cli, command):
    import resource

    read("room.rules", READERS["room.rules"][1])
    for name in ("table.csv", "recipe.txt"):
        Path(name).write_text(READERS[name][1], encoding="utf-8")
    shutil.copy(BINARY_READERS["field.model"][1], "field.model")
    before, limits = files_below("."), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        result = cli(*command.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.code == 1 and "Error: " in result.err
    assert files_below(".") == before


def test_an_index_is_searched_without_writing_to_it(read, cli, monkeypatch):
    read("page.txt", "Bogotá is a city.", "index {} --out new")
    (generation,) = Path("new").glob("generation-*")
    listing = sorted(generation.iterdir())
    monkeypatch.setattr("os.access", lambda *_: False)  # permissions would not stop a test that runs as root
    assert "Bogotá is a city." in cli("search", "local:new", "Bogotá").out
    assert sorted(generation.iterdir()) == listing
