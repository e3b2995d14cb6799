import pytest

from tests.campaigns.cast import Table
from tests.characters.seat import BRAND, make_character

OGRE = {
    "name": "Ogre",
    "type": "creature",
    "st": 40,
    "dx": 5,
    "iq": 6,
    "equipment": [{"name": "Club", "place": "ready"}],
}


class Sheet:
    """One person at one character, through the API."""

    def __init__(self, person, seat):
        self.api, self.seat, self.url, self.key = person.api, seat, f"/api/v1{seat.url}", seat.id.hex

    def send(self, do, **fields):
        return self.api.post(f"{self.url}commands/", {"do": do, **fields})

    def do(self, do, **fields):
        """Give a command that must work, and return its event."""
        response = self.send(do, **fields)
        assert response.status_code == 200, response.json()
        return response.json()["event"]

    def try_undo(self, event):
        return self.api.post(f"/api/v1/events/{event}/undo/")

    def undo(self, event):
        response = self.try_undo(event)
        assert response.status_code == 200, response.json()
        return response.json()["event"]


class Fight:
    """A fight that has begun, through the API."""

    def __init__(self, table, *foes):
        made = table.gm.api.post(f"/api/v1{table.url}fights/", {"name": "The ford", "foes": foes or [OGRE]})
        assert made.status_code == 201, made.json()
        self.table, self.url, self.page = (
            table,
            f"/api/v1/fights/{made.json()['id']}/",
            f"{table.url}fights/{made.json()['id']}/",
        )
        self.do("start")

    def send(self, do, by=None, **fields):
        return (by or self.table.gm).api.post(f"{self.url}commands/", {"do": do, **fields})

    def do(self, do, by=None, **fields):
        response = self.send(do, by, **fields)
        assert response.status_code == 200, response.json()
        return response.json()["event"]

    def undo(self, event, by=None):
        return (by or self.table.gm).api.post(f"/api/v1/events/{event}/undo/")

    def seen(self, by=None):
        return (by or self.table.gm).api.get(self.url).json()

    def __getitem__(self, name):
        return next(each for each in self.seen()["combatants"] if each["name"] == name)


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def alone(table):
    """Makes a character that is in no campaign."""

    def make(figure=BRAND, /, **changes):
        return Sheet(table.player, table.player.at(make_character(table.player.user, figure, **changes)))

    return make


@pytest.fixture
def brand(table):
    return Sheet(table.player, table.add(table.player, approved=True))
