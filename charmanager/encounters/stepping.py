"""The writes to a fight. Each is one operation, however many sheets it lands on."""

from collections.abc import Callable
from dataclasses import asdict
from uuid import UUID

from django.shortcuts import get_object_or_404

from charmanager.campaigns.access import check_is_gm, gm_operation, seat_operation
from charmanager.characters.models import Revision
from charmanager.characters.operations import either_side_of
from charmanager.encounters.access import encounter_for
from charmanager.encounters.cast import Cast, gather, members_of, members_on, save_characters
from charmanager.encounters.models import Encounter, Step
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent
from rules.changes.base import made
from rules.changes.undo import undone
from rules.errors import Refused
from rules.fight import roster, turns
from rules.fight.arena import Sentence
from rules.fight.state import Fight
from rules.fight.undo import differences, without_step
from rules.weights import under_rules_of

MAX_ENCOUNTERS = 2000


def prepare(intent: Intent, campaign_id: UUID, name: str) -> Encounter:
    """With everyone who is active in it."""
    with gm_operation(intent, campaign_id) as (during, campaign):
        if campaign.encounters.count() >= MAX_ENCOUNTERS:
            raise Refused(f"A campaign has room for {MAX_ENCOUNTERS:,} fights.")
        encounter = Encounter.objects.create(campaign=campaign, name=name, document=Fight().to_stored())
        cast = gather(encounter, campaign)
        roster.add_party(cast.arena, members_of(each for each in cast.party.values() if each.status == "active"))
        _record(encounter, cast, during, None)
        return encounter


def set_aside(intent: Intent, campaign_id: UUID, encounter_id: UUID, deleted: bool) -> Encounter:
    """Delete a fight, or bring it back. Deleting ends it first, so that nobody goes on paying for its spells."""
    with gm_operation(intent, campaign_id) as (during, campaign):
        encounter = get_object_or_404(campaign.encounters, pk=encounter_id)
        encounter.deleted = deleted
        encounter.save(update_fields=["deleted"])
        cast = gather(encounter, campaign, lock=True)
        if deleted and ((before := cast.arena.fight).stage == "running" or before.bonds):
            turns.end_fight(cast.arena)
            save_characters(cast, during)
            _record(encounter, cast, during, before)
        return encounter


def take_step(intent: Intent, campaign_id: UUID, encounter_id: UUID, step: Callable[[Cast], None]) -> Step:
    with seat_operation(intent, campaign_id) as (during, seat):
        check_is_gm(seat)
        encounter = encounter_for(seat, encounter_id)
        cast = gather(encounter, seat.campaign, lock=True)
        before = cast.arena.fight
        turns.settle(cast.arena)  # A player may have let a spell go on their own sheet.
        step(cast)
        turns.settle(cast.arena)
        save_characters(cast, during)
        return _record(encounter, cast, during, before)


def undo_step(intent: Intent, campaign_id: UUID, encounter_id: UUID, step_id: int) -> Step:
    with seat_operation(intent, campaign_id) as (during, seat):
        check_is_gm(seat)
        encounter = encounter_for(seat, encounter_id)
        step = get_object_or_404(encounter.steps.exclude(after=None), pk=step_id)
        if step.undone:
            raise Refused("That has been undone already.")
        cast = gather(encounter, seat.campaign, lock=True)
        arena, everyone = cast.arena, frozenset(each.id for each in cast.arena.fight.combatants)
        for revision in step.operation.revisions.filter(undone=False):
            _take_back(cast, revision)
        arena.fight = without_step(arena.fight, Fight.model_validate(step.before), Fight.model_validate(step.after))
        told = step.public_words and f"Undid “{step.public_words}”"
        arena.sentences.append(Sentence(f"Undid “{step.words}”", told, everyone))
        save_characters(cast, during)
        step.undone = True
        step.save(update_fields=["undone"])
        return _record(encounter, cast, during, None)


def _take_back(cast: Cast, revision: Revision) -> None:
    if not (character := cast.party.get(revision.character_id.hex)):
        raise Refused("That touched a character who has left the campaign, so it cannot be undone.")
    now = character.figure
    was, became = (under_rules_of(each.figure, now) for each in either_side_of(character, revision.number))
    for member in members_on(character, undone(now, was, became)):
        cast.arena.change(member.id, figure=member.figure)
    revision.undone = True
    revision.save(update_fields=["undone"])


def _record(encounter: Encounter, cast: Cast, during: Operation, before: Fight | None) -> Step:
    """With no `before`, the step cannot be undone."""
    arena, fight = cast.arena, cast.arena.fight
    encounter.document = made(Fight, **fight.to_stored()).to_stored()  # Checked, or it might never open again.
    encounter.stage, encounter.turn, encounter.updated = fight.stage, fight.turn, during.created
    encounter.save()
    was, became = (each.to_stored() for each in differences(before, fight)) if before else (None, None)
    return Step.objects.create(
        encounter=encounter,
        operation=during,
        turn=fight.turn,
        words=" ".join(each.for_gm for each in arena.sentences),
        public_words=" ".join(each.for_players for each in arena.sentences if each.for_players) if fight.turn else "",
        workings=[{"title": title, **asdict(number)} for title, number in arena.workings],
        before=was,
        after=became,
    )
