from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from charmanager.site.refusals import refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

MEGABYTE = 1024 * 1024
MOST_MEGABYTES_DISCARDED = 32
TEXT_TYPES = ("text/", "application/json", "application/javascript", "application/vnd.oai.openapi", "image/svg")


class CompressTextMiddleware(GZipMiddleware):
    """Fonts and pictures are compressed already, and a range of a file must stay as it is."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 206 and response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response


def limit_body_size(get_response: Handler) -> Handler:
    """Django's own limit leaves out uploads and DRF's parsers, and doesn't say what it is."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= limit:
            return get_response(request)
        # A client that is cut off while sending sees a broken connection instead of the answer.
        for _ in range(MOST_MEGABYTES_DISCARDED):
            request.read(MEGABYTE)
        message = f"A request may hold at most {limit // MEGABYTE} MB. Nothing was changed; send less at a time."
        return refusal(request, 413, "That is too much to send", message, personal=False)

    return middleware
