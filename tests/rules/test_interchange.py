import pytest

from rules.changes import gear
from rules.engine.derive import derive
from rules.errors import InvalidInput
from rules.interchange import read_figure, write_figure
from tests.rules.figures import (
    after,
    carried,
    figure,
    mastery,
    ready,
    strike,
)

BARE = {"st": 9, "dx": 12, "iq": 11}


def test_three_attributes_make_a_human_hero_under_the_usual_packs():
    written = write_figure(read_figure(BARE))
    assert {key: written[key] for key in ("format", "packs", "race", "type", "languages", "starting", "money")} == {
        "format": 1,
        "packs": ["classic", "7hexdragon", "hunting", "smoke"],
        "race": "Human",
        "type": "hero",
        "languages": ["Common"],
        "starting": False,
        "money": 0,
    }


def test_a_figure_speaks_its_races_language_unless_told_otherwise():
    assert write_figure(figure(race="dwarf"))["languages"] == ["Dwarvish"]


def test_names_come_back_in_the_catalogues_spelling_with_every_field():
    written = write_figure(
        figure({"name": " bec de  CORBIN", "place": "Ready"}, "saber", talents=["axe/mace"], type="WIZARD")
    )
    assert [(item["name"], item["place"], item["quantity"]) for item in written["equipment"]] == [
        ("Pole Hammer", "ready", 1),
        ("Cutlass", "carried", 1),
    ]
    assert (written["talents"], written["type"]) == (
        [{"name": "Ax/Mace", "for": None, "hands": 1, "level": 1}],
        "wizard",
    )


def test_unknown_fields_and_names_are_kept_and_given_back():
    written = write_figure(
        figure(carried("Moon Rock", glow=True), hair="red", talents=[{"name": "Sword", "teacher": "Ulf"}])
    )
    assert (written["hair"], written["talents"][0]["teacher"]) == ("red", "Ulf")
    assert (written["equipment"][0]["name"], written["equipment"][0]["glow"]) == ("Moon Rock", True)


def test_items_that_share_an_id_are_told_apart():
    assert len({ref.key for ref in figure(carried("Torch"), carried("Torch"), "Torch").possessions}) == 3


def test_a_mastered_weapon_of_ones_own_stays_mastered_when_renamed_and_exported():
    blade = ready("Fang", own={"kind": "weapon", "modes": ["one-handed"], "damage": "2d", "talents": ["sword"]})
    owner = figure(blade, dx=13, talents=["Sword", mastery("Fang")])
    renamed = after(owner, gear.edit_item, "fang", own=owner.possessions[0].own.model_copy(update={"name": "Tooth"}))
    assert strike(derive(read_figure(write_figure(renamed)))) == (13, "2d+2")


def test_an_amount_is_kept_in_its_shortest_form():
    assert [str(figure(money=given).state.money) for given in ("0E-999999999", "1E+3", "2.500")] == ["0", "1000", "2.5"]


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"st": None}, "st"),
        ({"dx": 1000}, "dx"),
        ({"iq": True}, "iq"),
        ({"iq": 9.5}, "iq"),
        ({"wounds": -1}, "wounds"),
        ({"format": 2}, "format"),
        ({"type": "bard"}, "type"),
        ({"packs": []}, "packs"),
        ({"packs": ["classic", "legacy"]}, "packs"),
        ({"packs": ["classic", "7hexdragon-st-damage"]}, "packs"),
        ({"name": "x" * 201}, "name"),
        ({"name": "a\x00b"}, "name"),
        ({"note": ["\ud800"]}, "note.0"),
        ({"money": float("inf")}, "money"),
        ({"deep": nested(30)}, "deep"),
        ({"talents": ["Sword", 7]}, "talents.1"),
        ({"talents": ["Sword"] * 501}, "talents"),
        ({"equipment": ["Torch"] * 501}, "equipment"),
        ({"equipment": [{"name": "Torch", "place": "hat"}]}, "equipment.0.place"),
        ({"equipment": [{"name": "Mace", "quality": ["shiny"]}]}, "equipment.0.quality.0"),
        ({"equipment": [{"name": "Fang", "own": {"damage": "lots"}}]}, "equipment.0.own.damage"),
        ({"equipment": [{"name": "Fang", "own": {"modes": ["thrown", "thrown"]}}]}, "equipment.0.own"),
        ({"house_rules": {"talents": {"sword": {"cost": -1}}}}, "house_rules.talents.sword.cost"),
        ({"house_rules": {"races": {"human": {"hidden": True}}}}, "house_rules.options.default_race"),
        (
            {"house_rules": {"rules": {"load": {"figures": {"x": {"label": "X", "option": "dice"}}}}}},
            "house_rules.rules.load.figures.x.option",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_field(fields, path):
    with pytest.raises(InvalidInput) as raised:
        read_figure(BARE | fields)
    assert list(raised.value.fields) == [path]


def test_what_is_no_object_is_refused_as_a_whole():
    with pytest.raises(InvalidInput, match="figure: Input should be an object"):
        read_figure([BARE])
