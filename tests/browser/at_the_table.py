"""What the tests of a character's pages do again and again."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

PLAYER_COOKIE = re.compile("sessionid|charmanager-guest-")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow_from_menu(page, name):
    """On a phone, a campaign's other pages are behind More."""
    if (more := page.locator("[popovertarget=more-pages]")).is_visible():
        more.click()
    follow(page, name)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def open_tab(page, name):
    follow(page.get_by_label("Builder"), name)
    expect(page.locator(f"#panel-{name.lower()}")).to_be_visible()


def expect_tile(page, label):
    expect(page.locator(".tiles:visible").first.get_by_role("button", name=label, exact=True)).to_be_visible()


def expect_toast(page, words):
    expect(page.locator(".toast span")).to_have_text(words)


class Gate:
    """Holds back the page's requests to its server, as a slow network would, until it is opened."""

    def __init__(self, page):
        self.held, self.is_open = [], False
        page.route("**/characters/**", lambda route: route.continue_() if self.is_open else self.held.append(route))

    def open(self):
        self.is_open = True
        for route in self.held:
            route.continue_()


def become(context, person, url):
    """Make a browser one of a table's cast, who may be a guest, in place of whoever it was."""
    context.clear_cookies(name=PLAYER_COOKIE)
    cookies = (each for each in person.client.cookies.values() if each.value and PLAYER_COOKIE.match(each.key))
    context.add_cookies([{"name": each.key, "value": each.value, "url": urljoin(url, "/")} for each in cookies])


def sign_in(page, person, url):
    """As one of a table's cast, at that address."""
    become(page.context, person, url)
    page.goto(url)
