"""The one way to change a character: inside an event, leaving a revision."""

from charmanager.campaigns.models import Campaign
from charmanager.characters.models import ApprovalExemption, Character, Revision
from charmanager.characters.own_rules import store_own_rules
from charmanager.live.notices import topic
from charmanager.operations.models import Event
from charmanager.site.saving import insert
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
from rules.changes.base import Changed, checked
from rules.changes.gm import with_bounded_waivers, with_gm_parts
from rules.errors import Refused
from rules.figure import Figure, State
from rules.ruleset import Ruleset
from rules.shops.limits import check_may_trade_freely


def revise(
    character: Character,
    changed: Changed,
    during: Event,
    *also_changed: str,
    exemption: str = "",
    as_far_as: Figure | None = None,
    regained: Facts | None = None,
) -> int:
    """Save a new or locked character with its next revision, and return that revision's number.

    In a campaign, `exemption` says why the change needs no approval. Without one, the change itself is weighed.
    If only part of the change needs none, `as_far_as` is the figure after that part.
    `regained` is approved items that an undo brings back.
    """
    is_new, figure = character._state.adding, changed.figure
    before = None if is_new else character.figure
    was, now = before.state if before else State(), figure.state
    if character.campaign_id:
        if before:
            exemption = exemption or (ApprovalExemption.BY_GM if during.by_gm else _weigh(character, figure))
        figure = with_bounded_waivers(figure, character.ruleset, before.waivers if before else ())
    stored = checked(figure.but(house_rules=None))  # Or it might never open again.
    approved, lost = character.approved_facts, None
    if approved and before:
        character.approved_facts, lost = approval_after(
            approved, before, figure, character.ruleset, exemption, as_far_as, regained
        )
    if character.campaign_id:
        character.own_rules_id = None
    elif not (before and character.own_rules_id and figure.house_rules == before.house_rules):
        character.own_rules_id = store_own_rules(figure)
    character.document, character.figure = stored.to_stored(), stored.but(house_rules=figure.house_rules)
    character.name, character.status = figure.name, now.status
    character.revision += 1
    character.updated = during.created
    fields = ["document", "own_rules", "name", "status", "revision", "updated", *also_changed]
    fields += ["approved_facts"] if character.approved_facts is not approved else []
    character.save(force_insert=is_new, update_fields=None if is_new else fields)
    if before and character.campaign and character.fight_moved and before.name != figure.name:
        redraw_turn_cards(character.campaign, during)
        character.fight_moved = during.created
    revision = Revision(
        character=character,
        number=character.revision,
        event=during,
        document=character.document,
        own_rules_id=character.own_rules_id,
        words=changed.words,
        approval_lost=lost or None,
        rules_id=character.rules_version,
        exemption=exemption,
        xp_change=now.xp - was.xp,
        money_change=now.money - was.money,
    )
    return insert(revision).number


def redraw_turn_cards(campaign: Campaign, during: Event) -> None:
    """Have the play views of a locked campaign show their fight again, when who is in it may have changed."""
    if fighters := list(campaign.characters.exclude(fight_moved=None).values_list("pk", flat=True)):
        Character.objects.filter(pk__in=fighters).update(fight_moved=during.created)
        campaign.mark_changed(*(topic("character", pk) for pk in fighters))


def approval_after(
    approved: Facts,
    before: Figure,
    after: Figure,
    ruleset: Ruleset,
    exemption: str,
    as_far_as: Figure | None = None,
    regained: Facts | None = None,
) -> tuple[Facts, Facts]:
    """Return an approval as one change leaves it, and the approved items that the change gave up."""
    if has_same_facts(before, after):
        return approved, {}
    old, new = facts_of(before, ruleset), facts_of(after, ruleset)
    approved = plus(minus(approved, lost_items(approved, old)), regained or {})
    if exemption:
        exempt = facts_of(as_far_as, ruleset) if as_far_as else new
        approved = carried(approved, old, exempt, by_hand=exemption == ApprovalExemption.BY_GM)
    lost = lost_items(approved, new)
    return minus(approved, lost), lost


def _weigh(character: Character, after: Figure) -> str:
    """Refuse a player's change to what is the GM's alone, and return the exemption of any other change."""
    before, ruleset = character.figure, character.ruleset
    finishes_unreviewed = after.in_play and not character.is_reviewed
    if with_gm_parts(after, before.but(starting=False) if finishes_unreviewed else before) != after:
        raise Refused("In a campaign, that is for the GM to change.")
    check_may_trade_freely(before, after, ruleset)
    is_purchase = is_xp_purchase(before, after, ruleset) or is_gear_purchase(before, after, ruleset)
    return ApprovalExemption.PURCHASE if is_purchase else ""


def save_if_changed(character: Character, changed: Changed, during: Event, exemption: str = "") -> bool:
    """Give a locked character a revision, unless its figure is as it was. Return whether it got one."""
    if is_changed := changed.figure != character.figure:
        revise(character, changed, during, exemption=exemption)
    return is_changed


def was_made_here(revision: Revision, character: Character) -> bool:
    """Whether a revision was made in the campaign that its character is in today."""
    return character.revisions.filter(pk=revision.pk, rules__campaign=character.campaign, rules__isnull=False).exists()
