"""What is wrong with a figure. Each problem says what is missing and how to mend it; none stops it being saved."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.catalogue import Catalogue
from rules.engine.body import Body
from rules.engine.kit import Held, hands_taken
from rules.engine.mind import Mind
from rules.engine.requirements import Shortfall, shortfalls
from rules.figure import Figure, Ref
from rules.ruleset import Ruleset
from rules.schema.entries import Entry
from rules.sheet import Budget, Memory, Problem, ProblemCode, Waived
from rules.text import counted, dollars, listed

HANDS = 2
RULE_OF_FIVE = 5
"""The most enchantments on one item, and the most enchanted items at work on one figure."""
_MOST_GUESSES = 20  # Each is a search of a whole catalogue.


def find_problems(figure: Figure, body: Body, kit: list[Held], memory: Memory, budget: Budget | None) -> list[Problem]:
    problems: list[Problem] = []
    if body.mind.type.has_build:
        if budget:
            problems += _overspent(figure, body.mind, budget)
        problems += _outside_race(body.mind)
        if is_memory_checked(figure, body.ruleset):
            problems += _memory(memory, body.ruleset)
        problems += _unmet(body.mind)
    problems += _in_hand(body)
    problems += _past_limits(kit, body.ruleset)
    problems += _rule_of_five(body)
    problems += _unknown(figure, body.ruleset)
    return problems


def is_memory_checked(figure: Figure, ruleset: Ruleset) -> bool:
    return figure.starting or not ruleset.options.memory_checked_only_at_start


def memory_remedy(over: int, what: str, ruleset: Ruleset) -> str:
    return f"Raise IQ by {over}, or forget {what}." if ruleset.options.fixed_memory is None else f"Forget {what}."


def sort_out_waived(problems: list[Problem], figure: Figure) -> tuple[list[Problem], list[Waived]]:
    waivers = {(waiver.code, waiver.subject): waiver for waiver in figure.waivers}
    pairs = [(problem, waivers.get((problem.code, problem.subject))) for problem in problems]
    waived = [Waived(problem, waiver.reason, waiver.by) for problem, waiver in pairs if waiver]
    return [problem for problem, waiver in pairs if not waiver], waived


def _overspent(figure: Figure, mind: Mind, budget: Budget) -> Iterator[Problem]:
    if mind.race and budget.points and budget.points.total < 0:
        allowed_total = figure.build.total + budget.points.total
        message = (
            f"ST, DX and IQ come to {figure.build.total}, and a new {mind.race.name} has {allowed_total}. "
            f"Lower them by {-budget.points.total}."
        )
        yield Problem("attribute_points", "Attributes", message)
    if (left := budget.money.amount) < 0:
        allowed = dollars(mind.ruleset.options.starting_money + figure.head_start.money)
        message = f"This is {dollars(-left)} more than the {allowed} that a new character has. Return something."
        yield Problem("money", "Money", message)


def _outside_race(mind: Mind) -> Iterator[Problem]:
    if not (race := mind.race):
        return
    for attribute, value in mind.attributes.items():
        name = attribute.upper()
        if value < (least := race.minimum[attribute]):
            message = f"Every {race.name} has at least {name} {least}. Raise {name} by {least - value}."
            yield Problem("racial_minimum", name, message)
        elif value > (most := race.maximum.get(attribute, value)):
            message = f"No {race.name} has more than {name} {most}. Lower {name} by {value - most}."
            yield Problem("racial_minimum", name, message)


def _memory(memory: Memory, ruleset: Ruleset) -> Iterator[Problem]:
    if (over := memory.used.total - memory.available.total) > 0:
        message = (
            f"Talents, spells and languages take {memory.used.total} memory, and there is {memory.available.total}. "
            f"{memory_remedy(over, counted(over, 'point'), ruleset)}"
        )
        yield Problem("memory", "Memory", message)


def _unmet(mind: Mind) -> Iterator[Problem]:
    for known in mind.talents:
        if not known.racial:
            for lack in shortfalls(known.entry, mind, known.ref):
                yield Problem(_code(lack), known.entry.name, lack.about(known.label))
    for spell in mind.spells:
        for lack in shortfalls(spell, mind):
            yield Problem(_code(lack), spell.name, lack.about(spell.name))


def _code(lack: Shortfall) -> ProblemCode:
    return "iq_too_low" if lack.code == "iq_too_low" else "prerequisite"


def _in_hand(body: Body) -> Iterator[Problem]:
    for held in body.ready:
        if (short := held.item.st - body.st) > 0:
            outcome = "cannot be used" if body.is_strict_about(held.item) else "is used at a penalty"
            message = (
                f"{held.label} needs ST {held.item.st}, and ST is {body.st}, so it {outcome}. "
                f"Gain {short} ST, or ready a lighter weapon."
            )
            yield Problem("too_weak", held.item.name, message)
    if (hands := sum(hands_taken(held, body.st, body.ruleset) for held in body.ready)) > HANDS:
        message = f"{listed(held.label for held in body.ready)} take {hands} hands. Put something away."
        yield Problem("hands", "Hands", message)


def _past_limits(kit: list[Held], ruleset: Ruleset) -> Iterator[Problem]:
    limit = ruleset.options.enchantment_limit
    owned: Counter[tuple[str, int]] = Counter()
    for held in kit:
        if (points := held.enchantment_points) > limit:
            message = f"{held.item.name} is enchanted to +{points} in all, and the limit is +{limit}. Weaken it."
            yield Problem("enchantment_limit", held.item.name, message)
        if held.item.max_owned:
            owned[held.item.name, held.item.max_owned] += held.ref.quantity
    for (name, most), count in owned.items():
        if count > most:
            yield Problem("field_limit", name, f"One figure can keep up only {most} {name}. Give up {count - most}.")


def _rule_of_five(body: Body) -> Iterator[Problem]:
    enchanted = [held for held in body.at_hand if held.item.enchantments]
    for held in enchanted:
        if (count := held.enchantment_count) > RULE_OF_FIVE:
            message = f"{held.item.name} has {count} enchantments, and an item holds {RULE_OF_FIVE}. Weaken it."
            yield Problem("enchantment_limit", held.item.name, message)
    working = sum(1 for held in body.at_hand if held.place != "carried" and held.enchantment_count) if enchanted else 0
    if (over := working - RULE_OF_FIVE) > 0:
        message = (
            f"{working} enchanted items are ready or worn, and {RULE_OF_FIVE} work on one figure. Take off {over}."
        )
        yield Problem("enchantment_limit", "Rule of five", message)


def _unknown(figure: Figure, ruleset: Ruleset) -> Iterator[Problem]:
    build, state = figure.build, figure.state
    is_own_kind = build.nature and build.type.id in ruleset.types and not ruleset.types[build.type.id].has_build
    kinds: tuple[tuple[str, Iterable[Ref], Catalogue[Entry]], ...] = (
        ("race", [] if is_own_kind else [build.race], ruleset.races),
        ("character type", [build.type], ruleset.types),
        ("talent", build.talents, ruleset.talents),
        ("spell", (*build.spells, *state.active_spells), ruleset.spells),
        ("language", build.languages, ruleset.languages),
        ("item", (held for held in figure.possessions if not held.own), ruleset.items),
        ("disease", (*state.diseases, *(build.nature.carries if build.nature else ())), ruleset.diseases),
    )
    lacking = [(kind, ref, catalogue) for kind, refs, catalogue in kinds for ref in refs if ref.id not in catalogue]
    for position, (kind, ref, catalogue) in enumerate(lacking):
        fault = f"These rules have no {kind} called {ref.name}."
        if ref.id in catalogue.with_hidden:
            fault = f"The {kind} {ref.name} is hidden in these rules."
        elif ref.id and (namesake := catalogue.named(ref.name)) and not namesake.hidden:
            fault = f"These rules have a different {kind} called {ref.name}, and not this one."
        near = catalogue.nearest(ref.name) if not ref.id and position < _MOST_GUESSES else None
        guess = f" Did you mean {near.name}?" if near else ""
        yield Problem("unknown", ref.name, f"{fault} It is kept, at no cost and with no effect.{guess}")
