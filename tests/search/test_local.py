import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError, SearchError
from populator.search import indexing
from populator.search.engine import MAX_PAGE_SIZE, Query, Snippet
from populator.search.index_folder import MANIFEST, SENTENCES
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from populator.search.ordering import TITLED_FIRST, ranks_on_page, window
from populator.search.registry import open_engine
from populator.text.documents import Document
from tests.search.corpus import DOCUMENTS

FIXTURES = Path(__file__).parent / "fixtures"


def texts(engine, *phrases, page=0):
    return [snippet.text for snippet in engine.search(Query(phrases, page)).snippets]


def built(folder, *documents):
    index_documents(documents, folder)
    return LocalEngine(folder)


@pytest.mark.parametrize(
    ("phrase", "count"),
    [("SAO TOME", 1), ("Sa\u0303o Tome\u0301", 1), ("U.S.", 1), ("Callao which", 1), ("C++", 1), ("C#", 0),
     ("written in C", 1), ("said C in", 0), ("Quito such", 0), ("citie", 0), ("written+in", 1)],
)  # fmt: skip
def test_a_phrase_is_whole_words_in_one_sentence_whatever_the_case_accents_and_marks(local, phrase, count):
    assert local.search(Query((phrase,), count_only=True)).count == count


def test_among_several_phrases_one_may_be_the_title(local):
    assert sorted(texts(local, "Peru", "borders")) == [
        "Chile borders Peru in the north.",
        "It borders Chile.",
    ]
    assert texts(local, "Peru") == ["Peru lies in South America.", "Chile borders Peru in the north."]


def test_titled_matches_lead_and_the_rest_is_a_sample_that_favours_openings(tmp_path):
    def document(title):
        return Document("\n".join(f"Tin is in {title} line {n}." for n in range(30)), title)

    engine = built(tmp_path, *map(document, [*(f"Mine {n}" for n in range(200)), "Tin (metal)"]))
    found = [text for page in range(61) for text in texts(engine, "tin", page=page)]
    assert found[:10] == [f"Tin is in Tin (metal) line {n}." for n in range(10)]
    assert len(found) == len(set(found)) == 201 * 30
    assert len({text.split(" line")[0] for text in found[10:100]}) > 60
    openings = sum(text.endswith((" 0.", " 1.", " 2.")) for text in found[10:1010])
    assert 250 < openings < 370  # a tenth of the sentences, at four times the odds


@given(st.integers(0, 420), st.data())
def test_pages_are_the_titled_matches_then_all_others(total, data):
    ranks = list(range(total))
    titled = data.draw(st.lists(st.sampled_from(ranks), unique=True, max_size=TITLED_FIRST)) if ranks else []
    expected = titled + [rank for rank in ranks if rank not in titled]
    for page in range(6):
        sampled = ranks[window(page).start : window(page).stop]
        assert ranks_on_page(page, titled, sampled) == expected[page * MAX_PAGE_SIZE :][:MAX_PAGE_SIZE]


def test_an_index_built_in_parts_answers_the_same(tmp_path, local, monkeypatch):
    monkeypatch.setattr(indexing, "_PART_SIZE", 6000)
    engine = built(tmp_path, *DOCUMENTS)
    assert len(list(tmp_path.glob("*/*.idx"))) > 2
    queries = [Query(("paper lantern",)), Query(("paper lantern",), 1), Query(("Peru", "borders"))]
    assert list(map(engine.search, queries)) == list(map(local.search, queries))


def test_tabs_and_line_breaks_do_not_leak_between_fields(tmp_path):
    engine = built(tmp_path, Document("one\ttwo\u2028three", "A\ttitle\n", "an\naddress"))
    assert engine.search(Query(("two",))).snippets == (Snippet("one\ttwo", "A title", "an address"),)


def test_the_fingerprint_follows_the_contents(tmp_path):
    first = built(tmp_path / "a", Document("Old text."))
    assert built(tmp_path / "b", Document("Old text.")).fingerprint == first.fingerprint
    assert built(tmp_path / "a", Document("New text.")).fingerprint != first.fingerprint
    assert texts(first, "old") == ["Old text."]  # an open engine outlives a rebuild


@pytest.mark.parametrize("stop", [KeyboardInterrupt, InputError])
def test_a_failed_build_leaves_the_old_index(tmp_path, stop):
    def documents():
        yield Document("New text.")
        raise stop("stop")

    built(tmp_path, Document("Old text."))
    with pytest.raises(stop):
        index_documents(documents(), tmp_path)
    with pytest.raises(InputError, match="no text"):
        index_documents([Document(" ")], tmp_path)
    assert texts(LocalEngine(tmp_path), "text") == ["Old text."]
    assert len(list(tmp_path.glob("generation-*"))) == 1


def test_a_killed_build_leaves_the_old_index_and_the_next_one_cleans_up(tmp_path):
    built(tmp_path, Document("Old text."))
    script = """
import os, pathlib, signal, sys
from populator.search.indexing import Document, index_documents
def documents():
    yield from [Document("New text.")] * 5000
    os.kill(os.getpid(), signal.SIGKILL)
index_documents(documents(), pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -signal.SIGKILL
    assert texts(LocalEngine(tmp_path), "text") == ["Old text."]
    built(tmp_path, Document("Newer text."))
    assert len(list(tmp_path.glob("generation-*"))) == 1


def test_a_folder_of_other_files_is_not_written_to(tmp_path):
    (tmp_path / "thesis.txt").write_text("Mine.")
    with pytest.raises(InputError, match="not an index"):
        built(tmp_path, Document("Text."))
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_missing_newer_or_damaged_index_is_explained(tmp_path):
    with pytest.raises(SearchError, match=r"no index at .* populator index"):
        LocalEngine(tmp_path)
    built(tmp_path, Document("Some text. More text."))
    store = next(tmp_path.glob(f"*/{SENTENCES}"))
    store.write_bytes(store.read_bytes()[:5])
    with pytest.raises(SearchError, match="damaged"):
        texts(LocalEngine(tmp_path), "text")
    store.unlink()
    with pytest.raises(SearchError, match="damaged"):
        LocalEngine(tmp_path)
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 2}))
    with pytest.raises(SearchError, match="newer"):
        LocalEngine(tmp_path)


def test_an_index_of_format_1_still_opens(tmp_path):
    engine = LocalEngine(shutil.copytree(FIXTURES / "index-1", tmp_path / "index"))
    expected = Snippet("It borders Chile.", "Peru (country)", "https://example.org/0")
    assert engine.search(Query(("Peru", "borders"))).snippets[0] == expected


def test_wordnet_is_indexed_on_first_use():
    engine = open_engine("wordnet")
    snippets = engine.search(Query(("Lima", "capital of Peru"))).snippets
    assert snippets[0].title == "Lima"
    assert snippets[0].text.startswith("Lima, capital of Peru: capital and largest city")
    assert "--search" in engine.capabilities.notice
