"""The built-in packs: that they hang together, and that their figures are the game's."""

from collections import Counter
from decimal import Decimal

import pytest

from rules.engine.derive import derive
from rules.library import built_in_packs, default_packs
from rules.ruleset import get_ruleset
from rules.schema.pack import Layer
from rules.starts import quick_start
from rules.text import fold
from tests.rules.figures import BARE_AND_FULL, COMBINATIONS, EDITIONS, HOUSE_PACKS

KINDS = [kind for kind in Layer.model_fields if kind != "options"]
SHEET_RULES = "creation memory adj-dx rolls damage protection load ma casting wounds quality great-strength experience"


def over(pack_choices):
    return pytest.mark.parametrize("packs", pack_choices, ids="+".join)


def entries(ruleset):
    return [entry for kind in KINDS for entry in getattr(ruleset, kind)]


def mentions(ruleset):
    """Every (kind, id) that the entries of a ruleset point to."""
    wanted = []
    for entry in entries(ruleset):
        wanted.append(("rules", [entry.rule]))
        for effect in (*entry.effects, *getattr(entry, "known_effects", ())):
            wanted += [("items", effect.weapons), ("talents", effect.weapon_talents)]
    for race in ruleset.races:
        wanted += [("languages", [race.language]), ("talents", race.free_talents)]
    for kind in ("talents", "spells"):
        for entry in getattr(ruleset, kind):
            needs = entry.requires
            wanted += [(kind, entry.includes), ("talents", needs.talents + needs.any_talent)]
            wanted += [("spells", needs.spells), ("types", needs.types)]
    for talent in ruleset.talents:
        wanted += [("talents", talent.cheaper_with), ("items", talent.covers), ("languages", talent.free_languages)]
    for item in ruleset.items:
        wanted += [("talents", item.talents), ("spells", item.spells), ("items", [item.ammunition, item.ordinary])]
        wanted += [("spells", [item.acts_as]), ("talents", item.brewed_with)]
    wanted += [("talents", job.talents) for job in ruleset.jobs]
    wanted += [("qualities", [quality.replaces]) for quality in ruleset.qualities]
    for start in ruleset.quick_starts:
        wanted += [("races", [start.race]), ("types", [start.type]), ("spells", start.spells)]
        wanted += [("talents", [talent.id for talent in start.talents]), ("languages", start.languages)]
        wanted.append(("items", [item.id for item in start.equipment] + [talent.choice for talent in start.talents]))
    return {(kind, entry_id) for kind, ids in wanted for entry_id in ids if entry_id}


def in_some_edition(kind, entry_id):
    return any(entry_id in getattr(get_ruleset(packs), kind) for packs in BARE_AND_FULL)


def figures(entry, fields):
    return " ".join(str(getattr(entry, field)) for field in fields.split())


def test_the_default_is_classic_with_the_usual_house_rules():
    assert default_packs() == ("classic", "7hexdragon", "hunting", "smoke")


@over(COMBINATIONS)
def test_every_combination_loads_and_has_what_its_entries_mention(packs):
    ruleset = get_ruleset(packs)
    assert [(kind, each) for kind, each in mentions(ruleset) if each not in getattr(ruleset, kind)] == []
    assert {item.charge for item in ruleset.items if item.charge} <= set(ruleset.options.charges)
    assert set(SHEET_RULES.split()) <= {rule.id for rule in ruleset.rules}


def test_every_change_that_a_pack_makes_finds_its_entry_in_some_edition():
    layers = [layer for pack in built_in_packs().values() for layer in (pack, *pack.on.values())]
    changed = {(kind, entry_id) for layer in layers for kind in KINDS for entry_id in getattr(layer, kind)}
    assert [change for change in changed if not in_some_edition(*change)] == []


def test_mastery_groups_and_hunting_lists_name_entries_of_some_edition():
    ruleset = get_ruleset()
    hunting = ruleset.rules["hunting"].figures
    wanted = [("items", weapon) for group in ruleset.options.mastery_groups.values() for weapon in group.weapons]
    for kind, figure in (("items", "weapons"), ("talents", "talents"), ("spells", "spells")):
        wanted += [(kind, entry_id) for entry_id in hunting[figure].value]
    assert [each for each in wanted if not in_some_edition(*each)] == []


@over(BARE_AND_FULL)
def test_every_entry_has_a_summary(packs):
    assert [entry.id for entry in entries(get_ruleset(packs)) if not entry.summary.endswith(".")] == []


@over(BARE_AND_FULL)
def test_marks_name_fields_of_the_entry(packs):
    for entry in entries(get_ruleset(packs)):
        assert {*entry.assumed, *entry.unverified} <= {"all", *type(entry).model_fields}, entry.id


@over(BARE_AND_FULL)
@pytest.mark.parametrize("kind", KINDS)
def test_no_two_entries_of_a_kind_answer_to_one_name(packs, kind):
    names = Counter(fold(name) for entry in getattr(get_ruleset(packs), kind) for name in (entry.name, *entry.aliases))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("kind", ["races", "talents", "spells", "languages", "items"])
def test_a_name_means_the_same_id_in_both_editions(kind):
    classic, legacy = (getattr(get_ruleset([edition]), kind) for edition in ("classic", "legacy"))
    for here, there in ((classic, legacy), (legacy, classic)):
        for entry in here:
            assert there.named(entry.name) == there.get(entry.id), entry.name


