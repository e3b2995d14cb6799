from decimal import Decimal

import pytest

from charmanager.party.models import Award


@pytest.fixture
def ulf(table):
    return table.add(table.fellow, name="Ulf", approved=True, wounds=4)


def has(character):
    return character.state.xp, character.state.money, character.state.wounds


def undo(table):
    return table.gm.send(table.awards, f"undo:{Award.objects.earliest('pk').pk}")


def test_the_grid_leaves_out_the_dead_the_retired_and_the_absent(table, brand):
    others = [table.add(table.fellow, status=status) for status in ("dead", "retired", "away")]
    grid = table.gm.open(table.awards).root.all("form")[0].fields

    table.gm.send(table.awards, "award", **grid | {"xp": "50"})

    assert [each.state.xp for each in (brand, *others)] == [350, 0, 0, 0]


def test_loot_is_split_rows_go_on_top_and_odd_dollars_go_to_the_purse(table, brand, ulf):
    rows = {f"xp-{brand.id}": "10", f"wounds-{brand.id}": "2", f"money-{ulf.id}": "-5", f"wounds-{ulf.id}": "-3"}

    table.award(brand, ulf, reason="The barrow", xp="50", loot="101.5", **rows)

    assert (has(brand), has(ulf), table.campaign.purse) == ((360, 150, 2), (50, 45, 1), Decimal("1.5"))
    assert brand.history[-1] == "Earned 60 XP, gained $50 and took 2 hits: The barrow"
    assert "Ulf: +50 XP, +$45 and 3 hits healed" in table.player.open(table.awards)


def test_an_award_sent_twice_counts_once(table, brand):
    for _ in range(2):
        table.award(brand, xp="50", key="k")

    assert (brand.state.xp, Award.objects.count()) == (350, 1)


def test_an_award_is_all_or_nothing_and_what_was_typed_stays(table, brand, ulf):
    page = table.award(brand, ulf, xp="50", loot="1", **{f"money-{ulf.id}": "-5"})

    assert (page.status, "Ulf has only $0" in page, page.by_id("id_xp")["value"]) == (422, True, "50")
    assert (brand.state.xp, table.campaign.purse, Award.objects.count()) == (300, 0, 0)


def test_nothing_typed_in_the_grid_is_quietly_dropped(table, brand, ulf):
    pages = [table.award(brand), table.award(xp="50", loot="10"), table.award(brand, xp="1", **{f"xp-{ulf.id}": "5"})]
    table.fellow.send(table.review(ulf), "withdraw")
    pages.append(table.award(brand, ulf, loot="100"))

    assert [page.errors[0][:12] for page in pages] == ["Tick who was", "Tick who was", "Tick Ulf, or", "Someone in t"]
    assert Award.objects.count() == 0


def test_undoing_keeps_what_happened_since_and_works_once(table, brand, ulf):
    table.award(brand, ulf, xp="50", loot="21", **{f"wounds-{ulf.id}": "-4"})
    brand.press("wounds:1")
    brand.press("attribute:st:1")

    undo(table)

    assert (has(brand), has(ulf), table.campaign.purse) == ((175, 100, 1), (0, 0, 4), 0)
    assert "undone already" in undo(table)
    assert (brand.character.strayed, ulf.character.strayed) == ([], [])


def test_wounds_that_have_healed_do_not_stop_an_undo(table, brand, ulf):
    table.award(brand, ulf, **{f"wounds-{brand.id}": "2", f"xp-{ulf.id}": "50"})
    brand.press("wounds:-2")

    undo(table)

    assert (has(brand), ulf.state.xp) == ((300, 100, 0), 0)


def test_money_given_before_approval_is_taken_back_from_the_purse_after(table, novice):
    usual = novice.sheet.budget.money.amount
    table.award(novice, loot="200")
    table.gm.send(table.review(novice), "approve", revision=2)

    undo(table)

    assert novice.state.money == usual


@pytest.mark.parametrize(
    ("since", "why"), [("spent", "came later, and stands in the way"), ("left", "has left"), ("taken", "holds $0")]
)
def test_an_undo_that_cannot_be_whole_changes_nothing_and_says_why(table, brand, ulf, since, why):
    table.award(brand, ulf, xp="125", loot="1")
    match since:
        case "spent":
            ulf.press("attribute:st:1")
        case "left":
            table.fellow.send(table.review(ulf), "withdraw")
        case "taken":
            table.purse(table.gm, "out", "1")

    assert (why in undo(table), brand.state.xp) == (True, 425)


def test_a_player_moves_money_only_between_the_purse_and_a_character_of_theirs(table, brand, ulf, novice):
    table.purse(table.player, "in", "60", brand)
    table.purse(table.fellow, "out", "25", ulf)

    refused = [("out", "36", brand), ("in", "41", brand), ("in", "1", ulf), ("in", "1", None), ("in", "1", novice)]
    assert {table.purse(table.player, *each).status for each in refused} == {422}
    assert (brand.state.money, ulf.state.money, table.campaign.purse) == (40, 25, 35)


@pytest.mark.parametrize("who", ["player", "gm"])
def test_one_side_of_a_payment_cannot_be_undone_alone(table, brand, who):
    table.purse(table.player, "in", "60", brand)

    page = getattr(table, who).send(f"{brand.url}history/2/", undo="yes")
    assert "under Awards" in page

    undo(table)
    assert (brand.state.money, table.campaign.purse) == (100, 0)


def test_the_grid_shows_what_is_left_of_a_drafts_budget(table, novice):
    left = novice.sheet.budget.money.amount

    assert f"0 XP, ${left + 5:,.0f} left to start with" in table.award(novice, loot="5")


def test_xp_for_each_can_be_a_minus(table, brand):
    table.award(brand, xp="-50")

    assert brand.state.xp == 250
