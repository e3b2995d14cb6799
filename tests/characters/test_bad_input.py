"""Whatever is typed or sent gets an answer in words, never a 500."""

from contextlib import suppress
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from charmanager.web.dialogs.roll import RollForm
from charmanager.web.dispatch import SHEET_DIALOGS as DIALOGS
from rules.changes.base import checked
from rules.commands.base import Context
from rules.commands.sheet import SHEET_COMMANDS
from rules.engine.derive import derive
from rules.errors import InvalidInput, Refused
from rules.rolls.throwing import Dice
from tests.characters.seat import BRAND, YSOLDE, Page

WORST = ["a\0b", "9" * 5000, "sNaN", "-1", "<x-evil>\"'龍🐉\u202e"]
BAD = [
    *WORST,
    "",
    " ",
    "0",
    "999",
    "1000",
    "999999999",
    "1e999999999",
    "0e-999999999",
    "NaN",
    "-inf",
    "1.5",
    "٣",
    "²",
    ".",
    "::",
    "999d+999",
]
DIALOG_STARTS = {
    "goal:talent": {"id": "physicker"},
    "item:sword": {},
    "item:own": {},
    "own-item:weapon": {"name": "It", "damage": "1d"},
    "own-item:armour": {"name": "It", "stops": "1"},
    "own-item:shield": {"name": "It", "stops": "1"},
    "own-item:gear": {"name": "It", "bonus_to": "st", "bonus": "1"},
    "sell:torch": {},
    "choose-talent:house-weapon-mastery": {},
    "attributes": {"st": "12", "dx": "12", "iq": "8"},
    "finish": {},
    "packs": {},
    "blow": {"damage": "5"},
    "xp": {"amount": "5"},
    "purse": {"amount": "5"},
    "adjust": {"reason": "It", "lasting": "1"},
    "spell-on": {"spell": "aid"},
    "rest": {},
    "disease": {},
    "revive": {"st": "5"},
    "rename-companion:mule": {},
    "load-companion:mule": {"give": "torch"},
}
ROLLS = ["roll:attack:sword:one-handed", "roll:spell:fireball", "roll:spell:aid", "roll:contest"]


@pytest.fixture
def anyone(seat):
    own = {"id": "own", "name": "Mine", "own": {"kind": "weapon", "damage": "1d", "modes": ["thrown"], "price": 5}}
    mule = {"id": "mule", "name": "Mule", "type": "creature", "st": 20, "dx": 10, "iq": 5}
    return seat(YSOLDE, st=12, equipment=[*BRAND["equipment"], own], companions=[mule], view="play/")


def _typed_fields(page):
    return [each["name"] for each in page.dialog.all("input", type="text")]


def test_every_dialog_is_tried_here():
    assert {command.partition(":")[0] for command in DIALOG_STARTS} | {"roll"} == set(DIALOGS)


@pytest.mark.parametrize("command", [*DIALOG_STARTS, *ROLLS])
def test_a_dialog_full_of_nonsense_keeps_it_and_says_what_is_wrong(anyone, command):
    opened = anyone.ask(command)
    names = opened.dialog.fields.keys() - {"do", "key", "csrfmiddlewaretoken"}
    for number, value in enumerate(WORST):
        page = anyone.send(opened, **dict.fromkeys(names, value), key=number)
        assert page.status in (200, 422)
        if page.status == 422:
            assert page.errors
            assert all(page.dialog.fields[name] == value for name in _typed_fields(opened))


@pytest.mark.parametrize("command", DIALOG_STARTS)
def test_one_bad_field_is_refused_or_makes_a_figure_that_still_opens(anyone, command):
    good = anyone.ask(command).dialog.fields | DIALOG_STARTS[command]
    (verb, _, argument), ruleset = command.partition(":"), anyone.character.ruleset
    figure = anyone.figure.but(free_edit=True).with_state(status="dead" if verb == "revive" else "active")
    accepted = 0
    for name in good.keys() - {"key", "csrfmiddlewaretoken"}:
        for value in ["sNaN", "a\0b"] if name.startswith("initial-") else BAD:
            form = DIALOGS[verb](QueryDict(urlencode(good | {name: value}, doseq=True)), figure, ruleset, argument)
            with suppress(Refused):
                if form.is_valid():
                    derive(checked(form.command().apply(figure, Context(ruleset, Dice())).figure))
                    accepted += 1
    assert accepted


@pytest.mark.parametrize("command", ROLLS)
def test_one_bad_field_of_a_roll_still_gives_a_chance(anyone, command):
    good, character = anyone.ask(command).dialog.fields, anyone.character
    for name in [*good, "ticked"]:
        for value in BAD:
            data = QueryDict(urlencode(good | {name: value}))
            form = RollForm(data, character.figure, character.ruleset, command.removeprefix("roll:"))
            assert 0 <= float(form.percent.removesuffix("%")) <= 100


