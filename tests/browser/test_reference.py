import pytest
from playwright.sync_api import expect

from charmanager.reference.tables import TABLES


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page


def test_a_table_narrows_as_you_type_and_follows_the_chosen_edition(phone, live_server, browser_errors):
    phone.goto(f"{live_server.url}/rules/weapons/")
    phone.get_by_text("Rules in use").click()
    phone.get_by_role("radio", name="Legacy").check()
    phone.get_by_role("button", name="Show these rules").click()
    phone.wait_for_url("**packs=legacy**")
    phone.get_by_role("searchbox").press_sequentially("lucern")
    expect(phone.locator("tr[id]")).to_have_count(1)
    expect(phone.locator("#heavy-pole-hammer")).to_contain_text("22 lb")
    expect(phone.get_by_role("searchbox")).to_be_focused()
    assert browser_errors == []


def test_a_search_result_leads_to_its_highlighted_row(phone, live_server):
    phone.goto(f"{live_server.url}/rules/")
    phone.get_by_role("searchbox").fill("stone flesh")
    phone.get_by_role("link", name="Stone Flesh").click()
    expect(phone.locator("tr:target")).to_contain_text("Stone Flesh")
    expect(phone.locator("tr:target")).to_be_in_viewport()


def test_no_page_scrolls_sideways_on_a_phone(phone, live_server):
    for path in ("", "explained/", *(f"{kind}/" for kind in TABLES)):
        assert phone.goto(f"{live_server.url}/rules/{path}").ok
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360, path
