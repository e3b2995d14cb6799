"""Fields that save themselves never lose what was typed."""

import re

import pytest
from playwright.sync_api import expect

from charmanager.characters.texts import fingerprint
from tests.browser.at_the_table import Gate, follow, open_tab, press


def test_a_redraw_leaves_what_is_being_typed(page, visit, browser_errors):
    brand, gate = visit("build/", name="", starting=True), Gate(page)
    name = page.get_by_label("Name", exact=True)

    press(page, "Raise ST")
    name.press_sequentially("Ærl")
    gate.open()
    expect(page.get_by_role("group", name="ST")).to_contain_text("13")
    page.keyboard.type("inn")

    expect(page.get_by_role("heading", level=1)).to_have_text("Ærlinn")
    expect(name).to_be_focused()
    assert (brand.history[1:], browser_errors) == (["Raised ST to 13", "Took the name Ærlinn"], [])


def test_text_survives_switching_tabs_and_following_a_link_at_once(page, visit, browser_errors, questions):
    visit("build/?tab=story")
    notes = page.get_by_label("Private notes")

    notes.fill("Owes the guild")
    open_tab(page, "Gear")
    open_tab(page, "Story")
    expect(notes).to_have_value("Owes the guild")
    notes.fill("Owes the guild $50")
    follow(page, "Sheet")

    expect(page.locator(".prose")).to_have_text("Owes the guild $50")
    assert (browser_errors, questions) == ([], [])


def test_typing_while_another_tab_is_on_its_way_stays_put(page, visit, browser_errors):
    brand, gate = visit("build/?tab=story"), Gate(page)

    follow(page, "Gear")
    page.get_by_label("Private notes").fill("One more thing")
    gate.open()

    expect(page.locator("#notes-state")).to_have_text("Saved")
    assert (brand.character.notes, browser_errors) == ("One more thing", [])


def test_ones_own_slow_saves_are_not_taken_for_another_device(page, visit, browser_errors):
    brand, gate = visit("build/?tab=story"), Gate(page)
    notes = page.get_by_label("Private notes")

    for text in ("One", "One two", "One two three"):
        notes.fill(text)
        notes.blur()
    gate.open()
    open_tab(page, "Gear")

    assert (brand.character.notes, browser_errors) == ("One two three", [])


def test_notes_changed_on_another_device_offer_to_keep_both(page, visit):
    brand = visit("build/?tab=story")
    notes = page.get_by_label("Private notes")
    brand.write(notes="From the laptop", seen=fingerprint(""))

    notes.fill("From the phone")
    press(page, "Keep both")

    expect(notes).to_have_value(re.compile(r"From the phone.*From the laptop", re.DOTALL))
    notes.press("Control+End")
    notes.press_sequentially("!")
    open_tab(page, "Gear")
    assert brand.character.notes == "From the phone\n\n--- From another device ---\nFrom the laptop!"


def test_text_that_was_not_saved_is_not_left_without_asking(page, visit, questions):
    visit("build/?tab=story").write(notes="From the laptop", seen=fingerprint(""))
    notes = page.get_by_label("Private notes")

    notes.fill("From the phone")
    with page.expect_event("dialog"):
        follow(page, "Gear")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Sheet", exact=True).click(no_wait_after=True)

    expect(notes).to_have_value("From the phone")
    assert questions == ["confirm", "beforeunload"]


def test_text_whose_request_was_turned_away_is_not_left_without_asking(page, visit, questions):
    visit("build/?tab=story")
    page.context.clear_cookies(name="sessionid")

    page.get_by_label("Private notes").fill("Written while signed out")
    expect(page.locator("#trouble")).to_contain_text("You have been signed out.")
    press(page, "Close")
    page.wait_for_function("() => !isSaving()")  # Leaving the field sends it again, and a link would wait for that.
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Sheet", exact=True).click(no_wait_after=True)

    assert questions == ["beforeunload"]


@pytest.mark.parametrize(("keys", "target"), [("10", 20), ("-2", 8)])
def test_a_preview_between_two_keys_leaves_them_both_in_the_field(page, visit, keys, target):
    visit("play/")
    page.get_by_role("button", name="Broadsword one-handed").click()
    page.get_by_label("Other, + or -").fill("")

    for key in keys:
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.type(key)
        page.wait_for_function("() => !requestsUnderWay.size")
    page.keyboard.press("Enter")

    expect(page.get_by_role("dialog")).to_contain_text(f"on 3 dice against {target}")
    expect(page.get_by_role("link", name="Done")).to_be_focused()
