import pytest

from charmanager.characters.models import Roll
from rules.rolls.throwing import throw
from tests.characters.seat import YSOLDE

SWORD = "roll:attack:sword:one-handed"


def _chance(page):
    return page.dialog.one(css="odds").children[1].text


def _verdict(page):
    return page.dialog.one(css="verdict").text


@pytest.fixture
def with_battery(seat):
    return seat(YSOLDE, equipment=[{"id": "gem", "name": "Strength Battery", "stores_st": 2}], view="play/")


def test_the_servers_dice_have_six_sides():
    assert set(throw(600)) == {1, 2, 3, 4, 5, 6}


def test_every_roll_on_the_page_opens_with_its_chance(brand, ysolde):
    for player in (brand, ysolde):
        rolls = [each for each in player.open().commands if each.startswith("roll:")]
        assert len(rolls) >= 6
        assert all(_chance(player.ask(each)).endswith("%") for each in rolls)


def test_the_chance_follows_the_ticks_and_a_preview_rolls_nothing(brand):
    opened = brand.ask(SWORD)
    assert _chance(opened) == "50.0%"

    assert _chance(brand.send(opened, ticked="side", preview="1")) == "74.1%"
    assert _chance(brand.send(opened, ticked="defending", preview="1")) == "15.9%"
    assert Roll.objects.count() == 0


def test_the_server_rolls_to_hit_and_for_damage_and_logs_it(brand, dice):
    dice += [2, 3, 4, 6, 1]

    page = brand.fill(SWORD)

    assert _verdict(page) == "Hit: 7 damage"
    assert Roll.objects.get().faces == [2, 3, 4]
    assert "9 on 3 dice against 10; 2d rolled 7" in brand.open("history/", show="rolls")
    assert brand.history == ["Began"]


@pytest.mark.parametrize(
    ("total", "verdict"),
    [
        ("3", "Triple hit: 24 damage"),
        ("10", "Hit: 8 damage"),
        ("11", "Miss"),
        ("17", "Fumble: the weapon is dropped"),
    ],
)
def test_real_dice_are_typed_in(brand, dice, total, verdict):
    page = brand.fill(SWORD, total=total, damage="8")

    assert _verdict(page) == verdict
    assert "(real dice)" in page.dialog.text


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"total": "19"}, "The total of 3 dice is from 3 to 18, not 19."),
        ({"total": "9", "damage": "13"}, "The total of 2 dice is from 2 to 12, not 13."),
        (
            {"total": "9", "ticked": "charging"},
            "Something that was ticked no longer applies. Check the ticks and roll again.",
        ),
    ],
)
def test_a_roll_that_cannot_be_says_why_and_keeps_what_was_typed(brand, typed, error):
    page = brand.fill(SWORD, **typed)

    assert (page.status, page.errors) == (422, [error])
    assert page.dialog.fields["total"] == typed["total"]
    assert Roll.objects.count() == 0


def test_a_contest_save_is_one_dialog(brand):
    page = brand.fill("roll:contest", attribute="st", opposing="15", total="9")

    assert _verdict(page) == "Success"
    assert "9 +3 = 12 on 3 dice against 12" in page


def test_a_spell_is_paid_from_st_and_the_payment_can_be_undone(ysolde):
    page = ysolde.fill("roll:spell:fireball", st="3", total="9", damage="12")
    assert _verdict(page) == "The spell works: 9 damage"
    assert (ysolde.state.fatigue, ysolde.history[-1]) == (3, "Paid 3 ST for Fireball")

    ysolde.press(page.dialog.one("button", name="do")["value"])
    assert ysolde.state.fatigue == 0


def test_a_spell_cast_on_oneself_is_switched_on(ysolde):
    ysolde.fill("roll:spell:aid", st="2", on_self="on", attribute="dx", total="9")

    assert ysolde.sheet.adj_dx.total == 14


def test_a_spell_beyond_ones_strength_is_refused(ysolde):
    assert ysolde.fill("roll:spell:fireball", st="9").errors == ["That takes 9 ST, and there is only 8 to spend."]


def test_a_spell_is_paid_from_mana(seat):
    spells = ["Staff", "Staff II", "Stone Flesh"]
    wizard = seat(YSOLDE, packs=["legacy"], spells=spells, mana=3, equipment=["Wizard's Staff"], view="play/")

    wizard.fill("roll:spell:stone-flesh", source="mana", total="9")

    assert (wizard.state.mana_spent, wizard.state.fatigue) == (2, 0)


def test_a_battery_pays_what_it_can(with_battery):
    with_battery.fill("roll:spell:fireball", st="3", source="gem", total="9")

    assert (with_battery.item("gem").st_spent, with_battery.state.fatigue) == (2, 1)


def test_a_battery_drained_meanwhile_is_not_replaced_by_ones_own_st(with_battery):
    opened = with_battery.ask("roll:spell:stone-flesh")
    with_battery.fill("roll:spell:stone-flesh", source="gem", total="9")

    assert with_battery.send(opened, source="gem", total="9").errors == ["That has no ST left to give."]
    assert with_battery.state.fatigue == 0


def test_a_roll_sent_twice_counts_once_though_it_drained_the_battery(with_battery):
    opened = with_battery.ask("roll:spell:stone-flesh")

    first, second = (with_battery.send(opened, source="gem", total="9") for _ in range(2))

    assert first.dialog.text == second.dialog.text
    assert (Roll.objects.count(), with_battery.state.fatigue) == (1, 0)


def test_a_roll_sent_twice_counts_once_though_the_weapon_was_dropped(brand):
    opened = brand.ask(SWORD)

    verdicts = [_verdict(brand.send(opened, total="17")) for _ in range(2)]

    assert verdicts == ["Fumble: the weapon is dropped"] * 2
    assert brand.history == ["Began", "Dropped Broadsword"]
    assert brand.ask(SWORD).toast == "That is no longer on the sheet."
