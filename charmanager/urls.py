from django.contrib import admin
from django.urls import include, path

from charmanager.campaigns.api import EntryView, JournalView
from charmanager.house_rules.api import RulesView
from charmanager.pages import errors

urlpatterns = [
    # Live pages first, since routes are tried in order.
    path("", include("charmanager.characters.urls")),
    path("", include("charmanager.party.urls")),
    path("", include("charmanager.encounters.urls")),
    path("api/v1/", include("charmanager.characters.api.urls")),
    path("api/v1/", include("charmanager.party.api.urls")),
    path("api/v1/campaigns/<uuid:campaign_id>/journal/", JournalView.as_view()),
    path("api/v1/campaigns/<uuid:campaign_id>/journal/<uuid:writing_id>/", EntryView.as_view()),
    path("api/v1/campaigns/<uuid:campaign_id>/rules/", RulesView.as_view()),
    path("campaigns/", include("charmanager.campaigns.urls")),
    path("campaigns/<uuid:campaign_id>/rules/", include("charmanager.house_rules.urls")),
    path("", include("charmanager.bestiary.urls")),
    path("", include("charmanager.magic_items.urls")),
    path("api/v1/", include("charmanager.magic_items.api.urls")),
    path("", include("charmanager.shops.urls")),
    path("", include("charmanager.maps.urls")),
    path("", include("charmanager.loot.urls")),
    path("", include("charmanager.bouts.urls")),
    path("", include("charmanager.downtime.urls")),
    path("", include("charmanager.imports.urls")),
    path("", include("charmanager.odds.urls")),
    path("", include("charmanager.exports.urls")),
    path("", include("charmanager.publishing.urls")),
    path("rules/", include("charmanager.reference.urls")),
    path("manual/", include("charmanager.manual.urls")),
    path("accounts/", include("charmanager.accounts.urls")),
    path("", include("charmanager.pages.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests  # Read by allauth.
handler500 = errors.server_error
