import pytest

from tests.characters.seat import Page, Seat, make_character


def _names(client, **query):
    return [card.one("h2").text for card in Page(client.get("/characters/", query)).root.all("article")]


def test_an_empty_roster_says_how_to_begin(alice_client):
    assert "No characters yet." in Page(alice_client.get("/characters/"))


def test_it_lists_ones_own_with_the_latest_changed_first(seat, alice_client, bob):
    first, _ = seat(name="First"), seat(name="Second")
    make_character(bob, name="Bob’s")
    first.press("wounds:1")

    assert _names(alice_client) == ["First", "Second"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ИВАН", "Иван"),
        ("eowyn", "Éowyn"),
        ("龍", "小龍"),
        ("ΟΔΥΣ", "Οδυσσεύς"),
        ("🐉", "Smaug 🐉"),
        ("unnamed", "Unnamed character"),
    ],
)
def test_search_works_in_any_script(alice, alice_client, query, found):
    for name in ["Иван", "Éowyn", "小龍", "Οδυσσεύς", "Smaug 🐉", ""]:
        make_character(alice, name=name)

    assert _names(alice_client, q=query) == [found]


def test_a_long_roster_and_a_long_search_are_paged(alice, alice_client):
    for number in range(26):
        make_character(alice, name=f"Orc {number}")

    assert _names(alice_client, page=2) == _names(alice_client, page=2, q="orc") == ["Orc 1", "Orc 0"]


def test_a_copy_has_the_notes_but_its_own_life(seat):
    original = seat(notes="Secret", description="Tall")
    original.share()

    addresses = {original.client.post(f"{original.url}copy/", {"key": "k"})["Location"] for _ in range(2)}

    (address,) = addresses
    copy = Seat(original.client, address.split("/")[2])
    copy.press("wounds:1")
    made = copy.character
    assert (made.name, made.notes, made.description, made.share_token) == ("Brand (copy)", "Secret", "Tall", None)
    assert copy.history == ["Copied from Brand", "Took 1 hit"]
    assert original.state.wounds == 0


@pytest.mark.parametrize(("name", "copied"), [("x" * 200, "x" * 193 + " (copy)"), ("", "Unnamed character (copy)")])
def test_a_copy_of_any_name_is_told_from_its_original(seat, name, copied):
    original = seat(name=name)

    original.post("copy/")

    assert _names(original.client)[0] == copied


def test_a_deletion_can_be_undone(brand, alice_client):
    page = Page(alice_client.post(f"{brand.url}delete/", follow=True))
    assert "Deleted Brand." in page
    assert (_names(alice_client), _names(alice_client, deleted="")) == ([], ["Brand"])
    assert brand.open().status == brand.press("wounds:1").status == 404

    assert "Brand is back." in Page(alice_client.post(f"{brand.url}undelete/", follow=True))
    assert _names(alice_client) == ["Brand"]


@pytest.mark.parametrize("path", ["delete/", "undelete/"])
def test_a_double_click_is_no_error(brand, path):
    assert [brand.post(path).status for _ in range(2)] == [302, 302]
