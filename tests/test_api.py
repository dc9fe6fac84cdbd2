import inspect

import populator

RELEASED = """KnowledgeBase PopulatorError count_senses_in entail entailments evaluate_facts experiment
    group_patterns init look_up open place_classes populate similarities similarity summarise"""
RELEASED_METHODS = """accept browse diff edits estimate_precision evaluate evidence explain export fact facts
    find has_unused_edits history judge merge ontology patterns query reject rename resume review_queue rounds
    sample status switch_pattern switched_off tallies undo withdraw"""


def test_the_public_names_are_pinned():
    """Add to these lists freely. Taking a name away breaks users' scripts."""
    assert sorted(populator.__all__) == sorted(RELEASED.split())
    assert all(inspect.getdoc(getattr(populator, name)) for name in populator.__all__)
    methods = [name for name in dir(populator.KnowledgeBase) if not name.startswith("_")]
    assert methods == sorted(RELEASED_METHODS.split())


def test_the_library_reports_progress_by_callback_and_prints_nothing(populate_from, capfd):
    reports = []
    text, task = (
        ["We saw countries such as Peru and Kenya and left."],
        "classes: {Country: {instances: [Peru]}}",
    )
    kb = populate_from(text, task, method="classic", settings={"threshold": 0}, progress=reports.append)
    assert [fact.subject for report in reports for fact in report.gained or ()] == ["Kenya"]
    assert reports[-1].requests == kb.status().requests
    assert capfd.readouterr() == ("", "")
    assert list(kb.facts().columns[:5]) == ["subject", "predicate", "object", "confidence", "status"]


def test_a_tilde_is_the_home_folder(populate_from, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    populate_from(["Peru."], "classes: {Country: {instances: [Peru]}}", rounds=0, out="~/a.db", cache="~/c")
    populator.open("~/a.db").export("~/a.csv")
    assert (tmp_path / "a.csv").is_file() and not (tmp_path / "~").exists()
