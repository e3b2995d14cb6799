from playwright.sync_api import expect

from charmanager.accounts.models import User


def test_signing_up_keeps_the_name_after_a_mistake(live_server, page, browser_errors, password):
    page.goto(f"{live_server.url}/accounts/signup/")
    page.get_by_label("Username").fill("Ærlinn")
    for attempt in ["short", password]:
        page.get_by_label("Password", exact=True).fill(attempt)
        page.get_by_label("Password (again)").fill(attempt)
        page.get_by_role("main").get_by_role("button", name="Sign up").click()
        if attempt == "short":
            expect(page.get_by_text("This password is too short")).to_be_visible()

    expect(page.get_by_text("Signed in as Ærlinn.")).to_be_visible()
    assert User.objects.get().username == "Ærlinn"
    assert browser_errors == []
