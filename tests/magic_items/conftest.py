import pytest

from tests.campaigns.conftest import table as table


@pytest.fixture
def brand(table):
    return table.add(table.player, approved=True)
