"""Pages that follow what others do, on a server that cannot stream. The page's clock is the test's."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.at_the_table import become, expect_tile, follow, press
from tests.campaigns.cast import Table
from tests.characters.seat import YSOLDE
from tests.game.conftest import OGRE, Fight

POLL_MS = 3000


@pytest.fixture
def table(live_server):
    return Table()


@pytest.fixture
def watch(live_server, page):
    def open_page(person, url):
        become(page.context, person, live_server.url)
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.goto(f"{live_server.url}{url}")
        page.clock.run_for(1)

    return open_page


def poll(page):
    """The status of the next poll."""
    with page.expect_response("**/?seen=*") as answer:
        page.clock.run_for(POLL_MS)
    return answer.value.status


def st_left(page, character):
    return page.locator(f"#member-{character.id} [data-label='ST left'] > button")


def test_a_gms_wound_reaches_the_player_but_never_closes_a_dialog(page, watch, table, browser_errors):
    brand = table.add(table.player, approved=True)
    watch(table.player, f"{brand.url}play/")

    table.gm.at(brand).press("wounds:2")
    assert poll(page) == 200
    expect_tile(page, "ST left 10")
    assert poll(page) == 204

    press(page, "Take a blow")
    page.get_by_label("Damage", exact=True).fill("7")
    table.gm.at(brand).press("wounds:1")
    assert poll(page) == 200
    expect(page.locator(".tiles [data-shows=st]")).to_have_text("9")
    expect(page.get_by_label("Damage", exact=True)).to_have_value("7")
    follow(page.get_by_role("dialog"), "Cancel")
    expect(page.locator("dialog")).to_have_count(0)
    expect_tile(page, "ST left 9")
    assert browser_errors == []


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_an_update_leaves_the_focus_where_it_is_in_a_dialog(page, watch, table, in_a_fight):
    brand = table.add(table.player, approved=True)
    if in_a_fight:
        Fight(table, OGRE | {"dx": 1})
    watch(table.player, f"{brand.url}play/")
    page.clock.resume()
    page.get_by_role("button", name="Broadsword 2d" if in_a_fight else "Broadsword one-handed").first.click()
    page.get_by_text("Use real dice").click()
    (rolled := page.locator("dialog details[open] input").first).fill("1")
    before = (odds := page.locator("dialog .odds > b")).inner_text()

    table.gm.at(brand).press("fatigue:9")
    poll(page)
    expect(odds).not_to_have_text(before)
    page.wait_for_function("() => !requestsUnderWay.size")
    page.keyboard.type("2")

    expect(rolled).to_have_value("12")


def test_a_change_of_role_redraws_the_whole_page(page, watch, table):
    table.add(table.player)
    watch(table.co_gm, table.screen)
    secret_roll = page.get_by_role("link", name="Roll in secret")

    for role, buttons in (("player", 0), ("co-gm", 1)):
        table.gm.send(table.people, f"role:{table.seat_id(table.co_gm)}:{role}")
        with page.expect_event("load"):
            page.clock.run_for(POLL_MS)
        expect(secret_roll).to_have_count(buttons)
        assert poll(page) == 204


def test_a_page_for_gms_leaves_the_screen_of_one_who_is_a_gm_no_longer(page, watch, table):
    table.add(table.player, approved=True)
    watch(table.co_gm, table.screen)
    page.goto(urljoin(page.url, Fight(table, OGRE).page))
    follow(page, "Treasure")
    expect(page.locator("#workspace")).to_be_visible()

    table.gm.send(table.people, f"role:{table.seat_id(table.co_gm)}:player")
    page.clock.run_for(POLL_MS)

    expect(page.locator("#workspace")).to_have_count(0)


def test_a_player_who_waits_for_review_sees_the_answer_come(page, watch, table):
    brand = table.add(table.player)
    table.player.send(table.review(brand), "submit")
    watch(table.player, table.review(brand))
    page.get_by_label("Comment").fill("Half a thought")
    page.get_by_label("Comment").blur()

    table.gm.send(table.review(brand), "ask", comment="Buy a torch")

    assert poll(page) == 200
    expect(page.locator(".request")).to_contain_text("Buy a torch")
    expect(page.get_by_label("Comment")).to_have_value("Half a thought")


def test_a_redraw_keeps_the_search_and_the_gms_secret_roll(page, watch, table, browser_errors):
    brand, ysolde = table.add(table.player), table.add(table.fellow, YSOLDE)
    watch(table.gm, table.screen)
    follow(page, "Roll in secret")
    press(page, "Roll")
    page.clock.run_for(POLL_MS)
    expect(page.locator("#live .log li", has_text="secret")).to_have_count(2)
    page.get_by_label("Contest against").fill("15")
    search = page.get_by_label("Search the party")
    search.fill("bran")

    brand.press("wounds:2")
    assert poll(page) == 200

    expect(st_left(page, brand)).to_have_text("10")
    expect(search).to_have_value("bran")
    expect(search).to_be_focused()
    expect(st_left(page, ysolde)).to_be_hidden()
    expect(page.get_by_label("Contest against")).to_have_value("15")
    assert poll(page) == 204

    search.blur()
    brand.press("wounds:1")
    assert poll(page) == 200
    expect(st_left(page, brand)).to_have_text("9")
    expect(search).to_have_value("bran")
    assert browser_errors == []


def test_a_search_finds_who_has_a_talent(page, watch, table):
    table.add(table.player)
    watch(table.gm, table.screen)

    page.get_by_label("Search the party").fill("shield")

    expect(page.locator(".knowledge > div:visible")).to_have_text(["ShieldBrand"])


def test_a_lost_connection_is_shown_and_the_screen_catches_up(page, watch, table):
    brand = table.add(table.player)
    watch(table.gm, table.screen)

    page.context.set_offline(True)
    brand.press("wounds:2")
    page.clock.run_for(POLL_MS)
    expect(page.locator("#signal")).to_contain_text("No signal")

    page.context.set_offline(False)
    expect(st_left(page, brand)).to_have_text("10")
    expect(page.locator("#signal")).to_be_hidden()


def test_a_link_that_is_ended_stops_showing_the_party(page, watch, table):
    table.add(table.player)
    watch(table.stranger, table.share())

    table.gm.send(table.people, "unshare")
    page.clock.run_for(POLL_MS)

    expect(page.get_by_role("heading", level=1)).to_have_text("This link leads nowhere")


def test_a_double_tap_on_join_makes_one_guest(page, live_server, table):
    page.goto(f"{live_server.url}{table.invitation}")
    page.get_by_label("Your name").fill("Nia")

    sent = page.evaluate("""() => {
        const form = document.querySelector("form"), went = [];
        window.addEventListener("submit", (event) => went.push(!event.defaultPrevented));
        form.requestSubmit();
        form.requestSubmit();
        return went;
    }""")

    expect(page.get_by_role("heading", name="Add a character")).to_be_visible()
    assert (sent, table.campaign.seats.count()) == ([True, False], 2)
