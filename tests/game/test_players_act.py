"""What a player can do in a fight, and what the server refuses."""

from urllib.parse import parse_qsl

import pytest

from tests.bestiary.keeper import keep
from tests.characters.seat import YSOLDE
from tests.encounters.tracker import Tracker
from tests.game.conftest import OGRE, Fight, Sheet
from tests.magic_items.hoard import give

QUICK = OGRE | {"name": "Viper", "dx": 16, "natural_armour": 7}


def offers(seat):
    card = seat.open().root.one(id="turn-card")
    return card.one("h2").text, [each.text for each in card.all("button")]


def test_the_card_says_whose_turn_it_is_and_offers_only_what_is_allowed(table, brand):
    fight = Fight(table, QUICK)
    assert offers(brand.seat) == ("Viper is next", ["Defend", "Dodge", "Pass"])

    fight.do("pass", who=fight["Viper"]["id"])
    heading, buttons = offers(brand.seat)
    assert (heading, buttons[0]) == ("Your turn", "Broadsword 2d")
    assert "next-turn" not in brand.seat.open().commands

    brand.seat.press(f"fight:guard:{brand.key}:defending")
    assert offers(brand.seat) == ("Waiting for the GM", ["Undo my last move"])


def test_a_player_is_refused_with_the_reason_and_the_gm_is_not(table, brand):
    fight = Fight(table, QUICK)
    viper, pia = fight["Viper"]["id"], table.player

    def answer(do, **fields):
        response = fight.send(do, pia, **fields)
        return response.status_code, response.json()["detail"]

    assert answer("attack", who=brand.key) == (409, "It is not Brand’s turn yet: Viper is next.")
    assert [answer(*each[:1], **each[1])[0] for each in (("next-turn", {}), ("hits", {"who": viper, "amount": 9}))] == [
        403,
        403,
    ]
    assert [brand.send("next-turn").status_code, brand.send("buy", id="dagger").status_code] == [409, 409]
    fight.do("pass", who=viper)
    assert answer("attack", who=brand.key, hits=30)[0] == 403
    fight.do("posture", who=brand.key, posture="prone")
    assert answer("attack", who=brand.key) == (409, "Brand is on the ground, and must stand up first.")
    assert fight.send("attack", who=brand.key).status_code == 200


def test_a_players_preview_shows_no_armour_and_no_hidden_foe(table, brand):
    fight = Fight(table, QUICK)
    fight.do("add", creatures=[{"creature": str(keep(table, name="Lurker").pk)}], shown="hidden")

    dialog = brand.seat.ask(f"fight:attack:{brand.key}")

    assert "less armour" in dialog
    assert ["Lurker" in dialog, "Hits stopped" in dialog.dialog.text] == [False, False]
    guesses = [
        fight.send("attack", table.player, who=brand.key, target=each) for each in (fight["Lurker"]["id"], "none")
    ]
    assert guesses[0].json() == guesses[1].json()


def test_a_summoned_being_and_a_companion_are_the_players_to_run(table):
    mule = {"id": "mule", "name": "Mule", "type": "creature", "st": 20, "dx": 3, "iq": 5}
    wizard = Sheet(
        table.player, table.add(table.player, YSOLDE, approved=True, spells=["Summon Wolf"], companions=[mule])
    )
    fight = Fight(table, OGRE | {"dx": 1})
    fight.do("attack", table.player, who=wizard.key, what="spell:summon-wolf", total=6)
    fight.do("next-turn")

    for name in ("Wolf", "Mule"):
        assert fight.send("guard", table.player, who=fight[name]["id"], guard="dodging").status_code == 200
        assert fight.send("pass", table.fellow, who=fight[name]["id"]).status_code == 403
    wolf = fight["Wolf"]["id"]
    fight.do("gone", who=wolf, gone=True)
    assert "only a new casting" in fight.send("gone", who=wolf, gone=False).json()["detail"]


def test_a_player_may_undo_a_slip_but_no_roll(table, brand):
    fight = Fight(table)
    assert fight.undo(fight.do("pass", table.player, who=brand.key), table.player).status_code == 200

    missed = fight.do("attack", table.player, who=brand.key, total=16)

    assert [fight.undo(missed, table.player).status_code, fight.undo(missed).status_code] == [403, 200]
    assert (fight["Brand"]["acted"], brand.seat.character.rolls.get().undone) == (False, True)


