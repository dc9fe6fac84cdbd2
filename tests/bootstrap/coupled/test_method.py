"""The coupled method end to end, on an invented world whose facts are known. The text is model-written."""

from itertools import pairwise, product

import pytest
from scipy.special import expit

from populator.bootstrap.coupled import PARTS
from populator.errors import InputError

STEMS = [
    "".join(parts) for parts in product(("Bal", "Dor", "Fen", "Kir", "Mol", "Tav"), ("ub", "ek", "az", "om"))
]
REALMS = [f"{stem}ia" for stem in STEMS[:18]]
SHIRES = [f"{stem}mark" for stem in STEMS[18:]]
SEATS = {land: f"{stem}ton" for land, stem in zip(REALMS + SHIRES, reversed(STEMS), strict=True)}
PORTS = {land: f"{stem}by" for land, stem in zip(REALMS + SHIRES, STEMS, strict=True)}


def describe(lands, kind, kinds, doings):
    for place, land in enumerate(lands):
        second, third = lands[(place + 1) % len(lands)], lands[(place + 5) % len(lands)]
        yield f"{land} is a {kind} with old walls."
        yield f"Envoys came from {kinds} such as {land}, {second} and {third}."
        yield from (f"The {doing} of {land} met in spring." for doing in doings)
        yield f"{SEATS[land]} is the seat of {land}."
        yield f"They marched on {SEATS[land]}, the seat of {land}, at dawn."
        yield f"Ships sail from {PORTS[land]} in {land}."
        yield f"Markets are held in towns such as {SEATS[land]}, {PORTS[second]} and {SEATS[third]}."
        yield from (f"{town} is a town with a market." for town in (SEATS[land], PORTS[land]))


WORLD = [
    *describe(REALMS, "realm", "realms", ("army", "king", "parliament")),
    *describe(SHIRES, "shire", "shires", ("sheriff", "farmers", "council")),
]
TRUE_PAIRS = {(SEATS[realm], realm) for realm in REALMS[5:]}


def task(realm="", more_classes="", relation=""):
    pairs = ", ".join(f"[{SEATS[realm]}, {realm}]" for realm in REALMS[:5])
    return f"""
classes:
  Town: {{}}
  Realm: {{{realm}}}
  {more_classes}
relations:
  seat_of:
    domain: Town
    range: Realm
    functional: true
    inverse_functional: true
    pairs: [{pairs}]
    {relation}
"""


def pairs(kb):
    found = kb.facts().query("predicate == 'seat_of' and not seed")
    return set(zip(found.subject, found.object, strict=True))


def plain_task(name, domain, range_, facts):
    """A relation with no traits, seeded with the first five facts."""
    classes = ", ".join(f"{one}: {{}}" for one in dict.fromkeys([domain, range_]))
    seeds = ", ".join(f"[{subject}, {object_}]" for subject, object_ in facts[:5])
    relation = f"{{domain: {domain}, range: {range_}, pairs: [{seeds}]}}"
    return f"classes: {{{classes}}}\nrelations: {{{name}: {relation}}}"


def members(kb, name):
    return set(kb.facts().query("predicate == 'type' and object == @name").subject)


def test_pairs_and_classes_grow_and_a_rival_class_stays_out(populate_from):
    kb = populate_from(WORLD, task())
    assert pairs(kb) == TRUE_PAIRS
    assert members(kb, "Realm") == set(REALMS)
    assert "{x} is the seat of {y}" in set(kb.patterns().pattern)
    evidence = kb.evidence().query("predicate == 'seat_of'")
    assert len(evidence) >= len(REALMS)
    for row in evidence.itertuples():
        assert row.snippet[row.subject_start : row.subject_end] == row.subject
        assert row.snippet[row.object_start : row.object_end] == row.object


