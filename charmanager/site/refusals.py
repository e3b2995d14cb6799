"""Says no in the form that the caller can use: JSON for the API, a sentence for htmx, a page for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refusal(request: HttpRequest, status: int, title: str, message: str, *, personal: bool = True) -> HttpResponse:
    """Without `personal`, the page is drawn with no session or database, for when those can't be relied on."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"title": title, "message": message}
    return HttpResponse(render_to_string("pages/error.html", context, request if personal else None), status=status)
