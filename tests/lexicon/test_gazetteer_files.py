import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.lexicon.gazetteer_files import merged, read_gazetteer, write_list, write_melita
from populator.lexicon.gazetteers import load_gazetteer
from populator.ontology.loading import load_ontology

MELITA = """<?xml version="1.0"?>
<xml version="Melita">
<concept name="empty">
</concept>
<concept name="sea_bird">
<element occurence="1">gannet</element>
<element occurence="2">Gannet</element>
<element occurence="0">black & <colour>white</colour>
  auk </element>
</concept>
</xml>
<xml version="Melita"><concept name="wader"><element occurrence="4">curlew</element></concept></xml>
"""


@pytest.fixture
def birds(tmp_path):
    (tmp_path / "birds.xml").write_text(MELITA, encoding="utf-16", newline="\r\n")
    return tmp_path / "birds.xml"


def test_melita_is_read_as_people_leave_it(birds):
    assert {concept: dict(counts) for concept, counts in read_gazetteer(birds).items()} == {
        "empty": {},
        "sea_bird": {"Gannet": 3, "black & white auk": 0},
        "wader": {"curlew": 4},
    }


def test_a_gazetteer_gives_seeds_by_concept_and_serves_the_pass(birds):
    task = birds.with_name("task.yaml")
    task.write_text("classes: {SeaBird: {instances: birds.xml}}")
    assert load_ontology(task).classes["SeaBird"].instances == ("Gannet", "black & white auk")
    assert "CURLEW" in load_gazetteer(str(birds))
    task.write_text("classes: {Owl: {instances: birds.xml}}")
    with pytest.raises(InputError, match=r"no concept 'Owl'.*sea_bird, wader"):
        load_ontology(task)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MELITA[:150], "line 7: is not well-formed"),
        (MELITA.replace('"4"', '"many"'), "count of 'curlew'"),
        (MELITA.replace(' name="wader"', ""), "has no name"),
        ('<?xml version="1.0"?><html/>', "not a Melita gazetteer"),
        ('<!DOCTYPE x [<!ENTITY a "b">]><concept name="c">&a;</concept>', "not well-formed"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    (tmp_path / "x.xml").write_text(content)
    with pytest.raises(InputError, match=message):
        read_gazetteer(tmp_path / "x.xml")


@pytest.mark.parametrize("name", ["[sic]", "# 1", "'=1"])
def test_a_list_refuses_what_would_not_read_back(name):
    with pytest.raises(InputError, match="Use the melita format"):
        write_list(io.StringIO(), {"x": Counter([name])})


names = st.text("abé<>&\"',; ", min_size=1, max_size=6).filter(str.strip)


@pytest.mark.parametrize("write", [write_melita, write_list])
@given(
    st.dictionaries(
        st.sampled_from(["x", "y z"]), st.dictionaries(names, st.integers(0, 9), min_size=1), min_size=1
    )
)
def test_what_is_written_reads_back(tmp_path_factory, write, given):
    concepts = merged([{concept: Counter(counts) for concept, counts in given.items()}])
    write(stream := io.StringIO(), concepts)
    (path := tmp_path_factory.getbasetemp() / "gazetteer").write_text(stream.getvalue(), encoding="utf-8")
    view = dict if write is write_melita else set
    assert list(map(view, read_gazetteer(path).values())) == list(map(view, concepts.values()))
