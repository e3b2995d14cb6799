"""A campaign's own pack as a file."""

import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat, seat_of
from charmanager.campaigns.models import Seat
from charmanager.house_rules.forms.files import ImportForm
from charmanager.house_rules.proposing import Faulty, draft_of, is_proposal, propose, rules_context
from charmanager.web.forms import UNPROCESSABLE, form_page
from rules.editing.draft import Draft
from rules.editing.files import imported, read_file, write_file
from rules.errors import InvalidInput
from rules.library import built_in_packs
from rules.text import listed

_LONGEST_FILE_NAME = 50


@require_safe
@never_cache
def export_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = seat_of(require_player(request), campaign_id).campaign
    name = f"{slugify(campaign.name, allow_unicode=True)[:_LONGEST_FILE_NAME]}-house-rules.toml".lstrip("-")
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write_file(draft_of(campaign.rules_id)), "application/toml; charset=utf-8", headers=headers)


@form_page
def import_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, faulty = gm_seat(require_player(request), campaign_id), None
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if is_proposal(request) and form.is_valid():
        try:
            return _propose_file(request, seat, form)
        except Faulty as error:
            faulty = error
    context = rules_context(seat) | {"form": form, "faulty": faulty}
    return render(request, "house_rules/import.html", context, status=UNPROCESSABLE if faulty or form.errors else 200)


def _propose_file(request: HttpRequest, seat: Seat, form: ImportForm) -> HttpResponse:
    name, content = form.named_content()
    try:
        file = read_file(content)
    except InvalidInput as error:
        raise Faulty(error) from None
    replace, with_packs = form.cleaned_data["way"] == "replace", form.cleaned_data["with_packs"]
    notes = [f"{name} {'replaces' if replace else 'is laid over'} the present house rules."]
    if not with_packs and (lacking := [each for each in file.packs if each not in seat.campaign.rules.packs]):
        notes.append(f"It was written for {listed(built_in_packs()[each].name for each in lacking)}, not in use here.")
    if file.encoding_guessed:
        notes.append("It is not UTF-8, and was read as Windows-1252. Check any accented letters below.")
    typed = request.POST.copy()
    typed["kept"], typed["kept_name"] = json.dumps({"needs": file.packs} | file.own, ensure_ascii=False), name

    def edit(now: Draft) -> Draft:
        return imported(now, file, replace=replace, with_packs=with_packs)

    return propose(request, seat, edit, lead=f"Imported {name}: ", notes=notes, typed=typed)
