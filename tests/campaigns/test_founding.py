import pytest

from charmanager.campaigns.models import Campaign
from charmanager.campaigns.rulebook import rulebook
from tests.campaigns.cast import HOUSE_RULES

NEW = "/campaigns/new/"


def found(person, **typed):
    return person.send(NEW, **person.open(NEW).root.one("form").fields | {"name": "Cidri"} | typed)


def rules_of(name):
    return rulebook(Campaign.objects.get(name=name).rules_id)


def test_a_founder_is_the_gm_and_lands_on_the_invitation(table):
    page = found(table.stranger)

    campaign = Campaign.objects.get(name="Cidri")
    assert page.by_id("invitation")["value"].endswith(f"/join/{campaign.invite_code}/")
    assert page.root.one("img", css="qr")["src"].startswith("data:image/svg")
    assert (campaign.seats.get().is_head, rules_of("Cidri").house_rules) == (True, {})


def test_the_edition_packs_points_and_money_become_its_rules(table):
    found(table.gm, edition="legacy", house_rules=["hunting"], points="35", money="$1,500")

    book = rules_of("Cidri")
    assert book.packs == ("legacy", "hunting")
    assert book.house_rules == {"options": {"extra_starting_points": 3, "starting_money": 1500}}


def test_a_form_sent_twice_founds_one_campaign(table):
    assert {found(table.stranger, key="k").status for _ in range(2)} == {200}
    assert table.stranger.user.seats.count() == 1


@pytest.mark.parametrize("typed", [{"name": " "}, {"edition": "gurps"}, {"points": "2"}, {"money": "-1"}])
def test_a_bad_field_founds_nothing(table, typed):
    page = found(table.stranger, **typed)

    assert (page.status, len(page.errors), Campaign.objects.count()) == (422, 1, 1)


def test_a_guest_is_asked_to_sign_up_first(table):
    page = table.guest.send(NEW, name="Cidri", edition="classic", points="32", money="1000")

    assert "A GM needs an account" in page
    assert Campaign.objects.count() == 1


def test_the_list_holds_only_ones_own_campaigns_and_can_be_searched(table):
    found(table.player)

    assert "Cidri" not in table.gm.open("/campaigns/")
    assert [each.text for each in table.player.open("/campaigns/", q="BARROW").root.all("h2")] == ["The Barrow"]
    assert "open the link or scan the code" in table.nobody.open("/campaigns/")


def test_a_change_of_rules_reaches_every_sheet_and_history_keeps_the_old(table):
    hero = table.add(table.player)

    table.set_rules(HOUSE_RULES, ["legacy"])

    assert hero.press("learn-talent:juggling").status == 422  # Legacy asks XP for it.
    assert (hero.figure.packs, hero.character.revisions.get().figure.packs) == (("legacy",), ("classic", "7hexdragon"))
