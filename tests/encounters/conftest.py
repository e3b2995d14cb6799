import pytest

from tests.campaigns.conftest import table as table
from tests.encounters.tracker import Tracker


@pytest.fixture
def brand(table):
    return table.add(table.player, approved=True)


@pytest.fixture
def tracker(table, brand):
    """Brand against two wolves that the players can see, in the first turn."""
    tracker = Tracker(table)
    tracker.add("Wolf", 2, "seen")
    return tracker.start()
