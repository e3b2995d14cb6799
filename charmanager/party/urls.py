from django.urls import include, path

from charmanager.party.views import awards, departure, joining, people, review, screen, settings

_in_campaign = [
    path("party/", screen.party, name="screen"),
    path("party/<uuid:character_id>/", review.review, name="review"),
    path("party/<uuid:character_id>/portrait.webp", review.portrait, name="portrait"),
    path("secret-roll/", screen.secret_roll, name="secret-roll"),
    path("people/", people.people, name="people"),
    path("settings/", settings.campaign_settings, name="settings"),
    path("delete/", settings.delete, name="delete"),
    path("awards/", awards.awards, name="awards"),
    path("add/", joining.add_character, name="add"),
    path("add/<uuid:character_id>/", joining.bring, name="bring"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include((_in_campaign, "party"))),
    path("accounts/delete/", departure.departure, name="account-delete"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("claim/<slug:token>/", joining.claim, name="claim"),
    path("p/<slug:token>/", screen.shared_party, name="shared-party"),
    path("p/<slug:token>/<uuid:character_id>/", screen.shared_party, name="shared-party-sheet"),
]
