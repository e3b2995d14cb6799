from django.conf import settings
from django.core.cache import caches
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from charmanager.accounts.addresses import client_address


class PublicThrottle(SimpleRateThrottle):
    """Limits an address's calls to the open routes. It counts in each process, so those routes need no database."""

    scope = "public"
    cache = caches["process"]

    def get_rate(self) -> str:
        return f"{settings.PUBLIC_CALLS_PER_MINUTE}/minute"

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"throttle:{self.scope}:{client_address(request)}"
