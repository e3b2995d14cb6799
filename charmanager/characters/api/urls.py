from django.urls import path

from charmanager.characters.api import commands, views

urlpatterns = [
    path("evaluate/", views.EvaluateView.as_view()),
    path("calculate/contest/", views.ContestView.as_view()),
    path("characters/", views.CharactersView.as_view()),
    path("characters/<uuid:character_id>/", views.CharacterView.as_view()),
    path("characters/<uuid:character_id>/share/", views.ShareView.as_view()),
    path("characters/<uuid:character_id>/commands/", commands.CommandsView.as_view()),
    path("characters/<uuid:character_id>/wounds/", commands.WoundsView.as_view()),
    path("characters/<uuid:character_id>/events/", commands.EventsView.as_view()),
    path("characters/<uuid:character_id>/rolls/", commands.RollsView.as_view()),
    path("events/<int:event_id>/undo/", commands.UndoView.as_view()),
]
