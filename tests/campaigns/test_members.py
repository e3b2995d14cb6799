from datetime import timedelta

import pytest
from django.utils import timezone

from charmanager.accounts.guests import clear_expired_guests
from charmanager.accounts.models import User
from charmanager.campaigns import members
from tests.accounts.calendar import open_for


def roles(table):
    return dict(table.campaign.seats.values_list("name", "role"))


def test_a_guest_joins_with_a_name_alone_and_only_once(table):
    assert "gwen invites you" in table.nobody.open(table.invitation)
    assert User.objects.count() == 1

    for name in ("Nia", "Nia again"):
        assert "Add a character" in table.nobody.enter(table.invitation, name)

    assert roles(table) == {"gwen": "gm", "Nia": "player"}


def test_a_blank_name_makes_no_guest(table):
    assert (table.nobody.enter(table.invitation, " ").status, User.objects.count()) == (422, 1)


def test_a_renewed_invitation_ends_the_old_one_and_keeps_those_who_joined(table):
    old, guest = table.invitation, table.guest

    table.co_gm.send(table.people, "renew")

    assert "no longer works" in table.stranger.open(old)
    assert (table.stranger.enter(old, "Sam").status, guest.open(table.screen).status) == (404, 200)
    assert table.stranger.enter(table.invitation, "Sam").status == 200


def test_a_player_is_never_shown_a_link(table):
    table.share()
    claim = table.offer(f"offer-seat:{table.seat_id(table.fellow)}")

    html = table.player.open(table.people).html

    assert not [each for each in (table.invitation, table.campaign.party_token, claim) if each in html]


def test_a_full_table_says_so(table, monkeypatch):
    monkeypatch.setattr(members, "MAX_SEATS", 1)

    assert "this one is full" in table.stranger.enter(table.invitation, "Sam")


def test_a_guest_who_signs_up_keeps_seat_characters_and_entries(table, password):
    hero = table.add(table.guest, approved=True)
    table.guest.send(f"{table.url}write/", title="Day one")

    table.guest.send("/accounts/signup/", username="gus", password1=password, password2=password)

    gus = User.objects.get(username="gus")
    assert (gus.seats.get().name, hero.character.owner, hero.character.review) == ("Gus", gus, "approved")
    assert (table.campaign.writings.get(title="Day one").author, hero.press("wounds:1").status) == (gus, 200)


def test_a_guest_who_signs_in_to_a_seated_account_ends_with_one_seat(table, password):
    hero = table.add(table.guest)
    table.co_gm.user.set_password(password)
    table.co_gm.user.save()

    table.guest.send("/accounts/login/", login="colm", password=password)

    assert (roles(table), hero.character.owner) == ({"gwen": "gm", "colm": "co-gm"}, table.co_gm.user)
    assert "Played by colm" in table.gm.open(table.review(hero))


def test_a_guest_expires_only_after_leaving(table):
    table.add(table.guest)
    User.objects.update(last_seen=timezone.localdate() - timedelta(days=400))
    open_for(100)
    assert clear_expired_guests() == 0

    table.gm.send(table.people, f"end:{table.seat_id(table.guest)}")

    assert clear_expired_guests() == 1


def test_the_gm_appoints_a_co_gm_and_hands_the_campaign_over(table):
    pia, gwen = table.seat_id(table.player), table.seat_id(table.gm)
    assert "must hand the campaign over" in table.gm.send(table.people, f"end:{gwen}")

    assert "pia is now a Co-GM" in table.gm.send(table.people, f"role:{pia}:co-gm")
    table.gm.send(table.people, f"role:{pia}:gm")
    assert roles(table) == {"gwen": "co-gm", "pia": "gm"}

    assert "gwen has left The Barrow" in table.gm.send(table.people, f"end:{gwen}")
    assert table.gm.open(table.screen).status == 404


@pytest.mark.parametrize(
    ("who", "command", "whom"),
    [
        ("co_gm", "role:{}:gm", "co_gm"),
        ("co_gm", "role:{}:player", "gm"),
        ("co_gm", "end:{}", "gm"),
        ("gm", "role:{}:player", "gm"),
        ("gm", "role:{}:co-gm", "guest"),
        ("player", "role:{}:gm", "player"),
        ("player", "end:{}", "fellow"),
        ("player", "end:{}", "co_gm"),
    ],
)
def test_no_seat_changes_out_of_turn(table, who, command, whom):
    person, seat_id = getattr(table, who), table.seat_id(getattr(table, whom))
    before = roles(table)

    page = person.send(table.people, command.format(seat_id))

    assert page.status == 403 or page.root.one(css="error").text
    assert roles(table) == before


def test_an_invitation_outlives_the_gms_account(table):
    table.gm.user.delete()

    assert "The GM invites you" in table.nobody.open(table.invitation)


def test_a_gm_renames_the_campaign(table):
    assert table.gm.send(table.settings, name="").status == 422
    assert table.co_gm.send(table.settings, name="Cidri").root.one("h1").text == "Cidri"
