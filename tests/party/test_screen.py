import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from charmanager.characters.models import Character
from charmanager.party.views import screen
from tests.campaigns.cast import HOUSE_RULES
from tests.characters.seat import YSOLDE, make_character


def poll_of(person, url):
    """Sends the poll that the page, as it is now, would send."""
    address = person.open(url).by_id("live")["data-live"]
    return lambda: person.client.get(address, headers={"HX-Request": "true"})


def test_the_screen_has_all_that_a_gm_asks_about(table, brand, dice):
    table.add(table.guest, YSOLDE, talents=["Warrior"], languages=["Common", "Elvish"])
    chills = [{"name": "Creeping Chills", "lost": 1}]
    sick = table.add(table.fellow, name="Ulf", st=14, iq=9, talents=["Warrior"], diseases=chills)
    brand.press("wounds:2")
    dice += [1, 2, 4]
    brand.press("roll:st", dice="3")

    page = table.gm.open(table.screen)

    row = page.by_id(f"member-{brand.id}")
    assert [cell.all("button")[0].text for cell in row.all("td", css="big")] == ["10", "10", "3", "8"]
    for words in ("pia", "approved", "32 points", "Broadsword: hits on 10 or less, 2d damage", "kg"):
        assert words in row.text
    assert "Warrior is dormant" in page.by_id(f"member-{sick.id}").text
    known = {each.one("dt").text: each.one("dd").text for part in page.root.all("dl") for each in part.all("div")}
    assert (known["Sword"], known["Fireball"], known["Elvish"]) == ("Brand", "Ysolde", "Ysolde")
    assert "Warrior needs ST 14" in page
    assert "Brand · ST roll" in page


def test_the_absent_come_last_and_know_nothing(table, brand):
    table.add(table.fellow, YSOLDE)
    brand.press("status:dead")

    page = table.player.open(table.screen)

    assert [each.text for each in page.root.all("a", css="name")] == ["Ysolde", "Brand"]
    assert "Sword" not in [each.text for each in page.root.all("dt")]


@pytest.mark.parametrize("who", ["gm", "guest", "nobody"])
def test_a_quiet_poll_is_empty_and_cheap(table, brand, who, monkeypatch, django_assert_max_num_queries):
    poll = poll_of(getattr(table, who), table.share() if who == "nobody" else table.screen)
    monkeypatch.delattr(screen, "row_for")

    with django_assert_max_num_queries(3):
        assert poll().status_code == 204


def test_the_poll_notices_every_kind_of_change(table, brand):
    review, outsider, link = table.review(brand), make_character(table.fellow.user), table.share()
    changes = {
        "a wound": lambda: brand.press("wounds:1"),
        "steadying": lambda: brand.press("steady"),
        "a roll": lambda: brand.press("roll:st", dice="3"),
        "a name": lambda: brand.write(name="Brandon"),
        "a request": lambda: table.gm.send(review, "ask", comment="Why?"),
        "joining": lambda: table.fellow.send(f"{table.url}add/{outsider.pk}/"),
        "leaving": lambda: table.fellow.send(table.people, f"end:{table.seat_id(table.fellow)}"),
        "rules": lambda: table.set_rules(HOUSE_RULES),
        "the purse": lambda: table.purse(table.gm, "in", "5"),
        "deleting": lambda: brand.post("delete/"),
        "undeleting": lambda: brand.post("undelete/"),
    }
    for what, change in changes.items():
        polls = [poll_of(table.gm, table.screen), poll_of(table.nobody, link)]
        change()
        assert [poll().status_code for poll in polls] == [200, 200], what


def test_the_poll_notices_a_new_role_and_a_lost_seat(table, brand):
    poll, seat_id = poll_of(table.fellow, table.screen), table.seat_id(table.fellow)

    table.gm.send(table.people, f"role:{seat_id}:co-gm")
    assert poll().status_code == 205  # Which has the page load afresh.
    assert f"{brand.url}play/" in table.fellow.client.get(table.screen).text

    table.gm.send(table.people, f"end:{seat_id}")
    assert poll().status_code == 404


def test_a_players_play_view_notices_new_rules(table, brand):
    address = brand.open().by_id("workspace")["data-live"]
    assert brand.client.get(address).status_code == 204

    table.set_rules(HOUSE_RULES)

    assert brand.client.get(address).status_code == 200


def test_two_characters_and_twenty_take_the_same_queries(table):
    link, api = table.share(), f"/api/v1{table.screen}"
    visits = [(table.gm.client, each) for each in (table.screen, table.people, table.awards)]
    visits += [(table.guest.client, table.screen), (table.nobody.client, link), (table.gm.api, api)]

    def counts(more):
        for number in range(more):
            table.add((table.player, table.fellow)[number % 2], approved=True).press("roll:st", dice="3")
        found = []
        for client, url in visits:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found.append(len(queries))
        return found

    assert counts(2) == counts(18)


def test_the_read_only_link_shows_sheets_and_nothing_private_until_it_is_ended(table, brand):
    Character.objects.update(notes="The traitor")
    table.gm.send(table.review(brand), "ask", comment="The traitor")
    link = table.share()
    assert table.share() == link

    for page in (table.nobody.open(link), table.gm.open(f"{link}{brand.id}/")):
        assert ("Broadsword" in page, page.response["X-Robots-Tag"]) == (True, "noindex, nofollow")
        assert not [each for each in ("traitor", "changes requested", str(table.id), "<form") if each in page.html]
    assert table.nobody.open(f"{link}{make_character(table.player.user).pk}/").status == 404

    table.gm.send(table.people, "unshare")
    assert table.share() != link
    assert table.nobody.open(link).status == table.nobody.open(f"{link}{brand.id}/").status == 404


def test_spare_weapons_have_their_numbers_and_full_health_is_the_bars_best(table):
    hero = table.add(table.player, equipment=["Shortsword", "Shortsword"])

    row = table.gm.open(table.screen).by_id(f"member-{hero.id}")

    assert " ".join(row.text.split()).count("Shortsword 2d-1, hits on 12") == 1
    assert row.one("meter")["optimum"] == row.one("meter")["value"]


def test_a_quiet_poll_of_the_play_view_takes_few_queries_and_no_sheet_and_is_for_those_who_run_it(
    table, brand, monkeypatch, django_assert_max_num_queries
):
    address, others = brand.open().by_id("workspace")["data-live"], (table.fellow, table.stranger)
    monkeypatch.setattr("rules.engine.derive.derive", None)
    for person in (table.player, table.gm):
        with django_assert_max_num_queries(4):
            assert person.client.get(address).status_code == 204
    assert [each.client.get(address).status_code for each in others] == [404, 404]


def test_a_session_that_a_new_password_has_ended_is_shown_nothing_by_a_poll(table, brand):
    poll = poll_of(table.fellow, table.screen)
    table.fellow.user.set_password("another"), table.fellow.user.save()
    brand.press("wounds:1")
    assert poll().status_code == 401
