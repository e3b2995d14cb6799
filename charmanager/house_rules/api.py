"""The route that reads and replaces a campaign's rules."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, StrictInt
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charmanager.campaigns.access import gm_seat, seat_of
from charmanager.campaigns.rulebook import make_rulebook, rulebook, save_rules
from charmanager.house_rules.proposing import draft_of
from charmanager.operations.once import Intent, stop_if_repeated
from charmanager.web.api import KEY, Conflict, caller, once
from charmanager.web.shapes import PRIVATE, WRITE, parse
from rules.editing.checks import check
from rules.editing.draft import Draft
from rules.editing.summary import amendments, in_brief
from rules.schema.values import Name


class CampaignRules(BaseModel):
    revision: StrictInt = Field(description="The number of this version, or of the one that yours was made from.")
    packs: list[Name] = Field(max_length=50, description="One edition, and any built-in house packs.")
    house_rules: dict[str, Any] = Field(description="The campaign's own pack.")


class RulesView(APIView):
    @extend_schema(summary="A campaign's rules", responses={200: CampaignRules, **PRIVATE})
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign = seat_of(caller(request), campaign_id).campaign
        book, number = (
            rulebook(campaign.rules_id),
            campaign.versions.values_list("number", flat=True).get(pk=campaign.rules_id),
        )
        return Response({"revision": number, "packs": book.packs, "house_rules": book.house_rules})

    @extend_schema(
        summary="Replace them (GM); 409 if the revision is stale",
        parameters=[KEY],
        request=CampaignRules,
        responses={200: CampaignRules, **WRITE},
    )
    def put(self, request: Request, campaign_id: UUID) -> Response:
        campaign = gm_seat(caller(request), campaign_id).campaign
        given = parse(CampaignRules, request.data)

        def save(intent: Intent) -> None:
            stop_if_repeated(intent)
            if given.revision != campaign.rules.number:
                raise Conflict(f"The rules have changed since, and are at revision {campaign.rules.number}.")
            now, book = draft_of(campaign.rules_id), make_rulebook(given.packs, given.house_rules)
            if (wanted := Draft(book.packs, book.house_rules)) != now:
                check(wanted, now)
                save_rules(intent, campaign_id, campaign.rules_id, book, in_brief(amendments(now, wanted)))

        once(request, "rules", request.data, save, lambda _: None)
        return self.get(request, campaign_id)
