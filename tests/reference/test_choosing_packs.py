import pytest

pytestmark = pytest.mark.django_db


def test_the_choosers_repeated_field_and_a_links_commas_mean_the_same(client):
    for query in ("packs=smoke&packs=legacy", "packs=Legacy, smoke"):
        assert 'href="/rules/spells/?packs=legacy,smoke"' in client.get(f"/rules/gear/?{query}").text


@pytest.mark.parametrize("path", ["/rules/", "/rules/talents/", "/rules/explained/"])
@pytest.mark.parametrize(
    ("packs", "fault"),
    [
        ("classic,<b>", "There is no pack “&lt;b&gt;”"),
        ("classic,legacy", "Name exactly one edition"),
        ("classic,7hexdragon-st-damage", "needs 7 Hex Dragon"),
    ],
)
def test_a_bad_choice_is_explained_beside_the_chooser(client, path, packs, fault):
    response = client.get(path, {"packs": packs})
    assert response.status_code == 400
    assert fault in response.text
    assert 'value="classic" checked' in response.text


def test_htmx_gets_the_fault_as_a_sentence(client):
    response = client.get("/rules/", {"packs": "smoke"}, headers={"HX-Request": "true"})
    assert (response.status_code, response.text) == (400, "Name exactly one edition: classic or legacy.")
