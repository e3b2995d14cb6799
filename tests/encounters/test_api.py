import pytest
from rest_framework.test import APIClient

HAMMERER = {"st": 14, "dx": 12, "iq": 8, "talents": ["Pick/Hammer"], "equipment": ["Pole Hammer", "Dagger"]}
GARGOYLE = {"st": 20, "dx": 11, "iq": 8, "type": "creature", "natural_armour": 3}


def hit(**changes):
    body = {"attacker": HAMMERER, "weapon": "pole hammer", "defender": GARGOYLE}
    return APIClient().post("/api/v1/calculate/hit/", body | changes)


def test_a_blow_has_its_numbers_its_chance_and_what_gets_through():
    answer = hit(rolled=7).json()

    assert (answer["adj_dx"]["total"], answer["stopped"]["total"], answer["taken"]) == (12, 1, 6)
    assert answer["chance"] == 160 / 216
    assert answer["expected"] == pytest.approx((156 * 6 + 3 * 13 + 20) / 216)
    assert "taken" not in hit().json()


def test_facing_a_charge_and_a_throw_count():
    assert hit(facing="rear").json()["adj_dx"]["total"] == 16
    assert hit(charge=True, rolled=7).json()["taken"] == 9
    near, far = (hit(weapon="Dagger", mode="thrown", **far).json()["adj_dx"]["total"] for far in ({}, {"distance": 5}))
    assert near - far == 3


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"weapon": "Halberd"}, "weapon"),
        ({"mode": "missile"}, "mode"),
        ({"facing": "above"}, "facing"),
        ({"rolled": 13}, "rolled"),
        ({"distance": -1}, "distance"),
        ({"defender": {"st": 9, "dx": 9}}, "defender.iq"),
    ],
)
def test_bad_input_names_its_field(changes, field):
    response = hit(**changes)

    assert (response.status_code, list(response.json())) == (400, [field])


@pytest.mark.parametrize(("hexes", "dx"), [([], 0), (["source"], -2), (["edge", "source", "edge"], -4)])
def test_smoke_adds_up_along_the_line_of_attack(hexes, dx):
    assert APIClient().post("/api/v1/calculate/smoke/", {"hexes": hexes}).json() == {"dx": dx}
