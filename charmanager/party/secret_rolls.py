"""Rolls that a GM makes behind the screen. They change nothing, and nothing that a player can reach shows them."""

from uuid import UUID

from charmanager.campaigns.access import gm_event
from charmanager.characters.models import Roll
from charmanager.characters.rolling import secret_roll
from charmanager.characters.secrets import truths_of
from charmanager.operations.once import Intent
from charmanager.party.loading import load_party
from charmanager.site.saving import insert
from rules.errors import Refused
from rules.rolls.making import make_roll
from rules.rolls.plan import OWN_ATTRIBUTE, Choices
from rules.rolls.throwing import Dice
from rules.ruleset import Ruleset
from rules.schema.values import ATTRIBUTES


def tests_offered(ruleset: Ruleset) -> dict[str, str]:
    """Label each roll, keyed `attribute:circumstance`: each attribute alone, and wherever a talent changes its roll.

    A table's own attribute is keyed as `plan_roll` names it.
    """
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
    own = {f"{OWN_ATTRIBUTE}{each.id}": each.name for each in ruleset.attributes}
    return tests | {f"{name}:": name.upper() for name in ATTRIBUTES} | own


def roll_in_secret(
    intent: Intent, campaign_id: UUID, character_id: UUID | None, what: str, choices: Choices, label: str
) -> list[Roll]:
    """Roll in secret for one character, or for all who are active."""
    with gm_event(intent, campaign_id) as (during, campaign):
        party = load_party(campaign).values()
        characters = [each for each in party if (each.pk == character_id if character_id else each.status == "active")]
        truths, rolls = truths_of(characters), []
        for character in characters:
            figure = truths[character.pk](character.figure) if character.pk in truths else character.figure
            made = make_roll(figure, character.ruleset, what, choices, Dice())
            rolls.append(secret_roll(character, made, during, label or made.plan.title))
        if not rolls:
            raise Refused("There is nobody to roll for.")
        campaign.mark_changed(in_secret=True)
        return [insert(each) for each in rolls]
