"""What is and is not a change since approval."""

import pytest

from tests.campaigns.cast import HOUSE_RULES
from tests.characters.seat import BRAND


@pytest.mark.parametrize(
    ("commands", "changes"),
    [
        (["wounds:3", "fatigue:1", "status:away", "next-turn"], []),
        (["move:sword:stored", "move:shield:worn", "drop-pack", "supply:torch:-1", "remove:leather"], []),
        (["attribute:st:1"], []),
        (["attribute:st:1", "undo@2"], []),
        (["money:10", "undo@2"], []),
        (["money:10"], ["Added $10"]),
        (["gain:dagger"], ["Added Dagger"]),
        (["buy:dagger"], []),
        (["buy:dagger", "undo@2"], []),
        (["money:10", "buy:dagger"], ["Added $10"]),
        (["edit-freely", "buy:dagger", "end-editing"], ["Added Dagger"]),
        (["remove:sword", "gain:broadsword"], ["Added Broadsword"]),
        (["remove:sword", "buy:broadsword"], []),
        (["remove:sword", "undo@2"], []),
        (["remove:sword", "gain:broadsword", "undo@2"], ["Added Broadsword"]),
        (["remove:sword", "undo@2", "undo@3", "gain:broadsword"], ["Added Broadsword"]),
        (["supply:torch:-1", "supply:torch:1"], ["Added Torch"]),
        (["gain:dagger", "gain:dagger", "undo@3", "undo@4"], ["Added 2 × Dagger"]),
        (["learn-talent:running"], ["Learned Running"]),
        (["edit-freely", "attribute:dx:1", "race:orc", "end-editing"], ["Changed race to Orc", "DX 12 → 13"]),
    ],
)
def test_through_the_pages(brand, commands, changes):
    assert [brand.press(each).status for each in commands] == [200] * len(commands)

    assert sorted(brand.character.strayed) == changes
    assert brand.character.review_state == ("changed" if changes else "approved")


@pytest.mark.parametrize(
    ("sent", "changes"),
    [
        ({}, []),
        ({"name": "Brandon", "wounds": 4}, []),
        ({"equipment": [each["name"] for each in reversed(BRAND["equipment"])]}, []),
        ({"st": 13, "xp": 175}, []),
        ({"st": 13}, ["ST 12 → 13"]),
        ({"st": 13, "xp": 299}, ["ST 12 → 13", "Took off 1 XP"]),
        ({"st": 11, "xp": 425}, ["Added 125 XP", "ST 12 → 11"]),
        ({"xp": 400}, ["Added 100 XP"]),
        ({"money": 90, "equipment": [*BRAND["equipment"], "Dagger"]}, []),
        ({"money": 99, "equipment": [*BRAND["equipment"], "Dagger"]}, ["Added Dagger", "Took off $1"]),
        (
            {"money": 90, "equipment": [*BRAND["equipment"], {"name": "Dagger", "quality": ["fine"]}]},
            ["Added Dagger (fine)", "Took off $10"],
        ),
        ({"talents": ["Sword"]}, ["Forgot Shield"]),
        ({"equipment": [{"name": "Broadsword", "enchantment": {"damage": 2}}]}, ["Added Broadsword (+2 damage)"]),
    ],
)
def test_through_a_put(table, brand, sent, changes):
    assert table.player.put(brand, **sent)["review"] == ("changed" if changes else "approved")
    assert sorted(brand.character.strayed) == changes


def test_rolls_awards_the_purse_new_rules_and_a_gms_edits_are_not_changes(table, brand):
    brand.press("roll:attack:sword:one-handed", total="18")
    table.award(brand, xp="50", loot="20")
    table.purse(table.player, "in", "30", brand)
    table.set_rules(HOUSE_RULES, ["legacy"])
    table.gm.put(brand, iq=11, talents=["Knife Juggling"])

    assert (brand.character.revision, brand.character.strayed) == (5, [])


def test_the_review_lists_purchases_apart_from_changes_until_the_next_approval(table, brand):
    brand.press("attribute:st:1")
    brand.press("money:10")

    page = table.gm.open(table.review(brand))
    assert (page.root.one(css="strayed").text, "Raised ST to 13 for 125 XP" in page) == ("Added $10", True)

    page = table.gm.send(table.review(brand), "approve", revision=3)
    assert ("Raised ST" in page, brand.character.review_state) == (False, "approved")


def test_spending_what_one_gave_oneself_does_not_hide_the_gift(table, brand):
    brand.fill("xp", amount="125")
    brand.press("attribute:st:1")
    brand.press("money:40")
    table.purse(table.player, "in", "40", brand)

    assert sorted(brand.character.strayed) == ["Added $40", "Added 125 XP"]


def test_a_gm_who_takes_the_gift_off_the_sheet_leaves_no_change(table, brand):
    brand.press("money:40")
    table.gm.at(brand).press("money:-40")

    assert brand.character.review_state == "approved"


def test_a_purchase_that_eases_an_old_problem_is_legal(table):
    weakling = table.add(table.player, approved=True, st=10, xp=125)

    weakling.press("attribute:st:1")

    assert (len(weakling.sheet.problems), weakling.character.strayed) == (1, [])


def test_a_waiver_of_memory_does_not_cover_more_talents_slipped_into_a_purchase(table):
    talents = ["Sword", "Shield", "Running", "Bow", "Pole Weapons"]
    waivers = [{"code": "memory", "subject": "Memory", "reason": "A prodigy"}]
    prodigy = table.add(table.player, approved=True, xp=125, talents=talents, waivers=waivers)

    table.player.put(prodigy, st=13, xp=0, talents=[*talents, "Swimming"])

    assert "Learned Swimming" in prodigy.character.strayed


def test_a_put_keeps_hold_of_an_entry_that_the_rules_have_lost(table):
    table.set_rules(HOUSE_RULES)
    juggler = table.add(table.player, approved=True, talents=["Knife Juggling"])
    table.set_rules({})

    assert table.player.put(juggler, wounds=1)["review"] == "approved"

    table.set_rules(HOUSE_RULES)
    assert juggler.sheet.problems == []


def test_gear_bought_at_list_price_is_listed_and_needs_no_approval(table, brand):
    brand.press("buy:dagger")

    page = table.gm.open(table.review(brand))

    assert page.root.one(css="purchases").text.startswith("Bought Dagger for $10")
    assert brand.character.review_state == "approved"


def test_a_sale_that_is_undone_leaves_no_change(brand):
    brand.fill("sell:sword")
    brand.undo(2)

    assert (brand.item("sword").name, brand.character.strayed) == ("Broadsword", [])


def test_undoing_a_removal_from_before_the_approval_is_a_change(table, brand):
    brand.press("remove:sword")
    brand.press("money:1")
    table.gm.send(table.review(brand), "approve", revision=3)

    brand.undo(2)

    assert brand.character.strayed == ["Added Broadsword"]


def test_money_put_in_the_purse_cannot_be_taken_back_from_outside(table, brand):
    table.purse(table.player, "in", "60", brand)
    table.player.send(table.review(brand), "withdraw")

    assert "for a GM to undo" in brand.undo(2).toast
    assert (brand.state.money, table.campaign.purse) == (40, 60)


def test_a_gm_is_shown_what_changed_while_a_character_was_away(table, brand):
    table.player.send(table.review(brand), "withdraw")
    brand.press("money:500")
    table.player.send(f"{table.url}add/{brand.id}/")

    page = table.gm.open(table.review(brand))

    assert ("since it left this campaign" in page, page.root.one(css="changes").text) == (True, "Added $500")
