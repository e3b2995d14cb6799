"""A turn of four against four, with a player on a phone."""

from playwright.sync_api import expect

from tests.browser.at_the_table import become, press
from tests.campaigns.cast import Table
from tests.game.conftest import OGRE, Fight

NOTE_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def test_a_player_takes_their_turn_and_the_gm_needs_nine_taps(live_server, transactional_db, browser, page):
    table = Table()
    heroes = [table.add(table.player, approved=True, name=f"Hero {dx}", dx=dx) for dx in (15, 14, 13, 12)]
    fight = Fight(table, *[OGRE | {"name": "Imp", "dx": 16, "st": 30, "equipment": []}] * 4)
    phone = browser.new_context(viewport={"width": 390, "height": 800}).new_page()
    phone.add_init_script(NOTE_BUZZES)
    for each, person, url in ((page, table.gm, fight.page), (phone, table.player, f"{heroes[0].url}play/")):
        become(each.context, person, live_server.url)
        each.goto(live_server.url + url)
    card = phone.get_by_label("The fight")
    expect(card.get_by_role("status")).to_contain_text("is next")
    for hero in heroes:  # So that no blow can knock one down, and take away its turn.
        fight.do(
            "sheet", who=hero.id.hex, command={"do": "adjust", "stat": "hits_stopped", "amount": 99, "reason": "Luck"}
        )

    for waiting in range(4):
        page.locator("[aria-current=step]").get_by_role("button", name=": attack").click()
        press(page.get_by_role("dialog"), "Roll")
        expect(page.locator(".order > .acted, .order > .out")).to_have_count(waiting + 1)

    expect(card.get_by_role("status")).to_have_text("Your turn")
    assert phone.evaluate("buzzes") == 1
    press(card, "Broadsword 2d")
    phone.get_by_label("Imp 2", exact=True).check()
    phone.get_by_text("Use real dice").click()
    phone.get_by_label("Roll to hit").fill("9")
    phone.get_by_label("Damage dice").fill("4")
    press(phone.get_by_role("dialog"), "Roll")
    expect(phone.get_by_role("dialog")).to_contain_text("Imp 2 is hurt")
    for hero in heroes[1:]:
        fight.do("pass", table.player, who=hero.id.hex)

    press(page, "Next turn")
    expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
    assert fight["Imp 2"]["current_st"] == 26
    phone.context.close()


def test_back_after_applying_days_asks_nothing(live_server, transactional_db, page):
    table = Table()
    table.add(table.player, approved=True)
    become(page.context, table.gm, live_server.url)
    page.goto(f"{live_server.url}{table.url}time/")
    page.locator("button[value=preview]").click()
    page.locator("button[value=apply]").click()
    expect(page.get_by_text("every sheet is brought up to day 7")).to_be_visible()

    page.go_back()

    expect(page.locator("button[value=preview]")).to_be_visible()
    assert table.campaign.day == 7
