"""Making a roll for a character: the server's dice or a typed total, logged, with its cost paid in the same breath."""

import secrets
from dataclasses import dataclass
from uuid import UUID

from charmanager.characters.access import own_character
from charmanager.characters.models import Character, Roll
from charmanager.characters.operations import Done, Intent, operation, settle
from rules.engine.body import Situation
from rules.engine.derive import derive
from rules.rolls.dice import SIDES
from rules.rolls.outcome import resolve
from rules.rolls.plan import Choices, plan_roll
from rules.sheet import Sheet


@dataclass(frozen=True)
class Typed:
    """Totals from real dice. The server throws whichever is missing."""

    total: int | None = None
    damage: int | None = None


def throw(count: int) -> list[int]:
    return [secrets.randbelow(SIDES) + 1 for _ in range(count)]


def sheet_in_play(character: Character) -> Sheet:
    return derive(character.figure, character.ruleset, Situation(character.recent_hits))


def make_roll(intent: Intent, character_id: UUID, what: str, choices: Choices, typed: Typed) -> tuple[Roll, Done]:
    with operation(intent) as during:
        character = own_character(intent.author, character_id, lock=True)
        figure, ruleset, sheet = character.figure, character.ruleset, sheet_in_play(character)
        plan = plan_roll(figure, ruleset, sheet, what, choices)
        faces = throw(plan.trial.dice) if typed.total is None else []
        total = sum(faces) if typed.total is None else typed.total

        def damage_dice(count: int) -> int:
            return sum(throw(count)) if typed.damage is None else typed.damage

        outcome = resolve(figure, ruleset, sheet, plan, choices, total, damage_dice)
        roll = Roll.objects.create(
            character=character,
            operation=during,
            title=plan.title,
            verdict=outcome.verdict,
            account=outcome.account,
            succeeded=outcome.succeeded,
            damage=outcome.damage,
            faces=faces,
        )
        has_acted = plan.trial.graded  # An attack or a spell, and not a save.
        return roll, settle(character, outcome.change, during, 0 if has_acted else character.recent_hits)
