from django.urls import path

from charmanager.reference import views

app_name = "reference"
urlpatterns = [
    path("", views.index, name="index"),
    path("explained/", views.explained, name="rules"),
    path("<slug:kind>/", views.table, name="table"),
]
