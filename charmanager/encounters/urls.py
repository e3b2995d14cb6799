from django.urls import include, path

from charmanager.encounters.api import calculators, fights
from charmanager.encounters.views import listing, tracker

_in_campaign = [
    path("", listing.fights, name="list"),
    path("<uuid:encounter_id>/", tracker.tracker, name="tracker"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/fights/", include((_in_campaign, "encounters"))),
    path("api/v1/calculate/hit/", calculators.HitView.as_view()),
    path("api/v1/calculate/smoke/", calculators.SmokeView.as_view()),
    path("api/v1/campaigns/<uuid:campaign_id>/fights/", fights.FightsView.as_view()),
    path("api/v1/fights/<uuid:encounter_id>/", fights.FightView.as_view()),
    path("api/v1/fights/<uuid:encounter_id>/commands/", fights.FightCommandsView.as_view()),
]
