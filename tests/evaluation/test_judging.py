import json

import pytest

import populator
from populator.errors import InputError
from populator.knowledge.store import Store
from populator.knowledge.writing import write_meta

HEADER = "subject,predicate,object,verdict\n"


def test_a_sample_is_repeatable_blind_and_grows(kb):
    sample = kb.sample(10)
    assert sorted(sample["subject"]) == ["=1+1", "Café Rio", "KFC"]
    assert "confidence" not in sample
    assert kb.sample(2).equals(sample.head(2))
    assert len({tuple(kb.sample(1, seed=seed)["subject"]) for seed in range(20)}) == 3


def test_a_sample_goes_through_a_spreadsheet_and_back(cli, kb, tmp_path):
    path = tmp_path / "sample.csv"
    assert cli("sample", kb.path, "--output", path).code == 0
    text = path.read_text(encoding="utf-8-sig")
    assert "\n'=1+1," in text
    text = text.replace("1,type,Restaurant,", "1,type,Restaurant,FALSE").replace("t,,", "t,Yes,")
    path.write_bytes(text.replace(",", ";").replace("\n", "\r\n").encode("cp1252"))

    refusal = cli("sample", kb.path, "--output", path)
    assert (refusal.code, "may hold verdicts" in refusal.err) == (1, True)
    (estimate,) = json.loads(cli("judge", kb.path, path, "--json").out)
    assert (estimate["judged"], estimate["correct"], estimate["accepted"]) == (3, 2, 3)
    assert "=1+1" not in set(kb.facts()["subject"])
    assert sorted(kb.sample()["verdict"]) == ["correct", "correct", "wrong"]


def test_a_sample_is_not_written_as_csv_under_a_workbooks_name(kb, tmp_path):
    with pytest.raises(InputError, match=r"End the name in \.csv"):
        kb.sample(output=tmp_path / "sample.xlsx")


def test_only_verdicts_on_the_draw_make_the_estimate(kb):
    everything = kb.sample(3).assign(verdict=[True, False, False])
    kb.sample(1)
    assert kb.judge(everything) == (1, 2, 0)
    (estimate,) = kb.estimate_precision().itertuples()
    assert (estimate.judged, estimate.precision) == (1, 1)
    assert estimate.low < 0.5


def test_a_draw_stored_by_format_1_is_read(kb, write):
    draw = {"population": 100, "round": 2, "facts": [["KFC", "type", "Restaurant"]]}
    with Store(kb.path) as store:
        write_meta(store, "samples", {"all": draw})
    kb.judge(write("verdicts.csv", HEADER + "KFC,type,Restaurant,yes"))
    assert kb.estimate_precision().iloc[0, :7].tolist() == ["all", 2, 100, 1, 1, 1, 1]


def test_verdicts_without_a_sample_give_no_estimate(cli, kb, write):
    result = cli(
        "judge", kb.path, write("verdicts.csv", HEADER + "KFC,type,Restaurant,wrong\nIt,type,Restaurant,?")
    )
    assert (result.code, result.out) == (0, "")
    assert "0 correct, 1 wrong. Rows without one: 1" in result.err
    assert "needs a random sample" in result.err


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Bank,type,Restaurant,x", "line 3: 'x' is no verdict"),
        ("kfc,type,Restaurant,yes", "line 3: contradicts the verdict on line 2"),
        ("1-Mar,type,Restaurant,yes", "line 3: run.db holds no candidate '1-Mar type Restaurant'"),
        ("Bank,type,Bistro,no", "line 3: unknown class 'Bistro'"),
    ],
)
def test_a_faulty_file_stores_nothing(kb, write, row, message):
    with pytest.raises(InputError, match=message):
        kb.judge(write("verdicts.csv", f"{HEADER}KFC,type,Restaurant,no\n{row}"))
    assert kb.status().verdicts == 0


def test_verdicts_steer_the_run_when_it_continues(task, engine, write, tmp_path):
    options = {"search": engine, "method": "classic", "out": tmp_path / "run.db", "cache": tmp_path / "cache"}
    kb = populator.populate(task, settings={"threshold": 1}, **options)
    assert "Bank" in set(kb.facts()["subject"])
    rows = "Bank,type,Restaurant,wrong\nPizza Barn,type,Restaurant,correct"
    kb.judge(write("verdicts.csv", HEADER + rows), allow_new=True)
    requests = kb.status().requests
    names = set(populator.populate(task, settings={"threshold": 1}, **options).facts()["subject"])
    assert ("Bank" in names, "Pizza Barn" in names) == (False, True)
    assert kb.status().requests > requests
