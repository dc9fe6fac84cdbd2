import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.bootstrap.pool import sentences_of
from populator.search.matching import terms
from populator.search.remote.snippets import quoted, web_snippet

LONG = "and it goes on " * 10


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<b>Denny&#x27;s</b> and <strong>A</strong>&amp;W&nbsp;too.", "Denny's and A&W too."),
        ("Use &lt;b&gt; if x < y and y > z.", "Use <b> if x < y and y > z."),
        ("Mar 3, 2019 — Lima is big.", "Lima is big."),
        ("3 Sept 2021 · Lima is big.", "Lima is big."),
        ("5 days ago - Lima is big.", "Lima is big."),
        ("2024-01-05 ... Lima is big.", "… Lima is big."),
        ("27 January 1756 – 5 December 1791) was born.", "27 January 1756 – 5 December 1791) was born."),
        ("3 May 1995 – 4 June 2020) was born.", "3 May 1995 – 4 June 2020) was born."),
        ("March 3, 2019 was a Sunday.", "March 3, 2019 was a Sunday."),
        ("such as Taco To... Mar is…<br>near · Quito", "such as Taco To … Mar is … near … Quito"),
        ("Sa\u0303o\u200b Tome\u0301 \ud83d", "São Tomé"),
        (f"{LONG}to Blue Har", f"… {LONG}to Blue Har …"),
        (f"Rain falls {LONG}all day.", f"Rain falls {LONG}all day."),
        (None, ""),
    ],
)
def test_snippets_become_plain_text_with_their_cuts_marked(markup, text):
    assert web_snippet(markup, "", "").text == text


def test_no_sentence_spans_a_gap_and_its_ends_are_known_to_be_cut():
    snippet = web_snippet("Try chains such as ... Harbor Pizza and Taco To...", "", "")
    assert [(part.text, part.cut_start, part.cut_end) for part in sentences_of(snippet)] == [
        ("Try chains such as", False, True),
        ("Harbor Pizza and Taco To", True, True),
    ]


@given(st.lists(st.text('ab "“\\*?~|:!<-+'), min_size=1, max_size=3))
def test_quoting_keeps_the_words_and_lets_no_operator_through(phrases):
    query = quoted(phrases)
    inside = re.findall(r'"([^"]*)"', query)
    assert query == " ".join(f'"{text}"' for text in inside)
    assert list(map(terms, inside)) == list(map(terms, phrases))
    assert not any(re.search(r"[\\*?~|“]|(^| )[!:<]", text) for text in inside)
