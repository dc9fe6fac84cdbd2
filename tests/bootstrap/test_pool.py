from populator.bootstrap.pool import Pool, sentences_of, topic_of
from populator.search.engine import Query, Reply, Snippet


def texts(query, *snippets):
    pool = Pool()
    return [pool.sentences[n].text for n in pool.add(Query(query), Reply(tuple(map(Snippet, snippets))))]


def test_a_loose_match_is_no_evidence():
    assert texts(("cities such as",), "Such cities as Lima.", "CITIES, such as Lima.") == [
        "CITIES, such as Lima."
    ]


def test_a_phrase_matches_whole_words_across_accents():
    assert texts(("Sao Tome",), "We left São Tomé.") == ["We left São Tomé."]
    assert texts(("Niger",), "We left Nigeria.") == []


def test_a_mirrored_sentence_is_pooled_once():
    assert texts(("Lima",), "Lima is big.", "Hello. Lima is big.") == ["Lima is big.", "Hello."]


def test_cuts_split_a_snippet_and_are_marked():
    found = [
        (s.text, s.cut_start, s.cut_end) for s in sentences_of(Snippet("…ma is big. Quito is ... high."))
    ]
    assert found == [("ma is big.", True, False), ("Quito is", False, True), ("high.", True, False)]


def test_a_topic_is_the_title_without_qualifier_or_site():
    assert [topic_of(t) for t in ("Mercury (planet)", "Peru - Wikipedia", "Guinea-Bissau")] == [
        "Mercury",
        "Peru",
        "Guinea-Bissau",
    ]
