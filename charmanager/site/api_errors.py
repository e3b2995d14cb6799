from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from charmanager.site.refusals import NOTHING_HERE, Gone
from rules.errors import Forbidden, InvalidInput, Refused


def in_our_words(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer what the rules raise, and reword Django's own 404, whose model name would tell a stranger what exists."""
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, 403 if isinstance(error, Forbidden) else 409)
    if isinstance(error, InvalidInput):
        error = ValidationError(error.fields)
    is_raw = isinstance(error, Http404) and not isinstance(error, Gone)
    return exception_handler(NotFound(NOTHING_HERE) if is_raw else error, context)