def test_a_functional_relation_keeps_the_better_attested_value(populate_from):
    realm = REALMS[9]
    kb = populate_from([*WORLD, f"{PORTS[realm]} is the seat of {realm}."], task())
    assert pairs(kb) == TRUE_PAIRS
    assert "rejected by inverse functional" in str(kb.explain(PORTS[realm], realm))


@pytest.mark.parametrize("claim", ["is not", "was once", "will be"])
def test_what_is_denied_planned_or_past_is_no_support(populate_from, claim):
    realm = REALMS[9]
    text = [sentence for sentence in WORLD if f"seat of {realm}" not in sentence]
    text += [f"{PORTS[realm]} {claim} the seat of {realm}{end}" for end in (".", " in spring.", " by law.")]
    assert pairs(populate_from(text, task())) == TRUE_PAIRS - {(SEATS[realm], realm)}


def test_a_complete_class_and_counterexamples_bar_pairs(populate_from):
    realm = f"complete: true, instances: [{', '.join(REALMS[:10])}]"
    kb = populate_from(WORLD, task(realm, relation=f"counterexamples: [[{SEATS[REALMS[5]]}, {REALMS[5]}]]"))
    assert members(kb, "Realm") == set(REALMS[:10])
    assert pairs(kb) == {(SEATS[realm], realm) for realm in REALMS[6:10]}


def test_members_rise_to_superclasses_and_disjoint_classes_share_none(populate_from):
    seeds = ", ".join([*SHIRES[:3], REALMS[17]])
    shire = f"Shire: {{instances: [{seeds}], subclass_of: Land, disjoint_with: Realm}}"
    kb = populate_from(WORLD, task("subclass_of: Land", f"{shire}\n  Land: {{}}"))
    realms, shires = members(kb, "Realm"), members(kb, "Shire")
    assert realms == set(REALMS[:17]) and not realms & shires
    assert members(kb, "Land") >= realms | shires
    assert {realm for _, realm in pairs(kb)} <= realms


def test_a_symmetric_pair_is_one_fact_whichever_way_it_is_told(populate_from):
    ring = list(pairwise(REALMS))
    text = [f"{one} adjoins {other}." for pair in ring for one, other in (pair, pair[::-1])]
    seeds = ", ".join(f"[{one}, {other}]" for one, other in ring[:5])
    relation = f"{{domain: Realm, range: Realm, symmetric: true, pairs: [{seeds}]}}"
    stated = f"classes: {{Realm: {{}}}}\nrelations: {{adjoins: {relation}}}"
    found = populate_from([*WORLD, *text], stated).facts().query("predicate == 'adjoins'")
    assert sorted(sorted(pair) for pair in zip(found.subject, found.object, strict=True)) == sorted(
        map(sorted, ring)
    )


def test_a_relation_within_one_class_keeps_its_direction(populate_from):
    chain = list(pairwise(REALMS))
    text = [f"{one} pays tribute to {other}{end}" for one, other in chain for end in (".", " in spring.")]
    text += [f"Maps show {other} and {one}." for one, other in [*chain, (REALMS[3], REALMS[12])]]
    stated = plain_task("tribute_to", "Realm", "Realm", chain)
    found = populate_from([*WORLD, *text], stated).facts().query("predicate == 'tribute_to'")
    assert set(zip(found.subject, found.object, strict=True)) == set(chain)


def test_a_narrow_relation_stays_narrow_though_nothing_says_that_it_is_functional(populate_from):
    text = [
        sentence
        for realm in REALMS
        for town in (SEATS[realm], *(f"{realm[:-2]}{end}" for end in ("wick", "ham", "ford", "stead")))
        for sentence in (f"Ships sail from {town} in {realm}.", f"{town} is a town with a market.")
    ]
    stated = task().replace("functional: true", "functional: false")
    assert pairs(populate_from([*WORLD, *text], stated)) == TRUE_PAIRS


