"""Making a roll for a character: the server's dice or a typed total, logged, with its cost paid in the same breath."""

import secrets
from dataclasses import asdict, dataclass
from uuid import UUID

from charmanager.characters.access import character_operation
from charmanager.characters.models import Character, Roll
from charmanager.characters.operations import Done, settle
from charmanager.characters.secrets import true_figure
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent
from rules.engine.body import Situation
from rules.engine.derive import derive
from rules.errors import Refused
from rules.figure import Figure
from rules.magic.truth import Truth, plan_with_secret_items
from rules.rolls.dice import SIDES
from rules.rolls.outcome import Outcome, Report, resolve
from rules.rolls.plan import Choices, Plan, plan_roll
from rules.sheet import Sheet


@dataclass(frozen=True)
class Typed:
    """Totals from real dice. The server throws whichever is missing."""

    total: int | None = None
    damage: int | None = None


def throw(count: int) -> list[int]:
    return [secrets.randbelow(SIDES) + 1 for _ in range(count)]


def throw_total(count: int) -> int:
    return sum(throw(count))


def sheet_in_play(character: Character, truth: Truth | None = None) -> Sheet:
    """With its `truth`, the sheet is for a GM's eyes alone."""
    figure = truth(character.figure) if truth else character.figure
    return derive(figure, character.ruleset, Situation(character.recent_hits))


def make_roll(intent: Intent, character_id: UUID, what: str, choices: Choices, typed: Typed) -> tuple[Roll, Done]:
    with character_operation(intent, character_id) as (during, character):
        return roll_for(character, sheet_in_play(character), what, choices, typed, during)


def roll_for(
    character: Character, sheet: Sheet, what: str, choices: Choices, typed: Typed, during: Operation
) -> tuple[Roll, Done]:
    """For a locked character, and its sheet in play."""
    plan = plan_roll(character.figure, character.ruleset, sheet, what, choices)
    if (real := true_figure(character)) is not character.figure:
        plan = plan_with_secret_items(plan, _plan_or_none(character, real, what, choices))
    outcome, faces = cast_dice(character, sheet, plan, choices, typed)
    roll = logged(character, plan.title, outcome, outcome.told, faces if outcome.told.account else [], during)
    roll.save()
    if outcome.told != outcome.real and character.campaign_id:
        truth = logged(character, f"{plan.title}, in truth", outcome, outcome.real, faces, during)
        truth.secret = True
        truth.save()
    return roll, settle(character, outcome.change, during, 0 if plan.is_action else character.recent_hits)


def _plan_or_none(character: Character, real: Figure, what: str, choices: Choices) -> Plan | None:
    ruleset = character.ruleset
    try:
        return plan_roll(real, ruleset, derive(real, ruleset, Situation(character.recent_hits)), what, choices)
    except Refused:
        return None


def cast_dice(
    character: Character, sheet: Sheet, plan: Plan, choices: Choices, typed: Typed
) -> tuple[Outcome, list[int]]:
    """Roll, and return the outcome with the faces of the dice, of which there are none if their total was typed."""
    faces = throw(plan.trial.dice) if typed.total is None else []
    total = sum(faces) if typed.total is None else typed.total

    def damage_dice(count: int) -> int:
        return throw_total(count) if typed.damage is None else typed.damage

    return resolve(character.figure, character.ruleset, sheet, plan, choices, total, damage_dice), faces


def logged(
    character: Character, title: str, outcome: Outcome, report: Report, faces: list[int], during: Operation
) -> Roll:
    """Make a roll's row in the log, not yet saved."""
    return Roll(
        character=character,
        campaign_id=character.campaign_id,
        operation=during,
        title=title,
        succeeded=outcome.succeeded,
        faces=faces,
        **asdict(report),
    )
