"""What a phone sends once its signal is back."""

import json

from charmanager.characters.texts import DIVIDER
from tests.characters.seat import YSOLDE
from tests.game.conftest import OGRE, Fight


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


def test_an_offline_attack_that_arrives_during_a_fight_is_logged_and_is_no_action_in_it(table):
    brand = table.add(table.player, approved=True)
    fight = Fight(table)

    send_roll(brand, what="attack:sword:one-handed", against=12, total=9, faces=[2, 3, 4], damage=12)

    assert [(each.title, each.faces) for each in brand.character.rolls.all()] == [
        ("Broadsword, rolled offline", [2, 3, 4])
    ]
    assert (fight["Brand"]["acted"], fight["Ogre"]["current_st"]) == (False, OGRE["st"])


def test_notes_sent_late_keep_what_another_device_wrote(table):
    brand = table.add(table.player)
    brand.post("play/notes/", key="laptop", notes="The key is in the well", was="")

    for key, was, notes in [("1", "", "Owe"), ("2", "Owe", "Owe Finn $5"), ("1", "", "Owe")]:
        brand.post("play/notes/", key=key, notes=notes, was=was)

    assert brand.character.notes == f"Owe Finn $5{DIVIDER}The key is in the well"

    brand.post("play/notes/", key="laptop again", notes="The key is gone", was="The key is in the well")
    assert brand.character.notes == f"The key is gone{DIVIDER}Owe Finn $5"
