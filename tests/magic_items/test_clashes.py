"""Two GMs with one design open."""

import pytest

from rules.magic.design import MAX_EFFECTS
from tests.bestiary.test_clashes import told
from tests.magic_items.hoard import EMBER, design
from tests.magic_items.test_designer import sent


@pytest.fixture
def url(table):
    return f"{table.url}items/{design(table).pk}/edit/"


def form_of(person, url):
    fields = sent(person.open(url))
    return lambda **typed: person.send(url, **fields | typed)


def stored(table):
    return table.campaign.magic_items.get(deleted=False).document


def test_both_gms_changes_are_kept(table, url):
    save = form_of(table.co_gm, url)
    form_of(table.gm, url)(name="Ash", base="rapier", stat_1="ma", add_1="2")

    clash = save(name="Cinder", stat_1="st", add_1="1")

    assert (clash.status, stored(table)["name"]) == (422, "Ash")
    assert told(clash)[:2] == ["Name: Ash you changed this too: yours is in the form", "Made from: Rapier"]
    table.co_gm.send(url, **sent(clash))
    effects = [{"stat": "st", "add": 1}, {"stat": "ma", "add": 2}]
    assert stored(table) == EMBER | {"name": "Cinder", "base": "rapier", "effects": effects}


def test_rows_for_which_there_is_no_room_are_told(table, url):
    save = form_of(table.co_gm, url)
    form_of(table.gm, url)(stat_1="ma", add_1="2")
    full = {f"{name}_{n + 1}": value for n in range(MAX_EFFECTS) for name, value in (("stat", "st"), ("add", "1"))}

    assert f"Effects: there is room for {MAX_EFFECTS}" in save(**full)


def test_saving_a_design_that_was_deleted_meanwhile_brings_it_back(table, url):
    save = form_of(table.co_gm, url)
    table.gm.send(f"{table.url}items/", f"delete:{table.campaign.magic_items.get().pk}")

    save(name="Cinder")

    assert stored(table)["name"] == "Cinder"


def test_the_api_refuses_a_stale_revision(table):
    api, url = table.gm.api, f"/api/v1/magic-items/{design(table).pk}/"
    body = EMBER | {"revision": api.get(url).json()["revision"]}

    first, second = (api.put(url, body | {"name": name}) for name in ("Ash", "Cinder"))

    assert (first.json()["revision"], second.status_code, stored(table)["name"]) == (1, 409, "Ash")
