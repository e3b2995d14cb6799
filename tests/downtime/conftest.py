import pytest

from tests.campaigns.conftest import table as table
from tests.characters.conftest import dice as dice
from tests.downtime.calendar import ASH, Sickroom


@pytest.fixture
def time(table):
    """The GM's calendar, at a table that hunts and brews."""
    table.set_rules({}, ["classic", "7hexdragon", "hunting", "smoke"])
    return Sickroom(table)


@pytest.fixture
def brand(table, time):
    return table.add(table.player, approved=True, money=2000)


@pytest.fixture
def ash(table, time):
    return table.add(
        table.fellow, ASH, approved=True, equipment=["Longbow", "Arrows", {"name": "Rations", "quantity": 20}]
    )
