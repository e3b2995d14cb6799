"""XP, money and wounds for many at once, the party purse, and taking an award back."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.shortcuts import get_object_or_404

from charmanager.campaigns.access import check_is_gm, gm_operation, seat_operation
from charmanager.campaigns.models import Campaign
from charmanager.characters.models import Character, Standing
from charmanager.characters.operations import either_side_of, revise
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent
from charmanager.party.members import locked, party_of
from charmanager.party.models import Award
from rules.changes.base import Changed
from rules.changes.gm import award, without_award
from rules.errors import Refused
from rules.schema.values import MAX_AMOUNT
from rules.text import counted, dollars, listed

SOMEONE_LEFT = "Someone in the grid has left the party. Look it over and send it again."


@dataclass(frozen=True)
class Share:
    xp: int = 0
    money: Decimal = Decimal(0)
    wounds: int = 0


def split_loot(loot: Decimal, ways: int) -> tuple[Decimal, Decimal]:
    """Whole dollars each, and what is left over for the purse."""
    return divmod(loot, ways) if ways else (Decimal(0), loot)


def give(
    intent: Intent,
    campaign_id: UUID,
    shares: Mapping[UUID, Share],
    reason: str,
    to_purse: Decimal = Decimal(0),
    source: UUID | None = None,
) -> Award:
    with gm_operation(intent, campaign_id) as (during, campaign):
        characters = locked(party_of(campaign).filter(pk__in=shares))
        if len(characters) != len(shares):
            raise Refused(SOMEONE_LEFT)
        if source and is_paid(campaign, source):
            raise Refused("The XP from that fight has been given already. Undo that award to give it afresh.")
        return _give(campaign, [(each, shares[each.pk]) for each in characters], reason, to_purse, during, source)


def is_paid(campaign: Campaign, source: UUID) -> bool:
    return campaign.awards.filter(source=source, undone=False).exists()


def give_xp_to_all(intent: Intent, campaign_id: UUID, xp: int, reason: str) -> Award:
    """The dead, the retired and those who are away are left out."""
    with gm_operation(intent, campaign_id) as (during, campaign):
        characters = locked(party_of(campaign).filter(status="active"))
        return _give(campaign, [(each, Share(xp)) for each in characters], reason, Decimal(0), during)


def move_money(intent: Intent, campaign_id: UUID, character_id: UUID | None, to_purse: Decimal, reason: str) -> Award:
    """Between the purse and a character that one runs. With no character, a GM brings it in or spends it."""
    with seat_operation(intent, campaign_id) as (during, seat):
        if not character_id:
            check_is_gm(seat)
        shares = []
        if character_id:
            party = party_of(seat.campaign).select_for_update()
            payer = get_object_or_404(party if seat.is_gm else party.filter(owner=intent.author), pk=character_id)
            if payer.figure.starting:
                raise Refused(f"{payer} is still being built, and has no purse until it is finished.")
            shares = [(payer, Share(money=-to_purse))]
        reason = reason or ("Into the party purse" if to_purse > 0 else "From the party purse")
        return _give(seat.campaign, shares, reason, to_purse, during)


def take_back(intent: Intent, campaign_id: UUID, award_id: int) -> Award:
    """All of it or none, keeping whatever has happened since."""
    with gm_operation(intent, campaign_id) as (during, campaign):
        given = get_object_or_404(campaign.awards, pk=award_id)
        if given.undone:
            raise Refused("That has been undone already.")
        numbers = dict(given.operation.revisions.values_list("character_id", "number"))
        characters = locked(campaign.characters.filter(pk__in=numbers))
        if len(characters) != len(numbers):
            raise Refused(
                "One who shared in that has left the campaign, so it cannot be undone. Make an opposite award."
            )
        for character in characters:
            _take_share_back(character, numbers[character.pk], during)
        _change_purse(campaign, -given.purse_change)
        given.undone = True
        given.save()
        return given


def _take_share_back(character: Character, number: int, during: Operation) -> None:
    before, after = either_side_of(character, number)
    if after.undone:  # By its player, during a spell outside the campaign.
        return
    try:
        figure = without_award(character.figure, character.ruleset, before.figure, after.figure)
    except Refused as refusal:
        raise Refused(f"That cannot be undone now. {refusal}") from None
    after.undone = True
    after.save(update_fields=["undone"])
    _revise(character, Changed(figure, f"Undid “{after.words}”"), during)


def _revise(character: Character, changed: Changed, during: Operation) -> None:
    if changed.figure != character.figure:  # It may be healing for one with no wounds.
        revise(character, changed, during, standing=Standing.AWARD)


def _give(
    campaign: Campaign,
    shares: list[tuple[Character, Share]],
    reason: str,
    to_purse: Decimal,
    during: Operation,
    source: UUID | None = None,
) -> Award:
    shares = [(character, share) for character, share in shares if share != Share()]
    for character, share in shares:
        changed = award(character.figure, character.ruleset, share.xp, share.money, share.wounds, reason)
        _revise(character, changed, during)
    _change_purse(campaign, to_purse)
    parts = [
        f"{character}: {_in_words(share)}" for character, share in sorted(shares, key=lambda pair: pair[0].created)
    ]
    parts += [f"the purse: {_in_words(Share(money=to_purse))}"] * bool(to_purse)
    words = "; ".join(parts) or "Nobody got anything"
    words = f"{reason}. {words}" if reason else words
    return Award.objects.create(campaign=campaign, operation=during, words=words, purse_change=to_purse, source=source)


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
