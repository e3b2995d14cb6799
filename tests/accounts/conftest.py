"""A few routes that use the accounts as any app would."""

import sys
from types import ModuleType

import pytest
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from rest_framework.decorators import api_view, permission_classes, throttle_classes
from rest_framework.response import Response

from charmanager import urls
from charmanager.accounts import guests
from charmanager.accounts.models import User
from charmanager.accounts.throttles import PublicThrottle


@login_not_required
def start(request):
    player = guests.ensure_player(request)
    return HttpResponse(guests.recovery_url(request, player) if player.is_guest else "")


def whoami(request):
    return HttpResponse(guests.require_player(request).username)


@api_view()
def api_whoami(request):
    return Response({"username": request.user.username})


@api_view()
@permission_classes([])
@throttle_classes([PublicThrottle])
def api_open(request):
    return Response({})


@pytest.fixture(autouse=True)
def _routes(settings, monkeypatch, db):
    module = ModuleType("account_test_urls")
    vars(module).update({name: value for name, value in vars(urls).items() if name.startswith("handler")})
    module.urlpatterns = [
        path("start/", start),
        path("whoami/", whoami),
        path("api/whoami/", api_whoami),
        path("api/open/", api_open),
        *urls.urlpatterns,
    ]
    monkeypatch.setitem(sys.modules, module.__name__, module)
    settings.ROOT_URLCONF = module.__name__


@pytest.fixture
def new_guest():
    """Gives a browser that has started as a guest, with `.guest` and `.recovery_url`."""

    def make():
        client = Client()
        client.recovery_url = client.post("/start/").text
        client.guest = User.objects.get(username=client.get("/whoami/").text)
        return client

    return make


@pytest.fixture
def claims(monkeypatch):
    """The (guest, new owner) usernames that were claimed."""
    monkeypatch.setattr(guests, "_claims", [])
    seen = []

    @guests.on_claim
    def record(guest, user):
        assert User.objects.filter(pk=guest.pk).exists()
        if (pair := (guest.username, user.username)) not in seen:  # A claim runs in each of two passes.
            seen.append(pair)

    return seen
