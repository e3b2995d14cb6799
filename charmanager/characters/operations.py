"""The one way to change a character: inside an operation, leaving a revision."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from charmanager.characters.access import character_operation
from charmanager.characters.models import Character, Revision, Standing
from charmanager.characters.own_rules import store_own_rules
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent
from rules.approval import (
    Facts,
    carried,
    facts_of,
    has_same_facts,
    is_gear_purchase,
    is_xp_purchase,
    lost_items,
    minus,
    plus,
)
from rules.changes.base import Change, Changed, checked
from rules.changes.gm import with_bounded_waivers, with_gm_parts
from rules.changes.undo import undone
from rules.errors import Refused
from rules.figure import Figure, State
from rules.ruleset import Ruleset
from rules.weights import under_rules_of

ONE_SPELL_OF_TYPING = timedelta(minutes=1)


@dataclass(frozen=True)
class Done:
    character: Character
    words: str
    revision: int | None = None
    """None if the figure is as it was."""


def revise(
    character: Character,
    changed: Changed,
    during: Operation,
    *also_changed: str,
    standing: str = "",
    as_far_as: Figure | None = None,
    regained: Facts | None = None,
) -> int:
    """Save a new or locked character with its next revision, and return that revision's number.

    In a campaign, `standing` says why the change needs no approval. Without one, the change itself is weighed.
    If only part of the change needs none, `as_far_as` is the figure after that part.
    `regained` is approved items that an undo brings back.
    """
    is_new, figure = character._state.adding, changed.figure
    before = None if is_new else character.figure
    was, now = before.state if before else State(), figure.state
    if character.campaign_id:
        if before:
            standing = standing or _weigh(character, figure)
        figure = with_bounded_waivers(figure, character.ruleset, before.waivers if before else ())
    stored = checked(figure.but(house_rules=None))  # Or it might never open again.
    approved, lost = character.approved_facts, None
    if approved and before:
        character.approved_facts, lost = approval_after(
            approved, before, figure, character.ruleset, standing, as_far_as, regained
        )
    if character.campaign_id:
        character.own_rules_id = None
    elif not (before and character.own_rules_id and figure.house_rules == before.house_rules):
        character.own_rules_id = store_own_rules(figure)
    character.document, character.figure = stored.to_stored(), stored.but(house_rules=figure.house_rules)
    character.name, character.status = figure.name, now.status
    # Hits that are healed or taken back no longer shake the figure.
    character.recent_hits = max(character.recent_hits - max(was.wounds - now.wounds, 0), 0)
    character.revision += 1
    character.updated = during.created
    fields = ["document", "own_rules", "name", "status", "recent_hits", "revision", "updated", *also_changed]
    fields += ["approved_facts"] * (character.approved_facts is not approved)
    character.save(force_insert=is_new, update_fields=None if is_new else fields)
    Revision.objects.create(
        character=character,
        number=character.revision,
        operation=during,
        document=character.document,
        own_rules_id=character.own_rules_id,
        words=changed.words,
        approval_lost=lost or None,
        rules_id=character.rules_version,
        standing=standing,
        xp_change=now.xp - was.xp,
        money_change=now.money - was.money,
    )
    return character.revision


def approval_after(
    approved: Facts,
    before: Figure,
    after: Figure,
    ruleset: Ruleset,
    standing: str,
    as_far_as: Figure | None = None,
    regained: Facts | None = None,
) -> tuple[Facts, Facts]:
    """Return an approval as one change leaves it, and the approved items that the change gave up."""
    if has_same_facts(before, after):
        return approved, {}
    old, new = facts_of(before, ruleset), facts_of(after, ruleset)
    approved = plus(minus(approved, lost_items(approved, old)), regained or {})
    if standing:
        exempt = facts_of(as_far_as, ruleset) if as_far_as else new
        approved = carried(approved, old, exempt, by_hand=standing == Standing.BY_GM)
    lost = lost_items(approved, new)
    return minus(approved, lost), lost


def _weigh(character: Character, after: Figure) -> str:
    """Refuse a player's change to what is the GM's alone, and return the standing of any other change."""
    if character.by_gm:
        return Standing.BY_GM
    before, ruleset = character.figure, character.ruleset
    finishes_unreviewed = after.in_play and not character.is_reviewed
    if with_gm_parts(after, before.but(starting=False) if finishes_unreviewed else before) != after:
        raise Refused("In a campaign, that is for the GM to change.")
    is_purchase = is_xp_purchase(before, after, ruleset) or is_gear_purchase(before, after, ruleset)
    return Standing.PURCHASE if is_purchase else ""


def settle(character: Character, changed: Changed, during: Operation, recent_hits: int) -> Done:
    """Saves what differs in a locked character. Only a change to the figure makes a revision."""
    character.recent_hits = recent_hits
    if changed.figure != character.figure:
        return Done(character, changed.words, revise(character, changed, during))
    character.updated = during.created  # Screens that are watching redraw, for a roll or for steadying.
    character.save(update_fields=["recent_hits", "updated"])
    return Done(character, changed.words)


def make_change(
    intent: Intent, character_id: UUID, change: Change, *, in_fight: bool = False, steadies: bool = False
) -> Done:
    """`in_fight`: new wounds count towards being shaken. `steadies`: the figure has had time to get over them."""
    with character_operation(intent, character_id) as (during, character):
        changed = change(character.figure, character.ruleset)
        if character.campaign_id and changed.figure.packs != character.figure.packs:
            raise Refused("A character in a campaign plays by the campaign's rules.")
        fresh = max(changed.figure.state.wounds - character.figure.state.wounds, 0) if in_fight else 0
        return settle(character, changed, during, 0 if steadies else character.recent_hits + fresh)


@transaction.atomic
def make_typed_change(intent: Intent, character_id: UUID, change: Change) -> Done:
    """For a field that is saved as it is typed: the latest keystrokes take the place of those just before."""
    done = make_change(intent, character_id, change)
    if done.revision:
        just_before = done.character.revisions.filter(
            number=done.revision - 1,
            operation__what=intent.what,
            operation__author=intent.author,
            operation__created__gt=timezone.now() - ONE_SPELL_OF_TYPING,
        )
        for revision in just_before.select_related("operation"):
            revision.delete()
            revision.operation.delete()
    return done


def undo(intent: Intent, character_id: UUID, number: int) -> Done:
    """Applies the opposite of a revision, once only: twice would take back more than was ever done."""
    with character_operation(intent, character_id) as (during, character):
        before, after = either_side_of(character, number)
        if after.undone:
            raise Refused("That has been undone already.")
        _check_may_undo(character, before, after)
        standing = after.standing if character.campaign_id else ""
        current, was, became = character.figure, before.figure, after.figure
        if character.campaign_id or after.rules_id:  # A campaign's rules may have moved on, and not by this change.
            was, became = (under_rules_of(each, current) for each in (was, became))
        if character.campaign_id and not was_made_here(before, character):  # Another GM's leave stays behind.
            was, became = (each.but(waivers=current.waivers, head_start=current.head_start) for each in (was, became))
        changed = Changed(undone(current, was, became), f"Undid “{after.words}”")
        if changed.figure == current:
            raise Refused("Nothing of that change is left to undo.")
        after.undone = True
        after.save(update_fields=["undone"])
        # What needed no approval needs none to take back, and an approved item comes back approved.
        regained = after.approval_lost if number > (character.approved_revision or number) else None
        return Done(character, changed.words, revise(character, changed, during, standing=standing, regained=regained))


def _check_may_undo(character: Character, before: Revision, after: Revision) -> None:
    """Refuse to undo, from one sheet, a change that reached beyond it or that is the GM's."""
    standing = after.standing if character.campaign_id else ""
    if standing == Standing.AWARD:
        raise Refused("That came from an award or the party purse, so it is for a GM to undo, under Awards.")
    if standing == Standing.TIME:
        raise Refused("That came from the campaign’s calendar, so it is for a GM to undo, under Time.")
    if standing == Standing.BY_GM and not character.by_gm:
        raise Refused("That came from the GM, so it is for the GM to undo.")
    # These two hold outside the campaign as well, or the item or the money would be in two places.
    if after.standing == Standing.HAND_OVER:
        raise Refused("That reaches beyond this sheet, so it cannot be undone. An item can be handed back.")
    if after.standing in (Standing.AWARD, Standing.TIME) and after.money_change:
        raise Refused("That money changed hands in a campaign, so it cannot be undone from outside it.")
    if after.operation.what == "drink" and character.answers_to_gm:
        # Honest potions too, so that the refusal does not mark out a secret one.
        drunk = (ref for ref in before.figure.possessions if ref not in after.figure.possessions)
        if any(ref.source for ref in drunk):
            raise Refused("A GM handed that potion out, so only a GM can undo drinking it.")


def was_made_here(revision: Revision, character: Character) -> bool:
    """Whether a revision was made in the campaign that its character is in today."""
    return character.revisions.filter(pk=revision.pk, rules__campaign=character.campaign, rules__isnull=False).exists()


def either_side_of(character: Character, number: int) -> tuple[Revision, Revision]:
    """The revision before that change, and the one that it made."""
    pair = list(character.revisions.filter(number__lte=number).order_by("-number")[:2])
    if len(pair) < 2 or pair[0].number != number:
        raise Refused("There is no such change to undo.")
    return pair[1], pair[0]
