from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator import rules
from populator.errors import InputError
from populator.rules.corpus import pieces
from populator.rules.notation import format_pattern, parse_pattern
from populator.rules.patterns import Condition, Rule


def test_format_1_opens_and_each_kind_of_statement_acts():
    rule_set = rules.load(Path(__file__).parent / "fixtures" / "format-1.rules")
    assert rule_set.tag("<note>Meet</note> in Hall 7B, not 9, as in Chapter 2.") == (
        "Meet in <room>Hall 7B</room>, not 9, as in Chapter 2."
    )


def test_a_saved_file_gives_the_same_spans_however_it_is_saved_again(learned, notes, tmp_path):
    learned.save(path := tmp_path / "notes.rules")
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    assert list(rules.load(path).apply_all(notes)) == list(learned.apply_all(notes))


def test_a_persons_rule_outranks_the_weights_and_a_deleted_rule_is_gone(learned, tmp_path):
    text = "Wind < 9 knots & dry. Write to Zofia about hide 4."
    assert learned.apply(text) == []
    learned.save(path := tmp_path / "notes.rules")
    lines = [line for line in path.read_text().splitlines() if "bird>" not in line]
    lines += ['tagging "Write to" <observer>  # mine', 'contextual </observer> "about"']
    path.write_text("\n".join(lines))
    edited = rules.load(path)
    assert edited.apply(text) == [("observer", 31, 36, "Zofia", 1.0, '"write" "to" <observer>')]
    assert "<bird>" not in edited.tag("Seen: 4 heron")


def test_a_contextual_rule_needs_a_partner_within_reach(written):
    rule_set = written("tag a longest=2", 'tagging "#" <a>', 'contextual </a> "."')
    assert rule_set.tag("x. # y. z. # one two three.") == "x. # <a>y</a>. z. # one two three."


def test_a_span_stays_in_its_document(written):
    rule_set = written("tag a longest=99", 'tagging <a> "from"', 'tagging "to" </a>')
    assert [len(spans) for spans in rule_set.apply_all(["from", "to", "from to"])] == [0, 0, 1]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ('taging "x" <a>', "Did you mean 'tagging'"),
        ('tagging "x"', "exactly one tag"),
        ('tagging <a> "x" </a>', "exactly one tag"),
        ("tagging “x” <a>", "straight double quotes"),
        ('tagging "x <a>', "cannot read"),
        ("tagging [case=title <a>", "cannot read"),
        ("tagging [kase=title] <a>", "Did you mean 'case'"),
        ("tagging [category=nuon] <a>", "Did you mean 'noun'"),
        ("tagging [gazetteer=towns] <a>", "unknown concept 'towns'"),
        ('tagging [word="a b"] <a>', "several tokens"),
        ('tagging "\\q" <a>', "stray backslash"),
        ('tagging "x" <b>', "unknown tag 'b'"),
        ('tagging support=3 "x" <a>', "both support and error"),
        ('tagging support=3 error=2 "x" <a>', "from 0 to 1"),
        (f"tagging {'[] ' * 9} <a>", "8 tokens on each side"),
        ('correction "x" <a>', "has a \\^"),
        ("tag a", "declared twice"),
        ("tag b within=c", "unknown tag 'c'"),
        ("entry a Main Hall", "write an entry as in"),
        ("weight a nan length=1", "must be a number"),
        ("weight a 1 lenght=1", "Did you mean 'length'"),
    ],
)
def test_a_bad_edit_names_its_line(written, statement, message):
    with pytest.raises(InputError, match=f"written.rules, line 3: .*{message}"):
        written("tag a", statement, "# the end", "tag z")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a rules file"),
        ("populator rules format 2", "Upgrade"),
        ("populator rules format 1", "no tag"),
    ],
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "x").write_text(content)
    with pytest.raises(InputError, match=message):
        rules.load(tmp_path / "x")


words = st.text(min_size=1).map(pieces).filter(bool).map(lambda found: found[0])
slots = st.tuples(st.integers(-5, 4), st.sampled_from(["word", "line"]))


@given(st.dictionaries(slots, words, max_size=4), st.booleans(), st.integers(-3, 3))
def test_a_pattern_reads_back(values, closing, shift):
    conditions = tuple(sorted(Condition(*slot, value) for slot, value in values.items()))
    rule = Rule("correction", "a", closing, conditions, shift=shift)
    assert parse_pattern(format_pattern(rule)) == ("a", closing, conditions, shift)
