"""The requests for a mail address and a guest's way back, by their row of the table in docs/campaigns.md."""

from tests.access.routes import get, post

ROWS = {
    "Use the public pages, sign in, or start a character": [get("accounts/recover/")],
    "Open a link that they were sent, or join by invitation": [post("accounts/recover/", link="{key}")],
    "Manage an account, or start a campaign": [get("accounts/mail/")],
}


def things(table):
    """The parts of these routes that the fixture `visitors` does not have already."""
    return {}
