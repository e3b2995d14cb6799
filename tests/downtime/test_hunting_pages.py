import pytest

from tests.campaigns.cast import Person
from tests.downtime.calendar import form_with


def ticked(page):
    return page.by_id("hunt").fields.get("hunter")


def test_the_page_opens_on_the_best_party_and_sends_it_on_a_trek(time, brand, ash):
    page = time.open("hunting/")
    assert (ticked(page), "44% to bring food on a day 3.1 people fed" in page) == (ash.id.hex, True)
    trek = next(each["href"] for each in page.root.all("a") if each.text == "Plan a trek")
    fields = form_with(time.person.open(trek), "preview").fields
    assert [fields[name] for name in ("place", f"task-{ash.id.hex}", f"task-{brand.id.hex}")] == [
        "game:forest",
        "hunt",
        "rest",
    ]


def test_another_choice_shows_each_modifier_and_the_better_party(time, brand, ash):
    page = time.open("hunting/", place="game:hills", hunter=[brand.id.hex, ash.id.hex], find_prey="on")
    assert [each.text for each in page.root.all("tr")] == [
        "IQ of Ash10",
        "3 dice, at or under10",
        "Chance50%",
        "adjDX of Ash, who leads13",
        "1 unskilled follower-1",
        "4 dice, at or under12",
        "Chance34%",
    ]
    assert "The best party is Ash alone" in page


def test_it_says_why_they_may_not_hunt(table, time, brand, ash):
    assert "reaches 8 hexes" in time.open("hunting/", place="game:hills", hunter=brand.id.hex)
    assert "no game here" in time.open("hunting/", place="wilds", hunter=ash.id.hex)
    table.set_rules({}, ["classic"])
    assert "These rules have no hunting" in time.open("hunting/")


@pytest.mark.django_db
def test_a_hunt_on_paper_needs_no_account_grows_a_row_and_rolls_a_trek():
    party = {"dx-0": "13", "reaches-0": "on", "name-1": "<b>Bo</b>", "dx-1": "9", "tracks-1": "on"}
    page = Person().open("/tools/hunt/", **party, days="3", roll="yes")
    assert ("56% to bring food" in page, "dx-2" in page.by_id("hunt").fields) == (True, True)
    assert [each.text for each in page.root.one(css="account").all("b")] == ["Day 1", "Day 2", "Day 3"]
    assert Person().open("/tools/hunt/", **party, find_prey="on").errors == ["Finding prey needs this."] * 2


@pytest.mark.django_db
def test_a_contest_save_on_paper(dice):
    dice.extend([4, 4, 4])
    page = Person().open("/tools/contest/", own=10, opposing=8, dice=3, roll="yes")
    for words in ("3d-2 for 10 or less", "74% to save", "12 or less", "Saved: 12 on 3d − 2 = 10 against 10."):
        assert words in page
    assert Person().open("/tools/contest/", own="ten", opposing=8, dice=3).status == 422


def test_an_archer_with_no_arrows_cannot_hunt(table, ash):
    ash.press(f"remove:{ash.item('Arrows (20)').key}")

    answer = table.gm.api.post(
        f"/api/v1{table.url}advance/", {"days": 1, "terrain": "forest", "tasks": {str(ash.id): {"doing": "hunt"}}}
    )

    assert (answer.status_code, "a bow with arrows" in answer.json()["detail"]) == (409, True)
