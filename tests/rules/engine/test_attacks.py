import pytest

from tests.rules.figures import (
    BY_ST,
    CLASSIC,
    HOUSE,
    LEGACY,
    LEGACY_HOUSE,
    around,
    attack,
    carried,
    lines,
    mastery,
    ready,
    sheet,
    strike,
    talent,
    worn,
)


@pytest.mark.parametrize(
    ("st", "damage"),
    [
        (8, "1d-4"),
        (9, "1d-3"),
        (14, "1d-1"),
        (16, "1d"),
        (17, "1d+1"),
        (30, "1d+3"),
        (31, "2d+1"),
        (50, "3d+1"),
        (51, "4d+1"),
        (61, "5d+1"),
    ],
)
def test_bare_hands_go_by_st(st, damage):
    assert str(sheet(st=st).bare_hands) == damage


@pytest.mark.parametrize(("packs", "adj_dx", "dice"), [(CLASSIC, 8, 3), (LEGACY, 12, 4)])
def test_no_talent_costs_dx_in_classic_and_a_die_in_legacy(packs, adj_dx, dice):
    swing = attack(sheet(ready("Shortsword"), packs=packs))
    assert (swing.adj_dx.total, swing.dice) == (adj_dx, dice)


@pytest.mark.parametrize(("st", "result"), [(13, (12, "2d+1")), (12, (11, "2d+1")), (11, (10, "2d")), (8, (7, "2d-1"))])
def test_each_point_short_costs_dx_and_each_two_cost_damage(st, result):
    assert strike(sheet(ready("Morningstar"), st=st, packs=LEGACY, talents=["Ax/Mace"])) == result


def test_under_the_house_rules_a_heavy_weapon_cannot_be_used_at_all():
    assert attack(sheet(carried("Morningstar"), talents=["Ax/Mace"])).notes == ["Too heavy to use: it needs ST 13"]


def test_ten_st_to_spare_swing_a_two_handed_weapon_in_one_hand():
    assert [[each.mode for each in sheet(carried("Battle Axe"), st=st).attacks] for st in (24, 25)] == [
        ["two-handed"],
        ["one-handed", "two-handed"],
    ]


def test_a_bow_leaves_the_shield_out_and_a_drawn_sword_keeps_it():
    archer = sheet(ready("Large Shield"), carried("Longbow"), carried("Rapier"), talents=["Bow", "Sword"])
    assert (strike(archer, "Longbow"), strike(archer, "Rapier")) == ((12, "1d+2"), (11, "1d"))


def test_what_is_dropped_or_stored_gives_no_attack():
    assert sheet(carried("Mace", place="dropped"), carried("Spear", place="stored")).attacks == []


def test_quality_and_magic_add_and_very_fine_replaces_fine():
    blade = ready("Rapier", quality=["fine", "very fine", "balanced"], enchantment={"dx": 2, "damage": 1})
    assert strike(sheet(blade, talents=["Sword"])) == (15, "1d+3")


@pytest.mark.parametrize(("dx", "plus", "adj_dx"), [(11, 3, 14), (13, 3, 14), (16, 2, 16), (16, -1, 15)])
def test_legacy_magic_cannot_lift_adj_dx_above_14(dx, plus, adj_dx):
    assert strike(sheet(ready("Rapier", enchantment={"dx": plus}), dx=dx, packs=LEGACY, talents=["Sword"]))[0] == adj_dx


def test_the_limit_on_magic_is_a_line_and_counts_talents_first():
    bow = ready("Longbow", enchantment={"dx": 2})
    archer = sheet(bow, dx=11, packs=LEGACY, talents=["Bow", {"name": "Missile Weapons", "level": 2}])
    assert lines(attack(archer).adj_dx) == [
        ("DX", 11),
        ("Enchantment", 2),
        ("Missile Weapons 2", 2),
        ("Magic cannot lift adjDX above 14", -1),
    ]


@pytest.mark.parametrize(
    ("packs", "weapon", "charge"),
    [
        (CLASSIC, "Javelin", "1d-1 x2"),
        (LEGACY, "Pike Ax", "3d+2"),
        (HOUSE, "Pike", "2d+1 x1.5"),
        (HOUSE, "Trident", "2d"),
        (LEGACY_HOUSE, "Pole Hammer", "2d x1.5"),
        (BY_ST, "Pole Hammer", "3d+2"),
        (HOUSE, "Mace", "None"),
    ],
)
def test_a_charge_goes_by_the_packs(packs, weapon, charge):
    assert str(attack(sheet(ready(weapon), st=16, packs=packs)).charge_damage) == charge


def test_a_thrown_spear_does_not_charge():
    assert attack(sheet(ready("Spear")), mode="thrown").charge_damage is None


def test_damage_by_st_doubles_only_the_weapons_part():
    master = sheet(
        ready("Pole Hammer", quality=["fine"]),
        st=17,
        dx=14,
        packs=BY_ST,
        talents=["Pick/Hammer", mastery("Pole Hammer")],
    )
    assert (str(attack(master).damage), str(attack(master).charge_damage)) == ("2d+5", "3d+6")


def test_damage_by_st_leaves_alone_what_has_no_minimum():
    assert strike(sheet(ready("Dagger"), st=20, packs=BY_ST))[1] == "1d-1"