def test_what_a_player_adds_in_a_fight_is_still_reviewed(table, brand):
    give(table, "healing-potion", brand.seat)
    Fight(table)

    brand.do("supply", key=brand.seat.item("Healing Potion").key, by=1)

    assert brand.seat.character.strayed != []


def test_target_facing_and_range_are_remembered(table):
    archer = Sheet(
        table.player,
        table.add(
            table.player, talents=["Bow"], equipment=[{"name": "Longbow", "place": "ready", "hands": 2}, "Arrows"]
        ),
    )
    fight = Fight(table, OGRE, OGRE | {"name": "Troll"})
    fight.do("attack", who=archer.key, target=fight["Troll"]["id"], facing="side", distance=20, total=16)
    fight.do("next-turn")

    dialog = archer.seat.ask(f"fight:attack:{archer.key}").dialog

    assert (dialog.fields["target"], dialog.fields["facing"]) == (fight["Troll"]["id"], "side")
    assert dialog.one("input", name="distance")["placeholder"] == "20"


def test_xp_earned_after_an_award_can_be_awarded_too(table, brand):
    fight = Fight(table)

    def hit_and_award(damage):
        fight.do("attack", who=brand.key, total=6, damage=damage)
        link = next(each["href"] for each in table.gm.open(fight.page).root.all("a") if "award grid" in each.text)
        table.award(brand.seat, **dict(parse_qsl(link.partition("?")[2])))

    hit_and_award(3)
    fight.do("end"), fight.do("resume")
    hit_and_award(4)

    assert (brand.seat.state.xp, "Awarded" in table.gm.open(fight.page)) == (7, True)


def test_nobody_attacks_after_the_end_and_no_day_passes_before_it(table, brand):
    fight = Fight(table)
    assert table.gm.api.post(f"/api/v1{table.url}advance/", {"days": 1}).status_code == 409

    fight.do("end")

    assert fight.send("attack", who=brand.key).status_code == 409
    assert not any(each.startswith("attack") for each in table.gm.open(fight.page).commands)
    assert table.gm.api.post(f"/api/v1{table.url}advance/", {"days": 1}).status_code == 200


def test_with_too_many_figures_the_gm_chooses_who_fights(table, monkeypatch):
    monkeypatch.setattr("charmanager.game.fights.MAX_COMBATANTS", 2)
    chosen, _ = table.add(table.player), table.add(table.fellow, name="Other")

    (tracker := Tracker(table)).fill("add", members=[chosen.id.hex])

    assert [each.name for each in tracker.fight.combatants] == ["Brand"]


@pytest.mark.parametrize(("shown", "wakes"), [("hidden", False), ("seen", True)])
def test_only_what_a_player_could_see_wakes_their_pages(table, brand, shown, wakes):
    fight = Fight(table)
    polls = [each.root.one(id="workspace")["data-live"] for each in (brand.seat.open(), table.player.open(fight.page))]

    fight.do("add", creatures=[{"figure": OGRE | {"dx": 1}}], shown=shown)

    assert [table.player.client.get(each).status_code == 200 for each in polls] == [wakes, wakes]


def test_nobody_waits_for_a_hidden_foe(table, brand):
    fight = Fight(table, OGRE | {"dx": 1})
    before = offers(brand.seat)

    fight.do("add", creatures=[{"figure": OGRE | {"name": "Lurker", "dx": 30}}], shown="hidden")

    assert (offers(brand.seat), before[0]) == (before, "Your turn")


def test_the_card_takes_back_a_move_that_took_no_dice(table, brand):
    fight = Fight(table, OGRE | {"dx": 1})
    event = fight.do("pass", table.player, who=brand.seat.id.hex)

    assert f"undo:{event}" in brand.seat.open().commands
    brand.seat.press(f"undo:{event}")
    assert offers(brand.seat)[0] == "Your turn"


def test_a_blow_whose_xp_was_given_out_cannot_be_undone_before_the_award(table, brand):
    fight, who = Fight(table, OGRE | {"dx": 1}), brand.seat.id.hex
    blow = fight.do("attack", who=who, target=fight["Ogre"]["id"], weapon="Broadsword", total=9, damage=10)
    fight.do("end")
    table.award(brand.seat, source=fight.url.split("/")[-2], xp="10")

    refused = table.gm.api.post(f"/api/v1/events/{blow}/undo/")
    assert (refused.status_code, "Undo that award first" in refused.json()["detail"]) == (409, True)
