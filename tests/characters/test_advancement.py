from decimal import Decimal

from tests.characters.seat import start


def test_finishing_fills_the_purse_and_leads_to_play(blank):
    blank.press("buy:broadsword")
    opened = blank.ask("finish")
    assert "The purse will hold $920." in opened
    assert "8 attribute points left, which finishing would lose" in opened

    for _sent_twice in range(2):
        assert blank.send(opened).response["HX-Redirect"] == f"{blank.url}play/"

    assert (blank.figure.in_play, blank.state.money) == (True, 920)


def test_finishing_without_scripts_leads_to_play_too(blank):
    assert blank.client.post(f"{blank.url}build/", {"do": "finish"})["Location"] == f"{blank.url}play/"


def test_a_point_is_bought_with_xp(seat):
    hero = seat()
    assert "The next point costs 125 XP." in hero.open()
    assert hero.press("attribute:dx:1").toast == "That costs 125 XP, and there is 0 to spend."

    hero.fill("xp", amount="200", reason="The ogre")

    assert hero.press("attribute:dx:1").toast == "Raised DX to 13 for 125 XP"
    assert hero.state.xp == 75


def test_in_play_gear_is_paid_for_or_found(seat):
    hero = seat(money=15, equipment=[])

    hero.press("buy:dagger")
    assert hero.press("buy:broadsword").toast == "Broadsword costs $80, and there is $5 in the purse."
    hero.press("gain:broadsword")

    assert ([ref.name for ref in hero.figure.possessions], hero.state.money) == (["Dagger", "Broadsword"], 5)


def test_gear_sells_for_half_or_for_what_was_haggled(brand):
    assert brand.fill("sell:sword").toast == "Sold Broadsword for $40"
    assert brand.fill("sell:torch", count="1", price="0.5").toast == "Sold Torch for $0.50"
    assert (brand.state.money, brand.item("torch").quantity) == (Decimal("40.5"), 1)


def test_more_than_is_in_the_purse_cannot_be_spent(brand):
    page = brand.fill("purse", amount="5", direction="-1", reason="Ale")

    assert page.errors == ["There is only $0 in the purse."]
    assert page.dialog.fields.items() >= {"amount": "5", "direction": "-1", "reason": "Ale"}.items()


def test_the_ledger_lists_what_came_and_went_with_its_balance(brand):
    brand.fill("xp", amount="1,200", reason="The ogre")
    brand.press("wounds:1")
    brand.fill("purse", amount="30")
    brand.press("money:-10")

    rows = brand.open("history/", show="ledger").root.one("tbody").all("tr")

    assert [[row.one("a").text, row.one("b").text, row.all("small")[-1].text] for row in rows] == [
        ["Spent $10", "-$10", "$20"],
        ["Gained $30", "+$30", "$30"],
        ["Earned 1,200 XP: The ogre", "+1,200", "1,200"],
    ]


def test_a_veteran_is_entered_at_no_cost_and_then_pays_like_anyone(alice_client):
    veteran = start(alice_client, "veteran")
    for command in ["attribute:st:1"] * 9 + ["end-editing"]:
        veteran.press(command)

    assert (veteran.figure.build.st, veteran.state.money, veteran.sheet.problems) == (17, 0, [])
    assert veteran.press("attribute:st:1").status == 422


def test_a_slip_is_mended_by_editing_freely(seat):
    hero = seat()
    assert "choose Edit freely" in hero.press("attribute:st:-1").toast

    hero.press("edit-freely")

    assert hero.press("attribute:st:-1").toast == "Lowered ST to 11"


def test_a_veterans_attributes_can_be_typed_but_not_those_of_a_character_in_play(alice_client):
    veteran = start(alice_client, "veteran")
    veteran.fill("attributes", st="14", dx="16", iq="12")
    veteran.press("end-editing")

    assert veteran.fill("attributes", st="20", dx="16", iq="12").status == 422
    assert veteran.figure.build.attributes == {"st": 14, "dx": 16, "iq": 12}
