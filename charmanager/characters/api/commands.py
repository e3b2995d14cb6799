"""The routes that give a character a command, list what has happened to it, and undo."""

from typing import Any
from uuid import UUID

from django.db.models import Prefetch, Q
from drf_spectacular.utils import OpenApiExample, extend_schema
from pydantic import BaseModel, Field, RootModel, StrictInt
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charmanager.campaigns.models import Seat
from charmanager.characters.access import get_editable_character, open_rolls
from charmanager.characters.models import Roll
from charmanager.game.playing import run_sheet_command
from charmanager.game.results import result_of
from charmanager.game.undoing import undo
from charmanager.operations.models import Event
from charmanager.web.api import KEY, PAGE, caller, once, paged, whole_character
from charmanager.web.shapes import PRIVATE, WRITE, Page, PastEvent, WholeCharacter, parse
from rules.commands.acting import AnySheetCommand
from rules.commands.base import SheetCommand
from rules.commands.playing import Wounds
from rules.commands.sheet import SHEET_COMMANDS
from rules.errors import Refused


class CharacterCommand(RootModel[AnySheetCommand]):
    pass


class WoundsAmount(BaseModel):
    amount: StrictInt = Field(ge=-100_000, le=100_000, description="Negative to heal.")


class LoggedRoll(BaseModel):
    title: str
    verdict: str
    succeeded: bool
    damage: int | None
    account: str
    faces: list[int] = Field(description="Empty for real dice.")
    undone: bool


class CommandResult(WholeCharacter):
    event: int
    words: str
    roll: LoggedRoll | None


class Undone(BaseModel):
    event: int = Field(description="The undo's own id.")
    words: str


class EventPage(Page[PastEvent]):
    pass


class RollPage(Page[LoggedRoll]):
    pass


class CommandsView(APIView):
    @extend_schema(
        summary="Give a character a command; in a running fight, it goes through that fight",
        parameters=[KEY],
        request=CharacterCommand,
        responses={200: CommandResult, **WRITE},
        examples=[OpenApiExample("Three hits", {"do": "wounds", "amount": 3}, request_only=True)],
    )
    def post(self, request: Request, character_id: UUID) -> Response:
        get_editable_character(caller(request), character_id)
        return _run(request, character_id, SHEET_COMMANDS.read(request.data))


class WoundsView(APIView):
    @extend_schema(
        summary="Add wounds, or heal them: the command `wounds`",
        parameters=[KEY],
        request=WoundsAmount,
        responses={200: CommandResult, **WRITE},
    )
    def post(self, request: Request, character_id: UUID) -> Response:
        get_editable_character(caller(request), character_id)
        try:
            return _run(request, character_id, Wounds(amount=parse(WoundsAmount, request.data).amount))
        except Refused as refusal:
            raise ValidationError({"amount": [str(refusal)]}) from None


class EventsView(APIView):
    @extend_schema(
        summary="What has happened to a character, newest first",
        parameters=[PAGE],
        responses={200: EventPage, **PRIVATE},
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        character = get_editable_character(caller(request), character_id)
        revisions, rolls = character.revisions.defer("document"), open_rolls(character.pk)
        about_it = Q(pk__in=revisions.values("event")) | Q(pk__in=rolls.values("event"))
        given_to_it = Q(sheet=character.pk) & ~Q(words="")
        events = Event.objects.filter(about_it | given_to_it).order_by("-pk")
        return paged(
            request, events.prefetch_related(Prefetch("revisions", revisions), Prefetch("rolls", rolls)), _event
        )


class RollsView(APIView):
    @extend_schema(summary="A character's rolls, newest first", parameters=[PAGE], responses={200: RollPage, **PRIVATE})
    def get(self, request: Request, character_id: UUID) -> Response:
        return paged(request, open_rolls(get_editable_character(caller(request), character_id).pk), _roll)


class UndoView(APIView):
    @extend_schema(
        summary="Undo an event: a command, a step of a fight, an award, or days that passed",
        parameters=[KEY],
        request=None,
        responses={200: Undone, **WRITE},
    )
    def post(self, request: Request, event_id: int) -> Response:
        event = once(request, "undo", None, lambda intent: undo(intent, event_id), lambda earlier: earlier)
        seats = Seat.objects.filter(user=caller(request), campaign__encounters__steps__event=event)
        return Response({"event": event.pk, "words": result_of(event, any(each.is_gm for each in seats)).words})


def _run(request: Request, character_id: UUID, command: SheetCommand) -> Response:
    event = once(
        request,
        command.do,
        request.data,
        lambda intent: run_sheet_command(intent, character_id, command).event,
        lambda earlier: earlier,
    )
    character = get_editable_character(caller(request), character_id)
    result = result_of(event, event.by_gm)
    told = {"event": event.pk, "words": result.words, "roll": result.roll and _roll(result.roll)}
    return Response(whole_character(request, character) | told)


def _roll(roll: Roll) -> dict[str, Any]:
    return {name: getattr(roll, name) for name in LoggedRoll.model_fields}


def _event(event: Event) -> dict[str, Any]:
    """Describe an event by what it did to the one character whose rows were fetched with it."""
    revisions, rolls = list(event.revisions.all()), list(event.rolls.all())
    words = revisions[0].words if revisions else str(rolls[0]) if rolls else event.words
    undone = any(each.undone for each in revisions) or any(each.undone for each in rolls)
    return {"id": event.pk, "words": words, "undone": undone, "by": event.author_name, "when": event.created}
