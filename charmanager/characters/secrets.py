"""What only a GM knows of a character. It is in no figure and no revision, so no page of the player's can show it."""

from collections.abc import Collection, Sequence
from functools import partial
from uuid import UUID

from django.db.models import QuerySet

from charmanager.campaigns.models import Campaign
from charmanager.characters.models import ApprovalExemption, Character, ItemSecret, Revision
from charmanager.characters.operations import revise
from charmanager.operations.models import Event
from charmanager.site.queries import compiled
from rules.changes.base import Changed
from rules.changes.placing import label_of
from rules.figure import Figure
from rules.magic.truth import Truth, belongings, with_truths


def secrets_near(characters: Collection[Character]) -> list[ItemSecret]:
    """Fetch the secrets of these characters' campaigns, and of what any of them took away from one."""
    campaigns = {each.campaign_id for each in characters if each.campaign_id}
    taken_away = {lot for each in characters if not each.campaign_id for lot in _lots_of(each)}
    secrets = [secret for campaign_id in campaigns for secret in _secrets_of(campaign_id)]
    if taken_away:
        secrets += ItemSecret.objects.filter(lot__in=taken_away).exclude(campaign__in=campaigns)
    return secrets


@compiled
def _secrets_of(campaign_id: UUID) -> QuerySet[ItemSecret]:
    return ItemSecret.objects.filter(campaign=campaign_id)


def truths_of(characters: Collection[Character], secrets: list[ItemSecret] | None = None) -> dict[UUID, Truth]:
    """Return, for each character that has secret items, a pure function that lays the truth over its figure."""
    secrets = secrets_near(characters) if secrets is None else secrets
    truths: dict[UUID, Truth] = {}
    for character in characters if secrets else ():
        held = _lots_of(character)
        if real := {each.lot: each.real for each in secrets if each.lot in held and _counts_for(character, each)}:
            truths[character.pk] = partial(with_truths, real)
    return truths


def _lots_of(character: Character) -> set[str]:
    return {ref.lot for ref in belongings(character.figure) if character.campaign_id or ref.source}


def _counts_for(character: Character, secret: ItemSecret) -> bool:
    """Tell whether a secret works for this holder: in its own campaign, or for a character that left with it.

    It does not in a copy, where it could be tried for free, or in another campaign, whose GM would be shown it.
    """
    if character.campaign_id:
        return character.campaign_id == secret.campaign_id
    return character.revisions.filter(rules__campaign_id=secret.campaign_id).exists()


def reveal_to_holders(campaign: Campaign, secrets: Sequence[ItemSecret], during: Event) -> None:
    """Turn secret items into what they are, on every character that is or was in the locked campaign."""
    # Deleted characters too: one can come back, and would bring the item with it.
    ever_there = Revision.objects.filter(rules__campaign=campaign).values("character")
    holders = Character.objects.filter(pk__in=ever_there).defer("notes", "description")
    for holder in holders.select_for_update().order_by("pk") if secrets else ():
        held = {ref.lot: ref for ref in belongings(holder.figure)}
        if real := {each.lot: each.real for each in secrets if each.lot in held}:
            words = "; ".join(
                f"{label_of(held[lot], holder.ruleset)} turned out to be {label_of(ref, holder.ruleset)}"
                for lot, ref in real.items()
            )
            revise(
                holder, Changed(with_truths(real, holder.figure), words), during, exemption=ApprovalExemption.HAND_OVER
            )


def true_figure(character: Character) -> Figure:
    """Return a figure with its secret items as they really are, for GMs and for rolls. Never store it."""
    truth = truths_of([character]).get(character.pk)
    return truth(character.figure) if truth else character.figure