@pytest.mark.parametrize(
    ("packs", "races", "talents", "spells", "items", "quick_starts"),
    [
        (["classic"], 13, 109, 125, 87, 8),
        (["legacy"], 13, 119, 154, 96, 8),
        (["classic", "7hexdragon"], 13, 111, 137, 95, 10),
        (["legacy", "7hexdragon"], 13, 117, 166, 105, 10),
    ],
)
def test_the_catalogues_are_whole(packs, races, talents, spells, items, quick_starts):
    ruleset = get_ruleset(packs)
    catalogues = (ruleset.races, ruleset.talents, ruleset.spells, ruleset.items, ruleset.quick_starts)
    assert [len(catalogue) for catalogue in catalogues] == [races, talents, spells, items, quick_starts]


@pytest.mark.parametrize(
    ("kind", "name", "fields", "classic", "legacy"),
    [
        ("races", "Elf", "starting_total ma", "32 12", "32 12"),
        ("races", "Gargoyle", "starting_total ma", "35 8", "32 8"),
        ("races", "Lizardman", "name starting_total", "Reptile Man 38", "Reptile Person 32"),
        ("talents", "Axe/Mace", "iq cost", "7 2", "7 2"),
        ("talents", "Missile Weapons", "iq cost max_level", "9 3 1", "9 1 3"),
        ("talents", "Vet", "iq cost", "11 2", "9 2"),
        ("talents", "Unarmed Combat V", "iq cost", "14 3", "14 4"),
        ("talents", "Weapon Mastery", "iq cost choice", "10 3 weapon", "10 3 weapon"),
        ("talents", "Pick/Hammer", "iq cost", "8 2", "8 2"),
        ("spells", "Fireball", "iq damage_per_st max_st school", "12 1d-1 999 Matter", "12 1d-1 3 Matter"),
        ("spells", "Stone Flesh", "iq st upkeep school", "13 2 1 Common", "13 2 1 Common"),
        ("spells", "Summon Demon", "iq st school", "17 30 Common", "17 30 Common"),
        ("spells", "Spirit Jar", "iq school", "11 Spirit", "11 Spirit"),
        ("items", "Broadsword", "damage st price weight", "2d 12 80 2.5", "2d 12 80 5"),
        ("items", "Saber", "name damage st", "Cutlass 2d-2 10", "Saber 2d-2 10"),
        ("items", "Bastard Sword", "damage two_handed_damage st", "2d+1 3d-2 13", "2d+1 3d-2 13"),
        ("items", "Boomerang", "damage st", "2d 11", "2d-1 11"),
        ("items", "Military Pick", "damage st", "2d 12", "2d 12"),
        ("items", "Bec-de-Corbin", "damage st ignores_armour weight", "2d 14 2 8", "2d 14 2 16"),
        ("items", "Lucern Hammer", "damage st ignores_armour weight", "2d+2 16 3 10", "2d+2 16 3 22"),
        ("items", "Main-Gauche", "stops dx", "1 -1", "1 0"),
        ("items", "Plate", "stops dx ma weight effortless_st", "5 -6 6 25 28", "5 -5 6 55 None"),
        ("items", "Scale", "stops dx price weight", "4 -4 400 20", "4 -4 400 45"),
        ("items", "Tower Shield", "stops dx price weight", "3 -2 70 15", "3 -2 70 35"),
        ("items", "Rations", "price weight", "5 0.5", "5 1"),
        ("items", "Smoke Bomb", "price weight", "850 1", "850 2"),
    ],
)
def test_figures_under_the_house_rules(kind, name, fields, classic, legacy):
    found = [getattr(get_ruleset([edition, *HOUSE_PACKS]), kind).named(name) for edition in ("classic", "legacy")]
    assert [figures(entry, fields) for entry in found] == [classic, legacy]


@pytest.mark.parametrize("edition", EDITIONS)
def test_house_gear_keeps_step_with_the_gear_that_it_is_modelled_on(edition):
    items = get_ruleset([edition, "7hexdragon"]).items
    for new, model in (("pole-hammer", "halberd"), ("heavy-pole-hammer", "pike-ax")):
        assert figures(items[new], "price weight") == figures(items[model], "price weight")
    assert figures(items["brigandine"], "weight effortless_st") == figures(items["half-plate"], "weight effortless_st")
    for fine in (items["fine-chainmail"], items["fine-brigandine"]):
        ordinary = items[fine.ordinary]
        assert (fine.stops, fine.dx, fine.effortless_st) == (ordinary.stops, ordinary.dx + 1, ordinary.effortless_st)
        assert (fine.price, fine.weight) == (ordinary.price * 10, ordinary.weight * Decimal("0.75"))


def test_load_limits_in_pounds_are_double_those_in_kilograms():
    classic, legacy = (get_ruleset([edition]).options.load_bands for edition in ("classic", "legacy"))
    assert [band.up_to for band in legacy] == [band.up_to * 2 for band in classic] == [2, 3, 4, 6, 8, 10, 15]


@pytest.mark.parametrize(
    ("edition", "replaced"),
    [
        ("classic", {"fencing"}),
        ("legacy", {"fencer", "master-fencer", "weapon-expertise", "weapon-mastery", "shield-expertise"}),
    ],
)
def test_the_masteries_replace_the_editions_own_talents(edition, replaced):
    house = get_ruleset([edition, "7hexdragon"])
    assert {talent.id for talent in get_ruleset([edition]).talents if talent.id not in house.talents} == replaced


@over(BARE_AND_FULL)
def test_quick_starts_are_legal_finished_and_travel_light(packs):
    ruleset = get_ruleset(packs)
    for start in ruleset.quick_starts:
        sheet = derive(quick_start(ruleset, start))
        assert sheet.problems == [], start.id
        assert (sheet.budget.points.total, sheet.memory.used.total) == (0, start.iq), start.id
        assert sheet.load.band in [band.name for band in ruleset.options.load_bands if not band.dx], start.id
        assert not any(talent.dormant for talent in sheet.talents), start.id
        assert not start.spells or sheet.casting_dx.total == start.dx, start.id
