"""The home page, the icons, and the words that explain."""

from pathlib import Path

import pytest

from rules.library import built_in_packs
from rules.ruleset import get_ruleset
from rules.schema.pack import KINDS
from tests.campaigns.cast import Table
from tests.game.conftest import OGRE, Fight

ICONS = {each.stem for each in (Path(__file__).parents[2] / "static/vendor/game-icons").glob("*.svg")}


@pytest.mark.parametrize("edition", ["classic", "legacy"])
def test_every_icon_that_a_pack_names_is_there(edition):
    ruleset = get_ruleset([edition, *(key for key, pack in built_in_packs().items() if not pack.edition)])
    named = {entry.icon for kind in (*KINDS, "creatures") for entry in getattr(ruleset, kind)} - {None}
    assert (len(named) > 100, named - ICONS) == (True, set())


def test_home_has_my_things_and_no_ones_elses(db):
    table = Table()
    table.add(table.player, approved=True)
    Fight(table, OGRE)

    mine, theirs = (each.open("/").root.text for each in (table.player, table.stranger))
    assert [(words in mine, words in theirs) for words in ("Brand", "A fight is on in The Barrow")] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize(
    ("word", "term"), [("dexterity", "DX"), ("engaged", "Engaged"), ("hit points", "ST"), ("flank", "Facing")]
)
def test_the_search_finds_the_glossary_by_everyday_words(client, db, word, term):
    answer = client.get("/rules/", {"q": word}, headers={"HX-Request": "true"})
    assert (f">{term}</a>" in answer.text, "q=" in answer["HX-Replace-Url"]) == (True, True)


def test_the_shop_previews_the_healthy_figure(db):
    table = Table()
    brand = table.add(table.player, approved=True)

    def previews():
        return [each.text for each in brand.open("build/", tab="shop", group="Swords").root.all(css="differences")]

    before = previews()
    brand.press("fatigue:10")
    assert (previews(), bool(before)) == (before, True)
