import pytest

from charmanager.accounts.models import User


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.SIGNUP_CLOSED = True


def test_nobody_signs_up_or_starts_a_draft(table, password):
    visitor, before = table.nobody, User.objects.count()

    pages = [
        visitor.send("/accounts/signup/", username="una", password1=password, password2=password),
        visitor.send("/characters/new/", start="blank"),
    ]

    assert (["Sign-up is closed" in page for page in pages], User.objects.count()) == ([True, True], before)
    assert "Sign up" not in visitor.open("/accounts/login/")


def test_an_invited_guest_still_joins_and_builds(table):
    table.guest.send(f"{table.url}add/", start="blank")

    assert table.campaign.characters.get().owner == table.guest.user
