"""Two GMs with one creature's form open."""

import pytest

from rules.figure import Figure
from tests.bestiary.keeper import fields_of, keep


@pytest.fixture
def grue(table):
    return keep(table, revealed=True)


def form_of(person, creature):
    url = f"{creature.get_absolute_url()}edit/"
    fields = fields_of(person.open(url))
    return lambda **typed: person.send(url, **fields | typed)


def save_again(person, creature, page):
    person.send(f"{creature.get_absolute_url()}edit/", **fields_of(page))
    creature.refresh_from_db()
    return Figure.from_stored(creature.document).build


def told(page):
    return [each.text for each in page.root.one(css="clash").all("li")]


def second_attack(name):
    return {"attacks-TOTAL_FORMS": "2", "attacks-1-name": name, "attacks-1-damage": "1d"}


def test_a_stale_form_does_not_reveal_what_was_hidden_meanwhile(table, grue):
    save = form_of(table.co_gm, grue)
    table.gm.send(grue.get_absolute_url(), "hide")

    clash = save(st="30")

    assert told(clash) == ["Players can see it: no"]
    assert (save_again(table.co_gm, grue, clash).st, grue.revealed) == (30, False)


def test_both_gms_changes_are_kept(table, grue):
    save = form_of(table.co_gm, grue)
    form_of(table.gm, grue)(dx="5", notes="Fears song", **second_attack("Tail"))

    clash = save(st="30", **second_attack("Claw"))

    assert told(clash) == ["DX: 5", "GM’s notes: Fears song", "Natural attacks: Tail (Damage: 1d)"]
    build = save_again(table.co_gm, grue, clash)
    assert (build.st, build.dx, grue.notes) == (30, 5, "Fears song")
    assert [attack.name for attack in build.nature.attacks] == ["Maw", "Claw", "Tail"]


def test_what_both_changed_is_shown_before_it_is_replaced(table, grue):
    save = form_of(table.co_gm, grue)
    form_of(table.gm, grue)(st="5")

    clash = save(st="30")

    grue.refresh_from_db()
    assert (clash.status, grue.st, told(clash)) == (422, 5, ["ST: 5 you changed this too: yours is in the form"])
    assert save_again(table.co_gm, grue, clash).st == 30


def test_a_row_that_they_removed_stays_removed(table, grue):
    save = form_of(table.co_gm, grue)
    form_of(table.gm, grue)(**{"attacks-0-DELETE": "on"})

    assert save_again(table.co_gm, grue, save(st="30")).nature.attacks == ()


@pytest.mark.parametrize("opened", ["", "[", '{"lists": {"Natural attacks": [{}, {"name": []}]}}'])
def test_a_form_that_has_lost_what_it_was_opened_with_still_shows_the_clash(table, grue, opened):
    save = form_of(table.co_gm, grue)
    form_of(table.gm, grue)(dx="5")

    assert told(save(opened=opened))[0] == "DX: 5 you changed this too: yours is in the form"
