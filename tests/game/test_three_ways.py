"""The sheet, the tracker and the API play one game."""

import pytest

from tests.game.conftest import Fight, Sheet
from tests.rules.figures import ready

HITS = {
    "the GM's tracker": lambda fight, brand: fight.table.gm.send(fight.page, f"hits:{brand.key}:8"),
    "the player's sheet": lambda fight, brand: brand.seat.press("wounds:8"),
    "the player's blow dialog": lambda fight, brand: brand.seat.fill("blow", damage="8", facing=""),
    "the wounds route": lambda fight, brand: brand.api.post(f"{brand.url}wounds/", {"amount": 8}),
    "a sheet's command": lambda fight, brand: brand.do("wounds", amount=8),
    "a fight's command": lambda fight, brand: fight.do("hits", who=brand.key, amount=8),
}
SHOTS = {
    "the GM's tracker": lambda fight, hero: fight.table.gm.send(
        fight.page,
        **fight.table.gm.open(fight.page, ask=f"attack:{hero.key}").dialog.fields | {"total": 6, "damage": 4},
    ),
    "the play view": lambda fight, hero: hero.seat.fill(f"fight:attack:{hero.key}", total=6, damage=4),
    "a sheet's roll": lambda fight, hero: hero.do("roll", what="attack:bow:missile", total=6, damage=4),
    "a fight's command": lambda fight, hero: fight.do(
        "attack", fight.table.player, who=hero.key, target=fight["Ogre"]["id"], weapon="Longbow", total=6, damage=4
    ),
}


@pytest.mark.parametrize("way", HITS)
def test_eight_hits_knock_down_by_any_way(table, brand, way):
    fight = Fight(table)

    HITS[way](fight, brand)

    assert (fight["Brand"]["posture"], fight["Brand"]["acted"], brand.seat.state.wounds) == ("prone", True, 8)
    assert brand.seat.sheet.condition == "knocked down"
    assert "8 hits. Brand is knocked down." in fight.seen(table.player)["log"][0]["words"]


@pytest.mark.parametrize("way", SHOTS)
def test_a_shot_lands_spends_one_arrow_and_uses_the_action_by_any_way(table, way):
    kit = [ready("Longbow") | {"id": "bow", "hands": 2}, "Arrows"]
    hero = Sheet(table.player, table.add(table.player, approved=True, talents=["Bow"], equipment=kit))
    fight = Fight(table)

    SHOTS[way](fight, hero)

    assert (fight["Ogre"]["current_st"], fight["Brand"]["acted"], fight.seen()["next"]) == (
        34,
        True,
        fight["Ogre"]["id"],
    )
    assert (hero.seat.item("Arrows (20)").used, hero.seat.character.rolls.count()) == (1, 1)
    assert "XP earned" in table.gm.open(fight.page)
    again = hero.send("roll", what="attack:bow:missile")
    assert (again.status_code, hero.seat.item("Arrows (20)").used) == (409, 1)
