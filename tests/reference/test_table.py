import re

import pytest

from charmanager.reference.tables import TABLES
from rules.ruleset import get_ruleset

pytestmark = pytest.mark.django_db


def row_ids(response):
    return re.findall(r'<tr id="([^"]+)"', response.text)


def row(client, kind, entry_id, packs=""):
    html = re.search(rf'<tr id="{entry_id}">(.*?)</tr>', client.get(f"/rules/{kind}/?packs={packs}").text, re.S)[1]
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.mark.parametrize("packs", ["classic", "legacy", "legacy,7hexdragon,7hexdragon-st-damage,hunting,smoke"])
def test_every_entry_has_exactly_one_row(client, packs):
    ruleset = get_ruleset(packs.split(","))
    shown = {kind: row_ids(client.get(f"/rules/{kind}/", {"packs": packs})) for kind in TABLES}
    shown["items"] = shown["weapons"] + shown["armour"] + shown["gear"]
    for kind in ("races", "types", "talents", "spells", "languages", "items", "qualities", "diseases", "jobs"):
        assert sorted(shown[kind]) == sorted(entry.id for entry in getattr(ruleset, kind))


@pytest.mark.parametrize(
    ("kind", "entry_id", "packs", "words"),
    [
        ("weapons", "broadsword", "classic", "2d 12 one-handed Sword $80 2.5 kg"),
        ("weapons", "broadsword", "legacy", "$80 5 lb"),
        ("weapons", "longbow", "classic", "1 shot a turn; 2 shots a turn from adjDX 18."),
        ("weapons", "halberd", "classic", "In a charge: ×2."),
        ("weapons", "spear", "", "In a charge: +1d."),
        ("weapons", "hammer", "", "Ax/Mace or Pick/Hammer"),
        ("armour", "plate", "legacy", "5 -5 6 $500 55 lb"),
        ("armour", "brigandine", "", "Assumed MA, price and weight"),
        ("armour", "leather", "classic", "Unverified: weight and great strength"),
        ("talents", "shield-mastery", "", "10 3 DX 12, Shield"),
        ("spells", "stone-flesh", "", "13 Thrown Common 2 ST, then 1 per turn"),
        ("spells", "stone-flesh", "classic", "13 Thrown 2 ST"),
        ("races", "elf", "", "6 10 8 8 32 12 Elvish"),
        ("load", "heavy", "legacy", "8 lb × ST -1 6"),
        ("bare-hands", "st-11", "", "ST 11 to 12 1d-2"),
        ("weapons", "dagger", "classic", "In HTH: bare hands +3."),
        ("automatic-results", "dice-3", "classic", "3 dice 3 4 3 to 5 16 to 18 17 18"),
        ("automatic-results", "dice-4", "classic", "4 dice 4 to 8 20 to 24 21 to 22 23 to 24"),
        ("automatic-results", "dice-5", "legacy", "5 dice 5 to 11 24 to 30"),
        ("circumstances", "side", "", "From the side +2 melee and throws"),
        ("hits-in-a-turn", "st-30", "", "From ST 30 9 16"),
        ("experience", "total-40", "classic", "Total 37 to 40 250"),
        ("experience", "total-38", "legacy", "Total 38 1,000"),
    ],
)
def test_a_row_gives_the_figures_of_the_chosen_packs(client, kind, entry_id, packs, words):
    assert words in row(client, kind, entry_id, packs)


def test_house_entries_join_the_editions_groups(client):
    weapons = row_ids(client.get("/rules/weapons/"))
    assert weapons.index("halberd") < weapons.index("pole-hammer") < weapons.index("longbow")


def test_search_puts_names_first_and_knows_other_spellings(client):
    assert row_ids(client.get("/rules/talents/", {"q": "shield"}))[:2] == ["shield", "shield-mastery"]
    assert row_ids(client.get("/rules/weapons/", {"q": "bec de corbin"})) == ["pole-hammer"]
    assert "lightning" in row_ids(client.get("/rules/spells/", {"q": "matter missile"}))


def test_typing_gets_only_the_results(client):
    response = client.get("/rules/gear/", {"q": "lantern"}, headers={"HX-Request": "true"})
    assert row_ids(response) == ["lantern"]
    assert "<h1" not in response.text
    assert "HX-Request" in response["Vary"]


def test_an_empty_search_offers_the_other_tables(client):
    page = client.get("/rules/gear/", {"q": "fireball", "packs": "classic"}).text
    assert 'href="/rules/?packs=classic&amp;q=fireball"' in page


def test_an_empty_table_says_why(client):
    assert "These rules have no diseases" in client.get("/rules/diseases/?packs=classic").text


def test_there_is_no_table_of_just_anything(client):
    assert client.get("/rules/options/").status_code == 404
