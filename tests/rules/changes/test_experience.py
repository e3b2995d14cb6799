import pytest

from rules.changes import build
from rules.changes.experience import point_price
from rules.ruleset import get_ruleset
from tests.rules.figures import (
    CLASSIC,
    HOUSE,
    LEGACY,
    after,
    figure,
)


@pytest.mark.parametrize(
    ("total", "price"),
    [(36, 125), (37, 250), (40, 250), (41, 1000), (50, 3000), (55, 5000), (65, 20_000), (66, 40_000), (71, 80_000)],
)
def test_a_classic_point_is_priced_by_the_total_that_it_makes(total, price):
    assert point_price(total, get_ruleset(HOUSE).options) == price


@pytest.mark.parametrize(("points", "price"), [(2, 200), (5, 1300), (8, 8300), (10, 32_300)])
def test_legacy_points_add_up_from_32(points, price):
    grown = after(figure(packs=LEGACY, iq=8, xp=40_000), build.step_attribute, "dx", points)
    assert (grown.build.xp_spent, grown.state.xp) == (price, 40_000 - price)


def test_a_gm_can_make_points_past_50_dearer():
    options = get_ruleset(HOUSE, {"options": {"dearer_multiplier": 1.5}}).options
    assert [point_price(total, options) for total in (50, 51)] == [3000, 7500]


@pytest.mark.parametrize(
    ("fields", "change", "price"),
    [
        ({}, (build.learn_spell, "blur"), 1500),
        ({"talents": ["Knife"]}, (build.learn_talent, "sword"), 500),
        ({"type": "wizard"}, (build.learn_talent, "bow"), 2000),
        ({}, (build.learn_language, "elvish"), 500),
        ({"type": "wizard", "spells": ["Staff", "Staff II"]}, (build.step_mana, 3), 600),
        ({"free_edit": True}, (build.learn_spell, "blur"), 0),
        ({"packs": CLASSIC}, (build.learn_spell, "blur"), 0),
    ],
)
def test_legacy_learning_is_paid_by_the_point_of_memory(fields, change, price):
    assert after(figure(**{"packs": LEGACY, "xp": 2000} | fields), *change).state.xp == 2000 - price
