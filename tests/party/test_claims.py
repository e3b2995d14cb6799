from datetime import timedelta

import pytest
from django.utils import timezone

from charmanager.characters.models import Character, Roll
from charmanager.party.models import Award, Claim
from tests.campaigns.cast import Person


@pytest.fixture
def hireling(table):
    return table.add(table.gm, name="Odo", approved=True)


def test_a_gm_hands_a_character_to_a_newcomer_and_keeps_the_notes(table, hireling):
    Character.objects.update(notes="A spy")
    shared, link = hireling.share(), table.offer(f"offer-character:{hireling.id}")
    assert "Claim Odo" in table.nobody.open(link)

    assert "Odo is yours" in table.nobody.enter(link, "Nia")

    odo = hireling.character
    assert (odo.owner, odo.notes, odo.review_state) == (table.nobody.user, "", "approved")
    assert "Was handed over by gwen to NiaNia," in table.nobody.at(hireling).open("history/")
    assert ("A spy" in table.gm.open(table.url, notes=""), table.stranger.open(shared).status) == (True, 404)


def test_a_link_works_once_though_its_taker_may_send_it_twice(table, hireling):
    link = table.offer(f"offer-character:{hireling.id}")

    assert [table.player.send(link, name="Pia", key="k").status for _ in range(2)] == [200, 200]
    assert "no longer works" in table.fellow.enter(link, "Finn")
    assert hireling.character.owner == table.player.user


@pytest.mark.parametrize("end", ["expired", "cancelled", "replaced", "deleted", "withdrawn", "demoted"])
def test_a_link_dies_with_what_it_rests_on(table, hireling, end):
    link = table.offer(f"offer-character:{hireling.id}")
    match end:
        case "expired":
            Claim.objects.update(created=timezone.now() - timedelta(days=7, minutes=1))
        case "cancelled":
            table.co_gm.send(table.people, f"cancel:{link.split('/')[2]}")
        case "replaced":
            table.offer(f"offer-character:{hireling.id}")
        case "deleted":
            hireling.post("delete/")
        case "withdrawn":
            table.gm.send(table.review(hireling), "withdraw")
        case "demoted":
            table.gm.send(table.people, f"role:{table.seat_id(table.co_gm)}:gm")
            table.co_gm.send(table.people, f"role:{table.seat_id(table.gm)}:player")

    assert (table.stranger.enter(link, "Sam").status, hireling.character.owner) == (404, table.gm.user)


def test_a_gm_can_offer_neither_a_players_character_nor_a_gms_seat(table, brand):
    commands = [f"offer-character:{brand.id}", f"offer-seat:{table.seat_id(table.gm)}"]

    assert ([table.co_gm.send(table.people, each).status for each in commands], Claim.objects.count()) == ([404] * 2, 0)


def test_a_locked_out_player_gets_the_seat_and_a_copy_and_nothing_private(table):
    original = table.add(table.player, approved=True, wounds=3, diary="I am the traitor")
    table.add(table.player, name="Gone").post("delete/")
    Character.objects.update(notes="I am the traitor", description="Tall")
    original.share()
    table.player.send(f"{table.url}write/", title="Day one")
    new_phone = Person()

    assert "Your seat is yours again" in new_phone.enter(table.offer(f"offer-seat:{table.seat_id(table.player)}"), "Pi")

    copy = table.campaign.characters.get()
    assert (copy.owner, copy.figure.state.wounds, copy.description) == (new_phone.user, 3, "Tall")
    assert (copy.review_state, copy.notes, copy.share_token, copy.figure.extra) == ("approved", "", None, {})
    assert sorted(table.campaign.seats.values_list("name", flat=True)) == ["Pi", "gwen"]
    assert table.campaign.writings.get(title="Day one").author == new_phone.user
    assert (original.character.owner, original.character.campaign) == (table.player.user, None)
    assert [each.at(original).open().status for each in (table.player, new_phone, table.gm)] == [200, 404, 404]


@pytest.mark.parametrize("who", ["gm", "co_gm"])
def test_a_gm_cannot_use_the_link_to_a_players_seat(table, brand, who):
    link = table.offer(f"offer-seat:{table.seat_id(table.player)}")

    assert "This link is for the player" in getattr(table, who).enter(link, "Me")
    assert (Claim.objects.count(), brand.character.campaign) == (1, table.campaign)


def test_a_player_who_was_not_locked_out_after_all_keeps_the_original(table, brand):
    table.player.enter(table.offer(f"offer-seat:{table.seat_id(table.player)}"), "Pia")

    assert (table.campaign.characters.get(), Claim.objects.count()) == (brand.character, 0)


def test_a_player_who_had_joined_again_meanwhile_ends_with_one_seat(table, brand):
    table.guest.enter(table.offer(f"offer-seat:{table.seat_id(table.player)}"), "Gus")

    assert (table.campaign.seats.count(), table.campaign.characters.get().owner) == (2, table.guest.user)


def claim_seat(table, person, name="Pi"):
    (new_phone := Person()).enter(table.offer(f"offer-seat:{table.seat_id(person)}"), name)
    return new_phone, new_phone.at(table.campaign.characters.get(owner=new_phone.user))


def test_an_earlier_award_is_undone_on_the_copy_however_often_the_seat_is_claimed(table, brand):
    other = table.add(table.fellow, approved=True)
    table.award(brand, other, xp="50", loot="20")
    _, copy = claim_seat(table, claim_seat(table, table.player)[0])

    assert "Undone" in table.gm.send(table.awards, f"undo:{Award.objects.get().pk}")

    assert [(each.state.xp, each.state.money) for each in (copy, other, brand)] == [(300, 100), (0, 0), (350, 110)]
    assert copy.character.review_state == "approved"


def test_the_copy_keeps_the_history_and_purchases_but_no_private_fields(table):
    original = table.add(table.player, approved=True, xp=300, diary="I am the traitor")
    original.press("attribute:st:1")
    table.gm.send(f"{table.url}secret-roll/", test="iq:", dice=3)
    Roll.objects.update(secret=False)
    past = original.history

    _, copy = claim_seat(table, table.player)

    assert copy.history[:-1] == original.history[:-1] == past
    assert f"need no approval.{past[-1]}" in table.gm.open(table.review(copy)).root.one("main").text.replace(". ", ".")
    assert "traitor" not in str(list(copy.character.revisions.values_list("document")))
    assert [each.character.rolls.count() for each in (copy, original)] == [1, 1]
    assert Roll.objects.get(campaign=table.campaign).character == copy.character


def test_a_displaced_player_is_told_until_they_sit_down_again(table, brand):
    claim_seat(table, table.player)
    told = "Your seat in The Barrow was claimed by “Pi”"

    pages = [table.player.open(url) for url in (table.screen, table.awards, "/campaigns/")]
    assert [(page.status, told in page) for page in pages] == [(404, True), (404, True), (200, True)]
    assert told in table.player.api.get(f"/api/v1{table.url}").json()["detail"]
    assert brand.history[-1] == "Left the campaign The Barrow when Pi claimed its player’s seat"
    assert "Barrow" not in table.stranger.open(table.screen)

    table.player.enter(table.invitation, "Pia")
    assert told not in table.player.open("/campaigns/")


def test_so_is_one_who_was_removed_and_a_stranger_learns_nothing(table):
    table.gm.send(table.people, f"end:{table.seat_id(table.player)}")

    assert "gwen removed you from The Barrow" in table.player.open(table.screen)
    assert table.stranger.api.get(f"/api/v1{table.url}").json()["detail"].startswith("There is nothing at this")
