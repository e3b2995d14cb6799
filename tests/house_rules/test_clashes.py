"""Two GMs with the same form open."""

import pytest

JUGGLING = "change/talents/our-juggling/"


@pytest.fixture(autouse=True)
def juggling(gm):
    gm.open("new/talents/").type(name="Juggling", iq=8, cost=1).add_row("effects", stat="ma", amount=1).save()


def effects(gm):
    return [(each["stat"], each["add"]) for each in gm.own["talents"]["our-juggling"]["effects"]]


def test_rows_that_each_adds_to_one_list_are_all_kept(gm, co_gm):
    form = gm.open(JUGGLING).add_row("effects", stat="damage", amount=2)
    co_gm.open(JUGGLING).type({"effects-0-amount": 4}).add_row("effects", stat="attack_dx", amount=3).save()

    preview = form.preview()
    assert "Someone changed the same thing" in preview.notices[0]
    assert "+3 DX to hit" in preview.notices[0]
    preview.save()

    assert effects(gm) == [("ma", 4), ("damage", 2), ("attack_dx", 3)]


def test_a_row_that_both_changed_is_shown_and_not_doubled(gm, co_gm):
    form = gm.open(JUGGLING).type({"effects-0-amount": 2})
    co_gm.open(JUGGLING).type({"effects-0-amount": 4}).save()

    assert "+4 MA" in form.preview().notices[0]
    form.save()

    assert effects(gm) == [("ma", 2)]


def test_choices_that_each_adds_are_all_kept(gm, co_gm):
    form = gm.open(JUGGLING).type({"requires.talents": ["sword"]}, aliases="Tossing")
    co_gm.open(JUGGLING).type({"requires.talents": ["bow"]}, aliases="Catching").save()

    form.save()

    saved = gm.own["talents"]["our-juggling"]
    assert (saved["requires"]["talents"], saved["aliases"]) == (["sword", "bow"], ["Tossing", "Catching"])


def test_a_field_that_both_changed_is_shown_before_it_is_replaced(gm, co_gm):
    form = gm.open("change/weapons/broadsword/").type(price=120)
    co_gm.open("change/weapons/broadsword/").type(price=95).save()

    assert "$80 → $95" in form.preview().notices[0]


def test_a_change_to_something_else_is_no_clash(gm, co_gm):
    form = gm.open("change/weapons/broadsword/").type(price=120)
    co_gm.open(JUGGLING).type(cost=2).save()

    assert form.preview().notices == []


def test_bands_stay_in_order_with_one_for_each_limit(gm, co_gm):
    form = gm.open("options/weapons/").add_row("bare_hands", up_to_st=4, damage="1d-5")
    theirs = co_gm.open("options/weapons/").add_row("bare_hands", up_to_st=4, damage="1d")
    theirs.add_row("bare_hands", up_to_st=2, damage="1d-6").save()

    form.save()

    bands = gm.ruleset.options.bare_hands[:2]
    assert [(band.up_to_st, str(band.damage)) for band in bands] == [(2, "1d-6"), (4, "1d-5")]


def test_named_rows_that_each_adds_are_all_kept(gm, co_gm):
    form = gm.open("options/mastery/").add_row("mastery_groups", key="Mine", weapons=["dagger"], hands=1)
    co_gm.open("options/mastery/").add_row("mastery_groups", key="Theirs", weapons=["rapier"], hands=1).save()

    form.save()

    assert set(gm.own["options"]["mastery_groups"]) == {"Mine", "Theirs"}
