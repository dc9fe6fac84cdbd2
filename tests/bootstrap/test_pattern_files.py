import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.bootstrap.pattern_files import normalise, patterns_for, read_patterns, write_patterns
from populator.errors import InputError
from populator.ontology.model import Ontology, OntologyClass, Relation

TYPED = """# Mine
{Classes},  such as { x }
{x} lies in {y}

[ capital_of ]
{y}’s capital is {x}.
{y:title} … (<Number>) {x} $
\\#1 {x} of {y}
"""
ONTOLOGY = Ontology(
    {"City": OntologyClass("City", ("city",))},
    {"capital_of": Relation("capital_of", "City", "City", ("of",))},
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "patterns.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_typed_file_is_normalised_and_written_back_unchanged(file, encoding):
    file.write_text(TYPED, encoding, newline="\r\n")
    sections = read_patterns(file)
    assert sections == {
        "": ["{classes} , such as {x}", "{x} lies in {y}"],
        "capital_of": ["{y} 's capital is {x} .", "{y:title} ... ( <number> ) {x} $", "# 1 {x} of {y}"],
    }
    with file.open("w", encoding="utf-8") as stream:
        write_patterns(stream, sections)
    assert read_patterns(file) == sections


def test_patterns_under_no_heading_go_where_they_fit(file):
    file.write_text(TYPED, "utf-8")
    patterns = patterns_for(ONTOLOGY, file)
    assert patterns["City"] == ["{classes} , such as {x}"]
    assert patterns["capital_of"][-1] == "{x} lies in {y}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n{clas} like {x}", r"line 2: unknown slot '\{clas\}'. Did you mean '\{class\}'"),
        ("countries such as X", "line 1: .* needs exactly one"),
        ("", "holds no pattern for this task"),
        ("# Populator patterns, format 2", "needs a later Populator"),
        ("[capitalof]\n{x} of {y}", "Did you mean 'capital_of'"),
    ],
)
def test_a_fault_is_named(file, text, message):
    file.write_text(text)
    with pytest.raises(InputError, match=message):
        patterns_for(ONTOLOGY, file)


@given(st.text("abÉ1 ,.'’s-(…#"), st.text("abÉ1 ,.'’s-(…#"))
def test_normalising_twice_changes_nothing(before, after):
    once = normalise(f"{before}{{x}}{after}")
    assert normalise(once) == once
