from django.urls import include, path

from charmanager.encounters import api
from charmanager.encounters.views import listing, tracker

_in_campaign = [
    path("", listing.fights, name="list"),
    path("<uuid:encounter_id>/", tracker.tracker, name="tracker"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/fights/", include((_in_campaign, "encounters"))),
    path("api/v1/calculate/hit/", api.HitView.as_view()),
    path("api/v1/calculate/smoke/", api.SmokeView.as_view()),
]
