import pytest

from rules.changes import passing
from rules.engine.derive import derive
from rules.errors import Refused
from rules.ruleset import get_ruleset
from tests.rules.figures import (
    LEGACY,
    after,
    do,
    figure,
    lines,
)


def test_a_timed_spell_lasts_longer_when_cast_again_and_then_ends():
    swift = after(after(figure(), passing.switch_on, "speed-movement"), passing.switch_on, "speed-movement")
    assert swift.state.active_spells[0].turns_left == 8
    assert do(swift, passing.rest, 8, "turn").words == "Rested 8 turns; Speed Movement ended"


def test_upkeep_is_paid_each_turn_until_st_runs_out():
    wizard = after(figure(fatigue=10), passing.switch_on, "blur", kept_up=True)
    wizard, words = do(wizard, passing.next_turn)
    assert (wizard.state.fatigue, words) == (11, "A turn passed; paid 1 ST of upkeep")
    assert do(wizard, passing.next_turn).words == "A turn passed; Blur ended, with nobody to keep it up"


def test_a_rope_tightens_each_turn():
    roped = after(figure(), passing.switch_on, "rope")
    assert [derive(each).adj_dx.total for each in (roped, after(roped, passing.next_turn))] == [10, 9]


def test_rest_mends_fatigue_by_the_quarter_hour_and_wounds_by_two_days():
    weary = figure(wounds=3, fatigue=5)
    assert do(weary, passing.rest, 50, "minute").words == "Rested 50 minutes and recovered 3 fatigue"
    assert after(after(weary, passing.rest, 3, "day"), passing.rest, 1, "day").state.wounds == 1


def test_an_adjustment_has_a_reason_and_may_expire():
    lame, words = do(figure(), passing.adjust, "adj_dx", -1, "lame leg", 1)
    assert (words, lines(derive(lame).adj_dx)[-1]) == ("-1 adjDX, lame leg, for 1 turn", ("lame leg", -1))
    assert after(lame, passing.next_turn) == figure()
    with pytest.raises(Refused, match="name"):
        do(lame, passing.adjust, "ma", 1, " ")


def test_a_missile_spell_cannot_be_on_a_figure():
    assert not passing.can_be_on(get_ruleset(LEGACY).spells["fireball"])
