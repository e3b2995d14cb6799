"""The GM's sickroom: exposures, every case with its course, and treatment."""

from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat
from charmanager.downtime.company import cases_of_the_dead, company_of
from charmanager.downtime.exposures import pending_for
from charmanager.downtime.forms.care import ExposureForm, TreatmentForm
from charmanager.downtime.treating import attend, settle_exposures
from charmanager.downtime.views import common
from charmanager.operations.once import Intent
from charmanager.web.forms import UNPROCESSABLE, attempt, form_intent


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def diseases(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, command = gm_seat(require_player(request), campaign_id), request.POST.get("do", "")
    verb, _, keys = command.partition(":")
    company = company_of(seat.campaign)
    exposure = ExposureForm(request.POST if verb in ("expose", "infect") else None, company)
    cases = common.treatment_forms(request, company)

    def treat(intent: Intent, form: TreatmentForm) -> str:
        return common.in_full(attend(intent, campaign_id, form.treat).lines)

    def write() -> str:
        intent = form_intent(request, "care", command)
        if verb in ("save", "dismiss"):
            return common.in_full(settle_exposures(intent, campaign_id, keys.split(), roll=verb == "save").lines)
        if exposure.is_bound:
            deed = exposure.expose if verb == "expose" else exposure.infect
            return common.in_full(attend(intent, campaign_id, deed).lines)
        raise BadRequest("No page has that button.")

    is_post = request.method == "POST"
    if is_post and not exposure.errors:
        is_done = common.treated(request, cases, treat) if verb == "treat" else attempt(request, write)
        if is_done:
            return redirect(request.path)
    context = {
        "exposure": exposure if company.ruleset.diseases and company.living else None,
        "has_diseases": bool(company.ruleset.diseases),
        "cases": cases,
        "of_the_dead": cases_of_the_dead(seat.campaign),
        "pending": pending_for(company),
        "today": seat.campaign.day,
    }
    status = UNPROCESSABLE if is_post else 200
    return render(request, "downtime/diseases.html", common.time_context(seat, "diseases") | context, status=status)
