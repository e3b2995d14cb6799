"""The requests about a campaign's settings, by the row of the table in docs/campaigns.md that each belongs to."""

from tests.access.routes import API, CAMPAIGN, PEOPLE, Request, get, post

SETTINGS, DELETE = f"{CAMPAIGN}settings/", f"{CAMPAIGN}delete/"

ROWS = {
    "See the party, its sheets, journal, awards and people": [
        post(PEOPLE, name="Me"),
        Request("PATCH", API + CAMPAIGN, {"your_name": "Me"}),
    ],
    "Change the campaign's settings, archive it, or make and end its links": [
        get(SETTINGS),
        post(SETTINGS, name="Cidri"),
        *(post(SETTINGS, do=each) for each in ("archive", "unarchive")),
        Request("PATCH", API + CAMPAIGN, {"reviews_characters": False, "your_name": "Me"}),
    ],
    "Appoint or remove a co-GM, or hand over or delete the campaign": [
        get(DELETE),
        post(DELETE, name="The Barrow"),
        post(API + DELETE, name="The Barrow"),
    ],
}


def things(table):
    """The parts of these routes that the fixture `visitors` does not have already."""
    return {}
