"""Building and playing with no pointer. After each redraw the focus must be somewhere to go on from."""

import re

from playwright.sync_api import expect

from tests.browser.at_the_table import expect_tile, expect_toast

MOST_TABS = 150
_FOCUS = """() => {
  const focused = document.activeElement;
  const isShown = focused.checkVisibility() && getComputedStyle(focused).outlineStyle !== "none";
  return { name: (focused.ariaLabel ?? focused.labels?.[0]?.innerText ?? focused.innerText).trim(), isShown };
}"""


def tab_to(page, name, key="Tab"):
    for _ in range(MOST_TABS):
        page.keyboard.press(key)
        if re.match(name, (focus := page.evaluate(_FOCUS))["name"]) and len(focus["name"]) < 200:
            assert focus["isShown"], f"{name} has the focus, and does not show it"
            return
    raise AssertionError(f"{key} never reaches {name}")


def use(page, name, key="Tab"):
    tab_to(page, name, key)
    page.keyboard.press("Enter")


def expect_focus_within(page, selector):
    expect(page.locator(f"{selector}:focus-within")).to_be_attached()


def test_a_character_is_built_and_played_by_keyboard_alone(live_server, page, browser_errors):
    page.goto(live_server.url)
    use(page, "Build from scratch")
    page.wait_for_url("**?step=")
    use(page, "Leave the guide")
    page.wait_for_url("**?tab=basics")
    expect(page.locator("#act")).to_have_attribute("data-htmx-powered", "true")
    use(page, "Raise ST")
    for _ in range(3):
        page.keyboard.press("Enter")
    expect_toast(page, "Raised ST to 12")

    for tab, search, button, toast in (
        ("Talents", "sword", "Learn Sword", "Learned"),
        ("Shop", "broadsword", "Buy Broad", "Bought"),
    ):
        use(page, f"{tab}$", "Shift+Tab")
        expect(page.locator(f"#panel-{tab.lower()}")).to_be_visible()
        tab_to(page, "Search")
        page.keyboard.type(search)
        expect(page).to_have_url(re.compile(f"q={search}$"))
        use(page, button)
        expect(page.locator(".toast")).to_contain_text(toast)
        expect_focus_within(page, f"#panel-{tab.lower()}")

    use(page, "Finish$", "Shift+Tab")
    expect_focus_within(page, "dialog")
    use(page, "Finish ")
    expect(page.get_by_role("button", name="Take a blow")).to_be_visible()

    use(page, "adjDX 8")
    expect(page.locator(":popover-open")).to_contain_text("In all")
    page.keyboard.press("Escape")
    use(page, "Take 1 hit")
    page.keyboard.press("Space")
    expect_tile(page, "ST left 10")
    use(page, "Take a blow")
    expect_focus_within(page, "dialog")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Take a blow")).to_be_focused()

    use(page, "Broadsword")
    expect_focus_within(page, "dialog")
    use(page, "Roll$")
    expect(page.get_by_role("link", name="Done")).to_be_focused()
    page.keyboard.press("Enter")
    expect_focus_within(page, ".rollable")
    assert browser_errors == []
