"""Deleting an account."""

import pytest
from django.core.management import call_command

from charmanager.accounts.models import User
from charmanager.campaigns.models import Campaign, Writing
from charmanager.characters.models import Character
from charmanager.party.models import Award
from tests.bestiary.keeper import keep
from tests.campaigns.cast import HOUSE_RULES, Person
from tests.characters.seat import make_character
from tests.encounters.tracker import Tracker

URL = "/accounts/delete/"
PASSWORD = "a long goodbye"


def with_password(person):
    person.user.set_password(PASSWORD)
    person.user.save()
    person.client.force_login(person.user)
    return person


def depart(person, **choices):
    assert "Your account has been deleted" in with_password(person).send(URL, password=PASSWORD, **choices)


def head_of(table):
    return table.campaign.seats.get(role="gm").user


def test_it_takes_the_password(table):
    page = with_password(table.player).send(URL, password="a guess")

    assert (page.errors, "goes on without you" in page) == (["That is not your password. Nothing was deleted."], True)
    assert User.objects.filter(username="pia").exists()


def test_a_players_character_stays_in_the_party_without_their_notes_or_name(table, brand):
    brand.write(notes="I am the traitor", keep_both="yes")
    link, outsider, api = brand.share(), make_character(table.player.user), table.player.api
    table.player.send(f"{table.url}write/", title="Day one")

    depart(table.player, leave_characters="on")

    kept = brand.character
    assert (kept.owner, kept.notes, kept.review_state) == (table.gm.user, "", "approved")
    assert not Character.objects.filter(pk=outsider.pk).exists()
    assert (table.nobody.open(link).status, api.get("/api/v1/characters/").status_code) == (404, 401)
    for page in (table.gm.open(table.url), table.gm.open(f"{brand.url}history/")):
        assert ("A former player" in page, "pia" in page) == (True, False)


@pytest.mark.parametrize("choices", [{}, {"leave_characters": "on"}])
def test_the_campaigns_awards_and_fights_go_on_either_way(table, brand, choices):
    other = table.add(table.fellow, approved=True, name="Finn")
    table.award(brand, other, xp="50")
    (tracker := Tracker(table).start()).attack("Finn", "Brand", total=9, damage=9)

    depart(table.player, **choices)

    assert table.campaign.characters.count() == 1 + bool(choices)
    assert "Undone" in table.gm.send(table.awards, f"undo:{Award.objects.get().pk}")
    assert (tracker.undo().status, tracker.press("next-turn:1").status, other.state.xp) == (200, 200, 0)


@pytest.mark.parametrize("seated", [("guest", "player", "co_gm"), ("guest", "fellow"), ("guest",)])
def test_a_gms_campaign_passes_to_a_co_gm_or_else_an_account_or_else_a_guest(table, seated):
    heir = [getattr(table, each) for each in seated][-1]
    table.set_rules(HOUSE_RULES)
    hireling = table.add(table.gm)
    assert f"goes on with {heir.user.display_name} as its GM" in table.gm.open(URL)

    depart(table.gm, leave_characters="on")

    assert (head_of(table), hireling.character.owner) == (heir.user, heir.user)
    assert "Knife Juggling" in heir.open(f"{table.url}rules/")


def test_a_guest_who_was_left_a_campaign_keeps_it_on_signing_in_to_another_seat(table):
    guest = table.guest
    depart(table.gm)
    (account := with_password(Person("gus"))).enter(table.invitation, "Gus")

    guest.send("/accounts/login/", login="gus", password=PASSWORD)

    assert head_of(table) == account.user


def test_a_campaign_with_nobody_left_is_deleted(table):
    table.add(table.gm)
    keep(table)
    Tracker(table)

    depart(table.gm, leave_characters="on")

    assert (Campaign.objects.count(), Character.objects.count()) == (0, 0)


def test_but_the_history_of_one_who_left_earlier_still_opens(table, brand):
    table.set_rules(HOUSE_RULES)
    brand.press("wounds:1")
    invitation = table.invitation
    table.player.send(table.people, f"end:{table.seat_id(table.player)}")

    call_command("delete_account", "GWEN")

    assert table.player.open(f"{brand.url}history/2/").status == 200
    assert (Writing.objects.count(), table.player.open(invitation).status) == (0, 404)
