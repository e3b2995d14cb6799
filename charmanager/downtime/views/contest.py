"""A contest save for a table that plays on paper."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from charmanager.downtime.forms.contest import ContestForm
from charmanager.downtime.views.common import draw_live
from rules.downtime.diary import Diary
from rules.rolls.throwing import throw_total
from rules.ruleset import get_ruleset

FIRST_SHOWN = "own=12&opposing=15&dice=3"


@login_not_required
@require_safe
@never_cache
def contest_save(request: HttpRequest) -> HttpResponse:
    form, ruleset = ContestForm(request.GET if "own" in request.GET else QueryDict(FIRST_SHOWN)), get_ruleset()
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        trial = form.trial
        context |= {"trial": trial, "chance": trial.chance(ruleset.options), "needs": trial.most(ruleset.options)}
        if "roll" in request.GET:
            context["saved"], context["rolled"] = Diary(ruleset, throw_total).attempt(trial)
    return draw_live(request, "downtime/contest.html", context)
