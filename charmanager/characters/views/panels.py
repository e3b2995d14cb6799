"""What each tab of the builder shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from charmanager.characters.models import Character, Portrait
from charmanager.characters.portraits import MAX_UPLOAD_MEGABYTES
from charmanager.characters.texts import fingerprint
from rules import describe
from rules.catalogue import Catalogue
from rules.changes.gear import PLACES_FOR
from rules.compare import Difference
from rules.growth import next_point
from rules.offers import Lesson, Offers, Ware
from rules.schema.entries import Entry, Spell, Talent
from rules.schema.values import ATTRIBUTES, ItemKind
from rules.sheet import Sheet
from rules.text import dollars

E = TypeVar("E", bound=Entry)

MOST_FOUND = 24
MOST_UNLOCKS_NAMED = 4
LANGUAGES = "Languages"


@dataclass(frozen=True)
class View:
    character: Character
    sheet: Sheet
    group: str
    query: str

    @property
    def offers(self) -> Offers:
        return Offers(self.character.figure, self.character.ruleset, self.sheet)


def basics(view: View) -> dict[str, Any]:
    figure, ruleset = view.character.figure, view.character.ruleset
    steppers = []
    for name in ATTRIBUTES:
        point = next_point(figure, ruleset, view.sheet, name)
        more = len(point.unlocks) - MOST_UNLOCKS_NAMED
        unlocks = ", ".join(point.unlocks[:MOST_UNLOCKS_NAMED]) + (f" and {more} more" if more > 0 else "")
        steppers.append({"name": name, "value": figure.build.attributes[name], "next": point, "unlocks": unlocks})
    race = ruleset.races.get(figure.build.race.id)
    return {
        "steppers": steppers,
        "race": race,
        "race_figures": describe.race_figures(race) if race else "",
        "types": [kind for kind in ruleset.types if kind.has_build or kind.id == figure.build.type.id],
        "type": ruleset.types.get(figure.build.type.id),
    }


def talents(view: View) -> dict[str, Any]:
    ruleset, offers = view.character.ruleset, view.offers
    shelf, found = _shelf(view, ruleset.talents, lambda talent: talent.group, also=[LANGUAGES])
    languages = ruleset.languages.search(view.query) if view.query.strip() else []
    if shelf["group"] == LANGUAGES:
        languages = list(ruleset.languages)
    rows = [_lesson_row(offers.talent(talent), "talent", view) for talent in found]
    return shelf | {"rows": rows + [_lesson_row(offers.language(each), "language", view) for each in languages]}


def spells(view: View) -> dict[str, Any]:
    offers = view.offers
    shelf, found = _shelf(view, view.character.ruleset.spells, lambda spell: f"IQ {spell.iq}", lambda spell: spell.iq)
    return shelf | {"rows": [_lesson_row(offers.spell(spell), "spell", view) for spell in found]}


def shop(view: View) -> dict[str, Any]:
    ruleset, offers = view.character.ruleset, view.offers
    shelf, found = _shelf(view, ruleset.items, lambda item: item.group)
    figure = view.character.figure
    rows = [_ware_row(offers.item(item), view) for item in found]
    return shelf | {"rows": rows, "paying": figure.in_play, "buy": "Add" if figure.free_edit else "Buy"}


def gear(view: View) -> dict[str, Any]:
    def places(kind: ItemKind) -> list[tuple[str, str]]:
        return [
            (place, "Slung" if (kind, place) == ("shield", "worn") else place.title()) for place in PLACES_FOR[kind]
        ]

    return {"rows": [(row, places(row.kind)) for row in view.sheet.equipment]}


def story(view: View) -> dict[str, Any]:
    character = view.character
    return {
        "seen": {"description": fingerprint(character.description), "notes": fingerprint(character.notes)},
        "max_upload": MAX_UPLOAD_MEGABYTES,
        "has_hidden_portrait": not character.portrait_digest and Portrait.objects.filter(character=character).exists(),
    }


def _shelf(
    view: View,
    catalogue: Catalogue[E],
    group_of: Callable[[E], str],
    order: Callable[[E], int] = lambda entry: 0,
    also: Iterable[str] = (),
) -> tuple[dict[str, Any], list[E]]:
    """One group at a time, or what a search finds in them all: so a click costs the same however large the packs."""
    groups: dict[str, list[E]] = defaultdict(list)
    for entry in sorted(catalogue, key=order):
        groups[group_of(entry)].append(entry)
    names = [*groups, *also]
    if view.query.strip():
        found = catalogue.search(view.query)
        return {"groups": names, "group": "", "more": max(len(found) - MOST_FOUND, 0)}, found[:MOST_FOUND]
    group = view.group if view.group in names else next(iter(names), "")
    return {"groups": names, "group": group, "more": 0}, groups[group]


def _lesson_row(lesson: Lesson, kind: str, view: View) -> dict[str, Any]:
    entry, facts = lesson.entry, []
    if isinstance(entry, Talent | Spell):
        facts = [f"IQ {entry.iq}", *describe.requirements(entry, view.character.ruleset)]
    if isinstance(entry, Spell):
        facts += [entry.kind, describe.spell_cost(entry)]
    return {
        "id": entry.id,
        "name": entry.name,
        "summary": entry.summary,
        "kind": kind,
        "facts": " · ".join(facts),
        "cost": f"{lesson.xp:,} XP" if lesson.xp else f"{lesson.memory} memory",
        "had": lesson.had,
        "caution": lesson.caution,
        "obstacles": lesson.obstacles,
        "asks": isinstance(entry, Talent) and entry.choice is not None,
    }


def _ware_row(ware: Ware, view: View) -> dict[str, Any]:
    item, differences = ware.item, ware.differences
    if ware.attack and ware.attack.usable:
        yours = f"In your hands: adjDX {ware.attack.adj_dx.total}, {ware.attack.damage}"
        differences = [Difference(yours, "plain"), *differences]
    return {
        "id": item.id,
        "name": item.name,
        "summary": item.summary if item.kind == "gear" else item.reminder,
        "facts": " · ".join(describe.item_figures(item, view.character.ruleset)),
        "price": dollars(item.price),
        "owned": ware.owned,
        "obstacles": ware.obstacles,
        "differences": differences,
    }
