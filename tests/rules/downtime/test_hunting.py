from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.downtime.chase import go_hunting, trek_on_paper
from rules.downtime.diary import Diary
from rules.downtime.hunting import Hunter, Options, best_party, plan_hunt, why_not
from rules.downtime.trek import as_hunter, rations_left
from rules.errors import Refused
from tests.rules.downtime.camp import archer, diary, fair, live, member, told
from tests.rules.figures import carried, lines, ready, worn

RULESET = member().ruleset
ASH = Hunter("Ash", 13, 10, reaches=True)
BOTH = Options(find_prey=True, criticals=True)


def hunt(*hunters, options=Options()):  # noqa: B008
    return plan_hunt(hunters, options, RULESET)


def rations(count):
    return carried("Rations", quantity=count)


@pytest.mark.parametrize(
    ("someone", "reaches"),
    [
        (archer(), True),
        (member("A", carried("Sling"), carried("sling-pellets")), True),
        (member("A", ready("Longbow"), talents=["Bow"]), False),
        (member("A", carried("Longbow", place="stored")), False),
        (archer(st=8), False),
        (member("A", ready("Thrown Rock")), False),
        (member("A", type="wizard", spells=["Magic Fist"]), True),
    ],
)
def test_a_hunt_needs_a_usable_attack_that_reaches(someone, reaches):
    assert (why_not([as_hunter(someone)], "Forest", RULESET) == "") == reaches


def test_there_is_no_game_in_the_desert_unless_the_gm_says_so():
    assert "no game" in why_not([ASH], "desert", RULESET)
    figures = {"terrains": {"label": "Country", "value": ["desert"]}}
    assert why_not([ASH], "desert", member(house_rules={"rules": {"hunting": {"figures": figures}}}).ruleset) == ""


def test_a_hunter_uses_a_missile_attacks_adjdx_if_it_is_higher():
    skilled = archer("Ash", worn("Leather"), talents=["Bow", "Missile Weapons"])
    assert (skilled.sheet.adj_dx.total, as_hunter(skilled).adj_dx) == (11, 14)


def test_every_modifier_is_a_line_and_the_two_limits_apply_apart():
    skilled, unskilled = ([Hunter("X", 9, 9, other_skills=skills)] * count for skills, count in ((3, 5), (0, 6)))
    assert lines(hunt(ASH, *skilled, *unskilled).target) == [
        ("adjDX of Ash, who leads", 13),
        ("5 skilled hunters", 5),
        ("They count for no more than +4", -1),
        ("6 unskilled followers", -6),
        ("They count for no more than -4", 2),
    ]


def test_among_equals_the_lead_is_whoever_gives_the_better_target():
    planned = hunt(Hunter("Scout", 13, 10, tracks=True, other_skills=2), ASH)
    assert (planned.lead, planned.target.total, planned.find_target.total) == (ASH, 14, 14)


def test_the_average_is_the_chance_times_seven():
    assert (hunt(ASH).chance, hunt(ASH).average_fed) == (Fraction(575, 1296), Fraction(575 * 7, 1296))


def test_the_average_with_both_options_is_what_many_hunts_come_to():
    planned, account = hunt(Hunter("Ash", 15, 12, reaches=True), options=BOTH), Diary(RULESET, fair(1))
    caught = [go_hunting(planned, 0, account).food for _ in range(8000)]
    assert sum(caught) / len(caught) == pytest.approx(planned.average_fed, abs=0.12)


@pytest.mark.parametrize(
    ("dice", "food", "owed"),
    [
        ((10, 13, 7), 7, 0),
        ((10, 14), 0, 0),
        ((11,), 0, 0),
        ((3, 10, 7), 9, 0),
        ((4, 4, 7), 15, 0),
        ((10, 5, 7), 9, 0),
        ((10, 6, 7), 8, 0),
        ((17,), 0, 1),
        ((18,), 0, 2),
    ],
)
def test_a_days_catch_with_both_options(dice, food, owed):
    catch = go_hunting(hunt(ASH, options=BOTH), 0, diary(*dice))
    assert (catch.food, catch.owed) == (food, owed)


def test_scared_game_comes_off_the_next_catch_even_in_the_next_span():
    trek = {"doing": {"Ash": "hunt"}, "terrain": "forest", "hunting": BOTH}
    assert live([archer()], 2, 18, 10, 20, **trek).owed == 2
    assert told(live([archer()], 1, 10, 10, 7, owed=2, **trek)) == ["The hunt, led by Ash, brings food for 5."]


@pytest.mark.parametrize(("total", "wounds", "broken"), [(21, 0, False), (22, 1, False), (23, 2, False), (24, 1, True)])
def test_the_worst_rolls_hurt_a_hunter(total, wounds, broken):
    (ash,) = live([archer()], 1, total, doing={"Ash": "hunt"}, terrain="hills", hunting=Options(criticals=True)).members
    assert (ash.figure.state.wounds, ash.figure.possessions[0].broken) == (wounds, broken)


def test_rations_are_eaten_when_the_hunt_falls_short_and_the_hungry_are_named():
    party = [archer("Ash", rations(3)), member("Bo"), member("Cy")]
    span = live(party, 3, 10, 2, 20, 20, doing={"Ash": "hunt"}, terrain="forest")
    assert [each for each in told(span) if "hunt" not in each] == [
        "Rations for Ash; the party has 2 left.",
        "Rations for Ash and Bo (from Ash); the party has 0 left.",
        "Cy goes hungry.",
        "Cy, Ash and Bo go hungry.",
    ]
    assert rations_left(span.members[0]) == 0


def test_food_is_not_counted_in_town_or_for_those_who_are_away():
    assert told(live([member()], 3)) == told(live([member()], 3, doing={"Brand": "away"}, terrain="")) == []


@pytest.mark.parametrize(("terrain", "why"), [(None, "in town"), ("", "no game"), ("forest", "reaches 8 hexes")])
def test_a_hunt_that_cannot_be_is_refused_with_the_reason(terrain, why):
    with pytest.raises(Refused, match=why):
        live([member()], 1, doing={"Brand": "hunt"}, terrain=terrain)


def test_a_trek_on_paper_counts_rations_and_hunger():
    assert trek_on_paper(hunt(ASH), 2, 4, 3, account := diary(10, 2, 20)) == 0
    assert [each for each in told(account) if "hunt" not in each] == [
        "2 rations eaten, 1 left.",
        "1 ration eaten, 0 left.",
        "3 go hungry.",
    ]


hunters = st.builds(
    Hunter,
    st.just("X"),
    st.integers(8, 16),
    st.integers(8, 14),
    st.booleans(),
    st.booleans(),
    st.sampled_from([0, 0, 1]),
)


@given(st.lists(hunters, min_size=1, max_size=4), st.booleans())
def test_no_party_feeds_more_than_the_best(candidates, find_prey):
    options = Options(find_prey)
    every = (each for size in range(1, 5) for each in combinations(candidates, size))
    fed = [hunt(*each, options=options).average_fed for each in every if not why_not(each, "forest", RULESET)]
    best = best_party(candidates, options, RULESET)
    assert (hunt(*best, options=options).average_fed if best else None) == max(fed, default=None)
