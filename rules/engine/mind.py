"""Stage 1: the build as bought, matched against the packs. Prerequisites read this and nothing later."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.catalogue import Catalogue
from rules.figure import Figure, KnownTalent, Ref
from rules.ruleset import Ruleset
from rules.schema.entries import CharacterType, Item, Learnable, Race, Spell, Talent
from rules.schema.values import Attribute

L = TypeVar("L", bound=Learnable)


@dataclass(slots=True)
class Learned:
    """A talent that the figure has and the packs know."""

    entry: Talent
    ref: KnownTalent
    label: str
    racial: bool = False


@dataclass(slots=True)
class Mind:
    ruleset: Ruleset
    attributes: Mapping[Attribute, int]
    race: Race | None
    type: CharacterType
    talents: list[Learned]
    spells: list[Spell]
    languages: tuple[Ref, ...]
    talent_ids: set[str]
    spell_ids: set[str]
    """Both sets hold what is included in something larger, too."""
    own_items: dict[str, Item]

    def weapon(self, item_id: str) -> Item | None:
        return self.own_items.get(item_id) or self.ruleset.items.get(item_id)


def read_mind(figure: Figure, ruleset: Ruleset) -> Mind:
    build = figure.build
    race = ruleset.races.get(build.race.id)
    own_items = {held.item_id: held.own for held in figure.possessions if held.own}
    gifts = [ruleset.talents[gift] for gift in (race.free_talents if race else ()) if gift in ruleset.talents]
    by_handle = {(ref := KnownTalent.to(gift)).handle: Learned(gift, ref, gift.name, racial=True) for gift in gifts}
    for ref in build.talents:
        if entry := ruleset.talents.get(ref.id):
            earlier = by_handle.get(ref.handle)  # A talent listed twice counts once, at its higher level.
            if not earlier or ref.level > earlier.ref.level:
                by_handle[ref.handle] = Learned(entry, ref, talent_label(entry, ref, ruleset, own_items))
    talents = list(by_handle.values())
    spells = list({ref.id: spell for ref in build.spells if (spell := ruleset.spells.get(ref.id))}.values())
    return Mind(
        ruleset=ruleset,
        attributes=build.attributes,
        race=race,
        type=ruleset.types.get(build.type.id) or ruleset.types[ruleset.options.default_type],
        talents=talents,
        spells=spells,
        languages=build.languages,
        talent_ids=with_included((talent.entry for talent in talents), ruleset.talents),
        spell_ids=with_included(spells, ruleset.spells),
        own_items=own_items,
    )


def talent_label(entry: Talent, ref: KnownTalent, ruleset: Ruleset, own_items: Mapping[str, Item]) -> str:
    label = f"{entry.name} {ref.level}" if ref.level > 1 else entry.name
    if not ref.choice:
        return label
    weapon = own_items.get(ref.choice.id) or ruleset.items.get(ref.choice.id) if entry.choice == "weapon" else None
    grip = ", two hands" if weapon and weapon.has_two_grips and ref.hands == 2 else ""
    return f"{label} ({(weapon or ref.choice).name}{grip})"


def included_in(entry: L, catalogue: Catalogue[L]) -> list[L]:
    """All that comes with an entry, however many steps down."""
    found: dict[str, L] = {}
    waiting = list(entry.includes)
    while waiting:
        lesser = catalogue.get(waiting.pop())
        if lesser and lesser.id != entry.id and lesser.id not in found:
            found[lesser.id] = lesser
            waiting += lesser.includes
    return list(found.values())


def with_included(entries: Iterable[L], catalogue: Catalogue[L]) -> set[str]:
    ids = set()
    for entry in entries:
        ids.add(entry.id)
        if entry.includes:
            ids.update(lesser.id for lesser in included_in(entry, catalogue))
    return ids
