import pytest

from rules.approval import carried, facts_of, is_xp_purchase, strayed
from rules.changes import build, gear, health
from rules.figure import ruleset_of
from tests.rules import figures
from tests.rules.figures import LEGACY, after, figure, ready


def facts(someone):
    return facts_of(someone, ruleset_of(someone))


def test_edits_to_the_build_xp_money_and_items_are_put_in_words():
    approved = figure(ready("Dagger"), talents=["Sword"], money=10)
    edited = figure(
        ready("Dagger", quality=["fine"]), figures.carried("Torch", quantity=3),
        st=13, race="Orc", talents=["Bow"], languages=["Common"], xp=50, money=4,
    )  # fmt: skip
    assert sorted(strayed(facts(approved), facts(edited))) == [
        "Added 3 × Torch",
        "Added 50 XP",
        "Added Dagger (fine)",
        "Changed race to Orc",
        "Forgot Sword",
        "Learned Bow",
        "ST 12 → 13",
        "Took off $6",
    ]


def test_wounds_and_moving_or_using_gear_are_not_changes():
    approved = figure(figures.carried("Dagger", quantity=2), figures.carried("Torch"))
    later = after(after(approved, gear.move_item, "dagger", "ready"), gear.remove_item, "torch")
    assert strayed(facts(approved), facts(after(later, health.take_wounds, 3))) == []


def test_an_award_carried_into_the_approval_leaves_the_players_own_edit_showing():
    approval = carried(facts(figure()), facts(figure(xp=100)), facts(figure(xp=130)))
    assert strayed(approval, facts(figure(xp=130))) == ["Added 100 XP"]


def test_a_gm_who_puts_an_edit_back_leaves_no_difference():
    approval = carried(facts(figure()), facts(figure(st=13)), facts(figure()))
    assert strayed(approval, facts(figure())) == []


@pytest.mark.parametrize(
    ("later", "legal"),
    [
        ({"st": 13, "xp": 50}, True),
        ({"st": 13, "xp": 300}, False),
        ({"st": 13, "xp": 175}, False),
        ({"st": 14, "dx": 11, "xp": 50}, False),
        ({"st": 13, "xp": 50, "money": 9}, False),
        ({"st": 13, "xp": 50, "talents": ["Diving"]}, False),
        ({"talents": ["Literacy"], "xp": 300}, False),
        ({"xp": 50}, False),
    ],
)
def test_a_purchase_is_legal_only_at_its_price_with_nothing_else_slipped_in(later, legal):
    before = figure(xp=300)
    assert is_xp_purchase(before, figure(**later), ruleset_of(before)) is legal


def test_a_legacy_talent_bought_with_xp_is_a_legal_purchase():
    before = figure(packs=LEGACY, xp=1000)
    assert is_xp_purchase(before, after(before, build.learn_talent, "bow"), ruleset_of(before))
