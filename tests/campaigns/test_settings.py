"""A campaign's settings, archiving it, and the names of those who sit at it."""

from charmanager.campaigns.models import Campaign
from tests.campaigns.test_founding import found


def settings_form(person, table):
    return person.open(table.settings).root.one("main").all("form")[0].fields


def test_review_is_on_until_a_gm_turns_it_off(table):
    fields = settings_form(table.gm, table)
    assert fields.pop("reviews_characters")

    table.gm.send(table.settings, **fields)

    assert (table.campaign.name, table.campaign.reviews_characters) == ("The Barrow", False)


def test_a_form_opened_earlier_does_not_put_back_what_another_gm_changed(table):
    earlier = settings_form(table.co_gm, table)
    table.gm.api.patch(f"/api/v1{table.url}", {"reviews_characters": False})

    table.co_gm.send(table.settings, **earlier | {"name": "Cidri"})

    assert (table.campaign.name, table.campaign.reviews_characters) == ("Cidri", False)


def test_an_archived_campaign_is_listed_apart_and_takes_nobody_new_until_it_is_brought_back(table):
    brand = table.add(table.player)

    table.gm.send(table.settings, "archive")

    assert [each.text for each in table.player.open("/campaigns/").root.all("h2")] == ["Archived", "The Barrow"]
    assert "This campaign is archived" in table.player.open(table.screen)
    assert brand.open().status == 200
    assert "takes no new players" in table.nobody.enter(table.invitation, "Nia")
    joining = table.stranger.api.post("/api/v1/campaigns/join/", {"invite_code": table.campaign.invite_code})
    assert (joining.status_code, table.campaign.seats.count()) == (409, 2)

    table.gm.send(table.settings, "unarchive")

    assert table.nobody.enter(table.invitation, "Nia").status == 200
    assert "Archived" not in table.player.open("/campaigns/")


def test_a_founder_is_asked_for_a_name_and_offered_it_the_next_time(table):
    found(table.stranger, gm_name="Samira")

    assert Campaign.objects.get(name="Cidri").seats.get().name == "Samira"
    assert table.stranger.open(table.invitation).root.one("form").fields["name"] == "Samira"


def test_a_player_renames_their_own_seat_and_their_entries_follow(table):
    table.guest.send(f"{table.url}write/", title="Day one")

    table.guest.send(table.people, name="Gustav")

    assert sorted(table.campaign.seats.values_list("name", flat=True)) == ["Gustav", "gwen"]
    assert table.gm.open(table.url).root.one("article").one(css="hint").text.startswith("Gustav,")


def test_the_api_changes_settings_and_a_name_together_and_once(table):
    url, key = f"/api/v1{table.url}", {"Idempotency-Key": "k"}
    changes = {"name": "Cidri", "archived": True, "reviews_characters": False, "your_name": "Gwen"}

    assert table.gm.api.patch(url, changes, headers=key).json().items() >= changes.items()

    table.gm.api.patch(url, {"archived": False})
    assert table.gm.api.patch(url, changes, headers=key).json()["archived"] is False
    assert table.gm.api.patch(url, {"your_name": "G\0"}).status_code == 400
