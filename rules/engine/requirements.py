"""What stands between a figure and a talent or spell, and what would clear it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from rules.engine.mind import Mind
from rules.figure import KnownTalent
from rules.schema.entries import Learnable, Talent
from rules.schema.values import Attribute
from rules.text import listed


@dataclass(slots=True)
class Shortfall:
    code: Literal["iq_too_low", "prerequisite", "memory", "money", "xp", "too_weak"]
    need: str
    """Reads on from the entry's name: `needs DX 13, and DX is 12`."""
    remedy: str

    def about(self, subject: str) -> str:
        return f"{subject} {self.need}. {self.remedy}"

    def __str__(self) -> str:
        return f"{self.need[0].upper()}{self.need[1:]}. {self.remedy}"


def attributes_lacking(entry: Learnable, attributes: Mapping[Attribute, int]) -> list[tuple[Attribute, int]]:
    needs: tuple[tuple[Attribute, int], ...] = (("iq", entry.iq), ("st", entry.requires.st), ("dx", entry.requires.dx))
    return [(name, least) for name, least in needs if least and attributes[name] < least]


def shortfalls(entry: Learnable, mind: Mind, ref: KnownTalent | None = None) -> list[Shortfall]:
    if not mind.type.has_build:
        return []
    found = [_too_low(name, least, mind) for name, least in attributes_lacking(entry, mind.attributes)]
    found += _learning_lacked(entry, mind, ref)
    if ref and isinstance(entry, Talent):
        found += _bad_choice(entry, ref, mind)
        if ref.level > entry.max_level:
            found.append(Shortfall("prerequisite", f"goes no higher than level {entry.max_level}", "Forget a level."))
    return found


def unexcused(entry: Learnable, mind: Mind, ref: KnownTalent | None = None) -> list[Shortfall]:
    return [lack for lack in shortfalls(entry, mind, ref) if (lack.code, entry.name) not in mind.waived]


def fallen_below(entry: Learnable, mind: Mind, now: Mapping[Attribute, int]) -> list[tuple[Attribute, int]]:
    """The attributes that disease or magic has taken below an entry's needs, each with where it returns."""
    needs = ((name, min(least, mind.attributes[name])) for name, least in attributes_lacking(entry, now))
    return [(name, least) for name, least in needs if now[name] < least]


def _too_low(attribute: Attribute, least: int, mind: Mind) -> Shortfall:
    name, value = attribute.upper(), mind.attributes[attribute]
    ceiling = mind.race.maximum.get(attribute) if mind.race else None
    remedy = f"Raise {name} by {least - value}."
    if mind.race and ceiling is not None and ceiling < least:
        remedy = f"No {mind.race.name} can have more than {name} {ceiling}."
    if attribute == "iq":
        return Shortfall("iq_too_low", f"needs IQ {least}, and IQ is {value}", remedy)
    return Shortfall("prerequisite", f"needs {name} {least} before any adjustment, and {name} is {value}", remedy)


def _learn_first(names: list[str]) -> Shortfall:
    remedy = f"Learn {names[0]} first." if len(names) == 1 else "Learn one of them first."
    return Shortfall("prerequisite", f"needs {listed(names, 'or')}", remedy)


def _learning_lacked(entry: Learnable, mind: Mind, ref: KnownTalent | None) -> Iterator[Shortfall]:
    ruleset, needs = mind.ruleset, entry.requires
    for talent in filter(None, map(ruleset.talents.get, needs.talents)):
        if talent.choice and ref and ref.choice:  # Both are bought for something, so it must be the same thing.
            if (talent.id, ref.choice.handle) not in mind.bought_for:
                yield _learn_first([f"{talent.name} ({ref.choice.name})"])
        elif talent.id not in mind.talent_ids:
            yield _learn_first([talent.name])
    if mind.talent_ids.isdisjoint(needs.any_talent) and (either := ruleset.talents.names(needs.any_talent)):
        yield _learn_first(either)
    if needs.one_handed_talent and mind.talent_ids.isdisjoint(ruleset.one_handed_talent_ids):
        yield Shortfall("prerequisite", "needs a talent for a one-handed weapon", "Learn one first.")
    for name in ruleset.spells.names(spell for spell in needs.spells if spell not in mind.spell_ids):
        yield _learn_first([f"the {name} spell"])
    if mind.type.id not in needs.types and (types := ruleset.types.names(needs.types)):
        yield Shortfall("prerequisite", f"is only for a {listed(types, 'or')}", "Change the character's type.")


def _bad_choice(entry: Talent, ref: KnownTalent, mind: Mind) -> Iterator[Shortfall]:
    ruleset = mind.ruleset
    if entry.choice not in ("weapon", "weapon talent"):
        return
    again = f"Learn it for another {entry.choice}."
    if not ref.choice:
        yield Shortfall("prerequisite", f"is bought for one {entry.choice}", f"Choose the {entry.choice}.")
    elif entry.choice == "weapon talent":
        talent = ruleset.talents.get(ref.choice.id)
        if not talent or talent.id not in ruleset.weapon_talent_ids:
            yield Shortfall("prerequisite", f"needs a weapon talent, and {ref.choice.name} is not one", again)
        elif talent.id not in mind.talent_ids:
            yield _learn_first([talent.name])
    elif not (weapon := mind.weapon(ref.choice.id)):
        yield Shortfall("prerequisite", f"needs a weapon, and these rules have no {ref.choice.name}", again)
    elif not weapon.is_melee:
        yield Shortfall("prerequisite", f"needs a weapon that is swung or thrust, which {weapon.name} is not", again)
    elif not (covering := ruleset.talents.names(ruleset.talents_for(weapon))):
        yield Shortfall("prerequisite", f"needs a talent that covers {weapon.name}, and there is none", again)
    elif mind.talent_ids.isdisjoint(ruleset.talents_for(weapon)):
        yield _learn_first(covering)
