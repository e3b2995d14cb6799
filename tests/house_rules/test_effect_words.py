from typing import get_args

import pytest

from rules.editing.effects import as_typed, from_typed
from rules.effect_words import STATS, effect_words
from rules.ruleset import get_ruleset
from rules.schema.effects import Effect, Stat

EFFECTS = [
    (
        {"stat": "hits_stopped", "add": 2, "facings": ["front"], "using": "shield", "min_dx": 12},
        "+2 hits stopped from the front, with a shield ready, dormant below adjDX 12",
    ),
    ({"stat": "foe_dx", "add": -1, "max_armour": 0}, "-1 to attackers’ DX from all sides, dormant in any armour"),
    ({"stat": "ma", "multiply": 0.5}, "MA ×0.5"),
    ({"stat": "ma", "cap": 4}, "MA at most 4"),
    ({"stat": "ma", "set": 0}, "MA set to 0"),
    (
        {"stat": "damage", "add_dice": "1d+1", "modes": ["thrown", "missile"]},
        "+1d+1 damage, when thrown or when shooting",
    ),
    ({"stat": "damage", "set_dice": "2d", "using": "bare hands"}, "damage set to 2d, with bare hands"),
    (
        {"stat": "mana", "add": 1, "per": "iq", "best_of": "Staff"},
        "+1 mana limit for each point of IQ, counting only the best of “Staff”",
    ),
]


@pytest.mark.parametrize(("effect", "words"), EFFECTS)
def test_an_effect_reads_as_a_sentence_and_is_typed_without_loss(effect, words):
    assert effect_words(Effect(**effect), get_ruleset()) == words
    assert from_typed(as_typed(effect)) == effect


def test_every_stat_has_words():
    assert set(STATS) == set(get_args(Stat))


def test_the_reference_uses_the_same_words(client, db):
    assert "+2 damage, with a shield, dormant below adjDX 12" in client.get("/rules/talents/").text
