from playwright.sync_api import expect


def test_the_api_page_works_with_no_outside_host_and_no_blocked_script(live_server, page, browser_errors):
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    page.goto(f"{live_server.url}/api/v1/docs/")
    expect(page.get_by_role("heading", name="charmanager")).to_be_visible(timeout=20_000)
    page.locator(".opblock-summary-control").first.click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()

    assert browser_errors == []
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
