"""Undo gives what would hold had the event never happened, or says what stands in the way."""

from random import Random

import pytest

from rules.changes.experience import growth_price
from tests.game.conftest import OGRE, Fight

LEGACY = ["legacy"]


def raise_(sheet, which="st"):
    return sheet.do("attribute", which=which, by=1)


def test_undoing_a_purchase_that_was_restored_away_makes_no_xp(alone):
    hero = alone()
    hero.do("xp", amount=125)
    raised = raise_(hero)
    hero.do("restore", revision=1)

    hero.undo(raised)

    assert (hero.seat.figure.build.st, hero.seat.state.xp) == (12, 125)


def test_later_points_are_repriced(alone):
    hero = alone(packs=LEGACY, xp=1300)
    first, *_ = (raise_(hero) for _ in range(5))
    assert hero.seat.state.xp == 0

    hero.undo(first)

    assert (hero.seat.figure.build.st, hero.seat.state.xp) == (16, 600)


def test_money_gained_after_finishing_is_never_lost(alone):
    hero = alone(starting=True)
    finished = hero.do("finish")
    hero.do("money", amount=500)
    purse = hero.seat.state.money

    refusal = hero.try_undo(finished)

    assert (refusal.status_code, "“Gained $500” came later" in refusal.json()["detail"]) == (409, True)
    assert hero.seat.state.money == purse


def test_a_restored_build_drops_no_starting_points(alone):
    hero = alone(starting=True, st=10)
    raise_(hero), raise_(hero), hero.do("finish")

    assert "starting points unspent" in hero.send("restore", revision=1).json()["detail"]


def test_wounds_that_were_healed_are_not_healed_twice(table, brand):
    taken = brand.do("wounds", amount=4)
    brand.do("wounds", amount=-4), brand.do("wounds", amount=3)
    brand.undo(taken)
    assert brand.seat.state.wounds == 3

    brand.do("wounds", amount=-3)
    table.award(brand.seat, **{f"wounds-{brand.seat.id}": "4"})
    brand.do("wounds", amount=-4), brand.do("wounds", amount=3)
    table.gm.send(table.awards, f"undo:{table.campaign.awards.get().pk}")
    assert (table.campaign.awards.get().undone, brand.seat.state.wounds) == (True, 3)


def test_an_undone_roll_is_marked_and_shaken_returns(alone):
    hero = alone()
    hero.do("wounds", amount=5)
    rolled = hero.do("roll", what="attack:sword:one-handed", total=10)
    assert hero.seat.sheet.condition == "well"

    hero.undo(rolled)

    assert hero.seat.sheet.condition == "shaken"
    assert [each["undone"] for each in hero.api.get(f"{hero.url}rolls/").json()["results"]] == [True]
    assert [each["undone"] for each in hero.api.get(f"{hero.url}events/").json()["results"]] == [
        False,
        True,
        False,
        False,
    ]


def test_the_refusal_names_what_stands_in_the_way(alone):
    hero = alone()
    earned = hero.do("xp", amount=125)
    raised = raise_(hero)

    assert hero.try_undo(earned).json()["detail"].startswith("“Raised ST to 13 for 125 XP” came later, and stands in")
    hero.undo(raised), hero.undo(earned)
    assert hero.try_undo(earned).json() == {"detail": "That has been undone already."}


def test_an_undo_can_be_undone(alone):
    hero = alone()
    taken = hero.do("wounds", amount=4)
    undone = hero.undo(taken)
    hero.do("wounds", amount=-1)

    hero.undo(undone)
    assert hero.seat.state.wounds == 3
    hero.undo(taken)
    assert hero.seat.state.wounds == 0


def test_a_blow_that_only_hit_because_of_the_undone_step_stands_in_its_way(table, brand):
    fight = Fight(table)
    felled = fight.do("hits", who=brand.key, amount=8)
    blow = fight.do("attack", who=fight["Ogre"]["id"], target=brand.key, total=8)

    assert "would have told another story" in fight.undo(felled).json()["detail"]
    assert [fight.undo(each).status_code for each in (blow, felled)] == [200, 200]
    assert (fight["Brand"]["posture"], brand.seat.state.wounds) == ("standing", 0)


def any_command(dice):
    return dice.choice(
        [
            ("xp", {"amount": dice.choice([100, 300, 700])}),
            ("attribute", {"which": dice.choice(["st", "dx", "iq"]), "by": 1}),
            ("learn-talent", {"id": dice.choice(["bow", "knife", "running"])}),
            ("money", {"amount": dice.choice([-60, 40, 200])}),
            ("buy", {"id": dice.choice(["dagger", "cloth", "torch"])}),
            ("wounds", {"amount": dice.randint(1, 4)}),
            ("wounds", {"amount": -dice.randint(1, 5)}),
            ("next-turn", {}),
        ]
    )


def holdings(sheet):
    figure = sheet.seat.figure
    return figure.build, figure.state, [(ref.id, ref.quantity) for ref in figure.possessions]


@pytest.mark.parametrize("seed", range(8))
def test_random_commands_restores_and_undos_match_a_replay_without_the_undone(alone, seed):
    dice, packs = Random(seed), (LEGACY, ["classic", "7hexdragon"])[seed % 2]
    hero, twin = alone(packs=packs, money=100), alone(packs=packs, money=100)
    start, standing, undos = hero.seat.figure, {}, 0
    for _ in range(45):
        if standing and dice.random() < 0.3:
            if hero.try_undo(event := dice.choice(list(standing))).status_code == 200:
                del standing[event]
                undos += 1
            continue
        do, fields = ("restore", {"revision": 1}) if dice.random() < 0.08 else any_command(dice)
        if (response := hero.send(do, **fields)).status_code == 200:
            standing[response.json()["event"]] = do, fields

    for do, fields in standing.values():
        twin.do(do, **fields)

    assert undos > 0
    assert holdings(hero) == holdings(twin)
    earned = sum(fields["amount"] for do, fields in standing.values() if do == "xp")
    assert earned == hero.seat.state.xp + growth_price(start, hero.seat.figure, hero.seat.character.ruleset)


@pytest.mark.parametrize("seed", range(3))
def test_undoing_a_whole_fight_in_any_order_that_is_allowed_leaves_it_as_it_began(table, brand, seed):
    dice, fight = Random(seed), Fight(table, OGRE, OGRE | {"name": "Troll"})
    began, figure = fight.seen()["combatants"], brand.seat.figure
    ids, events = [each["id"] for each in began], []
    for _ in range(14):
        who, target = dice.sample(ids, 2)
        do, fields = dice.choice(
            [
                ("attack", {"who": who, "target": target, "total": dice.randint(5, 17)}),
                ("hits", {"who": who, "amount": dice.choice([-2, 1, 3])}),
                ("guard", {"who": who, "guard": "defending"}),
                ("next-turn", {}),
            ]
        )
        if (response := fight.send(do, **fields)).status_code == 200:
            events.append(response.json()["event"])

    while events:
        tried = [dice.choice(events), events[-1]]
        events.remove(next(each for each in tried if fight.undo(each).status_code == 200))

    assert (fight.seen()["combatants"], fight.seen()["turn"], brand.seat.figure) == (began, 1, figure)
