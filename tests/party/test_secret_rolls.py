from charmanager.characters.models import Roll
from tests.party.test_screen import poll_of


def roll(table, **typed):
    url = f"{table.url}secret-roll/"
    return table.gm.send(url, **table.gm.open(url).by_id("secret").fields | typed)


def test_everyone_active_rolls_and_alertness_gives_a_die_fewer(table, brand):
    table.add(table.fellow, name="Scout", iq=9, talents=["Alertness"])
    table.add(table.fellow, name="Ghost", status="dead")

    page = roll(table, test="iq:noticing")

    assert {each.character.name: len(each.faces) for each in Roll.objects.all()} == {"Brand": 3, "Scout": 2}
    assert "Scout · IQ, to notice something hidden" in page


def test_one_character_makes_a_contest_save(table, brand, dice):
    table.add(table.fellow)
    dice += [4, 4, 3]

    roll(table, test="st:", character=brand.id, opposing="15")

    assert Roll.objects.values_list("title", "succeeded").get() == ("Contest save, ST against 15", False)


def test_a_roll_sent_twice_shows_the_same_dice(table, brand):
    first, second = (roll(table, key="k").root.one(css="results").text for _ in range(2))

    assert (first, Roll.objects.count()) == (second, 1)


def test_with_nobody_to_roll_for_it_says_so(table):
    assert roll(table).errors == ["There is nobody to roll for."]


def test_nothing_that_a_player_or_the_public_can_reach_stirs(table, brand):
    link, shared = table.share(), brand.share()
    polls = [poll_of(table.player, table.screen), poll_of(table.nobody, link), poll_of(table.co_gm, table.screen)]
    own_poll = brand.open().by_id("workspace")["data-live"]
    urls = [table.screen, table.review(brand), table.awards, link, f"{link}{brand.id}/", shared, "/characters/"]
    urls += [brand.url + each for each in ("", "play/", "history/", "history/?show=rolls")]

    def seen():
        answers = [table.player.api.get(f"/api/v1{each}").json() for each in (brand.url, table.screen)]
        return answers + [
            table.player.client.get(each).text.count("something hidden") for each in urls
        ], brand.character.updated

    before = seen()
    roll(table, test="iq:noticing")

    assert seen() == before
    assert [poll().status_code for poll in polls] == [204, 204, 200]
    assert brand.client.get(own_poll).status_code == 204
    assert "secret Brand · IQ, to notice something hidden" in table.co_gm.open(table.screen)

    table.player.send(table.review(brand), "withdraw")
    assert "No rolls yet" in brand.open("history/", show="rolls")
