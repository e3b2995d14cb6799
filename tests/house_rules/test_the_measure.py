"""House rules that real tables use, each made through the forms."""

import json
from itertools import product

from rules.changes.experience import point_price
from rules.engine.derive import derive
from rules.interchange import read_figure
from tests.rules.figures import ready, strike, worn


def _sheet(gm, *equipment, **fields):
    given = {"st": 13, "dx": 12, "iq": 12, "equipment": list(equipment), **fields}
    return derive(read_figure(given | {"packs": list(gm.book.packs), "house_rules": gm.own}))


def test_shield_mastery_made_from_nothing_gives_the_same_sheets(gm):
    form = gm.open("new/talents/").type(
        {"requires.dx": 12, "requires.talents": ["shield"]}, name="Bulwark", iq=10, cost=3
    )
    awake, in_front = {"using": "shield", "min_dx": 12}, {"facings": ["front"], "adjacent_only": True}
    form.add_row("effects", stat="hits_stopped", amount="+2", **awake, **in_front)
    form.add_row("effects", stat="foe_dx", amount="-2", **awake, **in_front)
    form.add_row("effects", stat="damage", amount="2", **awake)
    form.save()

    shields = [[], *([ready(each.name)] for each in gm.ruleset.items if each.kind == "shield")]
    suits = [[], *([worn(name)] for name in ("Cloth", "Leather", "Chainmail", "Plate"))]
    states = set()
    for dx, shield, suit, known in product((11, 12, 13, 15, 18), shields, suits, (["Shield"], [])):
        theirs, ours = (
            _sheet(gm, ready("Broadsword"), *shield, *suit, dx=dx, talents=["Sword", *known, name])
            for name in ("Shield Mastery", "Bulwark")
        )
        renamed = (
            json.dumps(ours.to_json()).replace("our-bulwark", "shield-mastery").replace("Bulwark", "Shield Mastery")
        )
        assert renamed == json.dumps(theirs.to_json())
        states.add(ours.talents[-1].dormant)
    assert states == {True, False}


def test_a_flat_twelve_memory(gm):
    gm.open("options/memory/").type(fixed_memory=12).save()

    assert gm.own == {"options": {"fixed_memory": 12}}
    assert [_sheet(gm, iq=iq).memory.available.total for iq in (8, 12, 16)] == [12, 12, 12]


def test_swordmaster(gm):
    form = gm.open("new/talents/").type({"requires.talents": ["sword"]}, name="Swordmaster", iq=10, cost=3)
    for stat in ("attack_dx", "damage"):
        form.add_row("effects", stat=stat, amount="+1", weapon_talents=["sword"], min_dx=12)
    saved = form.save()

    talents = ["Sword", "Ax/Mace", "Swordmaster"]
    assert "+1 damage, with any Sword weapon, dormant below adjDX 12" in saved.text
    assert strike(_sheet(gm, ready("Broadsword"), talents=talents)) == (13, "2d+1")
    assert strike(_sheet(gm, ready("Mace"), talents=talents)) == (12, "2d-1")
    slowed = _sheet(gm, ready("Broadsword"), worn("Cloth"), talents=talents)
    assert (strike(slowed), slowed.talents[-1].dormant, slowed.talents[-1].memory) == ((11, "2d"), True, 3)
    assert {each.code for each in _sheet(gm, iq=9, talents=["Swordmaster"]).problems} == {"iq_too_low", "prerequisite"}


def test_a_heavy_broadsword(gm):
    gm.open("new/weapons/?copy=broadsword").type(name="Heavy Broadsword", st=13, damage="2d+1").save()

    assert strike(_sheet(gm, ready("Heavy Broadsword"), talents=["Sword"])) == (12, "2d+1")
    assert [each.code for each in _sheet(gm, ready("Heavy Broadsword"), st=12).problems] == ["too_weak"]
    assert (gm.ruleset.items["broadsword"].st, str(gm.ruleset.items["broadsword"].damage)) == (12, "2d")


def test_attribute_xp_from_the_38th_point(gm):
    preview = gm.open("options/experience/").type(first="38th", prices="1,000, 1,000, 2,000, 3,000, 5,000").preview()
    preview.save()

    assert "Total 38 to 39: 1,000 XP" in preview.text
    prices = [point_price(total, gm.ruleset.options) for total in range(36, 44)]
    assert prices == [125, 250, 1000, 1000, 2000, 3000, 5000, 10000]
