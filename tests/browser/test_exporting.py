from playwright.sync_api import expect

from tests.browser.at_the_table import follow, press
from tests.characters.seat import YSOLDE
from tests.exchange.printed import Printed


def test_one_click_copies_the_stat_block_without_a_clipboard_api_and_the_sheet_prints(page, visit, browser_errors):
    page.add_init_script("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    visit("play/", YSOLDE)
    follow(page, "Sheet")

    press(page, "Copy stat block")

    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    printed = Printed(page.pdf(format="A4"))
    assert len(printed.pages) == 1
    assert ["Fireball" in printed, "Copied" in printed, "History" in printed] == [True, False, False]

    follow(page, "Export")
    with page.expect_download() as download:
        press(page, "Download: Text")
    page.goto(page.url.replace("#export", "build/"))
    (name := page.get_by_label("Name", exact=True)).fill("")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(" ".join(download.value.path().read_text("utf-8").splitlines()))
    assert browser_errors == []
