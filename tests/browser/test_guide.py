"""A first character, by someone who takes every suggestion."""

from playwright.sync_api import expect

from charmanager.characters.models import Character
from rules.engine.derive import derive
from tests.browser.at_the_table import follow, press


def test_the_guide_leads_to_a_legal_armed_character_and_back_goes_back(
    live_server, transactional_db, page, browser_errors
):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(live_server.url)
    press(page, "Build from scratch")
    for title in ("What kind of person", "Share out your points", "Choose your talents"):
        follow(page, "Next")
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
    page.go_back()
    expect(page.get_by_text("Strength is your hit points").first).to_be_attached()
    for step in ("talents", "shop"):
        follow(page, "Next")
        page.wait_for_url(f"**?step={step}")
    page.get_by_role("button", name="Buy the Sword and shield").click()
    expect(page.get_by_label("What you have bought")).to_contain_text("Shortsword")
    follow(page, "Next")
    press(page, "Edda")
    follow(page, "Next")

    for fix in ("Make it ST 11 and DX 13", "Learn Sword", "Learn Shield"):
        page.get_by_role("button", name=fix).first.click()
        expect(page.get_by_role("button", name=fix)).to_have_count(0)
    press(page, "Finish and play")

    expect(page.get_by_role("button", name="Take 1 hit")).to_be_visible()
    sheet = derive(Character.objects.get().figure)
    assert (sheet.name, sheet.problems, sheet.main_attack.label, browser_errors) == ("Edda", [], "Shortsword", [])


def test_a_goal_is_planned_and_its_first_step_bought_from_the_play_view(page, visit):
    brand = visit("build/?tab=plan", xp=100)
    press(page, "Talent")
    page.get_by_label("Talent", exact=True).select_option(label="Physicker")
    press(page, "Add to the plan")
    expect(page.locator(".plan > li").last).to_contain_text("Physicker")

    follow(page, "Play")
    expect(page.locator(".next-step")).to_contain_text("Next: IQ 9, 100 of 125 XP")
    brand.fill("xp", amount="25")
    press(page, "Buy IQ 9")

    expect(page.locator(".next-step")).to_contain_text("Next: IQ 10, 0 of 125 XP")
