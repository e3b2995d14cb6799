import pytest

from charmanager.magic_items.loading import built_in_id
from tests.magic_items.hoard import EMBER, design, stashed

URL = "/api/v1/magic-items/"


def names(person, search):
    return [row["name"] for row in person.api.get(URL, {"search": search}).json()["results"]]


def test_the_built_in_ones_need_no_token_and_a_design_is_for_its_gms(table):
    design(table, name="Smoke Ring")
    assert names(table.nobody, "smoke") == names(table.player, "smoke") == ["Smoke Bomb", "Smoke Potion"]
    assert names(table.co_gm, "smoke")[0] == "Smoke Ring"
    assert table.nobody.api.get(f"{URL}{built_in_id('healing-potion')}/").json()["powers"] == ["Heals 1 hit"]


def test_a_design_is_made_once_then_replaced_and_deleted(table):
    api, body = table.gm.api, EMBER | {"campaign": table.id}
    first, again = (api.post(URL, body, headers={"Idempotency-Key": "one"}) for _ in range(2))
    assert (first.status_code, first.json()["price"], again.json()) == (201, 2080, first.json())
    url = f"{URL}{first.json()['id']}/"
    changed = api.put(url, first.json()["design"] | {"enchantment": {"damage": 6}}).json()
    assert (changed["price"], len(changed["problems"])) == (32_080, 1)
    assert (api.delete(url).status_code, api.get(url).status_code) == (204, 404)


def test_a_built_in_one_cannot_be_changed(table):
    url = f"{URL}{built_in_id('blur')}/"
    assert (table.gm.api.put(url, EMBER).status_code, table.gm.api.delete(url).status_code) == (403, 403)


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"name": ""}, "name"),
        ({"base": "ray-gun"}, "base"),
        ({"charges": -1}, "charges"),
        ({"enchantments": [{"id": "blur", "level": 99}]}, "enchantments"),
        ({"effects": [{"stat": "charm", "add": 1}]}, "effects.0.stat"),
    ],
)
def test_bad_input_names_its_field(table, fields, path):
    response = table.gm.api.post(URL, EMBER | {"campaign": table.id} | fields)
    assert (response.status_code, list(response.json())) == (400, [path])


def test_an_item_is_given_to_a_character_or_the_stash(table, brand):
    def give(**body):
        return table.gm.api.post(f"{URL}{built_in_id('powerstone')}/give/", {"campaign": table.id} | body)

    assert give(to=brand.id, level=5).json() == {"detail": "Gave Powerstone to Brand."}
    assert give(how="unidentified").json() == {"detail": "Put Gem in the stash."}
    assert [give(to=table.id).status_code, give(level=101).status_code, give(quantity=0).status_code] == [409, 409, 400]
    assert (brand.item("Powerstone").own.stores_st, len(stashed(table))) == (5, 1)
