import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from charmanager.characters.models import Roll
from charmanager.magic_items.loading import built_in_id
from tests.magic_items.hoard import design, give, id_of, reveal, stashed

CURSED_RING = {"how": "disguised", "passes_for": built_in_id("increase-dx"), "don": True, "level": 3}


def hand_out(table, item, to, /, **fields):
    return table.gm.send(f"{table.url}items/{id_of(item)}/", **{"to": to, "how": "openly"} | fields)


def all_that_the_player_can_read(table, hero):
    pages = ["", "build/?tab=gear", "play/", "history/", f"history/{hero.character.revision}/"]
    urls = [hero.url + page for page in pages] + [hero.share(), table.share(), table.screen, table.review(hero)]
    urls += [f"{table.url}items/", f"{table.url}items/of/{hero.id}/"]
    routes = [hero.url, f"{table.url}party/", "/magic-items/?search=doom"]
    answers = [table.player.client.get(url) for url in urls] + [table.player.api.get(f"/api/v1{url}") for url in routes]
    assert {each.status_code for each in answers} == {200}
    return "".join(each.text for each in answers) + str(list(hero.character.revisions.values()))


def test_a_gift_changes_the_sheet_once_and_needs_no_review(table, brand):
    for _ in range(2):
        hand_out(table, "increase-st", brand.id, level="2", don="on", key="one")
    assert (brand.sheet.st.total, brand.history[1:]) == (14, ["Was given Ring of ST +2"])
    assert brand.character.review_state == "approved"
    assert "+2 ST" in brand.open().by_id("magic").text


def test_a_weapons_points_are_shared_between_dx_and_damage(table, brand):
    page = hand_out(table, "weapon-enchantment-3", brand.id, base="dagger", to_dx="1", called="Sting")
    assert "Gave Sting (+1 DX, +2 damage) to Brand." in page


@pytest.mark.parametrize(("fits", "adj_dx"), [("on", 10), ("", 9)])
def test_fine_armour_fits_only_if_the_gm_says_so(table, brand, fits, adj_dx):
    hand_out(table, "armour-or-shield-enchantment-1", brand.id, base="fine-chainmail", don="on", fits=fits)
    assert brand.sheet.adj_dx.total == adj_dx


@pytest.mark.parametrize("fields", [{"quantity": "0"}, {"level": "6"}, {"base": "ray-gun"}, {"to": "x"}, {"how": ""}])
def test_bad_input_gives_nothing(table, brand, fields):
    assert (hand_out(table, "increase-st", brand.id, **fields).status, len(brand.history)) == (422, 1)


@pytest.mark.parametrize("how", ["unidentified", "disguised"])
def test_nothing_that_the_player_can_read_tells_the_secret(table, brand, how):
    doom = design(table, name="Doombringer", summary="It whispers.", enchantments=[{"id": "clumsiness"}])
    give(table, doom, brand, how=how, don=True)
    give(table, doom, how=how)
    secret = f"Doombringer|whispers|Clumsiness|Cursed item|\\+2 damage|{doom.pk}"
    assert not re.search(secret, all_that_the_player_can_read(table, brand))
    assert "Broadsword is Doombringer" in table.gm.open(f"{table.url}items/")
    reveal(table)
    assert "Doombringer" in brand.open()


def test_a_disguised_item_is_the_very_likeness_of_an_honest_one(table, brand):
    give(table, "increase-dx", brand)
    give(table, "clumsiness", brand, **CURSED_RING | {"don": False})
    honest, cursed = brand.figure.possessions[-2:]
    assert cursed.but(key=honest.key) == honest
    assert brand.history[-1] == brand.history[-2]


def test_what_passes_for_a_plain_sword_is_not_filed_under_magic(table, brand):
    give(table, "curse", brand, base="broadsword", how="disguised")
    assert not brand.open().root.all(id="magic")


def test_a_ring_cannot_pass_for_a_potion(table, brand):
    page = hand_out(table, "curse", brand.id, how="disguised", passes_for=built_in_id("healing-potion"))
    assert "not used in the same way" in page
    assert not table.campaign.item_secrets.exists()


def test_a_gm_sees_and_rolls_against_the_true_numbers(table, brand):
    give(table, "confusion", brand, **CURSED_RING)
    table.gm.send(f"{table.url}secret-roll/", test="iq:", dice="3")
    assert "against 5" in Roll.objects.get().account
    assert "ST 12, DX 12, IQ 5" in table.gm.open(table.screen)
    assert "ST 12, DX 13, IQ 8" in table.player.open(table.screen)


def test_an_unidentified_potion_does_what_it_is(table, brand):
    give(table, "healing-potion", brand, how="unidentified")
    brand.press("wounds:2")
    assert brand.press(f"drink:{brand.item('Potion').key}").toast == "Drank Potion; healed 1 hit"


def test_a_reveal_reaches_every_piece_wherever_it_has_got_to(table):
    mule = {"id": "mule", "name": "Mule", "type": "creature", "st": 20, "dx": 10, "iq": 5}
    hero, fellow = table.add(table.player, companions=[mule]), table.add(table.fellow)
    give(table, "healing-potion", hero, how="unidentified", quantity=3)
    key = hero.item("Potion").key
    for to in (fellow.id, "stash"):
        table.player.send(f"{table.url}items/of/{hero.id}/", to=to, things=key, **{f"count-{key}": "1"})
    hero.fill("load-companion:mule", give=key)
    reveal(table)
    pieces = [hero.figure.companions[0].possessions[-1], fellow.figure.possessions[-1], *stashed(table)]
    assert [(ref.name, ref.quantity) for ref in pieces] == [("Healing Potion", 1)] * 3
    assert not table.campaign.item_secrets.exists()


def test_a_secret_outlasts_the_players_put(table, brand):
    give(table, "clumsiness", brand, **CURSED_RING)
    table.player.put(brand, name="Brandon")
    reveal(table)
    assert brand.sheet.adj_dx.total == 7


def test_the_pages_ask_no_more_of_the_database_as_the_hoard_grows(table, brand):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for url in (f"{table.url}items/", f"{table.url}items/of/{brand.id}/", table.screen):
                table.gm.open(url)
        return len(made)

    counts = []
    for _ in range(3):
        give(table, "curse", table.add(table.fellow), how="disguised")
        give(table, design(table), how="unidentified")
        counts.append(queries())
    assert counts[1] == counts[2]
