from playwright.sync_api import expect

from tests.browser.at_the_table import expect_tile, expect_toast, follow, press
from tests.characters.seat import YSOLDE


def _fits(page):
    return page.evaluate(
        "[document.documentElement, ...document.querySelectorAll('dialog')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def _cast(page, spell, ticks=(), **fields):
    page.get_by_role("button", name=spell).first.click()
    dialog = page.get_by_role("dialog")
    for tick in ticks:
        dialog.get_by_label(tick).check()
    dialog.get_by_text("Use real dice").click()
    for name, value in fields.items():
        dialog.locator(f"[name={name}]").fill(value)
    assert _fits(page)
    press(dialog, "Roll")
    verdict = page.locator(".verdict").inner_text()
    follow(dialog, "Done")
    return verdict


def test_a_fight_on_a_phone_and_the_xp_for_it(page, visit, browser_errors, questions):
    page.set_viewport_size({"width": 360, "height": 640})
    ysolde = visit("play/", YSOLDE, st=14, dx=12, iq=13)

    assert _cast(page, "Stone Flesh", ["On myself"], total="9") == "The spell works"
    expect_tile(page, "Hits stopped from the front 4")
    press(page, "Take a blow")
    page.get_by_role("dialog").get_by_label("Damage").fill("9")
    page.keyboard.press("Enter")
    expect(page.locator("#condition")).to_contain_text("Shaken by 5 hits")
    expect_tile(page, "adjDX 10")
    press(page, "Next turn")
    expect_tile(page, "ST left 6")
    assert _cast(page, "Fireball", st="2", total="8", damage="11") == "The spell works: 9 damage"
    press(page, "Switch off Stone Flesh")
    for _ in range(3):
        press(page, "Take 1 hit")
    expect(page.locator("#condition")).to_have_text("Unconscious at ST 1.")
    assert _fits(page)
    page.get_by_text("Get first aid").click()
    press(page, "Physicker heals 2")
    expect_tile(page, "ST left 3")

    press(page, "Add XP")
    page.get_by_label("XP", exact=True).fill("300")
    press(page, "Enter in the ledger")
    follow(page, "Spend XP")
    press(page, "Raise DX")
    expect_toast(page, "Raised DX to 13 for 250 XP")
    assert _fits(page)
    press(page, "Undo")
    expect_toast(page, "Undid “Raised DX to 13 for 250 XP”")
    follow(page, "History")
    expect(page.get_by_role("link", name="Earned 300 XP")).to_be_visible()

    assert _fits(page)
    assert (ysolde.figure.build.dx, ysolde.state.xp) == (12, 300)
    assert (browser_errors, questions) == ([], [])


def test_the_odds_follow_the_ticks_and_one_facing_rules_out_another(page, visit, browser_errors):
    visit("play/")
    page.get_by_role("button", name="Broadsword one-handed").click()
    odds = page.locator(".odds > b")
    expect(odds).to_have_text("50.0%")

    page.get_by_role("checkbox", name="From the side").check()
    expect(odds).to_have_text("74.1%")
    page.get_by_label("From the rear, or").check()
    expect(odds).to_have_text("90.7%")
    expect(page.get_by_role("checkbox", name="From the side")).not_to_be_checked()
    page.get_by_label("Other, + or -").fill("-4")
    expect(odds).to_have_text("50.0%")

    press(page, "Roll")
    expect(page.get_by_role("dialog")).to_contain_text("on 3 dice against 10")
    assert browser_errors == []


def test_a_dialog_with_an_error_keeps_what_was_typed(page, visit):
    brand = visit("play/")
    press(page.locator("section"), "Adjust")
    page.get_by_label("Reason").fill("lame leg")
    page.get_by_label("By", exact=True).fill("a bit")
    press(page.get_by_role("dialog"), "Adjust")

    expect(page.locator("dialog:modal")).to_contain_text("Enter a whole number.")
    expect(page.get_by_label("By", exact=True)).to_have_value("a bit")
    page.get_by_label("By", exact=True).fill("-2")
    press(page.get_by_role("dialog"), "Adjust")

    expect(page.get_by_role("dialog")).to_have_count(0)
    assert brand.history[1:] == ["-2 adjDX, lame leg"]
