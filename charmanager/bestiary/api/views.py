"""The creature routes under /api/v1/. The built-in creatures need no token."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charmanager.accounts.links import absolute_url
from charmanager.accounts.throttles import PublicThrottle
from charmanager.bestiary.access import built_in, seen_by, seen_from
from charmanager.bestiary.api import shapes
from charmanager.bestiary.listing import ORDERS, SIZES, Finder
from charmanager.bestiary.loading import book_with
from charmanager.bestiary.models import Creature
from charmanager.bestiary.operations import EditedMeanwhile, add_creature, edit_creature, mark_creature
from charmanager.campaigns.access import gm_seat, seat_of
from charmanager.campaigns.models import Campaign
from charmanager.campaigns.rulebook import rulebook
from charmanager.web.api import KEY, Conflict, caller, once
from charmanager.web.shapes import BAD, PRIVATE, WRITE, Refusal, figure_from, parse
from rules.engine.derive import derive
from rules.errors import Refused
from rules.figure import Figure
from rules.interchange import write_figure
from rules.schema.values import ATTRIBUTES

_FILTERS = [
    OpenApiParameter("search", str),
    OpenApiParameter("group", str, description="A class, such as animal."),
    OpenApiParameter("size", str, enum=list(SIZES), description="In hexes: 1, 2, 3 or 4, 5 or more."),
    *(OpenApiParameter(f"{end}_{name}", int) for name in ATTRIBUTES for end in ("min", "max")),
    OpenApiParameter("sort", str, enum=list(ORDERS)),
    OpenApiParameter("campaign", UUID, description="Only what that campaign has."),
    OpenApiParameter("page", int),
]


class CreatureView(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    throttle_classes = (PublicThrottle,)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, EditedMeanwhile):
            exc = Conflict(f"That revision is stale: the creature is at revision {exc.current.edits}.")
        return super().handle_exception(Conflict(str(exc)) if isinstance(exc, Refused) else exc)


class CreaturesView(CreatureView):
    @extend_schema(
        summary="The built-in creatures and, with a token, those of your campaigns",
        operation_id="creatures_list",
        parameters=_FILTERS,
        responses={200: shapes.CreaturePage, 429: Refusal, **BAD, **PRIVATE},
    )
    def get(self, request: Request) -> Response:
        finder, pages, rows = Finder(request.query_params), PageNumberPagination(), _visible(request)
        if not finder.is_valid():
            raise ValidationError({name: list(map(str, faults)) for name, faults in finder.errors.items()})
        if "campaign" in request.query_params:
            try:
                campaign_id = UUID(request.query_params["campaign"])
            except ValueError:
                raise ValidationError({"campaign": ["Give a campaign's id."]}) from None
            rows = seen_from(seat_of(caller(request), campaign_id))
        found: Any = finder.find(rows.defer("notes", "document"))
        return pages.get_paginated_response(
            [_summary(request, row) for row in pages.paginate_queryset(found, request) or []]
        )

    @extend_schema(
        summary="Add a creature or NPC to a campaign",
        parameters=[KEY],
        request=shapes.NewCreature,
        responses={201: shapes.WholeCreature, **WRITE},
    )
    def post(self, request: Request) -> Response:
        given = parse(shapes.NewCreature, request.data)
        figure = _figure(given.figure, gm_seat(caller(request), given.campaign).campaign)
        about = given.model_dump(include={"summary", "notes", "revealed"}, exclude_none=True)
        creature = once(
            request,
            "add-creature",
            request.data,
            lambda intent: add_creature(intent, given.campaign, figure, **about),
            lambda earlier: earlier.creatures.get(),
        )
        return Response(_whole(request, creature), status.HTTP_201_CREATED)


class OneCreatureView(CreatureView):
    @extend_schema(summary="One creature, with its sheet", responses={200: shapes.WholeCreature, **PRIVATE})
    def get(self, request: Request, creature_id: UUID) -> Response:
        return Response(_whole(request, get_object_or_404(_visible(request), pk=creature_id)))

    @extend_schema(
        summary="Replace a campaign's creature",
        parameters=[KEY],
        request=shapes.CreatureReplacement,
        responses={200: shapes.WholeCreature, **WRITE},
    )
    def put(self, request: Request, creature_id: UUID) -> Response:
        creature, campaign = _writable(request, creature_id)
        given = parse(shapes.CreatureReplacement, request.data)
        figure, about = _figure(given.figure, campaign), {"summary": creature.summary, "notes": creature.notes}
        about |= given.model_dump(include={"summary", "notes"}, exclude_none=True)
        saved = once(
            request,
            "edit-creature",
            request.data,
            lambda intent: edit_creature(
                intent, campaign.pk, creature_id, given.revision, figure, **about, revealed=given.revealed
            ),
            lambda _: creature,
        )
        return Response(_whole(request, saved))

    @extend_schema(summary="Delete a campaign's creature", parameters=[KEY], responses={204: None, **WRITE})
    def delete(self, request: Request, creature_id: UUID) -> Response:
        creature, campaign = _writable(request, creature_id, even_deleted=True)
        once(
            request,
            "delete-creature",
            None,
            lambda intent: mark_creature(intent, campaign.pk, creature_id, deleted=True),
            lambda _: creature,
        )
        return Response(status=status.HTTP_204_NO_CONTENT)


def _visible(request: Request) -> QuerySet[Creature]:
    return seen_by(caller(request)) if request.user.is_authenticated else built_in()


def _writable(request: Request, creature_id: UUID, *, even_deleted: bool = False) -> tuple[Creature, Campaign]:
    creature = get_object_or_404(seen_by(caller(request), even_deleted=even_deleted), pk=creature_id)
    if not creature.campaign_id:
        raise PermissionDenied("A built-in creature cannot be changed. Send its figure to a campaign as a new one.")
    return creature, gm_seat(caller(request), creature.campaign_id).campaign


def _figure(data: object, campaign: Campaign) -> Figure:
    book = rulebook(campaign.rules_id)
    rules = {"packs": list(book.packs), "house_rules": book.house_rules or None}
    return figure_from({"type": "creature"} | data | rules if isinstance(data, dict) else data, "figure")


def _summary(request: Request, row: Creature) -> dict[str, Any]:
    plain = {
        name: getattr(row, name) for name in shapes.CreatureSummary.model_fields if name not in ("campaign", "url")
    }
    return plain | {"campaign": row.campaign_id, "url": absolute_url(request, row.get_absolute_url())}


def _whole(request: Request, row: Creature) -> dict[str, Any]:
    seat = seat_of(caller(request), row.campaign_id) if row.campaign_id else None
    book = rulebook(seat.campaign.rules_id) if seat else book_with(row.entry)
    figure, entry = row.figure_under(book), book.ruleset.creatures.get(row.entry)
    return _summary(request, row) | {
        "revision": row.edits,
        "figure": write_figure(figure, book.ruleset),
        "sheet": derive(figure, book.ruleset).to_json(),
        "notes": row.notes if seat and seat.is_gm else "",
        "assumed": entry.assumed if entry else (),
        "unverified": entry.unverified if entry else (),
    }
