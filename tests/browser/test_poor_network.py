"""Nothing is lost, and nothing counts twice, however slow or broken the network is."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_the_table import Gate, expect_tile, expect_toast, follow, press


def _fail_once(page, after_arriving):
    def fail(route):
        if after_arriving:
            route.fetch()
        route.abort()

    page.route("**/characters/**", fail, times=1)


def _try_again(page):
    expect(page.locator("#trouble")).to_contain_text("No answer from the server")
    press(page, "Try again")
    expect(page.locator("#trouble")).to_be_hidden()


def test_quick_taps_all_count(page, visit, browser_errors):
    brand, gate = visit("play/"), Gate(page)

    for name in ["Take 1 hit"] * 4 + ["Take 1 fatigue"] * 2:
        press(page, name)
    gate.open()

    expect_tile(page, "ST left 6")
    assert (brand.state.wounds, brand.state.fatigue, browser_errors) == (4, 2, [])


def test_a_double_tap_on_a_dialogs_button_is_one_order(page, visit, browser_errors):
    brand = visit("play/?ask=xp")
    page.get_by_label("XP", exact=True).fill("50")
    gate = Gate(page)

    page.get_by_role("button", name="Enter in the ledger").dblclick()
    gate.open()
    press(page, "Take 1 hit")

    expect_toast(page, "Took 1 hit")
    assert (brand.state.xp, browser_errors) == (50, [])


def test_a_link_waits_for_the_taps_before_it(page, visit, browser_errors, questions):
    visit("play/")
    gate = Gate(page)

    press(page, "Take 1 hit")
    press(page, "Take 1 hit")
    follow(page, "History")
    gate.open()

    expect(page.get_by_role("link", name="Took 1 hit")).to_have_count(2)
    assert (browser_errors, questions) == ([], [])


def test_taps_count_behind_the_previews_of_a_dialog_that_was_closed(page, visit, browser_errors):
    visit("play/?ask=roll:attack:sword:one-handed")
    gate = Gate(page)

    for tick in ("Foe is defending", "In HTH"):
        page.get_by_label(tick).check()
    page.keyboard.press("Escape")
    press(page, "Take 1 hit")
    gate.open()

    expect_toast(page, "Took 1 hit")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert browser_errors == []


def test_taps_count_behind_a_click_on_a_tab_that_is_going(page, visit, browser_errors):
    visit("build/?tab=shop", starting=True)
    gate = Gate(page)

    follow(page.get_by_label("Builder"), "Gear")
    page.get_by_label("Groups of wares").get_by_role("link").last.click()
    page.locator(".offers button").first.click()
    gate.open()

    expect(page.locator(".toast")).to_contain_text("Bought")
    assert browser_errors == []


@pytest.mark.parametrize("after_arriving", [False, True])
def test_a_failed_tap_is_sent_again_by_itself_and_counts_once(page, visit, after_arriving):
    brand = visit("play/")
    _fail_once(page, after_arriving)

    press(page, "Take 1 hit")
    press(page, "Take 1 fatigue")

    expect_tile(page, "ST left 10")
    assert brand.history == ["Began", "Took 1 hit", "Took 1 fatigue"]


@pytest.mark.parametrize("after_arriving", [False, True])
def test_a_failure_is_said_over_an_open_dialog(page, visit, after_arriving):
    brand = visit("play/?ask=purse")
    page.get_by_label("Amount, $").fill("25")
    _fail_once(page, after_arriving)

    press(page, "Enter in the ledger")
    _try_again(page)

    expect_toast(page, "Gained $25")
    assert brand.state.money == 25


def test_a_fault_of_the_server_can_be_tried_again(page, visit):
    visit("play/")
    page.route("**/play/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)

    press(page, "Next turn")
    expect(page.locator("#trouble")).to_contain_text("The server had a fault")
    press(page, "Try again")

    expect_toast(page, "A turn passed")


def test_a_character_deleted_elsewhere_says_so_and_leaves_the_page_standing(page, visit):
    visit("play/").post("delete/")

    press(page, "Take 1 hit")

    expect(page.locator("#outbox")).to_contain_text("Take 1 hit. Not saved: That character is gone")
    expect_tile(page, "ST left 12")
