"""Every answer here is also checked against the OpenAPI schema that we publish."""

import re
from functools import cache
from io import StringIO

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator
from rest_framework.test import APIClient

from charmanager.characters.models import Character
from tests.characters.seat import BRAND, YSOLDE, make_character

pytestmark = pytest.mark.django_db

MASTER = {
    "format": 1,
    "packs": ["classic", "7hexdragon"],
    "name": "Brand",
    "st": 13,
    "dx": 14,
    "iq": 10,
    "talents": ["sword", "Shield", {"name": "Weapon Mastery", "for": "Broadsword"}],
    "equipment": [
        {"name": "Broadsword", "place": "ready", "quality": ["balanced"], "enchantment": {"dx": 1, "damage": 1}},
        {"name": "Cloth", "place": "worn", "enchantment": {"hits": 1}},
        {"name": "Torch", "quantity": 3},
    ],
    "diseases": [{"name": "Creeping Chills", "strength": 15, "lost": 1}],
}


@cache
def _schema():
    return SchemaGenerator().get_schema(public=True)


def _conforms(described, data):
    shape = described["content"]["application/json"]["schema"]
    Draft202012Validator({**shape, "components": _schema()["components"]}).validate(data)


def call(client, method, path, body=None, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    response = getattr(client, method)(f"/api/v1/{path}", body, headers=headers)
    route = re.sub(r"(\w+)s/[0-9a-f-]{36}", r"\1s/{\1_id}", f"/api/v1/{path.partition('?')[0]}")
    described = _schema()["paths"][route][method]
    answer = described["responses"][str(response.status_code)]
    if body and response.status_code < 300:
        _conforms(described["requestBody"], body)
    if response.status_code == 204:
        return 204, None
    _conforms(answer, response.json())
    return response.status_code, response.json()


@pytest.fixture
def anyone():
    return APIClient()


@pytest.fixture
def path(alice):
    return f"characters/{make_character(alice).pk}/"


def test_the_schema_is_valid_and_made_without_warnings():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=(written := StringIO()))

    assert "/api/v1/characters/{character_id}/wounds/" in written.getvalue()


def test_anyone_may_evaluate_a_figure_and_nothing_is_stored(anyone, django_assert_num_queries):
    with django_assert_num_queries(0):
        status, sheet = call(anyone, "post", "evaluate/", MASTER)

    assert status == 200
    assert sheet["adj_dx"] == {
        "total": 13,
        "lines": [{"source": "DX", "amount": 14}, {"source": "Cloth (+1 stopped)", "amount": -1}],
    }
    assert (sheet["st"]["total"], sheet["hits_stopped"]["rear"]["total"], sheet["problems"]) == (12, 2, [])
    sword = sheet["attacks"][0]
    assert [sword["weapon"], sword["mode"], sword["damage"], sword["adj_dx"]["total"]] == [
        "Broadsword",
        "one-handed",
        "2d+3",
        15,
    ]


@pytest.mark.parametrize(
    "figure",
    [
        {"st": 0, "dx": 0, "iq": 0},
        YSOLDE | {"packs": ["legacy"], "spells": ["Staff", "Staff II", "Fireball", "Zap"], "mana": 2, "starting": True},
        BRAND | {"talents": ["Two Weapons"], "equipment": [{"name": "Rapier", "place": "ready"}, "Longbow", "Lasso"]},
    ],
)
def test_other_kinds_of_sheet_fit_the_schema(alice_api, figure):
    assert call(alice_api, "post", "characters/", {"figure": figure})[0] == 201


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"st": 1000}, "st"),
        ({"dx": "high"}, "dx"),
        ({"iq": None}, "iq"),
        ({"name": "a\0b"}, "name"),
        ({"money": "NaN"}, "money"),
        ({"xp": 10**30}, "xp"),
        ({"type": "bard"}, "type"),
        ({"packs": ["gurps"]}, "packs"),
        ({"equipment": [{"name": "Torch", "place": "hat"}]}, "equipment.0.place"),
        ({"equipment": ["Torch"] * 501}, "equipment"),
    ],
)
def test_a_bad_figure_gets_400_and_names_the_field(anyone, alice_api, path, change, field):
    figure = BRAND | change
    for client, method, route, body, named in [
        (anyone, "post", "evaluate/", figure, field),
        (alice_api, "post", "characters/", {"figure": figure}, f"figure.{field}"),
        (alice_api, "put", path, {"figure": figure, "revision": 1}, f"figure.{field}"),
    ]:
        status, faults = call(client, method, route, body)
        assert (status, list(faults)) == (400, [named])


