"""The magic-item routes under /api/v1/."""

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

from charmanager.accounts.throttles import PublicThrottle
from charmanager.magic_items import giving
from charmanager.magic_items.api import shapes
from charmanager.magic_items.library import matching, ruleset_at, save_design, seen_by, set_deleted
from charmanager.magic_items.models import MagicItem
from charmanager.site.search import MAX_QUERY
from charmanager.web.api import KEY, caller, once
from charmanager.web.shapes import BAD, PRIVATE, WRITE, Refusal, parse
from rules.errors import InvalidInput
from rules.magic.describing import powers
from rules.magic.design import Design
from rules.magic.library import ruleset_with
from rules.magic.making import make
from rules.ruleset import get_ruleset


class ItemView(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    throttle_classes = (PublicThrottle,)


class LibraryView(ItemView):
    @extend_schema(
        summary="The built-in magic items, and with a token those of the campaigns that you run",
        operation_id="magic_items_list",
        parameters=[OpenApiParameter("search", str), OpenApiParameter("group", str), OpenApiParameter("page", int)],
        responses={200: shapes.MagicItemPage, 429: Refusal, **BAD, **PRIVATE},
    )
    def get(self, request: Request) -> Response:
        query, group = request.query_params.get("search", ""), request.query_params.get("group", "")
        if len(query) > MAX_QUERY:
            raise ValidationError({"search": [f"Give at most {MAX_QUERY} characters."]})
        pages = PageNumberPagination()
        found: Any = matching(_seen(request), query, group)
        rows = [shapes.MagicItemRow(**_row(row)) for row in pages.paginate_queryset(found, request) or []]
        return pages.get_paginated_response([row.model_dump(mode="json") for row in rows])

    @extend_schema(
        summary="Design an item for a campaign (GM)",
        parameters=[KEY],
        request=shapes.NewMagicItem,
        responses={201: shapes.WholeMagicItem, **WRITE},
    )
    def post(self, request: Request) -> Response:
        given = parse(shapes.NewMagicItem, request.data)
        design = Design(**{name: value for name, value in given if name != "campaign"})
        row = once(
            request,
            "design",
            request.data,
            lambda intent: save_design(intent, given.campaign, design),
            lambda earlier: earlier.magic_items.get(),
        )
        return Response(_whole(row), status.HTTP_201_CREATED)


class OneItemView(ItemView):
    @extend_schema(summary="One item, with its design and price", responses={200: shapes.WholeMagicItem, **PRIVATE})
    def get(self, request: Request, item_id: UUID) -> Response:
        return Response(_whole(get_object_or_404(_seen(request), pk=item_id)))

    @extend_schema(
        summary="Replace the design of one of your own (GM)",
        parameters=[KEY],
        request=shapes.DesignReplacement,
        responses={200: shapes.WholeMagicItem, **WRITE},
    )
    def put(self, request: Request, item_id: UUID) -> Response:
        row = get_object_or_404(_seen(request), pk=item_id)
        campaign_id, given = _campaign_of(row), parse(shapes.DesignReplacement, request.data)
        design = Design(**{name: value for name, value in given if name != "revision"})
        saved = once(
            request,
            "design",
            request.data,
            lambda intent: save_design(intent, campaign_id, design, item_id, given.revision),
            lambda _: row,
        )
        return Response(_whole(saved))

    @extend_schema(summary="Delete one of your own (GM)", parameters=[KEY], responses={204: None, **WRITE})
    def delete(self, request: Request, item_id: UUID) -> Response:
        row = get_object_or_404(seen_by(caller(request), even_deleted=True), pk=item_id)
        campaign_id = _campaign_of(row)
        once(request, "items", None, lambda intent: set_deleted(intent, campaign_id, item_id, True), lambda _: row)
        return Response(status=status.HTTP_204_NO_CONTENT)


class GiveView(ItemView):
    @extend_schema(
        summary="Hand an item out, openly or in secret (GM)",
        parameters=[KEY],
        request=shapes.Giving,
        responses={200: shapes.Given, **WRITE},
    )
    def post(self, request: Request, item_id: UUID) -> Response:
        given = parse(shapes.Giving, request.data)
        gift = giving.Gift(**given.model_dump(exclude={"campaign"}))
        words = once(
            request,
            "give",
            request.data,
            lambda intent: giving.give(intent, given.campaign, item_id, gift),
            lambda _: "This was done already.",
        )
        return Response({"detail": words})


def _seen(request: Request) -> QuerySet[MagicItem]:
    return seen_by(caller(request) if request.user.is_authenticated else None)


def _campaign_of(row: MagicItem) -> UUID:
    if not row.campaign_id:
        raise PermissionDenied("A built-in item cannot be changed. Design one of your own.")
    return row.campaign_id


def _row(row: MagicItem) -> dict[str, Any]:
    plain = {field: getattr(row, field) for field in ("id", "name", "group", "summary", "price", "entry")}
    return plain | {"price_note": row.magic.price_note if row.magic else "", "campaign": row.campaign_id}


def _whole(row: MagicItem) -> dict[str, Any]:
    ruleset = ruleset_at(row.campaign) if row.campaign else ruleset_with(row.magic) if row.magic else get_ruleset()
    design = row.design(ruleset)
    try:
        made = make(design, ruleset)
        found: dict[str, Any] = {
            "powers": powers(made.held, ruleset),
            "price_lines": made.price.lines,
            "problems": made.problems,
        }
    except InvalidInput as error:  # The campaign's rules have changed under it.
        found = {"powers": [], "price_lines": [], "problems": [str(error)]}
    return shapes.WholeMagicItem(**_row(row), revision=row.edits, design=design, **found).model_dump(mode="json")
