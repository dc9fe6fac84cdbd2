"""What is timed. The cases of a group run in order in one folder, so each can use what the last has made."""

# ruff: noqa: E501
from typing import NamedTuple


class Web(NamedTuple):
    """Requests to `populator serve`, and any job that they start."""

    pages: str
    serve: str = "kb.db"
    form: dict[str, str] | None = None
    uploads: str = ""
    """A pattern of file names."""
    prepare: str = ""
    """A command to run first."""


class Case(NamedTuple):
    name: str
    command: str
    python: str
    """A statement, in which `p` is `populator` and `lines(path)` reads a file."""
    web: Web | None = None


class Group(NamedTuple):
    size: int
    unit: str
    cases: list[Case]


RUN = "run towns.yaml --search local:index"
POPULATE = "p.populate('towns.yaml', search='local:index'"
SPARQL = "SELECT ?town (count(*) AS ?n) { ?person :born_in ?town } GROUP BY ?town"
PAIRS = "[line.split('\\t') for line in lines({!r})]"
PAGES = "/ /facts /facts?sort=-subject&page=20 /facts?search=person+7 /review /patterns /query /add"

# fmt: off
GROUPS = {
    "population": Group(300, "pages", [
        Case("index", "index corpus.jsonl --out index",
             "from populator.search.indexing import build_index; build_index([Path('corpus.jsonl')], Path('index'))"),
        Case("search", "search local:index 'is a town in' --cache search",
             "from populator.search.registry import open_engine; from populator.search.engine import Query; "
             "open_engine('local:index', Path('search')).search(Query(('is a town in',)))"),
        Case("run", f"{RUN} --cache run", f"{POPULATE}, cache='run')",
             Web("/continue", "web.db", {}, prepare=f"{RUN} --cache web --rounds 0 --out web.db")),
        Case("run --method classic", f"{RUN} --method classic --cache classic --out classic.db",
             f"{POPULATE}, method='classic', cache='classic', out='classic.db')"),
        Case("experiment", "experiment grid.yaml --cache grid --jobs 1",
             "p.experiment('grid.yaml', 'runs/grid', cache='grid', jobs=1)"),
    ]),
    "knowledge": Group(10_000, "facts", [
        Case("status", "status kb.db", "p.open('kb.db').status()"),
        Case("explain", "explain kb.db 'Person 7'", "str(p.open('kb.db').explain('Person 7'))",
             Web("/fact?subject=Person+7&predicate=type&object=Person")),
        Case("export as CSV", "export kb.db --output out.csv", "p.open('kb.db').export('out.csv')",
             Web("/export?format=csv")),
        Case("export as Turtle", "export kb.db --output out.ttl", "p.open('kb.db').export('out.ttl')",
             Web("/export?format=ttl")),
        Case("query", f"query kb.db '{SPARQL}'", f"p.open('kb.db').query('{SPARQL}')",
             Web("/query", form={"sparql": SPARQL})),
        Case("evaluate", "evaluate kb.db --gold gold.csv", "p.open('kb.db').evaluate('gold.csv').summary()",
             Web("/scores", "kb.db --gold gold.csv")),
        Case("browse, review", "", "kb = p.open('kb.db'); kb.browse(search='person 7'); kb.review_queue()",
             Web(PAGES)),
    ]),
    "lexicon": Group(1000, "pairs", [
        Case("similarity", "similarity --pairs words.tsv", f"p.similarities({PAIRS.format('words.tsv')})"),
        Case("entail", "entail --pairs texts.tsv", f"list(p.entailments({PAIRS.format('texts.tsv')}))"),
    ]),
    "rules": Group(90, "documents", [
        Case("rules learn", "rules learn tagged --out model",
             "from populator import rules; rules.learn(rules.read_tagged('tagged')).save('model')"),
        Case("rules apply", "rules apply model plain",
             "from populator import rules; list(rules.load('model').apply_all(map(Path.read_text, Path('plain').iterdir())))",
             Web("/add/files", "kb.db --model model", {"reader": "1"}, "plain/*")),
    ]),
    "fields": Group(1000, "records", [
        Case("fields learn", "fields learn table.csv --unlabelled records.txt --out model",
             "from populator import fields; fields.learn('table.csv', 'records.txt').save('model')"),
        Case("fields apply", "fields apply model records.txt",
             "from populator import fields; fields.load('model').frame('records.txt')",
             Web("/add/files", "kb.db --model model", {"reader": "1"}, "records.txt")),
    ]),
    "recipes": Group(25, "recipes", [
        Case("recipes ingredients", "recipes ingredients ingredients.txt",
             "from populator import recipes; list(map(recipes.parse_ingredient, lines('ingredients.txt')))"),
        Case("recipes add", "recipes add book.txt --into kitchen.db",
             "from populator import recipes; list(recipes.add(['book.txt'], 'kitchen.db'))",
             Web("/add/files", form={"reader": "0"}, uploads="book.txt")),
        Case("recipes flow", "recipes flow book.txt --format conllu > book.conllu",
             "from populator import recipes; "
             "Path('book.conllu').write_text(''.join(g.to_conllu() for g in recipes.flow_graphs('book.txt')))"),
        Case("recipes train", "recipes train book.conllu --out model",
             "from populator import recipes; recipes.train_flow('book.conllu').save('model')"),
    ]),
}
# fmt: on
