"""Taking a companion, and looking after it from the play view."""

from charmanager.bestiary.loading import built_in_id
from tests.bestiary.keeper import keep, listed
from tests.campaigns.cast import Person
from tests.characters.seat import make_character


def take(person, character, creature_id, **more):
    return person.send(f"{character.url}companions/", creature=creature_id, **more)


def test_a_mule_is_taken_once_hurt_renamed_loaded_and_dismissed(table, brand):
    for _ in range(2):
        take(table.player, brand, built_in_id("mule"), key="same")
    (key,) = (each.key for each in brand.figure.companions)
    assert brand.press(f"companion:{key}:wounds:1").toast == "Mule: took 1 hit"
    brand.fill(f"rename-companion:{key}", name="Bess")
    assert brand.fill(f"load-companion:{key}", give=["torch"]).toast == "Gave Torch to Bess to carry"
    assert (brand.state.wounds, brand.state.recent_hits) == (0, 0)
    shared = table.nobody.open(brand.share()).root.one(css="companion")
    assert shared.all(**{"aria-label": "ST left 21"})
    assert all(words in shared.text for words in ("Bess", "Kick", "Torch"))
    before = brand.figure
    assert brand.press(f"dismiss:{key}").toast == "Dismissed Bess, and all that it carried"
    assert brand.press(f"companion:{key}:wounds:1").toast == "That companion is no longer on the sheet."
    assert brand.ask(f"rename-companion:{key}").toast == "That companion is no longer on the sheet."
    brand.undo(brand.character.revision)
    assert brand.figure == before


def test_a_player_takes_only_what_they_may_see(table, brand):
    grue = keep(table)
    assert listed(table.player.open(f"{brand.url}companions/", search="grue")) == []
    assert [take(table.player, brand, each).status for each in (grue.pk, "nonsense")] == [404, 404]
    assert "rules have no Little Crabman" in take(table.player, brand, built_in_id("little-crabman"))
    assert brand.figure.companions == ()
    assert "Took Grue as a companion" in take(table.gm, brand, grue.pk)
    assert "lanterns" not in brand.open().html


def test_only_a_players_own_choice_shows_in_review(table, brand):
    take(table.gm, brand, built_in_id("mule"))
    assert brand.character.review_state == "approved"
    take(table.player, brand, built_in_id("golem"))
    assert brand.character.review_state == "changed"
    assert (
        table.gm.open(table.review(brand)).root.one(css="strayed").text
        == "Took a companion: Golem (ST 30, DX 10, IQ 6)"
    )


def test_a_character_in_no_campaign_takes_one_from_its_page(db):
    person = Person("ann")
    character = person.at(make_character(person.user))
    button = person.open("/bestiary/dog/").root.one("button", dir="auto")
    assert button.text == "For Brand"
    person.send(button["formaction"], creature=built_in_id("dog"))
    before = character.figure
    assert person.put(character)["figure"]["companions"][0]["name"] == "Dog"
    assert character.figure == before
    chooser = person.open(f"{character.url}companions/", search="mule").by_id("results")
    assert person.open(chooser.one("a")["href"]).status == 200
