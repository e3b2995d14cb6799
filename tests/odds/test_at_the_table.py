"""Odds in a campaign: the GM's switch, the GM's secrets, the grid and the preview of a rule."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.bestiary.keeper import keep
from tests.characters.seat import YSOLDE, Page
from tests.encounters.tracker import Tracker
from tests.house_rules.desk import Desk
from tests.magic_items.hoard import design, give
from tests.odds.reading import bay, cells, chance, offered

RAT = {"view": "blows", "foe": "creature:rat"}


@pytest.fixture
def hero(table):
    return table.add(table.player, approved=True, xp=1000)


@pytest.fixture
def desk(table):
    return Desk(table.gm.client, table.id)


def test_a_gm_switches_odds_off_for_players_alone(table, hero, desk):
    assert "Odds" in hero.open("build/").root.one("nav", css="tabs").text
    desk.open("options/odds/").type(odds_for_players=False).save()

    builder = hero.open("build/", tab="odds")
    assert ("Odds" in builder.root.one("nav", css="tabs").text, builder.root.all(id="odds")) == (False, [])
    assert bay(hero).status == 403
    assert table.player.open(f"{table.url}odds/").status == 403
    assert "Match any two" not in table.player.open(f"{table.url}fights/")
    assert "Brand" not in offered(table.player.open("/odds/"), "a")
    assert bay(table.gm.at(hero), **RAT).status == table.gm.open(f"{table.url}odds/").status == 200


def test_a_hidden_creature_is_no_foe_for_a_player(table, hero):
    hidden, shown = keep(table), keep(table, name="Bogle", revealed=True)
    asked = f"own:{hidden.pk}"
    for page in (bay(hero, view="blows", foe=asked), table.player.open(f"{table.url}odds/", b=asked)):
        assert ("Grue" in page.html, "Bogle" in page.html) == (False, True)
    assert "Bogle wins" in bay(hero, view="blows", foe=f"own:{shown.pk}")
    assert "Grue wins" in table.gm.open(f"{table.url}odds/", b=asked)


def test_a_secret_item_counts_for_the_gm_and_never_for_a_player(table, hero):
    twin = table.add(table.fellow, name="Twin")
    for owner, damage in ((hero, 5), (twin, 1)):
        give(table, design(table, name=f"Ember {damage}", enchantment={"damage": damage}), owner, how="unidentified")
        owner.press("move:sword:carried")
        owner.press(f"move:{owner.figure.possessions[-1].key}:ready")
    pair = {"a": f"character:{hero.id}", "b": f"character:{twin.id}"}

    seen = [bay(hero, foe=pair["b"], view=view) for view in ("steps", "loadouts", "blows")]
    for page in (*seen, table.player.open(f"{table.url}odds/", **pair)):
        assert (chance(page), "Ember" in page.html) == ("50.0%", False)
    assert float(chance(table.gm.open(f"{table.url}odds/", **pair)).rstrip("%")) > 65


def test_the_grid_has_each_of_the_party_against_each_kind_of_foe(table, hero):
    table.add(table.fellow, YSOLDE)
    tracker = Tracker(table)
    tracker.add("Wolf", 3)
    tracker.add("Bear")
    tracker.fill(f"damage:{tracker['Wolf 3'].id}", amount=6)
    assert f"{tracker.url}odds/" in [each["href"] for each in table.gm.open(tracker.url).root.all("a")]

    grid = table.gm.open(f"{tracker.url}odds/").root.one(css="duels")
    rows = cells(grid)

    assert [each.text for each in grid.one("thead").all("th")] == ["Wolf 1 and 1 like it", "Wolf 3", "Bear"]
    assert list(rows) == ["Brand", "Ysolde"]
    fresh, wounded, _ = (each.split()[0] for each in rows["Brand"])
    assert fresh == chance(bay(hero, view="blows", foe="creature:wolf"))
    assert float(wounded.rstrip("%")) > float(fresh.rstrip("%"))
    pair = Page(table.gm.client.get(f"{tracker.url}odds/{grid.all('a')[1]['hx-get']}", headers={"HX-Request": "true"}))
    assert (chance(pair), "Wolf 3 strikes" in pair) == (wounded, True)


def test_a_fight_with_no_foes_asks_for_some(table, hero):
    assert "somebody standing on each side" in table.gm.open(f"{Tracker(table).url}odds/")


def test_the_preview_shows_the_odds_that_the_save_then_gives(hero, desk):
    wolf = {"view": "blows", "foe": "creature:wolf"}
    before = chance(bay(hero, **wolf))
    preview = desk.open("change/weapons/broadsword/").type(damage="3d").preview()
    weighed = preview.send(preview.values | {"odds_foe": "creature:wolf", "do": "weigh"})
    assert desk.own == {}

    weighed.save()

    now, after, gain = cells(weighed.main.one(id="as-they-are"))["Brand"]
    assert (now, after, gain[0]) == (before, chance(bay(hero, **wolf)), "+")


def test_is_my_new_talent_too_strong(hero, desk):
    form = desk.open("new/talents/").type(name="Mighty Blow", iq=8, cost=1)
    preview = form.add_row("effects", stat="damage", amount="2d").preview()

    assert "nobody’s chance against this foe moves" in preview.text
    (table,) = preview.main.one(id="odds").all("table")
    without, with_it, _ = cells(table)["Brand"]
    assert "If they took Mighty Blow" in preview.text
    assert float(with_it.rstrip("%")) > float(without.rstrip("%")) + 10


def test_anyone_can_match_two_under_either_edition(client, db):
    pair = {"a": "creature:wolf", "b": "start:deep-road-axeman"}
    classic, legacy = (Page(client.get("/odds/", pair | {"edition": each})) for each in ("classic", "legacy"))
    assert chance(classic) != chance(legacy)
    assert "Left out: movement, spells" in classic


def test_a_creatures_page_leads_to_its_match_up(client, table):
    page = Page(client.get("/bestiary/wolf/", {"edition": "legacy"}))
    (link,) = (each["href"] for each in page.root.all("a") if "See the odds" in each.text)
    match = Page(client.get(link))
    assert ("Wolf wins" in match, "stands in" in match) == (True, False)
    assert match.by_id("match").fields["edition"] == "legacy"


@pytest.mark.parametrize("handle", ["start:shield-wall-veteran", "start:greenwood-archer", "creature:myrmidon"])
def test_each_attack_of_a_stock_figure_can_be_chosen(client, db, handle):
    def blow(**query):
        return Page(client.get("/odds/", {"a": handle, **query})).root.all(css="blow")[0]

    offer = blow().all("select")[0]
    for option in offer.all("option"):
        asked = {offer["name"]: option["value"]}
        assert asked.items() <= blow(**asked).fields.items()


def test_the_address_keeps_a_match_up(client, db):
    address = "/odds/?a=creature%3Awolf&b=creature%3Abear"
    assert client.get(address, headers={"HX-Request": "true"})["HX-Replace-Url"] == address


@pytest.mark.parametrize("side", ["a", "b"])
def test_a_figure_that_is_not_on_offer_is_not_replaced_in_silence(client, db, side):
    assert "another stands in" in Page(client.get("/odds/", {side: "creature:jabberwock"}))


def test_an_imported_pack_is_weighed_against_another_foe_and_still_saved(hero, desk):
    pack = SimpleUploadedFile("ours.toml", b'[items.broadsword]\ndamage = "3d"\n')
    preview = desk.open("import/").preview(file=pack)
    weighed = preview.send(preview.values | {"odds_foe": "creature:bear", "do": "weigh"})
    assert weighed.values["odds_foe"] == ["creature:bear"]
    weighed.save()
    assert desk.own["items"] == {"broadsword": {"damage": "3d"}}
