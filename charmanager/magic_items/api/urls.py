from django.urls import path

from charmanager.magic_items.api import views

urlpatterns = [
    path("magic-items/", views.LibraryView.as_view()),
    path("magic-items/<uuid:item_id>/", views.OneItemView.as_view()),
    path("magic-items/<uuid:item_id>/give/", views.GiveView.as_view()),
]
