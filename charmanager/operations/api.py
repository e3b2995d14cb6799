"""Operations as the API asks for them."""

import json
from collections.abc import Callable
from typing import TypeVar, cast

from drf_spectacular.utils import OpenApiParameter
from rest_framework import status
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from charmanager.accounts.models import User
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent, Repeated, digest

T = TypeVar("T")

KEY_HEADER = "Idempotency-Key"
KEY = OpenApiParameter(KEY_HEADER, str, OpenApiParameter.HEADER, description="A write sent twice with it counts once.")


class Conflict(APIException):
    status_code = status.HTTP_409_CONFLICT


def caller(request: Request) -> User:
    return cast(User, request.user)


def once(request: Request, what: str, body: object, write: Callable[[Intent], T], again: Callable[[Operation], T]) -> T:
    """A repeat changes nothing, and `again` finds what to answer it with."""
    asked = digest(str(request.method), request.path, json.dumps(body, sort_keys=True))
    try:
        return write(Intent(caller(request), what, request.headers.get(KEY_HEADER, ""), asked))
    except Repeated as repeat:
        earlier = repeat.earlier
    if earlier.request_digest != asked:
        raise Conflict(f"That {KEY_HEADER} was used for a different request.")
    return again(earlier)