@pytest.mark.parametrize("body", ["", "{", "[]", "null", "7", '{"figure": []}', '{"figure": null, "amount": 1.5}'])
def test_a_body_of_the_wrong_shape_gets_400(alice_api, path, body):
    routes = [("POST", each) for each in ("evaluate/", "calculate/contest/", "characters/", f"{path}wounds/")]
    for method, route in [*routes, ("PUT", path)]:
        assert alice_api.generic(method, f"/api/v1/{route}", body, "application/json").status_code == 400


def test_a_contest_gives_its_add_and_exact_chance(anyone):
    assert call(anyone, "post", "calculate/contest/", {"own": 12, "opposing": 15}) == (200, {"add": 3, "chance": 0.375})


@pytest.mark.parametrize("change", [{"own": True}, {"opposing": -1}, {"dice": 0}, {"dice": 9}, {"packs": []}])
def test_a_bad_contest_names_the_field(anyone, change):
    status, faults = call(anyone, "post", "calculate/contest/", {"own": 12, "opposing": 15} | change)

    assert (status, list(faults)) == (400, list(change))


def test_the_open_routes_are_throttled(anyone, settings):
    settings.PUBLIC_CALLS_PER_MINUTE = 2

    assert [call(anyone, "post", "evaluate/", BRAND)[0] for _ in range(3)] == [200, 200, 429]


def test_a_character_is_saved_and_read_back_in_the_catalogues_spelling(alice_api):
    status, made = call(alice_api, "post", "characters/", {"figure": MASTER, "notes": "Secret"})

    assert (status, made["revision"], made["notes"]) == (201, 1, "Secret")
    assert made["figure"]["talents"][0]["name"] == "Sword"
    assert (made["figure"]["race"], made["figure"]["type"], made["figure"]["wounds"]) == ("Human", "hero", 0)
    assert call(alice_api, "get", f"characters/{made['id']}/") == (200, made)


def test_what_is_read_can_be_put_back_changed(alice_api, path):
    read = call(alice_api, "get", path)[1]

    status, put = call(alice_api, "put", path, {"revision": 1, "figure": read["figure"] | {"dx": 13}, "notes": "New"})

    assert (status, put["revision"], put["figure"], put["notes"]) == (200, 2, read["figure"] | {"dx": 13}, "New")
    assert Character.objects.get().revisions.get(number=2).words == "Replaced the sheet: DX 12 → 13"


def test_a_stale_put_gets_409(alice_api, path):
    call(alice_api, "post", f"{path}wounds/", {"amount": 1})

    answer = call(alice_api, "put", path, {"revision": 1, "figure": BRAND})

    assert answer == (409, {"detail": "The character has changed since, and is at revision 2."})


def test_wounds_are_added_and_healed(alice_api, path):
    answers = [call(alice_api, "post", f"{path}wounds/", {"amount": amount})[1] for amount in (5, -2, -9)]

    assert [each["sheet"]["current_st"]["total"] for each in answers] == [7, 9, 12]


def test_wounds_past_the_limit_name_the_amount(alice_api, path):
    call(alice_api, "post", f"{path}wounds/", {"amount": 100_000})

    status, faults = call(alice_api, "post", f"{path}wounds/", {"amount": 1})

    assert (status, list(faults)) == (400, ["amount"])


