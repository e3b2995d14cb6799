from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from charmanager.magic_items.design_form import DesignForm
from charmanager.magic_items.loading import built_in_id
from rules.ruleset import get_ruleset
from tests.characters.test_bad_input import WORST
from tests.magic_items.hoard import design, found, give

EVERYTHING = {
    "summary": "Warm to the touch.",
    "quality": ["fine", "silver"],
    "enchantments": [{"id": "increase-dx", "level": 2}, {"id": "flaming-weapon"}],
    "effects": [{"stat": "ma", "add": -2}],
    "charges": 3,
    "stores_st": 4,
    "grants": ["aid"],
    "running_cost": 1,
    "works_within": 2,
    "days": 30,
    "spirit_st": 8,
    "spirit_iq": 12,
    "spirit_spells": ["fireball"],
    "extra_price": "12.5",
    "weight": "0",
}


def sent(page):
    fields = page.root.one(css="designer").fields
    return {name: each for name, each in fields.items() if name != "csrfmiddlewaretoken"}


def test_anyone_can_price_an_item(table):
    page = table.nobody.send("/magic-items/designer/", base="broadsword", dx="3", damage="3")
    assert page.by_id("price").text == "$32,080"
    assert "the limit is +5" in page
    assert table.nobody.open("/magic-items/designer/", **{"from": built_in_id("blur")}).by_id("price").text == "$3,000"


def test_a_gm_saves_a_design_once_and_a_preview_saves_nothing(table):
    url, fields = f"{table.url}items/new/", {"name": "<b>Ember</b>", "base": "dagger", "damage": "1", "key": "one"}
    assert table.gm.send(url, **fields, preview="1").by_id("price").text == "$1,010"
    assert not table.campaign.magic_items.exists()
    assert "Hand out <b>Ember</b>" in table.gm.send(url, **fields)
    assert found(table.gm.send(url, **fields)) == ["<b>Ember</b>"]


def test_saving_a_design_untouched_changes_nothing(table):
    row = design(table, **EVERYTHING)
    url, before = f"{table.url}items/{row.pk}/edit/", row.document
    assert "Saved Ember" in table.gm.send(url, **sent(table.gm.open(url)))
    row.refresh_from_db()
    assert row.document == before


def test_copies_that_were_handed_out_outlast_a_change_and_a_deletion(table, brand):
    give(table, row := design(table), brand)
    table.gm.send(f"{table.url}items/{row.pk}/edit/", name="Ash")
    assert found(table.gm.send(f"{table.url}items/", f"delete:{row.pk}")) == []
    assert brand.item("Ember").enchantment.damage == 2
    assert found(table.gm.send(f"{table.url}items/", f"undelete:{row.pk}")) == ["Ash"]


def test_a_design_whose_base_the_rules_have_lost_says_so(table, brand):
    url = f"{table.url}items/{design(table, base='pole-hammer').pk}/"
    table.set_rules({}, ["classic"])
    assert sent(table.gm.open(f"{url}edit/"))["base"] == "pole-hammer"
    assert "cannot be made under these rules" in table.gm.send(url, to=brand.id, how="openly")


def test_a_refused_form_keeps_what_was_typed(table):
    page = table.gm.send(f"{table.url}items/new/", name="Ember", enchantment_1="curse", level_1="9", stat_1="ma")
    assert (page.status, sent(page)["name"], sent(page)["level_1"]) == (422, "Ember", "9")
    assert "Curse goes up to 5." in page
    assert "Say both what it changes and by how much" in page


@pytest.mark.parametrize("value", [*WORST, "999", "999999999"])
def test_one_bad_field_is_refused_in_words_or_makes_an_item(value):
    good = {"name": "It", "base": "plate", "enchantment_1": "powerstone", "stat_1": "st", "add_1": "1", "doses": "9"}
    typed = [name for name in DesignForm(None, get_ruleset(), None, saving=True).fields if name[-1] not in "23456"]
    for name in typed:
        form = DesignForm(QueryDict(urlencode(good | {name: value})), get_ruleset(), None, saving=True)
        assert form.errors or form.made, name
