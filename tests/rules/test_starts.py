from random import Random

import pytest

from rules.engine.derive import derive
from rules.ruleset import get_ruleset
from rules.starts import blank_figure, quick_start, random_figure
from tests.rules.figures import (
    COMBINATIONS,
    HOUSE,
)


def test_a_blank_figure_has_all_its_points_and_money_to_spend():
    blank = derive(blank_figure(get_ruleset()))
    assert (blank.budget.points.total, blank.budget.money.amount, blank.problems) == (8, 1000, [])


def test_a_start_under_house_rules_carries_them():
    assert derive(blank_figure(get_ruleset(HOUSE, {"options": {"starting_money": 40}}))).budget.money.amount == 40


@pytest.mark.parametrize("packs", COMBINATIONS, ids="+".join)
def test_random_characters_are_legal_finished_and_fit_to_play(packs):
    ruleset = get_ruleset(packs)
    for seed in range(15):
        someone = random_figure(ruleset, Random(f"{packs}{seed}"))
        found, weapon = derive(someone), derive(someone).main_attack
        assert (found.problems, found.budget.points.total) == ([], 0)
        assert someone.name
        assert not any(row.dormant for row in found.talents)
        # Below IQ 8 there is little to learn but weapons.
        assert found.memory.used.total == someone.build.iq or someone.build.iq < 8
        if someone.build.iq >= 8:
            assert (bool(weapon.item), weapon.dice, weapon.adj_dx.total >= found.adj_dx.total) == (True, 3, True)
        assert bool(found.spells) == ruleset.types[someone.build.type.id].is_caster
        assert not any(ruleset.items[ref.id].niche or ruleset.items[ref.id].max_owned for ref in someone.possessions)


@pytest.mark.parametrize(
    "house_rules",
    [
        {"options": {"extra_starting_points": -2}},
        {"options": {"extra_starting_points": 3, "starting_money": 100}},
        {"options": {"fixed_memory": 6}},
        {"talents": {"shield": {"hidden": True}, "sword": {"iq": 12}}, "items": {"leather": {"hidden": True}}},
        {"races": {"human": {"minimum": {"iq": 9}, "extra_points": 7}}},
    ],
)
def test_every_start_is_legal_under_a_tables_own_rules(house_rules):
    ruleset = get_ruleset(None, house_rules)
    made = [quick_start(ruleset, start) for start in ruleset.quick_starts]
    made += [random_figure(ruleset, Random(seed)) for seed in range(5)]
    assert [(each.name, problem.message) for each in made for problem in derive(each).problems] == []
