import math
from pathlib import Path

import pytest

from populator import count_senses_in, look_up, similarity
from populator.errors import InputError
from populator.lexicon.similarity.information import SHIPPED_CORPORA, count_senses, load_information


def test_counts_are_shared_among_senses_and_added_to_all_above():
    information = count_senses(lambda phrase: {"poodle": 1, "poodles": 2, "okapi": 1}.get(phrase, 0))
    names = ("poodle.n.01", "dog.n.01", "okapi.n.01", "animal.n.01")
    found = [information.of(look_up(name).senses[0]) for name in names]
    assert found == pytest.approx([math.log(4 / 3), math.log(4 / 3), math.log(4), 0])


def test_a_file_of_the_first_format_is_read():
    path = Path(__file__).with_name("counts-1.dat")
    assert similarity("poodle", "dog", "resnik", counts=path) == pytest.approx(math.log(2))


@pytest.mark.parametrize("corpus", SHIPPED_CORPORA)
def test_every_shipped_corpus_ranks_sensibly(corpus):
    assert similarity("dog", "cat", counts=corpus) > similarity("dog", "idea", counts=corpus)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dog 3\n", "not a file of sense counts"),
        ("wnver::populator-counts-2\n", "later Populator"),
        ("wnver::x\n", "damaged"),
        ("wnver::x\n1740n\n", "damaged"),
        ("wnver::x\n1740n nan ROOT\n", "damaged"),
        ("wnver::x\nROOT\n", "damaged"),
        ("wnver::x\n1741n 3 ROOT\n", "another WordNet"),
        ("wnver::x\n1740n 0 ROOT\n", "no English noun or verb"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    (path := tmp_path / "counts.dat").write_text(text)
    with pytest.raises(InputError, match=message):
        load_information(path)


def test_only_an_index_on_this_machine_is_counted():
    with pytest.raises(InputError, match="index on this machine"):
        count_senses_in("searxng:http://127.0.0.1:1")
