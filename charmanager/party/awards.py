"""XP, money and wounds for many at once, the party purse, and taking an award back."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.shortcuts import get_object_or_404

from charmanager.campaigns.access import gm_seat, seat_of
from charmanager.campaigns.models import Campaign
from charmanager.characters.models import Character
from charmanager.characters.operations import revise, undo_revision
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent, operation
from charmanager.party.members import locked, party_of
from charmanager.party.models import Award
from rules.changes.gm import award
from rules.errors import Refused
from rules.schema.values import MAX_AMOUNT
from rules.text import counted, dollars, listed


@dataclass(frozen=True)
class Share:
    xp: int = 0
    money: Decimal = Decimal(0)
    wounds: int = 0


def split_loot(loot: Decimal, ways: int) -> tuple[Decimal, Decimal]:
    """Whole dollars each, and what is left over for the purse."""
    return divmod(loot, ways) if ways else (Decimal(0), loot)


def give(
    intent: Intent, campaign_id: UUID, shares: Mapping[UUID, Share], reason: str, to_purse: Decimal = Decimal(0)
) -> Award:
    with operation(intent) as during:
        campaign = gm_seat(intent.author, campaign_id, lock=True).campaign
        characters = locked(party_of(campaign).filter(pk__in=shares))
        if len(characters) != len(shares):
            raise Refused("Someone in the grid has left the campaign. Look it over and send it again.")
        return _give(campaign, [(each, shares[each.pk]) for each in characters], reason, to_purse, during)


def give_xp_to_all(intent: Intent, campaign_id: UUID, xp: int, reason: str) -> Award:
    """The dead, the retired and those who are away are left out."""
    with operation(intent) as during:
        campaign = gm_seat(intent.author, campaign_id, lock=True).campaign
        characters = locked(party_of(campaign).filter(status="active"))
        return _give(campaign, [(each, Share(xp)) for each in characters], reason, Decimal(0), during)


def move_money(intent: Intent, campaign_id: UUID, character_id: UUID | None, to_purse: Decimal, reason: str) -> Award:
    """Between the purse and a character that one runs. With no character, a GM brings it in or spends it."""
    with operation(intent) as during:
        seat = (seat_of if character_id else gm_seat)(intent.author, campaign_id, lock=True)
        party = party_of(seat.campaign).select_for_update()
        payers = (
            [get_object_or_404(party if seat.is_gm else party.filter(owner=intent.author), pk=character_id)]
            if character_id
            else []
        )
        reason = reason or ("Into the party purse" if to_purse > 0 else "From the party purse")
        return _give(seat.campaign, [(each, Share(money=-to_purse)) for each in payers], reason, to_purse, during)


def take_back(intent: Intent, campaign_id: UUID, award_id: int) -> Award:
    """All of it or none, keeping whatever has happened since."""
    with operation(intent) as during:
        campaign = gm_seat(intent.author, campaign_id, lock=True).campaign
        given = get_object_or_404(campaign.awards, pk=award_id)
        if given.undone:
            raise Refused("That has been undone already.")
        shares = given.operation.revisions.values_list("character_id", "number", "undone")
        characters = {
            each.pk: each for each in locked(campaign.characters.filter(pk__in=[share[0] for share in shares]))
        }
        for character_id, number, undone in shares.all():
            if not (character := characters.get(character_id)):
                raise Refused(
                    "One who shared in that has left the campaign, so it cannot be undone. Make an opposite award."
                )
            character.by_gm = True
            try:
                if not undone:
                    undo_revision(character, number, during)
            except Refused as refusal:
                raise Refused(f"{character}: {refusal}") from None
        _change_purse(campaign, -given.purse_change)
        given.undone = True
        given.save()
        return given


def _give(
    campaign: Campaign, shares: list[tuple[Character, Share]], reason: str, to_purse: Decimal, during: Operation
) -> Award:
    shares = [(character, share) for character, share in shares if share != Share()]
    for character, share in shares:
        character.by_gm = True  # An award needs no approval, and nor does money that only passes through the purse.
        changed = award(character.figure, character.ruleset, share.xp, share.money, share.wounds, reason)
        if changed.figure != character.figure:
            revise(character, changed, during)
    _change_purse(campaign, to_purse)
    parts = [
        f"{character}: {_in_words(share)}" for character, share in sorted(shares, key=lambda pair: pair[0].created)
    ]
    parts += [f"the purse: {_in_words(Share(money=to_purse))}"] * bool(to_purse)
    words = "; ".join(parts) or "Nobody got anything"
    return Award.objects.create(
        campaign=campaign, operation=during, words=f"{reason}. {words}" if reason else words, purse_change=to_purse
    )


def _in_words(share: Share) -> str:
    money = f"{'+' * (share.money > 0)}{dollars(share.money)}"
    hits = counted(abs(share.wounds), "hit") + " healed" * (share.wounds < 0)
    return listed(
        text for text, amount in ((f"{share.xp:+,} XP", share.xp), (money, share.money), (hits, share.wounds)) if amount
    )


def _change_purse(campaign: Campaign, amount: Decimal) -> None:
    if not 0 <= campaign.purse + amount <= MAX_AMOUNT:
        raise Refused(
            f"The party purse holds {dollars(campaign.purse)}, and can hold from $0 to {dollars(MAX_AMOUNT)}."
        )
    campaign.purse += amount
    campaign.save()
