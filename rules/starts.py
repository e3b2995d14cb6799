"""Ways to begin: a blank figure, a ready-made archetype, or a random legal one."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

from rules.changes import build, gear
from rules.changes.base import Changed
from rules.engine.derive import derive
from rules.figure import Build, Figure, KnownTalent, Possession, Ref
from rules.interchange import native_language
from rules.library import built_in_packs
from rules.offers import Lesson, Offers
from rules.ruleset import Ruleset
from rules.schema.entries import CharacterType, Item, QuickStart, Race, StartingTalent
from rules.schema.values import ATTRIBUTES, Attribute
from rules.sheet import Sheet

T = TypeVar("T")

_LOWEST_USEFUL_ADJ_DX = 9
_PIECES_OF_GEAR = 4


def blank_figure(ruleset: Ruleset, race: Race | None = None, kind: CharacterType | None = None) -> Figure:
    race = race or ruleset.races[ruleset.options.default_race]
    kind = kind or ruleset.types[ruleset.options.default_type]
    built_in = built_in_packs()
    own_pack = next((pack for pack in ruleset.packs if built_in.get(pack.id) is not pack), None)
    return Figure(
        packs=tuple(pack.id for pack in ruleset.packs if pack is not own_pack),
        house_rules=own_pack.model_dump(mode="json", exclude_unset=True) if own_pack else None,
        starting=True,
        build=Build(
            st=race.minimum["st"],
            dx=race.minimum["dx"],
            iq=race.minimum["iq"],
            race=Ref.to(race),
            type=Ref.to(kind),
            languages=(Ref.to(native_language(race.id, ruleset)),),
        ),
    )


def quick_start(ruleset: Ruleset, start: QuickStart) -> Figure:
    """Whatever the archetype names and this ruleset lacks is passed over."""
    figure = blank_figure(ruleset, ruleset.races.get(start.race), ruleset.types.get(start.type))
    languages = [Ref.to(ruleset.languages[each]) for each in start.languages if each in ruleset.languages]
    if languages and all(ref.id != figure.build.languages[0].id for ref in languages):
        languages.insert(0, figure.build.languages[0])
    return figure.with_build(
        st=start.st,
        dx=start.dx,
        iq=start.iq,
        talents=tuple(_known(each, ruleset) for each in start.talents if each.id in ruleset.talents),
        spells=tuple(Ref.to(ruleset.spells[each]) for each in start.spells if each in ruleset.spells),
        languages=tuple(languages) or figure.build.languages,
    ).but(
        name=start.name,
        possessions=tuple(
            Possession.to(ruleset.items[each.id]).but(place=each.place, quantity=each.quantity, hands=each.hands)
            for each in start.equipment
            if each.id in ruleset.items
        ),
    )


def _known(talent: StartingTalent, ruleset: Ruleset) -> KnownTalent:
    entry = ruleset.talents[talent.id]
    chosen = (ruleset.items if entry.choice == "weapon" else ruleset.talents).get(talent.choice)
    return KnownTalent.to(entry).but(choice=Ref.to(chosen) if chosen else None, level=talent.level)


def random_figure(ruleset: Ruleset, dice: Random) -> Figure:
    """Legal and fit to play: its points and memory are spent, and it can use what it carries."""
    # Races with no points to spend, and types that pay most for talents, make duller or rarer characters.
    races = [race for race in ruleset.races if race.extra_points] or list(ruleset.races)
    race = dice.choices(races, [6 if each.id == ruleset.options.default_race else 1 for each in races])[0]
    kinds = [kind for kind in ruleset.types if kind.has_build] or list(ruleset.types)
    if "iq" in race.maximum:
        kinds = [kind for kind in kinds if not _is_caster(kind)] or kinds
    kind = dice.choices(kinds, [1 if _is_caster(each) else 4 for each in kinds])[0]
    figure = blank_figure(ruleset, race, kind).but(name=dice.choice(race.names) if race.names else "")
    maker = _Maker(_spend_points(figure, race, _is_caster(kind), dice), ruleset, dice)
    if _is_caster(kind):
        maker.study_magic()
    else:
        maker.take_up_arms()
    maker.fill_memory()
    maker.pack()
    return maker.figure


def _is_caster(kind: CharacterType) -> bool:
    return kind.spell_cost <= kind.talent_multiplier


def _spend_points(figure: Figure, race: Race, caster: bool, dice: Random) -> Figure:
    values = dict(race.minimum)
    liking: dict[Attribute, int] = {"st": 1, "dx": 4, "iq": 5} if caster else {"st": 4, "dx": 5, "iq": 2}
    for _ in range(race.extra_points):
        if open_to := [name for name in ATTRIBUTES if values[name] < race.maximum.get(name, values[name] + 1)]:
            values[dice.choices(open_to, [liking[name] for name in open_to])[0]] += 1
    return figure.with_build(**values)


class _Maker:
    """Tries one change after another, and keeps those that leave the figure legal."""

    def __init__(self, figure: Figure, ruleset: Ruleset, dice: Random) -> None:
        self.figure, self._ruleset, self._dice = figure, ruleset, dice
        self._sheet = derive(figure, ruleset)
        self._offers = Offers(figure, ruleset, self._sheet)

    def take_up_arms(self) -> None:
        st = self.figure.build.st
        weapons = [item for item in self._ruleset.items if item.kind == "weapon" and item.damage and item.st <= st]
        for weapon in sorted(self._shuffled(weapons), key=lambda item: max(st - item.st, 2)):
            if self._train_and_buy(weapon):
                break
        if self._sheet.main_attack.mode == "one-handed":
            for shield in self._shuffled(item for item in self._ruleset.items if item.kind == "shield"):
                if self._train_and_buy(shield):
                    break
        for suit in self._shuffled(item for item in self._ruleset.items if item.kind == "armour"):
            if self._try(gear.add_item, suit.id):
                break

    def study_magic(self) -> None:
        spells = self._shuffled(spell for spell in self._ruleset.spells if spell.iq <= self.figure.build.iq)
        staves = [item for item in self._ruleset.items if item.spells and item.kind == "weapon"]
        makers = {spell for staff in staves[:1] for spell in staff.spells}
        missile = next((spell for spell in spells if spell.kind == "missile"), None)
        for spell in sorted(spells, key=lambda spell: (spell.id not in makers, spell is not missile)):
            if self._free_memory() > 1 and self._is_open(lesson := self._offers.spell(spell)) and lesson.memory == 1:
                self._try(build.learn_spell, spell.id)
        if any(ref.id in makers for ref in self.figure.build.spells):
            self._try(gear.add_item, staves[0].id)

    def fill_memory(self) -> None:
        weapon_talents = {talent.id for talent in self._ruleset.weapon_talents}
        for talent in self._shuffled(each for each in self._ruleset.talents if each.id not in weapon_talents):
            if self._free_memory() and not talent.choice and self._is_open(self._offers.talent(talent)):
                self._try(build.learn_talent, talent.id)

    def pack(self) -> None:
        modest = self._ruleset.options.starting_money / 20
        wares = (item for item in self._ruleset.items if item.kind == "gear" and item.weight and item.price <= modest)
        ammunition = {item.ammunition for item in self._ruleset.items}
        for item in self._shuffled(each for each in wares if each.id not in ammunition)[:_PIECES_OF_GEAR]:
            self._try(gear.add_item, item.id)

    def _train_and_buy(self, item: Item) -> bool:
        start = self.figure
        for talent in filter(None, map(self._ruleset.talents.get, self._ruleset.talents_for(item))):
            trained = self._is_open(self._offers.talent(talent)) and self._try(build.learn_talent, talent.id)
            if trained and self._try(gear.add_item, item.id):
                if item.ammunition in self._ruleset.items:
                    self._try(gear.add_item, item.ammunition)
                return True
            self._become(start, derive(start, self._ruleset))
        return False

    def _try(self, change: Callable[..., Changed], *arguments: Any) -> bool:
        figure = change(self.figure, self._ruleset, *arguments).figure
        sheet = derive(figure, self._ruleset)
        nimble = sheet.adj_dx.total >= min(_LOWEST_USEFUL_ADJ_DX, self._sheet.adj_dx.total)
        weighed_down = all(band.dx for band in self._ruleset.options.load_bands if band.name == sheet.load.band)
        if sheet.problems or not nimble or weighed_down or any(talent.dormant for talent in sheet.talents):
            return False
        self._become(figure, sheet)
        return True

    def _become(self, figure: Figure, sheet: Sheet) -> None:
        self.figure, self._sheet, self._offers = figure, sheet, Offers(figure, self._ruleset, sheet)

    def _free_memory(self) -> int:
        return self._sheet.memory.available.total - self._sheet.memory.used.total

    @staticmethod
    def _is_open(lesson: Lesson) -> bool:
        return not (lesson.had or lesson.obstacles)

    def _shuffled(self, entries: Iterable[T]) -> list[T]:
        pool = list(entries)
        self._dice.shuffle(pool)
        return pool
