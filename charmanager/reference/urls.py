from django.urls import path

from charmanager.reference import views

app_name = "reference"
urlpatterns = [
    path("", views.index, name="index"),
    path("explained/", views.explained, name="rules"),
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("<slug:kind>/", views.table, name="table"),
]
