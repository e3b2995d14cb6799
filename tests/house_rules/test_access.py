"""GMs write, players read, and strangers learn nothing."""

import pytest

from tests.house_rules.desk import Desk

READ = ["", "versions/", "export/"]
FORMS = ["new/talents/", "change/talents/sword/", "options/memory/", "packs/", "import/"]


def _answers(client, gm):
    gets = [client.get(gm.url + path).status_code for path in (*READ, "find/", *FORMS)]
    save = {"do": "save", "previewed": gm.campaign.rules_id, "undo": 2, "action": "hide", "fixed_memory": 9}
    return gets, {client.post(gm.url + path, save).status_code for path in (*FORMS, "versions/")}


def test_a_co_gm_writes(gm, co_gm):
    co_gm.add_talent("Juggling")

    gets, posts = _answers(co_gm.client, gm)
    assert (set(gets), posts) == ({200}, {200, 302, 422})


def test_a_player_reads_and_cannot_write(gm, player):
    gm.add_talent("Juggling")

    assert _answers(player.client, gm) == ([200] * 3 + [403] * 6, {403})
    assert gm.campaign.versions.count() == 2


def test_a_stranger_finds_nothing(gm, bob_client):
    gm.add_talent("Juggling")

    assert _answers(bob_client, gm) == ([404] * 9, {404})


@pytest.mark.parametrize("path", ["", "versions/"])
def test_a_player_is_offered_no_way_to_edit(gm, player, path):
    gm.add_talent("Juggling")
    page = player.open(path)

    assert "Juggling" in page.text
    assert [each["popovertarget"] for each in page.main.all("button")] in ([], ["more-pages"])
    assert all(player.client.get(link["href"]).status_code == 200 for link in page.main.all("a"))


def test_a_player_reads_a_rule_in_full_and_finds_the_reference(gm, player):
    gm.open("new/rules/").type(name="Cocked dice", points=f"Roll again.\n{'Always. ' * 200}").save()
    page = player.open()

    assert f"Roll again.{'Always. ' * 200}".strip() in page.text
    assert f'href="/rules/?packs={gm.campaign.rules_id}"' in page.html


def test_a_form_cannot_be_drawn_from_another_campaigns_rules(gm, bob, bob_client):
    gm.add_talent("Secret")
    theirs = Desk.founded(bob, bob_client)

    assert bob_client.get(f"{theirs.url}change/talents/our-secret/?opened={gm.campaign.rules_id}").status_code == 404