@pytest.mark.parametrize(
    ("race", "packs", "weapon", "mode", "result"),
    [
        ("Dwarf", CLASSIC, "Hatchet", "one-handed", (12, "1d+1")),
        ("Dwarf", LEGACY, "Hatchet", "one-handed", (12, "1d")),
        ("Halfling", CLASSIC, "Hatchet", "thrown", (15, "1d+1")),
        ("Halfling", LEGACY, "Hatchet", "thrown", (14, "1d")),
        ("Giant", CLASSIC, "Club", "one-handed", (12, "3d+3")),
        ("Human", CLASSIC, "Club", "two-handed", (12, "1d+7")),
        ("Merfolk", LEGACY, "Hatchet", "one-handed", (8, "1d")),
    ],
)
def test_a_races_traits_act_on_its_attacks(race, packs, weapon, mode, result):
    assert strike(sheet(ready(weapon), st=30, race=race, packs=packs, talents=["Ax/Mace"]), mode=mode) == result


def test_claws_add_to_bare_hands_and_not_to_the_tail():
    reptile = sheet(st=14, race="Reptile Man")
    assert [str(each.damage) for each in (reptile.unarmed, *reptile.natural_attacks)] == ["1d+1", "1d"]


@pytest.mark.parametrize(
    ("packs", "race", "hands", "dagger"),
    [(CLASSIC, "Human", "1d-1", "1d+2"), (LEGACY, "Human", "None", "1d+3"), (LEGACY, "Reptile Person", "1d+2", "1d+3")],
)
def test_hands_and_a_fine_dagger_have_their_own_damage_in_hth(packs, race, hands, dagger):
    wrestler = sheet(carried("Dagger", quality=["fine"]), packs=packs, race=race)
    assert (str(wrestler.unarmed.hth_damage), attack(wrestler).notes[-1]) == (hands, f"{dagger} in HTH")


@pytest.mark.parametrize(
    ("weapon", "dx", "rate"),
    [
        ("Horse Bow", 12, "1 shot a turn"),
        ("Horse Bow", 13, "2 shots a turn"),
        ("Heavy Crossbow", 12, "1 shot every 3 turns"),
        ("Heavy Crossbow", 13, "1 shot every 2 turns"),
    ],
)
def test_rate_of_fire_goes_by_adj_dx_with_the_weapon(weapon, dx, rate):
    assert attack(sheet(ready(weapon), st=15, dx=dx, talents=["Bow", "Crossbow", "Missile Weapons"])).notes == [rate]


def test_a_ready_spear_thrower_helps_only_a_throw():
    hunter = sheet(ready("Spear Thrower"), ready("Javelin"), talents=["Pole Weapons", "Spear Thrower"])
    assert [str(each.damage) for each in hunter.attacks] == ["1d-1", "1d+1"]


def test_a_molotail_is_thrown_with_no_talent():
    assert strike(sheet(carried("Molotail"), talents=["Thrown Weapons"])) == (14, "special")


def test_flight_spoils_every_attack_even_a_punch():
    flyer = sheet(ready("Hatchet"), talents=["Ax/Mace"], active_spells=["Flight"])
    assert [each.adj_dx.total for each in (*flyer.attacks, flyer.unarmed)] == [10, 8, 10]


def test_fencing_widens_doubles_and_triples_from_adj_dx_14():
    light, armoured = (
        attack(sheet(ready("Rapier"), *armour, dx=14, packs=CLASSIC, talents=["Sword", "Fencing"]))
        for armour in ([], [worn("Cloth")])
    )
    assert [(each.double_on, each.triple_on) for each in (light, armoured)] == [(7, 5), (0, 0)]


def test_legacy_mastery_replaces_expertise_and_favours_a_dagger():
    talents = ["Sword", talent("Weapon Expertise", "Sword"), mastery("Sword")]
    master = sheet(ready("Broadsword"), carried("Dagger"), dx=14, iq=13, packs=LEGACY, talents=talents)
    assert [str(each.damage) for each in master.attacks] == ["2d+2", "1d+2", "1d-1"]
    assert around(master.foe_dx) == (-2, 0, 0)


def test_a_fencer_gains_only_with_a_rapier_or_saber():
    fencer = sheet(ready("Saber"), carried("Shortsword"), packs=LEGACY, talents=["Sword", "Fencer"])
    assert [str(each.damage) for each in fencer.attacks] == ["2d-1", "2d-1"]


@pytest.mark.parametrize(
    ("levels", "classic", "legacy"),
    [(1, "1d-1", "1d-1"), (3, "1d+1", "1d+1"), (4, "1d+1", "2d-2"), (5, "1d+1", "2d-1")],
)
def test_only_the_best_unarmed_combat_counts(levels, classic, legacy):
    talents = [f"Unarmed Combat {level + 1}" for level in range(levels)]
    assert [str(sheet(dx=16, iq=14, packs=packs, talents=talents).bare_hands) for packs in (CLASSIC, LEGACY)] == [
        classic,
        legacy,
    ]


def test_legacy_unarmed_combat_needs_free_hands_and_light_armour():
    monk = {"packs": LEGACY, "talents": ["Unarmed Combat I", "Unarmed Combat II"]}
    assert around(sheet(worn("Cloth"), **monk).hits_stopped) == (2, 1, 1)
    assert around(sheet(ready("Club"), **monk).foe_dx) == (0, 0, 0)
    assert sheet(worn("Leather"), **monk).talents[0].note == "It does nothing in Leather; lighter armour would wake it."
