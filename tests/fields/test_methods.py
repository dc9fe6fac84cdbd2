import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fields import generated, tasks
from benchmarks.fields.accuracy import calibration
from populator import fields
from populator.errors import InputError
from populator.fields.counts import Estimate, Events, one_hot
from populator.fields.evaluation import compare
from populator.fields.gold import parse_tagged
from populator.fields.words import Words

PLACES = [
    {"animal": "red fox", "place": "Red Rock Canyon"},
    {"animal": "rock dove", "place": "Fox Island"},
    {"animal": "red deer", "place": "Long Island"},
    {"animal": "fox", "place": "North Long Lake"},
]


def values(model, text):
    return next(model.apply([text])).values()


def test_the_default_beats_the_published_method_and_that_every_baseline(book):
    f1 = {
        name: fields.evaluate(fields.learn(book.rows, method=name), book.gold).segments.f1
        for name in fields.METHODS
    }
    default, published, *baselines = f1.values()
    assert default > 0.95
    assert default > published > max(baselines)


@pytest.mark.parametrize("method", ["adaptive", "published"])
def test_unlabelled_records_teach_the_order(method):
    addresses = tasks.generated(generated.address, generated.address, 11)
    learned = fields.learn(addresses.rows, method=method)
    before, after = (fields.evaluate(learned, addresses.gold, adapt=adapt) for adapt in (False, True))
    assert after.token_accuracy > max(before.token_accuracy, 0.95)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("majority", {"place": "red fox, Red Rock Canyon"}),
        ("exact", {"animal": "red fox", "place": "Red Rock Canyon"}),
        ("unigram", {"animal": "red fox, Red Rock", "place": "Canyon"}),
        ("trigram", {"animal": "red fox", "place": "Red Rock Canyon"}),
    ],
)
def test_each_baseline_looks_up_what_it_says(method, expected):
    assert values(fields.learn(PLACES, method=method), "red fox, Red Rock Canyon") == expected


def test_neighbouring_trigrams_outvote_a_word():
    trigram, voted = (fields.learn(PLACES, method=name) for name in ("trigram", "voted-trigram"))
    assert values(trigram, "Canyon dove Lake")["animal"] == "dove"
    assert values(voted, "Canyon dove Lake") == {"place": "Canyon dove Lake"}


def test_it_copes_with_the_pitfalls_of_a_field_book(model):
    record = next(model.apply(["Hyla minuta 1♀ 2♂ Las Claritas, 16-V-1968 in bush; 200 m, MUS 27217 27219"]))
    assert record.values() == {
        "genus": "Hyla",
        "species": "minuta",
        "sex": "1♀ 2♂",
        "place": "Las Claritas",
        "date": "16-V-1968",
        "biotope": "in bush",
        "altitude": "200 m",
        "number": "27217 27219",
    }
    assert [piece.text for piece in record.remainder] == ["MUS"]


def test_a_frequent_new_collector_is_a_value_and_not_a_caption(book):
    gold = [record for record, _ in generated.generate(generated.expedition, 100, 13)]
    assert fields.evaluate(fields.learn(book.rows), gold).by_column["collector"].f1 > 0.95


def test_a_new_state_in_every_address_is_a_value():
    local = tasks.generated(generated.address, generated.neighbourhood, 11)
    scores = fields.evaluate(fields.learn(local.rows), local.gold).by_column
    assert min(scores["state"].f1, scores["town"].f1) > 0.95


def test_a_stamp_on_many_records_is_remainder(book):
    stamp = "Property of the museum, not to be removed from store 4"
    texts = [f"{record.source}. {stamp}" for record in book.gold[:40]] + [r.source for r in book.gold[40:]]
    stamped = list(fields.learn(book.rows).apply(texts))[:40]
    assert sum("museum, not to be removed" in record.remainder[-1].text for record in stamped) > 35


def test_a_caption_that_names_a_heading_tells_two_like_columns_apart(register):
    people = [row["donor"] for row in register.rows if row["donor"]]
    rows = [{"sender": one, "receiver": other} for one, other in zip(people[:60], people[60:], strict=False)]
    texts = [
        f"Receiver: {one}, Sender: {other}" for one, other in zip(people[-20:], people[-40:], strict=False)
    ]
    assert [record.fields[0].column for record in fields.learn(rows).apply(texts)] == ["receiver"] * 20


def test_corrected_records_help_before_any_unlabelled_are_seen(register):
    plain, helped = (
        fields.learn(register.rows[20:], None, given) for given in (None, register.table_records[:20])
    )
    before, after = (
        fields.evaluate(model, register.gold, adapt=False).token_accuracy for model in (plain, helped)
    )
    assert 1 - after < (1 - before) / 2


def test_a_column_that_is_filled_twice_is_less_certain(model):
    once, twice = model.apply(["Hyla minuta, 200 m, in bush", "Hyla minuta, 200 m, in bush, 300 m"])
    assert [field.column for field in twice.fields[2::2]] == ["altitude", "altitude"]
    assert twice.fields[2].confidence < once.fields[2].confidence - 0.1


