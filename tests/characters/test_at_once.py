"""Real threads, each with its own connection, as when several devices act together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from charmanager.characters.models import Character, Roll
from charmanager.characters.texts import fingerprint
from tests.characters.seat import BRAND, Seat, start

pytestmark = pytest.mark.django_db(transaction=True)

DEVICES = 6


def at_once(seat, act):
    """`act(device, number)` on each of several devices, all signed in as this seat's player."""
    ready = Barrier(DEVICES)

    def run(number):
        client = Client()
        client.cookies.update(seat.client.cookies)
        ready.wait()
        try:
            return act(Seat(client, seat.id, seat.view), number)
        finally:
            connection.close()

    with ThreadPoolExecutor(DEVICES) as pool:
        return list(pool.map(run, range(DEVICES)))


def test_changes_made_at_once_all_count(brand):
    at_once(brand, lambda device, _: [device.press(command) for command in ("wounds:1", "money:10")])

    assert (brand.state.wounds, brand.state.money, brand.state.recent_hits) == (6, 60, 6)
    assert sorted(brand.character.revisions.values_list("number", flat=True)) == list(range(1, 14))


def test_one_key_sent_at_once_counts_once(ysolde):
    answers = at_once(ysolde, lambda device, _: device.press("wounds:1", key="k").toast)
    rolls = at_once(ysolde, lambda device, _: device.press("roll:spell:stone-flesh", key="k", total="9").status)
    made = at_once(ysolde, lambda device, _: start(device.client, key="k").id)

    assert (answers, rolls, len(set(made))) == (["Took 1 hit"] * DEVICES, [200] * DEVICES, 1)
    assert (ysolde.state.wounds, ysolde.state.fatigue, Roll.objects.count(), Character.objects.count()) == (1, 2, 1, 2)


def test_xp_is_spent_once_and_refunded_once(seat):
    hero = seat(xp=125)

    for command in ("attribute:st:1", "undo@2"):
        statuses = at_once(hero, lambda device, _, command=command: device.press(command).status)
        assert sorted(statuses) == [200] + [422] * 5

    assert (hero.figure.build.st, hero.state.xp) == (12, 125)


def test_of_notes_written_at_once_one_is_saved_and_the_rest_are_told(brand):
    statuses = at_once(brand, lambda device, number: device.write(notes=f"From {number}", seen=fingerprint("")).status)

    assert sorted(statuses) == [200] + [422] * 5
    assert brand.character.notes == f"From {statuses.index(200)}"


def test_of_puts_from_one_revision_one_wins(brand, alice_api):
    def put(device, number):
        body = {"revision": 1, "figure": BRAND | {"xp": number}}
        return device.client.put(f"/api/v1{brand.url}", body, "application/json", **alice_api._credentials).status_code

    assert sorted(at_once(brand, put)) == [200] + [409] * 5
