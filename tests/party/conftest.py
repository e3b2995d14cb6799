import pytest

from tests.campaigns.conftest import table as table
from tests.characters.conftest import dice as dice


@pytest.fixture
def brand(table):
    """The player's swordsman, approved and in play, with 300 XP and $100."""
    return table.add(table.player, approved=True, xp=300, money=100)


@pytest.fixture
def novice(table):
    """The player's swordsman, still being built."""
    return table.add(table.player, starting=True)
