from django.urls import path

from charmanager.magic_items.api import stash, views

urlpatterns = [
    path("magic-items/", views.LibraryView.as_view()),
    path("magic-items/<uuid:item_id>/", views.OneItemView.as_view()),
    path("magic-items/<uuid:item_id>/give/", views.GiveView.as_view()),
    path("campaigns/<uuid:campaign_id>/stash/", stash.StashView.as_view()),
    path("campaigns/<uuid:campaign_id>/stash/<int:stashed>/", stash.StashedView.as_view()),
    path("campaigns/<uuid:campaign_id>/hand-over/", stash.HandOverView.as_view()),
]
