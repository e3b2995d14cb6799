"""A character that leaves keeps the campaign's rules, stored once and not with every tap."""

import json

import pytest

from charmanager.characters.models import Character, OwnRules
from charmanager.party.departure import delete_account

TALENTS = {f"t{n}": {"name": f"Knack {n}", "group": "Other", "iq": 8, "cost": 1} for n in range(500, 0, -1)}


@pytest.fixture
def leaver(table):
    table.set_rules({"talents": TALENTS})
    hero = table.add(table.player, talents=["Knack 7"])
    table.player.send(table.review(hero), "withdraw")
    return hero


def test_a_tap_stores_only_the_figure(leaver):
    for command in ("wounds:1", "wounds:2", "undo@3"):
        leaver.press(command)

    revisions = leaver.character.revisions.all()
    assert max(len(json.dumps(each.document)) for each in revisions) < 2000
    assert (OwnRules.objects.count(), leaver.state.wounds, leaver.sheet.problems) == (1, 2, [])
    assert all(list(each.figure.house_rules["talents"]) == list(TALENTS) for each in revisions)


def test_rules_inside_a_stored_figure_still_work_and_move_out_at_its_next_change(leaver):
    inline = leaver.character.document | {"house_rules": {"talents": TALENTS}}
    Character.objects.update(document=inline, own_rules=None)
    assert leaver.sheet.problems == []

    leaver.press("wounds:1")

    assert ("house_rules" in leaver.character.document, leaver.sheet.problems) == (False, [])


def test_the_rules_go_when_the_last_account_that_uses_them_does(table, leaver):
    table.stranger.send(f"{leaver.share()}copy/")

    delete_account(table.player.user, leave_characters=False)
    assert "t7" in Character.objects.get().ruleset.talents

    delete_account(table.stranger.user, leave_characters=False)
    assert not OwnRules.objects.exists()
