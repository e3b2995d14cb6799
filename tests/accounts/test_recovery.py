import pytest


def test_opening_the_link_only_asks(new_guest, client):
    assert "Bring them here" in client.get(new_guest().recovery_url).text
    assert client.get("/whoami/").status_code == 302


def test_a_second_browser_shares_the_guest(new_guest, client):
    first = new_guest()
    client.post(first.recovery_url)
    assert client.get("/whoami/").text == first.get("/whoami/").text == first.guest.username


def test_a_browser_with_its_own_guest_is_warned_and_loses_nothing(new_guest, claims):
    first, second = new_guest(), new_guest()
    assert "only if the link is your own" in second.get(first.recovery_url).text
    second.post(first.recovery_url)
    assert claims == [(second.guest.username, first.guest.username)]
    assert second.get("/whoami/").text == first.guest.username


def test_using_ones_own_link_changes_nothing(new_guest, claims):
    browser = new_guest()
    assert "has them already" in browser.get(browser.recovery_url).text
    browser.post(browser.recovery_url)
    assert claims == []
    assert browser.get("/whoami/").text == browser.guest.username


def test_an_account_takes_the_guest_and_the_link_then_says_why_it_is_dead(new_guest, alice_client, claims):
    browser = new_guest()
    alice_client.post(browser.recovery_url)
    assert claims == [(browser.guest.username, "alice")]
    for response in [browser.get(browser.recovery_url), browser.post(browser.recovery_url)]:
        assert response.status_code == 404
        assert "recovery link no longer works" in response.text


def test_the_link_uses_the_public_address_when_there_is_one(new_guest, settings):
    assert new_guest().recovery_url.startswith("http://testserver/accounts/recover/")
    settings.PUBLIC_URL = "https://tft.example.org"
    assert new_guest().recovery_url.startswith("https://tft.example.org/accounts/recover/")


@pytest.mark.parametrize("pasted", ["http://192.168.1.23:8000/accounts/recover/{}/", "Mine: …/recover/{} ", "{}"])
def test_a_link_saved_at_another_address_can_be_pasted(new_guest, client, pasted):
    guest = new_guest().guest
    assert 'href="/accounts/recover/"' in client.get("/whoami/", follow=True).text

    asked = client.post("/accounts/recover/", {"link": pasted.format(guest.recovery_key)})
    client.post(asked.url)

    assert client.get("/whoami/").text == guest.username


@pytest.mark.parametrize("pasted", ["", "x" * 32, "\0", "é" * 32, "x" * 5000], ids=range(5))
def test_a_paste_that_leads_to_nobody_gets_a_message(new_guest, client, pasted):
    new_guest()
    response = client.post("/accounts/recover/", {"link": pasted})
    assert (response.status_code, 'id="id_link_error"' in response.text) == (422, True)
