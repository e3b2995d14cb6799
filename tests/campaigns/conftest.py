import pytest

from tests.campaigns.cast import Table


@pytest.fixture
def table(db):
    return Table()
