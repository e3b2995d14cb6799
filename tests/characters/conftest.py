import pytest

from rules.rolls import throwing
from tests.characters.seat import BRAND, YSOLDE, Seat, make_character, start


@pytest.fixture
def seat(alice, alice_client):
    """Seats Alice at a new character of hers: by default Brand, in play."""

    def sit(figure=BRAND, /, view="build/", **changes):
        return Seat(alice_client, make_character(alice, figure, **changes).pk, view)

    return sit


@pytest.fixture
def blank(alice_client):
    return start(alice_client)


@pytest.fixture
def brand(seat):
    """A swordsman of ST 12 and adjDX 10, who stops 3 hits from the front."""
    return seat(view="play/")


@pytest.fixture
def ysolde(seat):
    """A wizard of ST 9 and adjDX 12."""
    return seat(YSOLDE, view="play/")


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will throw, in order."""
    faces = []
    monkeypatch.setattr(throwing, "throw", lambda count: [faces.pop(0) for _ in range(count)])
    return faces
