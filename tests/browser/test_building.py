import re

from playwright.sync_api import expect

from tests.browser.at_the_table import expect_tile, expect_toast, follow, open_tab, press


def _take(page, search, row):
    page.get_by_role("searchbox").fill(search)
    expect(page).to_have_url(re.compile(f"q={search.replace(' ', '.')}$"))
    page.locator(row).get_by_role("button").first.click()


def test_a_stranger_builds_a_weapon_and_shield_master_and_shares_it(
    live_server, page, new_context, browser_errors, questions
):
    page.goto(live_server.url)
    press(page, "Build from scratch")
    follow(page, "Leave the guide")
    page.get_by_label("Name", exact=True).fill("Brand")
    for attribute, points in {"DX": 4, "IQ": 2, "ST": 1}.items():
        for _ in range(points):
            press(page, f"Raise {attribute}")
    expect_toast(page, "Raised ST to 9")

    open_tab(page, "Talents")
    page.get_by_role("searchbox").fill("weapon mastery")
    mastery = page.locator("#talent-house-weapon-mastery")
    expect(mastery.locator(".why").first).to_have_text(
        "Needs DX 13 before any adjustment, and DX is 12. Raise DX by 1."
    )

    open_tab(page, "Basics")
    press(page, "Raise DX")
    open_tab(page, "Shop")
    _take(page, "rapier", "#item-rapier")
    _take(page, "small shield", "#item-small-shield")
    open_tab(page, "Talents")
    _take(page, "sword", "#talent-sword")
    _take(page, "shield", "#talent-shield")
    _take(page, "shield mastery", "#talent-shield-mastery")
    _take(page, "weapon mastery", "#talent-house-weapon-mastery")
    page.get_by_label("For which weapon?").select_option("1:Rapier")
    press(page.get_by_role("dialog"), "Learn")
    expect_toast(page, "Learned Weapon Mastery (Rapier)")
    expect(page.locator(".budget")).to_contain_text("Legal")

    open_tab(page, "Shop")
    page.get_by_role("searchbox").fill("leather")
    expect(page.locator("#item-leather")).to_contain_text("would put your Weapon Mastery")
    expect(page.locator("#item-leather")).to_contain_text("to sleep")

    press(page.get_by_label("Record sheet").locator(".tiles"), "Hits stopped from the front 3")
    expect(page.locator(":popover-open tr")).to_have_text(["Small Shield1", "Shield Mastery+2", "In all3"])
    page.keyboard.press("Escape")

    press(page, "Finish")
    press(page, "Finish and play")
    expect(page.get_by_role("button", name="Take a blow")).to_be_visible()
    follow(page, "Sheet")
    follow(page, "Share")
    press(page, "Make a link")
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    friend = new_context().new_page()
    friend.goto(page.get_by_label("The link").input_value())
    expect(friend.get_by_role("link", name="Sign up")).to_be_visible()
    expect(friend.get_by_role("heading", level=2)).to_have_text("Brand")
    expect_tile(friend, "Damage: Rapier 1d+2")
    assert (browser_errors, questions) == ([], [])
