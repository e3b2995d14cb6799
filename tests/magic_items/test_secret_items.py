"""A secret item counts for what it is, and is told as what it seems."""

import pytest

from charmanager.characters.models import Roll
from tests.encounters.tracker import Tracker
from tests.magic_items.hoard import design, give, reveal


@pytest.fixture
def sword(table, brand):
    """The handle of an attack with what seems a plain broadsword at adjDX 10, and is at -2 DX and -1 damage."""
    cursed = design(table, name="Bane", enchantment={"dx": -2, "damage": -1})
    give(table, cursed, brand, how="disguised", don=True, called="Old sword")
    return f"attack:{brand.item('Old sword').key}:one-handed"


def told(secret):
    return [(each.verdict, each.damage, each.account) for each in Roll.objects.filter(secret=secret).order_by("pk")]


def test_the_player_is_shown_the_covers_figures_and_the_gm_the_truth(table, brand, sword):
    pages = [brand.fill(f"roll:{sword}", total=total, damage=5) for total in (8, 9, 11)]

    assert told(secret=False) == [
        ("Hit", 5, "8 on 3 dice against 10; 2d rolled 5"),
        ("Turned aside", None, ""),
        ("Miss", None, "11 on 3 dice against 10"),
    ]
    assert told(secret=True)[:2] == [
        ("Hit", 4, "8 on 3 dice against 8; 2d-1 rolled 5"),
        ("Miss", None, "9 on 3 dice against 8"),
    ]
    assert pages[1].dialog.one(css="result").text == "Turned aside"
    assert ["against 8" in each.open(table.screen) for each in (table.gm, table.player)] == [True, False]


def test_a_blow_that_was_turned_aside_shows_no_dice(brand, sword, dice):
    dice += [3, 3, 3]
    assert brand.fill(f"roll:{sword}").dialog.one(css="result").text == "Turned aside"


def test_a_hit_that_only_the_secret_made_is_told_without_the_roll_to_hit(table, brand):
    give(table, design(table, enchantment={"dx": 2, "damage": 2}), brand, how="unidentified", don=True, called="Blade")
    brand.fill(f"roll:attack:{brand.item('Blade').key}:one-handed", total=12, damage=5)
    assert told(secret=False) == [("Hit", 5, "2d rolled 5")]


def test_in_a_fight_the_truth_lands_and_only_the_gm_reads_it(table, brand, sword):
    (tracker := Tracker(table)).add("Wolf", shown="known")
    tracker.start().attack("Brand", "Wolf", what=sword, total=9)
    spoilt = tracker.last_step
    tracker.attack("Brand", "Wolf", what=sword, total=8, damage=5)

    assert (spoilt.words, spoilt.public_words) == tuple(
        f"Brand attacks Wolf with Old sword: {verdict}." for verdict in ("miss", "turned aside")
    )
    assert tracker["Wolf"].body.state.wounds == 3
    assert tracker.last_step.public_words == "Brand attacks Wolf with Old sword: hit. Wolf is hurt."


def test_it_goes_on_working_for_a_character_who_has_left_but_not_for_a_copy(table, brand, sword):
    table.player.send(table.review(brand), "withdraw")
    table.player.send(f"{brand.url}copy/")
    copy = table.player.at(table.player.user.characters.latest("created"))

    for each in (brand, copy):
        each.fill(f"roll:{sword}", total=9, damage=5)

    assert ([verdict for verdict, *_ in told(secret=False)], told(secret=True)) == (["Turned aside", "Hit"], [])


def test_a_reveal_reaches_a_character_who_has_left(table, brand, sword):
    table.player.send(table.review(brand), "withdraw")
    reveal(table)
    assert brand.history[-1].startswith("Old sword turned out to be Bane")
