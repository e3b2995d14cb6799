"""Every export page is one form, and the same address with `?as=` is the file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from charmanager.accounts.throttles import costly
from charmanager.exchange.pdf.typesetting import PAPERS
from charmanager.exports.files import file_response, paper_for, remember_paper
from charmanager.exports.formats import Batch, Format
from charmanager.site.refusals import refusal
from charmanager.web.forms import UNPROCESSABLE
from rules.errors import Refused

T = TypeVar("T")

MAX_CHOSEN = 100
"""Each is named in the address, and proxies take no more than a few KB of that."""


@dataclass(frozen=True)
class Choice(Generic[T]):
    key: str
    label: str
    note: str
    load: Callable[[], T]
    usual: bool = False


@dataclass(frozen=True)
class Shelf(Generic[T]):
    title: str
    choices: Sequence[Choice[T]]
    hint: str = ""
    folded: bool = False


def offer(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    title: str,
    formats: Sequence[Format[T]],
    load: Callable[[], Sequence[T]],
) -> HttpResponse:
    paper = paper_for(request)

    def page(problem: str = "") -> HttpResponse:
        shown = {
            "problem": problem,
            "paper": paper,
            "papers": PAPERS,
            "printed": [each for each in formats if each.is_printed],
            "saved": [each for each in formats if not each.is_printed],
        }
        return render(request, template, context | shown, status=UNPROCESSABLE if problem else 200)

    if "as" not in request.GET:
        return page()
    if not (asked := next((each for each in formats if each.key == request.GET["as"]), None)):
        raise Http404

    def send(request: HttpRequest) -> HttpResponse:
        try:
            response = file_response(*asked.file(Batch(title, load(), paper)))
        except Refused as refused:
            return page(str(refused))
        remember_paper(request, response)
        return response

    return (costly(send) if asked.is_costly else send)(request)


def offer_choice(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    title: str,
    formats: Sequence[Format[T]],
    shelves: Sequence[Shelf[T]],
) -> HttpResponse:
    """An address that chooses nothing, and did not come from the form, stands for the usual ones."""
    choices = [choice for shelf in shelves for choice in shelf.choices]
    has_chosen = "id" in request.GET or "chosen" in request.GET
    keys = set(request.GET.getlist("id")) if has_chosen else {each.key for each in choices if each.usual}
    chosen = [each for each in choices if each.key in keys]

    def load() -> list[T]:
        if not chosen:
            raise Refused("Tick at least one first.")
        if len(chosen) < len(keys):
            raise Refused("Some of those are no longer here. Check what is ticked, and try again.")
        if len(chosen) > MAX_CHOSEN:
            raise Refused(f"One file holds at most {MAX_CHOSEN}, and {len(chosen)} are ticked. Take them in parts.")
        return [each.load() for each in chosen]

    shown = {"shelves": [shelf for shelf in shelves if shelf.choices], "ticked": keys, "most": MAX_CHOSEN}
    return offer(request, template, context | shown, title, formats, load)


def by_party_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_not_required
    @wraps(view)
    def unlisted(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            response = view(request, **parts)
        except Http404:
            message = "The GM has ended it, or it was not copied whole."
            response = refusal(request, 404, "This link leads nowhere", message)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return unlisted