def test_any_value_of_any_button_is_refused_or_makes_a_figure_that_still_opens(anyone):
    figure, ruleset, accepted = anyone.figure, anyone.character.ruleset, set()
    for verb in SHEET_COMMANDS.by_name:
        for value in BAD:
            for argument in (value, f"torch:{value}", f"st:{value}", f"{value}:1", f"1:{value}"):
                with suppress(InvalidInput, Refused):
                    checked(
                        SHEET_COMMANDS.read_button(f"{verb}:{argument}").apply(figure, Context(ruleset, Dice())).figure
                    )
                    accepted.add(verb)
    assert {"wounds", "money"} <= accepted


@pytest.mark.parametrize("value", WORST, ids=range(len(WORST)))
def test_a_nonsense_command_changes_nothing(anyone, value):
    for verb in ["", "undo:", "race:", "move:", "item:", "own-item:", "choose-talent:", "roll:", "roll:spell:"]:
        assert anyone.press(verb + value, key=value).status in (400, 404, 422)
        assert anyone.ask(verb + value).status in (200, 422)
    assert anyone.history == ["Began"]


@pytest.mark.parametrize("value", WORST, ids=range(len(WORST)))
def test_nonsense_in_any_query_parameter_still_gives_the_page(anyone, value):
    query = dict.fromkeys(["tab", "group", "q", "page", "show", "undo", "edition"], value)
    pages = ["/", "/characters/", *(anyone.url + path for path in ("build/", "history/"))]
    for url, more in [*((url, {}) for url in pages), *((pages[2], {"tab": tab}) for tab in ("talents", "shop"))]:
        response = anyone.client.get(url, query | more)
        assert (response.status_code, "<x-evil" in response.text) == (200, False)


@pytest.mark.parametrize("number", ["0", "9" * 30, "9" * 5000])
def test_a_revision_that_cannot_be_is_not_found(anyone, number):
    assert anyone.open(f"history/{number}/").status == 404


def test_a_figure_at_every_limit_opens_everywhere_and_goes_no_further(seat):
    most = {"st": 999, "dx": 999, "iq": 999, "wounds": 100_000, "xp": 10**9, "money": 10**9, "name": "x" * 200}
    giant = seat(**most, free_edit=True, equipment=[{"name": "Broadsword", "quantity": 10**6}] + ["Torch"] * 499)

    for path in ["", "build/", "build/?tab=gear", "play/", "history/?show=ledger"]:
        assert giant.open(path).status == 200
    assert giant.client.get(f"{giant.share()}card.png").status_code == 200
    for command in ["attribute:st:1", "wounds:1", "money:1"]:
        assert giant.press(command).status == 422
    assert giant.history == ["Began"]


def test_markup_in_every_text_stays_text_on_every_page(seat, client):
    evil = "</textarea></title>\"'><x-evil>"
    weapon = {"kind": "weapon", "damage": "1d", "modes": ["one-handed"], "reminder": evil, "summary": evil}
    house_rules = {
        "name": evil,
        "talents": {"odd": {"name": f"{evil}!", "summary": evil, "group": evil, "iq": 7, "cost": 1}},
    }
    marked = seat(
        name=evil,
        race=evil,
        notes=evil,
        description=evil,
        house_rules=house_rules,
        talents=[evil, {"name": "Weapon Mastery", "for": evil}],
        spells=[evil],
        languages=[evil],
        active_spells=[evil],
        diseases=[evil],
        adjustments=[{"name": evil, "stat": "adj_dx", "amount": 1}],
        equipment=[
            {"id": "own", "name": evil, "place": "ready", "note": evil, "own": weapon},
            {"id": "gem", "name": "Strength Battery", "label": evil, "fitted_for": evil},
            evil,
        ],
        view="play/",
    )
    seat(name=evil).post("delete/")
    marked.post("copy/")
    pages = [
        marked.fill("xp", amount="1", reason=evil),
        marked.fill("roll:attack:own:one-handed", total="5"),
        *(marked.ask(command) for command in ("item:own", "item:gem", "sell:own", "roll:attack:own:one-handed")),
        marked.fill("packs", edition="legacy", preview="1"),
        marked.write(notes=f"{evil}?", seen="stale", keep_both="yes"),
        *(marked.open("build/", tab=tab, q=evil) for tab in ("basics", "talents", "spells", "shop", "gear", "story")),
        *(marked.open("history/", show=show) for show in ("changes", "ledger", "rolls")),
        *(marked.open(path) for path in ("", "history/2/")),
        *(Page(marked.client.get("/characters/", query)) for query in ({}, {"deleted": ""})),
        Page(client.get(marked.share())),
    ]

    for page in pages:
        assert page.status == 200
        assert "<x-evil" not in page.html
        assert "&lt;x-evil&gt;" in page.html
