import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.rules import Span, parse_tagged, read_tagged
from populator.rules.annotations import Untagged, insert_tags


def spans_of(text):
    return [(span.tag, span.text) for span in parse_tagged([text])[0].spans]


def test_only_paired_names_are_tags():
    (document,) = parse_tagged(["<0.1@x.org> a < b & <br> <Who id='1'> Ada </WHO> <enter>"])
    assert document.text == "<0.1@x.org> a < b & <br>  Ada  <enter>"
    assert document.spans == [Span("Who", 26, 29, "Ada")]


def test_tags_may_nest_and_cross():
    assert spans_of("<a>x <a>y</a> <b>z</a> w</b>") == [("a", "x y z"), ("a", "y"), ("b", "z w")]


def test_a_tag_without_a_partner_is_dropped_with_its_place(caplog):
    assert spans_of("<a>x</a>\n<a>y <a>z</a> <a> </a>") == [("a", "x"), ("a", "z")]
    assert "<a> in document 1, line 2" in caplog.text


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nested more than 50 deep"):
        parse_tagged(["<a>x " * 20_000 + "</a>" * 20_000])


def test_folders_are_read_whatever_the_extension_and_encoding(tmp_path):
    (tmp_path / "b.sgml").write_text("<a>é</a>\n", encoding="utf-16", newline="\r\n")
    (tmp_path / ".hidden").write_text("<a>no</a>")
    assert [document.text for document in read_tagged(tmp_path, tmp_path / "b.sgml")] == ["é\n"]


tagged_texts = st.recursive(
    st.sampled_from(["x", "y z", "1 < 2", "&", "é\nx"]),
    lambda inner: st.builds("<{0}>{1} {2}</{0}>".format, st.sampled_from("ab"), inner, inner),
)


@given(tagged_texts)
def test_tags_that_are_taken_out_can_be_put_back(text):
    (document,) = parse_tagged([text])
    assert insert_tags(document.text, document.spans) == text
    plain = Untagged(text, "ab")
    assert plain.text == document.text
    for span in map(plain.restored, document.spans):
        assert Untagged(text[span.start : span.end], "ab").text == span.text
