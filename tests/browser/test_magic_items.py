"""On a phone: a GM designs a ring and hides what it is, a player takes it, and the GM identifies it."""

from playwright.sync_api import expect

from tests.browser.at_the_table import become, expect_tile, follow, follow_from_menu, press
from tests.browser.test_bestiary import fits
from tests.campaigns.cast import Table


def test_a_ring_is_designed_found_and_identified(live_server, page, browser_errors):
    def come_as(person):
        become(page.context, person, live_server.url)
        page.goto(live_server.url + table.screen)
        follow_from_menu(page, "Items")

    table = Table()
    brand = table.add(table.player, approved=True)
    page.set_viewport_size({"width": 360, "height": 740})
    come_as(table.gm)
    follow(page, "Design an item")
    expect(page.locator(".designer > [hx-post]")).to_have_attribute("data-htmx-powered", "true")
    page.get_by_label("Name", exact=True).fill("Granite Band")
    page.get_by_label("Enchantment 1").select_option("stone-flesh")
    expect(page.locator(".running-price")).to_have_text("$4,000")
    assert fits(page)
    press(page, "Save")
    page.get_by_label("To", exact=True).select_option("stash")
    page.get_by_label("Unidentified").check()
    page.get_by_label("The players see it as").fill("Grey ring")
    press(page, "Hand it out")
    expect(page.get_by_text("Put Grey ring in the stash.")).to_be_visible()

    come_as(table.player)
    press(page, "Take Grey ring")
    expect(page.get_by_text("Brand took Grey ring.")).to_be_visible()

    come_as(table.gm)
    page.once("dialog", lambda question: question.accept())
    press(page, "Identify Grey ring")
    expect(page.get_by_text("The players now know Granite Band")).to_be_visible()
    page.goto(f"{live_server.url}{brand.url}play/")
    expect(page.locator("#act")).to_have_attribute("data-htmx-powered", "true")
    press(page, "Switch on Granite Band")
    expect_tile(page, "Hits stopped from the front 7")
    assert (fits(page), browser_errors) == (True, [])
