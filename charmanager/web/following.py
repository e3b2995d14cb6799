"""Answers a live page that opens its stream, or that asks with its stamp whether it is out of date.

A view calls these once it has authorised the viewer, and draws its page if they return None.
"""

from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from charmanager.campaigns.models import Campaign, Seat
from charmanager.characters.models import Character
from charmanager.live.notices import topic
from charmanager.live.streams import no_content, stream_for_link, stream_for_player, wants_stream
from charmanager.operations.once import digest


def follow_campaign(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    if wants_stream(request):
        of_the_role = topic("secrets" if seat.is_gm else "shown", seat.campaign_id)
        return stream_for_player(request, seat.user_id, {topic("campaign", seat.campaign_id), of_the_role})
    if "HX-Request" in request.headers and _seen(request).startswith(_role_mark(not seat.is_gm)):
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)  # The page's menus are those of the other role.
    return no_content() if _seen(request) == campaign_stamp(seat.campaign, seat.is_gm) else None


def follow_party_link(request: HttpRequest, campaign: Campaign) -> HttpResponse | None:
    if wants_stream(request):
        return stream_for_link(request, campaign.pk)
    return no_content() if _seen(request) == campaign_stamp(campaign, is_gm=False) else None


def follow_character(request: HttpRequest, user_id: UUID, character: Character) -> HttpResponse | None:
    if wants_stream(request):
        shows = {topic("character", character.pk)}
        if character.campaign_id:
            shows |= {topic("rules", character.campaign_id), topic("shown", character.campaign_id)}
        return stream_for_player(request, user_id, shows, topic("holder", character.pk))
    return no_content() if _seen(request) == character_stamp(character) else None


def campaign_stamp(campaign: Campaign, is_gm: bool) -> str:
    """Return what differs after each change to a campaign that such a person could see."""
    return _role_mark(is_gm) + _stamp(campaign.updated, is_gm and (campaign.updated_in_secret or campaign.created))


def character_stamp(character: Character) -> str:
    """Stamp a character with its rules, and its fight apart, so that a step of the fight need redraw only the card."""
    return f"{_sheet_stamp(character)}-{_stamp(character.fight_moved)}"


def has_seen_sheet(request: HttpRequest, character: Character) -> bool:
    """Tell whether a live page that asks for itself again lacks only the latest of its fight."""
    return "HX-Request" in request.headers and _seen(request).partition("-")[0] == _sheet_stamp(character)


def _role_mark(is_gm: bool) -> str:
    return "gm-" if is_gm else "player-"


def _sheet_stamp(character: Character) -> str:
    return _stamp(character.revision, character.updated, character.rules_version)


def _seen(request: HttpRequest) -> str:
    return request.GET.get("seen", "") if request.method == "GET" else ""


def _stamp(*parts: object) -> str:
    return digest(*(str(each.timestamp() if isinstance(each, datetime) else each) for each in parts))[:16]
