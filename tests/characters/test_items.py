from decimal import Decimal

import pytest

from rules.changes.passing import ADJUSTABLE


def test_the_gear_tab_offers_every_kind_of_own_item(brand):
    offered = [each for each in brand.open("build/", tab="gear").commands if each.startswith("own-item")]

    assert offered == ["own-item:weapon", "own-item:armour", "own-item:shield", "own-item:gear"]


def test_an_own_weapon_fights_with_its_own_numbers(seat):
    fighter = seat(equipment=[])

    fighter.fill("own-item:weapon", name="Cleaver", damage="2D6 + 1", talent="sword", price="$1,250", weight="1,5")

    attack, own = fighter.sheet.main_attack, fighter.item("Cleaver").own
    assert (attack.label, str(attack.damage), attack.adj_dx.total) == ("Cleaver", "2d+1", 12)
    assert (own.price, own.weight) == (1250, Decimal("1.5"))


@pytest.mark.parametrize("use", ["one", "one-thrown", "either", "two", "thrown", "missile"])
def test_an_own_weapon_keeps_the_use_that_was_chosen(brand, use):
    brand.fill("own-item:weapon", name="Thing", damage="1d", use=use)

    assert brand.ask(f"item:{brand.item('Thing').key}").dialog.fields["use"] == use


@pytest.mark.parametrize("penalty", ["2", "-2", "−2"])
def test_own_armour_takes_its_penalty_with_or_without_a_sign(seat, penalty):
    fighter = seat(equipment=[])

    fighter.fill("own-item:armour", name="Scales", stops="4", dx=penalty)

    assert (fighter.sheet.adj_dx.total, fighter.sheet.hits_stopped.rear.total) == (10, 4)


def test_an_own_shield_guards_the_front(seat):
    fighter = seat(equipment=[])

    fighter.fill("own-item:shield", name="Door", stops="3")

    stopped = fighter.sheet.hits_stopped
    assert (stopped.front.total, stopped.rear.total, fighter.item("Door").own.talents) == (3, 0, ("shield",))


def test_own_gear_can_change_any_number_that_is_offered(brand):
    opened = brand.ask("own-item:gear")
    for stat in ADJUSTABLE:
        page = brand.send(opened, key=stat, name=f"Ring of {stat}", bonus_to=stat, bonus="2")
        assert page.status == 200, page.errors

    brand.press(f"move:{brand.item('Ring of ma').key}:worn")
    assert brand.sheet.ma.total == 10


def test_a_mistake_is_said_beside_its_field_and_what_was_typed_stays(brand):
    page = brand.fill("own-item:weapon", name="Жало", damage="lots", metal="on", quality=["fine", "silver"])

    assert page.status == 422
    assert page.by_id("id_damage_error").text == "Write damage as dice, like 2d, 1d+2 or 3d-1."
    assert page.dialog.fields.items() >= {"name": "Жало", "damage": "lots", "metal": "on"}.items()
    assert page.dialog.fields["quality"] == ["fine", "silver"]
    assert brand.history == ["Began"]


def test_half_a_bonus_is_refused(brand):
    assert brand.fill("own-item:gear", name="Ring", bonus="1").errors == [
        "Say both what it changes and by how much, or neither."
    ]


def test_a_bought_weapon_is_named_and_enchanted(brand):
    brand.fill("item:sword", label="Widow", magic_damage="2", magic_dx="1", quality="fine")

    attack = brand.sheet.main_attack
    assert (brand.item("sword").label, str(attack.damage), attack.adj_dx.total) == ("Widow", "2d+3", 11)


def test_an_edit_writes_only_the_fields_that_were_changed(brand):
    on_the_phone = brand.ask("item:sword")
    brand.fill("item:sword", quantity="3", magic_dx="1", quality="fine")

    brand.send(on_the_phone, note="Notched", magic_damage="2")

    sword = brand.item("sword")
    assert (sword.quantity, sword.quality, sword.note) == (3, ("fine",), "Notched")
    assert (sword.enchantment.dx, sword.enchantment.damage) == (1, 2)


def test_an_edit_that_was_first_refused_still_writes_only_its_changes(brand):
    refused = brand.fill("item:torch", note="Damp", label="x" * 201)
    brand.press("quantity:torch:1")

    brand.send(refused, label="")

    assert (brand.item("torch").note, brand.item("torch").quantity) == ("Damp", 3)


@pytest.mark.parametrize(
    "item",
    [
        {"name": "Broadsword", "note": "Two\nlines", "quality": ["silver", "fine", "fine"]},
        {"name": "Ray gun", "quantity": 0},
        {"name": "Net", "own": {"kind": "weapon", "modes": ["thrown", "rush"], "talents": ["no-such-talent"]}},
        {"name": "Boots", "label": "Seven", "own": {"effects": [{"stat": "ma", "multiply": 2}], "price": 1250.5}},
        {"name": "Hide", "own": {"kind": "armour", "dx": 1, "metal": True}, "enchantment": {"dx": -1}},
    ],
)
def test_saving_an_imported_item_untouched_changes_nothing(seat, item):
    owner = seat(equipment=[{"id": "it", **item}])

    assert owner.fill("item:it").status == 200
    assert owner.history == ["Began"]


def test_an_own_item_is_renamed(brand):
    brand.fill("own-item:gear", name="Rope")

    assert brand.fill(f"item:{brand.item('Rope').key}", name="Silk rope").toast == "Changed Rope to Silk rope"


def test_the_item_after_the_five_hundredth_is_refused_and_what_was_typed_stays(seat):
    hoarder = seat(equipment=[f"Pebble {number}" for number in range(500)])

    page = hoarder.fill("own-item:gear", name="Straw")

    assert page.errors == ["A character can have at most 500 items."]
    assert page.dialog.fields["name"] == "Straw"
    assert hoarder.press("gain:torch").toast == "A character can have at most 500 items."
