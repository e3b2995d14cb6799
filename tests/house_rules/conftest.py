import pytest

from charmanager.campaigns.members import take_seat
from charmanager.campaigns.models import Seat
from tests.house_rules.desk import Desk


@pytest.fixture
def gm(alice, alice_client):
    return Desk.founded(alice, alice_client)


@pytest.fixture
def co_gm(gm, bob, bob_client):
    take_seat(gm.campaign, bob, role=Seat.Role.CO_GM)
    return Desk(bob_client, gm.id)


@pytest.fixture
def player(gm, bob, bob_client):
    take_seat(gm.campaign, bob)
    return Desk(bob_client, gm.id)