def test_capitals_throughout_change_little(book):
    shouted = [record._replace(source=record.source.upper()) for record in book.gold]
    assert fields.evaluate(fields.learn(book.rows), shouted).token_accuracy > 0.95


def test_the_order_of_the_unlabelled_records_does_not_matter(book, model):
    texts = [record.source for record in book.gold]
    assert list(fields.learn(book.rows, texts[::-1]).apply(texts)) == list(model.apply(texts))


@given(st.lists(st.text('Hyla 12-V.,;()"?%♀é東\n', max_size=40), max_size=3))
def test_no_word_is_dropped_and_offsets_are_true(model, texts):
    records = list(model.apply(texts))
    assert [record.source for record in records] == texts
    for record in records:
        parts = sorted(record.fields + record.remainder, key=lambda part: part.start)
        edges = [edge for part in parts for edge in (part.start, part.end)]
        assert edges == sorted(edges)
        assert all(part.text == record.source[part.start : part.end] != "" for part in parts)
        assert all(0 <= part.confidence <= 1 for part in parts)
        kept = "".join(part.text for part in parts)
        assert [sign for sign in kept if sign not in ' -.,;()"\n'] == [
            sign for sign in record.source if sign not in ' -.,;()"\n'
        ]


@pytest.mark.parametrize("method", fields.METHODS)
def test_every_method_takes_records_without_words(method):
    records = list(fields.learn(PLACES, ["?" * n for n in range(1, 12)], method=method).apply(["", "???"]))
    assert [(record.fields, [piece.text for piece in record.remainder]) for record in records] == [
        ((), []),
        ((), ["???"]),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rana (Linnaeus), -12.5", {"name": "Rana (Linnaeus)", "reading": "-12.5"}),
        ("(Rana); 40%.", {"name": "Rana", "reading": "40%"}),
        ("-12.5 Rana", {"reading": "-12.5", "name": "Rana"}),
        ("Rana - 12.5", {"name": "Rana", "reading": "12.5"}),
        ("Rana, #7", {"name": "Rana", "tag": "#7"}),
    ],
)
def test_a_field_keeps_its_own_punctuation(text, expected):
    rows = [
        {"name": name, "reading": f"{n}0", "tag": "#7"} for n, name in enumerate(["Rana", "Rana Linnaeus"], 3)
    ]
    assert values(fields.learn([*rows, {"reading": "12.5"}] * 5), text) == expected


@pytest.mark.parametrize("stop", ["", "."])
def test_a_full_stop_is_kept_where_the_table_keeps_it(stop):
    model = fields.learn([{"firm": f"{name} Ltd{stop}", "year": "1968"} for name in ("Acme", "Apex")])
    assert values(model, "Acme Ltd. 1968.") == {"firm": f"Acme Ltd{stop}", "year": "1968"}


def test_a_frame_is_a_table_and_an_empty_column_stays():
    table = pd.DataFrame({"year": [1968.0, None, 1972.0], "name": ["Hyla", "Rana", None], "note": None})
    frame = fields.learn(table).frame(["Rana 1968"])
    assert list(frame.columns) == ["source", "year", "name", "note", "remainder", "confidence"]
    assert frame.iloc[0, :4].tolist() == ["Rana 1968", "1968", "Rana", ""]
    with pytest.raises(InputError, match="must be text, and nan is not"):
        fields.learn(table).frame(["Rana", float("nan")])


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 2), st.integers(0, 1)), min_size=1))
def test_smoothed_chances_add_up_to_one(seen):
    outcomes, contexts, labels = np.array(seen).T
    events = Events(outcomes.astype(np.uint64), contexts.astype(np.uint64))
    tally = events.tally("clue", one_hot(labels, outcomes / 3, 2))
    every = Events(np.arange(1, 6, dtype=np.uint64), np.ones(5, np.uint64))
    assert np.allclose(
        Estimate(every, "clue", [tally, tally], 2).over(np.float32(0.2)).sum(axis=0), 1, atol=1e-5
    )


def test_scores_are_those_worked_out_by_hand():
    expected = parse_tagged("<a>one two</a>, <b>three four five</b> six")
    found = parse_tagged("<a>one two</a>, <b>three four</b> <a>five six</a>")
    result = compare([expected], [found])
    assert (result.token_accuracy, result.field_token_accuracy) == pytest.approx((4 / 6, 4 / 5))
    assert result.segments == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert result.window_diff == pytest.approx(2 / 5)
    assert result.by_column["b"].f1 == 0


def test_words_know_their_neighbours_within_a_text():
    words = Words(["a, b", "", "c"])
    assert (words.written, words.gaps) == (["a", "b", "c"], ["", ", ", "", "", "", ""])
    assert words.before(np.array([1, 2, 3])).tolist() == [0, 1, 0]


def test_cora_is_segmented_from_a_table_alone(public_data):
    cora = tasks.citations(public_data / "data", "cora")
    split = tasks.task(cora[:300], cora[300:])
    assert fields.evaluate(fields.learn(split.rows), split.gold).token_accuracy >= 0.9


def test_confidence_is_close_to_precision_on_specimen_labels(public_data):
    labels = tasks.specimens(public_data / "data")
    assert calibration(tasks.task(labels[:150], labels[150:250])).error < 0.12
