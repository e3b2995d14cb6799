import pytest
from django.test import Client


@pytest.mark.parametrize("command", ["item:sword", "roll:st", "undo:1", "blow"])
def test_no_dialog_preview_or_undo_reaches_anothers_character(brand, bob_client, command):
    brand.client = bob_client

    assert {brand.ask(command).status, brand.press(command).status, brand.press(command, preview="1").status} == {404}


def test_a_form_from_another_site_changes_nothing(brand, alice):
    brand.client = Client(enforce_csrf_checks=True)
    brand.client.force_login(alice)
    link = f"/s/{'x' * 24}/copy/"

    assert brand.press("wounds:1").status == brand.post("delete/").status == brand.client.post(link).status_code == 403
