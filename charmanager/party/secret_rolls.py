"""Rolls that a GM makes behind the screen. They change nothing, and nothing that a player can reach shows them."""

from uuid import UUID

from charmanager.campaigns.access import gm_operation
from charmanager.campaigns.models import Campaign
from charmanager.characters.models import Roll
from charmanager.characters.rolling import Typed, cast_dice, logged, sheet_in_play
from charmanager.characters.secrets import truths_of
from charmanager.operations.once import Intent
from charmanager.party.members import party_of
from rules.errors import Refused
from rules.rolls.plan import Choices, plan_roll
from rules.ruleset import Ruleset
from rules.schema.values import ATTRIBUTES


def tests_offered(ruleset: Ruleset) -> dict[str, str]:
    """`attribute:circumstance`, with its label: each attribute alone, and wherever a talent changes its roll."""
    helped: dict[str, tuple[str, list[str]]] = {}
    for talent in ruleset.talents:
        for key, circumstance in talent.circumstances.items():
            for name in (roll for roll in circumstance.rolls if roll in ATTRIBUTES):
                helped.setdefault(f"{name}:{key}", (f"{name.upper()}, {circumstance.name.lower()}", []))[1].append(
                    talent.name
                )
    tests = {
        key: f"{label} ({', '.join(talents)})"
        for key, (label, talents) in sorted(helped.items(), key=lambda pair: not pair[0].startswith("iq"))
    }
    return tests | {f"{name}:": name.upper() for name in ATTRIBUTES}


def roll_in_secret(
    intent: Intent, campaign_id: UUID, character_id: UUID | None, what: str, choices: Choices, label: str
) -> list[Roll]:
    """For one character, or for all who are active."""
    with gm_operation(intent, campaign_id) as (during, campaign):
        party = party_of(campaign)
        characters = list(party.filter(pk=character_id) if character_id else party.filter(status="active"))
        truths, rolls = truths_of(characters), []
        for character in characters:
            sheet = sheet_in_play(character, truth := truths.get(character.pk))
            plan = plan_roll(
                truth(character.figure) if truth else character.figure, character.ruleset, sheet, what, choices
            )
            outcome, faces = cast_dice(character, sheet, plan, choices, Typed())
            roll = logged(character, label or plan.title, outcome, outcome.real, faces, during)
            roll.secret = True
            rolls.append(roll)
        if not rolls:
            raise Refused("There is nobody to roll for.")
        Campaign.objects.filter(pk=campaign_id).update(secret_rolled=during.created)
        return Roll.objects.bulk_create(rolls)