def test_a_link_is_made_and_ended(alice_api, path, client):
    status, link = call(alice_api, "post", f"{path}share/")
    assert (status, client.get(link["url"]).status_code) == (201, 200)

    assert call(alice_api, "delete", f"{path}share/") == (204, None)
    assert client.get(link["url"]).status_code == 404


def test_a_deleted_character_is_gone(alice_api, path):
    assert call(alice_api, "delete", path) == (204, None)

    assert call(alice_api, "get", path)[0] == 404
    assert call(alice_api, "get", "characters/")[1]["count"] == 0


def test_the_list_is_paged_and_ones_own(alice, bob, alice_api):
    for owner in [bob, *[alice] * 51]:
        make_character(owner)

    first, second = (call(alice_api, "get", f"characters/?page={page}")[1] for page in (1, 2))

    assert (first["count"], first["next"], second["next"]) == (51, "http://testserver/api/v1/characters/?page=2", None)
    assert len({each["id"] for each in first["results"] + second["results"]}) == 51
    assert call(alice_api, "get", "characters/?page=x")[0] == 404


def test_no_token_gets_401_and_another_players_gets_404(anyone, alice_client, bob_api, path):
    assert call(anyone, "get", path)[0] == alice_client.get(f"/api/v1/{path}").status_code == 401
    assert call(bob_api, "put", path, {"revision": 1, "figure": BRAND})[0] == 404


def test_a_write_sent_twice_with_one_key_counts_once(alice_api):
    made = [call(alice_api, "post", "characters/", {"figure": BRAND}, key="make") for _ in range(2)]
    path = f"characters/{made[0][1]['id']}/"
    put = [call(alice_api, "put", path, {"revision": 1, "figure": YSOLDE}, key="put") for _ in range(2)]
    hurt = [call(alice_api, "post", f"{path}wounds/", {"amount": 2}, key="hurt") for _ in range(2)]

    assert (made[0], put[0], hurt[0]) == (made[1], put[1], hurt[1])
    assert (Character.objects.get().revision, hurt[1][1]["figure"]["wounds"]) == (3, 2)


def test_a_late_repeat_does_not_reopen_a_link_that_was_ended(alice_api, path):
    call(alice_api, "post", f"{path}share/", key="open")
    call(alice_api, "delete", f"{path}share/")

    assert call(alice_api, "post", f"{path}share/", key="open") == (201, {"url": None})


def test_a_key_used_for_something_else_gets_409(alice_api, path):
    call(alice_api, "post", f"{path}wounds/", {"amount": 2}, key="k")

    assert call(alice_api, "post", f"{path}wounds/", {"amount": 3}, key="k")[0] == 409
    assert call(alice_api, "delete", path, key="k")[0] == 409


def test_a_refused_write_does_not_use_up_its_key(alice_api, path):
    assert call(alice_api, "put", path, {"revision": 7, "figure": BRAND}, key="k")[0] == 409
    assert call(alice_api, "put", path, {"revision": 1, "figure": BRAND}, key="k")[0] == 200


def test_a_figure_whose_house_type_is_gone_can_be_sent_back_as_it_came(alice_api):
    figure = {"st": 10, "dx": 10, "iq": 10, "type": "bard", "house_rules": {"types": {"bard": {"name": "Bard"}}}}
    made = alice_api.post("/api/v1/characters/", {"figure": figure}).json()
    stored = Character.objects.get(pk=made["id"])
    stored.own_rules = None
    stored.save()
    path = f"/api/v1/characters/{made['id']}/"

    sent_back = alice_api.put(path, alice_api.get(path).json())

    assert (sent_back.status_code, sent_back.json()["figure"]["type"]) == (200, "bard")
    assert [problem["code"] for problem in sent_back.json()["sheet"]["problems"]] == ["unknown"]
