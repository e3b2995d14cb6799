"""Whatever is typed or sent gets an answer in words, never a 500, and markup stays text."""

import pytest
from django.db import transaction

from charmanager.campaigns.models import Seat
from charmanager.characters.models import Character
from tests.characters.seat import Page, make_character

EVIL = "<x-evil>\"'龍🐉"
BAD = ["", "a\0b", "9" * 300, "-999999999", "999999999", "999", "sNaN", "0.0001", EVIL]


def tried(person, url, data):
    with transaction.atomic():
        page = Page(person.client.post(url, data))
        transaction.set_rollback(True)
    assert page.status in (200, 302, 400, 404, 422), (url, data)
    assert "<x-evil" not in page.html
    return page


def forms_of(table, hero):
    """Each form, with values that would go through."""
    review, mine = table.review(hero), str(hero.id)
    row = {f"there-{mine}": "on", f"xp-{mine}": "1", f"money-{mine}": "1", f"wounds-{mine}": "1"}
    purse = {"do": "purse:in", "purse-amount": "1", "purse-character": "", "purse-reason": "A"}
    return {
        "found": ("/campaigns/new/", {"name": "A", "gm_name": "A", "edition": "classic", "points": "32", "money": "1"}),
        "write": (f"{table.url}write/{table.campaign.writings.get().pk}/", {"title": "A", "text": "A", "edits": "0"}),
        "rename": (table.people, {"name": "A"}),
        "settings": (table.settings, {"name": "A", "initial-name": "B", "reviews_characters": "on"}),
        "delete": (f"{table.url}delete/", {"name": "The Barrow"}),
        "add": (f"{table.url}add/", {"start": "blank", "key": "k"}),
        "award": (table.awards, {"do": "award", "reason": "A", "xp": "1", "loot": "1", **row}),
        "purse": (table.awards, purse),
        "roll": (f"{table.url}secret-roll/", {"test": "st:", "character": mine, "dice": "3", "opposing": "9"}),
        "approve": (review, {"do": "approve", "revision": "1", "comment": "A"}),
        "waive": (review, {"do": "waive", "problem": "too_weak:Broadsword", "reason": "A"}),
        "head start": (review, {"do": "head-start", "points": "1", "money": "1", "xp": "1"}),
        "join": (table.invitation, {"name": "A"}),
    }


@pytest.mark.parametrize(
    "name",
    [
        "found",
        "write",
        "rename",
        "settings",
        "delete",
        "add",
        "award",
        "purse",
        "roll",
        "approve",
        "waive",
        "head start",
        "join",
    ],
)
def test_every_field_takes_anything_and_keeps_what_it_refuses(table, name):
    url, good = forms_of(table, table.add(table.player, st=10, starting=True))[name]
    person = table.stranger if name == "join" else table.gm
    assert tried(person, url, good).status < 400

    for field in good:
        for bad in BAD:
            page = tried(person, url, good | {field: bad})
            if page.status == 422 and bad.isprintable():
                boxes = [*page.root.all("input", name=field), *page.root.all("textarea", name=field)]
                typed = [box["value"] or box.text for box in boxes if box["type"] in (None, "text")]
                assert not typed or bad in typed, (field, bad)


def test_every_button_takes_any_argument(table, brand):
    verbs = {
        table.people: ["role", f"role:{table.seat_id(table.player)}", "end", "offer-seat", "offer-character", "cancel"],
        table.awards: ["undo", "purse"],
        table.review(brand): ["waive", "end-waiver", "end-waiver:memory", "nonsense"],
    }
    for url, commands in verbs.items():
        for command in commands:
            for bad in (*BAD, table.id):
                tried(table.gm, url, {"do": f"{command}:{bad}"})

    assert brand.character.revision == 1


def test_every_search_and_page_number_takes_anything(table):
    for url in ("/campaigns/", table.url, table.awards, table.screen, f"{table.url}write/"):
        for bad in BAD:
            page = table.gm.open(url, q=bad, page=bad, seen=bad, kind=bad)
            assert (page.status, "<x-evil" in page.html) == (200, False)


def test_markup_in_every_name_and_text_stays_text(table):
    talent = {"name": EVIL, "group": "Combat", "iq": 20, "cost": 1, "summary": EVIL}
    helps = {"circumstances": {"odd": {"name": EVIL, "dice": -1, "rolls": ["iq"]}}}
    table.set_rules({"name": EVIL, "talents": {"evil": talent | helps}})
    gear = [{"name": "Broadsword", "label": EVIL, "place": "ready"}, {"name": "Dagger", "label": EVIL}]
    hero = table.add(table.guest, name=EVIL, talents=[EVIL], spells=[EVIL], languages=[EVIL], equipment=gear)
    hireling, outsider = table.add(table.gm, name=EVIL), make_character(table.gm.user, name=EVIL, talents=[EVIL])
    Seat.objects.update(name=EVIL)
    Character.objects.update(description=EVIL)
    review, link = table.review(hero), table.share()
    claims = [table.offer(f"offer-character:{hireling.id}"), table.offer(f"offer-seat:{table.seat_id(table.guest)}")]

    pages = [
        table.gm.send(table.settings, name=EVIL),
        table.gm.open(f"{table.url}delete/"),
        table.gm.send(table.people, name=EVIL),
        table.gm.send(review, "waive", problem=f"iq_too_low:{EVIL}", reason=EVIL),
        table.gm.send(review, "approve", revision=2, comment=EVIL),
        hero.press("forget-spell:" + EVIL),
        table.award(hero, xp="1", reason=EVIL),
        table.guest.send(f"{table.url}write/", title=EVIL, text=EVIL),
        table.gm.send(f"{table.url}secret-roll/", test="iq:odd", dice="3"),
        *(table.gm.open(each) for each in ("/campaigns/", table.screen, review, f"{table.url}add/{outsider.pk}/")),
        *(table.gm.open(each) for each in (f"{table.url}add/", f"{hero.url}history/", "/characters/")),
        *(table.nobody.open(each) for each in (link, f"{link}{hero.id}/", table.invitation, *claims)),
    ]

    for page in pages:
        assert (page.status, EVIL in page, "<x-evil" in page.html) == (200, True, False), page
