"""Real threads, each with its own connection. A deadlock would show as an error in one of them."""

from functools import partial

import pytest

from charmanager.characters.models import Roll
from charmanager.party.departure import delete_account
from tests.encounters.tracker import Tracker
from tests.magic_items.hoard import give, stashed
from tests.party.test_at_once import ROUNDS, at_once

pytestmark = pytest.mark.django_db(transaction=True)


def hand_over(table, person, giver, to, key, count=1):
    return person.send(f"{table.url}items/of/{giver.id}/", to=to, things=key, **{f"count-{key}": count})


def count_of(name, *refs):
    return sum(ref.quantity for ref in refs if ref.name == name)


def test_two_who_swap_gear_during_a_fight_lose_and_gain_nothing(table):
    one = table.add(table.player, equipment=[{"id": "torches", "name": "Torch", "quantity": 9}])
    other = table.add(table.fellow, equipment=[{"id": "daggers", "name": "Dagger", "quantity": 9}])
    tracker = Tracker(table).start()

    at_once(
        lambda: [hand_over(table, table.player, one, other.id, "torches") for _ in range(ROUNDS)],
        lambda: [hand_over(table, table.fellow, other, one.id, "daggers") for _ in range(ROUNDS)],
        lambda: [tracker.press(f"hits:{one.id.hex}:1") for _ in range(ROUNDS)],
    )

    kits = [[count_of(name, *each.figure.possessions) for name in ("Torch", "Dagger")] for each in (one, other)]
    assert (kits, one.state.wounds) == ([[9 - ROUNDS, ROUNDS], [ROUNDS, 9 - ROUNDS]], ROUNDS)


def test_one_thing_handed_two_ways_goes_one_way(table, brand):
    other = table.add(table.fellow, equipment=[])

    at_once(
        partial(hand_over, table, table.player, brand, other.id, "sword"),
        partial(hand_over, table, table.gm, brand, "stash", "sword"),
    )

    assert count_of("Broadsword", *brand.figure.possessions) == 0
    assert count_of("Broadsword", *other.figure.possessions, *stashed(table)) == 1


def test_of_two_who_reach_for_one_thing_in_the_stash_one_gets_it(table):
    takers = [(each, table.add(each)) for each in (table.player, table.fellow)]
    give(table, "healing-potion")
    take = f"take:{table.campaign.stash.get().pk}"

    at_once(*(partial(person.send, f"{table.url}items/", take, taker=hero.id) for person, hero in takers))

    assert sorted(count_of("Healing Potion", *hero.figure.possessions) for _, hero in takers) == [0, 1]
    assert stashed(table) == []


def test_secret_rolls_go_on_while_a_player_deletes_their_account(table, brand):
    table.add(table.fellow)

    def roll():
        return [table.gm.send(f"{table.url}secret-roll/", test="iq:", dice="3").status for _ in range(ROUNDS)]

    statuses, _ = at_once(roll, partial(delete_account, table.fellow.user, leave_characters=False))

    assert statuses == [200] * ROUNDS
    assert list(Roll.objects.values_list("character", flat=True)) == [brand.id] * ROUNDS
