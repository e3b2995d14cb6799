"""What a phone sends once its signal is back."""

import json

from charmanager.characters.texts import DIVIDER
from tests.characters.seat import YSOLDE
from tests.game.conftest import Fight


def send_roll(seat, key="k", **roll):
    return seat.post("play/", do="offline-roll", key=key, roll=json.dumps(roll))


def test_an_offline_roll_stands_as_it_was_rolled_and_is_paid_for_once(table):
    wizard = table.add(table.player, YSOLDE, approved=True)
    table.gm.at(wizard).press("wounds:5")

    for _ in range(2):
        send_roll(wizard, what="spell:fireball", st=2, against=15, total=15, damage=9)

    (roll,) = wizard.character.rolls.all()
    assert (roll.title, roll.succeeded, roll.damage) == ("Fireball, rolled offline", True, 7)
    assert (roll.account.startswith("15 on 3 dice against 15"), wizard.state.fatigue) == (True, 2)


def test_an_offline_attack_is_no_action_in_a_fight_but_a_save_is_logged(table):
    brand = table.add(table.player, approved=True)
    Fight(table)

    attack = send_roll(brand, what="attack:sword:one-handed", against=12, total=9, damage=7)
    send_roll(brand, "another", what="st", against=12, total=9)

    assert (attack.status, "needs the network" in attack.toast) == (422, True)
    assert [each.title for each in brand.character.rolls.all()] == ["ST roll, rolled offline"]


def test_notes_sent_late_keep_what_another_device_wrote(table):
    brand = table.add(table.player)
    brand.post("play/notes/", key="laptop", notes="The key is in the well", was="")

    for key, was, notes in [("1", "", "Owe"), ("2", "Owe", "Owe Finn $5"), ("1", "", "Owe")]:
        brand.post("play/notes/", key=key, notes=notes, was=was)

    assert brand.character.notes == f"Owe Finn $5{DIVIDER}The key is in the well"
