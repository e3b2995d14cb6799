from django.db import connection
from django.test.utils import CaptureQueriesContext

from charmanager.characters.operations import make_change
from charmanager.characters.rolling import Typed, make_roll
from charmanager.operations.once import Intent
from rules.changes.career import earn_xp
from rules.changes.gear import add_item
from rules.rolls.plan import Choices


def _queries(visit):
    with CaptureQueriesContext(connection) as captured:
        visit()
    return len(captured)


def test_no_page_asks_more_of_the_database_as_its_data_grows(seat, brand, alice, alice_api, client):
    link, intent = brand.share(), Intent(alice, "grow")
    visits = {
        "roster": lambda: brand.client.get("/characters/"),
        "roster search": lambda: brand.client.get("/characters/?q=bran"),
        "sheet": lambda: brand.open(""),
        "shared": lambda: client.get(link),
        "builder": lambda: brand.open("build/", tab="gear"),
        "click": lambda: brand.at("build/").press("coins:1"),
        "play": lambda: brand.open(),
        "tap": lambda: brand.press("coins:1"),
        "history": lambda: brand.open("history/"),
        "history search": lambda: brand.open("history/", q="earned"),
        "ledger": lambda: brand.open("history/", show="ledger"),
        "rolls": lambda: brand.open("history/", show="rolls"),
        "API list": lambda: alice_api.get("/api/v1/characters/"),
    }

    def after_growing(times):
        for number in range(times):
            seat()
            make_change(intent, brand.id, lambda figure, rules: earn_xp(figure, rules, 1))
            make_change(
                intent,
                brand.id,
                lambda figure, rules, label=f"No. {number}": add_item(figure, rules, "torch", label=label),
            )
            make_roll(intent, brand.id, "st", Choices(), Typed())
        return {name: _queries(visit) for name, visit in visits.items()}

    few = after_growing(1)

    assert after_growing(30) == few
    assert (few["shared"], few["sheet"], few["builder"], few["play"]) == (1, 3, 3, 5)
