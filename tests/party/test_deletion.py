"""Deleting a campaign."""

import pytest

from charmanager.campaigns.models import Campaign, Seat, Writing
from charmanager.characters.models import Character, ItemSecret, Roll
from charmanager.encounters.models import Encounter
from charmanager.party.departure import delete_account
from tests.campaigns.cast import HOUSE_RULES
from tests.downtime.calendar import Sickroom
from tests.encounters.tracker import Tracker
from tests.magic_items.hoard import design, give


def delete(table, name="The Barrow", **more):
    return table.gm.send(f"{table.url}delete/", name=name, **more)


def test_it_offers_the_download_and_asks_for_the_name(table):
    page = delete(table, "Yes")

    assert page.errors == ["That is not the campaign’s name. Nothing was deleted."]
    assert (len(page.root.all("a", href=f"{table.url}export/")), table.campaign.seats.count()) == (1, 1)


def test_a_campaign_that_nobody_joined_leaves_nothing_even_if_the_form_is_sent_twice(table):
    assert [delete(table, "the  barrow", key="k").status for _ in range(2)] == [200, 200]
    assert Campaign.objects.count() == 0


def test_players_keep_their_characters_whole_and_are_told(table):
    table.set_rules(HOUSE_RULES)
    juggler = table.add(table.guest, approved=True, talents=["Knife Juggling"], xp=50)
    (binned := table.add(table.guest, name="Gone")).post("delete/")
    Character.objects.update(notes="Mine")
    juggler.press("wounds:1")
    figure, past = juggler.figure, juggler.history

    delete(table)

    assert (juggler.figure, juggler.character.notes, juggler.character.campaign) == (figure, "Mine", None)
    assert juggler.history == [*past, "Left the campaign The Barrow when it was deleted"]
    assert [table.guest.open(f"{juggler.url}{page}").status for page in ("play/", "history/2/")] == [200, 200]
    assert binned.figure.house_rules == HOUSE_RULES
    assert "gwen deleted the campaign The Barrow" in table.guest.open(table.screen)


@pytest.mark.parametrize("how", ["deleted", "deleted after the player left", "ended with the GM's account"])
def test_a_secret_item_becomes_what_it_really_is(table, brand, how):
    give(table, design(table), brand, how="unidentified")
    if how != "deleted":
        table.player.send(table.people, f"end:{table.seat_id(table.player)}")

    if how.startswith("deleted"):
        delete(table)
    else:
        delete_account(table.gm.user, leave_characters=False)

    assert (brand.figure.possessions[-1].enchantment.damage, ItemSecret.objects.count()) == (2, 0)


def test_everything_else_is_erased_and_every_link_dies(table, brand):
    links = [table.invitation, table.share(), table.offer(f"offer-seat:{table.seat_id(table.player)}"), table.url]
    table.award(brand, xp="5")
    Sickroom(table).infect(brand)
    table.gm.send(f"{table.url}secret-roll/", test="iq:", dice=3)
    Tracker(table).start()

    delete(table)

    assert [table.gm.open(link).status for link in links] == [404] * 4
    assert [each.objects.count() for each in (Seat, Writing, Encounter, Roll)] == [0] * 4


@pytest.mark.parametrize(("name", "statuses"), [("The Barrow", [204, 204]), ("Another", [409, 409])])
def test_the_api_asks_for_the_name_too(table, name, statuses):
    url, key = f"/api/v1{table.url}delete/", {"Idempotency-Key": "k"}

    assert [table.gm.api.post(url, {"name": name}, headers=key).status_code for _ in range(2)] == statuses
