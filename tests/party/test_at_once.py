"""Real threads, each with its own connection. A deadlock would show as an error in one of them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from charmanager.characters.models import Roll
from charmanager.party.models import Award
from tests.campaigns.cast import HOUSE_RULES, Person
from tests.characters.seat import make_character

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 4


def at_once(*acts):
    ready = Barrier(len(acts))

    def run(act):
        ready.wait()
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def test_awards_secret_rolls_and_new_links_during_the_players_taps_all_count(table):
    heroes = [table.add(each, approved=True) for each in (table.player, table.fellow, table.guest)]
    co_gm = table.co_gm

    def tap(hero):
        return [(hero.press("wounds:1"), hero.press("roll:st", dice="3")) for _ in range(ROUNDS)]

    def behind_the_screen():
        for _ in range(ROUNDS):
            co_gm.send(f"{table.url}secret-roll/", test="iq:", dice="3")
            co_gm.send(table.people, "renew")

    at_once(
        lambda: [table.award(*heroes, xp="10", loot="4") for _ in range(ROUNDS)],
        behind_the_screen,
        *(partial(tap, hero) for hero in heroes),
    )

    assert {(each.state.wounds, each.state.xp, each.character.review_state) for each in heroes} == {(4, 40, "approved")}
    assert (table.campaign.purse, Roll.objects.count()) == (4, 24)


@pytest.mark.parametrize("kind", ["character", "seat"])
def test_of_two_who_use_one_claim_link_one_gets_it(table, kind):
    hero = table.add(table.gm if kind == "character" else table.player)
    link = table.offer(f"offer-{kind}:{hero.id if kind == 'character' else table.seat_id(table.player)}")
    rivals = [Person("una"), Person("vic")]

    pages = at_once(*(partial(each.enter, link, "Me") for each in rivals))

    statuses = [page.status for page in pages]
    assert (sorted(statuses), "no longer works" in pages[statuses.index(404)]) == ([200, 404], True)
    assert (table.campaign.characters.get().owner, table.campaign.seats.count()) == (
        rivals[statuses.index(200)].user,
        2,
    )


def test_two_takings_cannot_overdraw_the_purse(table):
    takers = [(each, table.add(each)) for each in (table.player, table.fellow)]
    table.purse(table.gm, "in", "100")

    at_once(*(partial(table.purse, person, "out", "60", hero) for person, hero in takers))

    assert (sorted(hero.state.money for _, hero in takers), table.campaign.purse) == ([0, 60], 40)


def test_two_gms_undo_an_award_once(table, brand):
    table.award(brand, xp="50")

    at_once(*(partial(each.send, table.awards, f"undo:{Award.objects.get().pk}") for each in (table.gm, table.co_gm)))

    assert brand.state.xp == 300


def test_joining_and_leaving_during_a_change_of_rules(table, brand):
    newcomer = table.stranger.at(make_character(table.stranger.user))
    joining = {"invite_code": table.campaign.invite_code, "character": newcomer.id}

    at_once(
        partial(table.set_rules, HOUSE_RULES, ["legacy"]),
        partial(table.stranger.api.post, "/api/v1/campaigns/join/", joining),
        partial(table.fellow.send, f"{table.url}add/", start="blank"),
        partial(table.player.send, table.people, f"end:{table.seat_id(table.player)}"),
    )

    assert [each.figure.packs for each in table.campaign.characters.all()] == [("legacy",)] * 2
    kept = (brand.figure.packs[0], brand.figure.house_rules)
    assert (brand.character.campaign, kept in (("classic", None), ("legacy", HOUSE_RULES))) == (None, True)


def test_a_player_removed_while_adding_a_character_leaves_none_behind(table):
    at_once(
        partial(table.gm.send, table.people, f"end:{table.seat_id(table.player)}"),
        partial(table.player.send, f"{table.url}add/", start="blank"),
    )

    assert not table.campaign.characters.exists()


@pytest.mark.parametrize("command", ["award", "end"])
def test_a_guest_signs_up_while_the_gm_acts_on_their_characters(table, password, command):
    heroes, seat_id = [table.add(table.guest) for _ in range(4)], table.seat_id(table.guest)
    acts = {"award": lambda: table.award(*heroes, xp="5"), "end": lambda: table.gm.send(table.people, f"end:{seat_id}")}

    at_once(
        partial(table.guest.send, "/accounts/signup/", username="gus", password1=password, password2=password),
        acts[command],
    )

    found = {(each.character.owner.username, each.state.xp, each.character.campaign_id) for each in heroes}
    assert found == {("gus", 5, table.id) if command == "award" else ("gus", 0, None)}
