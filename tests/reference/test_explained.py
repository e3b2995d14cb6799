import re

import pytest

from rules.ruleset import get_ruleset

pytestmark = pytest.mark.django_db


def section(client, rule_id, packs=""):
    page = client.get("/rules/explained/", {"packs": packs}).text
    return " ".join(re.sub(r"<[^>]+>", " ", re.search(rf'id="{rule_id}">(.*?)</section>', page, re.S)[1]).split())


def test_every_rule_has_a_section_to_link_to(client):
    page = client.get("/rules/explained/").text
    assert re.findall(r'ref-rule" id="([^"]+)"', page) == [rule.id for rule in get_ruleset().rules]


def test_rulings_and_doubtful_figures_are_marked(client):
    assert "Ruling Pole Weapons serves" in section(client, "pick-hammer")
    assert "Price of Brigandine Assumed $400" in section(client, "house-armour")
    assert "Unverified: all figures" in section(client, "great-strength")


def test_lists_give_names_and_pass_over_what_the_edition_lacks(client):
    classic = section(client, "hunting")
    assert "forest, countryside, hills, farmland" in classic
    assert "Dark Vision, Summon Wolf" in classic
    assert "Dark Vision, Summon Scout, Summon Wolf" in section(client, "hunting", "legacy,hunting")


def test_a_figure_that_names_an_option_shows_that_editions_value(client):
    assert "ST at which you die 0" in section(client, "wounds", "classic")
    assert "ST at which you die -1" in section(client, "wounds", "legacy")
    assert "Starting money, in dollars 1,000" in section(client, "creation")
    assert "gear sells for Assumed 0.5" in section(client, "experience")


def test_a_rule_leads_to_the_tables_that_hold_its_figures(client):
    assert "Table: Automatic results Table: Circumstances" in section(client, "rolls")
