from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from charmanager.site.refusals import NOTHING_HERE, Gone


def in_our_words(error: Exception, context: dict[str, Any]) -> Response | None:
    """Django's own 404 names a model, which tells a stranger what exists and a player nothing."""
    is_raw = isinstance(error, Http404) and not isinstance(error, Gone)
    return exception_handler(NotFound(NOTHING_HERE) if is_raw else error, context)