def test_a_keyword_inside_a_name_tells_one_event_from_another(populate_from):
    text = [
        f"The {year + place} Harvest {event} opened in {SEATS[realm]}{end}"
        for event, year in (("Regatta", 1900), ("Fair", 1903), ("Games", 1895))
        for place, realm in enumerate(REALMS)
        for end in (".", " at noon.")
    ]
    held = [(SEATS[realm], str(1900 + place)) for place, realm in enumerate(REALMS)]
    stated = plain_task("regatta_in", "Town", "Year", held)
    found = populate_from([*WORLD, *text], stated).facts().query("predicate == 'regatta_in'")
    assert set(zip(found.subject, found.object, strict=True)) == set(held)


def test_an_adjective_speaks_for_its_noun_and_the_evidence_shows_it(populate_from):
    adjectives = dict(
        zip(
            "Peru Chile Kenya Poland Sweden Egypt Norway Brazil".split(),
            "Peruvian Chilean Kenyan Polish Swedish Egyptian Norwegian Brazilian".split(),
            strict=True,
        )
    )
    text, stated = "\n".join(WORLD), task()
    for realm, (noun, adjective) in zip(REALMS, adjectives.items(), strict=False):
        text = text.replace(f"seat of {realm}", f"{adjective} seat").replace(realm, noun)
        stated = stated.replace(realm, noun)
    kb = populate_from(text.splitlines(), stated)
    assert (SEATS[REALMS[6]], "Norway") in pairs(kb)
    passages = kb.evidence().query("predicate == 'seat_of' and object == 'Norway'")
    assert {row.snippet[row.object_start : row.object_end] for row in passages.itertuples()} == {"Norwegian"}


def test_what_the_signals_add_comes_to_the_score(populate_from):
    explained = populate_from(WORLD, task()).explain(SEATS[REALMS[9]], REALMS[9])
    (account,) = explained.accounts
    assert expit(sum(account.grounds.weights.values())) == pytest.approx(account.fact.score, abs=0.01)


def test_a_name_with_and_without_the_label_is_one_instance(populate_from):
    realm = REALMS[9]
    respelt = [sentence.replace(realm, f"{realm} Realm") for sentence in WORLD if realm in sentence]
    # The spelling that is fetched more often is shown, and a search for the label favours the longer one.
    usual = [f"We saw {realm} and its realm on day {day}." for day in range(len(respelt))]
    kb = populate_from([*WORLD, *respelt, *usual], task())
    assert members(kb, "Realm") == set(REALMS)
    assert f"{realm} Realm" in str(kb.explain(realm))


def test_exported_patterns_start_a_run_that_has_no_other_clue(populate_from, tmp_path):
    populate_from(WORLD, task()).export(tmp_path / "learned.txt", "patterns")
    unseeded = [
        sentence for sentence in WORLD if not any(f"seat of {realm}" in sentence for realm in REALMS[:5])
    ]
    settings = {"without": "keywords"}
    assert pairs(populate_from(unseeded, task(), settings=settings)) == set()
    kb = populate_from(unseeded, task(), settings=settings | {"pattern_file": tmp_path / "learned.txt"})
    assert pairs(kb) == TRUE_PAIRS


def test_the_cut_and_the_budget_are_kept(populate_from):
    kb = populate_from(WORLD, task(), budget=40, settings={"min_confidence": 0.9})
    assert kb.status().requests == 40
    assert kb.facts().confidence.min() >= 0.9


@pytest.mark.parametrize("part", PARTS)
def test_any_part_can_be_switched_off(populate_from, part):
    kb = populate_from(WORLD, task(), rounds=3, settings={"without": part})
    assert set(kb.facts(all=True).query("predicate == 'seat_of'").object) >= set(REALMS)


def test_an_unknown_part_is_named(populate_from):
    with pytest.raises(InputError, match="Did you mean 'lists'"):
        populate_from(WORLD, task(), settings={"without": "list"})


def test_text_that_matches_nothing_ends_the_run_with_its_reason(populate_from):
    status = populate_from(["Nothing here."], task()).status()
    assert status.found == 0 and "no search matched" in status.stop_reason
