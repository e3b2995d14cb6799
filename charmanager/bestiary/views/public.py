"""The built-in creatures, for anyone."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from charmanager.accounts.guests import current_player
from charmanager.bestiary.access import built_in
from charmanager.bestiary.loading import book_with, widest_books
from charmanager.bestiary.views.companions import would_be_owners
from charmanager.bestiary.views.showing import creature_context, draw_list
from charmanager.campaigns.models import Seat
from charmanager.characters.access import characters_of


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def creatures(request: HttpRequest) -> HttpResponse:
    return draw_list(request, "bestiary/list.html", built_in(), None, {"creatures_url": reverse("bestiary:list")})


@login_not_required
@require_safe
def creature(request: HttpRequest, creature_entry: str) -> HttpResponse:
    found = get_object_or_404(built_in(), entry=creature_entry)
    books = [book for book in widest_books() if creature_entry in book.ruleset.creatures]
    book = next((each for each in books if each.packs[0] == request.GET.get("edition")), book_with(creature_entry))
    context = creature_context(found, book, ",".join(book.packs)) | {
        "editions": [each.ruleset.edition for each in books]
    }
    if player := current_player(request):
        context["owners"] = would_be_owners(characters_of(player))
        context["gm_seats"] = player.seats.exclude(role=Seat.Role.PLAYER).select_related("campaign").order_by("-joined")
    return render(request, "bestiary/creature.html", context)
