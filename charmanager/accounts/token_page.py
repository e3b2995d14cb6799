"""Making and revoking one's own API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.accounts.tokens import issue_token
from charmanager.site.fields import PlainForm, Text

MAX_TOKENS = 50


class TokenForm(PlainForm):
    name = Text("What is it for?", 100, help_text="Such as “Our chat bot”, so that you know which to revoke.")


@login_required  # The middleware alone would let a guest in.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user, token = require_player(request), ""
    if "revoke" in request.POST:
        for each in user.api_tokens.all():
            if str(each.pk) == request.POST["revoke"]:
                each.delete()
                messages.success(request, f"“{each}” no longer works.")
        return redirect(request.path)
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and user.api_tokens.count() >= MAX_TOKENS:
        form.add_error("name", f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    elif form.is_valid():
        # Shown in this answer and never after a redirect, which would need it to be stored on the way.
        token, form = issue_token(user, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "token": token, "tokens": user.api_tokens.order_by("-created")}
    return render(request, "account/tokens.html", context, status=422 if form.errors else 200)
