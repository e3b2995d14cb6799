import pytest

from tests.campaigns.conftest import table as table
from tests.characters.conftest import dice as dice


@pytest.fixture
def brand(table):
    return table.add(table.player, approved=True)
