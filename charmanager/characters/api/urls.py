from django.urls import path

from charmanager.characters.api import views

urlpatterns = [
    path("evaluate/", views.EvaluateView.as_view()),
    path("calculate/contest/", views.ContestView.as_view()),
    path("characters/", views.CharactersView.as_view()),
    path("characters/<uuid:character_id>/", views.CharacterView.as_view()),
    path("characters/<uuid:character_id>/wounds/", views.WoundsView.as_view()),
    path("characters/<uuid:character_id>/share/", views.ShareView.as_view()),
]
