"""The requests of `charmanager.odds`, by the row of the table in docs/campaigns.md that each belongs to."""

from tests.access.routes import API, CAMPAIGN, CHARACTER, FIGHT, get, post

RAT = {"st": 2, "dx": 10, "iq": 6, "type": "creature"}

ROWS = {
    "Use the public pages, sign in, or start a character": [
        get("odds/").on("?a=creature:rat&b=creature:rat"),
        post(f"{API}calculate/duel/", a=RAT, b=RAT),
    ],
    "See the party, its sheets, journal, awards and people": [
        get(f"{CAMPAIGN}odds/").on("?a=creature:rat&b=creature:rat")
    ],
    "Build or play the character, and read its history": [
        get(f"{CHARACTER}odds/").on("?view=blows&foe=creature:rat"),
        post(f"{CHARACTER}build/", do="advice:no:armour"),
    ],
    "Prepare, run or delete a fight": [get(f"{FIGHT}odds/")],
}


def things(table):
    """The parts of these routes that the fixture `visitors` does not have already."""
    return {}
