from django.urls import path

from charmanager.campaigns import views

app_name = "campaigns"
urlpatterns = [
    path("", views.my_campaigns, name="list"),
    path("new/", views.new_campaign, name="new"),
    path("<uuid:campaign_id>/", views.journal, name="journal"),
    path("<uuid:campaign_id>/write/", views.write, name="write"),
    path("<uuid:campaign_id>/write/<uuid:writing_id>/", views.write, name="rewrite"),
]
