from tests.characters.seat import Page


def _lines(page):
    return [each.one("a").text for each in page.root.all("ol")[0].all("li")]


def _go_back(seat, number, how, key=""):
    return Page(seat.client.post(f"{seat.url}history/{number}/", {how: "yes", "key": key}, follow=True))


def test_every_change_is_listed_with_who_and_when(brand):
    brand.press("wounds:2")

    page = brand.open("history/")

    assert _lines(page) == ["Took 2 hits", "Began"]
    assert page.root.all("time")[0]["datetime"] == brand.character.updated.isoformat()
    assert "alice," in page


def test_it_is_searched_in_any_script(brand):
    brand.fill("xp", amount="5", reason="Победа")

    assert _lines(brand.open("history/", q="ПОБЕДА")) == ["Earned 5 XP: Победа"]
    assert "Nothing matches “%”." in brand.open("history/", q="%")


def test_a_revision_shows_the_sheet_as_it_was(brand):
    brand.press("remove:sword")

    assert "Broadsword" in brand.open("history/1/").by_id("sheet").text
    assert "Broadsword" not in brand.open("history/2/").by_id("sheet").text
    assert brand.open("history/3/").status == 404


def test_undoing_keeps_what_was_done_since(brand):
    undo = brand.press("wounds:2").root.one(css="toast").one("button")["value"]
    brand.press("wounds:1")

    assert brand.press(undo).toast == "Undid “Took 2 hits”"
    assert brand.state.wounds == 1


def test_a_change_is_undone_only_once(seat):
    hero = seat(xp=500)
    hero.fill("xp", amount="100")

    hero.undo(2)

    assert hero.undo(2).toast == "That has been undone already."
    assert "That has been undone already." in _go_back(hero, 2, "undo")
    assert "Undo just this change" not in hero.open("history/2/")
    assert hero.state.xp == 500


def test_an_undoing_can_itself_be_undone(brand):
    brand.press("wounds:2")
    assert "Undid “Took 2 hits”." in _go_back(brand, 2, "undo")

    _go_back(brand, 3, "undo")

    assert brand.state.wounds == 2


def test_there_is_no_undoing_the_beginning_or_what_never_happened(brand):
    assert brand.undo(1).toast == "That is how the character began, so it cannot be undone."
    assert [brand.press(f"undo:{each}").status for each in (0, -1, 10**12)] == [404] * 3


def test_undo_says_why_it_cannot(brand):
    brand.fill("xp", amount="125")
    brand.press("attribute:st:1")
    assert brand.undo(2).toast.endswith("That costs 125 XP, and there is 0 to spend.")

    brand.undo(3)
    assert brand.undo(2).status == 200


def test_a_wound_healed_since_is_not_healed_again(brand):
    brand.press("wounds:1")
    brand.press("wounds:-1")

    assert (brand.undo(2).status, brand.state.wounds) == (200, 0)


def test_restoring_brings_back_the_build_and_its_xp_but_not_the_gear(seat):
    hero = seat(xp=300)
    for command in ["attribute:dx:1", "remove:sword", "wounds:2"]:
        hero.press(command)
    assert "Restoring this build would mean: DX 13 → 12; XP 175 → 300." in hero.open("history/1/")

    _go_back(hero, 1, "restore", key="k")

    assert (hero.figure.build.dx, hero.state.xp, hero.state.wounds, len(hero.figure.possessions)) == (12, 300, 2, 3)
    assert "This was done already." in _go_back(hero, 1, "restore", key="k")
    assert "The build is already as it was then." in hero.open("history/1/")
