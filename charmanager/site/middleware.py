from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import is_valid_path

from charmanager.site.refusals import refusal

Handler = Callable[[HttpRequest], HttpResponseBase]
View = TypeVar("View", bound=Callable[..., HttpResponseBase])

_OWN_LIMIT = "body_limit"
MEGABYTE = 1024 * 1024
MOST_MEGABYTES_DISCARDED = 32
TEXT_TYPES = ("text/", "application/json", "application/javascript", "application/vnd.oai.openapi", "image/svg")


class CompressTextMiddleware(GZipMiddleware):
    """Fonts and pictures are compressed already, and a range of a file must stay as it is."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 206 and response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response


def takes_megabytes(megabytes: int) -> Callable[[View], View]:
    """Lets one view take a larger body than the rest, for a file."""

    def allow(view: View) -> View:
        setattr(view, _OWN_LIMIT, megabytes * MEGABYTE)
        return view

    return allow


def limit_body_size(get_response: Handler) -> Handler:
    """Django's own limit leaves out uploads and DRF's parsers, and doesn't say what it is."""
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= usual:
            return get_response(request)
        match = is_valid_path(request.path_info)
        limit = getattr(match.func, _OWN_LIMIT, usual) if match else usual
        if int(length) <= limit:
            return get_response(request)
        # A client that is cut off while sending sees a broken connection instead of the answer.
        for _ in range(MOST_MEGABYTES_DISCARDED):
            request.read(MEGABYTE)
        message = f"A request may hold at most {limit // MEGABYTE} MB. Nothing was changed; send less at a time."
        return refusal(request, 413, "That is too much to send", message, personal=False)

    return middleware
