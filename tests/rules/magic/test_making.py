import pytest

from rules.engine.kit import list_price
from rules.errors import InvalidInput
from rules.magic.design import design_of
from rules.magic.library import built_in_magic
from rules.magic.making import make
from rules.ruleset import get_ruleset
from tests.rules.figures import HOUSE_PACKS
from tests.rules.magic.things import designed, listed


def price_lines(made):
    return [(line.source, line.amount) for line in made.price.lines]


@pytest.mark.parametrize(("edition", "lacking"), [("classic", ["Quiver of Replenishment"]), ("legacy", [])])
def test_every_built_in_entry_is_within_the_limits_and_costs_its_price_and_its_base(edition, lacking):
    ruleset, library = get_ruleset([edition, *HOUSE_PACKS]), built_in_magic().values()
    assert [magic.name for magic in library if not magic.is_in(ruleset)] == lacking
    for magic in (each for each in library if each.is_in(ruleset)):
        made = make(design_of(magic, ruleset, level=magic.max_level), ruleset)
        base = ruleset.items[magic.base].price if magic.base and not magic.is_base else 0
        assert (made.problems, made.price.amount) == ([], magic.price_at(magic.max_level) + base), magic.name
        assert list_price(made.held, ruleset) == made.price.amount, magic.name


def test_house_items_come_with_their_packs():
    bare = get_ruleset(["legacy"])
    lacking = {magic.name for magic in built_in_magic().values() if not magic.is_in(bare)}
    assert lacking == {"Smoke Potion", "Smoke Bomb", "Spirit Jar", "NecroStaff"}


@pytest.mark.parametrize(
    ("entry", "level", "price"),
    [("increase-dx", 3, 8000), ("curse", 5, 56_000), ("powerstone", 5, 6000), ("lightning-rod", 3, 15_000)],
)
def test_a_price_grows_with_the_level(entry, level, price):
    assert listed(entry, level=level).price.amount == price


def test_each_further_enchantment_doubles_and_the_dearest_comes_first():
    made = designed("light", "flaming-weapon", base="broadsword", quality=["fine"], enchantment={"dx": 1, "damage": 2})
    assert price_lines(made) == [
        ("Broadsword", 80),
        ("Fine (x10)", 720),
        ("Flaming Weapon", 10_000),
        ("Enchantment +3 (x2)", 8000),
        ("Light (x4)", 2000),
    ]


def test_a_potion_is_priced_by_the_dose():
    assert price_lines(designed("increase-st-potion", doses=3)) == [("Increase ST Potion × 3 doses", 1350)]


def test_what_has_no_listed_price_is_named_until_the_gm_prices_it():
    spirited = {"spirit_st": 5, "spirit_iq": 9, "grants": ["fireball", "aid"]}
    assert (designed(**spirited).price.amount, designed(**spirited).unpriced) == (5500, "its spirit and Aid")
    priced = designed(**spirited, extra_price=100)
    assert (priced.price.amount, priced.unpriced) == (5600, "")


@pytest.mark.parametrize(
    ("enchantments", "fields", "words"),
    [
        ([], {"base": "dagger", "enchantment": {"dx": 3, "damage": 3}}, "+6 in all, and the limit is +5"),
        (["light", "blur", "sleep", "trip", "rope", "avert"], {}, "rule of five"),
        (["charm-1", "charm-2"], {}, "only the best counts"),
        (["flaming-weapon"], {"base": "leather"}, "goes on a hand weapon"),
        (["crystal-ball"], {"base": "dagger"}, "a thing in itself"),
        ([], {"base": "leather", "enchantment": {"damage": 1}}, "Only a weapon"),
        ([], {"enchantment": {"hits": 1}}, "Only armour or a shield"),
        ([], {"quality": ["balanced"]}, "gains nothing"),
        ([], {"charges": 3}, "no spell to cast"),
        ([], {"spirit_st": 5, "spirit_iq": 8, "spirit_spells": ["lightning"]}, "needs IQ 14"),
    ],
)
def test_what_breaks_a_limit_is_made_and_says_so(enchantments, fields, words):
    (problem,) = designed(*enchantments, **fields).problems
    assert words in problem


def test_fine_quality_is_outside_the_limit():
    assert designed(base="broadsword", quality=["very fine"], enchantment={"damage": 5}).problems == []


@pytest.mark.parametrize(
    ("enchantments", "fields", "path"),
    [([], {"base": "ray-gun"}, "base"), (["wishing"], {}, "enchantments"), ([("curse", 6)], {}, "enchantments")],
)
def test_what_cannot_exist_is_refused(enchantments, fields, path):
    with pytest.raises(InvalidInput) as caught:
        designed(*enchantments, **fields)
    assert list(caught.value.fields) == [path]


def test_a_flame_goes_by_the_weapon():
    flames = [listed("flaming-weapon", base) for base in ("dagger", "broadsword", "battle-axe")]
    flames += [listed("flaming-missile-weapon", base) for base in ("longbow", "light-crossbow")]
    assert [(each.held.item.lit_damage.dice, each.held.item.lit_damage.plus) for each in flames] == [
        (0, 2),
        (0, 3),
        (1, 0),
        (0, 1),
        (0, 2),
    ]
