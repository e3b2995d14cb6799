"""What the next attribute point costs and would unlock, and what a switch of rules would change."""

from dataclasses import dataclass, replace

from rules.changes.career import switch_packs
from rules.changes.experience import pays_xp, point_price
from rules.compare import Difference, compare
from rules.engine.derive import derive
from rules.engine.mind import Mind, read_mind
from rules.engine.requirements import shortfalls
from rules.figure import Figure
from rules.ruleset import Ruleset
from rules.schema.entries import Learnable
from rules.schema.values import Attribute
from rules.sheet import Sheet
from rules.text import plain


@dataclass(slots=True)
class NextPoint:
    xp: int
    unlocks: list[str]
    differences: list[Difference]


def next_point(figure: Figure, ruleset: Ruleset, sheet: Sheet, attribute: Attribute) -> NextPoint:
    value = figure.build.attributes[attribute] + 1
    now = read_mind(figure, ruleset)
    then = replace(now, attributes={**now.attributes, attribute: value})
    unlocks = _unlocked([each for each in ruleset.talents if each.id not in now.talent_ids], now, then, attribute)
    if now.spells or now.type.spell_cost <= now.type.talent_multiplier:
        unlocks += _unlocked([each for each in ruleset.spells if each.id not in now.spell_ids], now, then, attribute)
    if attribute == "st":
        weapons = (item for item in ruleset.items if item.st == value)
        unlocks += [item.name for item in sorted(weapons, key=lambda each: now.talent_ids.isdisjoint(each.talents))]
    price = point_price(figure.build.total + 1, ruleset.options) if pays_xp(figure, ruleset) else 0
    return NextPoint(price, unlocks, compare(sheet, derive(figure.with_build(**{attribute: value}), ruleset)))


def _unlocked(entries: list[Learnable], now: Mind, then: Mind, attribute: Attribute) -> list[str]:
    value = then.attributes[attribute]
    at_threshold = (
        each for each in entries if (each.iq if attribute == "iq" else getattr(each.requires, attribute)) == value
    )
    return [entry.name for entry in at_threshold if not shortfalls(entry, then) and shortfalls(entry, now)]


def preview_switch(figure: Figure, ruleset: Ruleset, packs: list[str]) -> list[Difference]:
    before, after = derive(figure, ruleset), derive(switch_packs(figure, ruleset, packs).figure)
    found = compare(before, after)
    facts = [
        ("Memory used", before.memory.used.total, after.memory.used.total),
        ("Bare hands", before.bare_hands, after.bare_hands),
        (
            "Load",
            *(
                f"{plain(each.load.weight.amount)} {each.load.unit} ({each.load.band.lower()})"
                for each in (before, after)
            ),
        ),
    ]
    for old, new in zip(before.equipment, after.equipment, strict=True):
        facts.append(("Now called:", old.name, new.name))
    charges = {(attack.item, attack.mode): attack.charge_damage for attack in before.attacks}
    for attack in after.attacks:
        facts.append(
            (
                f"Charge with {attack.label}",
                charges.get((attack.item, attack.mode), attack.charge_damage),
                attack.charge_damage,
            )
        )
    found += [Difference(f"{label} {old} → {new}", "plain") for label, old, new in facts if old != new]
    old_problems, new_problems = ([problem.message for problem in sheet.problems] for sheet in (before, after))
    found += [Difference(message, "warning") for message in new_problems if message not in old_problems]
    found += [
        Difference(f"No longer so: {message}", "better") for message in old_problems if message not in new_problems
    ]
    return found
