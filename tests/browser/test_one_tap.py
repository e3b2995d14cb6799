"""A double tap counts once, whatever slides under the finger, and counters still take quick taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_the_table import Gate, expect_tile, follow_from_menu, press, sign_in
from tests.campaigns.cast import Table


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "has_touch": True, "viewport": {"width": 390, "height": 800}}


@pytest.fixture(autouse=True)
def still_clock(page):
    """However slow the machine, no time passes between two taps."""
    page.clock.set_fixed_time("2030-01-01T12:00:00Z")


def finger_on(button):
    """Gives a way to tap where the button is now, a little to one side each time, whatever is there by then."""
    button.scroll_into_view_if_needed()
    box, slips = button.bounding_box(), iter(range(0, 30, 3))
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return lambda: button.page.touchscreen.tap(x, y + next(slips))


def button(page, name):
    return page.get_by_role("button", name=name).first


def a_second_later(page):
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 1)


def settle(page):
    page.wait_for_function("() => !isSaving() && !outbox.all().length")


@pytest.mark.parametrize(("tab", "name"), [("gear", "Return"), ("talents", "Forget"), ("shop", "Buy")])
def test_a_second_tap_does_nothing_to_what_the_first_ones_answer_drew(page, visit, tab, name):
    brand = visit(f"build/?tab={tab}", starting=True)
    if tab == "gear":
        page.locator("#possessions summary").first.click()
        a_second_later(page)
    tap = finger_on(button(page, name))

    tap()
    expect(page.locator(".toast")).to_be_visible()
    tap()
    settle(page)

    assert len(brand.history) == 2


def test_a_tap_from_impatience_is_dropped_and_a_later_one_counts(page, visit):
    brand, gate = visit("build/?tab=shop&group=Swords", starting=True), Gate(page)
    tap = finger_on(button(page, "Buy"))

    tap(), a_second_later(page), tap()
    gate.open()
    settle(page)
    assert len(brand.history) == 2

    a_second_later(page), tap(), settle(page)
    assert len(brand.history) == 3


def test_counters_take_quick_taps(page, visit):
    brand = visit("play/")

    for name in ("Take 1 hit", "Gain $10"):
        tap = finger_on(button(page, name))
        tap(), tap(), tap(), a_second_later(page), settle(page)

    expect_tile(page, "ST left 9")
    assert brand.state.money == 30


def test_the_trackers_keypad_gives_one_wound(live_server, page):
    table = Table()
    brand = table.add(table.player, approved=True)
    sign_in(page, table.gm, f"{live_server.url}{table.url}fights/")
    press(page, "Prepare it")
    expect(page.locator("#act")).to_have_attribute("data-htmx-powered", "true")
    a_second_later(page)
    page.locator(".order [value^='damage:']").click()
    tap, held = finger_on(button(page, "3 hits")), []
    page.route("**/fights/**", lambda route: held.append(route), times=1)

    a_second_later(page), tap(), tap(), a_second_later(page), tap()
    held[0].continue_()
    settle(page)

    assert brand.state.wounds == 3


def test_a_second_tap_does_nothing_on_the_page_that_the_first_one_loaded(live_server, page):
    table = Table()
    for name in ("One", "Two", "Three"):
        table.gm.send(f"{table.url}fights/", "new", name=name)
    sign_in(page, table.gm, f"{live_server.url}{table.url}fights/")
    with page.expect_navigation():
        button(page, "Delete").click()  # Its notice moves the list, to where it will be after the next.
    a_second_later(page)
    tap = finger_on(button(page, "Delete"))

    with page.expect_navigation():
        tap()
    tap()
    page.reload()

    expect(page.get_by_role("button", name="Delete")).to_have_count(1)


def test_back_after_apply_does_not_ask_to_send_the_form_again(live_server, page):
    table = Table()
    table.add(table.player, approved=True)
    sign_in(page, table.gm, live_server.url + table.screen)
    follow_from_menu(page, "Time")
    a_second_later(page), press(page, "Roll the days")
    a_second_later(page), press(page, "Apply to the sheets")
    expect(page.get_by_role("status")).to_contain_text("every sheet is brought up")

    assert page.go_back().request.method == "GET"

    expect(page.get_by_role("heading", name=f"Day {table.campaign.day}")).to_be_visible()
