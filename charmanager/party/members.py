"""The characters of a campaign: who they are, and how they come and go."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from charmanager.campaigns.access import seat_event
from charmanager.campaigns.members import invited_to, note_lost_seat, take_seat
from charmanager.campaigns.models import Campaign, Seat
from charmanager.campaigns.rulebook import Rulebook, rulebook
from charmanager.characters.access import get_own_character
from charmanager.characters.models import REVIEW_FIELDS, ApprovalExemption, Character, Review
from charmanager.characters.operations import redraw_turn_cards, revise
from charmanager.operations.models import Event
from charmanager.operations.once import Intent, new_event
from charmanager.party.models import Claim
from rules.changes.base import Changed
from rules.changes.career import switch_packs
from rules.downtime.keeping import with_diseases_from
from rules.errors import Refused
from rules.figure import Figure, HeadStart

MAX_CHARACTERS = 200


def party_of(campaign: Campaign) -> QuerySet[Character]:
    """List a campaign's characters, oldest first."""
    return members_among(campaign.characters.order_by("created", "pk"))


def members_among(characters: QuerySet[Character]) -> QuerySet[Character]:
    """Leave out deleted characters, and the others' notes, which are their owners' alone."""
    return characters.filter(deleted=None).defer("notes", "description")


def locked(characters: QuerySet[Character]) -> list[Character]:
    """Lock characters in the order of their ids, so that two events cannot each wait for the other."""
    return list(characters.select_for_update().order_by("pk"))


def as_it_would_join(character: Character, book: Rulebook) -> Figure:
    """Return a figure under the campaign's rules, without any waiver or head start that another GM gave."""
    figure = book.over(character.figure).but(waivers=(), head_start=HeadStart())
    return switch_packs(figure, book.ruleset, book.packs).figure


def add_new_character(intent: Intent, campaign_id: UUID, first: Changed) -> Character:
    with seat_event(intent, campaign_id) as (during, seat):
        _check_room(seat.campaign)
        character = Character(owner=intent.author, campaign=seat.campaign)
        revise(character, first, during)
        return character


def bring_character(intent: Intent, campaign_id: UUID, character_id: UUID) -> Character:
    with seat_event(intent, campaign_id) as (during, seat):
        return _bring(seat, character_id, during)


def accept_invitation(intent: Intent, code: str, name: str = "", character_id: UUID | None = None) -> Seat:
    with new_event(intent) as during:
        campaign = invited_to(code, lock=True)
        seat = take_seat(campaign, intent.author, name)
        during.sign(seat.name)
        if character_id:
            _bring(seat, character_id, during)
        return seat


def withdraw_character(intent: Intent, campaign_id: UUID, character_id: UUID) -> Character:
    """Take a character out of its campaign. Its player or a GM may do this."""
    with seat_event(intent, campaign_id) as (during, seat):
        allowed = seat.campaign.characters.all() if seat.is_gm else seat.campaign.characters.filter(owner=intent.author)
        character = get_object_or_404(allowed.select_for_update(), pk=character_id)
        release(character, during)
        return character


def end_seat(intent: Intent, campaign_id: UUID, seat_id: UUID) -> Seat:
    """End a seat. Anyone may leave but the GM; a GM may end a player's seat, and only the GM a co-GM's."""
    with seat_event(intent, campaign_id) as (during, mine):
        theirs = get_object_or_404(mine.campaign.seats, pk=seat_id)
        if theirs.is_head:
            raise Refused("The GM must hand the campaign over before leaving it.")
        if theirs != mine and not (mine.is_head if theirs.is_gm else mine.is_gm):
            raise Refused("That seat is not yours to end.")
        for character in locked(mine.campaign.characters.filter(owner_id=theirs.user_id)):
            release(character, during)
        if theirs != mine:
            note_lost_seat(theirs, f"{mine} removed you from {mine.campaign}. You keep your characters.")
        theirs.delete()
        return theirs


def release(character: Character, during: Event, why: str = "") -> None:
    """Detach a character from its campaign.

    Its player keeps it, with the campaign's rules as they are today inside it.
    """
    figure, campaign = character.figure, character.campaign
    character.campaign, character.review = None, Review.DRAFT
    character.approved_revision = character.approved_facts = None
    Claim.objects.filter(character=character).delete()
    if campaign:
        campaign.save(update_fields=["updated"])
        redraw_turn_cards(campaign, during)
    revise(
        character, Changed(figure, f"Left the campaign {campaign} {why}".rstrip()), during, "campaign", *REVIEW_FIELDS
    )


def _bring(seat: Seat, character_id: UUID, during: Event) -> Character:
    character, campaign = get_own_character(seat.user, character_id, lock=True), seat.campaign
    if character.campaign_id == campaign.pk:
        return character
    if character.campaign_id:
        raise Refused(f"{character} is in another campaign. Take it out of that one, or bring a copy.")
    _check_room(campaign)
    figure = as_it_would_join(character, rulebook(campaign.rules_id))
    words = f"Joined the campaign {campaign}"
    # Outside a campaign a sheet is its player's to change, which must be no way to be rid of a disease.
    left_as = character.revisions.filter(rules__campaign=campaign).order_by("number").last()
    if left_as and (still_ill := with_diseases_from(left_as.figure, figure)) != figure:
        figure, words = still_ill, f"{words}, as ill as when it left"
    character.campaign = campaign
    # It is the campaign that changes its rules, and not its player.
    revise(character, Changed(figure, words), during, "campaign", exemption=ApprovalExemption.BY_GM)
    if left_as:
        redraw_turn_cards(campaign, during)
    return character


def _check_room(campaign: Campaign) -> None:
    if party_of(campaign).count() >= MAX_CHARACTERS:
        raise Refused(f"A campaign has room for {MAX_CHARACTERS} characters, and this one is full.")
