"""The log of a character's rolls."""

from dataclasses import asdict

from charmanager.characters.models import Character, Roll
from charmanager.operations.models import Event
from charmanager.site.saving import insert
from rules.rolls.making import RollMade


def log_roll(character: Character, made: RollMade, during: Event) -> Roll:
    """Log a roll as its player is told it. If a secret item made it something else, the GMs get the truth as well."""
    outcome, faces = made.outcome, made.faces if made.outcome.told.account else []
    roll = insert(_unsaved(character, made, during, title=made.plan.title, faces=faces, **asdict(outcome.told)))
    if outcome.told != outcome.real and character.campaign_id:
        insert(secret_roll(character, made, during, f"{made.plan.title}, in truth"))
    if character.updated != during.created:  # Else this event has told its pages already.
        character.updated = during.created
        character.save(update_fields=["updated"])
    return roll


def secret_roll(character: Character, made: RollMade, during: Event, title: str) -> Roll:
    """Return the unsaved row of a roll for the GMs alone, as it really was."""
    return _unsaved(character, made, during, title=title, faces=made.faces, secret=True, **asdict(made.outcome.real))


def _unsaved(character: Character, made: RollMade, during: Event, **fields: object) -> Roll:
    succeeded = made.outcome.succeeded
    return Roll(character=character, campaign_id=character.campaign_id, event=during, succeeded=succeeded, **fields)
